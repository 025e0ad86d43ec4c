"""What the learners share that calculate in whole numbers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import exact, in_whole_numbers
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import State
from perceptron_gui.learning.ratios import Ratios
from perceptron_gui.learning.schedule import Schedule


class ExactLearner(ABC):
    """Inputs and weights are scaled to whole numbers, so a sum that is 0 on paper is 0 here."""

    def __init__(self, experiment: Experiment) -> None:
        self.schedule, self.rows = Schedule(experiment), experiment.examples.whole
        (rate, *start), self.scale = in_whole_numbers(
            [exact(experiment.rate) / self.rows.scale, *experiment.first_weights]
        )
        self.start: Any = tuple(start)
        # One for each of a neuron's weights: η, or 0 for an offset that is fixed.
        self.rates = (*[rate] * len(experiment.terms), 0 if experiment.convention.fixed_offset else rate)
        self.largest_start = max(map(abs, start))
        self.largest_change = 2 * rate * max(self.rows.reach) * self.schedule.batch  # of a weight, at a time

    @abstractmethod
    def corrections(self, w: Any, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Any]]: ...

    @abstractmethod
    def has_same_weights(self, before: Any, after: Any, /) -> bool: ...

    def weights(self, state: State) -> Ratios:
        return Ratios(state.memory, self.scale)

    kept = weights

    def floats(self, state: State) -> Floats:
        return np.asarray(self.weights(state))
