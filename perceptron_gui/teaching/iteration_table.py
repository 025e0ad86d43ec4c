"""The table of iterations, for the window, the command line and every export."""

from perceptron_gui.learning.exact import Number
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.network import loss_of
from perceptron_gui.learning.perceptron import work_out
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation
from perceptron_gui.teaching.perceptron_steps import shown_sum

Cell = Number | int | None  # None is an empty cell
COUNTERS = 3  # the leading columns, which count and are never rounded


class IterationTable:
    """Row n is iteration n, with the weights after it. Row 0 holds the start weights."""

    def __init__(self, experiment: Experiment, with_names: bool = False) -> None:
        self._experiment, self._notation = experiment, Notation(experiment)
        middle = [_("loss")]
        if experiment.model is Model.PERCEPTRON:
            inputs = self._notation.features
            if with_names and inputs == self._notation.inputs != self._notation.input_names:
                inputs = [
                    f"{symbol}: {name}"
                    for symbol, name in zip(inputs, self._notation.input_names, strict=True)
                ]
            middle = [*inputs, "t", "s", "y", _("error")]
        self.weight_count = experiment.weight_count
        self.headings = [_("iteration"), _("epoch"), _("point"), *middle, *self._notation.weights]
        self.name_heading = self._notation.name_heading if experiment.data.names else ""
        self.short_headings = ["#", *self.headings[1:]]

    def row(self, step: Step) -> list[Cell]:
        weights = self._notation.shown(step.after)
        if step.number == 0:
            return [0, *[None] * (len(self.headings) - len(weights) - 1), *weights]
        point = int(step.rows[0]) + 1 if len(step.rows) == 1 else None
        return [step.number, step.epoch or None, point, *self._working(step), *weights]

    def name(self, step: Step) -> str:
        """Of the point that is presented, if there is just one."""
        return self._notation.point_name(int(step.rows[0])) if len(step.rows) == 1 else ""

    def _working(self, step: Step) -> list[Cell]:
        if self._experiment.model is not Model.PERCEPTRON:
            return [loss_of(self._experiment, step.before, step.rows)]
        working = work_out(self._experiment, step.before, int(step.rows[0]))
        return [
            *working.x,
            working.t,
            shown_sum(self._notation, step.before, working),
            working.y,
            working.error,
        ]
