"""The open document and its run. Views read frames from here, and send their edits here."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis.pocket import Best
from perceptron_gui.analysis.proof import Proof
from perceptron_gui.files.document import Document
from perceptron_gui.files.progress import Progress
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.revise import restarted, resumed
from perceptron_gui.playback.background import Background, Result
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.playback.team import Team
from perceptron_gui.teaching.language import _, say
from perceptron_gui.ui.follower import Follower
from perceptron_gui.ui.frame import ASK, EDIT, PHASES, PRACTICE, Frame, Pointer, Tool
from perceptron_gui.ui.notice import Notice
from perceptron_gui.ui.preparer import Preparer, size_of
from perceptron_gui.ui.saves import Saves
from perceptron_gui.ui.undo import Edit, UndoStack

Then = Callable[[], object]


def nothing() -> None:
    pass


class Session(QObject):
    shown = Signal(object)  # a new Frame
    noticed = Signal(object)  # a Notice, or None to take it away

    def __init__(self, document: Document, parent: QObject | None = None, team: Team | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = UndoStack(self)
        self.player = Player(Team(document) if team is None else team, self)
        self.player.moved.connect(self.refresh)
        self.player.failed.connect(self.fail)
        self.preparer, self.background = Preparer(self), Background(self)
        self.preparer.taken_up.connect(partial(self.notify, None))
        self.saves = Saves(self.preparer, self)
        self.long_work = (self.preparer.background, self.background, self.saves.background)
        for work in (self.preparer, self.background, self.saves.background):
            work.failed.connect(self.fail)
        self._is_writing = False
        self.notice: Notice | None = None
        self.pointer = Pointer()
        self.answer: tuple[object, Proof] | None = None
        self.found_best: tuple[object, Best] | None = None
        self.own_overlays = document.overlays  # as the user has switched them, whatever a lesson's page shows
        self.speed_is_chosen = False  # until it is, the speed suits itself to the data
        self._hidden: tuple[int, int] | None = None  # an iteration, and how many of its phases are shown
        self.answers: tuple[str, ...] = ()  # typed in practice, for the hidden iteration
        self._document: Document = document
        self.frame: Frame
        self._open(document, self.player.team)

    @property
    def document(self) -> Document:
        """As it stands, position included."""
        restoring = self.player.activity is Activity.RESTORING
        position = self.player.destination if restoring else self.player.position
        revealed = self._hidden[1] if self._hidden is not None and self._hidden[0] == position else None
        answers = () if revealed is None else self.answers
        return replace(
            self._document, position=position, case=self.pointer.probe, revealed=revealed, answers=answers
        )

    @property
    def experiment(self) -> Experiment:
        return self._document.experiment

    def snapshot(self) -> Document:
        """As it is to be saved."""
        document = self.document
        return (
            document.anchored_at(self.frame.step) if document.position == self.frame.step.number else document
        )

    def follow(
        self,
        widget: QWidget,
        show: Callable[[Frame], None],
        key: Callable[[Frame], object] | None = None,
        when: Callable[[Frame], bool] | None = None,
    ) -> None:
        """Calls `show` for each frame, or each new `key`, while the widget is visible and `when` holds."""
        self.shown.connect(Follower(widget, lambda: self.frame, show, key, when).catch_up)

    @Slot()
    def refresh(self) -> None:
        player = self.player
        hidden = self._hidden is not None and self._hidden[0] == player.position
        revealed = self._hidden[1] if self._hidden and hidden else None
        if not hidden and player.activity not in (Activity.STEPPING, Activity.RESTORING):
            self._hidden = None
        document = replace(self._document, position=player.position)
        self.frame = Frame(
            document,
            player.team,
            player.length,
            player.activity,
            revealed,
            self.pointer,
            player.is_racing,
            self.answer,
            self.found_best,
        )
        self.shown.emit(self.frame)

    # Moving through the run

    def step(self) -> None:
        """Reveals what is hidden, else the next phase, else presents the next point."""
        if self._hidden is not None:
            number, revealed = self._hidden
            phases = len(self.frame.explanation.phases)
            self._hidden = None if self._asks or revealed + 1 >= phases else (number, revealed + 1)
            self.refresh()
            return
        self.player.step()
        self.hide_phases(self.player.destination, 0)

    def back(self) -> None:
        frame = self.frame
        revealed = len(frame.explanation.phases) if frame.revealed is None else frame.revealed
        if frame.shows(PHASES) and not self._asks and frame.step.number and revealed:
            self.player.pause()
            self.hide_phases(frame.step.number, revealed - 1)
        else:
            self.move(Player.back)

    def move(self, command: Callable[[Player], None]) -> None:
        """Any other of the player's commands. They show whole iterations."""
        self._hidden = None
        command(self.player)
        if self.player.activity is Activity.RUNNING:
            self.refresh()

    def seek(self, position: int) -> None:
        self.move(lambda player: player.seek(position))

    def run_or_pause(self) -> None:
        resting = self.player.activity in (Activity.IDLE, Activity.STEPPING)
        self.move(Player.run if resting else Player.pause)

    def reset(self) -> None:
        """Back to the original start. Where that drops an edit's resume point, it can be undone."""
        experiments = tuple(replace(each, resume=(), picks=()) for each in self._document.experiments)
        document = replace(self._document, experiments=experiments, position=0, anchor=None)
        if experiments == self._document.experiments:
            self._open(document)
        else:
            self.edit(_("Reset"), document)

    def ask_the_class(self) -> None:
        """Switches it on, with the next point as the first question, or off."""
        self.toggle(ASK)
        if self.frame.shows(ASK) and self._hidden is None and not self.player.at_end:
            self.step()

    @property
    def _asks(self) -> bool:
        return self.frame.shows(ASK) or self.frame.is_practising

    def hide_phases(self, number: int, revealed: int) -> None:
        if self.frame.shows(PHASES) or self._asks:
            self._hidden, self.answers = (number, revealed), ()

    # Changing the document

    def edit(
        self, description: str, document: Document, gesture: Hashable = None, then: Then = nothing
    ) -> None:
        """One undoable step, or part of one for as long as `gesture` stays the same.

        A `Problem` is raised before anything has changed. On large data the edit may take a while, so what
        depends on it belongs in `then`.
        """
        earlier = self._document

        def take(team: Team | None) -> None:
            before = self.document
            self._open(document.with_switches_changed(earlier, before), team)
            self.undo_stack.add(Edit(description, before, self._swap, gesture))
            then()

        self.preparer.in_turn(lambda: self.preparer.prepare(document, earlier, take))

    def revise(
        self,
        description: str,
        revision: Callable[[Experiment], Experiment],
        gesture: Hashable = None,
        then: Then = nothing,
        size: int = 0,
        **view: Any,
    ) -> None:
        """An edit that takes a pass over the points to work out, or over `size` new numbers."""

        def take(revised: Experiment) -> None:
            self.edit(description, replace(self._document.with_experiment(revised), **view), gesture, then)

        def begin() -> None:
            experiment = self.experiment
            self.preparer.work_out(max(size, size_of(experiment)), partial(revision, experiment), take)

        self.preparer.in_turn(begin)

    def resume_with(self, description: str, **changes: Any) -> None:
        """An edit of a setting that keeps the line where it is."""
        if self.frame.is_single:
            revised = resumed(self.experiment, self.frame.weights, **changes)
            self.edit(description, self.document.with_experiment(revised))
        else:
            self.restart_with(description, **changes)

    def restart_with(self, description: str, **changes: Any) -> None:
        """An edit after which the run starts again."""
        self.revise_each(description, partial(restarted, **changes))

    def revise_each(self, description: str, revision: Callable[[Experiment], Experiment]) -> None:
        if self.frame.is_single:
            self.revise(description, revision)
        else:
            experiments = tuple(map(revision, self._document.experiments))
            self.edit(description, replace(self._document, experiments=experiments, position=0))

    def undo(self) -> None:
        self.preparer.in_turn(lambda: self._retrace(-1, self.undo_stack.undo), "undo")

    def redo(self) -> None:
        self.preparer.in_turn(lambda: self._retrace(0, self.undo_stack.redo), "undo")

    def _retrace(self, offset: int, go: Then) -> None:
        if (edit := self.undo_stack.edit_at(self.undo_stack.index() + offset)) is not None:
            self.preparer.prepare(edit.other, self._document, lambda team: go())

    def view(self, **changes: Any) -> None:
        """Changes what is shown, and leaves the run alone."""
        self._document = replace(self._document, **{"zoom": None} | changes if "axes" in changes else changes)
        self.player.selected = self._document.selected
        if EDIT not in self._document.overlays:
            self.pointer = replace(self.pointer, tool=Tool.POINT)
        if not self._document.overlays & {ASK, PHASES, PRACTICE}:
            self._hidden = None
        self.refresh()

    def toggle(self, overlay: str) -> None:
        overlays = self._document.overlays ^ {overlay}
        self.own_overlays = self.own_overlays - {overlay} | overlays & {overlay}
        self.view(overlays=overlays)

    def _open(self, document: Document, team: Team | None = None) -> None:
        if team is None:
            is_same_run = (document.experiments, document.anchor) == (
                self._document.experiments,
                self._document.anchor,
            )
            team = self.player.team if is_same_run and document.position else Team(document)
        self._keep_pointer_valid(self.experiment, document)
        if document.case is not None:
            self.pointer = replace(self.pointer, probe=document.case, row=None)
        is_hidden = (
            document.revealed is not None
            and document.position
            and document.overlays & {ASK, PHASES, PRACTICE}
        )
        self._hidden = (document.position, document.revealed or 0) if is_hidden else None
        self.answers = document.answers
        self._document = replace(document, case=None, revealed=None, answers=())
        self.player.selected = document.selected
        self.player.load(team, document.position)
        self.refresh()

    def _swap(self, document: Document) -> Document:
        left = self.document
        self._open(document)
        return left

    def point_at(self, **changes: Any) -> None:
        self.pointer = replace(self.pointer, **changes)
        if self.pointer != self.frame.pointer:
            self.refresh()

    def _keep_pointer_valid(self, old: Experiment, document: Document) -> None:
        new = document.experiment
        if (old.data.lineage, old.inputs) != (new.data.lineage, new.inputs):
            is_blank = len(new.data) == 0
            self.pointer = Pointer(tool=Tool.ADD, label=new.positive or 0) if is_blank else Pointer()
        elif len(new.data) < len(old.data):
            self.pointer = replace(self.pointer, row=None)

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
        if notice != self.notice:
            self.notice = notice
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
