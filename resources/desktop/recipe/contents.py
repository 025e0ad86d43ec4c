"""What goes into the bundle, and what stays out."""

import re
import sys
from pathlib import Path

from bundle import RECIPE, ROOT
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.depend.bindepend import get_imports, get_python_library_path

Entry = tuple[str, str, str]  # PyInstaller's: the name in the bundle, the source, the kind

LANGUAGES = sorted({"en", *(path.parents[1].name for path in ROOT.glob("resources/locale/*/*/*.mo"))})

HIDDEN_MODULES = ["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"]  # pyqtgraph imports them by name
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
    *("ssl", "_ssl", "_hashlib", "_uuid", "readline", "curses", "sqlite3", "tkinter", "setuptools"),
]

_C_LIBRARY = re.compile(r"ld-linux|linux-vdso|lib(c|m|dl|rt|pthread|resolv|util)\.so")


def resources() -> list[tuple[str, str]]:
    """Each file with its folder in the bundle: the same as in a wheel. Help shows the rules' source."""
    return [
        (str(file), str("perceptron_gui" / file.parent.relative_to(ROOT)))
        for file in (ROOT / "resources").rglob("*")
        if file.is_file() and not file.is_relative_to(RECIPE) and file.suffix not in (".po", ".pot")
    ] + [
        (str(file), str(file.parent.relative_to(ROOT)))
        for file in ROOT.glob("perceptron_gui/models/*/*rule.py")
    ]


def is_wanted(entry: Entry) -> bool:
    name, _source, kind = entry
    path = Path(name)
    if kind == "SYMLINK" and sys.platform == "linux":
        return False  # a USB stick cannot hold links, and the libraries find each other without them
    if path.suffix == ".qm":
        return path.stem.removeprefix("qtbase_") in LANGUAGES
    if path.parent.name == "locale-data" and path.suffix == ".dat":
        return path.stem in ("root", *LANGUAGES)
    return path.name != "opengl32sw.dll"  # 20 MB of software OpenGL, and nothing here draws with OpenGL


def without_debug_symbols(entry: Entry) -> Entry:
    """Strips Python's own binaries, which can hold 30 MB of them. Stripping breaks some libraries from wheels."""
    name, source, kind = entry
    if name.startswith("libpython") or "/lib-dynload/" in name:
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


def with_spares_aside(files: list[Entry], work: Path) -> list[Entry]:
    """Moves the system libraries that Qt needs on X11 to where only hooks/load_spares.py looks."""
    plugin = next(source for name, source, _kind in files if name.endswith("libqxcb.so"))
    needed_sooner = _system_libraries(get_python_library_path())
    spares = {
        name: source
        for name, source in _system_libraries(plugin).items()
        # libxkbcommon-x11 is often missing, and crashes with any libxkbcommon but its own: always use our pair.
        if name not in needed_sooner and not name.startswith("libxkbcommon")
    }
    # The lists are transitive, so a library's is longer than that of any library it needs.
    order = sorted(spares, key=lambda name: (len(_system_libraries(spares[name])), name))
    (work / "order.txt").write_text("\n".join(order), encoding="utf-8")
    return [
        *(entry for entry in files if entry[0] not in spares),
        *((f"spares/{name}", source, "BINARY") for name, source in spares.items()),
        ("spares/order.txt", str(work / "order.txt"), "DATA"),
    ]


def is_from_system(source: str) -> bool:
    return source.startswith(("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"))


def _system_libraries(binary: str) -> dict[str, str]:
    needed = dict(get_imports(binary))
    if missing := [name for name, source in needed.items() if source is None]:
        sys.exit(f"The bundle needs {', '.join(missing)}, which this computer lacks.")
    return {
        name: source
        for name, source in needed.items()
        if is_from_system(source) and not _C_LIBRARY.match(name)
    }


def draw_icon(path: Path) -> Path:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ROOT / "resources/icons/app.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(str(path)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")
    return path
