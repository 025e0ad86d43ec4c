"""What large weights cost: P = Σ(λ₂/2)·w² + Σλ₁·|w|. Biases are left out."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property


@dataclass(frozen=True, eq=False)
class Penalty:
    l1: Floats  # (weights,): λ₁ for each, and 0 for a bias
    l2: Floats

    def __bool__(self) -> bool:
        return self._is_on

    @cached_property
    def _is_on(self) -> bool:
        return bool(self.l1.any() or self.l2.any())

    def of(self, weights: Floats) -> Floats:
        """P for flat weights, or for each row of them."""
        total: Floats = np.square(weights) @ self.l2 / 2 + np.abs(weights) @ self.l1
        return total

    def gradient(self, weights: Floats) -> Floats:
        """∂P/∂w. The slope of |w| at 0 counts as 0."""
        slopes: Floats = self.l2 * weights + self.l1 * np.sign(weights)
        return slopes
