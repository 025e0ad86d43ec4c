"""An experiment as a network, and what given weights make of its points."""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import cast

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices, Rows, pieces
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.problem import Problem
from perceptron_gui.learning.convention import Coding
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.network import AnyWeights, Pass, Signals
from perceptron_gui.models.descent import rule
from perceptron_gui.models.descent.activations import ACTIVATIONS
from perceptron_gui.models.descent.least_squares import LeastSquares, recent_least_squares
from perceptron_gui.models.descent.losses import LOSSES, Loss
from perceptron_gui.models.descent.penalty import Penalty
from perceptron_gui.models.descent.settings import DescentSettings
from perceptron_gui.models.descent.targets import Points, classes_from, recent_targets

LARGEST_SIGNAL = 1e140  # its square, added up over every point, is still a float
FEW_POINTS = 2000


class DenseNetwork:
    """It holds no weights, so threads can share it."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.settings = experiment, cast(DescentSettings, experiment.settings)
        self.functions = [ACTIVATIONS[name] for name in self.settings.activations]
        self.loss_function = LOSSES[self.settings.loss]
        self.is_least_squares = self.settings.activations == ("linear",)
        coded = (-1, 1) if experiment.convention.coding is Coding.PLUS_MINUS else (0, 1)
        self.codes = self.functions[-1].limits or coded
        self.cut = sum(self.codes) / 2  # the output from which a single one fires
        self.points = recent_targets(
            experiment.examples, experiment.targets, experiment.positive, self.codes, experiment.target_scales
        )
        shapes = [(after, before + 1) for before, after in pairwise(experiment.layer_sizes)]
        ends = accumulate(map(math.prod, shapes), initial=0)
        self.places = [(slice(*span), shape) for span, shape in zip(pairwise(ends), shapes, strict=True)]
        # Each layer magnifies a signal by at most the length of the weights, so below this none overflows.
        self.longest: float = (LARGEST_SIGNAL / self.points.largest_input) ** (1 / len(self.functions))
        if self.settings.loss is Loss.CROSS_ENTROPY:
            if self.settings.activations[-1] != "sigmoid":
                raise Problem("Cross-entropy needs a sigmoid output. Choose that, or another loss.")
            if not self.points.are_probabilities:
                raise Problem("Cross-entropy needs targets from 0 to 1. Choose another loss.")

    @cached_property
    def learned(self) -> Flags:
        """(weights,): all but the biases, if those are fixed."""
        learned = np.ones(self.experiment.weight_count)
        for layer in self.layers(learned):
            layer[:, -1] = not self.experiment.convention.fixed_offset
        return learned > 0

    @property
    def least_squares(self) -> LeastSquares:
        """For a linear neuron, the L2 penalty is part of it."""
        points, ridge = self.points.training, tuple[float, ...]()
        if self.is_least_squares and self.settings.l2:
            l2 = self.layers(self.penalty.l2)[0][0, :-1]
            ridge = tuple(l2 / 2 / self.loss_function.scale(max(len(points), 1)))
        return recent_least_squares(points, self.experiment.convention.fixed_offset, ridge)

    @cached_property
    def penalty(self) -> Penalty:
        """It is on the weights in the table's units, so that rescaling does not move the minimum."""
        factors = np.ones(self.experiment.weight_count)  # from a weight to the same in the table's units
        layers, rescaling = self.layers(factors), self.experiment.rescaling
        for layer in layers:
            layer[:, -1] = 0
        unit = 1.0
        with np.errstate(over="ignore"):
            if rescaling and self.settings.has_penalty:
                layers[0][:, :-1] /= [float(scale.unit) for scale in rescaling.features]
                for neuron, scale in zip(layers[-1], rescaling.targets, strict=False):
                    neuron *= float(scale.unit)
                unit = float(rescaling.target_unit)
            l1 = float(self.settings.l1) * factors / unit / unit
            l2 = float(self.settings.l2) * factors / unit * factors / unit
        return Penalty(l1.clip(max=LARGEST_SIGNAL), l2.clip(max=LARGEST_SIGNAL))

    def penalty_of(self, weights: AnyWeights) -> float:
        return float(self.penalty.of(_as_floats(weights))) if self.penalty else 0.0

    @property
    def has_known_minimum(self) -> bool:
        return self.is_least_squares and not self.settings.l1

    def checked(self, weights: AnyWeights) -> Floats:
        """The weights as a flat array, unless a pass with them could overflow."""
        flat = _as_floats(weights)
        if not (np.abs(flat).max() <= self.longest and self.can_take(flat)):
            raise Problem("These weights are too large to calculate with. Start from smaller ones.")
        return flat

    def can_take(self, weights: Floats) -> bool:
        return bool(weights.dot(weights) <= self.longest**2)  # false for NaN too

    def layers(self, weights: AnyWeights) -> list[Floats]:
        """Given an array, they are views of it."""
        flat = _as_floats(weights)
        return [flat[span].reshape(shape) for span, shape in self.places]

    def forward(self, weights: Floats, x: Floats) -> Signals:
        return self._forward(weights, self.layers(weights), x)

    def _forward(self, weights: Floats, layers: list[Floats], x: Floats) -> Signals:
        """An epoch's loss and the next step on all points need the same pass, so a small table's is kept."""
        if x is self.points.training.x and len(x) <= FEW_POINTS:
            return _recent_pass(self, weights.tobytes())
        return rule.forward(layers, self.functions, x)

    def forward_and_back(self, weights: Floats, x: Floats, t: Floats) -> tuple[Signals, list[Floats]]:
        """The signals, and δ of each layer."""
        layers = self.layers(weights)
        signals = self._forward(weights, layers, x)
        delta = self.loss_function.delta(t, signals.sums[-1], signals.outputs, self.functions[-1])
        return signals, rule.backward(layers, self.functions, signals, delta)

    def sum_of_terms(self, signals: Signals, t: Floats) -> float:
        """The Σ in the loss."""
        return float(self.loss_function.terms(t, signals.sums[-1], signals.outputs).sum())

    def in_pieces(self, points: Points) -> list[Points]:
        """So that a pass over a million points needs little memory."""
        runs = pieces(len(points), max(self.experiment.layer_sizes) + 1)
        return [points] if len(runs) == 1 else [points[rows] for rows in runs]

    def classes_from(self, outputs: Floats) -> Indices:
        return classes_from(outputs, self.cut)

    # For any weights and spots, which are checked first

    def signals(self, weights: AnyWeights, features: Floats) -> Signals:
        return self.forward(self.checked(weights), features.clip(-LARGEST_SIGNAL, LARGEST_SIGNAL))

    def outputs(self, weights: AnyWeights, features: Floats) -> Floats:
        """(points, outputs), in little memory however many points there are."""
        flat, runs = self.checked(weights), pieces(len(features), max(self.experiment.layer_sizes))
        return np.concatenate([self.signals(flat, features[rows]).outputs for rows in runs])

    def decision_values(self, signals: Signals) -> Floats:
        """Where the output levels off, its sum draws the same boundary more smoothly."""
        return signals.sums[-1] if self.functions[-1].limits else signals.outputs - self.cut

    @np.errstate(all="ignore")
    def decision_values_after(self, layer: int, weights: AnyWeights, passed_on: Floats) -> Floats:
        return self.decision_values(
            rule.forward(self.layers(weights)[layer + 1 :], self.functions[layer + 1 :], passed_on)
        )

    def loss(self, weights: AnyWeights, rows: Rows | None = None) -> float:
        flat, points = self.checked(weights), self.points.training if rows is None else self.points.all[rows]
        total = sum(self.sum_of_terms(self.forward(flat, some.x), some.t) for some in self.in_pieces(points))
        penalty = self.penalty_of(flat) if rows is None else 0
        return self.loss_function.scale(max(len(points), 1)) * total + penalty

    def raw_loss(self, weights: AnyWeights, rows: Rows | None = None) -> float:
        """Only squared errors have rescaled targets."""
        rescaling, scales = self.experiment.rescaling, self.experiment.target_scales
        if rescaling is None or not scales:
            return self.loss(weights, rows)
        points = self.points.training if rows is None else self.points.all[rows]
        squares = np.square(points.t - self.outputs(weights, points.x)).sum(axis=0).tolist()
        total = sum(Fraction(square) * scale.unit**2 for square, scale in zip(squares, scales, strict=True))
        penalty = Fraction(self.penalty_of(weights) if rows is None else 0) * rescaling.target_unit**2
        return self.loss_function.scale(max(len(points), 1)) * approximate(total) + approximate(penalty)

    def work_out(self, weights: AnyWeights, rows: Rows) -> Pass:
        flat, points = self.checked(weights), self.points.all[rows]
        signals, deltas = self.forward_and_back(flat, points.x, points.t)
        by_hidden = (delta @ w[:, :-1] for delta, w in zip(deltas[1:], self.layers(flat)[1:], strict=True))
        return Pass(
            signals,
            points.t,
            self.loss_function.scale(len(points)) * self.sum_of_terms(signals, points.t),
            [*by_hidden, self.loss_function.derivative(points.t, signals.sums[-1], signals.outputs)],
            [f.derivative(a) for f, a in zip(self.functions, signals.activations, strict=True)],
            deltas,
            rule.gradient(signals, deltas),
        )


@lru_cache(maxsize=4)
def _recent_pass(network: DenseNetwork, weights: bytes) -> Signals:
    return rule.forward(network.layers(np.frombuffer(weights)), network.functions, network.points.training.x)


def _as_floats(weights: AnyWeights) -> Floats:
    try:
        return np.asarray(weights, float)
    except OverflowError:
        return np.array([approximate(weight) for weight in weights])
