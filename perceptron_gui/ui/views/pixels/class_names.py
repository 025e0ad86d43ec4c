"""Asks for the names of the classes."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget
from shiboken6 import isValid

from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.session.drawing import naming_classes
from perceptron_gui.session.edits import for_data_of
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, label, row
from perceptron_gui.ui.widgets.theme import SMALL, font


class ClassNamesDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Name the classes"))
        self._session, self._seen = session, session.experiment
        self._old = list(map(session.frame.notation.class_name, range(len(session.experiment.data.classes))))
        self.names = QPlainTextEdit(plainText="\n".join(self._old), tabChangesFocus=True)
        self.names.setAccessibleName(_("Name the classes"))
        self.names.setFont(font())
        self.names.selectAll()
        self.complaint = label(tone="warning", size=SMALL)
        hint = label(
            _("One name on each line, for two to ten classes. Examples stay with their line."), "muted", SMALL
        )
        buttons = row(
            STRETCH, button(_("Cancel"), self.reject), button(_("Use these names"), self._take, "loud")
        )
        self.setLayout(column(hint, self.names, self.complaint, buttons, gap=8, margin=14))
        self.finished.connect(self.deleteLater)

    def _take(self) -> None:
        names = [name for line in self.names.toPlainText().splitlines() if (name := " ".join(line.split()))]
        if names == self._old:
            self.accept()
        else:
            self._session.edit(
                for_data_of(self._seen, naming_classes(names)), then=self._close, failed=self._refuse
            )

    def _close(self) -> None:
        if isValid(self):
            self.accept()

    def _refuse(self, problem: Problem | None) -> None:
        if problem is not None and isValid(self):
            self.complaint.setText(say(problem))
