"""Imports pyqtgraph without two detours that would take a fifth of the launch."""

import builtins
import sys

from PySide6 import QtCore, QtGui, QtWidgets


def import_pyqtgraph() -> None:
    # PySide reads the source of each module that is imported after it, only to offer `from __feature__ import`.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    # pyqtgraph copies all that `dir` lists into modules of its own, so PySide would build every class that Qt has.
    # It gets Qt's modules as its own instead, and nothing to copy.
    listings = {module: module.__dir__ for module in (QtCore, QtGui, QtWidgets)}
    for module in listings:
        sys.modules[module.__name__.replace("PySide6", "pyqtgraph.Qt")] = module
        vars(module)["__dir__"] = list
    import pyqtgraph  # noqa: F401

    for module, listing in listings.items():
        vars(module)["__dir__"] = listing
