"""Lays out the panels. It is built afresh when the language or the look changes."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.lesson import Part
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.spotlight import Spotlight
from perceptron_gui.ui.settings.panel import SettingsPanel
from perceptron_gui.ui.shell.files.opener import Opener
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.inspector import Inspector
from perceptron_gui.ui.views.panels.stage import Stage
from perceptron_gui.ui.views.panels.transport import Transport
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, ViewStack
from perceptron_gui.ui.widgets.controls import button, column, holding, rule, scrolling
from perceptron_gui.ui.widgets.theme import look, px


class Workspace(QWidget):
    left: QWidget
    stage: Stage
    transport: Transport

    def __init__(
        self,
        session: Session,
        opener: Opener,
        guide: Guide,
        actions: Mapping[str, QAction],
        overlays: QMenu,
        width: int,
    ) -> None:
        super().__init__()
        self.settings = SettingsPanel(session, opener.pick, opener.ask_to_open)
        self.stage = Stage(session, overlays)
        self.inspector = Inspector(session)
        self.transport = Transport(session, actions)
        invitation = button(_("New here? Take a lesson"), actions["gallery"].trigger, "link")
        self._invitation = holding(column(invitation, margin=10))
        left = holding(column(scrolling(self.settings), self._invitation, gap=0))
        left.setMinimumWidth(px(200))
        self.inspector.setMinimumWidth(px(310))
        splitter = QSplitter(handleWidth=1)
        for panel, stretch in ((left, 0), (self.stage, 1), (self.inspector, 0)):
            splitter.addWidget(panel)
            splitter.setStretchFactor(splitter.count() - 1, stretch)
        splitter.setCollapsible(1, False)
        side = max(px(320), min(width * 28 // 100, px(460)))
        splitter.setSizes([px(224), max(width - px(224) - side, 1), side])
        self.left = left
        self.page = ViewStack(session)
        layout = column(self.page, splitter, rule(), self.transport, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        follow(
            session,
            self,
            lambda frame: self.inspector.setHidden(frame.hides_details),
            lambda frame: frame.hides_details,
        )
        # Enlarged, the pictures and the arithmetic come first.
        left.setHidden(look.scale > 1 and width < px(930))
        self._guide = guide
        self._had_settings: bool | None = None  # before a lesson's page hid them
        parts: dict[Part, QWidget] = {
            Part.SETTINGS: left,
            Part.ARITHMETIC: self.inspector,
            Part.TABS: self.inspector.tabs,
        }
        parts |= self.stage.parts | {Part.CONTROLS: self.transport}
        self.spotlight = Spotlight(session, guide, self.stage.pictures.figure.plot, parts, self)
        follow(session, self, self._show_page, lambda frame: (frame.bookmark, guide.hidden_parts))

    def _page_panel(self, session: Session) -> QWidget:
        from perceptron_gui.ui.lessons.page import PagePanel

        panel = PagePanel(session, self._guide)
        panel.pointed.connect(self.spotlight.point_at)
        return panel

    def _show_page(self, frame: Frame) -> None:
        bookmark, hidden = frame.bookmark, self._guide.hidden_parts
        self.page.turn_to(ViewEntry("page", "", self._page_panel) if bookmark else None)
        self._invitation.setVisible(bookmark is None)
        self.stage.hide_parts(hidden)
        self.transport.setHidden(Part.CONTROLS in hidden)
        names_parts = bookmark is not None and bookmark.page.shows is not None
        tabs = False if Part.TABS in hidden else names_parts or None
        self.inspector.show_parts(Part.ARITHMETIC not in hidden, tabs)
        if Part.SETTINGS in hidden:
            self._had_settings = (
                not self.left.isHidden() if self._had_settings is None else self._had_settings
            )
            self.left.hide()
        elif self._had_settings is not None:
            self.left.setVisible(self._had_settings)
            self._had_settings = None
