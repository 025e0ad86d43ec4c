"""Carries an experiment forward until its run ends."""

import sys
from collections.abc import Callable, Mapping, Sequence

from perceptron_gui.learning.anchored import AnchoredDescent, Anchors
from perceptron_gui.learning.descent import GradientDescent
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Automatic, Experiment, Model, Order
from perceptron_gui.learning.fit import Fit, fit_of
from perceptron_gui.learning.history import History
from perceptron_gui.learning.learner import Curve, Diverged, Ending, Learner, Outcome
from perceptron_gui.learning.perceptron import Perceptron
from perceptron_gui.learning.problem import Problem

FOR_EVER = sys.maxsize
SMALL_TABLE = 100  # points. So few run until their cycle shows
# A larger table that no line separates gets this much work by default, which takes about a third of a second.
WORK_WITHOUT_A_LINE = 80_000
# And gradient descent this many points × weights, if its fit is good by then.
WORK_FOR_A_GOOD_FIT = 200_000_000


def _learner(experiment: Experiment, anchors: Anchors) -> Learner:
    if experiment.model is Model.PERCEPTRON:
        return Perceptron(experiment)
    return AnchoredDescent(experiment, anchors) if anchors else GradientDescent(experiment)


def obstacle(experiment: Experiment) -> Problem | None:
    """Why there is nothing to learn yet, as on an empty sheet."""
    training = examples_of(experiment).training
    if len(training) == 0:
        return Problem("There are no points to learn from.")
    if experiment.classifies:
        classes = experiment.data.labels if experiment.positive is None else experiment.should_fire
        classes = classes[training] if len(training) < len(classes) else classes
        is_exercise = len(experiment.data) == 1 and not experiment.data.is_edited  # one update by hand
        if classes.min() == classes.max() and not is_exercise:
            return Problem("All points are of one class. Learning to tell classes apart needs two.")
    return None


class Trainer:
    def __init__(
        self,
        experiment: Experiment,
        anchors: Anchors | None = None,
        is_separable: Callable[[Experiment], bool | None] | None = None,
    ) -> None:
        """`is_separable` is asked once, when a perceptron's run with the default limit has grown long."""
        self.experiment = experiment
        self.obstacle = obstacle(experiment)
        learner = _learner(experiment, anchors or {})
        self._known_to_reach = max(anchors or [0])
        self.history = History(learner)
        self.per_epoch = learner.schedule.per_epoch
        self._referee = learner.referee()
        self._by_hand = experiment.order is Order.PICKED
        self._limit = self._allowance = experiment.epochs
        may_stop_early = (
            experiment.model is Model.PERCEPTRON
            and Automatic.EPOCHS in experiment.automatic
            and self.per_epoch > SMALL_TABLE
        )
        self._is_separable = is_separable if may_stop_early else None
        self._next_look_at_fit = FOR_EVER
        if experiment.model is not Model.PERCEPTRON and Automatic.EPOCHS in experiment.automatic:
            self._next_look_at_fit = (
                WORK_FOR_A_GOOD_FIT // (max(len(experiment.data), 1) * experiment.weight_count) + 1
            )
        self.passed: set[Outcome] = set()
        self.endings: dict[int, Ending] = {}  # by the iteration at which the run stopped
        if self._limit == 0 and not self._by_hand:
            self.endings[0] = Ending(Outcome.LIMIT)

    @property
    def ending(self) -> Ending | None:
        """How the run stands at its newest iteration."""
        return self.endings.get(len(self.history))

    @property
    def curves(self) -> Mapping[Curve, Sequence[float]]:
        return self._referee.curves

    @property
    def halted(self) -> bool:
        """Whether `train` would do nothing."""
        if self.obstacle is not None:
            return True
        if self._by_hand:
            return len(self.history) >= len(self.experiment.picks)
        ending = self.ending
        at_limit = len(self.history) >= self._limit * self.per_epoch
        return at_limit or (ending is not None and ending.outcome not in self.passed)

    def train(self, stop: int = FOR_EVER) -> None:
        """Trains until `stop` iterations are done, or the run ends."""
        history, per_epoch = self.history, self.per_epoch
        while (done := history.newest.iterations) < stop and not self.halted:
            epoch = done // per_epoch + 1
            try:
                history.record(min(stop, epoch * per_epoch))
            except Diverged:
                self.endings[len(history)] = Ending(Outcome.DIVERGED)
                return
            if stop >= epoch * per_epoch:
                self._end_epoch(epoch)

    def _end_epoch(self, epoch: int) -> None:
        ending = self._referee.judge(epoch, self.history.newest)
        if len(self.history) < self._known_to_reach:  # on the machine that saved it, the run went on
            ending = None
        if ending is None and self._is_separable and self._work() > WORK_WITHOUT_A_LINE:
            if not self._is_separable(self.experiment):
                self._limit = self._allowance = epoch
            self._is_separable = None
        if ending is None and epoch == self._next_look_at_fit < self._limit:
            if fit_of(self.experiment, self.history.newest.weights) in (Fit.PERFECT, Fit.GOOD):
                self._limit = self._allowance = epoch
            else:
                self._next_look_at_fit *= 2
        if epoch == self._limit and not self._by_hand:
            self.endings[len(self.history)] = ending or Ending(Outcome.LIMIT)
        elif ending is not None and ending.outcome not in self.passed:
            self.endings[len(self.history)] = ending

    def _work(self) -> float:
        """In updates of two weights, so that it is the same on every machine. Scans cost far less."""
        state, features = self.history.newest, len(self.experiment.terms)
        return state.corrections * (features + 4) / 6 + state.iterations * (features + 8) / 500

    def go_on(self) -> None:
        """Lets a run pass its ending, up to the limit or for as many epochs again, unless it diverged."""
        ending = self.ending
        if ending is None or ending.outcome is Outcome.DIVERGED:
            return
        self.passed.add(ending.outcome)
        if len(self.history) >= self._limit * self.per_epoch:
            self._limit += max(self._allowance, 1)
