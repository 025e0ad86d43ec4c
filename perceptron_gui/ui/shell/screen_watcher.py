"""Tells when a window's screen, or that screen's resolution, may have changed."""

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QGuiApplication, QScreen, QWindow


class ScreenWatcher(QObject):
    changed = Signal()

    def __init__(self, window: QWindow, parent: QObject) -> None:
        super().__init__(parent)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        window.screenChanged.connect(self.changed)
        application.screenAdded.connect(self._watch)
        for screen in application.screens():
            self._watch(screen)

    @Slot(QScreen)
    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self.changed)
