"""Puts the program into a Linux desktop's menu, and has it open its own files, for this user alone."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.resources import resource
from perceptron_gui.files.safe_write import replacing

NAME = "perceptron-lab"


def install_launcher() -> Path:
    """Writes the launcher entry, its icon and the file types, and returns where the entry lies."""
    home = _data_home()
    entry = home / "applications" / f"{NAME}.desktop"
    text = _entry(_own_command())
    _write(home / "icons/hicolor/scalable/apps" / f"{NAME}.svg", resource("icons/app.svg").read_bytes())
    _write(home / "mime/packages" / f"{NAME}.xml", resource(f"desktop/{NAME}.xml").read_bytes())
    _write(entry, text)
    _refresh("update-mime-database", home / "mime")
    _refresh("update-desktop-database", entry.parent)
    with suppress(OSError):
        os.utime(home / "icons/hicolor")  # an icon cache that is older than its folder is ignored
    return entry


def _data_home() -> Path:
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local/share"


def _own_command() -> list[str]:
    """The bundle's program, or this Python with its script: main.py or the installed perceptron-gui."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    script = getattr(sys.modules["__main__"], "__file__", None)
    if script is None:
        raise Problem("A launcher needs a program to point at. Start “perceptron-gui”, and try again.")
    return [sys.executable, str(Path(script).absolute())]


def _entry(command: list[str]) -> bytes:
    program = command[0]
    if "%" in program:  # GLib looks for the program before it turns %% back into %, and drops the entry
        command = ["sh", "-c", 'exec "$0" "$@"', *command]
    template = resource(f"desktop/{NAME}.desktop").read_text(encoding="utf-8")
    text = template.format(program=_escaped(program), command=_escaped(" ".join(map(_quoted, command))))
    try:
        return os.fsencode(text).decode("utf-8").encode("utf-8")
    except UnicodeError:
        raise Problem(
            "A launcher cannot hold the name of the program's folder. Move it to one with a plainer name."
        ) from None


def _quoted(argument: str) -> str:
    """One argument of the Exec key, by the Desktop Entry Specification."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    return value.translate(str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"}))


def _write(path: Path, content: bytes) -> None:
    with suppress(OSError):  # writing then fails, and says why
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)


def _refresh(tool: str, folder: Path) -> None:
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # the system's tools must not load the bundle's libraries
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        subprocess.run([tool, folder], env=environment, capture_output=True, check=True, timeout=30)
    except FileNotFoundError:
        pass  # a desktop without the tool does not read its cache either
    except (OSError, subprocess.SubprocessError):
        raise Problem(
            "The launcher is installed, but “{tool}” could not register the file types in “{folder}”. "
            "Open files from the File menu instead.",
            tool=tool,
            folder=str(folder),
        ) from None
