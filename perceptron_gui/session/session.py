"""The open document and its runs. Views read frames from here, and hand their edits over."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from types import EllipsisType
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import HIDING_MODES, Document, Mode, Switches
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.soundness import check_experiments
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.runs import Trainers
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.playback.background import Background, Result
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edit_queue import EditQueue, QueuedEdit
from perceptron_gui.session.edits import Edit
from perceptron_gui.session.findings import finders
from perceptron_gui.session.frame import Frame, Pointer, Tool
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.saves import Saves
from perceptron_gui.session.undo import UndoStack, UndoStep

Then = Callable[[], object]
Opened = tuple[Document, Trainers | None]  # without trainers, the runs are the same as before


def nothing() -> None:
    pass


def _prepared(document: Document, earlier: Document) -> Opened:
    """What the first frame will ask for stays in the caches."""
    if document.position and (document.experiments, document.anchor) == (earlier.experiments, earlier.anchor):
        return document, None
    check_experiments(document)  # or its file would not open again
    trainers = document.trainers()
    scales_differ(document.experiment)
    input_plane(document.experiment, document.shown_axes)
    return document, trainers


class Session(QObject):
    shown = Signal(object)  # a new Frame
    noticed = Signal(object)  # a Notice, or None to take it away

    def __init__(self, document: Document, parent: QObject | None = None, analyses: bool = True) -> None:
        """A session that only paints another one's runs needs no `analyses` of its own."""
        super().__init__(parent)
        self.undo_stack, self.player, self.edits = UndoStack(self), Player(self), EditQueue(self)
        self.background, self.saves = Background(self), Saves(self.edits, self)
        self._finders = finders(self) if analyses else []
        self.long_work = (self.edits.background, self.background, self.saves.background)
        for changed in (self.player.moved, *(finder.found for finder in self._finders)):
            changed.connect(self.refresh)
        for background in (*self.long_work, *(finder.background for finder in self._finders)):
            background.failed.connect(self.fail)
        self.player.failed.connect(self.fail)
        self._is_writing = False
        self._notice: Notice | None = None
        self._pointer, self._own_switches = Pointer(), document.switches
        self._bookmark: Bookmark | None = None
        self._document = document  # its position is that of the iteration whose phases may be hidden
        self._frame: Frame
        self._open(document, document.trainers())

    @property
    def frame(self) -> Frame:
        return self._frame

    @property
    def document(self) -> Document:
        """As it stands, position included."""
        position = self.player.settled_position
        is_hidden = self._document.revealed is not None and self._document.position == position
        return (
            self._document
            if is_hidden
            else replace(self._document, position=position, revealed=None, answers=())
        )

    @property
    def experiment(self) -> Experiment:
        return self._document.experiment

    @property
    def pointer(self) -> Pointer:
        return self._pointer

    @property
    def notice(self) -> Notice | None:
        return self._notice

    @property
    def own_switches(self) -> Switches:
        """As the user has set them, whatever a lesson's page or a file has switched."""
        return self._own_switches

    def snapshot(self) -> Document:
        """As it is to be saved."""
        document = self.document
        return (
            document.anchored_at(self._frame.step) if document.position == self._frame.position else document
        )

    @Slot()
    def refresh(self) -> None:
        player = self.player
        findings = {
            question: answer for finder in self._finders for question, answer in finder.answers.items()
        }
        where = player.position, player.length, player.activity, player.speed
        self._frame = Frame(self.document, player.runs, *where, self._pointer, self._bookmark, findings)
        for finder in self._finders:
            finder.follow(self._frame)
        self.shown.emit(self._frame)

    def show_recorded(self, frame: Frame, position: int) -> None:
        self.player.show_recorded(frame.runs, position, frame.length)
        self._frame = replace(
            frame, document=replace(frame.document, position=position, revealed=None), position=position
        )
        self.shown.emit(self._frame)

    # Moving through the run

    def step(self) -> None:
        """Reveals what is hidden, else the next phase, else presents the next point."""
        document = self._document
        if document.revealed is not None and document.position == self.player.destination:
            is_last = self._frame.asks or document.revealed + 1 >= len(self._frame.explanation.phases)
            self.view(revealed=None if is_last else document.revealed + 1)
        else:
            self.player.step()
            self._hide(self.player.destination, 0)

    def back(self) -> None:
        frame = self._frame
        revealed = len(frame.explanation.phases) if frame.revealed is None else frame.revealed
        if frame.is_in(Mode.PHASES) and not frame.asks and frame.step.number and revealed:
            self.player.pause()
            self._hide(frame.step.number, revealed - 1)
        else:
            self.move(Player.back)

    def _hide(self, position: int, revealed: int) -> None:
        is_hiding = self._frame.is_in(Mode.PHASES) or self._frame.asks
        self._document = replace(
            self._document, position=position, revealed=revealed if is_hiding else None, answers=()
        )

    def move(self, command: Callable[[Player], None]) -> None:
        """Any other of the player's commands. They show whole iterations."""
        self._document = replace(self._document, revealed=None)
        command(self.player)
        if self.player.activity is Activity.RUNNING:
            self.refresh()

    def seek(self, position: int) -> None:
        self.move(lambda player: player.seek(position))

    def run_or_pause(self) -> None:
        self.move(Player.run if self.player.activity in (Activity.IDLE, Activity.STEPPING) else Player.pause)

    def choose_speed(self, speed: float) -> None:
        self.player.choose_speed(speed)
        self.refresh()

    def ask_the_class(self) -> None:
        """Switches it on, with the next point as the first question, or off."""
        self.toggle_mode(Mode.ASK)
        if self._frame.is_in(Mode.ASK) and self._frame.revealed is None and not self.player.at_end:
            self.step()

    # Changing the document

    def edit(
        self,
        edit: Edit,
        gesture: Hashable = None,
        then: Then = nothing,
        failed: Callable[[Problem | None], object] | None = None,
        page: Bookmark | EllipsisType | None = ...,
    ) -> None:
        """One undoable step, or part of one for as long as `gesture` stays the same. It may turn to a `page`.

        Edits are applied in order. `then` follows when this one shows. If it raises a `Problem` or is
        cancelled, nothing has changed, and `failed` is told in place of the user.
        """

        def begin() -> Callable[[], tuple[Document, Opened]]:
            frame = replace(self._frame, document=self.document)
            return lambda: (frame.document, _prepared(edit(frame), frame.document))

        def done(result: tuple[Document, Opened]) -> None:
            earlier, (document, trainers) = result
            before, bookmark = (self.document, self._bookmark), self._bookmark if page is ... else page
            if document is not earlier or bookmark != self._bookmark:
                is_new = (document.work, document.origin, bookmark) != (
                    earlier.work,
                    earlier.origin,
                    self._bookmark,
                )
                self._bookmark = bookmark
                self._open(document.with_view_changed(earlier, self.document), trainers)
                if is_new:
                    self.undo_stack.add(UndoStep(before, gesture))
            self.attempt(then)

        def not_done(error: Exception | None) -> None:
            if failed is not None and isinstance(error, Problem | None):
                failed(error)
            elif error is not None:
                self.fail(error)

        self.notify(None)
        self.edits.add(QueuedEdit(begin, done, not_done, gesture))

    def retrace(self, direction: int) -> None:
        """Undoes with −1, and redoes with +1."""
        stack = self.undo_stack

        def step() -> UndoStep | None:
            return stack.step_at(stack.index() + min(direction, 0))

        def begin() -> Callable[[], Opened | None]:
            other, shown = step(), self._document
            document = None if other is None else other.other[0]
            return lambda: None if document is None else _prepared(document, shown)

        def done(opened: Opened | None) -> None:
            if opened is not None and (other := step()) is not None:
                self._bookmark, other.other = other.other[1], (self.document, self._bookmark)
                stack.setIndex(stack.index() + direction)
                self._open(*opened)

        self.notify(None)
        self.edits.add(QueuedEdit(begin, done, lambda error: error and self.fail(error)))

    def _open(self, document: Document, trainers: Trainers | None) -> None:
        old, new, row = self.experiment, document.experiment, self._pointer.row
        if (old.data.lineage, old.inputs) != (new.data.lineage, new.inputs):
            self._pointer = Pointer() if len(new.data) else Pointer(tool=Tool.ADD, label=new.positive or 0)
        elif row is not None:
            self._pointer = replace(self._pointer, row=new.data.row_now(old.data, row))
        is_hiding = document.position and document.switches.modes & HIDING_MODES
        self._document = document if is_hiding else replace(document, revealed=None)
        self.player.selected = document.selected
        self.player.load(trainers, document.position)
        self.refresh()

    # Changing what is shown, which leaves the run alone

    def view(self, **changes: Any) -> None:
        inputs = self.experiment.inputs
        self._document = replace(self._document, **{"zoom": None} | changes if "axes" in changes else changes)
        if self.experiment.inputs != inputs:  # another of the runs that are compared
            self._document = replace(self._document, case=None, zoom=None)
        self._pointer = replace(self._pointer, row=None) if "selected" in changes else self._pointer
        self.player.selected, modes = self._document.selected, self._document.switches.modes
        if Mode.EDIT not in modes:
            self._pointer = replace(self._pointer, tool=Tool.POINT)
        if not modes & HIDING_MODES:
            self._document = replace(self._document, revealed=None)
        self.refresh()

    def switch(self, change: Callable[[Switches], Switches]) -> None:
        self._own_switches = change(self._own_switches)
        self.view(switches=change(self._document.switches))

    def toggle(self, overlay: str) -> None:
        self.switch(partial(Switches.with_overlay, key=overlay, is_on=not self._frame.shows(overlay)))

    def toggle_mode(self, mode: Mode) -> None:
        self.switch(partial(Switches.with_mode, mode=mode, is_on=not self._frame.is_in(mode)))

    def point_at(self, **changes: Any) -> None:
        self._pointer = replace(self._pointer, **changes)
        if self._pointer != self._frame.pointer:
            self.refresh()

    def select(self, row: int | None = None, case: tuple[Fraction, ...] | None = None) -> None:
        """A point, a new case or neither."""
        if (row, case) != (self._pointer.row, self._document.case):
            self._pointer = replace(self._pointer, row=row)
            self.view(case=case)

    # Messages and slow work

    def work(
        self,
        title: str,
        job: Callable[[Progress], Result],
        done: Callable[[Result], object],
        is_output: bool = False,
    ) -> None:
        """Off this thread, with progress and a way to cancel. It replaces other work, but never output."""
        if self.background.busy and self._is_writing:
            self.notify(Notice(_("A file is still being written. Wait for it, or cancel it.")))
            return
        self._is_writing = is_output
        self.background.start(job, lambda result: self.attempt(lambda: done(result)), title=title)

    def notify(self, notice: Notice | None) -> None:
        if notice != self._notice:
            self._notice = notice
            self.noticed.emit(notice)

    @Slot(object)
    def fail(self, error: Exception) -> None:
        """Shows a `Problem`. Anything else is a bug, and goes to the exception hook."""
        if not isinstance(error, Problem):
            raise error
        self.notify(Notice(say(error)))

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Problem as problem:
            self.fail(problem)
