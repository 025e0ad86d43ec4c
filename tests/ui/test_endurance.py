"""A short version runs with the other tests. docs/performance.md has the settings for a whole school day."""

import gc
import os
import random
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from perceptron_gui.session import edit_queue
from tests.ui.random_use import LEFT_OUT, RandomUser
from tests.ui.reopening import Reopening

ACTIONS = int(os.environ.get("LAB_ACTIONS", "600"))
SEED = int(os.environ.get("LAB_SEED", "0"))
CLOSINGS = int(os.environ.get("LAB_CLOSINGS", "3"))


# A run of LONG actions must get to all of this. A shorter one gets to most.
LONG = 20_000
FEATURES = {
    *("rescaling", "names", "case", "comparing", "slider", "pad", "own pictures", "enlarged", "border"),
    *("perceptron.rule", "perceptron.margin_rule", "perceptron.batch_rule", "multiclass.rule", "hebb.rule"),
    *("descent.rule", "keep best", "keep average", "picture groups", "picture compare", "picture pixels"),
    *("answer", "editor", "hand-in", "typed and saved", "practice"),
    *(
        "LessonGallery",
        "ClassDialog",
        "SlideDialog",
        "WorksheetDialog",
        "Preview",
        "FolderPreview",
        "ClassesDialog",
    ),
}


@pytest.mark.timeout(300 + ACTIONS)
def test_random_use(lab, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)  # only a power cut would show the difference
    user, reopening = RandomUser(lab, SEED, monkeypatch), Reopening(lab)
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda *error: errors.append(error[1]))
    for action in range(1, ACTIONS + 1):
        # For a part of the time, each edit goes the slow way of large data.
        monkeypatch.setattr(edit_queue, "WAIT_SECONDS", 0 if action % 600 > 400 else 60)
        try:
            user.act()
            reopening.check()
            if errors:
                raise errors[0]
        except Exception as error:
            error.add_note(f"Action {action}, after: {' '.join(user.trail)}")
            raise
        if action % 500 == 0:
            gc.collect()
    assert reopening.replays > ACTIONS / 2
    assert user.reached["typed and saved"] > ACTIONS / 400
    commands = {f"command {key}" for key in lab.window.menus.actions.keys() - LEFT_OUT}
    missed = {name for name in FEATURES | commands if not user.reached[name]}
    assert missed == set() if ACTIONS >= LONG else len(missed & FEATURES) < len(FEATURES) / 2


def test_projecting_leaves_no_widget_behind(lab):
    def without_parent():
        gc.collect()
        return sum(widget.parent() is None for widget in QApplication.topLevelWidgets())

    before = without_parent()
    for is_on in (True, False) * 3:
        lab.window.project(is_on)
        lab.settle()
    assert without_parent() <= before


CLOSING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from perceptron_gui.app import main
from perceptron_gui.session import edit_queue
from perceptron_gui.session.edits import restarting, setting_values
edit_queue.WAIT_SECONDS = 60
source, command, delay = sys.argv[1:]
run = QApplication.exec
def run_and_close(*_):
    window = next(widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "session"))
    window.session.choose_speed(float("inf"))
    window.session.edit(restarting(order=type(window.session.experiment.order)("shuffled")))
    window.session.edit(setting_values(rate=1e-7, epochs=10**8))  # so that no run ends before the window closes
    window.menus.actions[command].trigger()
    QTimer.singleShot(int(delay), lambda: (print(window.session.player.activity.name), window.close()))
    return run()
QApplication.exec = run_and_close
sys.exit(main([source]))
"""


@pytest.mark.parametrize("seed", range(CLOSINGS))
def test_the_real_program_closes_cleanly_in_mid_run(seed, tmp_path):
    chance = random.Random(seed)
    arguments = [
        chance.choice(["xor", "quadrants", "spiral"]),
        chance.choice(["run", "finish"]),
        str(chance.randrange(400)),
    ]
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "LOCALAPPDATA": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", CLOSING, *arguments],
        env=os.environ | home,
        capture_output=True,
        text=True,
        timeout=60,
    )
    complaints = [line for line in done.stderr.splitlines() if "plugin does not support" not in line]
    assert (done.returncode, complaints) == (0, [])
    assert done.stdout.strip() in ("RUNNING", "SKIPPING")
    assert not list(tmp_path.rglob("errors.log"))
