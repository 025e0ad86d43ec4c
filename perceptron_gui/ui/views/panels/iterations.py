"""The table of all iterations. It only works out the rows in view, so it can have billions."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from perceptron_gui.base.language import _, grouped
from perceptron_gui.notation.numerals import about
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import words_of_heading
from perceptron_gui.teaching.iteration_table import COUNTERS, IterationTable
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import TAB_ONLY
from perceptron_gui.ui.widgets.text import RIGHT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, px
from perceptron_gui.ui.widgets.tips import Tip, TipLayer

LONGEST_BAR = 2**30  # a scroll bar counts in 32 bits


class IterationsPanel(QAbstractScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("plain")
        self.setAccessibleName(_("Table of iterations"))
        self.setFocusPolicy(TAB_ONLY)
        self._session = session
        self.first = 0  # the row at the top
        self._row_height = line_height(SMALL) + px(4)
        self._take_run(session.frame)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.horizontalScrollBar().setSingleStep(px(20))
        TipLayer(self.viewport(), self._tips)
        follow(session, self, self._show)

    def _take_run(self, frame: Frame) -> None:
        self._frame = frame
        self._table = IterationTable(frame.model)
        self._headings = self._table.short_headings
        self._widths = [width_of(heading, SMALL) + px(7) for heading in self._headings[: self._most_columns]]
        self.texts = lru_cache(maxsize=256)(self._texts)

    def _texts(self, number: int) -> tuple[list[str], bool]:
        """A row's cells, and whether it is an update. Columns only ever grow, so they come to rest."""
        step = self._frame.run.history.step(number)
        cells = self._table.row(step, self._most_columns)
        texts = ["" if cell is None else grouped(int(cell)) for cell in cells[:COUNTERS]]
        texts += ["" if cell is None else about(cell) for cell in cells[COUNTERS : self._most_columns]]
        texts[COUNTERS - 1] = elided(self._table.name(step), px(70), SMALL) or texts[COUNTERS - 1]
        for column, text in enumerate(texts):
            self._widths[column] = max(self._widths[column], width_of(text, SMALL, True) + px(7))
        return texts, step.updated and self._frame.model.learns_from_mistakes

    @property
    def _most_columns(self) -> int:
        """A large network's other weights are in its diagram and in the exported table."""
        return 210 if self._frame.model.is_exact else 64

    @property
    def _rows_in_view(self) -> int:
        return max(self.viewport().height() // self._row_height - 1, 1)

    @property
    def _last_first(self) -> int:
        return max(self._frame.done_length + 1 - self._rows_in_view, 0)

    def _show(self, frame: Frame) -> None:
        if frame.model is not self._frame.model:
            self._take_run(frame)
        self._frame = frame
        self.first = min(max(self.first, frame.done.number + 1 - self._rows_in_view), frame.done.number)
        self._place_bars()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show(self._frame)

    def _place_bars(self) -> None:
        self.first = min(self.first, self._last_first)
        for number in self._numbers():
            self.texts(number)
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        down.blockSignals(True)
        down.setRange(0, min(self._last_first, LONGEST_BAR))
        down.setPageStep(self._rows_in_view)
        down.setValue(self.first * down.maximum() // max(self._last_first, 1))
        down.blockSignals(False)
        down.rangeChanged.emit(0, down.maximum())
        across.setRange(0, round(sum(self._widths) + px(6) - self.viewport().width()))
        across.setPageStep(self.viewport().width())
        self.viewport().update()

    def _scrolled(self, value: int) -> None:
        self.first = value * self._last_first // max(self.verticalScrollBar().maximum(), 1)
        self._place_bars()

    def _numbers(self) -> range:
        return range(self.first, min(self.first + self._rows_in_view, self._frame.done_length + 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self.first + int(event.position().y()) // self._row_height - 1
        if number in self._numbers():
            self._session.seek(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._session.seek(self._frame.done.number + (1 if event.key() == Qt.Key.Key_Down else -1))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        height, width = self._row_height, self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, height - 1, width, 1, colour("accent" if self.hasFocus() else "rule"))
            self._paint_row(painter, 0, self._headings, "muted", False)
            for line, number in enumerate(self._numbers(), start=1):
                if number == self._frame.done.number:
                    painter.fillRect(0, line * height, width, height, colour("accent_wash"))
                texts, updated = self.texts(number)
                if updated:
                    painter.fillRect(0, line * height + 1, px(3), height - 2, colour("accent"))
                self._paint_row(painter, line * height, texts, "ink", updated)

    def _cells(self, top: int) -> Iterator[tuple[int, QRectF]]:
        """The columns in view, each with its box in one row."""
        spare = max(self.viewport().width() - px(6) - sum(self._widths), 0) / len(self._widths)
        left = -float(self.horizontalScrollBar().value())
        for column, width in enumerate(self._widths):
            box = QRectF(left, top, width + spare, self._row_height)
            if box.right() > 0 and left < self.viewport().width():
                yield column, box
            left = box.right()

    def _tips(self) -> Iterator[Tip]:
        for column, box in self._cells(0):
            box.setLeft(box.right() - width_of(self._headings[column], SMALL))
            yield Tip(box.adjusted(0, 0, 0, -px(1)), words_of_heading(self._table.headings[column]))

    def _paint_row(self, painter: QPainter, top: int, texts: list[str], role: str, updated: bool) -> None:
        first_weight = len(self._headings) - self._table.weight_count
        for column, box in self._cells(top):
            write(painter, box, texts[column], role, SMALL, RIGHT, bold=updated and column >= first_weight)
            painter.fillRect(QRectF(box.right() + px(3), top, 1, self._row_height), colour("grid"))
