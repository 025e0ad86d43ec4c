"""The verdict, with everything that it takes to show it."""

from dataclasses import dataclass
from fractions import Fraction

from perceptron_gui.analysis.hull import convex_hull
from perceptron_gui.analysis.margin import Margin, Novikoff, novikoff, widest_margin
from perceptron_gui.analysis.separability import Verdict, decide
from perceptron_gui.base.arrays import Indices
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
    if not in_full or verdict.separable is None:
        return Proof(verdict)
    if verdict.separable:
        has_bound = model_of(experiment).learns_from_mistakes
        return Proof(verdict, widest_margin(experiment), novikoff(experiment) if has_bound else None)
    examples = experiment.examples
    if len(experiment.terms) != 2 or experiment.convention.fixed_offset:
        return Proof(verdict)
    fires = experiment.should_fire[examples.training]
    sides = (examples.training[~fires], examples.training[fires])
    return Proof(verdict, hulls=tuple(rows[convex_hull(examples.x[rows])] for rows in sides))


def common_point(experiment: Experiment, verdict: Verdict) -> tuple[Fraction, ...]:
    """With a learned offset: the spot that the witness finds in the hulls of both classes."""
    examples, labels = experiment.examples, experiment.data.labels
    shares = [
        [share * value for value in examples.exactly(row)]
        for row, share in verdict.witness
        if labels[row] == experiment.positive
    ]
    return tuple(sum(parts, Fraction(0)) for parts in zip(*shares, strict=True))
