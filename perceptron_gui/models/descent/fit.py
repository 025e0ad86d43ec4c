"""How good a model's answers are, beside what simple methods reach on the same training points."""

from enum import Enum, auto
from functools import lru_cache

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.learning.network import AnyWeights
from perceptron_gui.models.descent.least_squares import LeastSquares
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.rule import with_ones
from perceptron_gui.models.descent.targets import Points, classes_from

MOST_POINTS = 1000  # that are compared with each other
FEW_POINTS = 20  # too few to tell noise from a pattern
PATTERN = 0.7  # where more neighbours than this share differ, they do so by a rule, as in XOR
LEEWAY = 1.1
FEW_TEST_POINTS, OVERFIT = 5, 10  # the second is a ratio of mean squared errors


class Fit(Enum):
    PERFECT = auto()  # no point is wrong, or next to no error is left
    GOOD = auto()  # what is left looks like noise
    POOR = auto()
    CONSTANT = auto()  # no better than giving every point the same answer


def fit_of(network: DenseNetwork, weights: AnyWeights) -> Fit:
    experiment, points = network.experiment, network.points.training
    cut = network.cut if experiment.classifies else None
    error = _error(network.outputs(weights, points.x), points.t, cut)
    constant, reachable = _errors_to_beat(points, cut)
    if error <= (0 if experiment.classifies else 1e-4 * constant or 1e-8 * np.square(points.t).mean()):
        return Fit.PERFECT
    is_good = error <= LEEWAY * reachable + (0 if experiment.classifies else 0.01 * constant)
    can_tell_noise = experiment.classifies or len(points) >= FEW_POINTS
    if error >= 0.98 * constant and not (is_good and can_tell_noise):
        return Fit.CONSTANT
    return Fit.GOOD if is_good else Fit.POOR


def is_overfitted(network: DenseNetwork, weights: AnyWeights) -> bool:
    """Whether numbers are fitted far better in training than in a test set of some size."""
    training, test = network.points.training, network.points.test
    if network.experiment.classifies or len(test) < FEW_TEST_POINTS:
        return False
    known, new = (_error(network.outputs(weights, points.x), points.t, None) for points in (training, test))
    return bool(new > max(OVERFIT * known, 0.05 * test.t.var(axis=0).mean()))


def _error(y: Floats, t: Floats, cut: float | None) -> float:
    """The share of wrong classes or, without a cut, the mean squared error."""
    if cut is None:
        return float(np.square(t - y).mean())
    return float(np.not_equal(classes_from(y, cut), classes_from(t, cut)).mean())


@lru_cache(maxsize=2)
def _errors_to_beat(points: Points, cut: float | None) -> tuple[float, float]:
    """Of the best constant answer; and of the better of least squares and the nearest neighbour."""
    constant = _error(np.broadcast_to(points.t.mean(axis=0), points.t.shape), points.t, cut)
    best_line = LeastSquares(points, False).minimum(np.zeros((points.t.shape[1], points.x.shape[1] + 1)))
    straight = _error(with_ones(points.x) @ best_line.T, points.t, cut)
    return constant, min(straight, _noise(points, cut))


def _noise(points: Points, cut: float | None) -> float:
    """The error of answering as a point's nearest neighbour does: at most twice the least there can be."""
    if len(points) > MOST_POINTS:
        points = points[np.random.RandomState(0).permutation(len(points))[:MOST_POINTS]]
    spread = points.x.std(axis=0)
    z = (points.x - points.x.mean(axis=0)) / np.where(spread > 0, spread, 1)
    squares = np.square(z).sum(axis=1)
    # |a − b|² = |a|² − 2a·b + |b|². Rounding makes distances equal that are so on paper.
    distances = np.round(squares[:, None] - 2 * z @ z.T + squares, 10)
    np.fill_diagonal(distances, np.inf)
    answers = points.t[distances.argmin(axis=1)]
    error = _error(answers, points.t, cut)
    if cut is not None and (len(points) < FEW_POINTS or error > PATTERN):
        has_twin = distances.min(axis=1) == 0  # of two points that coincide and differ, one must be wrong
        return _error(np.where(has_twin[:, None], answers, points.t), points.t, cut) / 2
    return error
