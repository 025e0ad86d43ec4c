"""Columns of decimals as whole numbers over one scale, with which arithmetic is exact."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.base.arrays import Floats, Rows, largest_size, pieces
from perceptron_gui.base.exact import approximate, exact, in_whole_numbers
from perceptron_gui.data.rescaling import Scale

ROUNDABLE = 10**14  # below this size floats are off by far less than 1, so rounding gives the whole number


class WholeColumn:
    """A column of decimals, and perhaps a few fractions, as whole numbers over one `scale`."""

    def __init__(self, values: Floats, fractions: Mapping[int, Fraction]) -> None:
        self._values = values
        self._fractions = fractions
        places = None if fractions else _places_if_short(values)
        self.is_short = places is not None
        if places is None:
            smallest = np.abs(values[values != 0]).min(initial=1.0)
            places = 17 - math.floor(math.log10(smallest))  # a float has at most 17 digits
        self.scale: int = math.lcm(10**places, *(fraction.denominator for fraction in fractions.values()))

    def numerators(self, rows: Rows) -> NDArray[Any]:
        """int64 where the column is short, else Python integers."""
        if self.is_short:
            return np.rint(self._values[rows] * float(self.scale)).astype(np.int64)
        indices = np.arange(*rows.indices(len(self._values))) if isinstance(rows, slice) else rows
        ratios = (
            (self._fractions.get(row) or Decimal(repr(value))).as_integer_ratio()
            for row, value in zip(indices.tolist(), self._values[rows].tolist(), strict=True)
        )
        return np.array([above * self.scale // below for above, below in ratios], dtype=object)


def _places_if_short(values: Floats) -> int | None:
    """The decimal places of a column, if it needs no more than the 15 digits that every float keeps."""
    # A glance at the first few saves most tries.
    glimpsed = (repr(value).partition(".")[2] for value in values[:3].tolist())
    places = max((len(decimals.rstrip("0")) for decimals in glimpsed if "e" not in decimals), default=0)
    largest, unchecked = largest_size(values), pieces(len(values), 2)
    while places <= 22 and largest * 10.0**places < 1e15:  # 10²² is the last exact power of ten
        if not unchecked:
            return places
        if _is_whole_at(values[unchecked[-1]], 10.0**places):
            unchecked.pop()
        else:
            places += 1
    return None


def _is_whole_at(values: Floats, scale: float) -> bool:
    return not np.count_nonzero(np.rint(values * scale) / scale != values)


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

    def __init__(self, x: Floats, features: list[WholeFeature], largest: list[float]) -> None:
        self._x, self._features = x, features
        self.scale: int = math.lcm(*(feature.scale for feature in self._features))
        # No feature is larger than its reach, even one too small for floats. The bias's input comes last.
        sizes = (max(size, 1e-290).as_integer_ratio() for size in (*largest, 1.0))
        self.reach = [above * self.scale // below + 1 for above, below in sizes]
        size = max(self.reach) * max(len(feature.factors) for feature in self._features)
        self.can_round = size < ROUNDABLE and all(feature.is_short for feature in self._features)
        if not self.can_round:  # long numbers are slow to convert, so each waits until it is asked for
            self._table = np.empty(self._x.T.shape, object)
            self._waiting = np.ones(len(x), bool)

    def take(self, rows: Rows) -> NDArray[Any]:
        """(features, points)"""
        if self.can_round:
            return np.rint(self._x.T[:, rows] * float(self.scale)).astype(np.int64)
        if self._waiting[rows].any():
            for at, feature in enumerate(self._features):
                self._table[at, rows] = feature.numerators(rows) * (self.scale // feature.scale)
            self._waiting[rows] = False
        return self._table[:, rows]

    def point(self, row: int) -> list[int]:
        if self.can_round:  # NumPy is slow to start on so little
            scale = self.scale
            return [math.floor(value * scale + 0.5) for value in self._x[row].tolist()]
        x: list[int] = self.take(slice(row, row + 1))[:, 0].tolist()
        return x
