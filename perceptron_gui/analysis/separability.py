"""Is there a line at all?

Either some weights put every training point on its side, or a few of the points' inequalities add up to
a contradiction (Motzkin's theorem). So both answers come with a proof, and each is checked exactly.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from weakref import WeakKeyDictionary

from perceptron_gui.analysis import exact_solver, float_solver
from perceptron_gui.analysis.deadline import Deadline, OutOfTime
from perceptron_gui.analysis.elimination import Whole, null_vector, smallest_whole
from perceptron_gui.analysis.kesler import as_one_neuron
from perceptron_gui.analysis.round_numbers import roundest_between, roundings
from perceptron_gui.analysis.sides import ORIGIN, Sides, fixed_offset
from perceptron_gui.base.exact import Weights
from perceptron_gui.data.examples import Examples
from perceptron_gui.learning.experiment import Experiment

MOST_FEATURES_FOR_CLASSES = 40  # with more, all pairs of classes would keep a person waiting


@dataclass(frozen=True)
class Verdict:
    """Yes with `weights` (w₁, …, wₙ, w₀), no with a `witness`, or None if five seconds did not settle it.

    The witness is at most n + 2 rows of the data, ascending, each with a positive multiplier.
    With a learned offset, each class's multipliers sum to 1, and Σ multiplier·x is the same point for both.
    With a fixed offset they are whole, and the rows' inequalities, so multiplied, add up to a falsehood.
    Where each class has its own weights, none are given, and there is a witness only if two classes overlap.
    """

    separable: bool | None
    weights: Weights = ()
    witness: tuple[tuple[int, Fraction], ...] = ()
    pair: tuple[int, int] | None = None  # of several classes: two that overlap, which the witness is about


_verdicts: WeakKeyDictionary[Examples, dict[object, Verdict]] = WeakKeyDictionary()


def decide(experiment: Experiment) -> Verdict:
    """The verdict on the training points, under the experiment's features, offset and tie rule."""
    known = _verdicts.setdefault(experiment.examples, {})
    question: object = experiment.positive, fixed_offset(experiment), experiment.convention.tie
    if experiment.positive is None:
        biases = experiment.first_weights[len(experiment.terms) :: len(experiment.terms) + 1]
        question = None, experiment.convention.fixed_offset and biases
    if question not in known:
        known[question] = (
            _solve_for_classes(experiment) if experiment.positive is None else _solve(Sides(experiment))
        )
    return known[question]


def is_separable(experiment: Experiment) -> bool | None:
    return decide(experiment).separable


def _solve_for_classes(experiment: Experiment) -> Verdict:
    """Two classes that overlap settle it. But a line for each pair does not make weights for all."""
    if len(experiment.terms) > MOST_FEATURES_FOR_CLASSES:
        return Verdict(None)
    deadline = Deadline()
    with suppress(OutOfTime):
        for pair in combinations(range(len(experiment.data.classes)), 2):
            deadline.check()
            if (verdict := _solve(Sides(experiment, pair))).separable is False:
                return replace(verdict, pair=pair)
        if (one_neuron := as_one_neuron(experiment)) is not None:
            return Verdict(_solve(Sides(one_neuron)).separable)
    return Verdict(None)


def _solve(sides: Sides) -> Verdict:
    zeros = (Fraction(0),) * sides.features
    if not any(side.strict for side in sides.each):  # no points, or only those for which a tie is right
        return Verdict(True, (*zeros, Fraction(0)))
    if len(sides.each) == 1 and not sides.through_origin:  # the bias alone does it
        return Verdict(True, (*zeros, sides.offset or Fraction(sides.each[0].sign)))
    with suppress(OutOfTime):
        # The exact solver cannot fail, but it is slow if there are many features.
        for solver in float_solver, exact_solver:
            (*w, _), rows = solver.any_line(sides)
            if verdict := _yes(sides, w) if any(w) else _no(sides, rows):
                return verdict
    return Verdict(None)


def _yes(sides: Sides, direction: Whole) -> Verdict | None:
    """The roundest weights in about that direction that get every point right, if any do."""
    spans = [Fraction(a) * Fraction(b) for a, b in zip(sides.reach, sides.spread, strict=True)]
    for w in roundings(direction, spans):
        *whole, one = smallest_whole([*w, 1])
        least = [sides.lowest(side, whole) / one for side in sides.each]
        if sides.through_origin:
            if all(low > 0 if side.strict else low >= 0 for side, low in zip(sides.each, least, strict=True)):
                return Verdict(True, (*w, Fraction(0)))
        elif (gap := sum(least, Fraction(0))) > 0:
            # Any bias between −firing and resting will do. The middle half keeps clear of the points.
            resting, firing = least
            low, high = -firing + gap / 4, resting - gap / 4
            if sides.offset is None:
                return Verdict(True, (*w, roundest_between(low, high)))
            factor = roundest_between(sides.offset / low, sides.offset / high)
            return Verdict(True, (*(factor * weight for weight in w), sides.offset))
    return None


def _no(sides: Sides, rows: list[int]) -> Verdict | None:
    """Multipliers y ≥ 0 with Σ y·s·(x, 1) = 0, if these rows have them.

    Whatever the weights, Σ y·s·(w·x + w₀) is then 0. Yet no term may be below 0, and a strict one is above.
    """
    if not rows:
        return None
    side_of = {row: side for row in sorted(rows) for side in sides.each if row in side.rows}
    inequalities = [sides.inequality(side, row) for row, side in side_of.items()]
    y = dict(zip(side_of, null_vector(zip(*inequalities, strict=True), sides.deadline), strict=True))
    if min(y.values()) < 0 or not any(y[row] and side.strict for row, side in side_of.items()):
        return None
    rows = [row for row in y if y[row] and row != ORIGIN]
    whole = smallest_whole([y[row] for row in rows])
    per_class = sum(whole) // 2 if sides.offset is None else 1
    return Verdict(False, witness=tuple(zip(rows, (Fraction(m, per_class) for m in whole), strict=True)))
