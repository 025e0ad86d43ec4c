"""A formula as a small tree. Each node is also its own plain text, so it can stand wherever a string can."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from itertools import chain
from string import Formatter
from typing import Literal, NamedTuple, Self, TypeVar

from perceptron_gui.base.cached import cached_property

MINUS = "−"
MOST_TERMS = 6  # of a sum or a list are written out
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789-−()z", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁽⁾ᶻ")


class Quantity(NamedTuple):
    """Which of the model's numbers a symbol or a numeral stands for."""

    kind: Literal["weight", "input"]
    place: int


class Binding(IntEnum):
    """How tightly a node holds together, which decides where brackets go."""

    SUM = 0
    PRODUCT = 1
    ATOM = 2


class Formula(str):
    binding = Binding.ATOM
    is_exact = True  # no number in it was rounded
    is_negative = False  # it begins with a minus sign
    quantity: Quantity | None = None

    @property
    def value(self) -> Fraction | None:
        """What it comes to as printed, if that is plain arithmetic."""
        return None

    @property
    def size(self) -> "Formula":
        """Without its minus sign."""
        return self


class Operator(Formula):
    """With the spaces around it."""


EQUALS, ABOUT, TIMES, ELLIPSIS = Operator(" = "), Operator(" ≈ "), Operator("·"), Formula("…")


class Symbol(Formula):
    letter: str
    below: str
    above: str

    def __new__(
        cls, letter: str, below: object = "", above: str = "", quantity: Quantity | None = None
    ) -> Self:
        self = super().__new__(cls, letter + above.translate(_RAISED) + str(below).translate(_LOWERED))
        self.letter, self.below, self.above, self.quantity = letter, str(below), above, quantity
        return self


class Numeral(Formula):
    """A number as it is printed: its digits, perhaps over a denominator or times a power of ten."""

    printed: Decimal | Fraction
    digits: str
    denominator: str
    exponent: str

    def __new__(
        cls,
        printed: Decimal | Fraction,
        is_exact: bool,
        digits: str,
        denominator: str = "",
        exponent: str = "",
    ) -> Self:
        rest = f"/{denominator}" if denominator else f"·10{exponent.translate(_RAISED)}" if exponent else ""
        self = super().__new__(cls, MINUS * (printed < 0) + digits + rest)
        self.printed, self.digits, self.denominator, self.exponent = printed, digits, denominator, exponent
        self.is_exact, self.is_negative = is_exact, printed < 0
        self.binding = Binding.PRODUCT if rest or self.is_negative else Binding.ATOM
        return self

    @property
    def value(self) -> Fraction:
        return Fraction(self.printed)

    @property
    def size(self) -> "Numeral":
        size = Numeral(abs(self.value), self.is_exact, self.digits, self.denominator, self.exponent)
        size.quantity = self.quantity
        return size


class Row(Formula):
    """Parts side by side. A plain string among them is words or punctuation."""

    parts: tuple[str, ...]

    def __new__(cls, *parts: str) -> Self:
        self = super().__new__(cls, "".join(parts))
        self.parts = parts
        self.is_exact = all(part.is_exact for part in parts if isinstance(part, Formula))
        return self

    @cached_property
    def quantities(self) -> tuple[Quantity | None, ...]:
        return tuple(chain.from_iterable(map(quantities_in, self.parts)))


class Calculation(Row):
    """A row that has a value where its operands have."""

    operands: Sequence[Formula]
    evaluate: Callable[[list[Fraction]], Fraction | None]

    @classmethod
    def of(
        cls,
        parts: Iterable[str],
        operands: Sequence[Formula],
        evaluate: Callable[[list[Fraction]], Fraction | None],
        binding: Binding,
    ) -> Self:
        self = cls(*parts)
        self.operands, self.evaluate, self.binding = operands, evaluate, binding
        return self

    @property
    def value(self) -> Fraction | None:
        values = [value for operand in self.operands if (value := operand.value) is not None]
        return self.evaluate(values) if len(values) == len(self.operands) else None


class Bracket(Calculation):
    """Its parts are the opening bracket, what is inside, and the closing one."""


class Negative(Calculation):
    is_negative = True

    @property
    def size(self) -> Formula:
        return self.operands[0]


class Quotient(Calculation):
    """Its operands are the numerator and the denominator, without the brackets that one line needs."""


class Power(Calculation):
    """Its operands are the base and the exponent."""


def bracket(inner: Formula, ends: str = "()") -> Formula:
    return Bracket.of((ends[0], inner, ends[1]), [inner], lambda values: values[0], Binding.ATOM)


def _held(part: Formula, binding: Binding) -> Formula:
    return bracket(part) if part.binding < binding else part


def negative(size: Formula) -> Formula:
    size = _held(size, Binding.ATOM if isinstance(size, Numeral) else Binding.PRODUCT)
    return Negative.of((Operator(MINUS), size), [size], lambda values: -values[0], Binding.PRODUCT)


def added(terms: Iterable[Formula]) -> Formula:
    """Writes a − b for a + −b."""
    terms = list(terms) or [Formula("0")]
    parts = [terms[0]]
    for term in terms[1:]:
        parts += [Operator(f" {MINUS} "), term.size] if term.is_negative else [Operator(" + "), term]
    return (
        Calculation.of(parts, terms, lambda values: sum(values, Fraction(0)), Binding.SUM)
        if parts[1:]
        else terms[0]
    )


