"""The table of iterations, for the window, the command line and every export."""

from collections.abc import Sequence
from itertools import chain, islice

from perceptron_gui.base.language import _
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.model import Cell, Model
from perceptron_gui.notation.formula import Row, Symbol

COUNTERS = 3  # the leading columns, which count and are never rounded


class IterationTable:
    """Row n is iteration n, with the weights after it, and any kept weights w*. Row 0 holds the start weights."""

    def __init__(self, model: Model, with_names: bool = False) -> None:
        self._model, self._notation = model, (notation := model.notation)
        features: Sequence[str] = notation.features
        if with_names and features == notation.inputs != notation.input_names:
            features = [
                Row(symbol, ": ", name) for symbol, name in zip(features, notation.input_names, strict=True)
            ]
        symbols = [notation.weights[at] for at in model.written_order]
        if model.keep is not Keep.LAST:
            symbols += [Symbol(symbol.letter, symbol.below, "*") for symbol in symbols]
        self.weight_count = len(symbols)
        self.headings = [_("iteration"), _("epoch"), _("point"), *model.table_headings(features), *symbols]
        self.name_heading = notation.name_heading if model.experiment.data.names else ""
        self.short_headings = ["#", *self.headings[1:]]

    def row(self, step: Step, most: int | None = None) -> list[Cell]:
        """Its first `most` cells, or all."""
        cells: list[Cell] = [0, *[None] * (len(self.headings) - self.weight_count - 1)]
        if step.number:
            point = int(step.rows[0]) + 1 if len(step.rows) == 1 else None
            cells = [step.number, step.epoch or None, point, *self._model.table_cells(step)]
        lists = map(self._notation.shown, (step.after, step.kept))
        weights = (shown[at] for shown in lists for at in self._model.written_order)
        return list(islice(chain(cells, weights), min(most or len(self.headings), len(self.headings))))

    def name(self, step: Step) -> str:
        """Of the point that is presented, if there is just one."""
        return self._notation.point_name(int(step.rows[0])) if len(step.rows) == 1 else ""
