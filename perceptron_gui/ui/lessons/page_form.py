"""The fields of one page in the lesson editor."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from perceptron_gui.base.exact import Number
from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.lesson import Page, Question, Task
from perceptron_gui.files.questions.checks import CHECKS
from perceptron_gui.ui.lessons.question_form import QuestionForm, line_field, number_menu
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import DropDown, NumberField, column, holding, label, row, set_tone
from perceptron_gui.ui.widgets.theme import px

NO_TASK = Task("", "")
MOST_STEPS = 10**6
TEXT_HEIGHT = 84


def text_field(name: str) -> QPlainTextEdit:
    field = QPlainTextEdit(tabChangesFocus=True)
    field.setAccessibleName(name)
    field.setFixedHeight(px(TEXT_HEIGHT))
    return field


class PageForm(QWidget):
    def __init__(
        self, page: Callable[[], Page], change: Callable[..., None], complain: Callable[[str], None]
    ) -> None:
        """`change` takes new values for fields of the `page` that is shown."""
        super().__init__()
        self._page, self._take_changes, self._complain = page, change, complain
        self.title, self.task_text = QLineEdit(), QLineEdit()
        self.title.setAccessibleName(_("Title of the page"))
        self.task_text.setAccessibleName(_("Text of the task"))
        self.text, self.explanation = (
            text_field(_("Text of the page")),
            text_field(_("Explanation afterwards")),
        )
        self.question = QuestionForm(self._change_question)
        checks = [(NO_TASK.check, _("no task")), *((key, _(check.title)) for key, check in CHECKS.items())]
        self.check = DropDown(_("The task is done when"), self._change_task, checks)
        self.value = NumberField(_("Value"), lambda _text: self.read_numbers())
        self.condition = line_field(_("If this holds"), lambda _text: self._change_task())
        plays = [("steps", _("a number of steps")), ("run", _("Run")), ("finish", _("Finish"))]
        self.play = DropDown(_("Page Down plays"), lambda play: self._change(play=play), plays)
        self.steps = NumberField(_("Steps"), lambda _text: self.read_numbers())
        self.title.textEdited.connect(lambda title: self._change(title=title))
        self.task_text.textEdited.connect(lambda: self._change_task())
        self.text.textChanged.connect(lambda: self._change(text=self.text.toPlainText()))
        self.explanation.textChanged.connect(lambda: self._change(explanation=self.explanation.toPlainText()))
        self._lay_out()

    def _lay_out(self) -> None:
        self._value, self._steps = titled(self.value), titled(self.steps)
        self._task_text, self._condition = titled(self.task_text), titled(self.condition)
        self._task = holding(column(row(titled(self.check), self._value), self._condition, self._task_text))
        layout = column(
            titled(self.title),
            titled(self.text),
            number_menu(lambda expression: self.text.insertPlainText(f"{{{expression}}}")),
            label(_("**bold**, *italic*, - a list, $w_1 * x^2$"), "muted"),
            self.question,
            self._task,
            row(titled(self.play), self._steps),
            titled(self.explanation),
        )
        self.setLayout(layout)

    def show_page(self) -> None:
        page = self._page()
        self.title.setText(page.title)
        for field, text in ((self.text, page.text), (self.explanation, page.explanation)):
            with QSignalBlocker(field):
                field.setPlainText(text)
        self.question.show_question(page.question)
        task = page.task or NO_TASK
        self.check.select(task.check)
        self.task_text.setText(task.text)
        self.condition.setText(task.condition)
        self.value.show_number(task.value)
        self.play.select(page.play)
        self.steps.show_number(page.steps)
        self._show_what_applies(page)

    def _show_what_applies(self, page: Page) -> None:
        self._task_text.setVisible(page.task is not None)
        self._condition.setVisible(page.task is not None and page.task.check == "condition")
        self._task.setVisible(page.question is None)  # a page has one or the other
        self.question.setVisible(page.task is None)
        self._value.setVisible(page.task is not None and CHECKS[page.task.check].takes_value)
        self._steps.setVisible(page.play == "steps")

    def _change(self, **changes: Any) -> None:
        self._take_changes(**changes)
        self._show_what_applies(self._page())

    def _change_task(self, check: str | None = None) -> None:
        """To the text in its field and, if one is given, to another check."""
        old = self._page().task or NO_TASK
        key = old.check if check is None else check
        text = self.task_text.text() or (_(CHECKS[key].title) if key else "")
        self._change(task=Task(text, key, old.value, self.condition.text()) if key else None)
        self.value.show_number(old.value)

    def _change_question(self, question: Question | None) -> None:
        is_new = self._page().question is None
        self._change(question=question)
        if is_new and not self._page().steps:  # or the answer would set the run going
            self._change(play="steps")
            self.play.select("steps")

    def read_numbers(self) -> bool:
        """Takes Value and Steps from their fields, with or without Enter. False if either is refused."""
        self._complain("")
        page = self._page()
        for field in (self.value, self.steps):
            field.setModified(False)
            try:
                if field is self.steps and page.play == "steps":
                    self._take_steps(min(max(whole_number(field.text()), 0), MOST_STEPS))
                elif field is self.value and page.task is not None and CHECKS[page.task.check].takes_value:
                    self._take_value(page.task, parse_number(field.text()))
            except Problem as problem:
                set_tone(field, "warning")
                self._complain(say(problem))
                return False
        return True

    def _take_steps(self, steps: int) -> None:
        self.steps.show_number(steps)
        if steps != self._page().steps:
            self._change(steps=steps)

    def _take_value(self, task: Task, value: Number) -> None:
        self.value.show_number(value)
        if float(value) != task.value:
            self._change(task=replace(task, value=float(value)))
