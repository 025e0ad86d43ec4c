"""From starting the process to the first painted window."""

import os
import subprocess
import sys
import tempfile

from tests.benchmarks import peer
from tests.benchmarks.measuring import report_faster, side_by_side

# Ends the process once the first round of painting is over, whichever Qt the program uses.
UNTIL_PAINTED = """
import os
{imports}
from {qt}.QtCore import QEvent, QObject, QTimer
from {qt}.QtWidgets import QApplication
class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
watcher, run = Watcher(), QApplication.exec
def watched_run(*_):
    for window in QApplication.topLevelWidgets():
        window.installEventFilter(watcher)
    run()
QApplication.exec = watched_run
{start}
"""


def _launcher(python, qt, imports, start, folder):
    script = UNTIL_PAINTED.format(qt=qt, imports=imports, start=start)
    environment = os.environ | peer.QUIET | {"PYTHONDONTWRITEBYTECODE": "", "XDG_DATA_HOME": folder}
    return lambda: subprocess.run(
        [python, "-c", script], env=environment, check=True, timeout=60, capture_output=True
    )


def measure():
    with tempfile.TemporaryDirectory() as folder:
        ours = _launcher(sys.executable, "PySide6", "from perceptron_gui.app import main", "main([])", folder)
        theirs = _launcher(peer.python(), "PyQt6", "from nndesigndemos import nndtoc", "nndtoc()", folder)
        report_faster("launch to painted window / nndesigndemos", *side_by_side(ours, theirs), 2.5)
