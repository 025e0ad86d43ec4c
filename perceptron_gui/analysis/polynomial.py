"""Polynomials in x, with exact coefficients."""

import re
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.analysis.line import square_root
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.features import MAX_POWER

_TERM = re.compile(r"([+-])([\d.,/]*)[*·]?(?:(x)(?:\^?(\d{1,3}))?)?")
_PLAIN = str.maketrans("−–¹²³⁴⁵⁶X", "--123456x", " ")
LARGEST_COEFFICIENT = 10**9


@dataclass(frozen=True)
class Polynomial:
    coefficients: tuple[Fraction, ...]  # of 1, x, x², …

    @staticmethod
    def parse(text: str) -> "Polynomial":
        """Reads sums such as `x^2 - 4x + 1`. The text is matched, never evaluated."""
        coefficients = [Fraction(0)] * (MAX_POWER + 1)
        plain = text.replace("**", "^").translate(_PLAIN)
        for part in re.findall(r"[+-][^+-]*", plain if plain.startswith(("+", "-")) else f"+{plain}"):
            term = _TERM.fullmatch(part)
            if term is None or not (term[2] or term[3]):
                raise Problem(
                    "“{text}” is no polynomial in x, such as {example}.", text=text, example="x^2 − 4x + 1"
                )
            power = int(term[4] or 1) if term[3] else 0
            if power > MAX_POWER:
                raise Problem("Powers go up to {limit}.", limit=MAX_POWER)
            coefficients[power] += parse_number(term[1] + (term[2] or "1"))
        if max(map(abs, coefficients)) > LARGEST_COEFFICIENT:
            raise Problem("{text} is too large or too small to calculate with.", text=text)
        while len(coefficients) > 1 and coefficients[-1] == 0:
            coefficients.pop()
        return Polynomial(tuple(coefficients))

    def __call__(self, x: Fraction) -> Fraction:
        return sum((factor * x**power for power, factor in enumerate(self.coefficients)), Fraction(0))

    def values(self, x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            values = np.polyval([approximate(factor) for factor in reversed(self.coefficients)], x)
        return np.asarray(np.nan_to_num(values), dtype=np.float64)

    @property
    def derivative(self) -> "Polynomial":
        factors = tuple(power * factor for power, factor in enumerate(self.coefficients))
        return Polynomial(factors[1:] or (Fraction(0),))

    @property
    def antiderivative(self) -> "Polynomial":
        return Polynomial(
            (Fraction(0), *(factor / (power + 1) for power, factor in enumerate(self.coefficients)))
        )


def discriminant(b: Fraction, c: Fraction) -> Fraction:
    """Of x² + bx + c, which has a root exactly where this is at least 0."""
    return b * b - 4 * c


def quadratic_roots(b: Fraction, c: Fraction) -> list[Fraction]:
    """Of x² + bx + c, ascending."""
    if (d := discriminant(b, c)) <= 0:
        return [] if d else [-b / 2]
    far = -(b + (square_root(d) if b >= 0 else -square_root(d))) / 2  # this way no digits cancel
    return sorted([far, c / far])
