"""Tells of many points at once which class has the largest sum."""

from functools import lru_cache

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices, Rows, pieces
from perceptron_gui.base.cached import cached_property
from perceptron_gui.data.examples import Examples
from perceptron_gui.learning.ratios import WholeNumbers, largest_whole, whole_type
from perceptron_gui.learning.signed import LARGEST_SUM, SAFE


class ClassPoints:
    """Weights are whole numbers, (classes, features + 1).

    Floats decide wherever one class is clearly ahead, and whole numbers decide the rest.
    """

    def __init__(self, examples: Examples) -> None:
        self.whole, self.labels = examples.whole, examples.data.labels
        self._classes = len(examples.data.classes)
        self.reach = sum(self.whole.reach)  # no sum is larger than this times the largest weight
        self._x = examples.by_rows

    @cached_property
    def _is_own_class(self) -> Flags:
        """(points, classes)"""
        return np.equal.outer(self.labels, np.arange(self._classes))

    def exactly(self, rows: Rows, kind: type) -> WholeNumbers:
        """(points, features + 1), times the scale that makes them whole."""
        if not self.whole.can_round:
            x = self.whole.take(rows)
            return np.vstack([x, np.full(x.shape[1], self.whole.scale, object)]).T.astype(kind)
        x = self._x[rows]
        whole = np.full((len(x), x.shape[1] + 1), self.whole.scale, np.int64)
        whole[:, :-1] = np.rint(x * float(self.whole.scale))
        return whole.astype(kind, copy=False)

    def _sums(self, w: Floats, rows: Rows) -> Floats:
        """(points, rows of w)"""
        sums = self._x[rows] @ w[:, :-1].T
        sums += w[:, -1]
        return sums

    def rounded(self, w: WholeNumbers, largest: int) -> tuple[Floats, float]:
        """The weights in floats, and by how much a sum must lead to be surely ahead."""
        if largest * self.reach >= LARGEST_SUM:
            return np.zeros(w.shape), 1.0
        return w.astype(float), SAFE * max(largest, 1) * (self.reach / self.whole.scale)

    def doubtful(self, w: Floats, lead: float, rows: Rows) -> Flags:
        """Those of the rows whose own class is not surely ahead."""
        sums = self._sums(w, rows)
        sums -= lead * self._is_own_class[rows]
        doubtful: Flags = sums.argmax(axis=1) != self.labels[rows]
        return doubtful

    def answers(self, weights: WholeNumbers) -> Indices:
        """(points,): the class with the largest sum, and the first of equal ones."""
        w = weights.reshape(self._classes, -1)
        if not (largest := largest_whole(w)):
            return np.zeros(len(self._x), np.intp)
        # A class with the same weights as an earlier one never answers. Early in a run, many are alike.
        rivals = np.array([at for at in range(len(w)) if not (w[:at] == w[at]).all(axis=1).any()])
        rounded, lead = self.rounded(w := w[rivals], largest)
        kind, answers = whole_type(largest * self.reach), []
        for rows in pieces(len(self._x), len(w)):
            sums = np.ascontiguousarray(self._sums(rounded, rows).T)
            is_near_top = sums >= sums.max(axis=0) - lead
            winners = np.arange(len(w)) @ is_near_top
            if len(close := np.flatnonzero(is_near_top.sum(axis=0) > 1)):
                winners[close] = (self.exactly(rows.start + close, kind) @ w.T.astype(kind)).argmax(axis=1)
            answers.append(winners)
        answered: Indices = rivals[np.concatenate(answers)]
        return answered

    def surely_wrong(self, candidates: list[WholeNumbers], rows: Indices) -> list[int]:
        """For each of the weights, how many of those rows are wrong. Close cases are not counted."""
        rounded, leads = zip(*(self.rounded(w, largest_whole(w)) for w in candidates), strict=True)
        sums = np.ascontiguousarray(self._sums(np.reshape(rounded, (-1, self._x.shape[1] + 1)), rows).T)
        sums = sums.reshape(len(candidates), self._classes, len(rows))
        behind = sums.max(axis=1) - sums[:, self.labels[rows], np.arange(len(rows))]
        counts: list[int] = (behind > np.array(leads)[:, None]).sum(axis=1).tolist()
        return counts


class_points = lru_cache(maxsize=4)(ClassPoints)
