"""The points as a model gets them: mapped to features, and perhaps rescaled or standardised."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.exact import (
    Floats,
    Indices,
    Rows,
    WholeColumn,
    approximate,
    exact,
    in_whole_numbers,
    largest_size,
)
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.features import Term
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.rescaling import Scale

ROUNDABLE = 10**14  # below this size floats are off by far less than 1, so rounding gives the whole number


class Examples:
    """Feature values of every point, test points included, row for row with the data."""

    def __init__(
        self,
        data: Dataset,
        inputs: tuple[int, ...],
        terms: tuple[Term, ...],
        standardise: bool,
        scales: tuple[Scale, ...],
    ) -> None:
        self.data, self.inputs, self.terms = data, inputs, terms
        self.standardised, self.scales, self.is_scaled = standardise, scales, standardise or bool(scales)
        self.training: Indices = (
            np.flatnonzero(~data.is_test) if len(data.test_rows) else np.arange(len(data))
        )
        self.centre: Floats = np.zeros(len(terms))
        self.unit: Floats = np.ones(len(terms))
        with np.errstate(all="ignore"):
            columns = [data.values[:, column] for column in inputs]
            self.x: Floats = np.array([term.of(columns) for term in terms]).T
            if standardise and len(self.training):
                trained_on = self.x[self.training]
                varies = trained_on.min(axis=0) < trained_on.max(axis=0)
                self.centre, self.unit = trained_on.mean(axis=0), np.where(varies, trained_on.std(axis=0), 1)
                self.x = (self.x - self.centre) / self.unit
            _check_finite(self.x, self.unit)
            if scales:
                self.centre = np.array([approximate(scale.centre) for scale in scales])
                self.unit = np.array([approximate(scale.unit) for scale in scales])
                self.x = np.array([feature.floats() for feature in self.whole_features]).T
                _check_finite(self.x)
        self.largest: list[float] = [largest_size(column) for column in self.x.T]

    def features_of(self, inputs: Sequence[Floats]) -> Floats:
        """(points, features) for any spots, given as one array for each input."""
        features: Floats = np.array([term.of(inputs) for term in self.terms]).T
        return (features - self.centre) / self.unit if self.is_scaled else features

    def features_exactly(self, inputs: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """The features of any one spot, as on paper."""
        if not self.standardised:
            unscaled = self.terms_exactly(inputs)
            return tuple(map(Scale.of, self.scales, unscaled)) if self.scales else unscaled
        with np.errstate(all="ignore"):
            floats = np.nan_to_num(self.features_of([np.array([float(value)]) for value in inputs])[0])
        return tuple(map(exact, floats.tolist()))

    def terms_exactly(self, inputs: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """Before any scaling."""
        return tuple(exact(term.of(inputs)) for term in self.terms)

    @cached_property
    def whole_features(self) -> list["WholeFeature"]:
        """Sines and standardised values count as the floats that they are."""
        if self.standardised:
            return [WholeFeature([WholeColumn(column, {})], column, Scale()) for column in self.x.T]
        # The data's own columns lie interleaved in memory, and are slower to go through.
        side_by_side = {
            term.factors[0]: x for term, x in zip(self.terms, self.x.T, strict=True) if term.is_plain
        }
        inputs = [
            WholeColumn(
                side_by_side.get(position, self.data.values[:, column]),
                {r: value for (r, c), value in self.data.fractions.items() if c == column},
            )
            for position, column in enumerate(self.inputs)
        ]
        return [
            WholeFeature([WholeColumn(x, {})] if term.sine else [inputs[at] for at in term.factors], x, scale)
            for term, x, scale in zip(self.terms, self.x.T, self.scales or repeat(Scale()), strict=False)
        ]

    def exactly(self, row: int) -> tuple[Fraction, ...]:
        """The features of one point, as on paper."""
        return tuple(Fraction(value, self.whole.scale) for value in self.whole.point(row))

    @cached_property
    def whole(self) -> "WholeRows":
        return WholeRows(self)


def _check_finite(*tables: Floats) -> None:
    if not all(math.isfinite(largest_size(table)) for table in tables):
        raise Problem(
            "These features give numbers too large to calculate with. Choose units that make them smaller."
        )


class WholeFeature:
    """A product of columns, rescaled, as whole numbers over one `scale`."""

    def __init__(self, factors: list[WholeColumn], unscaled: Floats, rescaled_by: Scale) -> None:
        self.factors, self._unscaled, self._rescaled_by = factors, unscaled, rescaled_by
        self._product_scale = math.prod(factor.scale for factor in factors)
        # u·scale = product·times − minus
        (self._times, self._minus), self.scale = in_whole_numbers(
            [1 / (self._product_scale * rescaled_by.unit), rescaled_by.centre / rescaled_by.unit]
        )
        self.is_short = all(factor.is_short for factor in factors)

    def numerators(self, rows: Rows) -> NDArray[Any]:
        """As Python integers."""
        product = math.prod(factor.numerators(rows).astype(object) for factor in self.factors)
        numerators: NDArray[Any] = np.asarray(product) * self._times - self._minus
        return numerators

    def floats(self) -> Floats:
        """Right to about their last digit, which x − c in floats is not where x lies close to c."""
        x, centre = self._unscaled, approximate(self._rescaled_by.centre)
        largest = (exact(largest_size(x)) * self._product_scale + 1) * self._times + abs(self._minus)
        if (
            self.is_short
            and max(int(largest) * len(self.factors), self.scale, self._product_scale) < ROUNDABLE
        ):
            whole: Floats = np.rint(x * self._product_scale) * self._times - self._minus
            return whole / self.scale
        if not self.is_short and abs(centre) <= 20 * largest_size(x - centre):
            return (x - centre) / approximate(self._rescaled_by.unit)
        return np.array([approximate(whole, self.scale) for whole in self.numerators(slice(None))], float)


def rescaled_column(column: Floats, scale: Scale) -> Floats:
    return WholeFeature([WholeColumn(column, {})], column, scale).floats()


class WholeRows:
    """The features of every point, multiplied by one `scale` that makes all of them whole."""

    def __init__(self, examples: Examples) -> None:
        self._x, self._features = examples.x, examples.whole_features
        self.scale: int = math.lcm(*(feature.scale for feature in self._features))
        # No feature is larger than its reach, even one too small for floats. The bias's input comes last.
        sizes = (max(size, 1e-290).as_integer_ratio() for size in (*examples.largest, 1.0))
        self.reach = [above * self.scale // below + 1 for above, below in sizes]
        size = max(self.reach) * max(len(feature.factors) for feature in self._features)
        self._can_round = size < ROUNDABLE and all(feature.is_short for feature in self._features)
        if not self._can_round:  # long numbers are slow to convert, so each waits until it is asked for
            self._table = np.empty(self._x.T.shape, object)
            self._waiting = np.ones(len(examples.x), bool)

    def take(self, rows: Rows) -> NDArray[Any]:
        """(features, points)"""
        if self._can_round:
            return np.rint(self._x.T[:, rows] * float(self.scale)).astype(np.int64)
        if self._waiting[rows].any():
            for at, feature in enumerate(self._features):
                self._table[at, rows] = feature.numerators(rows) * (self.scale // feature.scale)
            self._waiting[rows] = False
        return self._table[:, rows]

    def point(self, row: int) -> list[int]:
        if self._can_round:  # NumPy is slow to start on so little
            scale = self.scale
            return [math.floor(value * scale + 0.5) for value in self._x[row].tolist()]
        x: list[int] = self.take(slice(row, row + 1))[:, 0].tolist()
        return x


_recent_examples = lru_cache(maxsize=6)(Examples)


def examples_of(experiment: Experiment) -> Examples:
    """Shared between experiments that differ only in their settings."""
    scales = experiment.rescaling.features if experiment.rescaling else ()
    return _recent_examples(
        experiment.data, experiment.inputs, experiment.terms, experiment.standardise, scales
    )
