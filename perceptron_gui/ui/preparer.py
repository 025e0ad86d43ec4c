"""An edit shows at once. On large data, it is first worked out off the window's thread."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal, Slot

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.files.document import Document
from perceptron_gui.files.progress import Progress
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.playback.background import Background, Result
from perceptron_gui.playback.team import Team
from perceptron_gui.teaching.language import _

LARGE = 250_000  # numbers in a table, or among its features


def size_of(experiment: Experiment) -> int:
    return len(experiment.data) * max(len(experiment.data.columns), len(experiment.terms))


def _groundwork(experiment: Experiment) -> object:
    """Experiments that agree in this share all that is slow to work out."""
    points = (
        experiment.data,
        experiment.inputs,
        experiment.terms,
        experiment.standardise,
        experiment.rescaling,
    )
    return points, experiment.positive, experiment.targets, experiment.model, experiment.layer_sizes


def _team_for(document: Document, progress: Progress) -> Team:
    """What the first frame will ask for stays in the caches."""
    team = Team(document)
    progress(0.7)
    scales_differ(document.experiment)
    input_plane(document.experiment, document.shown_axes)
    return team


class TooSoon(Problem):
    """An edit that came before the last one was done."""


class Preparer(QObject):
    """Takes one edit at a time, since each builds on the one before."""

    taken_up = Signal()  # the user's next edit
    settled = Signal()  # slow edits are over, however they ended
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self.background.cancelled.connect(self._give_up)
        self.background.failed.connect(self._fail)
        self._series = ""
        self._waiting: deque[tuple[Callable[[], object], Hashable]] = deque()
        self._is_within_edit = False

    @property
    def busy(self) -> bool:
        return self.background.busy or bool(self._waiting)

    def in_turn(self, edit: Callable[[], object], series: str = "", gesture: Hashable = None) -> None:
        """Edits of one `series` still mean the same after each other, so they wait. Others are refused.

        Of the moves of one `gesture`, only the newest waits.
        """
        if self._is_within_edit and not self.background.busy:
            edit()
        elif not self.busy:
            self._series = series
            self.taken_up.emit()
            self._perform(edit)
        elif series and series == self._series:
            if gesture is not None and self._waiting and self._waiting[-1][1] == gesture:
                self._waiting.pop()
            self._waiting.append((edit, gesture))
        else:
            raise TooSoon(
                "That was not done, as the change before it was still being worked out. Try it again."
            )

    def work_out(self, size: int, work: Callable[[], Result], take: Callable[[Result], None]) -> None:
        if size > LARGE:
            self._start(lambda progress: work(), take)
        else:
            take(work())

    def prepare(self, document: Document, shown: Document, take: Callable[[Team | None], object]) -> None:
        """Without a team, making one will be quick."""
        new = document.experiment
        if size_of(new) > LARGE and _groundwork(new) != _groundwork(shown.experiment):
            self._start(partial(_team_for, document), take)
        else:
            take(None)

    def _perform(self, edit: Callable[[], object]) -> None:
        self._is_within_edit = True
        try:
            edit()
        finally:
            self._is_within_edit = False

    def _start(self, job: Callable[[Progress], Result], take: Callable[[Result], object]) -> None:
        def done(result: Result) -> None:
            self._waiting.appendleft((partial(take, result), None))
            self._go_on()

        self.background.start(job, done, title=_("Working out the change…"))

    def _go_on(self) -> None:
        while self._waiting and not self.background.busy:
            try:
                self._perform(self._waiting.popleft()[0])
            except Exception as error:
                self.failed.emit(error)
        if not self.busy:
            self.settled.emit()

    @Slot(object)
    def _fail(self, error: Exception) -> None:
        self.failed.emit(error)
        self._go_on()

    @Slot()
    def _give_up(self) -> None:
        self._waiting.clear()
        self.settled.emit()
