"""One moment of a document's runs, from which earlier and later ones can be reached."""

from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron_gui.analysis.scores import Score, score
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.document import Document
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import Outcome, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.runs import Runs, Trainers
from perceptron_gui.learning.trainer import FOR_EVER, Run

ITERATIONS_AT_A_TIME = 100
MOST_ITERATIONS = 2_000_000


class Replay:
    """Trains a document's experiments as far as it is asked to."""

    def __init__(self, document: Document, progress: Progress = unwatched) -> None:
        self._document, self._progress = document, progress

    @cached_property
    def _trainers(self) -> Trainers:
        return self._document.trainers()

    def runs_to(self, stop: int, past_endings: bool = False) -> Runs:
        trainers = self._trainers
        advance = trainers.reach if past_endings else trainers.train
        while (done := trainers.length) < stop and advance(
            min(stop, done + ITERATIONS_AT_A_TIME)
        ).length > done:
            if done > MOST_ITERATIONS:
                raise Problem("A page can work ahead for at most {limit} iterations.", limit=MOST_ITERATIONS)
            self._progress(0)
        return trainers.runs


@dataclass(frozen=True, eq=False)
class Moment:
    document: Document
    runs: Runs
    replay: Replay
    row: int | None = None  # the point in question
    placed: Weights | None = None  # a pupil's line, in place of the run's
    has_practised: bool = False

    @staticmethod
    def of(document: Document, progress: Progress = unwatched) -> "Moment":
        replay = Replay(document, progress)
        return Moment(document, replay.runs_to(document.position, past_endings=True), replay)

    def after(self, iterations: int = FOR_EVER) -> "Moment":
        """Or at the run's end, if that comes first."""
        stop = max(self.document.position + iterations, 0)
        runs = self.replay.runs_to(stop)
        document = replace(self.document, position=min(stop, runs.length), revealed=None, answers=())
        return replace(self, document=document, runs=runs, placed=None)

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def run(self) -> Run:
        return self.runs[self.document.selected]

    @property
    def model(self) -> Model:
        return self.run.model

    @cached_property
    def step(self) -> Step:
        """The iteration being presented."""
        return self.run.history.step(self.runs.iteration(self.document.selected, self.document.position))

    @property
    def is_hidden(self) -> bool:
        """Whether that iteration's outcome is still to come."""
        return self.document.revealed is not None and self.step.number > 0

    @property
    def done(self) -> Step:
        return self.run.history.step(self.step.number - 1) if self.is_hidden else self.step

    @property
    def weights(self) -> Weights:
        return self.placed or self.done.after

    @property
    def kept(self) -> Weights:
        """Those that answer: the same, unless the best or the average is kept."""
        return self.placed or self.done.kept

    @property
    def outcome(self) -> Outcome | None:
        ending = None if self.is_hidden else self.run.endings.get(self.step.number)
        return ending.outcome if ending else None

    @cached_property
    def score(self) -> Score:
        return score(self.model, self.kept)

    def member(self, number: int) -> "Moment":
        """The same moment for another of the document's experiments, from 0."""
        return replace(self, document=replace(self.document, selected=number))

    # The point in question: one that is named, else the new case, else the one presented.

    @property
    def point(self) -> int:
        if self.row is None and self.document.case is not None:
            raise LookupError
        return int(self.step.rows[-1]) if self.row is None else self.row

    @property
    def inputs(self) -> tuple[Fraction, ...]:
        case = self.document.case
        return case if self.row is None and case is not None else self.experiment.inputs_of(self.point)

    @property
    def features(self) -> tuple[Fraction, ...]:
        return self.experiment.examples.features_exactly(self.inputs)

    @property
    def answering(self) -> Weights:
        """The presented point was answered before its update, as the arithmetic shows it."""
        is_presented = self.row is None and self.document.case is None and self.placed is None
        return self.step.before if is_presented else self.kept
