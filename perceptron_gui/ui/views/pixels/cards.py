"""A card for each neuron of the first layer: its weights as a picture, and a bar for what it makes of the picture."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.base.arrays import Floats
from perceptron_gui.notation.formula import MINUS, Quantity
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.ui.views.pixels.marks import Bar, BoardItem, Sign, Tile, Words, tile_box
from perceptron_gui.ui.views.pixels.rows import neuron_name
from perceptron_gui.ui.views.pixels.subject import Subject
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, line_height, width_of
from perceptron_gui.ui.widgets.theme import LARGE, SMALL, px

BAR, GAP = 8, 10


def label_height() -> int:
    return line_height(LARGE) + px(BAR)


def cards(subject: Subject, room: QRectF, picture: QRectF) -> Iterator[BoardItem]:
    """A mistake's picture flies from `picture` to the weights that it is added to or taken from."""
    grid, response, is_hidden = subject.grid, subject.response, subject.response.has_hidden_layer
    winner = None if is_hidden else subject.answer
    for neuron, box in enumerate(_boxes(subject, room)):
        first = Quantity("weight", response.place_of(neuron, 0))
        yield Tile(
            box,
            grid,
            subject.layer[neuron, :-1],
            subject.scale,
            first,
            "accent" if neuron == winner else "rule",
        )
        below = QRectF(box.left(), box.bottom() + px(2), box.width(), label_height())
        yield from _labelled_bar(
            subject, below, neuron_name(subject, neuron), response.signals[0], neuron, winner
        )
        if subject.adds_the_picture and subject.change is not None and subject.change[neuron].any():
            yield from _badge(subject, box, bool(subject.change[neuron] @ response.x > 0), picture)


def _badge(subject: Subject, card: QRectF, is_added: bool, picture: QRectF) -> Iterator[BoardItem]:
    """In the card's corner or, where that would cover numbers, in the line below it."""
    role, line = "good" if is_added else "warning", line_height(LARGE)
    box = QRectF(
        card.right() + px(4) - 0.38 * card.width(),
        card.top() - px(4),
        0.38 * card.width(),
        0.38 * card.height(),
    )
    if subject.grid.is_small:
        box = tile_box(
            subject.grid, QRectF(card.center().x(), card.bottom() + px(3), line + px(BAR), line + px(BAR))
        )
    yield Tile(box, subject.grid, subject.response.x, frame=role, has_numbers=False, comes_from=picture)
    yield Sign(QRectF(box.left() - line, box.top() - px(1), line, line), "+" if is_added else MINUS, role)


def class_bars(subject: Subject, room: QRectF) -> Iterator[BoardItem]:
    """A network's outputs, side by side."""
    outputs, names = subject.response.signals[-1], subject.frame.notation.answers
    winner = subject.answer if len(outputs) > 1 else 0 if subject.answer else None
    width = min(room.width() / len(outputs), px(200))
    for at, name in enumerate(names[-len(outputs) :]):
        left = room.center().x() + (at - len(outputs) / 2) * width
        box = QRectF(left + px(GAP) / 2, room.top(), width - px(GAP), room.height())
        yield from _labelled_bar(subject, box, name, outputs, at, winner)


def _labelled_bar(
    subject: Subject, box: QRectF, name: str, values: Floats, at: int, winner: int | None
) -> Iterator[BoardItem]:
    """Sums are measured against the largest of them, and activations against 1 at least."""
    line, role = (
        QRectF(box.left(), box.top(), box.width(), line_height(LARGE)),
        "accent" if at == winner else "ink",
    )
    yield Words(line, name, role, LARGE, bold=True, align=LEFT)
    is_activation = subject.response.has_hidden_layer
    zero, share = 0.0 if is_activation and values.min() >= 0 else 0.5, 0.0
    if subject.shows_sums and (subject.shows_answer or not is_activation):
        share = values[at] / (max(float(np.abs(values).max()), float(is_activation)) or 1)
        number = _short(float(values[at]))
        if width_of(name, LARGE, True) + width_of(number, SMALL) + px(6) < box.width():
            yield Words(line, number, "accent" if at == winner else "muted", align=RIGHT)
    bar = QRectF(box.left(), line.bottom(), box.width(), px(BAR))
    yield Bar(bar, zero, zero + (1 - zero) * share, "accent" if at == winner else "muted")


def _short(value: float) -> str:
    """To three digits, so that the cards can be compared at a glance."""
    rounded = float(f"{value:.2f}" if abs(value) < 1 else f"{value:.3g}") + 0.0
    return numeral(rounded) if np.isclose(rounded, value, rtol=1e-9, atol=1e-9) else f"≈ {numeral(rounded)}"


def _boxes(subject: Subject, room: QRectF) -> list[QRectF]:
    """In as many columns as makes them largest."""
    count, gap, label = len(subject.layer), px(GAP), label_height() + px(2)

    def box_with(columns: int) -> QRectF:
        height = room.height() / ceil(count / columns) - label - gap
        return tile_box(subject.grid, QRectF(0, 0, room.width() / columns - gap, height))

    columns = max(range(1, count + 1), key=lambda columns: box_with(columns).width())
    size, rows = box_with(columns).size(), ceil(count / columns)
    across, down = min(room.width() / columns, 1.4 * size.width() + gap), size.height() + label + gap
    left = room.center().x() - ((columns - 1) * across + size.width()) / 2
    top = room.center().y() - (rows * down - gap) / 2 + gap / 2
    return [
        QRectF(
            round(left + at % columns * across),
            round(top + at // columns * down),
            size.width(),
            size.height(),
        )
        for at in range(count)
    ]
