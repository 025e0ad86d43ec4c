"""The teacher's note, which is saved with the experiment."""

from dataclasses import replace

from PySide6.QtWidgets import QInputDialog, QPlainTextEdit, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import column, fill, label
from perceptron_gui.ui.widgets.theme import px


def edit_note(session: Session, window: QWidget) -> None:
    dialog = QInputDialog(window)
    dialog.setWindowTitle(_("Note"))
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
    dialog.setLabelText(_("It is shown beside the plot, and saved with the experiment."))
    dialog.setTextValue(session.document.note)
    for field in dialog.findChildren(QPlainTextEdit):
        field.setAccessibleName(_("Note"))
        field.setTabChangesFocus(True)  # or Tab would never reach the buttons
    is_accepted, note = dialog.exec(), dialog.textValue()
    dialog.deleteLater()
    if is_accepted and note.strip() != session.document.note:
        session.edit(lambda frame: replace(frame.document, note=note.strip()))


class NotePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._note = label()
        self._note.setMargin(px(8))
        self._note.setMinimumWidth(1)
        fill(self._note, "accent_wash")
        self.setLayout(column(self._note))
        follow(session, self, self._show, lambda frame: frame.document.note)

    def _show(self, frame: Frame) -> None:
        self._note.setText(frame.document.note)
        self._note.setVisible(bool(frame.document.note))
