"""What large weights cost: P = (λ₂/2)·Σw² + λ₁·Σ|w|. Biases are left out."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats


@dataclass(frozen=True, eq=False)
class Penalty:
    l1: float
    l2: float
    counts: Flags  # (weights,): all but the biases

    def __bool__(self) -> bool:
        return bool(self.l1 or self.l2)

    def of(self, weights: Floats) -> Floats:
        """P for flat weights, or for each row of them."""
        w = weights[..., self.counts]
        total: Floats = self.l2 / 2 * np.square(w).sum(axis=-1) + self.l1 * np.abs(w).sum(axis=-1)
        return total

    def gradient(self, weights: Floats) -> Floats:
        """∂P/∂w. The slope of |w| at 0 counts as 0."""
        slopes: Floats = (self.l2 * weights + self.l1 * np.sign(weights)) * self.counts
        return slopes
