"""The points as a model gets them: mapped to features, and perhaps rescaled or standardised."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat

import numpy as np

from perceptron_gui.base.arrays import Floats, Indices, largest_size
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import approximate, exact
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.data.features import Term, plain_terms
from perceptron_gui.data.rescaling import Scale
from perceptron_gui.data.whole_numbers import WholeColumn, WholeFeature, WholeRows

WIDE = 128  # features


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
            self.x: Floats = _features(data, inputs, terms)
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
        self.largest: list[float] = np.maximum(
            self.x.max(axis=0, initial=0), -self.x.min(axis=0, initial=0)
        ).tolist()

    @cached_property
    def by_rows(self) -> Floats:
        """`x` with each point's features side by side in memory, so that a few points are quickly fetched."""
        return np.ascontiguousarray(self.x)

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
    def whole_features(self) -> list[WholeFeature]:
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
    def whole(self) -> WholeRows:
        return WholeRows(self.x, self.whole_features, self.largest)


def _features(data: Dataset, inputs: tuple[int, ...], terms: tuple[Term, ...]) -> Floats:
    """Passes over a narrow table go column by column. A wide one, of pictures, is not even copied."""
    if len(terms) > WIDE and inputs == tuple(range(len(data.columns))) and terms == plain_terms(len(inputs)):
        return data.values
    columns = [data.values[:, column] for column in inputs]
    return np.array([term.of(columns) for term in terms]).T


def _check_finite(*tables: Floats) -> None:
    if not all(math.isfinite(largest_size(table)) for table in tables):
        raise Problem(
            "These features give numbers too large to calculate with. Choose units that make them smaller."
        )
