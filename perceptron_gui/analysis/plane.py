"""The two quantities along a plot's axes, and what a spot between them means to the model."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Floats, largest_size
from perceptron_gui.base.exact import Weights, approximate
from perceptron_gui.data.examples import Examples
from perceptron_gui.data.features import plain_terms
from perceptron_gui.learning.experiment import Experiment

MOST_LEANING, MOST_FITTED = 30, 5000  # held inputs, and points

Line = tuple[float, float, float]  # a, b, c of a·x + b·y + c = 0. The side where it is positive fires


@dataclass(frozen=True, eq=False)
class Plane:
    examples: Examples
    of_features: bool  # else of inputs
    across: int  # position among the inputs, or the features
    up: int | None  # None on a number line, and where a numeric target goes up
    x: Floats
    y: Floats
    held: dict[int, float]  # the inputs on neither axis, and the values at which the plot slices them
    # Where the slice leans to follow the points: how each held input changes across and up, from `pivot` on.
    tilt: dict[int, tuple[float, float]] = field(default_factory=dict)
    pivot: tuple[float, float] = (0.0, 0.0)

    def held_at(self, at: int, x: Any, y: Any) -> Any:
        """A held input's value at one spot, or at arrays of them."""
        if at not in self.tilt:
            return np.full(np.shape(x), self.held[at])
        by_x, by_y = self.tilt[at]
        return self.held[at] + by_x * (x - self.pivot[0]) + by_y * (y - self.pivot[1])

    def features_at(self, x: Floats, y: Floats) -> Floats:
        """(spots, features)"""
        if self.of_features:
            return np.column_stack([x, y])
        inputs = {at: self.held_at(at, x, y) for at in self.held} | {self.across: x}
        if self.up is not None:
            inputs[self.up] = y
        with np.errstate(all="ignore"):
            return self.examples.features_of([inputs[at] for at in range(len(inputs))])

    @property
    def is_flat(self) -> bool:
        """Whether a neuron's boundary is straight here."""
        return self.of_features or all(term.is_plain for term in self.examples.terms)

    @property
    def shows_features(self) -> bool:
        """Whether the axes are the very two numbers that the weights multiply."""
        is_plain = self.examples.terms == plain_terms(2) and not self.examples.is_scaled
        return self.of_features or (is_plain and (self.across, self.up) == (0, 1) and not self.held)

    def line(self, weights: Weights) -> Line:
        """Where a neuron's sum is 0, in a flat plane."""
        *w, c = map(approximate, weights)
        if self.of_features:
            return w[0], w[1], c
        a = b = 0.0
        examples = self.examples
        scales = zip(examples.centre.tolist(), examples.unit.tolist(), strict=True)
        for weight, term, (centre, unit) in zip(w, examples.terms, scales, strict=True):
            slope, at = weight / unit, term.factors[0]
            by_x, by_y = self.tilt.get(at, (0, 0))
            a += slope if at == self.across else slope * by_x
            b += slope if at == self.up else slope * by_y
            c += slope * (self.held.get(at, 0) - by_x * self.pivot[0] - by_y * self.pivot[1] - centre)
        return a, b, c


def input_plane(experiment: Experiment, axes: tuple[int, int]) -> Plane:
    """With an output for each class, a level slice would miss most of them, so it leans."""
    plane = _input_plane(experiment.examples, axes, experiment.targets[:1])
    leans = experiment.classifies and experiment.positive is None and 0 < len(plane.held) <= MOST_LEANING
    return _leaning(plane) if leans else plane


@lru_cache(maxsize=2)
@np.errstate(all="ignore")
def _leaning(plane: Plane) -> Plane:
    """The slice that passes nearest to the points, by least squares."""
    examples, rows = plane.examples, slice(None, None, len(plane.x) // MOST_FITTED + 1)
    pivot = round_mean(plane.x), round_mean(plane.y)
    shown = np.column_stack([plane.x[rows], plane.y[rows]]) - pivot
    hidden = examples.data.values[rows][:, [examples.inputs[at] for at in plane.held]] - [
        *plane.held.values()
    ]
    if not max(largest_size(shown), largest_size(hidden)) < 1e100:
        return plane
    slopes = np.linalg.lstsq(shown, hidden, rcond=1e-9)[0].T.tolist()
    return replace(
        plane, tilt={at: (a, b) for at, (a, b) in zip(plane.held, slopes, strict=True)}, pivot=pivot
    )


@lru_cache(maxsize=2)
def sliced_through(plane: Plane, inputs: tuple[Fraction, ...]) -> Plane:
    """With the hidden inputs held at a case's values, so that the case lies on the side that answers for it."""
    if not plane.held:
        return plane
    pivot = approximate(inputs[plane.across]), approximate(inputs[plane.up or 0])
    return replace(plane, held={at: approximate(inputs[at]) for at in plane.held}, pivot=pivot)


def feature_plane(experiment: Experiment) -> Plane:
    """For exactly two features."""
    return _feature_plane(experiment.examples)


@lru_cache(maxsize=2)
def _input_plane(examples: Examples, axes: tuple[int, int], target: tuple[int, ...]) -> Plane:
    values, inputs = examples.data.values, examples.inputs
    across, second = axes if max(axes) < len(inputs) else (0, 1)
    up = second if len(inputs) > 1 and not target else None
    y = np.zeros(len(values))
    if target or up is not None:
        y = values[:, target[0] if target else inputs[second]]
    held = {at: round_mean(values[:, column]) for at, column in enumerate(inputs) if at not in (across, up)}
    return Plane(examples, False, across, up, values[:, inputs[across]], y, held)


@lru_cache(maxsize=2)
def _feature_plane(examples: Examples) -> Plane:
    return Plane(examples, True, 0, 1, examples.x[:, 0], examples.x[:, 1], {})


def round_mean(column: Floats) -> float:
    """Rounded, so that it can be shown in full: to four digits, or to as many as keep it among the values."""
    if len(column) == 0:
        return 0.0
    mean, room = float((column / len(column)).sum()), float(column.max() / 100 - column.min() / 100)
    roundings = (float(f"{mean:.{digits}g}") for digits in range(4, 15))
    return next(
        (rounded for rounded in roundings if abs(rounded - mean) <= room),
        float(column[0]) if room == 0 else mean,
    )
