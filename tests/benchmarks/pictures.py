"""The handwritten digits: a Step, a stroke on the pad, and Finish."""

import statistics
import time

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject
from PySide6.QtTest import QTest

from tests.benchmarks.frames import noisy
from tests.benchmarks.measuring import report_figure, report_within, timed
from tests.benchmarks.windows import opened
from tests.ui.driver import LEFT, PLAIN
from tests.ui.picture_driver import board_of, spots_of


class Paints(QObject):
    """Notes when the window has last been painted, and which frame it showed."""

    def __init__(self, lab):
        super().__init__(lab.window)
        self.lab, self.frame, self.at = lab, None, 0.0
        lab.window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() is not QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        self.frame, self.at = self.lab.frame, time.perf_counter()
        return True

    def time_of(self, action, is_done=lambda frame: True):
        self.frame, began = None, time.perf_counter()
        action()
        while self.frame is None or not is_done(self.frame):
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        return self.at - began

    def step(self):
        position = self.lab.frame.position
        return self.time_of(lambda: self.lab.tap("Right"), lambda frame: frame.position > position)


def measure():
    with opened() as lab:
        paints = Paints(lab)
        lab.load(noisy(1000))
        idle = statistics.median(paints.step() for _ in range(60))
        lab.pick("digits")
        report_within(
            "digits: a Step / idle frame", statistics.median(paints.step() for _ in range(60)), idle, 2
        )
        lab.press("Home")
        finish = timed(lambda: lab.press("End"))
        report_figure("digits: Finish", f"{finish:.2f} s", "≤ 2 s", finish <= 2)
        lab.press("T")
        board = board_of(lab)
        first, *others = spots_of(board, 3)[0]
        QTest.mousePress(board, LEFT, PLAIN, first)
        strokes = [paints.time_of(lambda spot=spot: QTest.mouseMove(board, spot)) for spot in others]
        QTest.mouseRelease(board, LEFT, PLAIN, others[-1])
        report_within("digits: a stroke to new answers / idle frame", statistics.median(strokes), idle, 2)
