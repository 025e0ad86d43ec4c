"""The iteration worked out or, in practice, the cells for the pupil to fill in."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.case import CasePanel
from perceptron_gui.ui.views.panels.practice import PracticePanel
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, ViewStack, chosen_view
from perceptron_gui.ui.views.panels.working import WorkingPanel
from perceptron_gui.ui.widgets.controls import fill, scrolling
from perceptron_gui.ui.widgets.theme import look, px


def _scrolled(panel: QWidget) -> QScrollArea:
    fill(panel, "window")
    return scrolling(panel)


def _working(session: Session) -> QWidget:
    panel = WorkingPanel(session)
    area = _scrolled(panel)
    panel.revealed.connect(
        lambda bottom: area.verticalScrollBar().setValue(bottom - area.viewport().height())
    )
    return area


_VIEWS = (
    ViewEntry(
        "case", "", lambda session: _scrolled(CasePanel(session)), lambda frame: frame.is_trying_a_case
    ),
    ViewEntry(
        "practice", "", lambda session: _scrolled(PracticePanel(session)), lambda frame: frame.is_practising
    ),
    ViewEntry("working", "", _working),
)


def has_arithmetic(frame: Frame) -> bool:
    """Before the first iteration it has nothing to say, unless it holds a new case or a pupil's cells."""
    return frame.step.number > 0 or frame.is_practising or frame.is_trying_a_case


class Arithmetic(ViewStack):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(110))
        follow(
            session,
            self,
            lambda frame: self.turn_to(chosen_view(_VIEWS, "", frame)),
            lambda frame: (frame.is_practising, frame.is_trying_a_case),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def turn_to(self, entry: ViewEntry | None) -> None:
        super().turn_to(entry)
        self._fit()

    def _fit(self) -> None:
        for panel in self.findChildren(WorkingPanel) if look.is_projected else ():
            panel.fit_into(self.height())
