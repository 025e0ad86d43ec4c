"""The loss as a landscape over the weights. Indices count through the flat weights."""

import numpy as np

from perceptron_gui.learning.backpropagation import with_ones
from perceptron_gui.learning.exact import Floats, Weights
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.least_squares import is_least_squares, least_squares_of
from perceptron_gui.learning.network import AnyWeights, Network, Points, flatten, layers_of

BUDGET = 4_000_000  # activations that one grid may compute
FEWEST_POINTS = 32
AT_A_TIME = 50_000  # activations, so that they stay in the processor's cache


def loss_grid(
    experiment: Experiment,
    weights: AnyWeights,
    first: int,
    second: int,
    first_values: Floats,
    second_values: Floats,
) -> Floats:
    """E[i, j] with weight `first` at first_values[i], `second` at second_values[j], and the rest as given.

    Exact for least squares, at a cost that does not grow with the points. Otherwise it may be estimated
    from a sample: see `points_used`.
    """
    values = np.stack(np.meshgrid(first_values, second_values, indexing="ij"), axis=-1)
    return _losses(experiment, weights, [first, second], values.reshape(-1, 2)).reshape(values.shape[:2])


def loss_along(experiment: Experiment, weights: AnyWeights, index: int, values: Floats) -> Floats:
    """E with one weight at each of the values: a cut through `loss_grid`, and sampled like it."""
    return _losses(experiment, weights, [index], np.reshape(values, (-1, 1)))


def points_used(experiment: Experiment, spots: int) -> int:
    """How many training points are behind a grid or cut of that many spots. Fewer than all is a sample."""
    points = len(Network(experiment).task.training)
    if is_least_squares(experiment):
        return points
    neurons = sum(experiment.layer_sizes[1:])
    return min(points, max(BUDGET // max(spots * neurons, 1), FEWEST_POINTS))


def gradient_at(experiment: Experiment, weights: AnyWeights) -> Floats:
    """∂E/∂w (weights,) over all training points. A fixed bias has a slope too."""
    network = Network(experiment)
    flat, points = network.checked(weights), network.task.training
    if len(points) == 0:
        return np.zeros_like(flat)
    gradient, scale = np.zeros_like(flat), network.loss.scale
    for some in network.in_pieces(points):
        slopes = network.there_and_back(flat, some.x, some.t)[1]
        gradient += flatten(slopes.gradient) * (scale(len(points)) / scale(len(some)))
    return gradient


def true_minimum(experiment: Experiment) -> Weights | None:
    """The least-squares weights, or None for another kind of problem. Fixed biases stay as they are."""
    if experiment.model is Model.PERCEPTRON or not is_least_squares(experiment):
        return None
    network = Network(experiment)
    if len(network.task.training) == 0:
        return None
    (start,) = layers_of(experiment, network.checked(experiment.first_weights))
    return tuple(least_squares_of(experiment).minimum(start).ravel().tolist())


def _losses(experiment: Experiment, weights: AnyWeights, indices: list[int], values: Floats) -> Floats:
    """(spots,): E with the weights at `indices` set to each row of `values` (spots, indices)."""
    network = Network(experiment)
    flat, points = network.checked(weights), network.task.training
    if len(points) == 0 or len(values) == 0:
        return np.zeros(len(values))
    values = values.clip(-network.longest, network.longest)
    scale = network.loss.scale(len(points))
    if is_least_squares(experiment):
        valley = least_squares_of(experiment)
        x, t = valley.x, valley.t
    else:
        sample = _sample(points, points_used(experiment, len(values)))
        x, t = with_ones(sample.x), sample.t
        scale *= len(points) / len(sample)
    spots = max(AT_A_TIME // max(len(x) * max(experiment.layer_sizes[1:]), len(flat)), 1)
    totals = []
    for some in np.split(values, range(spots, len(values), spots)):
        variants = np.tile(flat, (len(some), 1))
        variants[:, indices] = some
        totals.append(_totals(network, variants, x, t))
    return scale * np.concatenate(totals)


def _sample(points: Points, size: int) -> Points:
    """Always the same points, so that the landscape keeps still. A stride could fall in step with classes."""
    if size == len(points):
        return points
    golden = (np.arange(size) * (5**0.5 - 1) / 2) % 1
    return points[((np.arange(size) + golden) * len(points) / size).astype(np.intp)]


def _totals(network: Network, variants: Floats, x: Floats, t: Floats) -> Floats:
    """(spots,): the Σ of the loss, by a forward pass for many sets of weights (spots, weights) at once."""
    (first, *later), (f, *functions) = network.stacked_layers(variants), network.functions
    z = first @ x.T  # (spots, neurons, points)
    a = f.function(z)
    for layer, f in zip(later, functions, strict=True):
        z = layer[..., :-1] @ a + layer[..., -1:]
        a = f.function(z)
    totals: Floats = network.loss.terms(t.T, z, a).sum(axis=(1, 2))
    return totals
