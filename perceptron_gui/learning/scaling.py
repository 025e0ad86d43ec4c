"""When an experiment is rescaled, and its results in the table's own units."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from perceptron_gui.learning.exact import Floats, Number, Rows, Weights, approximate, exact
from perceptron_gui.learning.examples import Examples, examples_of
from perceptron_gui.learning.experiment import Automatic, Experiment, Model, Order
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.network import Network, activation_names, loss_of, outputs_of
from perceptron_gui.learning.rescaling import Rescaling, Scale, are_tame, round_scale
from perceptron_gui.learning.trainer import Trainer

# A table that the plain perceptron learns within both of these keeps the numbers of its textbook.
TEXTBOOK_EPOCHS, TEXTBOOK_UPDATES = 60, 5000


def unscaled(experiment: Experiment) -> Experiment:
    return replace(experiment, standardise=False, rescaling=None)


def rescalable_targets(experiment: Experiment) -> tuple[int, ...]:
    """One neuron learns targets of any size equally fast, and a bounded output needs them as they are."""
    *hidden, output = activation_names(experiment)
    return experiment.targets if hidden and output == "linear" else ()


def round_rescaling(experiment: Experiment) -> Rescaling:
    """From the training points. With a fixed offset nothing is centred, since that would move the offset."""
    examples, is_centred = examples_of(unscaled(experiment)), not experiment.convention.fixed_offset
    targets = [experiment.data.values[:, column] for column in rescalable_targets(experiment)]
    return Rescaling(
        tuple(round_scale(column[examples.training], is_centred) for column in examples.x.T),
        tuple(round_scale(column[examples.training], is_centred) for column in targets),
    )


def scales_differ(experiment: Experiment) -> bool:
    """Whether rescaling is worth offering."""
    return not (experiment.is_scaled or _is_tame(examples_of(experiment), rescalable_targets(experiment)))


@lru_cache(maxsize=2)
def _is_tame(examples: Examples, targets: tuple[int, ...]) -> bool:
    rows = examples.training if len(examples.data.test_rows) else slice(None)
    return are_tame(examples.x[rows]) and (not targets or are_tame(examples.data.values[:, targets][rows]))


def _needs_rescaling(experiment: Experiment) -> bool:
    plain = unscaled(experiment)
    return scales_differ(plain) and not (plain.model is Model.PERCEPTRON and _is_learned_quickly(plain))


def _is_learned_quickly(experiment: Experiment) -> bool:
    trainer = Trainer(replace(experiment, order=Order.LISTED, epochs=TEXTBOOK_EPOCHS))
    while not trainer.halted and trainer.history.newest.updates <= TEXTBOOK_UPDATES:
        trainer.train(len(trainer.history) + TEXTBOOK_UPDATES)
    return trainer.ending is not None and trainer.ending.outcome is Outcome.CONVERGED


def with_fitting_rescaling(experiment: Experiment, earlier: Experiment | None = None) -> Experiment:
    """Switches an automatic rescaling on or off for a new task, and renews c and s for new features."""
    is_on = experiment.rescaling is not None
    if experiment.standardise:
        is_on = False
    elif Automatic.RESCALING in experiment.automatic and (not earlier or _task(earlier) != _task(experiment)):
        if experiment.convention.fixed_offset:
            is_on = False
        elif not _has_numbers_set_by_hand(experiment):
            is_on = _needs_rescaling(experiment)
    if not is_on:
        return replace(experiment, rescaling=None)
    if earlier and earlier.rescaling and _scaled_values(earlier) == _scaled_values(experiment):
        return experiment
    return replace(experiment, rescaling=round_rescaling(experiment))


def _has_numbers_set_by_hand(experiment: Experiment) -> bool:
    """Those are meant for the units as they are. A network's start is drawn to suit any."""
    has_start = experiment.model is not Model.NETWORK and any(experiment.start)
    return has_start or Automatic.RATE not in experiment.automatic


def _task(experiment: Experiment) -> object:
    return _columns(experiment), experiment.positive, experiment.standardise


def _scaled_values(experiment: Experiment) -> object:
    return _columns(experiment), experiment.data.test_rows.tobytes()


def _columns(experiment: Experiment) -> object:
    features = experiment.data.lineage, experiment.inputs, experiment.terms
    return features, rescalable_targets(experiment), experiment.convention.fixed_offset


# Results


def feature_scales(experiment: Experiment) -> tuple[Scale, ...]:
    """c and s of each feature, however it is scaled."""
    examples = examples_of(experiment)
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
    is_exact = experiment.model is Model.PERCEPTRON and not experiment.standardise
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


def raw_outputs(experiment: Experiment, weights: Weights, features: Floats) -> Floats:
    """(spots, outputs) of a model that learns by gradient descent."""
    outputs = outputs_of(experiment, weights, features)
    for column, scale in zip(outputs.T, experiment.target_scales, strict=False):
        column[:] = column * approximate(scale.unit) + approximate(scale.centre)
    return outputs


def raw_loss(experiment: Experiment, weights: Weights, rows: Rows | None = None) -> float:
    """E over those rows, or over all training points. Only squared errors have rescaled targets."""
    if not experiment.target_scales:
        return loss_of(experiment, weights, rows)
    network = Network(experiment)
    points = network.task.training if rows is None else network.task.all[rows]
    squares = np.square(points.t - outputs_of(experiment, weights, points.x)).sum(axis=0).tolist()
    total = sum(
        (
            Fraction(square) * scale.unit**2
            for square, scale in zip(squares, experiment.target_scales, strict=True)
        ),
        Fraction(0),
    )
    return network.loss.scale(max(len(points), 1)) * approximate(total)
