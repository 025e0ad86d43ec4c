"""One undoable step: the previous document."""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QUndoCommand

from perceptron_gui.files.document import Document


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
