"""An experiment as a network: its layers, its targets, and what given weights make of its points.

Linear regression, Adaline and the logistic neuron are the network without a hidden layer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from perceptron_gui.learning import backpropagation
from perceptron_gui.learning.activations import ACTIVATIONS, Activation
from perceptron_gui.learning.backpropagation import Signals, Slopes
from perceptron_gui.learning.backpropagation import flatten as flatten
from perceptron_gui.learning.convention import Coding
from perceptron_gui.learning.exact import Flags, Floats, Indices, Rows, Weights, approximate, pieces
from perceptron_gui.learning.examples import Examples, examples_of, rescaled_column
from perceptron_gui.learning.experiment import Experiment, Loss, Model
from perceptron_gui.learning.losses import LOSSES
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.rescaling import Scale

LARGEST_DATA = 1e100
LARGEST_SIGNAL = 1e140  # its square, added up over every point, is still a float
NEURON_OUTPUTS = {Model.LINEAR: "linear", Model.ADALINE: "linear", Model.LOGISTIC: "sigmoid"}

AnyWeights = Weights | Floats


def activation_names(experiment: Experiment) -> tuple[str, ...]:
    """One for each layer. Only a network can choose its output; the other models are named after theirs."""
    descent, hidden_layers = experiment.descent, len(experiment.layer_sizes) - 2
    return (descent.activation,) * hidden_layers + (NEURON_OUTPUTS.get(experiment.model, descent.output),)


def functions_of(experiment: Experiment) -> list[Activation]:
    """The activation of each layer."""
    try:
        return [ACTIVATIONS[name] for name in activation_names(experiment)]
    except KeyError as unknown:
        raise Problem(
            "There is no “{name}”. Choose from: {names}.", name=unknown.args[0], names=", ".join(ACTIVATIONS)
        ) from None


def codes_of(experiment: Experiment) -> tuple[int, int]:
    """The targets for “rests” and “fires”."""
    coded = (-1, 1) if experiment.convention.coding is Coding.PLUS_MINUS else (0, 1)
    return functions_of(experiment)[-1].limits or coded


def cut_of(experiment: Experiment) -> float:
    """The output from which a single neuron fires: midway between the two targets."""
    return sum(codes_of(experiment)) / 2


class Points:
    """Features x (points, features) with their targets t (points, outputs)."""

    def __init__(self, x: Floats, t: Floats) -> None:
        self.x, self.t = x, t

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Rows) -> "Points":
        return Points(self.x[rows], self.t[rows])


class Task:
    """What there is to learn, shared between experiments that differ only in their settings."""

    def __init__(
        self,
        examples: Examples,
        columns: tuple[int, ...],
        positive: int | None,
        codes: tuple[int, int],
        scales: tuple[Scale, ...],
    ) -> None:
        data = examples.data
        if scales:
            t = np.column_stack(list(map(rescaled_column, data.values.T[list(columns)], scales)))
        elif columns:
            t = data.values[:, columns]
        elif data.classes:
            firing = np.arange(len(data.classes)) if positive is None else [positive]
            t = np.array(codes, float)[np.equal.outer(data.labels, firing).astype(np.intp)]
        else:
            raise Problem("These points have no classes. Choose a column of numbers to fit.")
        t.flags.writeable = False
        self.largest_input = float(np.abs(examples.x).max(initial=1.0))
        if max(self.largest_input, np.abs(t).max(initial=0.0)) > LARGEST_DATA:
            raise Problem(
                "These numbers are too large for gradient descent. Choose units that make them smaller."
            )
        self.all = Points(examples.x, t)
        self.training = self.all[examples.training] if len(data.test_rows) else self.all
        self.test = self.all[data.test_rows]

    @cached_property
    def are_probabilities(self) -> bool:
        return bool(((self.all.t >= 0) & (self.all.t <= 1)).all())


_recent_tasks = lru_cache(maxsize=4)(Task)


def task_of(experiment: Experiment) -> Task:
    examples = examples_of(experiment)
    return _recent_tasks(
        examples, experiment.targets, experiment.positive, codes_of(experiment), experiment.target_scales
    )


class Network:
    """An experiment's network, for flat arrays of weights. Those never change, so threads can share it."""

    def __init__(self, experiment: Experiment) -> None:
        self.task = task_of(experiment)
        self.functions = functions_of(experiment)
        self.loss = LOSSES[experiment.descent.loss]
        self._places = _places(experiment.layer_sizes)
        self._fixed_offset = experiment.convention.fixed_offset
        self._last_pass: tuple[Any, ...] = (None,) * 4
        # Each layer magnifies a signal by at most the length of the weights, so below this none overflows.
        self.longest: float = (LARGEST_SIGNAL / self.task.largest_input) ** (1 / len(self.functions))
        if experiment.descent.loss is Loss.CROSS_ENTROPY:
            if activation_names(experiment)[-1] != "sigmoid":
                raise Problem("Cross-entropy needs a sigmoid output. Choose that, or another loss.")
            if not self.task.are_probabilities:
                raise Problem("Cross-entropy needs targets from 0 to 1. Choose another loss.")

    @cached_property
    def learned(self) -> Flags:
        """(weights,): all but the biases, if those are fixed."""
        learned = np.ones(self._places[-1][0].stop)
        for layer in self.layers(learned):
            layer[:, -1] = not self._fixed_offset
        return learned > 0

    def checked(self, weights: AnyWeights) -> Floats:
        """The weights as a flat array, unless a pass with them could overflow."""
        flat = _as_floats(weights)
        if not (np.abs(flat).max() <= self.longest and self.can_take(flat)):
            raise Problem("These weights are too large to calculate with. Start from smaller ones.")
        return flat

    def can_take(self, weights: Floats) -> bool:
        return bool(weights.dot(weights) <= self.longest**2)  # false for NaN too

    def layers(self, weights: Floats) -> list[Floats]:
        return _layers(self._places, weights)

    def stacked_layers(self, variants: Floats) -> list[Floats]:
        """Each layer as [variant][to][from + 1], from many sets of weights (variants, weights)."""
        return [variants[:, span].reshape(-1, *shape) for span, shape in self._places]

    def forward(self, weights: Floats, x: Floats) -> Signals:
        layers = self.layers(weights)
        signals = backpropagation.forward(layers, self.functions, x)
        self._last_pass = (weights, x, layers, signals)
        return signals

    def there_and_back(self, weights: Floats, x: Floats, t: Floats) -> tuple[Signals, Slopes]:
        """The pass that measured an epoch's loss is the very one that the next full batch begins with."""
        last_weights, last_x, layers, signals = self._last_pass
        if weights is not last_weights or x is not last_x:
            layers = self.layers(weights)
            signals = backpropagation.forward(layers, self.functions, x)
        return signals, backpropagation.backward(layers, self.functions, signals, t, self.loss)

    def sum_of_terms(self, signals: Signals, t: Floats) -> float:
        """The Σ in the loss."""
        return float(self.loss.terms(t, signals.sums[-1], signals.outputs).sum())

    def loss_at(self, weights: Floats, points: Points) -> float:
        total = sum(
            self.sum_of_terms(self.forward(weights, some.x), some.t) for some in self.in_pieces(points)
        )
        return self.loss.scale(max(len(points), 1)) * total

    def in_pieces(self, points: Points) -> list[Points]:
        """So that a pass over a million points needs little memory."""
        widest = max(max(shape) for _span, shape in self._places)
        runs = pieces(len(points), widest)
        return [points] if len(runs) == 1 else [points[rows] for rows in runs]


