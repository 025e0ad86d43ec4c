"""Finds a point by its name, as the name is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from perceptron_gui.base.language import _
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.notation import own_words
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import release_keyboard, set_tone
from perceptron_gui.ui.widgets.theme import font, px


def rows_named(data: Dataset, text: str) -> list[int]:
    """Those with just that name, then those whose name holds it, in any letter case."""
    wanted = text.strip().casefold()
    names = (own_words(data, name).casefold() for name in data.names)
    found = [(name != wanted, row) for row, name in enumerate(names) if wanted and wanted in name]
    return [row for _is_part, row in sorted(found)]


class NameFinder(QLineEdit):
    """Enter goes on to the next point that fits, and leaves the field if there is no other."""

    def __init__(self, session: Session) -> None:
        super().__init__(placeholderText=_("Find a name"))
        self._session = session
        self.setAccessibleName(_("Find a name"))
        self.setFont(font())
        self.setMinimumWidth(px(60))
        self.textEdited.connect(lambda: self._select(after=None))

    def _select(self, after: int | None) -> list[int]:
        rows = rows_named(self._session.experiment.data, self.text())
        set_tone(self, "" if rows or not self.text().strip() else "warning")
        place = (rows.index(after) + 1) % len(rows) if after in rows else 0
        self._session.select(rows[place] if rows else None)
        return rows

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if len(self._select(after=self._session.pointer.row)) == 1:
                release_keyboard(self)
        elif event.key() == Qt.Key.Key_Escape:
            release_keyboard(self)
        else:
            super().keyPressEvent(event)
