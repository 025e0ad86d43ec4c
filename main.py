"""python main.py [SOURCE] opens Perceptron Lab."""

import sys

from perceptron_gui.app import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # the bundle starts a copy of itself to read a large file
        from multiprocessing import freeze_support

        freeze_support()
    raise SystemExit(main())
