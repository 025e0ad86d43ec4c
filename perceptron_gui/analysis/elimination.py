"""Linear equations in whole numbers, solved without rounding."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import mul

from perceptron_gui.analysis.deadline import Deadline
from perceptron_gui.base.exact import in_whole_numbers

Whole = Sequence[int]


def dot(a: Iterable[int], b: Iterable[int]) -> int:
    """Σ aᵢ·bᵢ, as far as the shorter of the two goes."""
    total: int = sum(map(mul, a, b))
    return total


def smallest_whole(numbers: Sequence[Fraction | int]) -> list[int]:
    """The smallest whole numbers in the same proportion: (1/2, −3/4) gives (2, −3)."""
    whole, _scale = in_whole_numbers(map(Fraction, numbers))
    common = math.gcd(*whole) or 1
    return [number // common for number in whole]


def null_vector(matrix: Iterable[Whole], deadline: Deadline) -> list[int]:
    """Whole numbers y with matrix·y = 0, the last non-zero one positive. Zeros if nothing else does.

    This is Gauss's elimination in Bareiss's form: each step divides by the pivot of the step before,
    which leaves no remainder and keeps the numbers short.
    """
    rows = [smallest_whole(row) for row in matrix]
    unknowns = len(rows[0])
    triangle: list[Whole] = []
    divisor = 1
    while pivot := next((row for row in rows if any(row[:1])), None):
        deadline.check()
        rows.remove(pivot)
        triangle.append(pivot)
        rows = [
            [(pivot[0] * own - row[0] * other) // divisor for own, other in zip(row, pivot, strict=True)][1:]
            for row in rows
        ]
        divisor = pivot[0]
    if len(triangle) == unknowns:
        return [0] * unknowns
    # The first unknown without a pivot is free. By Cramer's rule, this value makes the others whole.
    y = [abs(divisor)]
    for row in reversed(triangle):
        y.insert(0, -dot(row[1:], y) // row[0])
    return y + [0] * (unknowns - len(y))
