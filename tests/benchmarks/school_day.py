"""Half an hour of Run at full speed, on data that never converges. It only runs when it is named."""

import gc
import os
import sys
import threading
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler

from perceptron_gui.learning.experiment import Order
from perceptron_gui.playback.player import FULL_SPEED, Activity
from tests.benchmarks.frames import noisy
from tests.benchmarks.measuring import report_figure
from tests.benchmarks.windows import Frames, opened

MINUTES = 30


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure():
    faults, sizes = [], []
    qInstallMessageHandler(lambda _kind, _context, message: faults.append(message))
    sys.excepthook = lambda _kind, error, _trace: faults.append(error)
    with opened() as lab:
        frames = Frames(lab)
        lab.load(noisy(1000, order=Order.SHUFFLED, epochs=10**9))
        lab.session.choose_speed(FULL_SPEED)
        lab.tap("Space")
        for minute in range(1, MINUTES + 1):
            frames.during(60)
            gc.collect()
            sizes.append(megabytes())
            if minute % 5 == 0:
                figure = f"{sizes[-1]:.0f} MB"
                report_figure(
                    f"minute {minute}, iteration {lab.frame.step.number:,}",
                    figure,
                    "running",
                    lab.player.activity is Activity.RUNNING,
                )
    growth = max(sizes[-10:]) - max(sizes[:10])
    report_figure(
        "peak of the last ten minutes over that of the first", f"{growth:+.0f} MB", "levels off", growth < 25
    )
    report_figure("exceptions and Qt warnings", str(len(faults)), "none", not faults)
    report_figure("threads left", str(threading.active_count() - 1), "none", threading.active_count() == 1)
