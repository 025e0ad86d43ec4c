"""The batch perceptron. Every point is tried on the same weights, and then all updates are added up:

    wᵢ ← wᵢ + η·Σ (t − y)·xᵢ      Σ goes over the points that are wrong, since the others add 0

The error is t − y, or t itself in the rules that add the point times its sign.
"""

from collections.abc import Sequence
from typing import Any

from perceptron_gui.models.perceptron.rule import Vector, weighted_sum


def learn(w: Vector, errors: Vector, columns: Sequence[Vector], rates: Vector) -> tuple[Any, ...]:
    """Each column holds one input of the wrong points. A fixed bias has the rate 0."""
    changes = [weighted_sum(errors, column) for column in columns]
    return tuple([wi + rate * change for wi, rate, change in zip(w, rates, changes, strict=True)])
