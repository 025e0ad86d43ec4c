"""The marks of a class: pupils by questions, what was missed most, and each pupil's answers."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QDialog, QPlainTextEdit, QTableView, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.files.homework.class_table import ClassTable, Marks
from perceptron_gui.files.homework.reports import MARKS, legend, missed_lines, title_of
from perceptron_gui.files.questions.marking import Mark
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import DropDown, button, column, label, row
from perceptron_gui.ui.widgets.table_model import ROOT, Index, Role
from perceptron_gui.ui.widgets.text import as_tooltip
from perceptron_gui.ui.widgets.theme import SMALL, colour, px

_WASHES = {Mark.RIGHT: "good_wash", Mark.WRONG: "warning_wash", Mark.SHOWN: "warning_wash"}


def _read_only(name: str) -> QPlainTextEdit:
    made = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    made.setAccessibleName(name)
    return made


class _MarksModel(QAbstractTableModel):
    """A row for each pupil: the name, the score, and a mark for each question."""

    def __init__(self, shown: ClassTable, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown = shown

    def turn_to(self, shown: ClassTable) -> None:
        self.beginResetModel()
        self.shown = shown
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.shown.pupils)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2 + len(self.shown.questions)

    def headerData(self, at: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.DisplayRole:
            return (_("name"), _("score"))[at] if at < 2 else str(at - 1)
        return as_tooltip(self.shown.questions[at - 2]) if role == Role.ToolTipRole and at >= 2 else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        pupil, at = self.shown.pupils[index.row()], index.column()
        if at < 2:
            texts = pupil.name, f"{pupil.score}/{self.shown.most_score}"
            return texts[at] if role == Role.DisplayRole else None
        answer = pupil.answers[at - 2]
        by_role: dict[int, object] = {
            Role.DisplayRole: MARKS[answer.mark][0],
            Role.TextAlignmentRole: Qt.AlignmentFlag.AlignCenter,
            Role.BackgroundRole: colour(_WASHES.get(answer.mark, "paper")),
            Role.ToolTipRole: as_tooltip(" → ".join(answer.attempts)) if answer.attempts else None,
        }
        return by_role.get(role)


class ClassDialog(QDialog):
    def __init__(self, marks: Marks, save: Callable[[QWidget, ClassTable], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Marks"))
        self._tables, self._model = marks.tables, _MarksModel(marks.tables[0], self)
        self.table = QTableView()
        self.table.setModel(self._model)
        self.table.setAccessibleName(_("Marks"))
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(px(24))
        self.table.selectionModel().currentRowChanged.connect(self._show_pupil)
        self.missed, self.answers = _read_only(_("Missed most")), _read_only(_("This pupil's answers"))
        self.notes = _read_only(_("Passed over"))
        self.notes.setPlainText("\n".join(map(say, marks.notes)))
        self.notes.setMaximumHeight(px(70))
        lessons = DropDown(_("Lesson"), self._show_table, enumerate(map(title_of, marks.tables)))
        head = row(lessons, button(_("Save as CSV…"), lambda: save(self, self._model.shown)))
        self._missed_panel = titled(self.missed)
        beside = column(self._missed_panel, titled(self.answers))
        scoring = label(_("The score leaves out guesses and answers in words."), "muted", SMALL)
        body = row(column(self.table, label(legend(), "muted", SMALL), scoring), beside, gap=12)
        body.setStretch(0, 2)
        body.setStretch(1, 1)
        layout = column(head, body, *([titled(self.notes)] if marks.notes else []), margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(QSize(px(1080), px(680)).boundedTo(parent.size()))
        self._show_table(0)

    def _show_table(self, number: int) -> None:
        self._model.turn_to(self._tables[number])
        for at in range(self._model.columnCount()):
            self.table.setColumnWidth(at, px((150, 60, 34)[min(at, 2)]))
        self.missed.setPlainText("\n\n".join(missed_lines(self._model.shown)))
        self._missed_panel.setHidden(not self.missed.toPlainText())
        self.table.setCurrentIndex(self._model.index(0, 0))

    def _show_pupil(self, current: QModelIndex) -> None:
        if not current.isValid():
            return
        shown = self._model.shown
        pupil = shown.pupils[current.row()]
        blocks = [f"{pupil.name}  ({pupil.file})"]
        for number, (question, answer) in enumerate(
            zip(shown.questions, pupil.answers, strict=True), start=1
        ):
            sign, meaning = MARKS[answer.mark]
            blocks.append(f"{number}. {question}\n{sign} {' → '.join(answer.attempts) or _(meaning)}")
        self.answers.setPlainText("\n\n".join(blocks))
