"""An edit shows at once. On large data, it is first worked out off the window's thread."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Slot

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.files.document import Document
from perceptron_gui.files.progress import Progress
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.models import scales_differ
from perceptron_gui.learning.problem import Problem
from perceptron_gui.playback.background import Background, Result
from perceptron_gui.playback.team import Team
from perceptron_gui.teaching.language import _

LARGE = 250_000  # numbers in a table, or among its features


def size_of(experiment: Experiment) -> int:
    return len(experiment.data) * max(len(experiment.data.columns), len(experiment.terms))


def _groundwork(experiment: Experiment) -> object:
    """Experiments that agree in this share all that is slow to work out."""
    points = (experiment.data, experiment.inputs, experiment.terms, experiment.standardise)
    return points, experiment.positive, experiment.targets, experiment.model, experiment.layer_sizes


def _team_for(document: Document, progress: Progress) -> Team:
    """What the first frame will ask for stays in the caches."""
    team = Team(document)
    progress(0.7)
    scales_differ(document.experiment)
    input_plane(document.experiment, document.shown_axes)
    return team


class Preparer(QObject):
    """Takes one edit at a time, since each builds on the one before."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self.background.cancelled.connect(self._drop_waiting)
        self.background.failed.connect(self._drop_waiting)
        self._gesture: Hashable = None
        self._waiting: Callable[[], None] | None = None

    def in_turn(self, edit: Callable[[], None], gesture: Hashable = None) -> None:
        """While one is under way, the newest move of the same drag waits, and any other edit is refused."""
        if not self.background.busy:
            self._gesture = gesture
            edit()
        elif gesture is not None and gesture == self._gesture:
            self._waiting = edit
        else:
            raise Problem("The last change is still being worked out. Wait for it, or cancel it.")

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

    def _start(self, job: Callable[[Progress], Result], take: Callable[[Result], object]) -> None:
        def done(result: Result) -> None:
            try:
                take(result)
                if not self.background.busy and (waiting := self._waiting) is not None:
                    self._waiting = None
                    waiting()
            except Problem as problem:
                self.background.failed.emit(problem)

        self.background.start(job, done, title=_("Working out the change…"))

    @Slot()
    def _drop_waiting(self) -> None:
        self._waiting = None
