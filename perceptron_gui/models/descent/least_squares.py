"""The exact answer that a linear neuron descends towards, and the shape of the valley around it."""

from functools import lru_cache

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.models.descent.rule import with_ones
from perceptron_gui.models.descent.targets import Points

ROWS_AT_A_TIME = 8192
ROUNDING = 1e-13  # columns that differ by less than this share are the same column
NEGLIGIBLE = 1e-100  # and a column this small is a column of zeros


class LeastSquares:
    """The training points, boiled down to a few rows that give every linear neuron the same Σ(t − y)².

    With [x 1 t] = Q·R, the rotation Q changes no length, so the rows of R can stand in for the points.
    Unlike the normal equations, this keeps the digits that a column of calendar years needs.
    """

    def __init__(self, points: Points, fixed_offset: bool, ridge: tuple[float, ...] = ()) -> None:
        """A `ridge` adds each w² that many times to the squares, as one more row for each weight."""
        inputs = points.x.shape[1] + 1
        r = np.zeros((1, inputs + points.t.shape[1]))
        if ridge:
            r = np.sqrt(ridge)[:, None] * np.eye(inputs - 1, r.shape[1])
        for first in range(0, len(points), ROWS_AT_A_TIME):
            some = points[first : first + ROWS_AT_A_TIME]
            stacked = np.vstack([r, np.hstack([with_ones(some.x), some.t])])
            r = np.asarray(np.linalg.qr(stacked, mode="r"))
        self.x: Floats = r[:, :inputs]  # (rows, features + 1)
        self.t: Floats = r[:, inputs:]  # (rows, outputs)
        self._learned = self.x.copy()
        if fixed_offset:
            self._learned[:, -1] = 0

    @cached_property
    def whitening(self) -> Floats:
        """M (features + 1, rank): x·M has perpendicular columns of length 1, whatever the units of x."""
        lengths = np.linalg.norm(self._learned, axis=0)
        shrink = (lengths > NEGLIGIBLE) / np.maximum(lengths, NEGLIGIBLE)
        _, sizes, directions = np.linalg.svd(self._learned * shrink, full_matrices=False)
        real = sizes > ROUNDING
        whitening: Floats = shrink[:, None] * directions[real].T / sizes[real]
        return whitening

    @cached_property
    def steepest(self) -> float:
        """The largest eigenvalue of Σx·xᵀ: how sharply the valley bends across."""
        return float(np.linalg.norm(self._learned, 2)) ** 2

    @cached_property
    def flattest(self) -> float:
        """The smallest that is not 0: how gently it bends along its floor."""
        return float(np.linalg.norm(self.whitening, 2)) ** -2 if self.whitening.size else 0.0

    def residuals(self, layer: Floats) -> Floats:
        """(rows, outputs), whose squares add up to Σ(t − y)². The layer is (outputs, features + 1)."""
        return self.t - self.x @ layer.T

    def minimum(self, start: Floats) -> Floats:
        """The best layer. Where many are equally good, the one nearest to `start`, as descent finds."""
        basis = self._learned @ self.whitening
        change = np.zeros_like(start)
        for _ in range(2):  # the second round mends the rounding of the first
            change += (self.whitening @ (basis.T @ self.residuals(start + change))).T
        if 0 < basis.shape[1] < self._learned.any(axis=0).sum():
            reachable = np.linalg.qr(self._learned.T @ basis).Q
            change = change @ reachable @ reachable.T * self._learned.any(axis=0)
        best: Floats = start + change
        return best


recent_least_squares = lru_cache(maxsize=4)(LeastSquares)
