"""Keeps the descriptions of the window's pictures current, without slowing a run down."""

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.figure import pictures_in
from perceptron_gui.ui.widgets.painted import Painted

REST_MS = 250  # without a new frame


class Describer(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.timer = QTimer(self, singleShot=True, interval=REST_MS)
        self.timer.timeout.connect(self.describe)
        session.shown.connect(self._wait)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @Slot(QWidget, QWidget)
    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """A picture is read out when Tab reaches it, even in the middle of a run."""
        if isinstance(new, Canvas | Painted) and new.window() is self._window:
            self._describe(new)

    @Slot()
    def _wait(self) -> None:
        self.timer.start()

    @Slot()
    def describe(self) -> None:
        for picture in pictures_in(self._window):
            self._describe(picture)

    def _describe(self, picture: QWidget) -> None:
        from perceptron_gui.ui.views.descriptions import description_of

        words = description_of(picture, self._session.frame)
        if words != picture.accessibleDescription():
            picture.setAccessibleDescription(words)
