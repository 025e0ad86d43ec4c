"""Decides when gradient descent is over. Every tolerance is a ratio, so the data's units do not matter.

A slow run is not a finished one: small steps alone never end a run, the slope must be gone too.
docs/descent.md has the rules as a table.
"""

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Curve, Ending, Outcome, State, Stopping
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.models.descent.fit import Fit, fit_of
from perceptron_gui.models.descent.losses import CrossEntropy
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.rule import gradient
from perceptron_gui.models.descent.targets import Points

GROWTH = 1e6  # of the loss since the start, for a run to have diverged
SMALLEST_START = 1e-4  # of the guessing loss. A perfect start must not make every wobble a divergence
PRECISION = 1e-6  # of a fit that has arrived
SMALL_LOSS = 1e-2  # of the guessing loss, for a classifier that has every point right
SMALL_CHANGE = 1e-4  # of the guessing loss, from one epoch to the next
LOOK_EVERY = 100  # epochs, for a plateau
PLATEAU = 2e-3  # of the loss: its fall from the third quarter of the run to the fourth
NETWORK_SLOPE = 1e-2  # see `_slope`
BATCH_SLOPE = 5e-2  # small batches pull the weights about, so the slope never quite vanishes
WORK_FOR_A_GOOD_FIT = 200_000_000  # epochs × points × weights, after which a good fit ends a run by default
WORK_FOR_A_GOOD_LINE = 20_000_000  # one neuron's classes settle long before its weights do
MOST_WORK = 10_000_000_000  # after which any fit does
JITTER = 1e-2  # of the least-squares loss


def _square(values: Floats) -> float:
    """The sum of the squares."""
    flat = values.ravel()
    return float(flat.dot(flat))


class LossScale:
    """What counts as a small or a huge loss on this data."""

    def __init__(self, network: DenseNetwork, start: Floats) -> None:
        points = network.points.training
        mean = points.t.sum(axis=0) / max(len(points), 1)
        spread, size = _square(points.t - mean), _square(points.t)
        guessing = spread if spread > 1e-16 * size else size or 1.0  # targets that are all alike have none
        # The loss of ignoring the inputs, and always answering with the mean target.
        self.guessing = network.loss_function.scale(max(len(points), 1)) * guessing
        if isinstance(network.loss_function, CrossEntropy):
            chances = np.r_[mean, 1 - mean]
            self.guessing = -float(chances @ np.log(np.where(chances > 0, chances, 1))) or 1.0
        terms = squared_errors = 0.0
        for some in network.in_pieces(points):
            signals = network.forward(start, some.x)
            terms += network.sum_of_terms(signals, some.t)
            squared_errors += _square(some.t - signals.outputs)
        self.start = network.loss_function.scale(max(len(points), 1)) * terms + network.penalty_of(start)
        self.diverged = GROWTH * max(self.start, SMALLEST_START * self.guessing)
        self._runaway = GROWTH * max(squared_errors, SMALLEST_START * guessing)

    def has_run_away(self, y: Floats, t: Floats) -> bool:
        """Whether one batch alone shows that the run has diverged, with no need to wait for the epoch."""
        return _square(t - y) > self._runaway


