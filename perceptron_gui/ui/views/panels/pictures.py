"""The points with their companion picture, or one picture in their place."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.view_stack import ViewStack, chosen_view
from perceptron_gui.ui.views.panels.view_table import PLOT_ONLY, STAGES
from perceptron_gui.ui.views.plots.data_figure import DataFigure
from perceptron_gui.ui.widgets.controls import column, fill
from perceptron_gui.ui.widgets.theme import px


class Pictures(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._beside, self._alone = ViewStack(session), ViewStack(session)
        self.figure = DataFigure(session, self._beside)
        self.setLayout(column(self.figure, self._alone))
        self.setMinimumSize(px(240), px(120))  # whatever is shown, it never pushes the window off the screen
        fill(self, "paper")
        self._alone.hide()
        self._beside.hide()
        follow(session, self, self._show, lambda frame: chosen_view(STAGES, frame.document.stage, frame))

    def _show(self, frame: Frame) -> None:
        entry = chosen_view(STAGES, frame.document.stage, frame)
        self._beside.turn_to(None if entry.alone or entry is PLOT_ONLY else entry)
        self._alone.turn_to(entry if entry.alone else None)
        self.figure.share_room(2, entry.share)
        self.figure.setVisible(not entry.alone)

    def view(self, key: str) -> QWidget:
        return (self._beside.views | self._alone.views)[key]
