"""The models that learn by gradient descent, as the rest of the program sees them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights, approximate, exact
from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.data.dataset import MAX_COLUMNS
from perceptron_gui.learning.convention import Coding
from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.explanation import Case, Conclusion, Explanation, NeuronValues
from perceptron_gui.learning.learner import Anchors, Ending, Step, Stopping
from perceptron_gui.learning.model import Cell, Model, SeparabilityTest
from perceptron_gui.learning.network import Signals
from perceptron_gui.learning.notation import Notation, Y, own_words
from perceptron_gui.learning.scaling_steps import feature_lines
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.models.descent import rule
from perceptron_gui.models.descent.defaults import random_start, stable_rate
from perceptron_gui.models.descent.endings import conclude_descent, crawling
from perceptron_gui.models.descent.learner import GradientDescent
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.network_steps import NetworkNotation, NetworkSteps
from perceptron_gui.models.descent.settings import (
    AdalineSettings,
    DescentSettings,
    LinearSettings,
    LogisticSettings,
    NetworkSettings,
)
from perceptron_gui.models.descent.steps import NeuronSteps, neuron_line, penalty_words
from perceptron_gui.models.descent.stopping import DescentStopping
from perceptron_gui.models.descent.surface import DenseSurface
from perceptron_gui.notation.formula import (
    Quantity,
    Row,
    Symbol,
    added,
    equation,
    joined,
    related,
    shortened,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral, vector, worked

CRAWL_EPOCHS = 20  # after which a run can be said to crawl
DEFAULT_HIDDEN = (4,)
FEW_CLASSES = 6  # more get a hidden neuron each
FEW_POINTS = 500  # a network takes up to this many all at a time
BATCHES = 10  # and a larger table in this many parts


class DescentModel(Model):
    rule_module = rule
    has_loss = True
    epochs_a_second = 10

    @property
    def settings(self) -> DescentSettings:
        return cast(DescentSettings, self.experiment.settings)

    @cached_property
    def network(self) -> DenseNetwork:
        return DenseNetwork(self.experiment)

    @cached_property
    def surface(self) -> DenseSurface:
        return DenseSurface(self.network)

    def stable_rate(self) -> Fraction:
        return stable_rate(self.network)

    def random_start(self, seed: int) -> Weights:
        return random_start(self.network, seed)

    @property
    def usual_speed(self) -> float:
        return Schedule(self.experiment).per_epoch * self.epochs_a_second

    def learner(self, anchors: Anchors) -> GradientDescent:
        return GradientDescent(self.network, anchors)

    def stopping(self, learner: GradientDescent, is_separable: SeparabilityTest | None) -> Stopping:
        return DescentStopping(
            self.network, self.has_line, learner.schedule, learner.loss_scale, learner.start
        )

    @property
    def codes(self) -> tuple[int, int]:
        return self.network.codes

    @property
    def has_choice_of_coding(self) -> bool:
        return self.experiment.classifies and self.settings.activations[-1] == "linear"

    def answers(self, weights: Weights) -> Indices:
        return self.network.classes_from(self.network.outputs(weights, self.experiment.examples.x))

    def wrong_points(self, weights: Weights) -> Flags:
        if not self.experiment.classifies:
            return np.zeros(len(self.experiment.data), bool)
        return np.not_equal(self.answers(weights), self.experiment.true_classes)

    def line_weights(self, weights: Weights) -> Weights:
        is_shifted = self.experiment.classifies and self.network.is_least_squares
        return (*weights[:-1], exact(weights[-1]) - exact(self.network.cut)) if is_shifted else weights

    def outputs(self, weights: Weights, features: Floats) -> Floats:
        outputs = self.network.outputs(weights, features)
        for column, scale in zip(outputs.T, self.experiment.target_scales, strict=False):
            column[:] = column * approximate(scale.unit) + approximate(scale.centre)
        return outputs

    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        return NeuronSteps(self.network, self.notation, step).explain()

    def describe(self, step: Step) -> str:
        return _("Iteration {number} took one step against the gradient.").format(number=grouped(step.number))

    def _signals(self, weights: Weights, features: Sequence[Fraction]) -> Signals:
        return self.network.signals(weights, np.array([list(map(approximate, features))]))

    def neuron_values(self, weights: Weights, features: tuple[Fraction, ...]) -> NeuronValues:
        signals = self._signals(weights, features)
        return NeuronValues(tuple(map(approximate, features)), signals.sums[0].item(), signals.outputs.item())

    def table_headings(self, features: Sequence[str]) -> list[str]:
        return [_("loss")]

    def table_cells(self, step: Step) -> list[Cell]:
        return [self.network.loss(step.before, step.rows) + self.network.penalty_of(step.before)]

    def case(self, weights: Weights, inputs: tuple[Fraction, ...]) -> Case:
        experiment, notation, network = self.experiment, self.notation, self.network
        signals = self._signals(weights, experiment.examples.features_exactly(inputs))
        lines, y = feature_lines(notation, inputs), signals.outputs[0].tolist()
        for layer, size in enumerate(experiment.layer_sizes[1:]):
            line = partial(neuron_line, network, notation, weights, signals, 0, layer)
            lines += shortened([line(neuron, notation.neuron("a", layer, neuron)) for neuron in range(size)])
        if experiment.classifies:
            answer = int(network.classes_from(signals.outputs)[0])
            rule = (
                _("The class with the largest output is the answer.")
                if y[1:]
                else related(Y, "<≥"[answer], numeral(network.cut))
            )
            return Case(
                [*lines, rule], equation(Y, vector(y) if y[1:] else numeral(y[0])), notation.answers[answer]
            )
        names = [
            Row(own_words(experiment.data, experiment.data.columns[column])) for column in experiment.targets
        ]
        raw = self.outputs(weights, signals.inputs[0][:, :-1])[0].tolist()
        for name, scaled, value, scale in zip(names, y, raw, experiment.target_scales, strict=False):
            lines.append(
                worked(
                    name, added([times(numeral(scaled), numeral(scale.unit)), numeral(scale.centre)]), value
                )
            )
        return Case(lines, "", joined(";  ", map(named_value, names, raw)))

    def conclude(self, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
        return conclude_descent(self, self.network, ending, step, separable)

    def warn(self, step: Step) -> Conclusion | None:
        return crawling(self, step.after) if step.epoch >= CRAWL_EPOCHS else None

    def instructions(self) -> list[str]:
        batch = _("Batch size: {size}. Each row names its points. Its loss is their E before the update.")
        mean = [_("n is the number of points in that row.")] if self.network.loss_function.mean else []
        lines = [batch.format(size=Schedule(self.experiment).batch), *mean]
        if self.network.settings.has_penalty:
            lines += [_("The penalty P is added to that loss."), penalty_words(self.network)]
        return lines


class Adaline(DescentModel):
    settings_type, title = AdalineSettings, N_("Adaline")

    def with_defaults(self) -> Experiment:
        """It fits the codes of the classes, so those of a table that says −1 and 1 are taken."""
        experiment = self.experiment
        if experiment.data.classes != ("-1", "1"):
            return experiment
        return replace(experiment, convention=replace(experiment.convention, coding=Coding.PLUS_MINUS))


class LogisticNeuron(DescentModel):
    settings_type, title = LogisticSettings, N_("Logistic neuron")

    def with_defaults(self) -> Experiment:
        return replace(self.experiment, settings=LogisticSettings(loss=Loss.CROSS_ENTROPY))


class LineNotation(Notation):
    @cached_property
    def weights(self) -> list[Symbol]:
        """y = a·x + b"""
        if len(self.features) > 1 or {"a", "b"} & {*self.inputs}:
            return super().weights
        return [Symbol(letter, quantity=Quantity("weight", at)) for at, letter in enumerate("ab")]


class LinearRegression(DescentModel):
    settings_type, title = LinearSettings, N_("Linear regression")
    most_targets, is_for_classes = 1, False

    notation_type = LineNotation


class MultilayerNetwork(DescentModel):
    settings_type, title = NetworkSettings, N_("Network")
    has_line, has_output_per_class, starts_at_random, most_targets = False, True, True, MAX_COLUMNS
    has_layers, epochs_a_second, notation_type = True, 50, NetworkNotation

    def with_defaults(self) -> Experiment:
        experiment = self.experiment
        points = len(experiment.data) - len(experiment.data.test_rows)
        batch = None if points <= FEW_POINTS else -(-points // BATCHES)
        loss, output = (Loss.CROSS_ENTROPY, "sigmoid") if experiment.classifies else (Loss.MEAN, "linear")
        outputs = experiment.layer_sizes[-1]
        hidden = (outputs,) if experiment.classifies and outputs > FEW_CLASSES else DEFAULT_HIDDEN
        settings = NetworkSettings(batch=batch, loss=loss, hidden=hidden, output=output)
        return replace(experiment, settings=settings, order=Order.SHUFFLED if batch else Order.LISTED)

    def decision_values(self, weights: Weights, features: Floats) -> Floats:
        return self.network.decision_values(self.network.signals(weights, features))

    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        return NetworkSteps(self.network, self.notation, step, weight, row).explain()
