"""A layout for a few buttons with words: in a row, in two columns or in one, whichever is lowest."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem


class Flow(QLayout):
    def __init__(self, gap: int) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return _height_of(self._places(width))

    def setGeometry(self, box: QRect) -> None:
        super().setGeometry(box)
        for item, place in zip(self._items, self._places(box.width()), strict=True):
            item.setGeometry(place.translated(box.topLeft()))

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
