"""The window as its commands see it: its parts, and projector mode."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMainWindow

from perceptron_gui.base.cached import cached_property
from perceptron_gui.files.document import Document
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.choosing import open_lesson_file
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.shell.appearance import Appearance
from perceptron_gui.ui.shell.files.opener import Opener
from perceptron_gui.ui.shell.files.recovery import Recovery
from perceptron_gui.ui.shell.files.saver import Saver
from perceptron_gui.ui.shell.projector import Projector
from perceptron_gui.ui.shell.screen_watcher import ScreenWatcher
from perceptron_gui.ui.shell.workspace import Workspace
from perceptron_gui.ui.widgets.theme import look

if TYPE_CHECKING:
    from perceptron_gui.ui.export.exporter import Exporter
    from perceptron_gui.ui.shell.files.homework import Homework


class BaseWindow(QMainWindow):
    workspace: Workspace | Projector

    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__()
        self.preferences, self.appearance = preferences, Appearance(preferences, self)
        self.session = Session(document, self)
        self.opener = Opener(self.session, preferences, self)
        self.saver = Saver(self.session, preferences, self)
        self.recovery = Recovery(self.session, preferences.folder, self)
        self.guide = Guide(self.session, preferences, self)
        self.opener.lesson_chosen.connect(partial(open_lesson_file, self.guide, self.session, preferences))
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        self._state_before_projecting = (self.windowState(), self.geometry())
        self._screen_watcher: ScreenWatcher | None = None

    @property
    def homework(self) -> "Homework":
        from perceptron_gui.ui.shell.files.homework import Homework

        return Homework(self.session, self.guide, self.preferences, self)

    @cached_property
    def exporter(self) -> "Exporter":
        from perceptron_gui.ui.export.exporter import Exporter

        return Exporter(self.session, self.preferences, self)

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
            self.workspace.toggle_settings()
