"""Leads through a lesson. The page is part of the document, so turning it can be undone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Slot

from perceptron_gui.files.lesson import Bookmark, Lesson
from perceptron_gui.playback.own_process import read
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.teaching.language import _
from perceptron_gui.ui.frame import PRACTICE, Frame
from perceptron_gui.ui.lessons.checks import CHECKS
from perceptron_gui.ui.notice import Notice
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.session import Session


class Guide(QObject):
    def __init__(self, session: Session, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._preferences = session, preferences
        self.solved: set[Bookmark] = set()
        self._left_at: Bookmark | None = None
        session.shown.connect(self._check_task)

    def entries(self) -> Iterator[tuple[str, partial[None]]]:
        """For the menu."""
        from perceptron_gui.files.lesson_file import builtin_lessons

        for number, lesson in enumerate(builtin_lessons(), start=1):
            yield f"{number}  {lesson.words(lesson.title)}", partial(self.turn_to, Bookmark(lesson, 0))
        key, _slash, page = self._preferences.get("lesson").partition("/")
        remembered = (
            Bookmark(each, int(page))
            for each in builtin_lessons()
            if each.key == key and page in map(str, range(len(each.pages)))
        )
        bookmark = self._left_at or next(remembered, None)
        if bookmark is not None and self._session.document.bookmark is None:
            text = _("Go back to “{title}”, page {number}")
            yield (
                text.format(title=bookmark.lesson.words(bookmark.lesson.title), number=bookmark.number + 1),
                partial(self.turn_to, bookmark),
            )

    @Slot(object)
    def open_file(self, path: Path) -> None:
        from perceptron_gui.files.lesson_file import open_lesson

        def begin(lesson: Lesson) -> None:
            self.turn_to(Bookmark(lesson, 0))
            self._preferences.remember(path)

        self._session.work(
            _("Reading {name}…").format(name=path.name), partial(read, open_lesson, path), begin
        )

    def turn_to(self, bookmark: Bookmark) -> None:
        session, document = self._session, bookmark.page.set_up()
        session.speed_is_chosen, session.pointer = False, replace(session.pointer, has_practised=False)
        self.solved.discard(bookmark)

        def begin() -> None:
            session.point_at(row=None, probe=None)
            if session.frame.is_practising and document.position == 0:
                session.step()

        session.edit(_("Turn the page"), replace(document, bookmark=bookmark).as_given(), then=begin)
        self._left_at = bookmark
        if bookmark.lesson.key:
            self._preferences.set("lesson", f"{bookmark.lesson.key}/{bookmark.number}")

    def turn_by(self, pages: int) -> None:
        bookmark = self._session.document.bookmark
        if bookmark is not None and 0 <= bookmark.number + pages < len(bookmark.lesson.pages):
            self.turn_to(replace(bookmark, number=bookmark.number + pages))

    def leave(self) -> None:
        self._session.edit(_("Leave the lesson"), replace(self._session.document, bookmark=None))

    def forward(self) -> None:
        """Page Down: the next phase or iteration and, once the page's steps are played, the next page."""
        session, frame = self._session, self._session.frame
        bookmark, player = frame.document.bookmark, session.player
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
        if player.at_end or player.activity is Activity.LEAPING:
            return False
        return page.play != "steps" or player.destination < page.set_up().position + page.steps

    def backward(self) -> None:
        """Page Up."""
        session, bookmark = self._session, self._session.document.bookmark
        if bookmark is None:
            session.back()
        elif session.frame.step.number <= bookmark.page.set_up().position or session.frame.shows(PRACTICE):
            self.turn_by(-1)
        elif bookmark.page.play == "steps":
            session.back()
        else:
            session.seek(bookmark.page.set_up().position)

    @Slot(object)
    def _check_task(self, frame: Frame) -> None:
        bookmark = frame.document.bookmark
        if bookmark is None or (task := bookmark.page.task) is None or bookmark in self.solved:
            return
        if is_on_page(frame) and CHECKS[task.check].is_met(frame, task.value):
            self.solved.add(bookmark)


def is_on_page(frame: Frame) -> bool:
    """False once the pupil has turned to other data."""
    bookmark = frame.document.bookmark
    return (
        bookmark is not None
        and bookmark.page.set_up().experiment.data.lineage is frame.experiment.data.lineage
    )
