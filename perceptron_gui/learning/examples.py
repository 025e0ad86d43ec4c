"""The points as a model gets them: mapped to features, and standardised if that is switched on."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.exact import Floats, Indices, Rows, WholeColumn, exact, largest_size
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.features import Term
from perceptron_gui.learning.problem import Problem


class Examples:
    """Feature values of every point, test points included, row for row with the data."""

    def __init__(self, data: Dataset, inputs: tuple[int, ...], terms: tuple[Term, ...], standardise: bool):
        self.data, self.inputs, self.terms, self.standardised = data, inputs, terms, standardise
        self.training: Indices = (
            np.flatnonzero(~data.is_test) if len(data.test_rows) else np.arange(len(data))
        )
        self.mean: Floats = np.zeros(len(terms))
        self.spread: Floats = np.ones(len(terms))
        with np.errstate(all="ignore"):
            self.x: Floats = self.features_of([data.values[:, column] for column in inputs])
            if standardise and len(self.training):
                trained_on = self.x[self.training]
                varies = trained_on.min(axis=0) < trained_on.max(axis=0)
                self.mean, self.spread = trained_on.mean(axis=0), np.where(varies, trained_on.std(axis=0), 1)
                self.x = (self.x - self.mean) / self.spread
        self.largest: list[float] = [largest_size(column) for column in self.x.T]
        if not all(map(math.isfinite, (*self.largest, *self.spread.tolist()))):
            raise Problem(
                "These features give numbers too large to calculate with. Choose units that make them smaller."
            )

    def features_of(self, inputs: Sequence[Floats]) -> Floats:
        """(points, features) for any spots, given as one array for each input."""
        features: Floats = np.array([term.of(inputs) for term in self.terms]).T
        return (features - self.mean) / self.spread if self.standardised else features

    def features_exactly(self, inputs: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """The features of any one spot, as on paper."""
        with np.errstate(all="ignore"):
            floats = np.nan_to_num(self.features_of([np.array([float(value)]) for value in inputs])[0])
        return tuple(
            exact(rough) if term.sine or self.standardised else term.product(inputs)
            for term, rough in zip(self.terms, floats.tolist(), strict=True)
        )

    def exactly(self, row: int) -> tuple[Fraction, ...]:
        """The features of one point, as on paper."""
        return tuple(Fraction(value, self.whole.scale) for value in self.whole.point(row))

    @cached_property
    def whole(self) -> "WholeRows":
        return WholeRows(self)


class WholeRows:
    """The features of every point, multiplied by one `scale` that makes all of them whole."""

    def __init__(self, examples: Examples) -> None:
        self._x, self._factors = examples.x, _whole_factors(examples)
        self._scales = [math.prod(factor.scale for factor in factors) for factors in self._factors]
        self.scale: int = math.lcm(*self._scales)
        # No feature is larger than its reach, even one too small for floats. The bias's input comes last.
        sizes = (max(size, 1e-290).as_integer_ratio() for size in (*examples.largest, 1.0))
        self.reach = [above * self.scale // below + 1 for above, below in sizes]
        # Below this size, floats are off by far less than 1, so rounding them gives the whole numbers.
        size = max(self.reach) * max(map(len, self._factors))
        self._can_round = size < 10**14 and all(
            factor.is_short for factors in self._factors for factor in factors
        )
        if not self._can_round:  # long numbers are slow to convert, so each waits until it is asked for
            self._table = np.empty(self._x.T.shape, object)
            self._waiting = np.ones(len(examples.x), bool)

    def take(self, rows: Rows) -> NDArray[Any]:
        """(features, points)"""
        if self._can_round:
            return np.rint(self._x.T[:, rows] * float(self.scale)).astype(np.int64)
        if self._waiting[rows].any():
            for feature, (factors, scale) in enumerate(zip(self._factors, self._scales, strict=True)):
                numerators = (factor.numerators(rows).astype(object) for factor in factors)
                self._table[feature, rows] = math.prod(numerators, start=self.scale // scale)
            self._waiting[rows] = False
        return self._table[:, rows]

    def point(self, row: int) -> list[int]:
        if self._can_round:  # NumPy is slow to start on so little
            scale = self.scale
            return [math.floor(value * scale + 0.5) for value in self._x[row].tolist()]
        x: list[int] = self.take(slice(row, row + 1))[:, 0].tolist()
        return x


def _whole_factors(examples: Examples) -> list[list[WholeColumn]]:
    """For each feature, the columns whose product it is. Sines and standardised values are floats."""
    data, columns = examples.data, examples.x.T
    if examples.standardised:
        return [[WholeColumn(column, {})] for column in columns]
    # The data's own columns lie interleaved in memory, and are slower to go through.
    side_by_side = {
        term.factors[0]: x for term, x in zip(examples.terms, columns, strict=True) if term.is_plain
    }
    inputs = [
        WholeColumn(
            side_by_side.get(position, data.values[:, column]),
            {r: value for (r, c), value in data.fractions.items() if c == column},
        )
        for position, column in enumerate(examples.inputs)
    ]
    return [
        [WholeColumn(examples.x[:, feature], {})]
        if term.sine
        else [inputs[position] for position in term.factors]
        for feature, term in enumerate(examples.terms)
    ]


_recent_examples = lru_cache(maxsize=6)(Examples)


def examples_of(experiment: Experiment) -> Examples:
    """Shared between experiments that differ only in their settings."""
    return _recent_examples(experiment.data, experiment.inputs, experiment.terms, experiment.standardise)
