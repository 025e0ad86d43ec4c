"""Many small pictures, each above a label. Only those in view are painted."""

from collections.abc import Callable, Iterator
from math import ceil, sqrt

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy

from perceptron_gui.base.arrays import Indices
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.ui.views.pixels.marks import Tile, Words, tile_box
from perceptron_gui.ui.widgets.keys import arrow_of, take_arrow_keys
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import line_height
from perceptron_gui.ui.widgets.theme import SMALL, px

SMALLEST, LARGEST, GAP = 42, 120, 8
Labeller = Callable[[int], tuple[str, str, str]]  # for a row: its words, their colour, and its frame's


class Thumbnails(Painted):
    clicked = Signal(int)  # a row of the data
    double_clicked = Signal(int)
    reached = Signal(int)  # by the arrow keys

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(SMALLEST))
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical)
        self.scroll_bar.valueChanged.connect(lambda _line: self.update())
        self.rows: Indices = np.zeros(0, np.intp)
        self._data: Dataset | None = None
        self._place: int | None = None  # that the keys or the mouse were at last
        take_arrow_keys(self)
        self.labeller: Labeller = lambda row: ("", "muted", "rule")

    def set(self, data: Dataset, rows: Indices, labeller: Labeller) -> None:
        self._data, self.rows, self.labeller = data, rows, labeller
        self._fit_scroll_bar()
        self.update()

    @property
    def _layout(self) -> tuple[int, float, float]:
        """The number of columns, and the width and height of a place. Few pictures are shown larger."""
        roomy = sqrt(self.width() * self.height() / max(len(self.rows), 1) / 2)
        side = max(min(roomy, px(LARGEST), self.height() / 3), px(SMALLEST))
        columns = max(int(self.width() // (side + px(GAP))), 1)
        width = max(self.width(), px(SMALLEST)) / columns
        return columns, width, width + line_height(SMALL)

    def _fit_scroll_bar(self) -> None:
        columns, _width, height = self._layout
        in_view = max(int(self.height() // height), 1)
        self.scroll_bar.setRange(0, max(ceil(len(self.rows) / columns) - in_view, 0))
        self.scroll_bar.setPageStep(in_view)

    def places(self) -> Iterator[tuple[int, QRectF]]:
        columns, width, height = self._layout
        first = self.scroll_bar.value() * columns
        for at, row in enumerate(self.rows[first : first + columns * ceil(self.height() / height)].tolist()):
            yield row, QRectF(at % columns * width, at // columns * height, width, height)

    def draw(self, painter: QPainter) -> None:
        if self._data is None or (grid := self._data.grid) is None:
            return
        painter.setClipRect(self.rect())
        margin, line = px(GAP) / 2, line_height(SMALL)
        for row, place in self.places():
            text, role, frame = self.labeller(row)
            box = tile_box(grid, place.adjusted(margin, margin, -margin, -margin - line))
            Tile(box, grid, self._data.values[row], frame=frame, has_numbers=False).paint(painter)
            below = QRectF(place.left(), box.bottom() + px(2), place.width(), line)
            if below.top() >= 0 and below.bottom() <= self.height() + px(2):  # not half of its letters
                Words(below, text, role).paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_bar.wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (columns, _width, _height), (right, down) = self._layout, arrow_of(event)
        if not ((right or down) and len(self.rows)):
            event.ignore()
            return
        wanted = 0 if self._place is None else self._place + right + down * columns
        self._place, bar = min(max(wanted, 0), len(self.rows) - 1), self.scroll_bar
        line = self._place // columns
        bar.setValue(min(max(bar.value(), line - bar.pageStep() + 1), line))
        self.reached.emit(int(self.rows[self._place]))

    def _row_at(self, event: QMouseEvent) -> int | None:
        return next((row for row, place in self.places() if place.contains(event.position())), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event)) is not None:
            self._place = self.rows.tolist().index(row)
            self.clicked.emit(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event)) is not None:
            self.double_clicked.emit(row)
