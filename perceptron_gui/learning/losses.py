"""How far the outputs y = f(z) are from the targets t. All arrays are (points, outputs).

Every loss adds up over the outputs. A mean divides by the number of points, n.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.activations import Activation, sigmoid
from perceptron_gui.learning.exact import Floats
from perceptron_gui.learning.experiment import Loss


@dataclass(frozen=True)
class LossFunction(ABC):
    formula: str
    derivative_formula: str
    factor: float = 1.0
    mean: bool = False

    def scale(self, points: int) -> float:
        """What stands before the Σ."""
        return self.factor / points if self.mean else self.factor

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

    def terms(self, t: Floats, z: Floats, y: Floats) -> Floats:
        terms: Floats = np.maximum(z, 0.0) - t * z + np.log1p(np.exp(-np.abs(z)))
        return terms

    def derivative(self, t: Floats, z: Floats, y: Floats) -> Floats:
        return self.scale(len(t)) * ((1 - t) / sigmoid(-z) - t / sigmoid(z))

    def delta(self, t: Floats, z: Floats, y: Floats, output: Activation) -> Floats:
        return self.scale(len(t)) * (y - t)  # f′ = y·(1 − y) cancels the denominator of ∂E/∂y

    def curvature(self, points: int, output: Activation) -> float:
        return self.scale(points) * output.steepest


LOSSES: dict[Loss, LossFunction] = {
    Loss.HALF_SUM: SquaredError("½·Σ(t − y)²", "y − t", factor=0.5),
    Loss.SUM: SquaredError("Σ(t − y)²", "2·(y − t)"),
    Loss.MEAN: SquaredError("Σ(t − y)²/n", "2·(y − t)/n", mean=True),
    Loss.CROSS_ENTROPY: CrossEntropy("−Σ(t·ln(y) + (1 − t)·ln(1 − y))/n", "(y − t)/(n·y·(1 − y))", mean=True),
}
