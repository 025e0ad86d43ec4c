"""The panel on the right: the neuron, the arithmetic, and the record of the run."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.arithmetic import Arithmetic, has_arithmetic
from perceptron_gui.ui.views.panels.view_stack import ViewStack, chosen_view
from perceptron_gui.ui.views.panels.view_table import DIAGRAMS, TABS, enlargeable, tab_of, tabs_for
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, holding, icon_button, row
from perceptron_gui.ui.widgets.theme import SMALL, font, px


class Inspector(QSplitter):
    enlarged = Signal(object)  # the ViewEntry of a tab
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
        enlarge = icon_button("enlarge", _("Enlarge this panel"), self._enlarge)
        enlarge.setStyleSheet(f"padding: {px(3)}px")
        arithmetic = Arithmetic(session)
        upper = column(self.diagrams, arithmetic, gap=0)
        upper.setStretch(1, 1)
        self._upper = holding(upper, "window")
        self.addWidget(self._upper)
        self._record = holding(
            column(row(*self.buttons.values(), STRETCH, enlarge, gap=0), self.tabs, gap=4, margin=6), "paper"
        )
        self.addWidget(self._record)
        self.setSizes([px(470), px(230)])
        self.setStretchFactor(0, 1)
        self.setStretchFactor(1, 1)
        follow(
            session,
            self,
            self._show,
            lambda frame: (
                frame.experiment,
                frame.looks,
                frame.bookmark,
                frame.is_trying_a_case,
                has_arithmetic(frame),
            ),
        )

    def _enlarge(self) -> None:
        self.enlarged.emit(enlargeable(tab_of(self._session.frame)))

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
        self._share_room(self._session.frame)

    def _share_room(self, frame: Frame) -> None:
        """On a low screen, a lesson or practice needs it all for the arithmetic."""
        is_guided = frame.is_practising or (frame.bookmark is not None and frame.document.tab == TABS[0].key)
        has_room = not is_guided or self.height() >= px(780 if frame.is_practising else 640)
        self._record.setVisible(has_room if self._wants_tabs is None else self._wants_tabs)
        room = self.height() - (0 if self._record.isHidden() else px(230))
        is_crowded = frame.bookmark is not None and has_arithmetic(frame) and room < px(400)
        self.diagrams.turn_to(None if is_crowded else chosen_view(DIAGRAMS, "", frame))

    def _show(self, frame: Frame) -> None:
        self._share_room(frame)
        chosen, offered = tab_of(frame), tabs_for(frame)
        for entry in TABS:
            self.buttons[entry.key].setVisible(entry in offered)
            self.buttons[entry.key].setChecked(entry is chosen)
        self.tabs.turn_to(chosen)
