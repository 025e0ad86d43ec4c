"""The main window. It lays out and connects, and holds no logic."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QDialog, QMainWindow

from perceptron_gui.files.document import Document
from perceptron_gui.files.resources import resource
from perceptron_gui.playback.background import Background
from perceptron_gui.ui.appearance import Appearance
from perceptron_gui.ui.best_finder import BestFinder
from perceptron_gui.ui.controls import open_editors, scrolling, take_typed_text
from perceptron_gui.ui.export.exporter import Exporter
from perceptron_gui.ui.filing.drops import Drops
from perceptron_gui.ui.filing.library import Library
from perceptron_gui.ui.filing.safety_net import SafetyNet
from perceptron_gui.ui.filing.saver import Saver
from perceptron_gui.ui.keys import KeyKeeper
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.menus import Menus
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.projector import Projector
from perceptron_gui.ui.prover import Prover
from perceptron_gui.ui.screen_watcher import ScreenWatcher
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.style import apply_style
from perceptron_gui.ui.theme import look
from perceptron_gui.ui.typed_text import after_typed_text
from perceptron_gui.ui.workspace import Workspace


class MainWindow(QMainWindow):
    session: Session
    library: Library
    saver: Saver
    safety_net: SafetyNet
    exporter: Exporter
    preferences: Preferences
    appearance: Appearance
    guide: Guide
    menus: Menus
    workspace: Workspace | Projector

    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(resource("icons/app.svg"))))
        self.appearance = Appearance(preferences, self)
        self.appearance.changed.connect(self.rebuild)
        self.session = Session(document, self)
        self.preferences = preferences
        self.library = Library(self.session, preferences, self)
        self.saver = Saver(self.session, preferences, self)
        self.safety_net = SafetyNet(self.session, preferences.folder, self)
        self.exporter = Exporter(self.session, preferences, self)
        self.drops = Drops(self.session, self.library, self)
        self.guide = Guide(self.session, preferences, self)
        self.library.lesson_chosen.connect(self.guide.open_file)
        self.menus = Menus(self)
        Prover(self.session)
        BestFinder(self.session)
        KeyKeeper(self)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        self._state_before_projecting = (self.windowState(), self.geometry())
        self._screen_watcher: ScreenWatcher | None = None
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
        self.session.refresh()  # a frame keeps its words
        self.menuBar().setVisible(not look.is_projected)
        if look.is_projected:
            self.workspace = Projector(self.session, self.guide, self.menus)
        else:
            self.workspace = Workspace(self.session, self.library, self.guide, self.menus, self._usual_width)
        central = (
            self.workspace
            if look.scale <= 1 or look.is_projected
            else scrolling(self.workspace, sideways=True)
        )
        # A click anywhere takes the keyboard out of a field.
        central.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setCentralWidget(central)
        central.setFocus()

    @property
    def _usual_width(self) -> int:
        if not self.isFullScreen():
            return self.width()
        return min(self._state_before_projecting[1].width(), self.screen().availableSize().width())

    def project(self, is_on: bool) -> None:
        if is_on == look.is_projected:
            return
        if is_on:
            self._state_before_projecting = (self.windowState(), self.geometry())
            self.session.notify(None)  # it was meant for the teacher
        if self._screen_watcher is None:  # not before, since only a window on screen has a handle
            self._screen_watcher = ScreenWatcher(self.windowHandle(), self)
            self._screen_watcher.changed.connect(self._follow_screen, Qt.ConnectionType.QueuedConnection)
        self.appearance.project(self.screen().size().height() if is_on else 0)
        self.setWindowState(Qt.WindowState.WindowFullScreen if is_on else self._state_to_return_to())

    def _state_to_return_to(self) -> Qt.WindowState:
        """Maximised if the window's old place is not on the screen, which may have changed meanwhile."""
        state, place = self._state_before_projecting
        return state if self.screen().geometry().contains(place) else Qt.WindowState.WindowMaximized

    def _follow_screen(self) -> None:
        if look.is_projected:
            self.appearance.project(self.screen().size().height())

    def blank(self) -> None:
        if isinstance(self.workspace, Projector):
            self.workspace.blank_screen.cover()

    @property
    def shows_settings(self) -> bool:
        return isinstance(self.workspace, Workspace) and not self.workspace.left.isHidden()

    def toggle_settings(self) -> None:
        if isinstance(self.workspace, Workspace):
            self.workspace.left.setHidden(self.shows_settings)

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
            self.safety_net.close()
