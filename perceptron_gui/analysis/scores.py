"""How well given weights do, whichever model they belong to."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.model import Model


@dataclass(frozen=True, eq=False)
class Score:
    is_wrong: Flags  # (points,), test points included
    wrong: int  # among the training points
    total: int
    test_wrong: int
    test_total: int


def score(model: Model, weights: Weights) -> Score:
    is_wrong, test_rows = model.wrong_points(weights), model.experiment.data.test_rows
    test_wrong = int(np.count_nonzero(is_wrong[test_rows]))
    wrong = int(np.count_nonzero(is_wrong)) - test_wrong
    return Score(is_wrong, wrong, len(is_wrong) - len(test_rows), test_wrong, len(test_rows))


def confusion(model: Model, weights: Weights, rows: Indices) -> Indices:
    """[true class][answer]: how many of those rows."""
    size = len(model.notation.answers)
    pairs = model.experiment.true_classes[rows] * size + model.answers(weights)[rows]
    return np.bincount(pairs, minlength=size * size).reshape(size, size)
