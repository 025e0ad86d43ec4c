"""What the views of pictures are put together from: tiles of pixels, words and bars."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from perceptron_gui.base.arrays import Floats
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.notation.numerals import about
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import CENTRE, elided, line_height, paragraph, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, LARGE, SMALL, Palette, blend, colour, look, px

FOR, AGAINST = 1, 0  # the class colours of positive and negative numbers
STEPS = 32  # shades of one colour


class BoardItem(Protocol):
    def paint(self, painter: QPainter) -> None: ...


@dataclass(frozen=True, eq=False)
class Tile:
    """A picture in ink or, if it has a `scale`, numbers in two colours."""

    box: QRectF
    grid: PictureGrid
    values: Floats  # (pixels,)
    scale: float = 0  # the size of number that gets the full colour
    first: Quantity | None = None  # what its first pixel stands for
    frame: str = "rule"
    has_numbers: bool = True  # while they fit
    comes_from: QRectF | None = None  # where it flies in from

    def pixel_at(self, spot: QPointF) -> int | None:
        box, grid = self.box, self.grid
        if box.isEmpty():
            return None
        row, column = (spot.y() - box.top()) // self._cell, (spot.x() - box.left()) // self._cell
        return int(row * grid.width + column) if 0 <= row < grid.height and 0 <= column < grid.width else None

    def cell_of(self, pixel: int) -> QRectF:
        (row, column), cell = divmod(pixel, self.grid.width), self._cell
        return QRectF(self.box.left() + column * cell, self.box.top() + row * cell, cell, cell)

    @property
    def _cell(self) -> float:
        return self.box.width() / self.grid.width

    def under_way(self, share: float) -> "Tile":
        if self.comes_from is None or share >= 1:
            return self
        start, end = self.comes_from, self.box
        corner = start.topLeft() * (1 - share) + end.topLeft() * share
        return replace(self, box=QRectF(corner, start.size() * (1 - share) + end.size() * share))

    def paint(self, painter: QPainter) -> None:
        grid = self.grid
        if self.scale:
            shares = np.clip(np.nan_to_num(self.values / self.scale), -1, 1)
        else:
            shares = grid.ink_of(self.values).ravel()
        colours = _shades(bool(self.scale), look.palette)[np.rint(shares * STEPS).astype(np.intp) + STEPS]
        if painter.paintEngine().type() is QPaintEngine.Type.Raster:
            painter.drawImage(
                self.box, QImage(colours.data, grid.width, grid.height, QImage.Format.Format_RGB32)
            )
        else:  # a viewer would blur an image
            for pixel in np.flatnonzero(shares).tolist():
                painter.fillRect(self.cell_of(pixel), QColor(int(colours[pixel])))
        if self._cell >= 18:
            self._paint_lines(painter)
        if self.has_numbers and self._cell >= line_height(SMALL):
            self._paint_numbers(painter, np.abs(shares) > 0.6)
        outline(painter, self.box, self.frame, 1 if self.frame == "rule" else 3)

    def _paint_lines(self, painter: QPainter) -> None:
        box, cell = self.box, self._cell
        across = (box.left() + cell * at for at in range(1, self.grid.width))
        down = (box.top() + cell * at for at in range(1, self.grid.height))
        painter.setPen(pen("rule", 1))
        painter.drawLines(
            [
                *(QLineF(x, box.top(), x, box.bottom()) for x in across),
                *(QLineF(box.left(), y, box.right(), y) for y in down),
            ]
        )

    def _paint_numbers(self, painter: QPainter, is_dark: NDArray[np.bool_]) -> None:
        texts = {value: str(about(value, 2)) for value in set(self.values.tolist())}
        widest = max(texts.values(), key=width_of)
        for size in (HEADLINE, LARGE, BODY, SMALL):
            if width_of(widest, size) < self._cell * (1 if size == SMALL else 0.7) > line_height(size) - 1:
                for pixel, value in enumerate(self.values.tolist()):
                    role = "paper" if is_dark[pixel] else "ink" if value else "muted"
                    write(painter, self.cell_of(pixel), texts[value], role, size)
                return


@lru_cache(maxsize=8)
def _shades(has_signs: bool, palette: Palette) -> NDArray[np.uint32]:
    """From −1 to 1."""
    roles: tuple[str | int, ...] = (AGAINST, FOR) if has_signs else ("ink", "ink")
    return np.array(
        [blend(roles[at > 0], abs(at) / STEPS).rgb() for at in range(-STEPS, STEPS + 1)], np.uint32
    )


def outline(painter: QPainter, box: QRectF, role: str, width: float) -> None:
    painter.setPen(pen(role, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


def tile_box(grid: PictureGrid, room: QRectF) -> QRectF:
    """The largest that fits, in the middle. Cells are whole screen pixels unless that wastes much room."""
    cell = max(min(room.width() / grid.width, room.height() / grid.height), 0.1)
    cell = int(cell) if int(cell) > 0.9 * cell else cell
    width, height = cell * grid.width, cell * grid.height
    return QRectF(round(room.center().x() - width / 2), round(room.center().y() - height / 2), width, height)


@dataclass(frozen=True)
class Words:
    """One line. It is set smaller, and at last cut short, to fit its box."""

    box: QRectF
    text: str
    role: str | int = "muted"
    size: int = SMALL
    bold: bool = False
    align: Qt.AlignmentFlag = CENTRE

    def paint(self, painter: QPainter) -> None:
        size, room = self.size, self.box.width()
        while size > SMALL and width_of(self.text, size, self.bold) > room:
            size = max(size * 7 // 8, SMALL)
        write(
            painter,
            self.box,
            elided(self.text, room, size, self.bold),
            self.role,
            size,
            self.align,
            self.bold,
        )


@dataclass(frozen=True)
class AnswerMark:
    """A bold sentence at the bottom of its room, on as many lines as it needs."""

    room: QRectF
    text: str

    @property
    def _width(self) -> float:
        return min(width_of(self.text, BODY, True) + 2, self.room.width())

    @property
    def top(self) -> float:
        return self.room.bottom() - paragraph(self.text, self._width, BODY, True).height

    def paint(self, painter: QPainter) -> None:
        left = self.room.center().x() - self._width / 2
        paragraph(self.text, self._width, BODY, True).draw(painter, left, self.top, "ink")


@dataclass(frozen=True)
class Bar:
    box: QRectF
    zero: float  # these two are shares of its width
    end: float
    role: str

    def paint(self, painter: QPainter) -> None:
        box = self.box
        painter.fillRect(box, blend("ink", 0.08))
        left, right = sorted((self.zero, self.end))
        bar = QRectF(
            box.left() + left * box.width(), box.top(), max((right - left) * box.width(), px(1)), box.height()
        )
        painter.fillRect(bar, colour(self.role))


@dataclass(frozen=True)
class Sign:
    """A plus or a minus on a coloured square."""

    box: QRectF
    text: str
    role: str

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.box, colour(self.role))
        write(painter, self.box, self.text, "paper", HEADLINE, bold=True)