def minus(first: Formula, second: Formula) -> Formula:
    taken = _held(
        second, Binding.ATOM if isinstance(second, Numeral) or second.is_negative else Binding.PRODUCT
    )
    parts = first, Operator(f" {MINUS} "), taken
    return Calculation.of(parts, [first, second], lambda values: values[0] - values[1], Binding.SUM)


def times(*factors: Formula) -> Formula:
    """In front, a minus sign needs no brackets, but a fraction does."""
    if len(factors) == 1:
        return factors[0]
    if factors[0].is_negative:
        return negative(times(factors[0].size, *factors[1:]))
    sign = Operator(" · ") if isinstance(factors[0], Quotient) and isinstance(factors[1], Quotient) else TIMES
    parts: list[Formula] = []
    for factor in factors:
        parts += [
            sign,
            _held(
                factor, Binding.ATOM if isinstance(factor, Numeral) or factor.is_negative else Binding.PRODUCT
            ),
        ]
    return Calculation.of(parts[1:], factors, lambda values: Fraction(math.prod(values)), Binding.PRODUCT)


def over(above: Formula, below: Formula) -> Formula:
    if above.is_negative:
        return negative(over(above.size, below))
    parts = (
        _held(above, Binding.ATOM if isinstance(above, Numeral) else Binding.PRODUCT),
        "/",
        _held(below, Binding.ATOM),
    )
    return Quotient.of(parts, [above, below], lambda values: values[0] / values[1], Binding.PRODUCT)


def power(base: Formula, exponent: int | Formula) -> Formula:
    raised = exponent if isinstance(exponent, Formula) else Numeral(Fraction(exponent), True, str(exponent))
    base = _held(base, Binding.ATOM)
    return Power.of(
        (base, raised.translate(_RAISED)),
        [base, raised],
        lambda values: values[0] ** int(values[1]),
        Binding.ATOM,
    )


def applied(
    function: str, argument: Formula, exactly: Callable[[Fraction], Fraction | None] = lambda x: None
) -> Formula:
    """`tanh(z)`. `exactly` gives the function's value where that is a rational number."""
    return Calculation.of(
        (function, bracket(argument)), [argument], lambda values: exactly(values[0]), Binding.ATOM
    )


def derivative(of: Formula, by: Formula) -> Formula:
    return over(Row("∂", of), Row("∂", by))


def related(left: Formula, relation: str, right: Formula) -> Formula:
    return Row(left, Operator(f" {relation} "), right)


def equation(left: Formula, right: Formula) -> Formula:
    """With ≈ if a number in it was rounded."""
    return Row(left, EQUALS if left.is_exact and right.is_exact else ABOUT, right)


def giving(calculation: Formula, result: Numeral) -> Formula:
    """With = only where the printed numbers really give the printed result."""
    if calculation == result:
        return result
    is_equal = calculation.value == result.value
    if ELLIPSIS in calculation:  # the terms that are left out count in full
        is_equal = calculation.is_exact and result.is_exact
    row = Row(calculation, EQUALS if is_equal else ABOUT, result)
    row.is_exact = calculation.is_exact
    return row


def joined(separator: str, items: Iterable[str]) -> Formula:
    return Row(*[part for item in items for part in (separator, item)][1:])


def sentence(template: str, **details: str) -> Formula:
    """Like `template.format`, but formulas stay formulas."""
    pieces = ((words, details[name] if name else "") for words, name, *_format in Formatter().parse(template))
    return Row(*filter(None, chain.from_iterable(pieces)))


def quantities_in(text: str) -> tuple[Quantity | None, ...]:
    """What each of its symbols and numerals stands for."""
    if isinstance(text, Row) and text.quantity is None:
        return text.quantities
    return (text.quantity,) if isinstance(text, Symbol | Numeral | Row) else ()


def result_of(text: str) -> Numeral | None:
    """The number after the last equals sign, if the formula ends with one."""
    if not isinstance(text, Row) or not text.parts:
        return None
    *earlier, last = text.parts
    if isinstance(last, Numeral):
        return last if earlier and (earlier[-1] is EQUALS or earlier[-1] is ABOUT) else None
    return result_of(last)


def outcome_of(text: str) -> str:
    """Without its working: `s = 10` for `s = 2·3 + 4 = 10`. Anything else stays as it is."""
    result = result_of(text)
    if result is None or not isinstance(text, Row):
        return text
    if len(text.parts) != 3 or not isinstance(text.parts[1], Operator):
        return outcome_of(text.parts[-1])  # of a sentence
    name, sign, working = text.parts
    if working is result:
        return text
    is_exact = sign is not ABOUT and result.is_exact
    return Row(name, EQUALS if is_exact else ABOUT, result)


Item = TypeVar("Item", bound=str)


def shortened(items: Sequence[Item], most: int = MOST_TERMS) -> list[Item | Formula]:
    return [*items] if len(items) <= most else [*items[:2], ELLIPSIS, items[-1]]
