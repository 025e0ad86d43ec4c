"""The main window. It lays out and connects, and holds no logic."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QDialog, QDockWidget

from perceptron_gui.base.resources import resource
from perceptron_gui.files.document import Document
from perceptron_gui.playback.background import Background
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.ui.shell.base_window import BaseWindow
from perceptron_gui.ui.shell.commands import OVERLAY_KEYS
from perceptron_gui.ui.shell.describer import Describer
from perceptron_gui.ui.shell.files.drops import Drops
from perceptron_gui.ui.shell.menus import Menus
from perceptron_gui.ui.shell.projector import Projector
from perceptron_gui.ui.shell.workspace import Workspace
from perceptron_gui.ui.views.typed_text import after_typed_text
from perceptron_gui.ui.widgets.controls import open_editors, scrolling, take_typed_text
from perceptron_gui.ui.widgets.keys import KeyRouter
from perceptron_gui.ui.widgets.style import apply_style
from perceptron_gui.ui.widgets.tab_order import move_focus
from perceptron_gui.ui.widgets.theme import look


class MainWindow(BaseWindow):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document, preferences)
        self.setWindowIcon(QIcon(str(resource("icons/app.svg"))))
        self.appearance.changed.connect(self.rebuild)
        self.appearance.changed.connect(self.guide.follow_language)
        self.drops, self.menus = Drops(self.session, self.opener, self), Menus(self)
        KeyRouter(self)
        self.describer = Describer(self.session, self)
        self.rebuild()

    def open_on_screen(self) -> None:
        """Maximised where there is no room for a frame around it."""
        self.showMaximized() if self.height() + 40 > self.screen().availableSize().height() else self.show()

    def rebuild(self) -> None:
        take_typed_text()
        if (old := self.takeCentralWidget()) is not None:  # first, or it would be restyled in vain
            old.deleteLater()
        apply_style(self)
        self.menus.translate()
        self.menus.assign_keys()
        self.session.refresh()  # the last frame's words may be in another language
        for bar in (self.menuBar(), *self.findChildren(QDockWidget)):
            bar.setVisible(not look.is_projected)
        if look.is_projected:
            self.workspace = Projector(self.session, self.guide, self.menus.actions)
        else:
            self.workspace = Workspace(
                self.session,
                self.opener,
                self.guide,
                self.menus.actions,
                self.menus.popup(OVERLAY_KEYS),
            )
        central = (
            self.workspace
            if look.scale <= 1 or look.is_projected
            else scrolling(self.workspace, sideways=True)
        )
        # A click anywhere takes the keyboard out of a field.
        central.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setCentralWidget(central)
        central.setFocus()

    def focusNextPrevChild(self, is_forwards: bool) -> bool:
        return move_focus(self, is_forwards)

    def shut_down(self) -> None:
        """Safe to call more than once."""
        self.session.player.shut_down()
        for background in self.findChildren(Background):
            background.shut_down()

    def closeEvent(self, event: QCloseEvent) -> None:
        if open_editors():  # Qt ignores a close() from within this event, hence the timer
            event.ignore()
            after_typed_text(self.session, lambda: QTimer.singleShot(0, self, self.close))
            return
        event.setAccepted(self.saver.may_close())
        if event.isAccepted():
            for dialog in self.findChildren(QDialog):
                dialog.close()
            self.shut_down()
            self.recovery.close()
