"""The weights as a weighted sum of the points that caused updates."""

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import W
from perceptron_gui.notation.formula import ELLIPSIS, Formula, added, equation, minus, times
from perceptron_gui.notation.numerals import numeral, vector

MOST_POINTS, MOST_FEATURES = 5, 4


def dual_words(model: Model, counts: Indices, weights: Weights) -> list[str]:
    rows = np.flatnonzero(counts)
    text = _("Points that have caused updates: {count} of {total}. The others have no part in the weights.")
    lines = [text.format(count=grouped(len(rows)), total=grouped(len(model.experiment.examples.training)))]
    if model.has_line and len(weights) <= MOST_FEATURES + 1:
        lines += _sums(model, rows, counts, weights) if len(rows) else ["", ""]
    return lines


def _sums(model: Model, rows: Indices, counts: Indices, weights: Weights) -> list[str]:
    """`w = 2·(3, 3) − 5·(1, 1) = (1, 1)`, and the same for the bias."""
    experiment, notation = model.experiment, model.notation
    shown = rows if len(rows) <= MOST_POINTS else rows[: MOST_POINTS - 2]
    errors = model.errors_at(shown)
    common = [numeral(factor) for factor in (experiment.rate, abs(errors[0])) if factor != 1]
    multiples = [
        numeral(int(count) * (1 if error > 0 else -1))
        for count, error in zip(counts[shown], errors, strict=True)
    ]
    rest = [] if len(shown) == len(rows) else [ELLIPSIS]

    def total(start: Formula | None, terms: list[Formula]) -> Formula:
        change = times(*common, added([*terms, *rest]))
        return change if start is None else added([start, change])

    start = experiment.first_weights
    points = [
        times(n, vector(experiment.examples.exactly(row)))
        for n, row in zip(multiples, shown.tolist(), strict=True)
    ]
    w = total(vector(start[:-1]) if any(start[:-1]) else None, points)
    lines: list[str] = [equation(W, equation(w, vector(weights[:-1])))]
    if experiment.convention.fixed_offset:
        return [*lines, model.offset_rule()]
    if notation.uses_threshold:
        offset = minus(numeral(-start[-1]), total(None, [*multiples]))
    else:
        offset = total(numeral(start[-1]) if start[-1] else None, [*multiples])
    return [*lines, equation(notation.weights[-1], equation(offset, numeral(notation.shown(weights)[-1])))]
