"""Carries an experiment forward until its run ends."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from perceptron_gui.base.problem import Problem
from perceptron_gui.learning.experiment import Automatic, Experiment, Order
from perceptron_gui.learning.history import History, Recorder
from perceptron_gui.learning.learner import Anchors, Curve, Diverged, Ending, Outcome, State, Step
from perceptron_gui.learning.model import Model, SeparabilityTest

FOR_EVER = sys.maxsize


@dataclass(frozen=True, eq=False)
class Run:
    """What a trainer has done so far. It never changes, so any thread may read it."""

    model: Model
    history: History
    curves: Mapping[Curve, Sequence[float]]  # each may come to hold later epochs too
    endings: Mapping[int, Ending]  # by the iteration at which the run stopped
    obstacle: Problem | None
    halted: bool

    def __len__(self) -> int:
        return len(self.history)

    @property
    def experiment(self) -> Experiment:
        return self.model.experiment

    @property
    def per_epoch(self) -> int:
        return self.history.learner.schedule.per_epoch

    @property
    def ending(self) -> Ending | None:
        """How it stands at its newest iteration."""
        return self.endings.get(len(self))

    @property
    def last_step(self) -> Step:
        return self.history.step(len(self))


def _obstacle(experiment: Experiment) -> Problem | None:
    """Why there is nothing to learn yet, as on an empty sheet."""
    training = experiment.examples.training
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
        self, model: Model, anchors: Anchors | None = None, is_separable: SeparabilityTest | None = None
    ) -> None:
        self._model, self._experiment = model, (experiment := model.experiment)
        self._by_hand = experiment.order is Order.PICKED
        if self._by_hand and not model.learns_from_mistakes:
            raise Problem("Only the perceptron can learn from points picked by hand. Choose another order.")
        self._obstacle = _obstacle(experiment)
        learner = model.learner(anchors or {})
        self._known_to_reach = max(anchors or [0])
        self._recorder, self._stopping = Recorder(learner), model.stopping(learner, is_separable)
        self._per_epoch = learner.schedule.per_epoch
        self._limit = self._allowance = experiment.epochs
        self._may_stop_early = Automatic.EPOCHS in experiment.automatic
        self.passed: set[Outcome] = set()
        self._endings = {0: Ending(Outcome.LIMIT)} if self._limit == 0 and not self._by_hand else {}

    def __len__(self) -> int:
        return self._recorder.newest.iterations

    @property
    def run(self) -> Run:
        curves, endings = dict(self._stopping.curves), self._endings.copy()
        return Run(self._model, self._recorder.history, curves, endings, self._obstacle, self.halted)

    @property
    def ending(self) -> Ending | None:
        return self._endings.get(len(self))

    @property
    def halted(self) -> bool:
        """Whether `train` would do nothing."""
        done = len(self)
        if self._obstacle is not None or self._by_hand:
            return self._obstacle is not None or done >= len(self._experiment.picks)
        ending = self.ending
        return done >= self._limit * self._per_epoch or (
            ending is not None and ending.outcome not in self.passed
        )

    def train(self, stop: int = FOR_EVER) -> Self:
        """Trains until `stop` iterations are done, or the run ends."""
        while (done := len(self)) < stop and not self.halted:
            epoch = done // self._per_epoch + 1
            try:
                self._recorder.record(min(stop, epoch * self._per_epoch))
            except Diverged:
                self._endings[len(self)] = Ending(Outcome.DIVERGED)
                break
            if stop >= epoch * self._per_epoch:
                self._end_epoch(epoch, self._recorder.newest)
        return self

    def _end_epoch(self, epoch: int, state: State) -> None:
        ending = self._stopping.ending(epoch, state)
        if state.iterations < self._known_to_reach:  # on the machine that saved it, the run went on
            ending = None
        if (
            ending is None
            and self._may_stop_early
            and epoch < self._limit
            and self._stopping.is_enough(epoch, state)
        ):
            self._limit, self._allowance, self._may_stop_early = epoch, epoch, False
        if epoch == self._limit and not self._by_hand:
            self._endings[state.iterations] = ending or Ending(Outcome.LIMIT)
        elif ending is not None and ending.outcome not in self.passed:
            self._endings[state.iterations] = ending

    def go_on(self) -> None:
        """Lets a run pass its ending, up to the limit or for as many epochs again, unless it diverged."""
        ending = self.ending
        if ending is None or ending.outcome is Outcome.DIVERGED:
            return
        self.passed.add(ending.outcome)
        if len(self) >= self._limit * self._per_epoch:
            self._limit += max(self._allowance, 1)
