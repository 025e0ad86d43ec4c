"""Finds places for a plot's labels, where they cover no point, no arrow and no other label.

Each sheet of a plot notes what it draws, and which labels it wants, in a `Drawn`. When all have been
painted, `place_labels` tries each label's places in order, on a grid of the cells that are taken.
Lengths are pixels.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.ui.widgets.theme import px

FREE, LINE, SHAPE, TEXT = 0, 1, 2, 3  # what takes a cell, by how much it matters
DIRECTIONS = 16
# Between a spot and its label, in rounds. Within a round, a place that crosses no line is preferred.
NEAR_GAPS = (7, 12, 19)
FAR_GAPS = ((28, 40), (56, 76), (100, 130), (170, 220))
Cells = NDArray[np.uint8]
Rounds = Iterable[Iterable[QRectF]]


class Label(NamedTuple):
    places: Callable[[], Rounds]  # the best first
    draw: Callable[[QPainter, QRectF], None]
    is_optional: bool = False  # it comes last, ignores lines so as to keep still, and may be left out


@dataclass(eq=False)
class Drawn:
    width: float
    height: float
    lines: list[QLineF] = field(default_factory=list)  # a label may lie on these if it has to
    arrows: list[QLineF] = field(default_factory=list)
    shapes: list[QRectF] = field(default_factory=list)
    markers: list[tuple[Floats, Floats, float]] = field(default_factory=list)  # across, down and radius
    labels: list[Label] = field(default_factory=list)

    @cached_property
    def cells(self) -> Cells:
        """Only to be asked when the sheet is finished. The points' sheet is seldom painted, so this lasts."""
        size = _cell_size()
        return self.mark(np.zeros((int(self.height / size) + 1, int(self.width / size) + 1), np.uint8), True)

    def mark(self, cells: Cells, with_lines: bool) -> Cells:
        size = _cell_size()
        if (with_lines and self.lines) or self.arrows:
            strokes = np.zeros_like(cells)
            rows, columns = cells.shape
            image = QImage(strokes.data, columns, rows, columns, QImage.Format.Format_Grayscale8)
            with QPainter(image) as painter:
                painter.scale(1 / size, 1 / size)
                for lines, taken, width in ((self.lines, LINE, 0), (self.arrows, SHAPE, px(7))):
                    painter.setPen(QPen(QColor(taken, taken, taken), width))
                    painter.drawLines(lines)
            np.maximum(cells, strokes, out=cells)
        for across, down, radius in self.markers:
            cells[_around(cells.shape, across / size, down / size, math.ceil(radius / size))] = SHAPE
        for shape in self.shapes:
            _under(cells, shape, size)[:] = SHAPE
        return cells


def _cell_size() -> int:
    return max(px(2), 2)


def _around(shape: tuple[int, ...], across: Floats, down: Floats, reach: int) -> NDArray[np.bool_]:
    """The cells within `reach` of any of the spots."""
    rows, columns, span = *shape, 2 * reach + 1
    near = np.zeros((rows + span - 1, columns + span - 1), bool)
    across, down = across + reach, down + reach
    is_in = (across >= 0) & (across < near.shape[1]) & (down >= 0) & (down < near.shape[0])
    near[down[is_in].astype(np.intp), across[is_in].astype(np.intp)] = True
    covered = 1
    while covered < span:
        shift = min(covered, span - covered)
        near = near[shift:] | near[:-shift]
        near = near[:, shift:] | near[:, :-shift]
        covered += shift
    return near


def _under(cells: Cells, box: QRectF, size: int) -> Cells:
    return cells[
        max(int(box.top() / size), 0) : max(math.ceil(box.bottom() / size), 0),
        max(int(box.left() / size), 0) : max(math.ceil(box.right() / size), 0),
    ]


def place_labels(under: Drawn, still: Drawn, over: Drawn) -> list[tuple[Label, QRectF]]:
    """The labels of the top sheet choose first."""
    labels = [*over.labels, *still.labels, *under.labels]
    if not labels:
        return []
    size, placed, cells = _cell_size(), [], still.cells.copy()
    for sheet in (under, over):
        sheet.mark(cells, with_lines=not all(label.is_optional for label in labels))
    for label in sorted(labels, key=lambda label: label.is_optional):
        box = _free_place(label, cells, size)
        if box is None and not label.is_optional:
            box = _least_covering_place(label, cells, size)
        if box is not None:
            _under(cells, box, size)[:] = TEXT
            placed.append((label, box))
    return placed


