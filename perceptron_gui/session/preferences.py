"""What is remembered between launches, and the folder in which the program keeps its own files."""

from pathlib import Path

from PySide6.QtCore import QSettings

MOST_RECENT = 8


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def set(self, key: str, value: str) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    @property
    def recent(self) -> list[Path]:
        self._settings.sync()  # another window may have added to them
        return [Path(line) for line in self.get("recent").splitlines()]

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self.set("recent", "\n".join(map(str, list(paths)[:MOST_RECENT])))
        self.set("folder", str(path.absolute().parent))
