"""The convex hull: the shape of a rubber band around points in the plane."""

from collections.abc import Iterable

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices, pieces
from perceptron_gui.data.whole_numbers import WholeColumn


def convex_hull(points: Floats) -> Indices:
    """The corners of the hull of `points` (count, 2), anticlockwise from the lowest of the leftmost.

    Points on one line give its two ends, and copies of one point give one of them.
    """
    rows = np.concatenate([some.start + _candidates(points[some]) for some in pieces(len(points), 4)])
    rows = rows[np.lexsort(points[rows].T[::-1])]
    rows = np.delete(rows, np.flatnonzero((points[rows[1:]] == points[rows[:-1]]).all(axis=1)) + 1)
    if len(rows) < 3:
        return rows
    x, y = (_rescaled(column) for column in points[rows].T)
    rightwards = range(len(rows))
    return rows[_half_hull(x, y, rightwards) + _half_hull(x, y, reversed(rightwards))]


def _candidates(points: Floats) -> Indices:
    rows = np.argsort(points[:, 0])
    heights = points[rows, 1]
    return rows[_unsheltered(heights) | _unsheltered(-heights)]


def _unsheltered(heights: Floats) -> Flags:
    """A point with a lower one on each side is no corner of the lower half. That rules out nearly all."""
    lowest_before, lowest_after = np.minimum.accumulate(heights), np.minimum.accumulate(heights[::-1])[::-1]
    return heights <= np.maximum(lowest_before, lowest_after)


def _rescaled(column: Floats) -> list[float]:
    """Short decimals become whole, so a line on paper is one here. Others come within ±1, not to overflow."""
    whole = WholeColumn(column, {})
    _, exponent = np.frexp(np.abs(column).max())
    rescaled = whole.numerators(slice(None)) if whole.is_short else np.ldexp(column, -exponent)
    return list(rescaled.tolist())


def _half_hull(x: list[float], y: list[float], order: Iterable[int]) -> list[int]:
    """Andrew's monotone chain: keeps only left turns. The last corner begins the other half."""
    chain: list[int] = []
    for c in order:
        while len(chain) > 1:
            a, b = chain[-2], chain[-1]
            if (x[b] - x[a]) * (y[c] - y[a]) > (y[b] - y[a]) * (x[c] - x[a]):
                break
            chain.pop()
        chain.append(c)
    return chain[:-1]
