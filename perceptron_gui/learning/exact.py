"""Numbers as they stand on paper.

A float stands for its shortest decimal, so 0.1 is one tenth. Multiplied by a common scale, such
numbers become whole, and Python's integers calculate with them without any rounding.
"""

import math
import re
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.problem import Problem

Number = Fraction | float
Weights = tuple[Number, ...]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Rows = slice | Indices

LARGEST = Fraction(sys.float_info.max)
SMALLEST = Fraction(math.ulp(0.0))
_DECIMAL = r"[+-]?(?:\d{1,4000}(?:\.\d{0,400})?|\.\d{1,400})(?:e[+-]?\d{1,4})?"
_TYPED = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?", re.IGNORECASE)
_TYPESET = str.maketrans("−–－＋．，／’０", "---+.,/'0")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_IN_THOUSANDS = re.compile(r"[+-]?(?!0)\d{1,3}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?")
_TWO_READINGS = re.compile(r"[+-]?(?!0)\d{1,3}([.,])\d{3}")


class TypedText(str):
    """What someone has typed, with the mark that sets off thousands in their language."""

    group_mark: str

    def __new__(cls, text: str, group_mark: str = "") -> "TypedText":
        self = super().__new__(cls, text)
        self.group_mark = group_mark
        return self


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


def parse_number(text: str) -> Fraction:
    """A number as someone types it, which a float must be able to hold."""
    number = parse_rational(text)
    if number and not SMALLEST <= abs(number) <= LARGEST:
        raise Problem("{text} is too large or too small to calculate with.", text=text)
    return number


def parse_rational(text: str) -> Fraction:
    """0.5, 0,5, −2, 1e-3, 2·10⁻⁷, 1/3, 20 000 or 1,250.5."""
    group_mark = text.group_mark if isinstance(text, TypedText) else ""
    parts = (_plain_decimal(part, group_mark) for part in _in_plain_signs(text).split("/"))
    typed = _TYPED.fullmatch("/".join(parts))
    if typed is None or Fraction(typed[2] or 1) == 0:
        raise Problem("“{text}” is not a number.", text=text)
    return Fraction(typed[1]) / Fraction(typed[2] or 1)


def whole_number(text: str) -> int:
    """Here 20,000 and 20.000 have one reading in any language, since no decimals are expected."""
    thousands = _TWO_READINGS.fullmatch(_in_plain_signs(text).strip())
    number = parse_number(thousands[0].replace(thousands[1], "") if thousands else text)
    if number.denominator != 1:
        raise Problem("“{text}” is not a whole number.", text=text)
    return int(number)


def _in_plain_signs(text: str) -> str:
    """Only after ·10 are raised digits an exponent: 10² must not become 102."""
    before, times_ten, exponent = re.split("(·10(?=[⁰¹²³⁴-⁹⁻])|$)", text, maxsplit=1)
    return before.translate(_TYPESET) + ("e" + exponent.translate(_RAISED) if times_ten else "")


def _plain_decimal(text: str, group_mark: str) -> str:
    """With a decimal point and no marks between thousands. 1,250 is asked about where it can be 1250."""
    text = text.strip()
    if unclear := _TWO_READINGS.fullmatch(text):
        if unclear[1] == group_mark:
            raise Problem(
                "Does “{text}” mean {whole} or {decimal}? Type the one that you mean.",
                text=text,
                whole=text.replace(group_mark, ""),
                decimal=text.translate(str.maketrans(".,", ",.")).rstrip("0").rstrip(".,"),
            )
    elif grouped := _IN_THOUSANDS.fullmatch(re.sub(r"\s", " ", text)):
        text = grouped[0].replace(grouped[1], "")
    return text.replace(",", ".")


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


def pieces(count: int, width: int = 1) -> list[slice]:
    """Rows in runs that fit the processor's cache, which NumPy gets through far faster than one long run."""
    step = max(65_536 // width, 256)
    return [slice(start, start + step) for start in range(0, max(count, 1), step)]


def largest_size(values: Floats) -> float:
    """The largest absolute value, or NaN if there is one."""
    return max(float(values.max(initial=0.0)), -float(values.min(initial=0.0)))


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
