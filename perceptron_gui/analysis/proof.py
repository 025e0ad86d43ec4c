"""The verdict, with everything that it takes to show it."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.analysis.hull import convex_hull
from perceptron_gui.analysis.margin import Margin, Novikoff, novikoff, widest_margin
from perceptron_gui.analysis.separability import Verdict, decide
from perceptron_gui.base.arrays import Flags, Indices
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.models.registry import model_of


@dataclass(frozen=True, eq=False)
class Proof:
    verdict: Verdict
    margin: Margin | None = None
    novikoff: Novikoff | None = None
    hulls: tuple[Indices, ...] = ()  # with two features: the corner rows of the resting and the firing class


def prove(experiment: Experiment, in_full: bool) -> Proof:
    verdict = decide(experiment)
    if not in_full or verdict.separable is None or (experiment.positive is None and not verdict.pair):
        return Proof(verdict)
    if verdict.separable:
        model = model_of(experiment)
        has_bound = model.learns_from_mistakes and not model.margin and experiment.settings.batch_size == 1
        return Proof(verdict, widest_margin(experiment), novikoff(experiment) if has_bound else None)
    examples = experiment.examples
    if len(experiment.terms) != 2 or (experiment.convention.fixed_offset and not verdict.pair):
        return Proof(verdict)
    sides = (
        examples.training[belongs[examples.training]] for belongs in sides_of(experiment, verdict).values()
    )
    return Proof(verdict, hulls=tuple(rows[convex_hull(examples.x[rows])] for rows in sides))


def sides_of(experiment: Experiment, verdict: Verdict) -> dict[int, Flags]:
    """The points of the two sides that a witness is about, by their numbers in `true_classes`."""
    return {label: np.equal(experiment.true_classes, label) for label in verdict.pair or (0, 1)}


def common_point(experiment: Experiment, verdict: Verdict) -> tuple[Fraction, ...]:
    """With a learned offset: the spot that the witness finds in the hulls of both classes."""
    examples, (_, fires) = experiment.examples, sides_of(experiment, verdict).values()
    shares = [
        [share * value for value in examples.exactly(row)] for row, share in verdict.witness if fires[row]
    ]
    return tuple(sum(parts, Fraction(0)) for parts in zip(*shares, strict=True))
