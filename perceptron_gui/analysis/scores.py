"""How well given weights do, whichever model they belong to."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning import network
from perceptron_gui.learning.backpropagation import Signals, forward
from perceptron_gui.learning.exact import Flags, Floats, Indices, Weights, approximate, exact
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.scaling import raw_outputs
from perceptron_gui.learning.signed import wrong_side


@dataclass(frozen=True, eq=False)
class Score:
    is_wrong: Flags  # (points,), test points included
    wrong: int  # among the training points
    total: int
    test_wrong: int
    test_total: int


def score(experiment: Experiment, weights: Weights) -> Score:
    is_perceptron = experiment.model is Model.PERCEPTRON
    is_wrong = wrong_side(experiment, weights) if is_perceptron else network.wrong_points(experiment, weights)
    test_rows = experiment.data.test_rows
    test_wrong = int(np.count_nonzero(is_wrong[test_rows]))
    wrong = int(np.count_nonzero(is_wrong)) - test_wrong
    return Score(is_wrong, wrong, len(is_wrong) - len(test_rows), test_wrong, len(test_rows))


def true_classes(experiment: Experiment) -> Indices:
    """(points,): 1 where a point should fire and 0 where not, or its class where each has an output."""
    if not experiment.classifies:
        return np.zeros(len(experiment.data), np.intp)
    return experiment.data.labels if experiment.positive is None else experiment.should_fire.astype(np.intp)


def predicted_classes(experiment: Experiment, weights: Weights) -> Indices:
    """(points,), numbered as in `true_classes`."""
    if experiment.model is Model.PERCEPTRON:
        return true_classes(experiment) ^ wrong_side(experiment, weights)
    return network.predicted(experiment, outputs(experiment, weights, examples_of(experiment).x))


def confusion(experiment: Experiment, weights: Weights, rows: Indices) -> Indices:
    """[true class][predicted class]: how many of those rows."""
    size = len(experiment.data.classes) if experiment.positive is None else 2
    pairs = true_classes(experiment)[rows] * size + predicted_classes(experiment, weights)[rows]
    return np.bincount(pairs, minlength=size * size).reshape(size, size)


def outputs(experiment: Experiment, weights: Weights, features: Floats) -> Floats:
    """(spots, outputs) of a model that learns by gradient descent, in the table's units."""
    return raw_outputs(experiment, weights, features)


def cutting_weights(experiment: Experiment, weights: Weights) -> Weights:
    """A single neuron's weights, with the bias moved so that it fires from a sum of 0 on."""
    if experiment.model is not Model.ADALINE:
        return weights
    return (*weights[:-1], exact(weights[-1]) - exact(network.cut_of(experiment)))


def leanings(experiment: Experiment, weights: Weights, features: Floats) -> Floats:
    """(spots, outputs), for drawing. One output fires from 0 on; of several, the largest wins."""
    if experiment.model is Model.NETWORK:
        return _leanings_from(experiment, network.forward(experiment, weights, features))
    return scaled_sums(cutting_weights(experiment, weights), features)


def _leanings_from(experiment: Experiment, signals: Signals) -> Floats:
    """Where the output levels off, its sum draws the same boundary more smoothly."""
    levels_off = network.functions_of(experiment)[-1].limits is not None
    return signals.sums[-1] if levels_off else signals.outputs - network.cut_of(experiment)


def hidden_spots(experiment: Experiment, weights: Weights, layer: int, features: Floats) -> Floats:
    """(spots, neurons): what a hidden layer passes on."""
    return network.forward(experiment, weights, features).activations[layer]


def later_leanings(experiment: Experiment, weights: Weights, layer: int, passed_on: Floats) -> Floats:
    """The leanings of the layers after a hidden one, for whatever that might pass on."""
    layers, functions = network.layers_of(experiment, weights), network.functions_of(experiment)
    with np.errstate(all="ignore"):
        return _leanings_from(experiment, forward(layers[layer + 1 :], functions[layer + 1 :], passed_on))


def scaled_sums(weights: Weights, features: Floats) -> Floats:
    """(spots, 1): a neuron's sums, divided by its largest weight so that none overflows."""
    w = np.array([approximate(weight) for weight in weights])
    w /= np.abs(w).max() or 1
    with np.errstate(all="ignore"):
        sums: Floats = features @ w[:-1, None] + w[-1]
    return sums
