"""Tells of many points at once whether they are on their own side of a line."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices, pieces
from perceptron_gui.data.examples import Examples
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.ratios import WholeNumbers

SAFE = 1e-12  # rounding moves a sum of 1,025 terms by less than 2e-13 of the largest that it could be
LARGEST_SUM = 10**300  # that floats can be trusted with
PIECE = 4096  # points that are counted at a time


class SignedPoints:
    """Each point as ±(x₁, …, xₙ, 1) in floats, so that w·x is positive where it is right."""

    def __init__(self, examples: Examples, positive: int | None) -> None:
        self.whole, self.training = examples.whole, examples.training
        self.should_fire: Flags = examples.data.labels == positive
        self.x: Floats = np.empty((len(examples.x), len(examples.terms) + 1))
        signs = 2 * self.should_fire.view(np.int8) - 1
        for rows in pieces(*self.x.shape):
            sign = self.x[rows, -1] = signs[rows]
            np.multiply(examples.x[rows].T, sign, out=self.x[rows, :-1].T)

    def largest_sum(self, w: Sequence[int]) -> int:
        """No point's sum, in whole numbers, is larger than this."""
        return sum(map(mul, map(abs, w), self.whole.reach))

    def wrong(self, w: Sequence[int], convention: Convention) -> Flags:
        """(points,): exactly those that these weights would call a mistake."""
        wrong_at_tie = [convention.is_wrong_on_the_line(should_fire) for should_fire in (False, True)]
        if not any(w):
            return np.where(self.should_fire, wrong_at_tie[1], wrong_at_tie[0])
        margins: Floats = self.x.dot(self.direction(w))
        wrong = margins <= SAFE
        close = np.flatnonzero(wrong & (margins >= -SAFE))
        if len(close):
            totals, should_fire = self._sums(w, close), self.should_fire[close]
            at_tie = np.where(should_fire, wrong_at_tie[1], wrong_at_tie[0])
            wrong[close] = np.where(totals == 0, at_tie, (totals > 0) != should_fire)
        return wrong

    def within(self, w: Sequence[int], margin: int) -> Flags:
        """(points,): exactly those with t·s ≤ margin, where s is in whole numbers too."""
        size = self.largest_sum(w)
        if margin >= size:
            return np.ones(len(self.x), bool)
        beyond: Floats = self.x.dot(self.direction(w)) - margin / size
        within = beyond <= SAFE
        close = np.flatnonzero(within & (beyond >= -SAFE))
        within[close] = np.where(self.should_fire[close], 1, -1) * self._sums(w, close) <= margin
        return within

    def surely_wrong(self, candidates: list[WholeNumbers], rows: Indices) -> list[int]:
        """For each of the weights, how many of those rows are wrong. Close cases are not counted."""
        margins = np.array([self.direction(w.tolist()) for w in candidates]) @ self.x.take(rows, 0).T
        return [int(np.count_nonzero(is_wrong)) for is_wrong in margins < -SAFE]

    def surely_has_wrong(self, w: Sequence[int], count: int, similar: tuple[int, ...]) -> bool:
        """Whether so many training points are wrong. It looks first where `similar` weights do worst."""
        if len(self.training) <= PIECE:
            return False
        direction = self.direction(w)
        found = (np.count_nonzero(direction @ some < -SAFE) for some in _worst_first(self, similar))
        return any(total >= count for total in accumulate(found))

    def _sums(self, w: Sequence[int], rows: Indices) -> WholeNumbers:
        products: WholeNumbers = np.array(w[:-1], dtype=object) @ self.whole.take(rows).astype(object)
        return products + w[-1] * self.whole.scale

    def direction(self, w: Sequence[int]) -> Floats:
        """The weights, scaled so that no margin passes ±1 however large they have grown."""
        size = self.largest_sum(w) or 1
        return np.array([weight * self.whole.scale / size for weight in w])


@lru_cache(maxsize=2)
def _worst_first(points: SignedPoints, w: tuple[int, ...]) -> list[Floats]:
    """The training points in pieces, each (features + 1, points)."""
    rows = points.training[points.x.dot(points.direction(w))[points.training].argsort()]
    return [np.ascontiguousarray(points.x[rows[at : at + PIECE]].T) for at in range(0, len(rows), PIECE)]


_recent_points = lru_cache(maxsize=6)(SignedPoints)


def signed_points(experiment: Experiment) -> SignedPoints:
    return _recent_points(experiment.examples, experiment.positive)
