"""Numbers as they are printed. Each knows whether it was rounded, so an equation can choose = or ≈."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from perceptron_gui.base.exact import Number, exact
from perceptron_gui.base.language import current
from perceptron_gui.base.parsing import TypedText
from perceptron_gui.notation.formula import (
    ELLIPSIS,
    MINUS,
    Formula,
    Numeral,
    Operator,
    Row,
    bracket,
    equation,
    giving,
    joined,
)

FULL_DIGITS = 8  # an exact decimal up to this long is printed whole
FULL_FLOAT_DIGITS = 5
ROUNDED_DIGITS = 4
ALL_DIGITS = 20

_fewest_digits = ContextVar("fewest_digits", default=0)


@contextmanager
def all_digits(is_wanted: bool = True) -> Iterator[None]:
    """Numerals that are made meanwhile, on this thread, keep all the digits that mean something."""
    token = _fewest_digits.set(ALL_DIGITS if is_wanted else 0)
    try:
        yield
    finally:
        _fewest_digits.reset(token)


def numeral(
    number: Number, digits: int = ROUNDED_DIGITS, fractions: bool = True, longest: int = 12
) -> Numeral:
    """Short decimals and simple fractions in full, anything else to `digits` significant digits.

    A float's last bits are noise, so 0.30000000000000004 counts as 0.3.
    """
    above, below = (Decimal(f"{number:.14g}") if isinstance(number, float) else number).as_integer_ratio()
    digits = max(digits, _fewest_digits.get())
    full = FULL_FLOAT_DIGITS if isinstance(number, float) else FULL_DIGITS
    decimal, is_exact = _divide(above, below, max(full, digits))
    if not is_exact:
        if (
            fractions
            and isinstance(number, Fraction)
            and below < 1000
            and abs(above) < 10_000
            and 10**10 % below
        ):
            return Numeral(number, True, str(abs(above)), str(below))
        whole_digits = decimal.adjusted() + 1
        decimal, is_exact = _divide(above, below, max(digits, whole_digits if whole_digits <= 12 else 0))
    text, _e, exponent = format(
        decimal.copy_abs(), "f" if -6 <= decimal.adjusted() < longest else "e"
    ).partition("e")
    return Numeral(decimal, is_exact, text.replace(".", current.decimal_mark), exponent=exponent.lstrip("+"))


def value_of(symbol: Formula, number: Number, digits: int = ROUNDED_DIGITS) -> Numeral:
    """A numeral that stands for the same weight or input as the symbol."""
    printed = numeral(number, digits)
    printed.quantity = symbol.quantity
    return printed


@lru_cache(maxsize=256)
def _divide(above: int, below: int, digits: int) -> tuple[Decimal, bool]:
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    quotient = context.divide(above, below).normalize(context)
    return quotient, quotient.as_integer_ratio() == (above, below)


def typeable(number: Number) -> str:
    """In full, so that `parse_number` reads the same number back."""
    above, below = exact(number).as_integer_ratio()
    decimal, is_exact = _divide(above, below, 60)
    if not is_exact:
        return f"{above}/{below}"
    return f"{decimal:f}" if -9 <= decimal.adjusted() < 16 else f"{decimal:e}"


def as_typed(number: Number) -> str:
    """In full, in the user's language."""
    return typeable(number).replace(".", current.decimal_mark).replace("-", MINUS)


def typed(text: str) -> TypedText:
    """Marks text as the user's, so that `parse_number` reads it by their language."""
    return TypedText(text, current.group_mark)


def named_value(name: str, number: Number, digits: int = ROUNDED_DIGITS) -> Formula:
    """`w₁ = 0.5`, or `w₁ ≈ 0.3333`."""
    symbol = name if isinstance(name, Formula) else Row(name)
    return equation(symbol, value_of(symbol, number, digits))


def about(number: Number, digits: int = ROUNDED_DIGITS, fractions: bool = True) -> Formula:
    """A number standing alone: `0.5`, or `≈0.3333`."""
    printed = numeral(number, digits, fractions)
    return printed if printed.is_exact else Row(Operator("≈"), printed)


def vector(numbers: Iterable[Number], most: int | None = None) -> Formula:
    """(1.5, 2), or (1,5; 2) where the comma is the decimal mark. After `most` numbers it breaks off."""
    numbers = list(numbers)
    listed = joined("; " if current.decimal_mark == "," else ", ", map(numeral, numbers[:most]))
    return bracket(listed if len(numbers[:most]) == len(numbers) else Row(listed, " ", ELLIPSIS))


def worked(name: Formula, calculation: Formula, result: Number) -> Formula:
    """`s = 2·(−1) + 3·4 = 10`"""
    return equation(name, giving(calculation, value_of(name, result)))
