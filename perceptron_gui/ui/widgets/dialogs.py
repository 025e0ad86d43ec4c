"""The questions about files: which one, and what to do with unsaved or conflicting work."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.file_version import free_name_beside
from perceptron_gui.session.preferences import Preferences

TITLE = "Perceptron Lab"
Button = QMessageBox.StandardButton


def _folder(preferences: Preferences) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = Path(preferences.get("folder", documents))
    return folder if folder.is_dir() else Path.home()


def ask_to_open(
    window: QWidget, preferences: Preferences, title: str, kinds: Mapping[str, Sequence[str]]
) -> Path | None:
    filters = (f"{name} ({' '.join('*' + ending for ending in endings)})" for name, endings in kinds.items())
    name, _filter = QFileDialog.getOpenFileName(window, title, str(_folder(preferences)), ";;".join(filters))
    return Path(name) if name else None


def ask_to_save(
    window: QWidget, preferences: Preferences, title: str, name: str, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` has a name for each extension. The dialog adds the extension itself, so it can warn of overwriting."""
    endings = {f"{kind} (*{ending})": ending for ending, kind in kinds.items()}
    dialog = QFileDialog(window, title, str(_folder(preferences)), ";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(re.sub(r'[\\/:*?"<>|.]', "-", name))
    try:
        return _chosen_in(dialog, preferences, kinds)
    finally:
        dialog.deleteLater()  # or it would watch its folder for as long as the window is open


def _chosen_in(dialog: QFileDialog, preferences: Preferences, kinds: Mapping[str, str]) -> Path | None:
    while dialog.exec():
        path = Path(dialog.selectedFiles()[0])
        preferences.set("folder", str(path.parent))
        if path.suffix.lower() in kinds:
            return path
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")  # a name such as "class 7.2"
        if not path.exists():
            return path
        dialog.selectFile(path.name)
    return None


def _question(window: QWidget | None, text: str, buttons: QMessageBox.StandardButton) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Question, TITLE, text, buttons, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def _answer(box: QMessageBox) -> int:
    answer = box.exec()
    box.deleteLater()
    return answer


def confirm(window: QWidget, question: str) -> bool:
    box = _question(window, question, Button.Yes | Button.No)
    box.setDefaultButton(Button.No)
    return _answer(box) == Button.Yes


def _ask_to_save_first(window: QWidget, question: str) -> QMessageBox.StandardButton:
    return Button(_answer(_question(window, question, Button.Save | Button.Discard | Button.Cancel)))


def ask_about_saving(window: QWidget, name: str) -> QMessageBox.StandardButton:
    return _ask_to_save_first(window, _("Save the changes to “{name}”?").format(name=name))


def ask_about_missing_copy(window: QWidget, name: str) -> QMessageBox.StandardButton:
    question = _("“{name}” is not saved, and no safety copy of it could be written. Save it now?")
    return _ask_to_save_first(window, question.format(name=name))


def ask_about_conflict(path: Path) -> Path | None:
    """Where to save work whose file somebody else has changed: beside it, over it, or nowhere."""
    other = free_name_beside(path)
    text = _("“{name}” was changed by another window or person since you opened or saved it.")
    box = _question(QApplication.activeWindow(), text.format(name=path.name), Button.Cancel)
    box.setInformativeText(
        _("“Keep both” saves your work as “{other}”. “Replace” deletes their changes.").format(
            other=other.name
        )
    )
    both = box.addButton(_("Keep both"), QMessageBox.ButtonRole.AcceptRole)
    replace = box.addButton(_("Replace"), QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(both)
    _answer(box)
    return other if box.clickedButton() is both else path if box.clickedButton() is replace else None