Places = tuple[tuple[slice, tuple[int, int]], ...]


@lru_cache(maxsize=16)
def _places(sizes: Sequence[int]) -> Places:
    """Where each layer lies among the flat weights, and its shape."""
    shapes = [(after, before + 1) for before, after in pairwise(sizes)]
    ends = accumulate((rows * columns for rows, columns in shapes), initial=0)
    return tuple((slice(*span), shape) for span, shape in zip(pairwise(ends), shapes, strict=True))


def _layers(places: Places, weights: Floats) -> list[Floats]:
    return [weights[span].reshape(shape) for span, shape in places]


def _as_floats(weights: AnyWeights) -> Floats:
    try:
        return np.asarray(weights, float)
    except OverflowError:
        return np.array([approximate(weight) for weight in weights])


def layers_of(experiment: Experiment, weights: AnyWeights) -> list[Floats]:
    """Each layer as [to][from + 1], with the biases in the last column. Given an array, they are views."""
    return _layers(_places(experiment.layer_sizes), _as_floats(weights))


def targets_of(experiment: Experiment) -> Floats:
    """t (points, outputs), row for row with the data."""
    return task_of(experiment).all.t


def forward(experiment: Experiment, weights: AnyWeights, x: Floats) -> Signals:
    """The sums and activations of every layer, for any feature rows x (points, features)."""
    network = Network(experiment)
    return network.forward(network.checked(weights), _bounded(x))


