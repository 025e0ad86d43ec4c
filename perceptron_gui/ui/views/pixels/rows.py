"""Rows of tiles that read as equations: picture × weights = products, and weights + picture = new weights."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.notation import S, Z
from perceptron_gui.notation.formula import MINUS, Formula, Quantity, added, joined, sentence, times
from perceptron_gui.notation.numerals import about, named_value, numeral, value_of, worked
from perceptron_gui.ui.views.pixels.marks import BoardItem, Tile, Words, tile_box
from perceptron_gui.ui.views.pixels.subject import Subject
from perceptron_gui.ui.widgets.text import line_height, width_of
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, LARGE, SMALL, look, px

SIGN, ANSWER = 24, 96  # text sizes
PICTURE = Quantity("input", 0)


@dataclass(frozen=True)
class Places:
    """Of one row: its tiles side by side under their captions, a line below them, and an outcome."""

    tiles: list[QRectF]
    gap: float
    line: QRectF
    outcome: QRectF

    def caption(self, tile: int, text: str) -> Words:
        return caption(self.tiles[tile], self.gap, text)

    def sign(self, after: int, text: str) -> Words:
        box = self.tiles[after]
        return Words(QRectF(box.right(), box.top(), self.gap, box.height()), text, "ink", SIGN)

    def placeholder(self, tile: int) -> Words:
        return Words(self.tiles[tile], "?", "muted", 2 * SIGN)

    def moved_into(self, room: QRectF) -> "Places":
        """For a second row, whose tiles stand under these."""
        down = round(room.center().y() + (line_height(SMALL) + px(3)) / 2 - self.tiles[0].center().y())
        return replace(self, tiles=[tile.translated(0, down) for tile in self.tiles])

    @property
    def is_outcome_beside(self) -> bool:
        return self.outcome.top() < self.line.top()


def caption(box: QRectF, wider: float, text: str) -> Words:
    height = line_height(SMALL) + px(3)
    return Words(QRectF(box.left() - wider / 2, box.top() - height, box.width() + wider, height), text)


def places_in(room: QRectF, grid: PictureGrid, count: int = 3, has_line: bool = True) -> Places:
    """The outcome stands beside the tiles or below them, whichever leaves them larger."""
    gap, above = max(px(26), 0.04 * room.width()), line_height(SMALL) + px(3)
    line, banner, side = (
        (line_height(BODY) + px(6)) * has_line,
        line_height(HEADLINE),
        room.width() * (0.19 if count > 1 else 0.35),
    )
    height = room.height() - above - line
    narrow = tile_box(grid, QRectF(0, 0, (room.width() - count * gap - side) / count, height))
    wide = tile_box(grid, QRectF(0, 0, (room.width() - (count - 1) * gap - px(4)) / count, height - banner))
    is_beside = narrow.width() > 0.88 * wide.width()
    size = (narrow if is_beside else wide).size()
    width = count * (size.width() + gap) + (side if is_beside else -gap)
    left = round(room.center().x() - width / 2)
    top = round(room.top() + above + (height - size.height() - (0 if is_beside else banner)) / 2)
    tiles = [
        QRectF(left + at * round(size.width() + gap), top, size.width(), size.height()) for at in range(count)
    ]
    below = QRectF(room.left(), tiles[0].bottom(), room.width(), line)
    beside = QRectF(tiles[-1].right() + gap, top, side, size.height())
    return Places(
        tiles, gap, below, beside if is_beside else QRectF(room.left(), below.bottom(), room.width(), banner)
    )


def neuron_name(subject: Subject, neuron: int) -> str:
    if subject.response.has_hidden_layer:
        return subject.frame.notation.neuron("a", 0, neuron)
    return subject.frame.notation.answers[neuron]


def product_row(subject: Subject, places: Places, has_answer: bool = True) -> Iterator[BoardItem]:
    grid, response, neuron = subject.grid, subject.response, subject.neuron
    picture, weights, products = places.tiles
    own, first = response.layer[neuron, :-1], Quantity("weight", response.place_of(neuron, 0))
    is_pad = subject.is_drawn and grid.is_small
    title = _("click the cells") if is_pad else _picture_title(subject)
    spare = picture.width() - max(width_of(title, SMALL), width_of(_("products"), SMALL))
    overhang = width_of(title, SMALL) + 1 - picture.width() - places.gap  # it leans towards the weights
    yield caption(picture.adjusted(0, 0, min(max(overhang, 0), picture.width() / 3), 0), places.gap, title)
    yield Tile(picture, grid, response.x, first=PICTURE, frame="accent" if is_pad else "rule")
    yield places.sign(0, "×")
    yield caption(weights, max(spare + 2 * places.gap - px(16), places.gap), _weights_title(subject))
    yield Tile(weights, grid, own, subject.scale, first)
    yield places.sign(1, "=")
    yield places.caption(2, _("products"))
    if subject.shows_sums:
        experiment = subject.frame.experiment
        deepest = grid.depth if experiment.is_scaled else max(abs(grid.ink), abs(grid.paper))
        shade = deepest / experiment.examples.unit[0]
        with np.errstate(all="ignore"):
            yield Tile(
                products, grid, np.nan_to_num(own * response.features) + 0.0, subject.scale * shade, first
            )
        yield Words(places.line, _arithmetic(subject), "ink", BODY)
    else:
        yield places.placeholder(2)
    if has_answer:
        yield from answer_marks(subject, places)


def _picture_title(subject: Subject) -> str:
    if subject.row is None:
        return _("picture")
    name = subject.frame.notation.point_name(subject.row)
    return name or _("picture {number}").format(number=subject.row + 1)


def _weights_title(subject: Subject) -> str:
    frame, title = subject.frame, _("weights")
    if not subject.is_presented and frame.keeps_other_weights and frame.kept != frame.weights:
        title = _("best weights") if frame.model.keep is Keep.BEST else _("average weights")
    if len(subject.layer) == 1:
        return title
    return _("{title}: {text}").format(title=title, text=neuron_name(subject, subject.neuron))


def _arithmetic(subject: Subject) -> Formula:
    """The term of the pixel that is pointed at, or else the whole sum."""
    notation, response, neuron = subject.frame.notation, subject.response, subject.neuron
    if (pixel := subject.pointed[1]) is not None:
        w, x = notation.weights[place := response.place_of(neuron, pixel)], notation.features[pixel]
        numbers = times(value_of(w, response.weights[place]), value_of(x, response.features.item(pixel)))
        return worked(times(w, x), numbers, response.product(neuron, pixel))
    place, total = response.place_of(neuron, subject.grid.size), response.sum_of_products(neuron)
    symbol, bias = notation.weights[place], response.weights[place]
    if not subject.grid.is_small and not subject.is_presented:  # nobody checks an average's last digits
        total, bias = approximate(total), approximate(bias)
    if notation.uses_threshold:
        both = joined(";  ", [named_value(S, total), named_value(symbol, -bias)])
        return sentence(_("Sum of the products: {sum}"), sum=both)
    whole = worked(
        S if subject.frame.model.is_exact else Z,
        added([numeral(total), value_of(symbol, bias)]),
        total + bias,
    )
    return sentence(_("Products + bias: {sum}"), sum=whole)


def answer_marks(subject: Subject, places: Places) -> Iterator[BoardItem]:
    names, answer, truth, box = subject.frame.notation.answers, subject.answer, subject.truth, places.outcome
    name, remark, tone = "?", "", "muted"
    if subject.shows_answer:
        name, tone = _("undecided") if answer is None else names[answer], "accent"
        if truth is not None:
            tone = "good" if answer == truth else "warning"
            remark = _("right") if answer == truth else _("wrong: it is {name}").format(name=names[truth])
    elif subject.is_drawn and not subject.is_blank:
        remark = _("not trained yet")
    if not places.is_outcome_beside:
        text = _("Answer: {answer}").format(answer=name)
        yield Words(box, f"{text}  ·  {remark}" if remark else text, tone, HEADLINE, bold=True)
        return
    line, size = line_height(BODY), max(min(ANSWER, int(0.45 * box.height() / look.scale)), SMALL)
    yield places.sign(len(places.tiles) - 1, "→")
    yield caption(box, 0, _("answer"))
    yield Words(box, name, tone, size, bold=True)
    room = QRectF(
        box.left() - places.gap + px(3), box.bottom() - line, box.width() + places.gap + px(3), line
    )
    verdict, colon, truth_words = remark.partition(": ")
    if colon and width_of(remark, BODY) > room.width():
        yield Words(room.translated(0, -0.9 * line), verdict + ":", tone, BODY)
        yield Words(room, truth_words, tone, BODY)
    else:
        yield Words(room, remark, tone, BODY)


def update_row(subject: Subject, places: Places, picture: QRectF) -> Iterator[BoardItem]:
    """For a single neuron."""
    grid, x, first = subject.grid, subject.response.x, Quantity("weight", 0)
    before, change, after = places.tiles
    yield places.caption(0, _("weights"))
    yield Tile(before, grid, subject.response.layer[0, :-1], subject.scale, first)
    yield places.sign(1, "=")
    yield places.caption(2, _("new weights"))
    if subject.change is None:
        yield from (places.sign(0, "+"), places.placeholder(1), places.placeholder(2))
        return
    added_on = subject.change[0]
    yield Tile(after, grid, subject.layer[0, :-1], subject.scale, first)
    if not added_on.any():
        yield from (places.sign(0, "+"), Words(change, _("nothing"), size=LARGE))
    elif subject.adds_the_picture:
        factor = float(added_on @ x / (x @ x))
        multiple = _("{factor} × picture").format(factor=about(float(f"{abs(factor):.9g}")))
        yield places.sign(0, "+" if factor > 0 else MINUS)
        yield places.caption(1, _("picture") if np.isclose(abs(factor), 1) else multiple)
        yield Tile(change, grid, x, first=PICTURE, comes_from=picture)
    else:
        yield from (places.sign(0, "+"), places.caption(1, _("change")))
        yield Tile(change, grid, added_on, float(np.abs(added_on).max()), first)
