"""The learner for every model that is trained by gradient descent."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import Weights, approximate
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Anchors, Diverged, State
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.models.descent import rule
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.stopping import LossScale

BATCHES_AT_A_TIME = 256


class GradientDescent:
    def __init__(self, network: DenseNetwork, anchors: Anchors) -> None:
        """Floats differ in their last bits between machines, and a long run magnifies that. So the replay of a
        saved run is given the stored weights at the saved step, its `anchors`, and goes on from those.
        """
        self._network, experiment = network, network.experiment
        self._rates = np.where(network.learned, approximate(experiment.rate), 0.0)
        self.schedule = Schedule(experiment)
        self._is_one_batch = self.schedule.per_epoch == 1 and experiment.order is Order.LISTED
        self.start = network.checked(experiment.first_weights) + 0.0  # adding 0 turns −0 into 0
        self.loss_scale = LossScale(network, self.start)
        self._anchors = {number: network.checked(weights) for number, weights in anchors.items()}

    def corrections(self, weights: Floats, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Floats]]:
        earlier, last_anchor = epoch * self.schedule.per_epoch, max(self._anchors, default=0)
        for iteration, x, t in self._batches(epoch, first, stop):
            number = earlier + iteration + 1
            try:
                weights = self._anchors[number] if number in self._anchors else self._descend(weights, x, t)
            except Diverged:
                if number > last_anchor:  # else the saved run is known to have got further
                    raise
            yield iteration, weights

    def _batches(self, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Floats, Floats]]:
        points, batch = self._network.points, self.schedule.batch
        if self._is_one_batch and first < stop:
            yield 0, points.training.x, points.training.t
            return
        # A replay may stop after one iteration, so a long epoch is fetched piece by piece.
        for begin in range(first, stop, BATCHES_AT_A_TIME):
            some = points.all[self.schedule.rows(epoch, begin, min(begin + BATCHES_AT_A_TIME, stop))]
            for iteration, row in enumerate(range(0, len(some), batch), begin):
                yield iteration, some.x[row : row + batch], some.t[row : row + batch]

    @np.errstate(all="ignore")  # a huge rate may overflow, but such weights are never handed on
    def _descend(self, weights: Floats, x: Floats, t: Floats) -> Floats:
        signals, deltas = self._network.forward_and_back(weights, x, t)
        new_weights = rule.update(weights, rule.gradient(signals, deltas), self._rates)
        if penalty := self._network.penalty:
            new_weights -= self._rates * penalty.gradient(weights)
        if self.loss_scale.has_run_away(signals.outputs, t) or not self._network.can_take(new_weights):
            raise Diverged
        return new_weights

    def has_same_weights(self, before: Floats, after: Floats) -> bool:
        return before.item(-1) == after.item(-1) and before.tobytes() == after.tobytes()

    def weights(self, state: State) -> Weights:
        return tuple(state.memory.tolist())

    kept = weights

    def floats(self, state: State) -> Floats:
        return np.asarray(state.memory)
