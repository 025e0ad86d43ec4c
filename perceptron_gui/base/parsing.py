"""Reads numbers as people type them."""

import math
import re
import sys
from fractions import Fraction

from perceptron_gui.base.problem import Problem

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
