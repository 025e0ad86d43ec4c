"""Round rescaling: u = (x − c)/s, with numbers c and s that suit hand calculation.

s is the member of 1, 2, 5, 10, 20, … nearest to the spread, and c the multiple of s nearest to the mean.
Dividing a decimal by such an s gives a decimal again, so the arithmetic stays exact.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from perceptron_gui.base.arrays import Floats, largest_size
from perceptron_gui.base.exact import exact

TAME = 10  # the most that a size may exceed a spread by, for one learning rate to suit every weight


@dataclass(frozen=True)
class Scale:
    centre: Fraction = Fraction(0)  # c
    unit: Fraction = Fraction(1)  # s

    def of(self, x: Fraction) -> Fraction:
        return (x - self.centre) / self.unit


@dataclass(frozen=True)
class Rescaling:
    features: tuple[Scale, ...]
    targets: tuple[Scale, ...] = ()  # none where the targets stay as they are

    @property
    def target_unit(self) -> Fraction:
        """Squared errors shrink by its square, and so must a penalty. Of several, it is the largest."""
        return max((scale.unit for scale in self.targets), default=Fraction(1))


def round_scale(column: Floats, is_centred: bool = True, least_unit: float = 0.0) -> Scale:
    if len(column) == 0:
        return Scale()
    least = _nearest_round(least_unit) if least_unit else Fraction(0)
    if is_centred and column.min() == column.max():
        return Scale(exact(column[0]), max(Fraction(1), least))
    mean, spread = _mean_and_spread(column)
    size = spread if is_centred else math.hypot(mean, spread)
    unit = _nearest_round(size) if size else Fraction(1)
    return Scale(round(Fraction(mean) / unit) * unit * is_centred, max(unit, least))


def _nearest_round(size: float) -> Fraction:
    exponent, rest = divmod(math.log10(min(max(size, 1e-300), 1e300)), 1)
    return min((1, 2, 5, 10), key=lambda digit: abs(math.log10(digit) - rest)) * Fraction(10) ** int(exponent)


def _mean_and_spread(column: Floats) -> tuple[float, float]:
    largest = largest_size(column) or 1.0
    shares = column / largest  # so that no square overflows
    return float(shares.mean()) * largest, float(shares.std()) * largest


def are_tame(columns: Floats) -> bool:
    """Whether the columns (points, columns) and the bias's 1 are all of about one size."""
    if len(columns) == 0:
        return True
    moments = [(*_mean_and_spread(column), column.min() < column.max()) for column in columns.T]
    largest = max(1.0, *(math.hypot(mean, spread) for mean, spread, _varies in moments))
    narrowest = min([1.0, *(spread for _mean, spread, varies in moments if varies)])
    return largest <= TAME * narrowest
