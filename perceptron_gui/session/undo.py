"""An undoable step is the previous document."""

from collections.abc import Hashable

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from perceptron_gui.files.document import Document
from perceptron_gui.files.lesson import Bookmark

MOST_STEPS = 200
MOST_BYTES = 10**9  # each edit of a point keeps a copy of the table


Place = tuple[Document, Bookmark | None]


class UndoStep(QUndoCommand):
    """Holds the other side of an edit. The session swaps that with what is open, before it moves the stack."""

    def __init__(self, other: Place, gesture: Hashable) -> None:
        super().__init__()
        self.other, self.gesture = other, gesture

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, UndoStep) and other.gesture == self.gesture


class UndoStack(QUndoStack):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, undoLimit=MOST_STEPS)
        self._largest_table = 0

    def step_at(self, index: int) -> UndoStep | None:
        return edit if isinstance(edit := self.command(index), UndoStep) else None

    def add(self, edit: UndoStep) -> None:
        self._largest_table = max(self._largest_table, edit.other[0].experiment.data.values.nbytes)
        self.push(edit)
        if self._largest_table * self.count() > MOST_BYTES:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        """Qt cannot take a command from the bottom, so the others are pushed anew."""
        kept, sizes = list[UndoStep](), {}
        for edit in filter(None, map(self.step_at, reversed(range(self.count())))):
            table = edit.other[0].experiment.data.values
            sizes[id(table)] = table.nbytes
            if kept and sum(sizes.values()) > MOST_BYTES:
                break
            kept.append(edit)
        if len(kept) < self.count():
            copies = [UndoStep(edit.other, edit.gesture) for edit in reversed(kept)]
            self.clear()
            for edit in copies:
                self.push(edit)
