"""How each number in a built-in lesson is read off the simulator. `end_` names it after the page is played."""

import math
from collections.abc import Callable
from typing import Any

from perceptron_gui.analysis.line import SeparationLine
from perceptron_gui.analysis.polynomial import Polynomial, quadratic_roots
from perceptron_gui.base.exact import Number, approximate, exact
from perceptron_gui.learning.explanation import NeuronValues
from perceptron_gui.session.frame import Frame


def _line(frame: Frame) -> Any:
    """Whose parts are None where they do not exist."""
    return SeparationLine.of(frame.weights)


def _point(frame: Frame) -> Any:
    return frame.inputs_in_focus


def _lowest(frame: Frame) -> Any:
    return frame.model.surface.minimum


def _values(frame: Frame) -> NeuronValues:
    return frame.model.neuron_values(
        frame.step.before, frame.experiment.examples.exactly(int(frame.step.rows[0]))
    )


def _function(frame: Frame) -> Polynomial:
    return Polynomial.parse(frame.document.slopes.function)


def _area(frame: Frame) -> Number:
    slopes, antiderivative = frame.document.slopes, _function(frame).antiderivative
    return antiderivative(exact(slopes.upper)) - antiderivative(exact(slopes.lower))


FACTS: dict[str, Callable[[Frame], Number]] = {
    "total": lambda frame: frame.score.total,
    "wrong": lambda frame: frame.score.wrong,
    "test_total": lambda frame: frame.score.test_total,
    "test_wrong": lambda frame: frame.score.test_wrong,
    "epoch": lambda frame: frame.step.epoch,
    "updates": lambda frame: frame.step.updates,
    "rate": lambda frame: frame.experiment.rate,
    "w1": lambda frame: frame.weights[0],
    "w2": lambda frame: frame.weights[1],
    "x1": lambda frame: _point(frame)[0],
    "x2": lambda frame: _point(frame)[1],
    "s": lambda frame: _values(frame).total,
    "y": lambda frame: _values(frame).y,
    "norm": lambda frame: _line(frame).norm,
    "p": lambda frame: _line(frame).intercepts[0],
    "q": lambda frame: _line(frame).intercepts[1],
    "distance": lambda frame: _line(frame).distance,
    "signed": lambda frame: _line(frame).signed_distance(frame.features_in_focus),
    "factor": lambda frame: _line(frame).slope_form[0],
    "root1": lambda frame: quadratic_roots(*_point(frame))[0],
    "root2": lambda frame: quadratic_roots(*_point(frame))[1],
    "x": lambda frame: frame.document.slopes.x,
    "slope": lambda frame: _function(frame).derivative(exact(frame.document.slopes.x)),
    "lower": lambda frame: frame.document.slopes.lower,
    "upper": lambda frame: frame.document.slopes.upper,
    "area": _area,
    "loss": lambda frame: frame.model.network.loss(frame.weights),
    "slope_a": lambda frame: frame.model.surface.gradient(frame.weights)[0],
    "best_a": lambda frame: _lowest(frame)[0],
    "best_b": lambda frame: _lowest(frame)[1],
    "output": lambda frame: frame.model.network.work_out(frame.step.before, frame.step.rows).y[0, 0],
    "weights": lambda frame: len(frame.weights),
}


def measured(fact: str, frame: Frame) -> float:
    """To four digits, as a lesson states it. NaN where these points have no such number, such as a root."""
    try:
        number = approximate(FACTS[fact.removeprefix("end_")](frame))
    except (TypeError, IndexError, AttributeError):  # a part that is None, or missing
        return math.nan
    return float(f"{number:.4g}")
