"""The table of iterations, for the window, the command line and every export."""

from collections.abc import Sequence

from perceptron_gui.base.language import _
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.model import Cell, Model
from perceptron_gui.notation.formula import Row

COUNTERS = 3  # the leading columns, which count and are never rounded


class IterationTable:
    """Row n is iteration n, with the weights after it. Row 0 holds the start weights."""

    def __init__(self, model: Model, with_names: bool = False) -> None:
        self._model, self._notation = model, (notation := model.notation)
        features: Sequence[str] = notation.features
        if with_names and features == notation.inputs != notation.input_names:
            features = [
                Row(symbol, ": ", name) for symbol, name in zip(features, notation.input_names, strict=True)
            ]
        self.weight_count = model.experiment.weight_count
        self.headings = [
            _("iteration"),
            _("epoch"),
            _("point"),
            *model.table_headings(features),
            *notation.weights,
        ]
        self.name_heading = notation.name_heading if model.experiment.data.names else ""
        self.short_headings = ["#", *self.headings[1:]]

    def row(self, step: Step) -> list[Cell]:
        weights = self._notation.shown(step.after)
        if step.number == 0:
            return [0, *[None] * (len(self.headings) - len(weights) - 1), *weights]
        point = int(step.rows[0]) + 1 if len(step.rows) == 1 else None
        return [step.number, step.epoch or None, point, *self._model.table_cells(step), *weights]

    def name(self, step: Step) -> str:
        """Of the point that is presented, if there is just one."""
        return self._notation.point_name(int(step.rows[0])) if len(step.rows) == 1 else ""
