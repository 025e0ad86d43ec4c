"""Pinned runs on one timeline: their curves, what differs between them, and how each ended."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.base.language import _
from perceptron_gui.files.document import MOST_RUNS, RUN_NAMES
from perceptron_gui.learning.learner import State
from perceptron_gui.learning.trainer import Run
from perceptron_gui.session.edits import pin_run, removing_run
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.comparison import TableRow, differences, standings
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.pinned import role_of
from perceptron_gui.ui.widgets.chart import Chart, Series
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, holding, icon_button, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key, draw_key
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import (
    Paragraph,
    aside,
    elided,
    line_height,
    paragraph,
    width_of,
)
from perceptron_gui.ui.widgets.theme import SMALL, colour, look, px
from perceptron_gui.ui.widgets.typeset import Typeset

MOST_STOPS, MOST_SUMS = 128, 20_000_000  # along one curve
MOST_DIFFERENCES = 6


def is_comparing(frame: Frame) -> bool:
    return frame.document.is_comparing


class ErrorCurve:
    """The per cent of wrong training points or the loss, at checkpoints. Each is worked out once."""

    def __init__(self, run: Run) -> None:
        self.model, self._known = run.model, dict[int, float]()
        sums = max(len(run.experiment.data), 1) * run.experiment.weight_count
        self._stops = min(max(MOST_SUMS // sums, 8), MOST_STOPS)

    def series(self, run: Run, stop: int, role: str | int) -> Series:
        states = [*run.history.outline(stop, self._stops), run.history.state(stop)]
        self._known = {state.iterations: self._error(run, state) for state in states}
        epochs = np.array(list(self._known), float) / run.per_epoch
        return Series(epochs, np.array(list(self._known.values())), role, dotted=False)

    def _error(self, run: Run, state: State) -> float:
        if state.iterations in self._known:
            return self._known[state.iterations]
        weights, training = run.history.learner.kept(state), run.experiment.examples.training
        if run.experiment.classifies:
            return 100 * self.model.wrong_count(weights) / max(len(training), 1)
        return self.model.network.raw_loss(weights, training) if len(training) else 0.0


class ComparisonTable(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("What differs, and how each run stands"))
        self.rows: list[TableRow] = []
        self._keys: list[Key] = []
        self._settings = 0

    def set(self, keys: list[Key], settings: list[TableRow], results: list[TableRow]) -> None:
        self._keys, self._settings, self.rows = keys, len(settings), settings + results
        self._fit_height()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def _fit_height(self) -> None:
        self.setFixedHeight(line_height(SMALL) + sum(map(_height_of, self._set_rows())) + px(3))

    @property
    def _widths(self) -> tuple[float, float]:
        """Of the titles, and of each run's column."""
        widest = max((width_of(title, SMALL) for title, _cells in self.rows), default=0)
        side = min(widest + px(12), 0.36 * self.width())
        return side, (self.width() - side) / max(len(self._keys), 1)

    def _set_rows(self) -> list[list[Paragraph | Typeset]]:
        side, width = self._widths
        return [[_cell(title, side), *(_cell(cell, width) for cell in cells)] for title, cells in self.rows]

    def draw(self, painter: QPainter) -> None:
        (side, width), top = self._widths, line_height(SMALL) + px(3)
        for at, key in enumerate(self._keys):
            draw_key(painter, key, QRectF(side + at * width, 0, width, top))
        for line, (title, *cells) in enumerate(self._set_rows()):
            height = _height_of([title, *cells])
            painter.fillRect(QRectF(0, top, self.width(), 1), colour("rule"))
            if line < self._settings:
                painter.fillRect(QRectF(0, top + 1, self.width(), height - 1), colour("accent_wash"))
            title.draw(painter, px(3), top + px(1), "muted")
            for at, cell in enumerate(cells):
                cell.draw(painter, side + at * width, top + px(1))
            top += height


def _cell(text: str, width: float) -> Paragraph | Typeset:
    """In three lines at most, or it is cut short."""
    room = max(width - px(6), px(20))
    whole = paragraph(text, room, SMALL)
    return (
        whole
        if whole.height < 3.5 * line_height(SMALL)
        else paragraph(elided(text, room, SMALL), width, SMALL)
    )


def _height_of(cells: list[Paragraph | Typeset]) -> int:
    return max(cell.height for cell in cells) + px(2)


class ComparisonFigure(Figure):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.chart, self.table, self.hint = Chart(_("Curves of the runs")), ComparisonTable(), aside()
        self.choices = [
            button(name, partial(session.view, selected=at), "quiet") for at, name in enumerate(RUN_NAMES)
        ]
        self._pin = icon_button("plus", _("Pin this run, to compare"), partial(session.edit, pin_run))
        remove = icon_button("erase", _("Remove the selected run"), self._remove)
        self.controls = holding(row(*self.choices, STRETCH, self._pin, remove, gap=0))
        self._parts = column(self.chart, column(self.controls, self.table, self.hint, gap=2), gap=4)
        super().__init__(_("Compare runs"), self._parts)
        self.controls.setHidden(look.is_projected)
        self._curves: list[ErrorCurve] = []
        self._differences: list[TableRow] = []
        follow(session, self, self._show, when=is_comparing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Under the plot there is little height, so the table stands beside the curves."""
        is_wide = self.width() > 1.4 * self.height()
        self._parts.setDirection(
            QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom
        )
        self._parts.setStretch(0, 2)
        self._parts.setStretch(1, 3 if is_wide else 0)

    def _remove(self) -> None:
        self._session.edit(removing_run(self._session.experiment, self._session.document.selected))

    def _show(self, frame: Frame) -> None:
        frames, selected = [frame.of(at) for at in range(len(frame.runs.each))], frame.document.selected
        models = [each.model for each in frames]
        if models != [curve.model for curve in self._curves]:
            self._curves, self._differences = list(map(ErrorCurve, frame.runs.each)), differences(models)
        for at, choice in enumerate(self.choices):
            choice.setCheckable(True)
            choice.setChecked(at == selected)
            choice.setVisible(at < len(frames))
        self._pin.setEnabled(len(frames) < MOST_RUNS)
        self.hint.set(_("Change a setting of run {name}, and press Finish.").format(name=RUN_NAMES[selected]))
        self.hint.setVisible(not self._differences and not look.is_projected)
        series = [
            curve.series(each.run, each.done.number, role_of(frame, at))
            for at, (curve, each) in enumerate(zip(self._curves, frames, strict=True))
            if each.experiment.classifies == frame.experiment.classifies
        ]
        self.chart.set_titles(_("epoch"), _("% wrong") if frame.experiment.classifies else _("loss"))
        self.chart.set_series(series, Window(0, 2, 0, 0))
        keys = [Key("line", role_of(frame, at), RUN_NAMES[at]) for at in range(len(frames))]
        results = standings(models, [each.done for each in frames], [each.ending for each in frames])
        self.table.set(keys, self._differences[:MOST_DIFFERENCES], results)