def outputs_of(experiment: Experiment, weights: AnyWeights, x: Floats) -> Floats:
    """(points, outputs): the end of `forward`, in little memory however many rows there are."""
    network = Network(experiment)
    flat, runs = network.checked(weights), pieces(len(x), max(experiment.layer_sizes))
    return np.concatenate([network.forward(flat, _bounded(x[rows])).outputs for rows in runs])


def _bounded(x: Floats) -> Floats:
    """A plot may ask about spots far beyond the data."""
    return x.clip(-LARGEST_SIGNAL, LARGEST_SIGNAL)


def classes_from(outputs: Floats, cut: float) -> Indices:
    """(points,): whether a single output fires, or which of several is the largest."""
    return (outputs[:, 0] >= cut).astype(np.intp) if outputs.shape[1] == 1 else outputs.argmax(axis=1)


def predicted(experiment: Experiment, outputs: Floats) -> Indices:
    """(points,): 0 for rests and 1 for fires, or the class where each has an output."""
    return classes_from(outputs, cut_of(experiment))


def wrong_points(experiment: Experiment, weights: AnyWeights) -> Flags:
    """(points,), test points included. Where numbers are fitted, no point counts as wrong."""
    points = task_of(experiment).all
    if not experiment.classifies:
        return np.zeros(len(points), bool)
    outputs = outputs_of(experiment, weights, points.x)
    return np.not_equal(predicted(experiment, outputs), predicted(experiment, points.t))


def loss_of(experiment: Experiment, weights: AnyWeights, rows: Rows | None = None) -> float:
    """E over those rows of the data, or over all training points."""
    network = Network(experiment)
    points = network.task.training if rows is None else network.task.all[rows]
    return network.loss_at(network.checked(weights), points)


@dataclass(frozen=True, eq=False)
class Pass:
    """Every number of one iteration. Tuples have an entry for each layer, of shape (points, neurons)."""

    x: Floats  # (points, features)
    t: Floats  # (points, outputs)
    sums: tuple[Floats, ...]  # z
    activations: tuple[Floats, ...]  # a
    loss: float  # E over these points
    by_activation: tuple[Floats, ...]  # ∂E/∂a
    derivatives: tuple[Floats, ...]  # f′(z)
    deltas: tuple[Floats, ...]  # δ = ∂E/∂a · f′(z)
    gradient: tuple[Floats, ...]  # ∂E/∂W, [to][from + 1]. A fixed bias has a slope too, but stays put

    @property
    def y(self) -> Floats:
        return self.activations[-1]

    @property
    def by_output(self) -> Floats:
        """∂E/∂y."""
        return self.by_activation[-1]

    @property
    def inputs(self) -> tuple[Floats, ...]:
        """What each layer receives."""
        return (self.x, *self.activations[:-1])


def work_out(experiment: Experiment, weights: AnyWeights, rows: Rows) -> Pass:
    """The iteration that presents those rows (at least one), by the very code that trains."""
    network = Network(experiment)
    points = network.task.all[rows]
    signals, slopes = network.there_and_back(network.checked(weights), points.x, points.t)
    return Pass(
        x=points.x,
        t=points.t,
        sums=tuple(signals.sums),
        activations=tuple(signals.activations),
        loss=network.loss.scale(len(points)) * network.sum_of_terms(signals, points.t),
        by_activation=(
            *slopes.by_hidden,
            network.loss.derivative(points.t, signals.sums[-1], signals.outputs),
        ),
        derivatives=tuple(
            f.derivative(a) for f, a in zip(network.functions, signals.activations, strict=True)
        ),
        deltas=tuple(slopes.deltas),
        gradient=tuple(slopes.gradient),
    )
