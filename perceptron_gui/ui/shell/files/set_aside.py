"""The names of the files that were set aside, and a window that lists them all."""

import re
import secrets
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.document import EXPERIMENT_ENDING
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, row
from perceptron_gui.ui.widgets.theme import px

FILE_NAMES = f"*-*-* * * *{EXPERIMENT_ENDING}"  # day, time, a token, name
LONGEST_NAME = 40  # in UTF-16 units, of which a whole path may have 260 on Windows


def file_name_for(name: str) -> str:
    """Letters of any script stay as they are. The file names sort by time."""
    encoding, short = sys.getfilesystemencoding(), ""
    for letter in name.encode(encoding, "replace").decode(encoding):
        longer = short + (quote(letter, safe="") if re.match(r'[\x00-\x1f%\\/:*?"<>|]', letter) else letter)
        if len(longer.encode("utf-16-le")) > 2 * LONGEST_NAME:
            break
        short = longer
    return f"{datetime.now():%Y-%m-%d %H.%M %S%f}{secrets.token_hex(3)} {short}{EXPERIMENT_ENDING}"


def caption_of(path: Path) -> str:
    day, time, _token, name = path.stem.split(" ", 3)
    return f"{unquote(name)}   {day} {time.replace('.', ':')}"


class SetAsideDialog(QDialog):
    def __init__(
        self,
        listed: Callable[[], list[tuple[str, Path]]],
        restore: Callable[[Path], object],
        delete: Callable[[list[Path]], object],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Set aside"))
        self._listed, self._restore, self._delete = listed, restore, delete
        self._paths: list[Path] = []
        self.search = QLineEdit(placeholderText=_("Search by name or date"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.list = QListWidget()
        self.list.setAccessibleName(_("Set aside"))
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._open_button = button(_("Open"), self._open_selected, "loud")
        self._open_button.setDefault(True)
        self._delete_button = button(_("Delete…"), self._delete_selected)
        foot = row(self._delete_button, STRETCH, button(_("Cancel"), self.reject), self._open_button)
        self.setLayout(column(self.search, self.list, foot, gap=8, margin=12))
        self.resize(px(460), px(440))
        self.search.textChanged.connect(lambda: self._fill())
        self.list.itemSelectionChanged.connect(self._enable)
        self.list.itemDoubleClicked.connect(lambda: self._open_selected())
        self._fill()

    def _fill(self) -> None:
        wanted = self.search.text().casefold()
        found = [(caption, path) for caption, path in self._listed() if wanted in caption.casefold()]
        self.list.clear()
        self._paths = [path for _caption, path in found]
        self.list.addItems([caption for caption, _path in found])
        self.list.setCurrentRow(0)
        self._enable()

    def _selected(self) -> list[Path]:
        return [self._paths[index.row()] for index in self.list.selectedIndexes()]

    def _enable(self) -> None:
        count = len(self.list.selectedIndexes())
        self._open_button.setEnabled(count == 1)
        self._delete_button.setEnabled(count > 0)

    def _open_selected(self) -> None:
        for path in self._selected()[:1]:
            self.accept()
            self._restore(path)

    def _delete_selected(self) -> None:
        self._delete(self._selected())
        self._fill()
