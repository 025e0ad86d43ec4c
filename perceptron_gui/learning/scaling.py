"""An experiment's round rescaling, and its results in the table's own units."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from perceptron_gui.base.exact import Number, Weights, approximate, exact
from perceptron_gui.data.examples import Examples
from perceptron_gui.data.rescaling import Rescaling, Scale, are_tame, round_scale
from perceptron_gui.learning.experiment import Experiment

TAME_DEPTH = 4  # from paper to ink


def unscaled(experiment: Experiment) -> Experiment:
    return replace(experiment, standardise=False, rescaling=None)


def rescalable_targets(experiment: Experiment) -> tuple[int, ...]:
    return experiment.targets if experiment.settings.rescales_targets else ()


def round_rescaling(experiment: Experiment) -> Rescaling:
    """From the training points. With a fixed offset nothing is centred, since that would move the offset."""
    examples, is_centred = unscaled(experiment).examples, not experiment.convention.fixed_offset
    if (grid := unscaled(experiment).grid) and experiment.settings.hidden_layers:  # pixels share one scale
        unit = round_scale(np.array([-grid.depth, grid.depth]), False).unit
        return Rescaling((Scale(exact(grid.paper) * is_centred, unit),) * grid.size, ())
    targets = [experiment.data.values[:, column] for column in rescalable_targets(experiment)]
    rescaling = Rescaling((), tuple(round_scale(column[examples.training], is_centred) for column in targets))
    least = experiment.settings.least_unit(len(examples.training)) / float(rescaling.target_unit)
    features = (round_scale(column[examples.training], is_centred, least) for column in examples.x.T)
    return replace(rescaling, features=tuple(features))


def scales_differ(experiment: Experiment) -> bool:
    """Whether rescaling is worth offering. Pixels share one scale, whose size only matters to a network."""
    if grid := experiment.grid:
        return (
            bool(experiment.settings.hidden_layers) and not experiment.is_scaled and grid.depth > TAME_DEPTH
        )
    return not (experiment.is_scaled or _is_tame(experiment.examples, rescalable_targets(experiment)))


@lru_cache(maxsize=2)
def _is_tame(examples: Examples, targets: tuple[int, ...]) -> bool:
    rows = examples.training if len(examples.data.test_rows) else slice(None)
    return are_tame(examples.x[rows]) and (not targets or are_tame(examples.data.values[:, targets][rows]))


def feature_scales(experiment: Experiment) -> tuple[Scale, ...]:
    """c and s of each feature, however it is scaled."""
    examples = experiment.examples
    floats = zip(examples.centre.tolist(), examples.unit.tolist(), strict=True)
    return examples.scales or tuple(Scale(exact(centre), exact(unit)) for centre, unit in floats)


def in_raw_units(experiment: Experiment, weights: Weights) -> Weights:
    """The same model for features and targets as they are: w·(x − c)/s + w₀ = (w/s)·x + w₀ − w·c/s."""
    if not experiment.is_scaled:
        return weights
    raw, scales = list(map(exact, weights)), feature_scales(experiment)
    for bias in _biases(experiment, first_layer=True):
        for at, scale in enumerate(scales, bias - len(scales)):
            raw[at] /= scale.unit
            raw[bias] -= raw[at] * scale.centre
    for bias, scale in zip(_biases(experiment, first_layer=False), experiment.target_scales, strict=False):
        for at in range(bias - experiment.layer_sizes[-2], bias + 1):
            raw[at] *= scale.unit
        raw[bias] += scale.centre
    is_exact = not experiment.standardise and all(isinstance(weight, Fraction) for weight in weights)
    return tuple(raw) if is_exact else tuple(map(approximate, raw))


def in_scaled_units(experiment: Experiment, raw: Weights) -> Weights:
    """Undoes `in_raw_units` for standardised features."""
    weights: list[Number] = list(raw)
    scales = feature_scales(experiment)
    for bias in _biases(experiment, first_layer=True):
        shift = Fraction(0)
        for at, scale in enumerate(scales, bias - len(scales)):
            shift += exact(raw[at]) * scale.centre
            weights[at] = approximate(exact(raw[at]) * scale.unit)
        weights[bias] = approximate(exact(raw[bias]) + shift)
    return tuple(weights)


def _biases(experiment: Experiment, first_layer: bool) -> range:
    """Where the biases of the first or the last layer lie among the flat weights."""
    sources, neurons = experiment.layer_sizes[:2] if first_layer else experiment.layer_sizes[-2:]
    start = 0 if first_layer else experiment.weight_count - (sources + 1) * neurons
    return range(start + sources, start + (sources + 1) * neurons, sources + 1)
