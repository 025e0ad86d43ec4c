"""The exact solver's method in floating point, for the widest margin among many features.

HiGHS has a quadratic solver for this. But in version 1.16, on badly scaled points, it calls poor answers
optimal, and can abort the whole process.
"""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from perceptron_gui.analysis.exact_solver import settled
from perceptron_gui.analysis.sides import Sides, lowest_few
from perceptron_gui.base.arrays import Floats

TOLERANCE = 1e-7  # the share by which the margin may fall short of the widest
LEVER = 1e4  # on so large an input, the bias is too small to add to the length of v
Inequality = bytes  # the floats (a, 1) of a·v ≥ 1, in a form that can be a dictionary's key


def shortest(sides: Sides, bias_counts: bool) -> list[int]:
    """As `exact_solver.shortest`, but also zeros where floats are too coarse to find it."""
    # All that counts shrinks by the same factor, so that lengths keep their meaning.
    if bias_counts:
        middle, lengths = 0 * sides.middle, np.r_[sides.reach, 1] / sides.reach.max(initial=1)
    else:
        lever = 0 if sides.through_origin else LEVER
        middle, lengths = sides.middle, np.r_[sides.reach / (sides.reach * sides.spread).max(), lever]

    y: dict[Inequality, float] = {}
    v, level = np.zeros(len(lengths)), 1.0
    pool = np.zeros((0, len(lengths)))  # s·(x, 1) of the few points that may matter
    # Any other way out means that the inequalities contradict each other, or that rounding has taken over.
    with suppress(np.linalg.LinAlgError, ZeroDivisionError):
        while level > 0:
            sides.deadline.check()
            enough = level * (1 - TOLERANCE)
            if (pool @ v > enough).all():
                pool = np.vstack([pool, _lowest_points(sides, v * lengths, middle) * lengths])
            a = pool[(pool @ v).argmin()]
            if a @ v > enough:
                return sides.whole_weights(v * lengths)
            worst = np.r_[a, 1].tobytes()
            if worst in y or worst not in (y := settled(y | {worst: 0.0}, _least_squares)):
                break
            v, level = _remainder(list(y))
    return [0] * len(v)


def _lowest_points(sides: Sides, v: Floats, middle: Floats) -> Floats:
    """s·(x − middle, 1) for the points of each class that v does worst on."""
    lowest = [(side.sign, side.x[:, lowest_few(side.sign * (v[:-1] @ side.x))].T) for side in sides.each]
    return np.vstack([sign * np.c_[x - middle, np.ones(len(x))] for sign, x in lowest])


def _least_squares(held: list[Inequality]) -> list[float]:
    """The multipliers y that bring Σ y·(a, 1) nearest to (0, 1)."""
    q, r = _factorised(*held)
    return list(np.linalg.solve(r[: len(held)], q[-1, : len(held)]).tolist())


def _remainder(held: list[Inequality]) -> tuple[Floats, float]:
    """v and level in (0, 1) − Σ y·(a, 1) = (−v, level). Projecting keeps digits that subtracting loses."""
    q, _ = _factorised(*held)
    remainder = q[:, len(held) :] @ q[-1, len(held) :]
    return -remainder[:-1], remainder[-1]


@lru_cache(maxsize=1)
def _factorised(*held: Inequality) -> tuple[Floats, Floats]:
    """Q·R of the matrix with these columns. Large rows go first, or their rounding would swamp the small."""
    matrix = np.frombuffer(b"".join(held)).reshape(len(held), -1).T
    order = np.argsort(-np.abs(matrix).max(axis=1))
    q, r = np.linalg.qr(matrix[order], mode="complete")
    return q[np.argsort(order)], r
