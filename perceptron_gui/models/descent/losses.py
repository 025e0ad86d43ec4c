"""How far the outputs y = f(z) are from the targets t. All arrays are (points, outputs).

Every loss adds up over the outputs. A mean divides by the number of points, n.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.learning.network import Activation
from perceptron_gui.learning.notation import ONE, N, T, Y
from perceptron_gui.models.descent.activations import sigmoid
from perceptron_gui.notation.formula import (
    Formula,
    Numeral,
    Row,
    added,
    applied,
    bracket,
    minus,
    negative,
    over,
    power,
    times,
)
from perceptron_gui.notation.numerals import numeral


class Loss(StrEnum):
    HALF_SUM = "half-sum"
    SUM = "sum"
    MEAN = "mean"
    HALF_MEAN = "half-mean"
    CROSS_ENTROPY = "cross-entropy"


@dataclass(frozen=True)
class LossFunction(ABC):
    around_sum: Callable[[Formula, Formula], Formula]  # E from its Σ and the number of points
    derivative_formula: Formula
    factor: float = 1.0
    mean: bool = False

    def scale(self, points: int) -> float:
        """What stands before the Σ."""
        return self.factor / points if self.mean else self.factor

    @property
    def formula(self) -> Formula:
        return self.around_sum(Row("Σ", self.term_formula), N)

    @property
    @abstractmethod
    def term_formula(self) -> Formula: ...

    @abstractmethod
    def terms(self, t: Floats, z: Floats, y: Floats) -> Floats:
        """What stands after the Σ."""

    @abstractmethod
    def derivative(self, t: Floats, z: Floats, y: Floats) -> Floats:
        """∂E/∂y."""

    @abstractmethod
    def delta(self, t: Floats, z: Floats, y: Floats, output: Activation) -> Floats:
        """δ = ∂E/∂z = ∂E/∂y · f′(z)."""

    @abstractmethod
    def curvature(self, points: int, output: Activation) -> float:
        """How large ∂²E/∂z² gets near a fit. The sharper the bend, the smaller the rate must be."""


class SquaredError(LossFunction):
    term_formula = power(minus(T, Y), 2)

    def terms(self, t: Floats, z: Floats, y: Floats) -> Floats:
        return np.square(t - y)

    def derivative(self, t: Floats, z: Floats, y: Floats) -> Floats:
        return 2 * self.scale(len(t)) * (y - t)

    def delta(self, t: Floats, z: Floats, y: Floats, output: Activation) -> Floats:
        return self.derivative(t, z, y) * output.derivative(y)

    def curvature(self, points: int, output: Activation) -> float:
        return 2 * self.scale(points) * output.steepest**2


class CrossEntropy(LossFunction):
    """For y = sigmoid(z). It works from z, because y rounds to 1 long before ln(1 − y) is infinite."""

    term_formula = bracket(
        added([times(T, applied("ln", Y)), times(minus(ONE, T), applied("ln", minus(ONE, Y)))])
    )

    def terms(self, t: Floats, z: Floats, y: Floats) -> Floats:
        terms: Floats = np.maximum(z, 0.0) - t * z + np.log1p(np.exp(-np.abs(z)))
        return terms

    def derivative(self, t: Floats, z: Floats, y: Floats) -> Floats:
        return self.scale(len(t)) * ((1 - t) / sigmoid(-z) - t / sigmoid(z))

    def delta(self, t: Floats, z: Floats, y: Floats, output: Activation) -> Floats:
        return self.scale(len(t)) * (y - t)  # f′ = y·(1 − y) cancels the denominator of ∂E/∂y

    def curvature(self, points: int, output: Activation) -> float:
        return self.scale(points) * output.steepest


_HALF, _TWICE_THE_ERROR = Numeral(Fraction(1, 2), True, "½"), times(numeral(2), minus(Y, T))
LOSSES: dict[Loss, LossFunction] = {
    Loss.HALF_SUM: SquaredError(lambda total, n: times(_HALF, total), minus(Y, T), factor=0.5),
    Loss.SUM: SquaredError(lambda total, n: total, _TWICE_THE_ERROR),
    Loss.MEAN: SquaredError(over, over(_TWICE_THE_ERROR, N), mean=True),
    Loss.HALF_MEAN: SquaredError(
        lambda total, n: over(total, times(numeral(2), n)), over(minus(Y, T), N), factor=0.5, mean=True
    ),
    Loss.CROSS_ENTROPY: CrossEntropy(
        lambda total, n: negative(over(total, n)), over(minus(Y, T), times(N, Y, minus(ONE, Y))), mean=True
    ),
}
