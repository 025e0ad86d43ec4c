"""Numbers as they stand on paper.

A float stands for its shortest decimal, so 0.1 is one tenth. Multiplied by a common scale, such
numbers become whole, and Python's integers calculate with them without any rounding.
"""

import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

Number = Fraction | float
Weights = Sequence[Number]


def exact(number: Number) -> Fraction:
    """The rational number that `number` stands for."""
    return number if isinstance(number, Fraction) else Fraction(Decimal(repr(float(number))))


def in_whole_numbers(numbers: Iterable[Number]) -> tuple[list[int], int]:
    """Each number times the least scale that makes all of them whole, and that scale."""
    ratios = [exact(number).as_integer_ratio() for number in numbers]
    scale = math.lcm(*[below for _, below in ratios])
    return [above * scale // below for above, below in ratios], scale


def approximate(number: Number, scale: int = 1) -> float:
    """The finite float nearest to number/scale."""
    try:
        return float(number if scale == 1 else number / scale)
    except OverflowError:
        return sys.float_info.max if number > 0 else -sys.float_info.max
