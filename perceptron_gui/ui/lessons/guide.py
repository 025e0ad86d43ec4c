"""Leads through a lesson. The page is part of the document, so turning it can be undone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Slot

from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Document, Mode, Origin
from perceptron_gui.files.file_version import FileVersion, version_of
from perceptron_gui.files.lesson import Bookmark, Lesson
from perceptron_gui.playback.own_process import read
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edits import opening
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.carried_points import CarriedPoints, Start, set_up_with
from perceptron_gui.ui.lessons.checks import CHECKS


class Guide(QObject):
    def __init__(self, session: Session, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._preferences = session, preferences
        self.solved: set[Bookmark] = set()
        self._left_at: Bookmark | None = None
        self.files: WeakKeyDictionary[Lesson, FileVersion | None] = WeakKeyDictionary()  # as each was opened
        self._points, self._remembered = CarriedPoints(), session.experiment
        self._starts: WeakKeyDictionary[Origin, Start] = WeakKeyDictionary()  # of pages with carried points
        session.shown.connect(self._remember_points)
        session.shown.connect(self._check_task)

    def entries(self) -> Iterator[tuple[str, partial[None]]]:
        """For the menu."""
        from perceptron_gui.files.lesson_file import builtin_lessons

        for number, lesson in enumerate(builtin_lessons(), start=1):
            yield f"{number}  {lesson.words(lesson.title)}", partial(self._begin, lesson)
        key, _slash, page = self._preferences.get("lesson").partition("/")
        remembered = (
            Bookmark(each, int(page))
            for each in builtin_lessons()
            if each.key == key and page in map(str, range(len(each.pages)))
        )
        bookmark = self._left_at or next(remembered, None)
        if bookmark is not None and self._session.frame.bookmark is None:
            text = _("Go back to “{title}”, page {number}")
            yield (
                text.format(title=bookmark.lesson.words(bookmark.lesson.title), number=bookmark.number + 1),
                partial(self._turn_with_points, bookmark),
            )

    @Slot(object)
    def open_file(self, path: Path) -> None:
        from perceptron_gui.files.lesson_file import open_lesson

        def job(progress: Progress) -> tuple[FileVersion, Lesson]:
            return version_of(path), read(open_lesson, path, progress)

        def begin(version: FileVersion, lesson: Lesson) -> None:
            self.files[lesson] = version
            self._begin(lesson)
            self._preferences.remember(path)

        self._session.work(_("Reading {name}…").format(name=path.name), job, lambda result: begin(*result))

    def _begin(self, lesson: Lesson) -> None:
        self._points.forget()
        self.turn_to(Bookmark(lesson, 0))

    def turn_to(self, bookmark: Bookmark) -> None:
        """With the page's own points."""
        self._open(bookmark, bookmark.page.set_up().as_given())

    def _turn_with_points(self, bookmark: Bookmark) -> None:
        """With the points as they were left on any page that has the same data."""
        session, source = self._session, self._points.for_page(bookmark)
        if source is None:
            self.turn_to(bookmark)
            return
        shown = session.document.work

        def job(progress: Progress) -> tuple[Document, Start] | None:
            try:
                return set_up_with(bookmark, source, progress)
            except Problem:  # this page's model cannot calculate with these points
                return None

        def turn(result: tuple[Document, Start] | None) -> None:
            if session.document.work != shown:  # the user has done something else since
                return
            if result is None:
                self.turn_to(bookmark)
            else:
                origin = Origin(work=bookmark.page.set_up().work)
                document, self._starts[origin] = result
                self._open(bookmark, replace(document, origin=origin))

        session.work(_("Working out the change…"), job, turn)

    def start_of(self, bookmark: Bookmark) -> Start:
        """Of the page that is open."""
        return self._starts.get(self._session.frame.document.origin) or Start(bookmark.page.set_up().position)

    def _open(self, bookmark: Bookmark, document: Document) -> None:
        session = self._session
        session.choose_speed(0)
        session.point_at(has_practised=False)
        self.solved.discard(bookmark)

        def begin() -> None:
            session.select(case=document.case)
            if session.frame.is_practising and document.position == 0:
                session.step()

        session.edit(opening(document), then=begin, page=bookmark)
        self._left_at = bookmark
        if bookmark.lesson.key:
            self._preferences.set("lesson", f"{bookmark.lesson.key}/{bookmark.number}")

    def turn_by(self, pages: int) -> None:
        bookmark = self._session.frame.bookmark
        if bookmark is not None and 0 <= bookmark.number + pages < len(bookmark.lesson.pages):
            self._turn_with_points(replace(bookmark, number=bookmark.number + pages))

    def set_up_again(self) -> None:
        if (bookmark := self._session.frame.bookmark) is not None:
            self.turn_to(bookmark)

    def leave(self) -> None:
        self._session.edit(lambda frame: frame.document, page=None)

    def forward(self) -> None:
        """Page Down: the next phase or iteration and, once the page's steps are played, the next page."""
        session, frame = self._session, self._session.frame
        bookmark, player = frame.bookmark, session.player
        if bookmark is None or frame.revealed is not None:
            session.step()
        elif player.activity is Activity.RUNNING:
            session.move(Player.finish)
        elif player.activity is Activity.RESTORING or not self._has_more_to_play(bookmark):
            self.turn_by(1) if bookmark.number + 1 < len(bookmark.lesson.pages) else self._say_end()
        elif bookmark.page.play == "steps":
            session.step()
        else:
            session.move(Player.run if bookmark.page.play == "run" else Player.finish)

    def _say_end(self) -> None:
        self._session.notify(Notice(_("That was the last page."), "good"))

    def _has_more_to_play(self, bookmark: Bookmark) -> bool:
        page, player = bookmark.page, self._session.player
        if player.at_end or player.activity is Activity.SKIPPING:
            return False
        # An edit restarts the run. A page that began far into it must not then take hundreds of presses.
        played = player.destination - self.start_of(bookmark).position
        return page.play != "steps" or -page.steps <= played < page.steps

    def backward(self) -> None:
        """Page Up."""
        session, bookmark = self._session, self._session.frame.bookmark
        if bookmark is None:
            session.back()
        elif session.frame.step.number <= self.start_of(bookmark).position or session.frame.is_in(
            Mode.PRACTICE
        ):
            self.turn_by(-1)
        elif bookmark.page.play == "steps":
            session.back()
        else:
            session.seek(self.start_of(bookmark).position)

    @Slot(object)
    def _remember_points(self, frame: Frame) -> None:
        if frame.experiment is not self._remembered and (bookmark := frame.bookmark) is not None:
            self._remembered = frame.experiment
            if not frame.is_locked and is_on_page(frame):
                self._points.remember(bookmark, frame.experiment)

    @Slot(object)
    def _check_task(self, frame: Frame) -> None:
        bookmark = frame.bookmark
        if bookmark is None or (task := bookmark.page.task) is None or bookmark in self.solved:
            return
        # Points from other pages do not count towards those that this page asks for.
        value = task.value + (self.start_of(bookmark).extra_points if task.check == "points" else 0)
        if is_on_page(frame) and CHECKS[task.check].is_met(frame, value):
            self.solved.add(bookmark)


def is_on_page(frame: Frame) -> bool:
    """False once the pupil has turned to other data."""
    bookmark = frame.bookmark
    return (
        bookmark is not None
        and bookmark.page.set_up().experiment.data.lineage is frame.experiment.data.lineage
    )
