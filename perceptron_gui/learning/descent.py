"""The learner for every model that is trained by gradient descent."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.learning.backpropagation import update
from perceptron_gui.learning.descent_referee import DescentReferee, Yardstick
from perceptron_gui.learning.exact import Floats, Weights, approximate
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.learner import Diverged, Referee
from perceptron_gui.learning.network import Network
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.schedule import Schedule

BATCHES_AT_A_TIME = 256


class GradientDescent:
    def __init__(self, experiment: Experiment) -> None:
        if experiment.order is Order.PICKED:
            raise Problem("Only the perceptron can learn from points picked by hand. Choose another order.")
        self._experiment = experiment
        self._network = Network(experiment)
        self._rates = np.where(self._network.learned, approximate(experiment.rate), 0.0)
        self.schedule = Schedule(experiment, examples_of(experiment).training)
        self._is_one_batch = self.schedule.per_epoch == 1 and experiment.order is Order.LISTED
        self.start = self._network.checked(experiment.first_weights) + 0.0  # adding 0 turns −0 into 0
        self._yardstick = Yardstick(self._network, self.start)

    def corrections(self, weights: Floats, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Floats]]:
        """Presents the batches in turn, and yields the weights after each."""
        if self._is_one_batch and first < stop:
            points = self._network.task.training
            yield 0, self._descend(weights, points.x, points.t)
            return
        points, batch = self._network.task.all, self.schedule.batch
        # A replay may stop after one iteration, so a long epoch is fetched piece by piece.
        for begin in range(first, stop, BATCHES_AT_A_TIME):
            end = min(begin + BATCHES_AT_A_TIME, stop)
            rows = self.schedule.rows(epoch, begin, end)
            x, t = points.x[rows], points.t[rows]
            for iteration, row in enumerate(range(0, len(x), batch), begin):
                weights = self._descend(weights, x[row : row + batch], t[row : row + batch])
                yield iteration, weights

    @np.errstate(all="ignore")  # a huge rate may overflow, but such weights are never handed on
    def _descend(self, weights: Floats, x: Floats, t: Floats) -> Floats:
        signals, slopes = self._network.there_and_back(weights, x, t)
        new_weights = update(weights, slopes.gradient, self._rates)
        if self._yardstick.has_run_away(signals.outputs, t) or not self._network.can_take(new_weights):
            raise Diverged
        return weights if new_weights.tobytes() == weights.tobytes() else new_weights

    def readable(self, weights: Floats) -> Weights:
        return tuple(weights.tolist())

    def floats(self, weights: Floats) -> Floats:
        return weights

    def referee(self) -> Referee:
        return DescentReferee(self._experiment, self._network, self.schedule, self._yardstick, self.start)
