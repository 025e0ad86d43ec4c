"""The perceptron for several classes. Each class c has its own weights. For each point x of the class t:

    s_c = w_c·x                          the bias is the weight of one more input, which is always 1
    y   = the class with the largest s   and the first of equal ones
    if y ≠ t:   w_t ← w_t + η·x,   w_y ← w_y − η·x

w has a row for each class. The numbers are whole, so nothing is ever rounded.
"""

from collections.abc import Generator, Iterable
from typing import Any

Array = Any


def answer(sums: Array) -> int:
    return int(sums.argmax())


def learn(
    w: Array, points: Iterable[tuple[int, Array, int]], rates: Array
) -> Generator[tuple[int, Array], None, Array]:
    """Yields the point's number and the new weights after each mistake. A fixed bias has the rate 0."""
    for number, x, t in points:
        y = answer(w.dot(x))
        if y != t:
            w, change = w.copy(), rates * x
            w[t] += change
            w[y] -= change
            yield number, w
    return w
