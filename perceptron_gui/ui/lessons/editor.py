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
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of
from perceptron_gui.files.document import LESSON_ENDING
from perceptron_gui.files.file_version import FileVersion
from perceptron_gui.files.formats.version2_lesson import MOST_PAGES
from perceptron_gui.files.lesson import Bookmark, Lesson, Page, Ready
from perceptron_gui.files.lesson_file import save_lesson
from perceptron_gui.files.questions.marking import check_lesson, check_page
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session, Then, nothing
from perceptron_gui.ui.lessons.choosing import remember_lesson_file
from perceptron_gui.ui.lessons.draft import Draft, free_drafts, remember_source, source_of, title_of
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.page_form import TEXT_HEIGHT, PageForm, text_field
from perceptron_gui.ui.lessons.staging_form import StagingForm
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    TAB_ONLY,
    DropDown,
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
        self.title, self.list, self.message = QLineEdit(), QListWidget(), label()
        self.title.setAccessibleName(_("Title of the lesson"))
        self.title.textEdited.connect(lambda: self._draft.write_soon())
        self.list.setAccessibleName(_("Pages"))
        self.list.setFixedHeight(px(TEXT_HEIGHT))
        self.list.currentRowChanged.connect(self._turn_page)
        self.form = PageForm(self._shown_page, self._change, partial(self._show_message, tone="warning"))
        self.staging = StagingForm(self._session, self._change)
        about = {"goal": _("Goal"), "assumes": _("What is assumed"), "summary": _("Summary")}
        self.about = {name: text_field(title) for name, title in about.items()}
        for field in self.about.values():
            field.textChanged.connect(lambda: self._draft.write_soon())
        self.other_drafts = DropDown(_("Other drafts"), self._switch_draft)
        self.other_drafts.setPlaceholderText(_("Other drafts"))

    def _lay_out(self) -> None:
        def action(text: str, run: Callable[[], None], kind: str = "") -> QWidget:
            return button(text, partial(self._attempt, run), kind)

        order = column(
            icon_button("up", _("Move the page up"), partial(self._attempt, partial(self._move, -1))),
            icon_button("open", _("Move the page down"), partial(self._attempt, partial(self._move, 1))),
            icon_button("erase", _("Delete the page"), self._delete),
            gap=0,
        )
        staging = holding(
            column(
                action(_("Give it the current state"), lambda: self._change(set_up=self._state())),
                self.staging,
            )
        )
        about = column(titled(self.title), *map(titled, self.about.values()))
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName(_("What to edit"))
        for close in self.findChildren(QAbstractButton, "qt_dockwidget_closebutton"):
            close.setFocusPolicy(TAB_ONLY)
        for title, content in ((_("Page"), self.form), (_("Window"), staging), (_("Lesson"), holding(about))):
            self.tabs.addTab(scrolling(holding(column(content, STRETCH, margin=4)), sideways=True), title)
        preview = action(_("Try this page"), self._try)
        self._parts_of_page = (self.form, staging, preview)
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
        self.form.text.setFocus()

    def _state(self) -> Ready:
        return Ready(self._session.snapshot())

    def _change(self, **changes: Any) -> None:
        if (at := self._shown) >= 0:
            self.pages[at] = replace(self.pages[at], **changes)
            self.list.item(at).setText(self.pages[at].title)
            self._draft.write_soon()

    def _shown_page(self) -> Page:
        return self.pages[self._shown] if self._shown >= 0 else Page("", "", self._state(), "run")

    def _turn_page(self) -> None:
        self.form.read_numbers()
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
        self.pages, self._shown = [], -1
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
            remember_lesson_file(self._preferences, written)
            remember_source(self._preferences, draft, version)
            if isValid(self):  # it may have been closed in the meantime
                self._saved = _content_of(lesson)
                self._show_message(_("Saved as {path}").format(path=written), "good")
                then()

        def write(to: Path, progress: Progress) -> None:
            check_lesson(lesson, part_of(progress, 0, 0.5))  # what pupils get must open
            save_lesson(to, lesson, part_of(progress, 0.5, 1))

        saves.in_turn(partial(saves.write, path, write, known, saved, ask_about_conflict))

    def _may_leave_draft(self, after_saving: Then) -> bool:
        """Asks if the lesson is neither in its draft nor in a file."""
        self.form.read_numbers()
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
        for part in self._parts_of_page:
            part.setEnabled(at >= 0)
        self.form.show_page()
        self.staging.show_page(self._shown_page())

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            if self.form.read_numbers():
                action()
        except Problem as problem:
            self._show_message(say(problem), "warning")

    def _show_message(self, text: str, tone: str) -> None:
        self.message.setText(text)
        set_tone(self.message, tone)


def _content_of(lesson: Lesson) -> object:
    return lesson.title, lesson.pages, lesson.goal, lesson.assumes, lesson.summary
