"""The perceptron rule with a margin M. For each point x with target t = ±1:

    s = w₁·x₁ + … + wₙ·xₙ + w₀·1
    if t·s ≤ M:   wᵢ ← wᵢ + η·t·xᵢ

So a point moves the line even where it is right, until it is right with room to spare.
"""

from collections.abc import Generator, Iterable
from typing import Any

from perceptron_gui.models.perceptron.rule import Vector, weighted_sum


def learn(
    w: Vector, points: Iterable[tuple[int, Vector, int]], rates: Vector, margin: Any
) -> Generator[tuple[int, Any], None, Any]:
    """Yields the point's number and the new weights after each update. A fixed bias has the rate 0."""
    for number, x, t in points:
        if t * weighted_sum(w, x) <= margin:
            w = tuple([wi + rate * t * xi for wi, rate, xi in zip(w, rates, x, strict=True)])
            yield number, w
    return w
