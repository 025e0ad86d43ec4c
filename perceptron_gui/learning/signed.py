"""Tells of many points at once whether they are on their own side of a line."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, pieces
from perceptron_gui.data.examples import Examples
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment

SAFE = 1e-12  # rounding moves a sum by less than 1e-13 of the largest that it could be


class SignedPoints:
    """Each point as ±(x₁, …, xₙ, 1) in floats, so that w·x is positive where it is right."""

    def __init__(self, examples: Examples, positive: int | None) -> None:
        self.whole = examples.whole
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
            totals = (
                np.array(w[:-1], dtype=object) @ self.whole.take(close).astype(object)
                + w[-1] * self.whole.scale
            )
            should_fire = self.should_fire[close]
            at_tie = np.where(should_fire, wrong_at_tie[1], wrong_at_tie[0])
            wrong[close] = np.where(totals == 0, at_tie, (totals > 0) != should_fire)
        return wrong

    def direction(self, w: Sequence[int]) -> Floats:
        """The weights, scaled so that no margin passes ±1 however large they have grown."""
        size = self.largest_sum(w) or 1
        return np.array([weight * self.whole.scale / size for weight in w])


_recent_points = lru_cache(maxsize=6)(SignedPoints)


def signed_points(experiment: Experiment) -> SignedPoints:
    return _recent_points(experiment.examples, experiment.positive)
