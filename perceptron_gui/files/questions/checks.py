"""What a task can ask for."""

from typing import NamedTuple

from perceptron_gui.base.language import N_
from perceptron_gui.files.lesson import Task


class Check(NamedTuple):
    title: str
    condition: str

    @property
    def takes_value(self) -> bool:
        return "{value}" in self.condition


CHECKS = {
    "none-wrong": Check(N_("No point is wrong"), "classifies and wrong = 0"),
    "converged": Check(N_("The run has converged"), "converged"),
    "diverged": Check(N_("The run has diverged"), "diverged"),
    "iterations": Check(N_("A number of iterations is reached"), "iteration >= {value}"),
    "loss-below": Check(N_("The loss is below a value"), "loss < {value}"),
    # Points from other pages do not count towards those that this page asks for.
    "points": Check(
        N_("A number of points is reached"),
        "distinct_points - start(distinct_points) + own(distinct_points) >= {value}",
    ),
    "flat": Check(N_("The tangent is flat"), "slope = 0"),
    "xor": Check(N_("The circuit makes XOR"), "xor_right = 4"),
    "practice": Check(N_("An iteration is worked out in practice"), "practised"),
    "condition": Check(N_("A condition of your own holds"), "{condition}"),
}


def condition_of(task: Task) -> str:
    return CHECKS[task.check].condition.format(value=task.value, condition=task.condition)
