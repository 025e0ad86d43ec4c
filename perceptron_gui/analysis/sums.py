"""One number for each point that decides its answer, however many inputs there are."""

import numpy as np

from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.base.exact import Weights, approximate
from perceptron_gui.learning.model import Model

LARGEST = 1e299


def weight_rows(model: Model, weights: Weights) -> Floats:
    """(neurons, features + 1) as they are written, so with θ last where there is one. For a single layer."""
    if model.has_class_weights:
        return model.class_weights(weights)
    shown = np.array([approximate(weight) for weight in model.notation.shown(weights)])
    return shown.reshape(model.experiment.layer_sizes[-1], -1)


def threshold(model: Model, weights: Weights) -> float:
    """The sum from which a single output fires."""
    if not model.has_line:
        return 0.0
    offset = 0 if model.notation.uses_threshold else weights[-1]
    return approximate(offset) - approximate(model.line_weights(weights)[-1])


@np.errstate(all="ignore")
def sums(model: Model, weights: Weights, features: Floats) -> Floats:
    """(points, outputs), as in the worked step. Where numbers are fitted, the answers in the table's units."""
    if not model.experiment.classifies:
        values = model.outputs(weights, features)
    elif model.has_line or model.has_class_weights:
        w = weight_rows(model, weights)
        values = features @ w[:, :-1].T + (0 if model.notation.uses_threshold else w[:, -1])
    else:
        values = model.decision_values(weights, features)
    return np.nan_to_num(values).clip(-LARGEST, LARGEST)


def leads(class_sums: Floats, classes: Indices) -> Floats:
    """(points,): by how much the sum of each point's own class exceeds the largest of the others."""
    rows, others = np.arange(len(classes)), class_sums.copy()
    others[rows, classes] = -np.inf
    lead: Floats = class_sums[rows, classes] - others.max(axis=1)
    return lead
