"""The panel on the right: the neuron, the arithmetic, and the record of the run."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from perceptron_gui.teaching.language import _
from perceptron_gui.ui.controls import STRETCH, button, column, holding, row
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.panels.arithmetic import Arithmetic
from perceptron_gui.ui.panels.cards import DIAGRAMS, TABS
from perceptron_gui.ui.panels.deck import Deck, chosen_card
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.theme import SMALL, font, px


class Inspector(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self._session = session
        self.diagrams, self.tabs = Deck(session), Deck(session)
        self.buttons = {
            card.key: button(_(card.title), partial(self._turn_to, card.key), "tab") for card in TABS
        }
        for tab in self.buttons.values():
            tab.setCheckable(True)
            tab.setFont(font(SMALL))
            tab.setMinimumWidth(px(24))
        arithmetic = Arithmetic(session)
        upper = column(self.diagrams, arithmetic, gap=0)
        upper.setStretch(1, 1)
        self.addWidget(holding(upper, "window"))
        self._record = holding(
            column(row(*self.buttons.values(), STRETCH, gap=4), self.tabs, gap=4, margin=8), "paper"
        )
        self.addWidget(self._record)
        self.setSizes([px(420), px(230)])
        self.setStretchFactor(0, 1)
        self.setStretchFactor(1, 2)
        session.follow(
            self,
            self._show,
            lambda frame: (frame.experiment, frame.looks, frame.document.bookmark, frame.is_trying_a_case),
        )

    def _turn_to(self, key: str) -> None:
        self._session.view(tab=key)
        self._show(self._session.frame)  # a second click must not untick the tab

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room(self._session.frame)

    def _share_room(self, frame: Frame) -> None:
        """On a low screen, a lesson or practice needs it all for the arithmetic."""
        is_guided = frame.is_practising or (
            frame.document.bookmark is not None and frame.document.tab == TABS[0].key
        )
        self._record.setHidden(is_guided and self.height() < px(640))

    def _show(self, frame: Frame) -> None:
        self._share_room(frame)
        self.diagrams.turn_to(chosen_card(DIAGRAMS, "", frame))
        chosen = chosen_card(TABS, frame.document.tab, frame)
        for card in TABS:
            self.buttons[card.key].setVisible(card.applies(frame))
            self.buttons[card.key].setChecked(card is chosen)
        self.tabs.turn_to(chosen)
