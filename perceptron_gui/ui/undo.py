"""An undoable step is the previous document."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from perceptron_gui.files.document import Document

MOST_STEPS = 200
MOST_BYTES = 10**9  # each edit of a point keeps a copy of the table


class Edit(QUndoCommand):
    """Swaps two documents, so each side remembers the position at which it was left. It is pushed once done."""

    def __init__(
        self, text: str, before: Document, swap: Callable[[Document], Document], gesture: Hashable
    ) -> None:
        super().__init__(text)
        self.other, self._swap, self._gesture = before, swap, gesture
        self._is_done = True

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, Edit) and other._gesture == self._gesture

    def undo(self) -> None:
        self.other, self._is_done = self._swap(self.other), False

    def redo(self) -> None:
        if not self._is_done:
            self.other, self._is_done = self._swap(self.other), True

    def copy(self) -> "Edit":
        return Edit(self.text(), self.other, self._swap, self._gesture)


class UndoStack(QUndoStack):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, undoLimit=MOST_STEPS)
        self._largest_table = 0

    def edit_at(self, index: int) -> Edit | None:
        return edit if isinstance(edit := self.command(index), Edit) else None

    def add(self, edit: Edit) -> None:
        self._largest_table = max(self._largest_table, edit.other.experiment.data.values.nbytes)
        self.push(edit)
        if self._largest_table * self.count() > MOST_BYTES:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        """Qt cannot take a command from the bottom, so the others are pushed anew."""
        kept, sizes = list[Edit](), {}
        for edit in filter(None, map(self.edit_at, reversed(range(self.count())))):
            table = edit.other.experiment.data.values
            sizes[id(table)] = table.nbytes
            if kept and sum(sizes.values()) > MOST_BYTES:
                break
            kept.append(edit)
        if len(kept) < self.count():
            copies = [edit.copy() for edit in reversed(kept)]
            self.clear()
            for edit in copies:
                self.push(edit)
