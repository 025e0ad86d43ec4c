"""The marks of a class: pupils by questions, what was missed most, and each pupil's answers."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from perceptron_gui.base.language import _, say
from perceptron_gui.files.homework.class_table import ClassTable, Marks
from perceptron_gui.files.homework.reports import MARKS, legend, missed_lines, title_of
from perceptron_gui.files.questions.marking import Mark
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import DropDown, button, column, label, row
from perceptron_gui.ui.widgets.text import as_tooltip
from perceptron_gui.ui.widgets.theme import SMALL, colour, px

_WASHES = {Mark.RIGHT: "good_wash", Mark.WRONG: "warning_wash", Mark.SHOWN: "warning_wash"}


def _read_only(name: str) -> QPlainTextEdit:
    made = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    made.setAccessibleName(name)
    return made


class ClassDialog(QDialog):
    def __init__(self, marks: Marks, save: Callable[[QWidget, ClassTable], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Marks"))
        self._tables, self._shown = marks.tables, marks.tables[0]
        self.table = QTableWidget()
        self.table.setAccessibleName(_("Marks"))
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(px(24))
        self.table.currentCellChanged.connect(self._show_pupil)
        self.missed, self.answers = _read_only(_("Missed most")), _read_only(_("This pupil's answers"))
        self.notes = _read_only(_("Passed over"))
        self.notes.setPlainText("\n".join(map(say, marks.notes)))
        self.notes.setMaximumHeight(px(70))
        lessons = DropDown(_("Lesson"), self._show_table, enumerate(map(title_of, marks.tables)))
        head = row(lessons, button(_("Save as CSV…"), lambda: save(self, self._shown)))
        beside = column(titled(self.missed), titled(self.answers))
        scoring = label(_("The score leaves out guesses and answers in words."), "muted", SMALL)
        body = row(column(self.table, label(legend(), "muted", SMALL), scoring), beside, gap=12)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        layout = column(head, body, *([titled(self.notes)] if marks.notes else []), margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(QSize(px(1080), px(680)).boundedTo(parent.size()))
        self._show_table(0)

    def _show_table(self, number: int) -> None:
        shown = self._shown = self._tables[number]
        self.table.clear()
        self.table.setRowCount(len(shown.pupils))
        self.table.setColumnCount(2 + len(shown.questions))
        for at, heading in enumerate([_("name"), _("score"), *range(1, len(shown.questions) + 1)]):
            item = QTableWidgetItem(str(heading))
            item.setToolTip(as_tooltip(shown.questions[at - 2]) if at >= 2 else "")
            self.table.setHorizontalHeaderItem(at, item)
            self.table.setColumnWidth(at, px((150, 60, 34)[min(at, 2)]))
        for line, pupil in enumerate(shown.pupils):
            self.table.setItem(line, 0, QTableWidgetItem(pupil.name))
            self.table.setItem(line, 1, QTableWidgetItem(f"{pupil.score}/{shown.most_score}"))
            for at, answer in enumerate(pupil.answers, start=2):
                item = QTableWidgetItem(MARKS[answer.mark][0])
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setBackground(colour(_WASHES.get(answer.mark, "paper")))
                item.setToolTip(as_tooltip(" → ".join(answer.attempts)) if answer.attempts else "")
                self.table.setItem(line, at, item)
        self.missed.setPlainText("\n\n".join(missed_lines(shown)))
        self.table.setCurrentCell(0, 0)

    def _show_pupil(self, line: int) -> None:
        if not 0 <= line < len(self._shown.pupils):
            return
        pupil = self._shown.pupils[line]
        blocks = [f"{pupil.name}  ({pupil.file})"]
        for number, (question, answer) in enumerate(
            zip(self._shown.questions, pupil.answers, strict=True), start=1
        ):
            sign, meaning = MARKS[answer.mark]
            blocks.append(f"{number}. {question}\n{sign} {' → '.join(answer.attempts) or _(meaning)}")
        self.answers.setPlainText("\n\n".join(blocks))
