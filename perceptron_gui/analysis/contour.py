"""Where a function that is known on a grid crosses zero (marching squares)."""

import numpy as np

from perceptron_gui.base.arrays import Floats

_CORNER_X, _CORNER_Y = np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1])


def zero_contour(values: Floats, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """`values` is (len(ys), len(xs)). Returns x and y of short segments, each a pair of neighbouring ends."""
    above = (values >= 0).view(np.uint8)
    corners_above = above[:-1, :-1] + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    rows, columns = np.nonzero(corners_above & 3)
    corners = values[rows[:, None] + _CORNER_Y, columns[:, None] + _CORNER_X]
    # Going round a cell, the sign changes on two edges or on all four, so crossings come in pairs.
    cell, edge = np.nonzero((corners >= 0) != (np.roll(corners, -1, axis=1) >= 0))
    following = (edge + 1) % 4
    with np.errstate(all="ignore"):
        share = np.nan_to_num(corners[cell, edge] / (corners[cell, edge] - corners[cell, following]), nan=0.5)
    x_from, x_to = xs[columns[cell] + _CORNER_X[edge]], xs[columns[cell] + _CORNER_X[following]]
    y_from, y_to = ys[rows[cell] + _CORNER_Y[edge]], ys[rows[cell] + _CORNER_Y[following]]
    return x_from + share * (x_to - x_from), y_from + share * (y_to - y_from)
