"""Makes a lesson without programming: set the simulator up, and add that state as a page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QPlainTextEdit, QWidget
from shiboken6 import isValid

from perceptron_gui.files.document import LESSON_ENDING
from perceptron_gui.files.lesson import Bookmark, Lesson, Page, Ready, Task
from perceptron_gui.files.lesson_file import save_lesson
from perceptron_gui.learning.exact import parse_number, whole_number
from perceptron_gui.learning.problem import Problem
from perceptron_gui.teaching.language import _, say
from perceptron_gui.ui.controls import (
    STRETCH,
    Choice,
    NumberField,
    button,
    column,
    holding,
    icon_button,
    label,
    row,
    set_tone,
)
from perceptron_gui.ui.filing.dialogs import ask_to_save, confirm
from perceptron_gui.ui.lessons.checks import CHECKS
from perceptron_gui.ui.lessons.draft import Draft
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.theme import px

NO_TASK = ""


class LessonEditor(QDialog):
    """The draft is kept on the disk as it grows, so closing this loses nothing."""

    def __init__(self, session: Session, guide: Guide, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Make a lesson"))
        self._session, self._guide, self._preferences = session, guide, preferences
        self.pages: list[Page] = []
        self._draft = Draft(preferences.folder, self.lesson, self)
        self._draft.failed.connect(self._complain)
        self._make_controls()
        self._lay_out()
        self._mirror()
        self.setEnabled(False)  # until the draft has been read
        self._draft.load(self._take)

    def _make_controls(self) -> None:
        self.title, self.page_title, self.task_text = QLineEdit(), QLineEdit(), QLineEdit()
        self.text, self.list, self.message = QPlainTextEdit(tabChangesFocus=True), QListWidget(), label()
        names = {
            self.title: _("Title of the lesson"),
            self.page_title: _("Title of the page"),
            self.task_text: _("Text of the task"),
        }
        for control, name in (*names.items(), (self.text, _("Text of the page")), (self.list, _("Pages"))):
            control.setAccessibleName(name)
        checks = [(NO_TASK, _("no task")), *((key, _(check.title)) for key, check in CHECKS.items())]
        self.check = Choice(_("The task is done when"), lambda _key: self._attempt(self._read_task), checks)
        self.value = NumberField(_("Value"), lambda _text: self._attempt(self._read_task))
        plays = [("steps", _("so many steps")), ("run", _("Run")), ("finish", _("Finish"))]
        self.play = Choice(_("Page Down plays"), lambda play: self._change(play=play), plays)
        self.steps = NumberField(
            _("Steps"),
            lambda text: self._attempt(lambda: self._change(steps=min(max(whole_number(text), 0), 10**6))),
        )
        self.title.textEdited.connect(lambda: self._draft.keep_soon())
        self.page_title.textEdited.connect(lambda title: self._change(title=title))
        self.task_text.textEdited.connect(lambda: self._attempt(self._read_task))
        self.text.textChanged.connect(lambda: self._change(text=self.text.toPlainText()))
        self.list.currentRowChanged.connect(self._mirror)

    def _lay_out(self) -> None:
        def action(text: str, run: Callable[[], None], kind: str = "") -> QWidget:
            return button(text, partial(self._attempt, run), kind)

        self._value, self._steps, self._task_text = (
            titled(self.value),
            titled(self.steps),
            titled(self.task_text),
        )
        order = row(
            icon_button("up", _("Move the page up"), partial(self._move, -1)),
            icon_button("open", _("Move the page down"), partial(self._move, 1)),
            icon_button("erase", _("Delete the page"), self._delete),
            STRETCH,
        )
        self._page = holding(
            column(
                titled(self.page_title),
                titled(self.text),
                row(titled(self.check), self._value),
                self._task_text,
                row(titled(self.play), self._steps),
                row(
                    action(_("Try this page"), self._try),
                    action(_("Give it the current state"), lambda: self._change(set_up=self._state())),
                ),
            )
        )
        add = action(_("Add the current state as a page"), self.add_page, "loud")
        body = row(column(titled(self.title), add, titled(self.list), order), self._page, gap=14)
        body.setStretch(1, 1)
        foot = row(
            action(_("New lesson"), self._begin_anew),
            action(_("Edit the open lesson"), self._take_open),
            STRETCH,
            action(_("Save as…"), self._save),
        )
        self.setLayout(column(body, self.message, foot, margin=12))
        self.resize(px(680), px(460))

    def lesson(self) -> Lesson:
        return Lesson(self.title.text() or _("My lesson"), tuple(self.pages))

    def add_page(self) -> None:
        at = self.list.currentRow() + 1
        self.pages.insert(at, Page(_("Page {number}").format(number=at + 1), "", self._state(), "run"))
        self._list_pages(at)
        self.text.setFocus()

    def _state(self) -> Ready:
        return Ready(replace(self._session.snapshot(), bookmark=None))

    def _change(self, **changes: Any) -> None:
        if (at := self.list.currentRow()) >= 0:
            self.pages[at] = replace(self.pages[at], **changes)
            self.list.item(at).setText(self.pages[at].title)
            self._show_what_applies(self.pages[at])
            self._draft.keep_soon()

    def _read_task(self) -> None:
        key = self.check.values[self.check.currentIndex()]
        self._change(
            task=Task(
                self.task_text.text() or _(CHECKS[key].title), key, float(parse_number(self.value.text()))
            )
            if key
            else None
        )

    def _move(self, by: int) -> None:
        at = self.list.currentRow()
        if at >= 0 and 0 <= at + by < len(self.pages):
            self.pages.insert(at + by, self.pages.pop(at))
            self._list_pages(at + by)

    def _delete(self) -> None:
        at = self.list.currentRow()
        if at >= 0 and (not self.pages[at].text or confirm(self, _("Delete this page and its text?"))):
            del self.pages[at]
            self._list_pages(min(at, len(self.pages) - 1))

    def _try(self) -> None:
        self._guide.turn_to(Bookmark(self.lesson(), self.list.currentRow()))

    def _may_replace(self) -> bool:
        return not self.pages or confirm(
            self, _("Replace the lesson that you are making? Save it first if you need it.")
        )

    def _begin_anew(self) -> None:
        if self._may_replace():
            self._take(Lesson("", ()))

    def _take_open(self) -> None:
        if (bookmark := self._session.document.bookmark) is None:
            raise Problem("Open a lesson in the main window first.")
        if self._may_replace():
            self._take(bookmark.lesson.in_own_words())

    def _take(self, lesson: Lesson) -> None:
        self.setEnabled(True)
        self.title.setText(lesson.title)
        self.pages = list(lesson.pages)
        self._list_pages(0)

    def _save(self) -> None:
        lesson = self.lesson()
        if (
            path := ask_to_save(
                self, self._preferences, _("Save as"), lesson.title, {LESSON_ENDING: _("Lesson")}
            )
        ) is not None:
            saves = self._session.saves
            saves.in_turn(
                partial(saves.write, path, partial(save_lesson, path, lesson), partial(self._confirm, path))
            )

    def _confirm(self, path: Path) -> None:
        self._preferences.remember(path)
        if isValid(self):  # it may have been closed in the meantime
            self._say(_("Saved as {path}").format(path=path), "good")

    def done(self, result: int) -> None:
        self._draft.close()
        super().done(result)

    @Slot(object)
    def _complain(self, error: Exception) -> None:
        self.setEnabled(True)
        if not isinstance(error, Problem):
            raise error
        self._say(say(error), "warning")

    def _list_pages(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([page.title for page in self.pages])
            self.list.setCurrentRow(current)
        self._mirror()
        self._draft.keep_soon()

    def _mirror(self) -> None:
        at = self.list.currentRow()
        self._page.setEnabled(at >= 0)
        page = self.pages[at] if at >= 0 else Page("", "", self._state())
        self.page_title.setText(page.title)
        with QSignalBlocker(self.text):
            self.text.setPlainText(page.text)
        task = page.task or Task("", NO_TASK)
        self.check.select(task.check)
        self.task_text.setText(task.text)
        self.value.show_number(task.value)
        self.play.select(page.play)
        self.steps.show_number(page.steps)
        self._show_what_applies(page)

    def _show_what_applies(self, page: Page) -> None:
        self._task_text.setVisible(page.task is not None)
        self._value.setVisible(page.task is not None and CHECKS[page.task.check].takes_value)
        self._steps.setVisible(page.play == "steps")

    def _attempt(self, action: Callable[[], None]) -> None:
        self._say("", "")
        try:
            action()
        except Problem as problem:
            self._say(say(problem), "warning")

    def _say(self, text: str, tone: str) -> None:
        self.message.setText(text)
        set_tone(self.message, tone)
