"""What a model with a loss lets views and analyses ask of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from perceptron_gui.base.arrays import Floats, Rows
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.learner import Step
from perceptron_gui.notation.formula import Formula

AnyWeights = Weights | Floats


@dataclass(frozen=True)
class Activation:
    """What a neuron makes of its sum z: a = f(z)."""

    title: str
    function: Callable[[Floats], Floats]
    derivative: Callable[[Floats], Floats]  # f′(z), from a, which the forward pass already has
    formula: Formula  # of z
    derivative_formula: Callable[[Formula], Formula]  # of a
    applied_to: Callable[[Formula], Formula]
    steepest: float = 1.0  # the largest f′
    limits: tuple[int, int] | None = None  # what a approaches at either end. Classes are coded as these


class Signals(NamedTuple):
    """Each list has an entry for each layer, and each entry a row for each point."""

    inputs: list[Floats]  # x and the 1: (points, from + 1)
    sums: list[Floats]  # z: (points, to)
    activations: list[Floats]  # a: (points, to)

    @property
    def outputs(self) -> Floats:
        """y: (points, outputs)."""
        return self.activations[-1]


@dataclass(frozen=True, eq=False)
class Pass:
    """Every number of one iteration. Lists have an entry for each layer, of shape (points, neurons)."""

    signals: Signals
    t: Floats  # (points, outputs)
    loss: float  # E over these points
    by_activation: list[Floats]  # ∂E/∂a
    derivatives: list[Floats]  # f′(z)
    deltas: list[Floats]  # δ = ∂E/∂a · f′(z)
    gradient: list[Floats]  # ∂E/∂W, [to][from + 1]. A fixed bias has a slope too, but stays put

    @property
    def y(self) -> Floats:
        return self.signals.outputs


class Network(Protocol):
    """Layers of neurons with a loss. A single neuron is the network without a hidden layer."""

    @property
    def functions(self) -> Sequence[Activation]:
        """One for each layer."""

    def layers(self, weights: AnyWeights) -> list[Floats]:
        """Each as [to][from + 1], with the biases in the last column."""

    def signals(self, weights: AnyWeights, features: Floats) -> Signals: ...

    def work_out(self, weights: AnyWeights, rows: Rows) -> Pass:
        """The iteration that presents those rows (at least one), by the very code that trains."""

    def loss(self, weights: AnyWeights, rows: Rows | None = None) -> float:
        """E over those rows of the data; or over all training points, with any penalty."""

    def penalty_of(self, weights: AnyWeights) -> float: ...

    def raw_loss(self, weights: AnyWeights, rows: Rows | None = None) -> float:
        """The same for targets in the table's units."""

    def decision_values_after(self, layer: int, weights: AnyWeights, passed_on: Floats) -> Floats:
        """Those of the layers after a hidden one, for whatever that might pass on."""


class LossSurface(Protocol):
    """The loss over the training points as a function of the flat weights."""

    @property
    def minimum(self) -> Weights | None:
        """Where it is known. Fixed biases stay as they are."""

    def losses(self, weights: AnyWeights, indices: list[int], values: Floats) -> Floats:
        """(spots,): E with the weights at `indices` set to each row of `values` (spots, indices)."""

    def points_used(self, spots: int) -> int:
        """How many training points are behind the losses at that many spots. Fewer than all is a sample."""

    def gradient(self, weights: AnyWeights) -> Floats:
        """∂E/∂w (weights,). A fixed bias has a slope too."""


def place_in_batch(step: Step, row: int | None) -> int:
    """Of that row, or else the last: a gate's first point is (0, 0), where every product is 0."""
    return int(np.flatnonzero(step.rows == row).max(initial=-1)) % len(step.rows)
