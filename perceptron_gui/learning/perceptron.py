"""The perceptron rule.

For each point x with target t:

    sum = w₁·x₁ + w₂·x₂ + w₀·x₀      (the bias w₀ is the weight of one more input, which is always 1)
    y   = step(sum)
    wᵢ  = wᵢ + η·(t − y)·xᵢ

Inputs and weights are scaled to whole numbers, so a sum that is 0 on paper is 0 here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np

from perceptron_gui.learning.bundle import Bundle
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.exact import Floats, Weights, approximate, exact, in_whole_numbers
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import Referee
from perceptron_gui.learning.perceptron_referee import PerceptronReferee
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.learning.scout import Scout, Whole
from perceptron_gui.learning.signed import signed_points


class Perceptron:
    def __init__(self, experiment: Experiment) -> None:
        examples = examples_of(experiment)
        self._experiment = experiment
        self.schedule = Schedule(experiment, examples.training)

        self._x0 = examples.whole.scale  # 1, scaled like the other inputs
        rate_per_unit = exact(experiment.rate) / self._x0
        (rate, *start), self._scale = in_whole_numbers([rate_per_unit, *experiment.first_weights])
        self.start = tuple(start)

        convention = experiment.convention
        # Below, t and y are 0 or 1. Where a course codes them as ±1, its error of ±2 is part of the rate.
        self._rate = rate * convention.error(-1, True)
        # For each t, the least sum that fires. In whole numbers, "above 0" is "from 1 on".
        self._fires_from = [0 if convention.fires(0, t) else 1 for t in (False, True)]
        self._scout = Scout(signed_points(experiment), self.schedule, self._rate)

    def corrections(self, w: Whole, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Whole]]:
        """Presents the points in turn, and yields the new weights after each mistake."""
        rate, fires_from, x0 = self._rate, self._fires_from, self._x0
        offset_is_learned, has_two_inputs = not self._experiment.convention.fixed_offset, len(w) == 3
        w2: Any
        w1, w2, w0 = w if has_two_inputs else (w[0], Bundle(w[1:-1]), w[-1])
        bias = w0 * x0
        stretches = self._scout.stretches(lambda: w, epoch, first, stop)

        for points in stretches:  # the scout passes over what is plainly right
            for iteration, t, x1, x2 in points:
                total = w1 * x1 + w2 * x2 + bias
                y = 1 if total >= fires_from[t] else 0
                if y != t:
                    change = rate * (t - y)
                    w1 += change * x1
                    w2 += change * x2
                    if offset_is_learned:
                        w0 += change * x0
                        bias = w0 * x0
                    if offset_is_learned or x1 or x2:  # otherwise nothing has changed
                        w = (w1, w2, w0) if has_two_inputs else (w1, *w2, w0)
                    yield iteration, w

    def readable(self, weights: Whole) -> Weights:
        return tuple(Fraction(weight, self._scale) for weight in weights)

    def floats(self, weights: Whole) -> Floats:
        return np.array([approximate(weight, self._scale) for weight in weights])

    def referee(self) -> Referee:
        return PerceptronReferee(self._experiment, self.start)


@dataclass(frozen=True)
class Working:
    """The numbers that a pupil writes down for one point."""

    x: tuple[Fraction, ...]
    t: int
    total: Fraction  # w·x + w₀
    y: int
    error: int


def work_out(experiment: Experiment, weights: Weights, row: int) -> Working:
    should_fire = bool(experiment.data.labels[row] == experiment.positive)
    return work_out_at(experiment.convention, weights, examples_of(experiment).exactly(row), should_fire)


def work_out_at(
    convention: Convention, weights: Weights, x: tuple[Fraction, ...], should_fire: bool
) -> Working:
    total = sum(map(mul, map(exact, weights), (*x, 1)), Fraction(0))
    t, y = convention.code(should_fire), convention.code(convention.fires(total, should_fire))
    return Working(x, t, total, y, convention.error(total, should_fire))
