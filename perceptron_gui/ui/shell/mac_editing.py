"""Cut, Copy, Paste and Select All for the Edit menu on macOS.

There, ⌘X, ⌘C, ⌘V and ⌘A reach the system's file dialogs only through such menu items. Qt knows the items by
their text, which must be its own translation (detectMenuRole in qcocoamenuitem.mm).
"""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit

# Qt's name for the item, its key, and the method of a text field.
_ITEMS = (
    ("Cut", "Ctrl+X", "cut"),
    ("Copy", "Ctrl+C", "copy"),
    ("Paste", "Ctrl+V", "paste"),
    ("Select All", "Ctrl+A", "selectAll"),
)


class EditingItems(QObject):
    """Outside a text field, an item runs the command whose key it has taken."""

    def __init__(self, menu: QMenu, commands: Mapping[str, QAction]) -> None:
        super().__init__(menu)
        self.actions: dict[str, QAction] = {}
        menu.addSeparator()
        for name, key, method in _ITEMS:
            action = self.actions[name] = QAction(self, shortcut=QKeySequence(key))
            action.setMenuRole(QAction.MenuRole.TextHeuristicRole)
            action.triggered.connect(partial(_edit, method, commands.get(method)))
            menu.addAction(action)

    @property
    def keys(self) -> set[str]:
        return {key for _name, key, _method in _ITEMS}

    def translate(self) -> None:
        for name, action in self.actions.items():
            action.setText(QCoreApplication.translate("QCocoaMenuItem", name))


def _edit(method: str, command: QAction | None) -> None:
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QPlainTextEdit):
        getattr(field, method)()
    elif command is not None:
        command.trigger()
