"""A few buttons with words: in a row, in two columns or in one, whichever is lowest."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.ui.widgets.controls import put_away


class ButtonGrid(QWidget):
    """It places them itself: PySide's wrappers of a layout's items can outlive the items, and crash."""

    def __init__(self, gap: int) -> None:
        super().__init__()
        self._items: Sequence[QWidget] = ()
        self._gap = gap
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def hold(self, buttons: Sequence[QWidget]) -> None:
        """In place of the earlier ones. They die later, as one of them may be in mid-signal."""
        for old in self._items:
            put_away(old)
            old.deleteLater()
        self._items = buttons
        for new in buttons:
            new.setParent(self)
            new.show()
        self._place()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def heightForWidth(self, width: int) -> int:
        return _height_of(self._places(width))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        if event.type() is QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)

    def _place(self) -> None:
        for item, place in zip(self._items, self._places(self.width()), strict=True):
            item.setGeometry(place)

    def _places(self, width: int) -> list[QRect]:
        """Of equally low arrangements, the one with the fewest columns."""
        counts = {1, 2 - len(self._items) % 2, max(len(self._items), 1)}
        return min((self._grid(width, columns) for columns in sorted(counts)), key=_height_of)

    def _grid(self, width: int, columns: int) -> list[QRect]:
        places, top, cell = [], 0, (width + self._gap) // columns
        for start in range(0, len(self._items), columns):
            line = self._items[start : start + columns]
            height = max(item.heightForWidth(cell - self._gap) for item in line)
            places += [QRect(at * cell, top, cell - self._gap, height) for at in range(len(line))]
            top += height + self._gap
        return places


def _height_of(places: list[QRect]) -> int:
    return places[-1].bottom() + 1 if places else 0
