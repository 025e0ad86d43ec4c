"""What a lesson can read off the simulator. A new quantity is a row here, and one in docs/lessons.md.

Each is a function of a moment, and perhaps of whole numbers, which count from 1.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_gui.analysis.circuit import Circuit
from perceptron_gui.analysis.groups import GroupScore, group_scores, groupings_of
from perceptron_gui.analysis.line import SeparationLine
from perceptron_gui.analysis.polynomial import Polynomial, quadratic_roots
from perceptron_gui.analysis.scores import confusion
from perceptron_gui.analysis.separability import is_separable
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import Number, approximate, exact
from perceptron_gui.files.questions.moment import Moment
from perceptron_gui.learning.explanation import NeuronValues
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.network import Pass, Signals


def _line(m: Moment) -> Any:
    """Whose parts are None where they do not exist."""
    return SeparationLine.of(m.weights)


def _lowest(m: Moment) -> Any:
    return m.model.surface.minimum


def _neuron(m: Moment) -> NeuronValues:
    return m.model.neuron_values(m.answering, m.features)


def _features(m: Moment) -> Floats:
    return np.array([list(map(approximate, m.features))])


def _signals(m: Moment) -> Signals:
    return m.model.network.signals(m.answering, _features(m))


def _pass(m: Moment) -> Pass:
    return m.model.network.work_out(m.answering, np.array([m.point]))


def _target(m: Moment) -> Number:
    experiment = m.experiment
    if experiment.targets:
        return experiment.data.cell(m.point, experiment.targets[0])
    return exact(m.model.codes[int(experiment.should_fire[m.point])])


def _class_sum(m: Moment, number: int) -> Number:
    """Of a model that has one weight vector for each class."""
    x = (*m.features, exact(1))
    own = m.answering[(number - 1) * len(x) : number * len(x)]
    return sum((exact(w) * value for w, value in zip(own, x, strict=True)), exact(0))


def _confused(m: Moment, true: int, given: int) -> Any:
    test_rows = m.experiment.data.test_rows
    rows = test_rows if len(test_rows) else m.experiment.examples.training
    return confusion(m.model, m.kept, rows)[true - 1, given - 1]


def _group(m: Moment, number: int) -> GroupScore:
    return group_scores(m.model, m.kept, groupings_of(m.experiment)[0])[number - 1]


def _function(m: Moment) -> Polynomial:
    return Polynomial.parse(m.document.slopes.function)


def _area(m: Moment) -> Number:
    slopes, antiderivative = m.document.slopes, _function(m).antiderivative
    return antiderivative(exact(slopes.upper)) - antiderivative(exact(slopes.lower))


def _circuit(m: Moment) -> Circuit:
    return Circuit([m.member(gate).weights for gate in m.document.wiring or ()], m.model)


def _phase(m: Moment, key: str) -> str:
    return {phase.key: phase.formula for phase in m.model.explain(m.step).phases}[key]


QUANTITIES: dict[str, Callable[..., Any]] = {
    # The points
    "total": lambda m: m.score.total,
    "wrong": lambda m: m.score.wrong,
    "test_total": lambda m: m.score.test_total,
    "test_wrong": lambda m: m.score.test_wrong,
    "distinct_points": lambda m: len(np.unique(m.experiment.data.values, axis=0)),
    "inputs": lambda m: len(m.experiment.inputs),
    "uses_column": lambda m, n: n - 1 in m.experiment.inputs,
    "confused": _confused,
    "classifies": lambda m: m.experiment.classifies and m.run.obstacle is None,
    "separable": lambda m: is_separable(m.experiment),
    "group_total": lambda m, n: _group(m, n).total,
    "group_wrong": lambda m, n: _group(m, n).wrong,
    "group_test_total": lambda m, n: _group(m, n).test_total,
    "group_test_wrong": lambda m, n: _group(m, n).test_wrong,
    "group_fires": lambda m, n: _group(m, n).fires,
    # The run
    "iteration": lambda m: m.done.number,
    "epoch": lambda m: m.done.epoch,
    "updates": lambda m: m.done.updates,
    "mistakes": lambda m: m.done.mistakes_in_epoch,
    "rate": lambda m: m.experiment.rate,
    "converged": lambda m: m.outcome is Outcome.CONVERGED,
    "diverged": lambda m: m.outcome is Outcome.DIVERGED,
    "cycles": lambda m: m.outcome is Outcome.CYCLE,
    "stuck": lambda m: m.outcome is Outcome.STUCK,
    "at_limit": lambda m: m.outcome is Outcome.LIMIT,
    "practised": lambda m: m.has_practised,
    # The weights
    "w1": lambda m: m.weights[0],
    "w2": lambda m: m.weights[1],
    "w0": lambda m: m.weights[-1],
    "theta": lambda m: -m.weights[-1],
    "offset": lambda m: m.model.notation.shown(m.weights)[-1],
    "weight": lambda m, n: m.weights[n - 1],
    "weights": lambda m: len(m.weights),
    # The point in question
    "point": lambda m: m.point + 1,
    "x1": lambda m: m.inputs[0],
    "x2": lambda m: m.inputs[1],
    "input": lambda m, n: m.inputs[n - 1],
    "feature": lambda m, n: m.features[n - 1],
    "s": lambda m: _neuron(m).total,
    "y": lambda m: _neuron(m).y,
    "t": _target,
    "error": lambda m: exact(_target(m)) - exact(_neuron(m).y),
    "is_wrong": lambda m: m.model.wrong_points(m.answering)[m.point],
    "is_test": lambda m: m.experiment.data.is_test[m.point],
    "true_class": lambda m: m.experiment.true_classes[m.point] + 1,
    "given_class": lambda m: m.model.answers(m.answering)[m.point] + 1,
    "class_sum": _class_sum,
    "root1": lambda m: quadratic_roots(*m.inputs)[0],
    "root2": lambda m: quadratic_roots(*m.inputs)[-1],
    # The line
    "norm": lambda m: _line(m).norm,
    "p": lambda m: _line(m).intercepts[0],
    "q": lambda m: _line(m).intercepts[1],
    "distance": lambda m: _line(m).distance,
    "signed": lambda m: _line(m).signed_distance(m.features),
    "line_slope": lambda m: _line(m).slope_form[0],
    "xor_right": lambda m: _circuit(m).right_for_xor,
    # Slopes and areas
    "x": lambda m: m.document.slopes.x,
    "height": lambda m: _function(m)(exact(m.document.slopes.x)),
    "slope": lambda m: _function(m).derivative(exact(m.document.slopes.x)),
    "lower": lambda m: m.document.slopes.lower,
    "upper": lambda m: m.document.slopes.upper,
    "area": _area,
    # Models with a loss
    "loss": lambda m: m.model.network.loss(m.weights),
    "test_loss": lambda m: m.model.network.loss(m.weights, m.experiment.data.test_rows),
    "gradient": lambda m, n: m.model.surface.gradient(m.weights)[n - 1],
    "lowest": lambda m, n: _lowest(m)[n - 1],
    "output": lambda m, n=1: _signals(m).outputs[0, n - 1],
    "z": lambda m, layer, n: _signals(m).sums[layer - 1][0, n - 1],
    "a": lambda m, layer, n: _signals(m).activations[layer - 1][0, n - 1],
    "derivative": lambda m, layer, n: _pass(m).derivatives[layer - 1][0, n - 1],
    "delta": lambda m, layer, n: _pass(m).deltas[layer - 1][0, n - 1],
    "point_loss": lambda m: _pass(m).loss,
    "point_gradient": lambda m, n: np.concatenate([layer.ravel() for layer in _pass(m).gradient])[n - 1],
    # The notation, and words
    "uses_threshold": lambda m: m.model.notation.uses_threshold,
    "low": lambda m: m.model.codes[0],
    "bar": lambda m: -m.weights[-1] if m.model.notation.uses_threshold else 0,
    "offset_symbol": lambda m: m.model.notation.weights[-1],
    "sum_rule": lambda m: _phase(m, "sum"),
    "output_rule": lambda m: _phase(m, "output"),
    "update_rule": lambda m: _phase(m, "update"),
    "offset_rule": lambda m: m.model.offset_rule(),
    "line": lambda m: m.model.notation.line(m.model.line_weights(m.weights)),
    "name": lambda m: m.model.notation.point_title(m.point),
    "said": lambda m: m.model.case(m.answering, m.inputs).answer,
}
