"""The perceptron rule. For each point x with target t:

    s  = w₁·x₁ + … + wₙ·xₙ + w₀·1      the bias w₀ is the weight of one more input, which is always 1
    y  = step(s)
    wᵢ ← wᵢ + η·(t − y)·xᵢ

The numbers are whole numbers or fractions, so nothing is ever rounded.
"""

from collections.abc import Generator, Iterable, Sequence
from operator import mul
from typing import Any

from perceptron_gui.learning.convention import Convention, Tie

Vector = Sequence[Any]


def weighted_sum(w: Vector, x: Vector) -> Any:
    return sum(map(mul, w, x))


def step(s: Any, low: int, on_the_line: int) -> int:
    return 1 if s > 0 else low if s < 0 else on_the_line


def error(t: int, y: int, convention: Convention) -> int:
    """Rosenblatt and Novikoff add the point times t, where others take t − y."""
    return t if convention.tie is Tie.MISTAKE and y != t else t - y


def learn(
    w: Vector, points: Iterable[tuple[int, Vector, int]], rates: Vector, convention: Convention
) -> Generator[tuple[int, Any], None, Any]:
    """Yields the point's number and the new weights after each mistake. A fixed bias has the rate 0."""
    low, on_the_line = convention.code(False), convention.on_the_line
    for number, x, t in points:
        y = step(weighted_sum(w, x), low, on_the_line)
        if y != t:
            e = error(t, y, convention)
            w = tuple([wi + rate * e * xi for wi, rate, xi in zip(w, rates, x)])
            yield number, w
    return w
