"""The real window, watched from outside."""

import gc
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from tests.ui.driver import Driver


@contextmanager
def opened(size=(1280, 800)):
    QApplication.instance() or QApplication([])
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        lab = Driver(Path(folder), size)
        try:
            yield lab
        finally:
            lab.dispose()
    gc.enable()


class Frames(QObject):
    """Times each frame, from the moment its views are told until the window has been painted."""

    def __init__(self, lab):
        super().__init__(lab.window)
        self.lab, self.times, self.began = lab, [], None
        self.loop = QEventLoop(self)
        self.stop_after_one = False
        lab.player.moved.disconnect(lab.session.refresh)
        lab.player.moved.connect(self.refresh)
        lab.window.installEventFilter(self)

    def refresh(self):
        self.began = self.began or time.perf_counter()
        self.lab.session.refresh()

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.UpdateRequest and self.began:
            began, self.began = self.began, None
            watched.event(event)
            self.times.append(time.perf_counter() - began)
            if self.stop_after_one:
                self.loop.quit()
            return True
        return False

    def until_painted(self, action):
        self.stop_after_one, began = True, time.perf_counter()
        action()
        self.loop.exec()
        self.stop_after_one = False
        return time.perf_counter() - began

    def during(self, seconds):
        self.times = []
        QTimer.singleShot(round(seconds * 1000), self.loop.quit)
        self.loop.exec()
        return self.times

    def step(self, count=60):
        """From the key press to the repainted window."""
        return statistics.median(self.until_painted(lambda: self.lab.tap("Right")) for _ in range(count))
