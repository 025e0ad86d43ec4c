"""The points with their companion picture, or other pictures in their place."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, ViewStack
from perceptron_gui.ui.views.panels.view_table import PLOT_ONLY, SUMS, shows_points, stage_of
from perceptron_gui.ui.views.plots.data_figure import DataFigure
from perceptron_gui.ui.views.plots.sums_figure import SumsFigure
from perceptron_gui.ui.widgets.controls import column, fill
from perceptron_gui.ui.widgets.panes import Pair
from perceptron_gui.ui.widgets.theme import px

_SUMS_BESIDE = replace(SUMS, build=partial(SumsFigure, has_bars=False))


class Pictures(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._beside, self._sums, self._alone = ViewStack(session), ViewStack(session), ViewStack(session)
        self.figure = DataFigure(session, self._beside)
        self._others = Pair(self._sums, self._alone)
        self._only: ViewEntry | None = None
        self._shows_words, self._has_readouts_beside = True, False
        self.setLayout(column(self.figure, self._others))
        self.setMinimumSize(px(240), px(120))  # whatever is shown, it never pushes the window off the screen
        fill(self, "paper")
        self._others.hide()
        self._beside.hide()
        follow(
            session,
            self,
            self._show,
            lambda frame: (stage_of(frame), shows_points(frame), self._only and self._only.applies(frame)),
        )

    def show_only(self, entry: ViewEntry | None) -> None:
        """Any one view, in place of what the document asks for."""
        if entry is not self._only:
            self._only = entry
            self._show(self._session.frame)

    def show_words(self, is_shown: bool, has_readouts_beside: bool = False) -> None:
        """The equation and the read-outs."""
        if (is_shown, has_readouts_beside) != (self._shows_words, self._has_readouts_beside):
            self._shows_words, self._has_readouts_beside = is_shown, has_readouts_beside
            self._show(self._session.frame)

    def _show(self, frame: Frame) -> None:
        only = self._only if self._only is not None and self._only.applies(frame) else None
        entry, has_points = (
            only or stage_of(frame),
            shows_points(frame) if only is None else only is PLOT_ONLY,
        )
        self._beside.turn_to(entry if has_points and entry is not PLOT_ONLY else None)
        self._sums.turn_to(None if has_points or entry.alone or only else _SUMS_BESIDE)
        self._alone.turn_to(None if has_points else entry)
        self.figure.show_words(self._shows_words, self._has_readouts_beside)
        for pair in (self.figure.pair, self._others):
            pair.share(2, entry.share)
        self.figure.setVisible(has_points)
        self._others.setHidden(has_points)

    def view(self, key: str) -> QWidget:
        stacks = (self._alone, self._beside) if self.figure.isHidden() else (self._beside, self._alone)
        return next(stack.views[key] for stack in stacks if key in stack.views)
