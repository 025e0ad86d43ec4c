"""Opens the window."""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.base.language import language_of_environment, use_language
from perceptron_gui.base.resources import resource
from perceptron_gui.qt_check import start_application


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="perceptron-gui", description="Opens Perceptron Lab.")
    parser.add_argument(
        "source", nargs="?", help="a table, a folder of pictures, an experiment file or a built-in name"
    )
    parser.add_argument("--self-test", nargs="?", const="", metavar="REPORT", help="try every part, and exit")
    given = parser.parse_args(arguments)

    use_language(language_of_environment(resource("locale")), resource("locale"))  # in case Qt cannot start
    gc.disable()  # from here on only the window's thread collects, since collecting can destroy widgets
    # macOS sends each argument again as a file to open, and Qt drops only those that it has been given.
    application = start_application(sys.argv)
    from perceptron_gui.quick_import import import_pyqtgraph

    import_pyqtgraph()
    from pyqtgraph.util.garbage_collector import GarbageCollector
    from PySide6.QtCore import QStandardPaths

    from perceptron_gui.files.catalogue import FIRST
    from perceptron_gui.files.sources import builtin_document
    from perceptron_gui.session.preferences import Preferences
    from perceptron_gui.ui.shell.crash_handler import CrashHandler
    from perceptron_gui.ui.shell.window import MainWindow

    if given.self_test is not None:
        from perceptron_gui.ui.shell.self_test import self_test

        return self_test(Path(given.self_test) if given.self_test else None)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application.setApplicationName("Perceptron Lab")
    application.setDesktopFileName("perceptron-lab")
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    window = MainWindow(builtin_document(FIRST), Preferences(folder))
    CrashHandler(window.session, folder).take_over()
    if sys.platform == "darwin":
        application.installEventFilter(window.drops)
    window.recovery.offer_recovery()
    application.aboutToQuit.connect(window.shut_down)
    if given.source is not None:
        window.session.attempt(lambda: window.opener.open_source(given.source))
    window.open_on_screen()
    gc.freeze()
    _collector = GarbageCollector()
    return application.exec()
