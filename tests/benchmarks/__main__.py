"""./run bench [PART …] measures each speed target beside its baseline, and prints the ratios."""

import os
import shutil
import sys
from importlib import import_module

PARTS = ("whole_runs", "launch", "frames", "perceptron", "network", "many_pixels", "tables")
PARTS += ("pictures", "actions", "features", "commands", "growth", "limits")

if "BENCH_DISPLAY" not in os.environ and shutil.which("xvfb-run"):
    os.environ["BENCH_DISPLAY"] = "virtual"
    screen = "-screen 0 1920x1080x24"
    os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", screen, sys.executable, "-m", __package__, *sys.argv[1:]])

import_module("perceptron_gui")  # before NumPy, as in the real program
print(f"{'':<58}{'ours':>10}{'baseline':>10}{'ratio':>8}  target")
for part in sys.argv[1:] or PARTS:
    import_module(f"{__package__}.{part}").measure()