def _free_place(label: Label, cells: Cells, size: int) -> QRectF | None:
    for places in label.places():
        on_a_line = None
        for box in places:
            taken = _under(cells, box, size).max(initial=FREE)
            if taken == FREE or (taken == LINE and label.is_optional):
                return box
            if taken == LINE and on_a_line is None:
                on_a_line = box
        if on_a_line is not None:
            return on_a_line
    return None


def _least_covering_place(label: Label, cells: Cells, size: int) -> QRectF | None:
    """Where the points leave no room at all."""
    first_round = next(iter(label.places()), ())
    boxes = [box for box in first_round if _under(cells, box, size).max(initial=FREE) < TEXT]
    return min(boxes, key=lambda box: int(_under(cells, box, size).sum()), default=None)


# The places that labels can ask for


def beside(anchor: QPointF, size: QSizeF, towards: tuple[float, float], plot: QRectF, far: bool) -> Rounds:
    """Round a spot: ever further from it, and from the direction `towards`, whose y is upwards."""
    ways = _ways_from(round(math.atan2(-towards[1], towards[0]) / math.tau * DIRECTIONS))
    for gaps in (NEAR_GAPS, *FAR_GAPS[: None if far else 1]):
        yield _round_a_spot(anchor, size, ways, gaps, plot)


def closest(anchor: QPointF, size: QSizeF, plot: QRectF) -> Iterator[QRectF]:
    """So near to a spot that it cannot be taken for a neighbour's."""
    return _round_a_spot(anchor, size, _ways_from(1)[:13:2], (7, 11), plot)


@lru_cache(maxsize=2 * DIRECTIONS)
def _ways_from(first: int) -> list[tuple[float, float]]:
    turns = sorted(range(-DIRECTIONS // 2, DIRECTIONS // 2), key=abs)
    angles = ((first + turn) * math.tau / DIRECTIONS for turn in turns)
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def _round_a_spot(
    anchor: QPointF, size: QSizeF, ways: list[tuple[float, float]], gaps: Sequence[int], plot: QRectF
) -> Iterator[QRectF]:
    """The wished-for side is tried at each gap before the far side is at any."""
    x, y, width, height = anchor.x(), anchor.y(), size.width(), size.height()
    furthest_left, furthest_top = plot.width() - width - 2, plot.height() - height - 2
    for some in (ways[:1], ways[1:5], ways[5:]):
        for gap in map(px, gaps):
            for across, down in some:
                longer = max(abs(across), abs(down))
                left = x + across * gap + (across / longer - 1) * width / 2
                top = y + down * gap + (down / longer - 1) * height / 2
                yield QRectF(max(2, min(left, furthest_left)), max(2, min(top, furthest_top)), width, height)


def along_the_edges(size: QSizeF, plot: QRectF) -> Rounds:
    """At the top or the bottom, else ever nearer to the middle."""
    spare = plot.size() - size - QSizeF(px(8), px(8))
    for heights in ((0, 1), (0.1, 0.9, 0.2, 0.8), (0.3, 0.7, 0.4, 0.6, 0.5)):
        yield (
            QRectF(QPointF(px(4) + across * spare.width(), px(4) + down * spare.height()), size)
            for down in heights
            for across in (0.5, 0, 1, 0.25, 0.75)
        )


def in_a_corner(corner: QPointF, size: QSizeF, plot: QRectF) -> Iterator[QRectF]:
    """Then a little way along either edge."""
    spare = plot.size() - size - QSizeF(px(8), px(8))
    is_right, is_low = corner.x() > plot.center().x(), corner.y() > plot.center().y()
    for across, down in ((0, 0), (0.1, 0), (0, 0.1), (0.2, 0), (0, 0.2), (0.35, 0), (0, 0.35)):
        left, top = abs(is_right - across) * spare.width(), abs(is_low - down) * spare.height()
        yield QRectF(QPointF(px(4) + left, px(4) + top), size)
