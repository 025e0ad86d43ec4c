"""The training points of each class, as inequalities for the weights.

With s = +1 for the class that fires and s = −1 for the other, a point is right when s·(w·x + w₀) > 0.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.analysis.deadline import Deadline
from perceptron_gui.analysis.elimination import Whole, dot, smallest_whole
from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.base.exact import exact
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.signed import SAFE

ORIGIN = -1  # stands in for a row of the data
CROWD = 1000  # so many close points are worth sorting, to drop those that must give the same sum
BATCH = 50  # points of each class that a solver takes in at a time
TINY = 1e-290  # floats below this lose digits


def fixed_offset(experiment: Experiment) -> Fraction | None:
    """w₀, unless it is learned."""
    return exact(experiment.first_weights[-1]) if experiment.convention.fixed_offset else None


def lowest_few(sums: Floats, below: float = np.inf) -> Indices:
    """Where the lowest of the sums `below` that value stand."""
    low = np.flatnonzero(sums < below)
    return low if len(low) <= BATCH else low[np.argpartition(sums[low], BATCH)[:BATCH]]


@dataclass(frozen=True, eq=False)
class Side:
    """One class."""

    sign: int
    strict: bool  # whether a sum of exactly 0 is ruled out
    rows: Indices
    x: Floats  # (features, points), each feature divided by its reach, so within ±1


class Sides:
    """Those of the two classes that have points, the resting one first. The deadline runs from here.

    Scaling all weights leaves the line where it is. So a fixed offset other than 0 only says which side
    the origin is on: it is a learned offset, with the origin as one more point. And a line that is free
    to shift can be moved off any tie. So the tie rule only matters for a line through the origin.
    """

    def __init__(self, experiment: Experiment, pair: tuple[int, int] | None = None) -> None:
        """With a `pair` of classes, only those two, and with a learned offset."""
        self._examples = examples = experiment.examples
        self._whole = examples.whole
        self.deadline = Deadline()
        self.offset = None if pair else fixed_offset(experiment)
        self.through_origin = self.offset == 0
        self.features = len(examples.terms)
        self.each: list[Side] = []
        for sign, fires in (-1, False), (1, True):
            belongs = experiment.data.labels == pair[fires] if pair else experiment.should_fire == fires
            rows = examples.training[belongs[examples.training]]
            x = examples.x.T.take(rows, axis=1)
            if self.offset and self.offset * sign > 0:
                rows, x = np.r_[rows, ORIGIN], np.c_[x, np.zeros(self.features)]
            if len(rows):
                strict = not self.through_origin or experiment.convention.is_wrong_on_the_line(fires)
                self.each.append(Side(sign, strict, rows, x))

        extremes = [end(side.x, axis=1) for side in self.each for end in (np.min, np.max)]
        ends = np.array(extremes or [np.zeros(self.features)])
        self.reach: Floats = np.abs(ends).max(axis=0, initial=TINY)
        for table in ends, *(side.x.T for side in self.each):
            table /= self.reach
        # Seen from the middle of the data, years and timestamps are numbers like any others.
        self.middle: Floats = (ends.min(axis=0) + ends.max(axis=0)) / 2 * (not self.through_origin)
        spread = np.abs(ends - self.middle).max(axis=0)
        self.spread: Floats = np.where(spread > TINY, spread, 1.0)

    def whole_weights(self, v: Floats) -> list[int]:
        """Turns (w₁, …, wₙ, w₀) for `Side.x` into whole weights for the points as they really are."""
        return smallest_whole([Fraction(a) / Fraction(b) for a, b in zip(v, [*self.reach, 1], strict=True)])

    def inequality(self, side: Side, row: int) -> tuple[int, ...]:
        """s·(x₁, …, xₙ, 1), scaled to whole numbers. Through the origin, 0 takes the place of the 1."""
        x = [0] * self.features if row == ORIGIN else self._whole.point(row)
        return tuple(side.sign * value for value in (*x, 0 if self.through_origin else self._whole.scale))

    def lowest(self, side: Side, w: Whole) -> Fraction:
        """The least s·(w₁x₁ + … + wₙxₙ) of that class."""
        return min(self.low_sums(side, w).values())

    def low_sums(self, side: Side, w: Whole, within: Fraction = Fraction(0)) -> dict[int, Fraction]:
        """s·(w₁x₁ + … + wₙxₙ) by row, exactly, for the lowest points. Of a crowd of equals, only one.

        Floats only rule out the points that are safely more than `within` above the lowest.
        """
        w = w[: self.features]
        if not any(w):
            return {int(side.rows[0]): Fraction(0)}
        scaled = [weight * Fraction(reach) for weight, reach in zip(w, self.reach, strict=True)]
        size = sum(map(abs, scaled))
        rough = np.array([side.sign * float(weight / size) for weight in scaled]) @ side.x
        close = side.rows[rough <= rough.min() + float(within / size) + SAFE]
        sums = {}
        for row in (close if len(close) < CROWD else self._without_repeats(close, w)).tolist():
            self.deadline.check()
            sums[row] = Fraction(dot(w, self.inequality(side, row)), self._whole.scale)
        return sums

    def _without_repeats(self, rows: Indices, w: Whole) -> Indices:
        """One row from each group that agrees in all the inputs which w makes use of."""
        data, inputs, terms = self._examples.data, self._examples.inputs, self._examples.terms
        used = {inputs[i] for term, weight in zip(terms, w, strict=True) if weight for i in term.factors}
        # Only among decimals do equal floats mean equal numbers.
        special = np.isin(rows, [ORIGIN, *(row for row, _ in data.fractions)])
        plain = rows[~special]
        points = data.values[plain[:, None], list(used)]
        order = np.lexsort(points.T)
        repeats = np.flatnonzero((points[order[1:]] == points[order[:-1]]).all(axis=1)) + 1
        return np.concatenate([plain[np.delete(order, repeats)], rows[special]])
