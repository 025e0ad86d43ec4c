"""A start and a rate with which gradient descent learns well, chosen from the data at hand."""

import math
from fractions import Fraction

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import Weights, exact
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.models.descent.least_squares import NEGLIGIBLE
from perceptron_gui.models.descent.network import DenseNetwork


def _centre_and_spread(values: Floats, centred: bool = True) -> tuple[Floats, Floats]:
    """Of each column. One that does not vary has its own size as its spread, or 1."""
    if len(values) == 0:
        return np.zeros(values.shape[1]), np.ones(values.shape[1])
    centre = values.mean(axis=0) * centred
    spread = np.sqrt(np.square(values - centre).mean(axis=0))
    varies = spread > np.maximum(1e-12 * np.abs(centre), NEGLIGIBLE)
    return centre, np.where(varies, spread, np.maximum(np.abs(centre), 1))


def random_start(network: DenseNetwork, seed: int) -> Weights:
    """Short decimals that give each neuron a sum of about ±1 over the points, where f still has a slope.

    Fixed biases stay as they are.
    """
    random, experiment = np.random.RandomState(seed), network.experiment
    points, functions = network.points.training, network.functions
    learns_bias = not experiment.convention.fixed_offset
    layers, x = network.layers(experiment.start_weights), points.x[:: len(points) // 10_000 + 1]
    centre, spread = _centre_and_spread(points.x, learns_bias)
    if experiment.grid:  # a pixel that seldom has ink must not get a huge weight
        spread = np.full_like(spread, experiment.grid.depth) / experiment.examples.unit
    for layer, f in zip(layers, functions, strict=True):
        neurons, inputs = len(layer), layer.shape[1] - 1
        middle, size = np.zeros(neurons), np.full(neurons, f.steepest**-0.5)
        if layer is layers[-1] and not experiment.classifies and f.limits is None:
            middle, size = _centre_and_spread(points.t, learns_bias)
        unit = size[:, None] / spread
        layer[:, :-1] = _rounded(random.uniform(-1, 1, unit.shape) * math.sqrt(3 / inputs) * unit, unit)
        offsets = random.uniform(-0.5, 0.5, neurons) * size
        if learns_bias:
            layer[:, -1] = _rounded(middle + offsets - layer[:, :-1] @ centre, size)
        x = f.function(x @ layer[:, :-1].T + layer[:, -1])
        centre, spread = _centre_and_spread(x, learns_bias)[0], np.ones(neurons)
    return tuple(exact(weight) for weight in np.concatenate(layers, axis=None).tolist())


def _rounded(values: Floats, units: Floats) -> Floats:
    """To about a hundredth of each value's unit."""
    places = 2 - np.rint(np.log10(units)).astype(int)
    pairs = zip(values.ravel().tolist(), places.ravel().tolist(), strict=True)
    return np.reshape([round(value, digits) for value, digits in pairs], values.shape)


def stable_rate(network: DenseNetwork) -> Fraction:
    """About 1/L, rounded down to one digit, where L is the sharpest bend of any batch's loss.

    A step of 1/L reaches the floor of the valley without crossing it; from 2/L on, descent diverges.
    For one neuron L is a true bound. For hidden layers it is an estimate.
    """
    points, output = network.points.training, network.functions[-1]
    if len(points) == 0:
        return Fraction(1, 10)
    schedule = Schedule(network.experiment)
    batch, valley = schedule.batch, network.least_squares
    if len(network.functions) > 1:
        bend = (
            network.loss_function.curvature(batch, output) * batch * _network_bend(network, valley.steepest)
        )
    elif schedule.per_epoch == 1:
        bend = network.loss_function.curvature(batch, output) * valley.steepest
    else:
        # No batch bends more than all points do, nor more than the longest points would if they lined up.
        lengths = np.sort(np.square(points.x).sum(axis=1) + network.learned[-1])[::-1]
        bend = max(
            network.loss_function.curvature(size, output) * min(valley.steepest, float(lengths[:size].sum()))
            for size in (batch, len(points) % batch or batch)
        )
        # Half the step, and no more than an epoch needs, so that the last batch does not outweigh the others.
        bend = 2 * max(bend, network.loss_function.curvature(batch, output) * valley.flattest)
    if not network.is_least_squares or schedule.per_epoch > 1:  # else the valley holds it already
        bend += float(network.penalty.l2.max())
    return _round_down(1 / min(max(bend, 1e-300), 1e300)) if bend else Fraction(1)


def _network_bend(network: DenseNetwork, steepest: float) -> float:
    """For one point: each layer adds the squared size of its inputs, times that of what lies after it."""
    experiment, points, functions = network.experiment, network.points.training, network.functions
    reach = 1.0
    if not experiment.classifies and functions[-1].limits is None:  # the last weights grow to the targets
        spread = _centre_and_spread(points.t, not experiment.convention.fixed_offset)[1]
        reach = max(float(spread @ spread), 1.0)
    *inner, last = (1 + neurons / 2 for neurons in experiment.layer_sizes[1:-1])
    bend = last + reach * functions[0].steepest * (steepest / len(points) + sum(inner))
    # Where nothing levels off, a step too far feeds on itself.
    return bend * (1 if functions[0].limits else 2) * (1 if functions[-1].limits else 2)


def _round_down(number: float) -> Fraction:
    """To its first digit. 0.09999999999 is 0.1 with a rounding error."""
    digits, exponent = f"{number:.9e}".split("e")
    return Fraction(f"{digits[0]}e{exponent}")
