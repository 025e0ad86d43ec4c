"""Starts Qt or, where it cannot start, says in one sentence what to do. Left alone, Qt would abort."""

import ctypes
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from perceptron_gui.base.language import _

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# Debian and Ubuntu keep libfoo.so.1 in the package libfoo1, except for these.
_ODD_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def start_application(arguments: list[str]) -> "QApplication":
    """A new application. Where there can be none, the process ends with exit code 2."""
    try:
        from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        _give_up(cannot_load(error))

    held_back: list[str] = []

    def listen(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            _give_up(_no_platform())
        held_back.append(message)

    previous = qInstallMessageHandler(listen)
    # PySide crashes on a file name that is not UTF-8.
    application = QApplication([each.encode(errors="replace").decode() for each in arguments])
    qInstallMessageHandler(previous)
    for message in held_back:
        _tell(message)
    return application


def _no_platform() -> str:
    """Qt's own text is no guide: it blames libxcb-cursor0 whatever the cause."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen not in ("", "xcb"):
        return _(
            "Perceptron Lab cannot open its window with QT_QPA_PLATFORM={platform}: unset that variable."
        ).format(platform=chosen)
    if sys.platform in ("win32", "darwin"):
        return _("Perceptron Lab cannot open its window: start it from the desktop, or install it again.")
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return _(
            "Perceptron Lab found no display: start it from a desktop, "
            "or use the command “perceptron”, which needs no window."
        )
    if os.environ.get("DISPLAY") and (error := _x11_plugin_error()):
        return cannot_load(error)
    return _(
        "Perceptron Lab cannot reach the display “{display}”: start it from the desktop that you are logged in to."
    ).format(display=display)


def _x11_plugin_error() -> OSError | None:
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return error
    return None


def cannot_load(error: Exception) -> str:
    if missing := re.match(r"(?:.*/)?(lib[\w.+-]+\.so\.\d+): (?:cannot open|file too short)", str(error)):
        return _(
            "Perceptron Lab needs the system library {library}: "
            "install it (on Debian and Ubuntu, with “sudo apt install {package}”)."
        ).format(library=missing[1], package=debian_package(missing[1]))
    return _(
        "Perceptron Lab cannot load Qt ({reason}): install the program again, or update the operating system."
    ).format(reason=" ".join(str(error).split()))


def debian_package(library: str) -> str:
    name, version = library.lower().split(".so.")
    return _ODD_PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def _give_up(sentence: str) -> NoReturn:
    _tell(sentence)
    os._exit(2)  # an exception would not get past Qt, which aborts as soon as its message handler returns


def _tell(message: str) -> None:
    if sys.stderr is not None:  # a windowed program on Windows has none
        print(message, file=sys.stderr, flush=True)
