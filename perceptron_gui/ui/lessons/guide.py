"""Leads through a lesson. The page is part of the document, so turning it can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal, Slot

from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Document, Mode, Origin
from perceptron_gui.files.file_version import FileVersion
from perceptron_gui.files.homework.progress import ProgressStore
from perceptron_gui.files.homework.work import Work
from perceptron_gui.files.lesson import Bookmark, Lesson, Part
from perceptron_gui.files.questions.changes import changed
from perceptron_gui.files.questions.checks import condition_of
from perceptron_gui.files.questions.marking import Answer
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edits import opening
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.carried_points import CarriedPoints, set_up_with
from perceptron_gui.ui.lessons.open_page import OpenPage, OwnStart, moment_of
from perceptron_gui.ui.widgets.theme import look

MANY_NUMBERS = 20_000  # in a page's data. With more, it is worked out with progress and a way to cancel


class Guide(QObject):
    asked_for = Signal(str)  # one of the window's commands, by its key

    def __init__(self, session: Session, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._preferences = session, preferences
        self.files: WeakKeyDictionary[Lesson, FileVersion | None] = WeakKeyDictionary()  # as each was opened
        self.progress = ProgressStore(preferences.folder / "progress")
        self._of_class, self._of_preview = ProgressStore(), ProgressStore()
        self._previewed: Lesson | None = None
        self.unsent: dict[Bookmark, str] = {}  # what is typed or clicked, but not yet checked
        self.shows_everything = False
        self.revision = 0  # goes up whenever the page's panel has something new to show
        self._summary_after: Bookmark | None = None
        self.left_at: Bookmark | None = None
        self._left_with: dict[Bookmark, Document] = {}
        self._pages: WeakKeyDictionary[Origin, OpenPage] = WeakKeyDictionary()
        self._newest: OpenPage | None = None
        self.is_revealing = False
        self._points, self._remembered = CarriedPoints(), session.experiment
        session.shown.connect(self._remember_points)
        session.shown.connect(self._follow)

    # Beginning a lesson

    def place_in(self, lesson: Lesson) -> Bookmark:
        work = self.work_on(lesson).of(lesson)
        return Bookmark(lesson, 0 if work.is_finished else work.place)

    def begin(self, lesson: Lesson) -> None:
        """Where it was left."""
        self._points.forget()
        self._left_with.clear()
        self.turn_to(self.place_in(lesson))

    def forget_answers(self, lesson: Lesson) -> None:
        self._store(lesson).keep(lesson, Work.on(lesson))
        self.unsent.clear()

    def preview(self, bookmark: Bookmark) -> None:
        """As a pupil sees it who has not answered yet. Nothing is kept."""
        self._previewed, self._of_preview = bookmark.lesson, ProgressStore()
        self.turn_to(bookmark)

    def follow_language(self) -> None:
        """A built-in lesson goes over to the new language's notation."""
        if (bookmark := self._session.frame.bookmark) is not None and bookmark.lesson.key:
            from perceptron_gui.files.lesson_file import builtin_lessons

            for lesson in builtin_lessons():
                if lesson.key == bookmark.lesson.key and lesson is not bookmark.lesson:
                    self.turn_to(replace(bookmark, lesson=lesson))

    # The page that is open

    @property
    def page(self) -> OpenPage | None:
        frame = self._session.frame
        if frame.bookmark is None:
            return None
        for page in (self._pages.get(frame.document.origin), self._newest):
            if page is not None and page.situation.bookmark == frame.bookmark:
                return page
        self._newest = OpenPage.of(frame.bookmark)  # undo has led back to it
        return self._newest

    @property
    def is_on_page(self) -> bool:
        """False once the pupil has turned to other data."""
        page, data = self.page, self._session.frame.experiment.data
        if page is None:
            return False
        documents = [
            page.situation.document,
            *([page.situation.shown.document] if page.is_demonstrated else []),
        ]
        return any(
            each.data.lineage is data.lineage for document in documents for each in document.experiments
        )

    def _store(self, lesson: Lesson) -> ProgressStore:
        """What a class does on the projector is nobody's homework."""
        return (
            self._of_preview
            if lesson is self._previewed
            else self._of_class
            if look.is_projected
            else self.progress
        )

    def work_on(self, lesson: Lesson) -> Work:
        return self._store(lesson).work_on(lesson)

    @property
    def answer(self) -> Answer:
        bookmark = self._session.frame.bookmark
        return Answer() if bookmark is None else self.work_on(bookmark.lesson).answer_to(bookmark.key)

    @property
    def waits(self) -> bool:
        """For an answer. Until then, the run stands still."""
        page = self.page
        return (
            page is not None
            and page.marker is not None
            and not page.is_settled(self.answer)
            and self.is_on_page
        )

    @property
    def is_at_summary(self) -> bool:
        return self._summary_after is not None and self._summary_after == self._session.frame.bookmark

    @property
    def hidden_parts(self) -> frozenset[Part]:
        if (bookmark := self._session.frame.bookmark) is None or not self.is_on_page:
            return frozenset()
        shows = None if self.shows_everything else bookmark.page.shows
        withheld = bookmark.page.withholds if self.waits else ()
        return frozenset(
            part for part in Part if part in withheld or (shows is not None and part not in shows)
        )

    def show_everything(self, is_on: bool) -> None:
        self.shows_everything = is_on
        self._announce()

    def _announce(self) -> None:
        self.revision += 1
        self._session.refresh()

    def _keep(self, lesson: Lesson, work: Work) -> None:
        try:
            self._store(lesson).keep(lesson, work)
        except Problem:
            words = _(
                "Your answers cannot be kept on this computer. Hand them in before you close the window."
            )
            self._session.notify(Notice(words))

    def _record(self, page: OpenPage, answer: Answer) -> None:
        situation, bookmark = page.situation, page.situation.bookmark
        if page.marker is not None:
            answer = replace(answer, start=None if situation.is_own else situation.document)
        self._keep(bookmark.lesson, self.work_on(bookmark.lesson).with_answer(bookmark.key, answer))

    # Turning pages

    def turn_to(self, bookmark: Bookmark) -> None:
        """With the page's own set-up."""
        self._open(bookmark, None)

    def turn_with_changes(self, bookmark: Bookmark) -> None:
        """As the page before was left, if this one carries on. Else with the points of any page with its data."""
        page, here = bookmark.page, self._session.frame.bookmark
        if here is not None and self.is_on_page:
            self._left_with[here] = self._session.document
        before = self._left_with.get(replace(bookmark, number=bookmark.number - 1))
        if page.carry_on is not None:
            self._open(bookmark, (lambda _progress: changed(before, page.carry_on)) if before else None)
        elif page.question is None and (source := self._points.for_page(bookmark)) is not None:
            self._open(bookmark, partial(set_up_with, page, source))
        else:
            self.turn_to(bookmark)

    def _open(self, bookmark: Bookmark, start: OwnStart | None) -> None:
        session, lesson, shown = self._session, bookmark.lesson, self._session.document.work
        answer = self.work_on(lesson).answer_to(bookmark.key)
        if bookmark.page.question is not None and (answer.attempts or answer.was_shown):
            answered = answer.start  # its numbers stay those that were answered
            start = (lambda _progress: answered) if answered else None

        def job(progress: Progress) -> Document:
            page = OpenPage.of(bookmark, start, progress)
            is_own, page.is_explained = page.situation.is_own, page.is_settled(answer)
            page.has_carried_points = not is_own and bookmark.page.carry_on is None
            document = page.outcome(answer) if page.is_explained else page.situation.document
            work = bookmark.page.set_up().work if page.has_carried_points else document.work
            document = replace(document, origin=Origin(work=work))
            self._pages[document.origin] = page
            return document

        def begin() -> None:
            self._newest, self.left_at = self._pages.get(session.frame.document.origin), bookmark
            if self.work_on(lesson).place != bookmark.number:
                self._keep(lesson, replace(self.work_on(lesson), place=bookmark.number))
            if lesson.key:
                self._preferences.set("lesson", lesson.key)
            session.select(case=session.document.case)
            if session.frame.is_practising and session.document.position == 0:
                session.step()
            elif self._newest is not None and self._newest.is_settled(answer) and bookmark.page.plays:
                self._play(self._newest, Player.finish)  # to where its explanation is true

        def turn(document: Document) -> None:
            if session.document.work == shown:  # or else the user has done something else since
                session.edit(opening(document), then=begin, page=bookmark)

        self._summary_after, self.shows_everything, self.is_revealing = None, False, False
        self.revision += 1
        session.choose_speed(0)
        session.point_at(has_practised=False)
        is_large = not lesson.key and bookmark.page.set_up().experiment.data.values.size > MANY_NUMBERS
        if start is None and not is_large:
            session.edit(lambda _frame: job(session.edits.background.report), then=begin, page=bookmark)
        else:
            session.work(_("Working out the change…"), job, turn)

    def turn_by(self, pages: int) -> None:
        """After the last page comes the summary."""
        if (bookmark := self._session.frame.bookmark) is None:
            return
        lesson, number = bookmark.lesson, bookmark.number + pages
        if self.is_at_summary:
            self._summary_after = bookmark if pages > 0 else None
            self._announce()
        elif pages > 0 and self._runs_towards_verdict:
            self._session.move(Player.finish)
        elif number == len(lesson.pages):
            self._summary_after = bookmark
            self._keep(lesson, replace(self.work_on(lesson), is_finished=True))
            self._announce()
        elif number >= 0:
            self.turn_with_changes(replace(bookmark, number=number))

    @property
    def _runs_towards_verdict(self) -> bool:
        """Turning the page now would skip the reply to the pupil's answer."""
        page, is_running = self.page, self._session.player.activity is Activity.RUNNING
        return is_running and page is not None and page.marker is not None and not page.is_explained

    def set_up_again(self) -> None:
        if (bookmark := self._session.frame.bookmark) is not None:
            self.turn_to(bookmark)

    def leave(self) -> None:
        self._session.edit(lambda frame: frame.document, page=None)

    # Answering

    def note_click(self, attempt: str) -> None:
        if (bookmark := self._session.frame.bookmark) is not None:
            self.unsent[bookmark] = attempt
            self._announce()

    def commit(self, attempt: str) -> None:
        if (page := self.page) is not None and page.marker is not None and not page.is_settled(self.answer):
            page.marker.verdict(attempt)  # which refuses what is no answer to this question
            self._record(page, replace(self.answer, attempts=(*self.answer.attempts, attempt)))
            self._show_outcome(page) if page.is_settled(self.answer) else self._announce()

    def show_answer(self) -> None:
        """Of a question, or by demonstrating a task."""
        if (page := self.page) is not None:
            self._record(page, replace(self.answer, was_shown=True))
            self._show_outcome(page)

    def take_answer_back(self) -> None:
        if (page := self.page) is not None:
            self._record(page, Answer())
            self.turn_with_changes(page.situation.bookmark)

    def _show_outcome(self, page: OpenPage) -> None:
        session, answer = self._session, self.answer
        self.is_revealing, page.is_demonstrated, page.is_explained = True, True, False

        def outcome(frame: Frame) -> Document:
            document, old = page.outcome(answer), frame.document
            has_own_work = old.work != old.origin.work and old.experiment.data.is_edited
            # The page's own changes are nothing to save. The pupil's are, as before.
            origin = old.origin if has_own_work else Origin(work=document.work)
            self._pages[origin] = page
            return replace(document, origin=origin, zoom=document.zoom or old.zoom)

        def play() -> None:
            self.is_revealing = False
            self._play(page, Player.run)
            self.revision += 1
            if session.frame.is_in(Mode.PHASES) or session.player.activity is not Activity.IDLE:
                session.refresh()

        def failed(problem: Problem | None) -> None:
            self.is_revealing = False
            self._announce()
            if problem is not None:
                session.fail(problem)

        session.edit(outcome, then=play, failed=failed)

    def _play(self, page: OpenPage, run: Callable[[Player], None]) -> None:
        """`run` is the move for a page whose `play` is "run". Phases and practice are left to the user."""
        content, frame = page.situation.page, self._session.frame
        if not frame.is_in(Mode.PHASES) and not frame.is_practising:
            steps = partial(Player.go_to, position=page.first_position + content.steps)
            self._session.move({"run": run, "finish": Player.finish}.get(content.play, steps))

    @property
    def has_more_to_play(self) -> bool:
        page, player = self.page, self._session.player
        if page is None or player.at_end or player.activity is Activity.SKIPPING:
            return False
        # An edit restarts the run. A page that began far into it must not then take hundreds of presses.
        content, played = page.situation.page, player.destination - page.first_position
        return content.play != "steps" or -content.steps <= played < content.steps

    @Slot(object)
    def _remember_points(self, frame: Frame) -> None:
        if frame.experiment is not self._remembered and (bookmark := frame.bookmark) is not None:
            self._remembered = frame.experiment
            if not frame.is_locked and self.is_on_page:
                self._points.remember(bookmark, frame.experiment)

    @Slot(object)
    def _follow(self, frame: Frame) -> None:
        """Notes when the task is done, and when the explanation is due."""
        page = self.page
        if page is None or not self.is_on_page or frame.activity is Activity.RESTORING:
            return
        task = page.situation.page.task
        if task and not page.is_solved and page.situation.holds(condition_of(task), moment_of(frame)):
            page.is_solved = True
            self.revision += 1
            self._record(page, replace(self.answer, is_done=True))
        if not page.is_explained and not self.is_revealing and frame.activity is Activity.IDLE:
            is_played = not page.has_phases_left(frame) and not self.has_more_to_play
            if page.marker is not None:
                page.is_explained = not self.waits and (is_played or not frame.is_in(Mode.PHASES))
            else:
                page.has_had_more_to_play |= not is_played
                is_watched = page.is_demonstrated or (look.is_projected and page.has_had_more_to_play)
                page.is_explained = page.is_solved or (is_played and (task is None or is_watched))
            self.revision += page.is_explained
