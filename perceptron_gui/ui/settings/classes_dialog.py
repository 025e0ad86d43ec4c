"""Asks which classes to keep."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.sources import with_classes
from perceptron_gui.session.edits import for_data_of, revising
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    button,
    check_box,
    column,
    holding,
    label,
    row,
    scrolling,
)
from perceptron_gui.ui.widgets.theme import SMALL


class ClassesDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Keep some classes"))
        self._session, self._seen = session, session.experiment
        notation, labels = session.frame.notation, range(len(session.experiment.data.classes))
        self.boxes = [check_box(notation.class_name(label), self._count) for label in labels]
        for box in self.boxes:
            box.setChecked(True)
        self._keep = button(_("Keep these"), self.accept, "loud")
        self._keep.setDefault(True)
        hint = label(_("Points of the other classes are left out. Undo brings them back."), "muted", SMALL)
        choices = scrolling(holding(column(*self.boxes, STRETCH)))
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self._keep)
        self.setLayout(column(choices, hint, buttons, gap=10, margin=14))
        self.accepted.connect(self._take)
        self.finished.connect(self.deleteLater)

    @property
    def _ticked(self) -> list[int]:
        return [label for label, box in enumerate(self.boxes) if box.isChecked()]

    def _count(self, _is_on: bool) -> None:
        self._keep.setEnabled(len(self._ticked) >= 2)

    def _take(self) -> None:
        if len(self._ticked) < len(self.boxes):
            self._session.edit(for_data_of(self._seen, revising(partial(with_classes, labels=self._ticked))))
