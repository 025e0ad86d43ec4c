"""Makes a lesson without programming: set the simulator up, and add that state as a page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Slot
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QDockWidget,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from perceptron_gui.base.exact import Number
from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of
from perceptron_gui.files.document import LESSON_ENDING
from perceptron_gui.files.file_version import FileVersion
from perceptron_gui.files.formats.version2_lesson import MOST_PAGES
from perceptron_gui.files.lesson import Bookmark, Lesson, Page, Question, Ready, Task
from perceptron_gui.files.lesson_file import save_lesson
from perceptron_gui.files.questions.checks import CHECKS
from perceptron_gui.files.questions.marking import check_lesson, check_page
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session, Then, nothing
from perceptron_gui.ui.lessons.draft import Draft, free_drafts, remember_source, source_of, title_of
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.question_form import QuestionForm, line_field, number_menu
from perceptron_gui.ui.lessons.staging_form import StagingForm
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    TAB_ONLY,
    DropDown,
    NumberField,
    button,
    column,
    holding,
    icon_button,
    label,
    row,
    scrolling,
    set_tone,
)
from perceptron_gui.ui.widgets.dialogs import (
    Button,
    ask_about_conflict,
    ask_about_missing_copy,
    ask_to_save,
    confirm,
)
from perceptron_gui.ui.widgets.theme import px

NO_TASK = ""
MOST_STEPS = 10**6


class LessonEditor(QDockWidget):
    """It stands beside the pictures. The draft is kept on the disk after each change, so closing this loses nothing."""

    def __init__(self, session: Session, guide: Guide, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Make a lesson"))
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self._session, self._guide, self._preferences = session, guide, preferences
        self.is_open, self._cover = True, 1
        self.pages: list[Page] = []
        self._shown = -1  # the page that the fields show
        self._saved: object = None  # the title and pages, as they were last saved to a file
        self._draft = Draft(preferences, self.lesson, self)
        self._draft.failed.connect(self._show_error)
        self._make_controls()
        self._lay_out()
        self._load()
        session.saves.close_checks.append(self._may_close_with_window)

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
        self.check = DropDown(_("The task is done when"), lambda key: self._change_task(check=key), checks)
        self.value = NumberField(_("Value"), lambda _text: self._read_numbers())
        plays = [("steps", _("a number of steps")), ("run", _("Run")), ("finish", _("Finish"))]
        self.play = DropDown(_("Page Down plays"), lambda play: self._change(play=play), plays)
        self.steps = NumberField(_("Steps"), lambda _text: self._read_numbers())
        self.other_drafts = DropDown(_("Other drafts"), self._switch_draft)
        self.other_drafts.setPlaceholderText(_("Other drafts"))
        self.title.textEdited.connect(lambda: self._draft.write_soon())
        self.page_title.textEdited.connect(lambda title: self._change(title=title))
        self.task_text.textEdited.connect(lambda: self._change_task())
        self.text.textChanged.connect(lambda: self._change(text=self.text.toPlainText()))
        self.explanation = QPlainTextEdit(tabChangesFocus=True)
        self.explanation.setAccessibleName(_("Explanation afterwards"))
        self.explanation.textChanged.connect(lambda: self._change(explanation=self.explanation.toPlainText()))
        self.condition = line_field(_("If this holds"), lambda _text: self._change_task())
        self.question, self.staging = (
            QuestionForm(self._change_question),
            StagingForm(self._session, self._change),
        )
        self.about = {name: QPlainTextEdit(tabChangesFocus=True) for name in ("goal", "assumes", "summary")}
        for field, title in zip(
            self.about.values(), (_("Goal"), _("What is assumed"), _("Summary")), strict=True
        ):
            field.setAccessibleName(title)
            field.textChanged.connect(lambda: self._draft.write_soon())
        self.list.currentRowChanged.connect(self._turn_page)

    def _lay_out(self) -> None:
        def action(text: str, run: Callable[[], None], kind: str = "") -> QWidget:
            return button(text, partial(self._attempt, run), kind)

        self._value, self._steps, self._task_text = (
            titled(self.value),
            titled(self.steps),
            titled(self.task_text),
        )
        order = column(
            icon_button("up", _("Move the page up"), partial(self._attempt, partial(self._move, -1))),
            icon_button("open", _("Move the page down"), partial(self._attempt, partial(self._move, 1))),
            icon_button("erase", _("Delete the page"), self._delete),
            gap=0,
        )
        self._condition = titled(self.condition)
        self._task = holding(column(row(titled(self.check), self._value), self._condition, self._task_text))
        for field in (self.text, self.explanation, self.list, *self.about.values()):
            field.setFixedHeight(px(84))
        page = holding(
            column(
                titled(self.page_title),
                titled(self.text),
                number_menu(lambda expression: self.text.insertPlainText(f"{{{expression}}}")),
                label(_("**bold**, *italic*, - a list, $w_1 * x^2$"), "muted"),
                self.question,
                self._task,
                row(titled(self.play), self._steps),
                titled(self.explanation),
            )
        )
        staging = holding(
            column(
                action(_("Give it the current state"), lambda: self._change(set_up=self._state())),
                self.staging,
            )
        )
        about = column(
            titled(self.title),
            *map(titled, self.about.values()),
        )
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName(_("What to edit"))
        for close in self.findChildren(QAbstractButton, "qt_dockwidget_closebutton"):
            close.setFocusPolicy(TAB_ONLY)
        for title, content in ((_("Page"), page), (_("Window"), staging), (_("Lesson"), holding(about))):
            self.tabs.addTab(scrolling(holding(column(content, STRETCH, margin=4)), sideways=True), title)
        preview = action(_("Try this page"), self._try)
        self._page = (page, staging, preview)
        add = action(_("Add the current state as a page"), self.add_page, "bright")
        starts = column(
            action(_("New lesson"), self._start_new_lesson, "link"),
            action(_("Edit the open lesson"), self._take_open, "link"),
            gap=0,
        )
        foot = row(preview, STRETCH, action(_("Save as…"), self._save))
        layout = column(
            starts, add, row(self.list, order), self.tabs, self.message, self.other_drafts, foot, margin=8
        )
        self.setWidget(holding(layout))
        self.setMinimumWidth(px(250))

    def lesson(self) -> Lesson:
        goal, assumes, summary = (field.toPlainText() for field in self.about.values())
        title = self.title.text() or _("My lesson")
        return Lesson(
            title, tuple(self.pages), goal=goal, assumes=assumes, summary=summary, cover=self._cover
        )

    def add_page(self) -> None:
        if len(self.pages) >= MOST_PAGES:
            raise Problem(
                "This lesson is full, with {limit} pages. Save it, and go on in a new one.", limit=MOST_PAGES
            )
        at = self.list.currentRow() + 1
        self.pages.insert(at, Page(_("Page {number}").format(number=at + 1), "", self._state(), "run"))
        self._list_pages(at)
        self.tabs.setCurrentIndex(0)
        self.text.setFocus()

    def _state(self) -> Ready:
        return Ready(self._session.snapshot())

    def _change(self, **changes: Any) -> None:
        if (at := self._shown) >= 0:
            self.pages[at] = replace(self.pages[at], **changes)
            self.list.item(at).setText(self.pages[at].title)
            self._show_what_applies(self.pages[at])
            self._draft.write_soon()

    def _change_task(self, check: str | None = None) -> None:
        """To the text in its field and, if one is given, to another check."""
        old = self.pages[self._shown].task or Task("", NO_TASK)
        key = old.check if check is None else check
        text = self.task_text.text() or (_(CHECKS[key].title) if key else "")
        self._change(task=Task(text, key, old.value, self.condition.text()) if key else None)
        self.value.show_number(old.value)

    def _change_question(self, question: Question | None) -> None:
        is_new = self.pages[self._shown].question is None
        self._change(question=question)
        if is_new and not self.pages[self._shown].steps:  # or the answer would set the run going
            self._change(play="steps")
            self.play.select("steps")

    def _read_numbers(self) -> bool:
        """Takes Value and Steps from their fields, with or without Enter. False if either is refused."""
        self._show_message("", "")
        if self._shown < 0:
            return True
        page = self.pages[self._shown]
        for field in (self.value, self.steps):
            field.setModified(False)
            try:
                if field is self.steps and page.play == "steps":
                    self._take_steps(min(max(whole_number(field.text()), 0), MOST_STEPS))
                elif field is self.value and page.task is not None and CHECKS[page.task.check].takes_value:
                    self._take_value(page.task, parse_number(field.text()))
            except Problem as problem:
                set_tone(field, "warning")
                self._show_message(say(problem), "warning")
                return False
        return True

    def _take_steps(self, steps: int) -> None:
        self.steps.show_number(steps)
        if steps != self.pages[self._shown].steps:
            self._change(steps=steps)

    def _take_value(self, task: Task, value: Number) -> None:
        self.value.show_number(value)
        if float(value) != task.value:
            self._change(task=replace(task, value=float(value)))

    def _turn_page(self) -> None:
        self._read_numbers()
        self._show_page()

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
        bookmark = Bookmark(self.lesson(), self.list.currentRow())
        self._guide.files[bookmark.lesson] = source_of(self._preferences, self._draft.path)
        check = partial(check_page, bookmark)
        self._session.work(
            _("Working out the change…"), check, lambda _nothing: self._guide.preview(bookmark)
        )

    def _may_replace(self) -> bool:
        return not self.pages or confirm(
            self, _("Replace the lesson that you are making? Save it first if you need it.")
        )

    def _start_new_lesson(self) -> None:
        if self._may_replace():
            remember_source(self._preferences, self._draft.path, None)
            self._take(Lesson("", ()))

    def _take_open(self) -> None:
        if (bookmark := self._session.frame.bookmark) is None:
            raise Problem("Open a lesson in the main window first.")
        if self._may_replace():
            remember_source(self._preferences, self._draft.path, self._guide.files.get(bookmark.lesson))
            self._take(bookmark.lesson.in_own_words())

    def _take(self, lesson: Lesson) -> None:
        self.setEnabled(True)
        self.title.setText(lesson.title)
        self.title.setCursorPosition(0)
        self.pages, self._cover = list(lesson.pages), lesson.cover
        for name, field in self.about.items():
            with QSignalBlocker(field):
                field.setPlainText(getattr(lesson, name))
        self._list_pages(0)

    def _load(self, draft: Path | None = None) -> None:
        self.title.clear()
        self.pages = []
        with QSignalBlocker(self.list):
            self.list.clear()
        self._show_page()
        self.setEnabled(False)  # until the draft has been read
        self._draft.load(self._take, draft)
        self._offer_other_drafts()

    def _offer_other_drafts(self) -> None:
        """Those of editors that have been closed."""
        drafts = free_drafts(self._preferences.folder)
        drafts.pop(self._draft.path, None)
        self.other_drafts.offer(
            (path, f"{title_of(path)}   {time:%Y-%m-%d %H:%M}") for path, time in drafts.items()
        )
        self.other_drafts.select(None)
        self.other_drafts.setVisible(bool(drafts))

    def _switch_draft(self, draft: Path) -> None:
        self.other_drafts.select(None)
        if self._may_leave_draft(partial(self._load, draft)):
            self._load(draft)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.WindowActivate:
            self._offer_other_drafts()
        return super().event(event)

    def _save(self, then: Then = nothing) -> None:
        lesson, saves, kinds = self.lesson(), self._session.saves, {LESSON_ENDING: _("Lesson")}
        path = ask_to_save(self, self._preferences, _("Save as"), lesson.title, kinds)
        if path is None:
            return
        known, draft = source_of(self._preferences, self._draft.path), self._draft.path

        def saved(written: Path, version: FileVersion) -> None:
            self._guide.remember_file(written)
            remember_source(self._preferences, draft, version)
            if isValid(self):  # it may have been closed in the meantime
                self._saved = _content_of(lesson)
                self._show_message(_("Saved as {path}").format(path=written), "good")
                then()

        def write(to: Path, progress: Progress) -> None:
            check_lesson(lesson, part_of(progress, 0, 0.5))  # what pupils get must open
            save_lesson(to, lesson, part_of(progress, 0.5, 1))

        saves.in_turn(
            partial(
                saves.write,
                path,
                write,
                known,
                saved,
                ask_about_conflict,
            )
        )

    def _may_leave_draft(self, after_saving: Then) -> bool:
        """Asks if the lesson is neither in its draft nor in a file."""
        self._read_numbers()
        lesson = self.lesson()
        if self._draft.write_now() or self._saved == _content_of(lesson):
            return True
        answer = ask_about_missing_copy(self, lesson.title)
        if answer == Button.Save:
            self._save(after_saving)
        return answer == Button.Discard

    def _may_close_with_window(self) -> bool:
        window = self.parentWidget() or self
        if may_close := self._may_leave_draft(window.close):
            self._finish()
        return may_close

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not self.is_open or self._may_leave_draft(self.close))
        if event.isAccepted():
            self._finish()

    def _finish(self) -> None:
        self.is_open = False
        self._draft.close()
        if self._may_close_with_window in (checks := self._session.saves.close_checks):
            checks.remove(self._may_close_with_window)
        self.hide()
        self.deleteLater()

    @Slot(object)
    def _show_error(self, error: Exception) -> None:
        self.setEnabled(True)
        if not isinstance(error, Problem):
            raise error
        self._show_message(say(error), "warning")

    def _list_pages(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([page.title for page in self.pages])
            self.list.setCurrentRow(current)
        self._show_page()
        self._draft.write_soon()

    def _show_page(self) -> None:
        at = self._shown = self.list.currentRow()
        for part in self._page:
            part.setEnabled(at >= 0)
        page = self.pages[at] if at >= 0 else Page("", "", self._state())
        self.page_title.setText(page.title)
        for field, text in ((self.text, page.text), (self.explanation, page.explanation)):
            with QSignalBlocker(field):
                field.setPlainText(text)
        self.question.show_question(page.question)
        self.staging.show_page(page)
        task = page.task or Task("", NO_TASK)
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

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            if self._read_numbers():
                action()
        except Problem as problem:
            self._show_message(say(problem), "warning")

    def _show_message(self, text: str, tone: str) -> None:
        self.message.setText(text)
        set_tone(self.message, tone)


def _content_of(lesson: Lesson) -> object:
    return lesson.title, lesson.pages, lesson.goal, lesson.assumes, lesson.summary
