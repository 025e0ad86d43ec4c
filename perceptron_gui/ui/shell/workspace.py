"""Lays out the panels. It is built afresh when the language or the look changes."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.page import PagePanel
from perceptron_gui.ui.settings.panel import SettingsPanel
from perceptron_gui.ui.shell.files.opener import Opener
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.inspector import Inspector
from perceptron_gui.ui.views.panels.stage import Stage
from perceptron_gui.ui.views.panels.transport import Transport
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, ViewStack
from perceptron_gui.ui.widgets.controls import column, rule, scrolling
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
        left = scrolling(self.settings)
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
        page = ViewEntry("page", "", lambda session: PagePanel(session, guide))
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
        follow(
            session,
            self,
            lambda frame: self.page.turn_to(page if frame.bookmark else None),
            lambda frame: frame.bookmark is None,
        )
