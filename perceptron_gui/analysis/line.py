"""The geometry of the line w₁·x₁ + w₂·x₂ = θ. A form that does not exist is None, never inf or NaN."""

import math
from dataclasses import dataclass
from fractions import Fraction

from perceptron_gui.base.exact import Number, Weights, exact

Pair = tuple[Fraction, Fraction]


def square_root(square: Fraction) -> Fraction:
    """Exact where the root is rational, and otherwise right to 30 digits."""
    return Fraction(math.isqrt(square.numerator * square.denominator * 10**60), square.denominator * 10**30)


@dataclass(frozen=True)
class SeparationLine:
    w1: Fraction
    w2: Fraction
    theta: Fraction

    @staticmethod
    def of(weights: Weights) -> "SeparationLine | None":
        """From (w₁, w₂, w₀). With w = 0 there is no line."""
        w1, w2, bias = map(exact, weights)
        return SeparationLine(w1, w2, -bias) if w1 or w2 else None

    @property
    def norm(self) -> Fraction:
        """‖w‖"""
        return square_root(self.w1**2 + self.w2**2)

    @property
    def intercepts(self) -> tuple[Fraction | None, Fraction | None]:
        """θ/w₁ and θ/w₂"""
        return self.theta / self.w1 if self.w1 else None, self.theta / self.w2 if self.w2 else None

    @property
    def slope_form(self) -> Pair | None:
        """m and n of x₂ = m·x₁ + n"""
        return (-self.w1 / self.w2, self.theta / self.w2) if self.w2 else None

    @property
    def intercept_form(self) -> Pair | None:
        """p and q of x₁/p + x₂/q = 1"""
        first, second = self.intercepts
        return (first, second) if first and second else None

    @property
    def distance(self) -> Fraction:
        """|θ|/‖w‖, from the origin"""
        return abs(self.theta) / self.norm

    @property
    def hesse_normal(self) -> Pair:
        """n of n·x − distance = 0: of length 1, and pointing away from the origin."""
        length = -self.norm if self.theta < 0 else self.norm
        return self.w1 / length, self.w2 / length

    def lead(self, point: tuple[Number, ...]) -> Fraction:
        """w·p − θ"""
        return self.w1 * exact(point[0]) + self.w2 * exact(point[1]) - self.theta

    def signed_distance(self, point: tuple[Number, ...]) -> Fraction:
        """(w·p − θ)/‖w‖, positive on the side that fires"""
        return self.lead(point) / self.norm

    def foot(self, point: tuple[Number, ...]) -> Pair:
        """The spot on the line nearest to a point."""
        share = self.lead(point) / (self.w1**2 + self.w2**2)
        return exact(point[0]) - share * self.w1, exact(point[1]) - share * self.w2
