"""What a task can ask for."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.analysis.circuit import INPUTS
from perceptron_gui.analysis.polynomial import Polynomial
from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import N_
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.circuit_parts import circuit_of
from perceptron_gui.ui.views.plots.gates import has_gates


@dataclass(frozen=True)
class Check:
    title: str
    is_met: Callable[[Frame, float], bool]
    takes_value: bool = False


def _ends_as(outcome: Outcome) -> Callable[[Frame, float], bool]:
    return lambda frame, _value: frame.ending is not None and frame.ending.outcome is outcome


def _none_wrong(frame: Frame, _value: float) -> bool:
    return frame.experiment.classifies and frame.run.obstacle is None and frame.score.wrong == 0


def _is_flat(frame: Frame, _value: float) -> bool:
    slopes = frame.document.slopes
    return Polynomial.parse(slopes.function).derivative(exact(slopes.x)) == 0


CHECKS = {
    "none-wrong": Check(N_("No point is wrong"), _none_wrong),
    "converged": Check(N_("The run has converged"), _ends_as(Outcome.CONVERGED)),
    "diverged": Check(N_("The run has diverged"), _ends_as(Outcome.DIVERGED)),
    "iterations": Check(
        N_("So many iterations are done"), lambda frame, value: frame.done.number >= value, True
    ),
    "loss-below": Check(
        N_("The loss is below a value"),
        lambda frame, value: frame.model.has_loss and frame.model.network.loss(frame.weights) < value,
        True,
    ),
    "points": Check(
        N_("There are so many points"),
        lambda frame, value: len(np.unique(frame.experiment.data.values, axis=0)) >= value,
        True,
    ),
    "flat": Check(N_("The tangent is flat"), _is_flat),
    "xor": Check(
        N_("The circuit makes XOR"),
        lambda frame, _value: has_gates(frame) and circuit_of(frame).right_for_xor == len(INPUTS),
    ),
    "practice": Check(
        N_("An iteration is worked out in practice"), lambda frame, _value: frame.pointer.has_practised
    ),
}
