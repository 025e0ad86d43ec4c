"""Turns the table of commands into menus and keys, and keeps their state current."""

import sys
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from perceptron_gui.base.language import _
from perceptron_gui.ui.shell.base_window import BaseWindow
from perceptron_gui.ui.shell.command import Command, Menu, MenuEntry
from perceptron_gui.ui.shell.commands import MENUS
from perceptron_gui.ui.shell.mac_editing import EditingItems
from perceptron_gui.ui.views.typed_text import after_typed_text
from perceptron_gui.ui.widgets.text import as_caption
from perceptron_gui.ui.widgets.theme import look

ON_MAC = sys.platform == "darwin"
# macOS moves these to the application's menu, and would otherwise guess them from their translated text.
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Menus(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._commands: list[Command] = []
        self._applied_to: object = None
        self._menus: dict[QMenu, str] = {}
        for menu in MENUS:
            window.menuBar().addMenu(self._menu(menu))
        edit_menu = next(menu for menu, title in self._menus.items() if title == "&Edit")
        self._editing = EditingItems(edit_menu, self.actions) if ON_MAC else None
        window.addActions(self._editing_actions())
        window.session.shown.connect(self._enable)
        window.guide.asked_for.connect(self._trigger)
        stack = window.session.undo_stack
        for key, changed in (("undo", stack.canUndoChanged), ("redo", stack.canRedoChanged)):
            self.actions[key].setEnabled(False)
            changed.connect(self.actions[key].setEnabled)
        self._enable()

    def _menu(self, menu: Menu) -> QMenu:
        made = QMenu(self._window)
        self._menus[made] = menu.title
        for item in menu.items:
            if item is None:
                made.addSeparator()
            elif isinstance(item, Menu):
                made.addMenu(self._menu(item))
            else:
                made.addAction(self._action(item))
        made.aboutToShow.connect(self._tick)
        if menu.entries is not None:
            made.aboutToShow.connect(partial(self._fill, made, menu.entries))
        return made

    def _fill(self, menu: QMenu, entries: Callable[[BaseWindow], Iterable[MenuEntry]]) -> None:
        for action in menu.actions():
            if action.data():
                menu.removeAction(action)
                action.deleteLater()
        fresh = []
        for text, run in entries(self._window):
            fresh.append(QAction(as_caption(text), menu))
            fresh[-1].triggered.connect(
                lambda _checked=False, run=run: after_typed_text(self._window.session, run)
            )
        for action in (fresh := fresh or [QAction(_("Nothing yet"), menu, enabled=False)]):
            action.setData(True)
        menu.insertActions(menu.actions()[0], fresh) if menu.actions() else menu.addActions(fresh)

    def _action(self, command: Command) -> QAction:
        window = self._window
        action = self.actions[command.key] = QAction(self, checkable=command.checked is not None)
        action.setMenuRole(_ROLES.get(command.key, QAction.MenuRole.NoRole))
        action.triggered.connect(lambda: after_typed_text(window.session, partial(command.run, window)))
        window.addAction(action)  # so that its keys work while the menu bar is hidden
        self._commands.append(command)
        return action

    def translate(self) -> None:
        for menu, title in self._menus.items():
            menu.setTitle(_(title))
        for command in self._commands:
            self.actions[command.key].setText(as_caption(_(command.text)))
        if self._editing is not None:
            self._editing.translate()

    def assign_keys(self) -> None:
        """In projector mode, some keys go to the commands that a clicker needs."""
        taken = set() if self._editing is None else self._editing.keys
        if look.is_projected:
            taken |= {key for command in self._commands for key in command.projector_keys}
        for command in self._commands:
            keys = [key for key in command.keys if key not in taken]
            keys += command.projector_keys if look.is_projected else ()
            self.actions[command.key].setShortcuts([QKeySequence(key) for key in keys])
        self.actions["blank"].setVisible(look.is_projected)

    def _editing_actions(self) -> list[QAction]:
        return [] if self._editing is None else list(self._editing.actions.values())

    def popup(self, keys: Iterable[str]) -> QMenu:
        """Some of the commands again, for a button."""
        made = QMenu()
        made.addActions([self.actions[key] for key in keys])
        made.aboutToShow.connect(self._tick)
        return made

    @Slot(str)
    def _trigger(self, key: str) -> None:
        self.actions[key].trigger()

    @Slot()
    def _enable(self) -> None:
        frame = self._window.session.frame
        if frame.experiment is not self._applied_to:  # whether a command applies depends on nothing else
            self._applied_to = frame.experiment
            for command in self._commands:
                if command.applies is not None:
                    self.actions[command.key].setVisible(command.applies(frame))
        waits = self._window.guide.waits
        for command in self._commands:
            if command.enabled is not None or command.advances:
                is_possible = command.enabled is None or command.enabled(frame)
                self.actions[command.key].setEnabled(is_possible and not (waits and command.advances))

    @Slot()
    def _tick(self) -> None:
        for command in self._commands:
            if command.checked is not None:
                self.actions[command.key].setChecked(command.checked(self._window))
