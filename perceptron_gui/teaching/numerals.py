"""Numbers as they are printed. Each knows whether it was rounded, so an equation can choose = or ≈."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from perceptron_gui.learning.exact import Number, TypedText, exact
from perceptron_gui.teaching.language import current

MINUS = "−"
FULL_DIGITS = 8  # a decimal up to this long is printed whole
ROUNDED_DIGITS = 4
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−,", "0123456789--.")


class Numeral(str):
    """The text of a number."""

    is_exact: bool

    def __new__(cls, text: str, is_exact: bool) -> "Numeral":
        self = super().__new__(cls, text)
        self.is_exact = is_exact
        return self

    @property
    def value(self) -> Fraction:
        """The number as printed."""
        return Fraction(self.replace("·10", "e").translate(_PLAIN))

    @property
    def bracketed(self) -> str:
        """As a factor, or after a sign: (−2) or (1/3)."""
        return f"({self})" if self.startswith(MINUS) or "/" in self or "·" in self else str(self)


def numeral(
    number: Number, digits: int = ROUNDED_DIGITS, fractions: bool = True, longest: int = 12
) -> Numeral:
    """Short decimals and simple fractions in full, anything else to `digits` significant digits.

    A float's last bits are noise, so 0.30000000000000004 counts as 0.3.
    """
    above, below = (Decimal(f"{number:.14g}") if isinstance(number, float) else number).as_integer_ratio()
    decimal, is_exact = _divide(above, below, max(FULL_DIGITS, digits))
    if not is_exact:
        if (
            fractions
            and isinstance(number, Fraction)
            and below < 1000
            and abs(above) < 10_000
            and 10**10 % below
        ):
            return Numeral(f"{above}/{below}".replace("-", MINUS), True)
        whole_digits = decimal.adjusted() + 1
        decimal, is_exact = _divide(above, below, max(digits, whole_digits if whole_digits <= 12 else 0))
    if -6 <= decimal.adjusted() < longest:
        text = f"{decimal:f}"
    else:
        mantissa, exponent = f"{decimal:e}".split("e")
        text = f"{mantissa}·10{superscript(int(exponent))}"
    return Numeral(text.replace("-", MINUS).replace(".", current.decimal_mark), is_exact)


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


def equals(*numerals: Numeral) -> str:
    """The sign that makes an equation between these numbers true as printed."""
    return "=" if all(part.is_exact for part in numerals) else "≈"


def is_(name: str, number: Number, digits: int = ROUNDED_DIGITS) -> str:
    """`w₁ = 0.5`, or `w₁ ≈ 0.3333`."""
    printed = numeral(number, digits)
    return f"{name} {equals(printed)} {printed}"


def about(number: Number, digits: int = ROUNDED_DIGITS, fractions: bool = True) -> str:
    """A number standing alone: `0.5`, or `≈0.3333`."""
    printed = numeral(number, digits, fractions)
    return str(printed) if printed.is_exact else f"≈{printed}"


def vector(numbers: Iterable[Number]) -> Numeral:
    """(1.5, 2), or (1,5; 2) where the comma is the decimal mark."""
    parts = [numeral(number) for number in numbers]
    separator = "; " if current.decimal_mark == "," else ", "
    return Numeral(f"({separator.join(parts)})", all(part.is_exact for part in parts))


def added(terms: Iterable[str]) -> str:
    """Joins terms into a sum, writing `a − b` for `a + −b`."""
    first, *rest = list(terms) or ["0"]
    return first + "".join(
        f" {MINUS} {term[1:]}" if term.startswith(MINUS) else f" + {term}" for term in rest
    )


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)
