"""Asks HiGHS for a line. It is fast even with 100 features, but it rounds, so its answers need checking."""

from typing import Any

import numpy as np

from perceptron_gui.analysis.sides import Sides, lowest_few
from perceptron_gui.base.arrays import Floats

TOLERANCE = 1e-7  # HiGHS's own, for an inequality to count as met


def any_line(sides: Sides) -> tuple[list[int], list[int]]:
    """(w₁, …, wₙ, w₀) in whole numbers, or zeros if there seems to be no line; and the rows that decide it.

    Maximises the gap g in s·(w·x + w₀) ≥ g (or ≥ 0 if a tie is right), with x and w scaled to within ±1.
    Few points matter, so HiGHS only gets those that its answers so far did worst on.
    """
    highs = _empty_program(sides)
    rows: list[int] = []
    w, bias, gap = np.zeros(sides.features), 0.0, 1.0
    while gap > TOLERANCE:
        sides.deadline.check()
        known = len(rows)
        for side in sides.each:
            new = lowest_few(side.sign * (w @ side.x + bias), below=side.strict * gap - TOLERANCE)
            new = new[~np.isin(side.rows[new], rows)]
            x, ones = (side.x[:, new].T - sides.middle) / sides.spread, np.ones(len(new))
            _require(highs, np.column_stack([side.sign * x, side.sign * ones, -ones * side.strict]))
            rows += side.rows[new].tolist()
        if len(rows) == known:
            break
        highs.run()
        if highs.getModelStatus().name != "kOptimal":
            return [0] * (sides.features + 1), []
        *weights, bias, gap = highs.getSolution().col_value
        w = np.array(weights) / sides.spread
        bias -= w @ sides.middle
    deciding = [row for row, y in zip(rows, highs.getSolution().row_dual, strict=True) if y > 1e-12]
    return sides.whole_weights(np.r_[w, bias] * (gap > TOLERANCE)), deciding


def _empty_program(sides: Sides) -> Any:
    """The unknowns w₁, …, wₙ, w₀ and g, with −g to be minimised."""
    import highspy

    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("time_limit", sides.deadline.check())  # for all its runs together
    limits = np.r_[np.ones(sides.features), 0 if sides.through_origin else np.inf, 1]
    highs.addVars(len(limits), -limits, limits)
    highs.changeColCost(len(limits) - 1, -1)
    return highs


def _require(highs: Any, a: Floats) -> None:
    """Adds a·unknowns ≥ 0 for each row of `a`, in the layout of a sparse matrix."""
    count, width = a.shape
    starts, columns = np.arange(count) * width, np.tile(np.arange(width), count)
    highs.addRows(count, np.zeros(count), np.full(count, np.inf), a.size, starts, columns, a.ravel())