class DescentStopping(Stopping):
    def __init__(
        self, network: DenseNetwork, has_line: bool, schedule: Schedule, loss_scale: LossScale, start: Floats
    ) -> None:
        super().__init__()
        self._experiment = experiment = network.experiment
        self._network, self._has_line, self._loss_scale = network, has_line, loss_scale
        self._batch, self._in_batches = schedule.batch, schedule.per_epoch > 1
        self._jitters = self._in_batches and experiment.order is Order.SHUFFLED
        self._training, self._test = network.points.training, network.points.test
        self._pieces = {
            points: [(some, network.classes_from(some.t)) for some in network.in_pieces(points)]
            for points in (self._training, self._test)
        }
        self._start = self._weights = start
        self._loss = loss_scale.start
        work = WORK_FOR_A_GOOD_LINE if has_line and experiment.classifies else WORK_FOR_A_GOOD_FIT
        work_of_epoch = max(len(experiment.data), 1) * len(start)
        self._next_look_at_fit = work // work_of_epoch + 1
        self._most_epochs = max(MOST_WORK // work_of_epoch, 20)

    def ending(self, epoch: int, state: State) -> Ending | None:
        weights_before, loss_before = self._weights, self._loss
        self._weights = state.memory
        if len(self._test):
            self._note(self._test, Curve.TEST_LOSS, Curve.TEST_WRONG)
        self._loss, wrong = self._note(self._training, Curve.LOSS, Curve.WRONG)
        if self._loss > self._loss_scale.diverged:
            return Ending(Outcome.DIVERGED)
        calm = abs(self._loss - loss_before) <= SMALL_CHANGE * self._loss_scale.guessing
        if self._network.has_known_minimum:
            settled = (calm and self._has_arrived(weights_before)) or self._hovers_at_minimum(epoch)
        else:
            settled = (calm and self._is_solved(wrong)) or self._has_levelled_out(epoch, weights_before)
        if not settled:
            return None
        is_stuck = not self._has_line and fit_of(self._network, self._weights) in (Fit.POOR, Fit.CONSTANT)
        return Ending(Outcome.STUCK if is_stuck else Outcome.CONVERGED)

    def is_enough(self, epoch: int, state: State) -> bool:
        if epoch >= self._most_epochs:
            return True
        if epoch < self._next_look_at_fit:
            return False
        self._next_look_at_fit *= 2
        return fit_of(self._network, state.memory) in (Fit.PERFECT, Fit.GOOD)

    def _note(self, points: Points, loss_curve: Curve, wrong_curve: Curve) -> tuple[float, int]:
        """Returns the loss, and how many points are wrong."""
        network, total, wrong = self._network, 0.0, 0
        for some, classes in self._pieces[points]:
            signals = network.forward(self._weights, some.x)
            total += network.sum_of_terms(signals, some.t)
            if self._experiment.classifies:
                wrong += int(np.count_nonzero(network.classes_from(signals.outputs) != classes))
        loss = network.loss_function.scale(len(points)) * total
        if points is self._training:
            loss += network.penalty_of(self._weights)
        self.curves[loss_curve].append(loss)
        if self._experiment.classifies:
            self.curves[wrong_curve].append(wrong / len(points))
        return loss, wrong

    def _is_on_plateau(self, epoch: int) -> bool:
        """Means over quarters of the run see through jitter, and grow more patient as the run goes on."""
        if epoch % LOOK_EVERY:
            return False
        quarter = epoch // 4
        earlier, later = np.reshape(self.curves[Curve.LOSS][-2 * quarter :], (2, quarter)).mean(axis=1)
        return bool(abs(earlier - later) <= PLATEAU * later)

    # Least squares, where the minimum is known.

    @cached_property
    def _minimum(self) -> Floats:
        return self._network.least_squares.minimum(self._network.layers(self._start)[0])

    def _excess(self) -> float:
        """The loss above the minimum, found without subtracting two nearly equal numbers."""
        away = self._network.layers(self._weights)[0] - self._minimum
        x = self._network.least_squares.x
        return self._network.loss_function.scale(len(self._training)) * _square(x @ away.T)

    def _has_arrived(self, weights_before: Floats) -> bool:
        if self._excess() <= PRECISION**2 * self._loss_scale.guessing:
            return True
        if self._jitters or not self._in_batches:
            return False
        # Batches in a fixed order settle beside the minimum. An epoch covers at least this share of the
        # way that is left, so its step tells how long that way is. A crawl covers next to nothing.
        bend = self._network.loss_function.curvature(self._batch, self._network.functions[-1])
        share = min(float(self._experiment.rate) * bend * self._network.least_squares.flattest, 1.0)
        step, size = (_square(w) ** 0.5 for w in (self._weights - weights_before, self._weights))
        return bool(step + np.spacing(size) <= PRECISION * share * size)

    def _hovers_at_minimum(self, epoch: int) -> bool:
        """Shuffled batches never come to rest."""
        if not (self._jitters and self._is_on_plateau(epoch)):
            return False
        excess = self._excess()
        least = self._loss - excess
        return excess <= JITTER * min(least, abs(self._loss_scale.guessing - least))

    # Everything else.

    def _is_solved(self, wrong: int) -> bool:
        """Such a loss can shrink for ever, as the weights grow, without changing any answer."""
        share = SMALL_LOSS if self._experiment.classifies else PRECISION
        return not (wrong or self._network.penalty) and self._loss <= share * self._loss_scale.guessing

    def _has_levelled_out(self, epoch: int, weights_before: Floats) -> bool:
        if not (np.array_equal(self._weights, weights_before) or self._is_on_plateau(epoch)):
            return False
        flat = PRECISION if self._has_line else NETWORK_SLOPE
        return self._slope() <= (BATCH_SLOPE if self._in_batches or self._network.settings.l1 else flat)

    def _slope(self) -> float:
        """The length of the gradient as if the features were uncorrelated and of size 1, against that of δ.

        For one neuron it is the cosine between its errors and its features: 0 at a minimum, at most 1.
        """
        points, network = self._training, self._network
        signals, deltas = network.forward_and_back(self._weights, points.x, points.t)
        slopes = np.concatenate(gradient(signals, deltas), axis=None)
        if penalty := network.penalty:
            # |w| has a corner, so a weight that belongs at 0 hops to and fro across it.
            hop = 2 * float(self._experiment.rate) * penalty.l1
            is_held = (np.abs(self._weights) <= hop) & (np.abs(slopes) <= penalty.l1)
            slopes = np.where(is_held, 0, slopes + penalty.gradient(self._weights))
        first, *later = network.layers(slopes * network.learned)
        with np.errstate(over="ignore"):
            length = _square(first @ self._network.least_squares.whitening)
            length += sum(map(_square, later)) / len(points)
        errors = _square(deltas[-1])
        if errors == 0:  # f′ is 0 at every point. That is a network stuck, but no neuron's minimum
            return 1.0 if self._has_line else 0.0
        return float((length / errors) ** 0.5)
