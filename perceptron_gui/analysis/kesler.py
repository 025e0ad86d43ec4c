"""Kesler's construction: weights for several classes are one line through the origin, in more dimensions.

A point of the class t asks that s_t − s_c is positive for each earlier class c, and not negative for each later
one. That difference is a weighted sum too, of all classes' weights side by side.
"""

from fractions import Fraction

import numpy as np

from perceptron_gui.base.exact import Weights, in_whole_numbers
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.convention import Convention, Tie
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.setting import ModelSettings

MOST_WEIGHTS, MOST_NUMBERS = 130, 2_000_000
MOST_LONG_NUMBERS = 20_000  # which floats cannot hold


def as_one_neuron(experiment: Experiment) -> Experiment | None:
    """None if it would be too large. The last class's weights are 0, as only differences count.

    With fixed biases, the last feature's weight is their common factor, which one more point keeps positive.
    """
    examples, (features, classes) = experiment.examples, experiment.layer_sizes
    rows, whole, is_fixed = examples.training, examples.whole, experiment.convention.fixed_offset
    size = len(rows) * classes * experiment.weight_count
    if experiment.weight_count > MOST_WEIGHTS or size > (
        MOST_NUMBERS if whole.can_round else MOST_LONG_NUMBERS
    ):
        return None
    x = np.vstack([whole.take(rows), np.full(len(rows), whole.scale * (not is_fixed), object)]).T
    own = experiment.data.labels[rows]
    point, rival = np.nonzero(own[:, None] != np.arange(classes))
    each, own = np.arange(len(point)), own[point]
    # The earlier of the two classes gets x and the later −x. The point fires if its own is the earlier.
    earlier, later = np.minimum(own, rival), np.maximum(own, rival)
    blocks = np.zeros((len(point), classes, features + 1), object)
    blocks[each, earlier], blocks[each, later] = x[point], -x[point]
    table, fires = blocks[:, :-1].reshape(len(point), -1), own < rival
    if is_fixed:
        biases = np.array(in_whole_numbers(_biases(experiment))[0], object)
        table = np.column_stack([table, biases[earlier] - biases[later]])
        table, fires = np.vstack([table, [*[0] * (table.shape[1] - 1), -1]]), np.append(fires, False)
    sizes = np.abs(table)
    if sizes.max() > 10**300:
        return None
    long = {
        (int(row), int(column)): Fraction(table[row, column]) for row, column in np.argwhere(sizes >= 10**15)
    }
    columns = tuple(map(str, range(table.shape[1])))
    data = Dataset("", columns, table.astype(float), "", ("0", "1"), fires.astype(np.intp), fractions=long)
    convention = Convention(fixed_offset=True, tie=Tie.FIRES)
    return Experiment(data, tuple(range(len(columns))), ModelSettings(), convention=convention)


def _biases(experiment: Experiment) -> Weights:
    features = len(experiment.terms)
    return experiment.first_weights[features :: features + 1]
