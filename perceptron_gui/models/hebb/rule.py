"""Hebb's rule. For each point x with target t = ±1, whether the neuron gets it right or not:

    wᵢ ← wᵢ + η·t·xᵢ      the bias w₀ is the weight of one more input, which is always 1

The neuron's own answer plays no part in learning.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

Vector = Sequence[Any]


def learn(w: Vector, points: Iterable[tuple[int, Vector, int]], rates: Vector) -> Iterator[tuple[int, Any]]:
    """Yields the point's number and the new weights after each point. A fixed bias has the rate 0."""
    for number, x, t in points:
        w = tuple([wi + rate * t * xi for wi, rate, xi in zip(w, rates, x, strict=True)])
        yield number, w
