"""How much room there is between the classes, and what that promises about the perceptron."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron_gui.analysis import exact_solver, float_margin
from perceptron_gui.analysis.deadline import OutOfTime
from perceptron_gui.analysis.elimination import dot
from perceptron_gui.analysis.line import square_root
from perceptron_gui.analysis.separability import decide
from perceptron_gui.analysis.sides import Sides, fixed_offset
from perceptron_gui.base.exact import approximate
from perceptron_gui.learning.convention import Convention, Tie
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.signed import SAFE

FEW_FEATURES = 8  # up to here the exact solver is quick. Beyond, the best line is found to about six digits
TOUCHING = Fraction(1, 10**6)  # so a point within this share of the width counts as on the edge


@dataclass(frozen=True)
class Margin:
    weights: tuple[float, ...]  # (w₁, …, wₙ, w₀) with ‖w‖ = 1, so w·x + w₀ is the distance from the line
    width: float  # from the line to the nearest point: half of the empty band
    support: tuple[int, ...]  # the rows at that distance, ascending. Of thousands of equals, only some


@dataclass(frozen=True)
class Novikoff:
    radius: float  # R, the length of the longest (1, x)
    gamma: float  # γ, the widest margin of the points (1, x) from a plane through the origin
    bound: int  # (R/γ)², rounded down. There are never more updates than this


def widest_margin(experiment: Experiment) -> Margin | None:
    """The line with the largest distance from the nearest training point, if there is one.

    An offset fixed at 0 holds the line to the origin. Any other only decides the origin's side. If the
    widest line has it on the wrong side, allowed lines get ever better towards the origin: none is best.
    """
    offset = fixed_offset(experiment)
    without_ties = replace(experiment, convention=Convention(fixed_offset=offset == 0, tie=Tie.MISTAKE))
    sides = Sides(without_ties)
    if len(sides.each) < (1 if sides.through_origin else 2):
        return None
    try:
        *w, _ = _shortest(without_ties, sides, bias_counts=False)
        least = [sides.lowest(side, w) for side in sides.each]
        bias = Fraction(0) if sides.through_origin else (least[0] - least[1]) / 2  # halfway
        room = min(total + side.sign * bias for side, total in zip(sides.each, least, strict=True))
        if room <= 0 or (offset and offset * bias <= 0):
            return None
        edge = room * (1 + TOUCHING)
        rows = [
            row
            for side in sides.each
            for row, total in sides.low_sums(side, w, room * TOUCHING).items()
            if total + side.sign * bias <= edge
        ]
    except OutOfTime:
        return None
    length = square_root(Fraction(dot(w, w)))
    return Margin(
        weights=tuple(approximate(weight / length) for weight in [*map(Fraction, w), bias]),
        width=approximate(room / length),
        support=tuple(sorted(rows)),
    )


def novikoff(experiment: Experiment) -> Novikoff | None:
    """The bound on the perceptron's updates: for separable points, a zero start and a learned offset.

    Let v be a solution of length 1. Each update adds at least η·γ to w·v, and at most (η·R)² to ‖w‖².
    After k updates, k·η·γ ≤ w·v ≤ ‖w‖ ≤ √k·η·R, so k ≤ (R/γ)². An error of ±2 only doubles η.
    """
    if experiment.convention.fixed_offset or any(experiment.first_weights):
        return None
    sides = Sides(experiment)
    if not sides.each:
        return None
    try:
        v = _shortest(experiment, sides, bias_counts=True)
        room = min(sides.lowest(side, v) + side.sign * v[-1] for side in sides.each)
    except OutOfTime:
        return None
    if room <= 0:
        return None
    unit = sides.reach.max()  # keeps the squares from overflowing
    longest = max(((sides.reach / unit) ** 2 @ side.x**2).max() for side in sides.each)
    radius_squared = 1 + Fraction(longest) * Fraction(unit) ** 2
    gamma_squared = room**2 / dot(v, v)
    bound = math.floor(radius_squared * (1 + Fraction(SAFE)) / gamma_squared)  # R may have been rounded down
    return Novikoff(approximate(square_root(radius_squared)), approximate(square_root(gamma_squared)), bound)


def _shortest(experiment: Experiment, sides: Sides, bias_counts: bool) -> list[int]:
    """The shortest weights that give every point a sum of at least ±1 have the widest margin, 1/‖w‖."""
    if sides.features > FEW_FEATURES:
        v = float_margin.shortest(sides, bias_counts)
        if any(v) or not decide(experiment).separable:
            return v
    return exact_solver.shortest(sides, bias_counts)
