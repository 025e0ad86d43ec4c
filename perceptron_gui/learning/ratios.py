"""Exact weights as whole numbers over one denominator, so that thousands of them cost next to nothing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from hashlib import blake2b
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import Weights, approximate, in_whole_numbers

WholeNumbers = NDArray[Any]  # int64, or Python's integers


def whole_type(largest: int) -> type:
    """The fastest type in which no number up to that size overflows."""
    return np.int64 if largest < 2**63 else object


def largest_whole(numbers: WholeNumbers) -> int:
    return int(np.abs(numbers).max())


class Ratios(Sequence[Fraction]):
    """It behaves as a tuple of fractions, and makes each only when it is asked for."""

    def __init__(self, numerators: WholeNumbers | Sequence[int], denominator: int) -> None:
        is_array = isinstance(numerators, np.ndarray)
        self.numerators: WholeNumbers = np.asarray(numerators, None if is_array else object).ravel()
        self.denominator = denominator

    @staticmethod
    def of(weights: Weights) -> "Ratios":
        return weights if isinstance(weights, Ratios) else Ratios(*in_whole_numbers(weights))

    def __len__(self) -> int:
        return len(self.numerators)

    @overload
    def __getitem__(self, index: int) -> Fraction: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Fraction, ...]: ...

    def __getitem__(self, index: int | slice) -> Fraction | tuple[Fraction, ...]:
        if isinstance(index, slice):
            return tuple(Ratios(self.numerators[index], self.denominator))
        return Fraction(self.numerators.item(index), self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(numerator, self.denominator) for numerator in self.numerators.tolist())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Ratios) and other.denominator == self.denominator:
            return np.array_equal(self.numerators, other.numerators)
        if not isinstance(other, Ratios | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Ratios({self.numerators.tolist()}, {self.denominator})"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        """Rounded, for drawing."""
        if self.numerators.dtype == object or self.denominator >= 2**63:
            return np.array([approximate(above, self.denominator) for above in self.numerators.tolist()])
        floats: Floats = self.numerators / self.denominator
        return floats

    @property
    def digest(self) -> bytes:
        """Tells weights with one denominator apart, in little memory."""
        try:
            return blake2b(self.numerators.astype(np.int64).tobytes(), digest_size=20).digest()
        except OverflowError:
            return blake2b(" ".join(map(hex, self.numerators)).encode(), digest_size=20).digest()
