"""The panel on the right: the neuron, the arithmetic, and the record of the run."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.arithmetic import Arithmetic
from perceptron_gui.ui.views.panels.view_stack import ViewStack, chosen_view
from perceptron_gui.ui.views.panels.view_table import DIAGRAMS, TABS
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, holding, row
from perceptron_gui.ui.widgets.theme import SMALL, font, px


class Inspector(QSplitter):
    _wants_tabs: bool | None = None

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self._session = session
        self.diagrams, self.tabs = ViewStack(session), ViewStack(session)
        self.buttons = {
            entry.key: button(_(entry.title), partial(self._turn_to, entry.key), "tab") for entry in TABS
        }
        for tab in self.buttons.values():
            tab.setCheckable(True)
            tab.setFont(font(SMALL))
            tab.setMinimumWidth(px(24))
        arithmetic = Arithmetic(session)
        upper = column(self.diagrams, arithmetic, gap=0)
        upper.setStretch(1, 1)
        self._upper = holding(upper, "window")
        self.addWidget(self._upper)
        self._record = holding(
            column(row(*self.buttons.values(), STRETCH, gap=4), self.tabs, gap=4, margin=8), "paper"
        )
        self.addWidget(self._record)
        self.setSizes([px(420), px(230)])
        self.setStretchFactor(0, 1)
        self.setStretchFactor(1, 2)
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.experiment, frame.looks, frame.bookmark, frame.is_trying_a_case),
        )

    def _turn_to(self, key: str) -> None:
        self._session.view(tab=key)
        self._show(self._session.frame)  # a second click must not untick the tab

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room(self._session.frame)

    def show_parts(self, arithmetic: bool, tabs: bool | None) -> None:
        """As a lesson's page asks. With None, the tabs are there if they have room."""
        self._wants_tabs = tabs
        self._upper.setVisible(arithmetic)
        self.setVisible(arithmetic or tabs is not False)
        self._share_room(self._session.frame)

    def _share_room(self, frame: Frame) -> None:
        """On a low screen, a lesson or practice needs it all for the arithmetic."""
        is_guided = frame.is_practising or (frame.bookmark is not None and frame.document.tab == TABS[0].key)
        has_room = not is_guided or self.height() >= px(780 if frame.is_practising else 640)
        self._record.setVisible(has_room if self._wants_tabs is None else self._wants_tabs)

    def _show(self, frame: Frame) -> None:
        self._share_room(frame)
        self.diagrams.turn_to(chosen_view(DIAGRAMS, "", frame))
        chosen = chosen_view(TABS, frame.document.tab, frame)
        for entry in TABS:
            self.buttons[entry.key].setVisible(entry.applies(frame))
            self.buttons[entry.key].setChecked(entry is chosen)
        self.tabs.turn_to(chosen)
