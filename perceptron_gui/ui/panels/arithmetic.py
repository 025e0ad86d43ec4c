"""The iteration worked out or, in practice, the cells for the pupil to fill in."""

from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from perceptron_gui.ui.controls import fill, scrolling
from perceptron_gui.ui.lessons.practice import PracticePanel
from perceptron_gui.ui.panels.case import CasePanel
from perceptron_gui.ui.panels.deck import Card, Deck, chosen_card
from perceptron_gui.ui.panels.working import WorkingPanel
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.theme import px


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


_CARDS = (
    Card("case", "", lambda session: _scrolled(CasePanel(session)), lambda frame: frame.is_trying_a_case),
    Card(
        "practice", "", lambda session: _scrolled(PracticePanel(session)), lambda frame: frame.is_practising
    ),
    Card("working", "", _working),
)


class Arithmetic(Deck):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(110))
        session.follow(
            self,
            lambda frame: self.turn_to(chosen_card(_CARDS, "", frame)),
            lambda frame: (frame.is_practising, frame.is_trying_a_case),
        )
