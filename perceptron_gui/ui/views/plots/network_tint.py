"""A network's signals as shades of colour: the stronger, the deeper."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.network import Activation
from perceptron_gui.ui.widgets.theme import Palette, blend, look

LEVELS = 24
DEEPEST = 2.4  # times the tint of a region that is not graded


def shades(labels: Indices | int, strengths: Floats, deepest: float) -> NDArray[np.uint32]:
    """Each class's colour, from the paper at a strength of 0 to `deepest` of it at 1."""
    table = _table(deepest, look.palette)
    levels = (np.nan_to_num(strengths).clip(0, 1) * LEVELS + 0.5).astype(np.intp)
    return np.ascontiguousarray(table[labels % len(table), levels])


@lru_cache(maxsize=8)
def _table(deepest: float, palette: Palette) -> NDArray[np.uint32]:
    shares = np.linspace(0, deepest, LEVELS + 1).tolist()
    return np.array(
        [[blend(label, share).rgb() for share in shares] for label in range(len(palette.classes))], np.uint32
    )


def centred(values: Floats, function: Activation | None) -> Floats:
    """(spots, neurons) from −1 to 1: between the function's limits, or else by the largest value."""
    if function is None or function.limits is None:
        scaled: Floats = values / np.abs(values).max(axis=0 if len(values) > 1 else None, initial=1e-300)
        return scaled
    low, high = function.limits
    return (2 * values - (low + high)) / (high - low)


def confidence_tints(model: Model, decision_values: Floats) -> NDArray[np.uint32]:
    """For (rows, columns, outputs): the answer's colour, as deep as its output leads the cut or the next one."""
    function, (low, high) = model.network.functions[-1], model.codes
    outputs = function.function(decision_values) - (low + high) / 2 if function.limits else decision_values
    if outputs.shape[2] == 1:
        labels, lead = (decision_values[:, :, 0] >= 0).astype(np.intp), 2 * np.abs(outputs[:, :, 0])
    else:
        ordered = np.sort(outputs, axis=2)
        labels, lead = decision_values.argmax(axis=2), ordered[:, :, -1] - ordered[:, :, -2]
    return shades(labels, lead / (high - low), DEEPEST * look.palette.tint)
