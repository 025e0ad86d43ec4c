"""Keeps the descriptions of the window's pictures current, without slowing a run down."""

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.figure import pictures_in

REST_MS = 250  # without a new frame


class Describer(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.timer = QTimer(self, singleShot=True, interval=REST_MS)
        self.timer.timeout.connect(self.describe)
        session.shown.connect(self._wait)

    @Slot()
    def _wait(self) -> None:
        self.timer.start()

    @Slot()
    def describe(self) -> None:
        from perceptron_gui.ui.views.descriptions import description_of

        for picture in pictures_in(self._window):
            words = description_of(picture, self._session.frame)
            if words != picture.accessibleDescription():
                picture.setAccessibleDescription(words)
