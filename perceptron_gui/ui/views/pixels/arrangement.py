"""Where the rows, the cards and the pad go."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import PROOF
from perceptron_gui.ui.views.pixels.cards import cards, class_bars, label_height
from perceptron_gui.ui.views.pixels.marks import BoardItem, Tile, Words, tile_box
from perceptron_gui.ui.views.pixels.pad import Pad
from perceptron_gui.ui.views.pixels.proof import proof_marks
from perceptron_gui.ui.views.pixels.rows import (
    PICTURE,
    SIGN,
    answer_marks,
    caption,
    places_in,
    product_row,
    update_row,
)
from perceptron_gui.ui.views.pixels.subject import Subject
from perceptron_gui.ui.widgets.text import line_height
from perceptron_gui.ui.widgets.theme import HEADLINE, LARGE, SMALL, px

WIDE = 1.55  # times as wide as high. Such a room has the pad beside the rest, not above it


def marks_in(room: QRectF, subject: Subject, pad: Pad) -> Iterator[BoardItem]:
    """Also tells the pad where it is."""
    frame, pad.tile = subject.frame, None
    if frame.shows(PROOF) and frame.proof is not None and not subject.is_drawn:
        yield from proof_marks(subject, frame.proof.verdict, room)
        return
    if subject.response.has_hidden_layer:
        room, strip = _split(room, 1 - label_height() / max(room.height(), 1))
        room = room.adjusted(0, 0, 0, -px(12))
        yield from class_bars(subject, strip)
    is_written_on = subject.is_drawn and not subject.grid.is_small
    yield from (_with_pen if is_written_on else _with_products)(room, subject, pad)


def _with_products(room: QRectF, subject: Subject, pad: Pad) -> Iterator[BoardItem]:
    has_update = not (subject.is_drawn or subject.selected is not None or subject.shows_kept_weights)
    share = 0.5 + line_height(HEADLINE) / max(room.height(), 1) / 2  # the upper row has a line below it
    if _has_cards(subject) and not subject.grid.is_small:
        share = 0.45
    upper, lower = _split(room, share if has_update or _has_cards(subject) else 1)
    places = places_in(upper, subject.grid)
    picture = places.tiles[0]
    if subject.is_drawn:
        pad.tile = Tile(picture, subject.grid, subject.response.x)
    yield from product_row(subject, places)
    if _has_cards(subject):
        yield from cards(subject, lower, picture)
    elif has_update:
        yield from update_row(subject, places.moved_into(lower), picture)


def _with_pen(room: QRectF, subject: Subject, pad: Pad) -> Iterator[BoardItem]:
    grid, x = subject.grid, subject.response.x
    if room.width() > WIDE * room.height():
        above = line_height(SMALL) + px(3)
        box = tile_box(
            grid, QRectF(room.left(), room.top() + above, 0.4 * room.width(), room.height() - above - px(4))
        )
        box.moveTop(room.top() + above)
        upper, lower = _split(room.adjusted(box.right() + px(16) - room.left(), 0, 0, 0), 0.4)
        places = places_in(upper, grid, 1, has_line=False)
    else:
        upper, lower = _split(room, 0.5)
        places = places_in(upper, grid, 2, has_line=False)
        box = places.tiles[0]
    gets = places.tiles[-1]
    pad.tile = Tile(box, grid, x, frame="accent", has_numbers=False)
    yield from (caption(box, 0, _("your drawing")), pad)
    if subject.is_blank and not pad.has_strokes:
        yield Words(box, _("Draw here"), size=LARGE)
    yield Words(QRectF(box.right(), gets.top(), gets.left() - box.right(), gets.height()), "→", "ink", SIGN)
    yield caption(gets, min(2 * (gets.left() - box.right()), 4 * places.gap), _("what the model gets"))
    yield Tile(gets, grid, x, first=PICTURE, has_numbers=False)
    yield from answer_marks(subject, places)
    if _has_cards(subject):
        yield from cards(subject, lower, box)
    else:
        yield from product_row(subject, places_in(lower, grid), has_answer=False)


def _has_cards(subject: Subject) -> bool:
    return len(subject.layer) > 1 or subject.response.has_hidden_layer


def _split(room: QRectF, share: float) -> tuple[QRectF, QRectF]:
    """Its upper share, and the rest."""
    upper = QRectF(room.left(), room.top(), room.width(), share * room.height())
    return upper, room.adjusted(0, upper.height(), 0, 0)
