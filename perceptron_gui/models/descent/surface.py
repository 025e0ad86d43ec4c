"""The loss as a function of the weights.

It is exact for least squares, at a cost that does not grow with the points.
Otherwise it may be estimated from a sample.
"""

from dataclasses import replace

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.network import AnyWeights
from perceptron_gui.models.descent import rule
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.targets import Points

BUDGET = 4_000_000  # activations that one grid may compute
FEWEST_POINTS = 32
AT_A_TIME = 50_000  # activations, so that they stay in the processor's cache


class DenseSurface:
    def __init__(self, network: DenseNetwork) -> None:
        self._network, self._points, self._sizes = (
            network,
            network.points.training,
            network.experiment.layer_sizes,
        )

    @cached_property
    def minimum(self) -> Weights | None:
        network = self._network
        if not network.has_known_minimum or len(self._points) == 0:
            return None
        (start,) = network.layers(network.checked(network.experiment.first_weights))
        return tuple(network.least_squares.minimum(start).ravel().tolist())

    def points_used(self, spots: int) -> int:
        if self._network.is_least_squares:
            return len(self._points)
        return min(len(self._points), max(BUDGET // max(spots * sum(self._sizes[1:]), 1), FEWEST_POINTS))

    def gradient(self, weights: AnyWeights) -> Floats:
        network, scale = self._network, self._network.loss_function.scale
        flat = network.checked(weights)
        gradient = np.zeros_like(flat)
        for some in filter(len, network.in_pieces(self._points)):
            slopes = rule.gradient(*network.forward_and_back(flat, some.x, some.t))
            gradient += np.concatenate(slopes, axis=None) * (scale(len(self._points)) / scale(len(some)))
        return gradient + network.penalty.gradient(flat)

    def losses(self, weights: AnyWeights, indices: list[int], values: Floats) -> Floats:
        network, points = self._network, self._points
        flat = network.checked(weights)
        if len(points) == 0 or len(values) == 0:
            return np.zeros(len(values))
        scale = network.loss_function.scale(len(points))
        penalty = network.penalty
        if network.is_least_squares:
            x, t, penalty = (
                network.least_squares.x,
                network.least_squares.t,
                replace(penalty, l2=0 * penalty.l2),
            )
        else:
            sample = _sample(points, self.points_used(len(values)))
            x, t, scale = rule.with_ones(sample.x), sample.t, scale * len(points) / len(sample)
        spots, totals = max(AT_A_TIME // max(len(x) * max(self._sizes[1:]), len(flat)), 1), []
        for some in np.split(
            values.clip(-network.longest, network.longest), range(spots, len(values), spots)
        ):
            variants = np.tile(flat, (len(some), 1))
            variants[:, indices] = some
            totals.append(scale * _totals(network, variants, x, t) + penalty.of(variants))
        return np.concatenate(totals)


def _sample(points: Points, size: int) -> Points:
    """Always the same points, so that the landscape keeps still. A stride could fall in step with classes."""
    if size == len(points):
        return points
    golden = (np.arange(size) * (5**0.5 - 1) / 2) % 1
    return points[((np.arange(size) + golden) * len(points) / size).astype(np.intp)]


def _totals(network: DenseNetwork, variants: Floats, x: Floats, t: Floats) -> Floats:
    """(spots,): the Σ of the loss, by a forward pass for many sets of weights (spots, weights) at once."""
    (first, *later), (f, *functions) = (
        [variants[:, span].reshape(-1, *shape) for span, shape in network.places],
        network.functions,
    )
    z = first @ x.T  # (spots, neurons, points)
    a = f.function(z)
    for layer, f in zip(later, functions, strict=True):
        z = layer[..., :-1] @ a + layer[..., -1:]
        a = f.function(z)
    totals: Floats = network.loss_function.terms(t.T, z, a).sum(axis=(1, 2))
    return totals
