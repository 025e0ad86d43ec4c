"""One iteration of the batch perceptron, as a pupil would write it, and the questions on it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import _, grouped, ngettext
from perceptron_gui.learning.explanation import Explanation, Phase, PracticeQuestion, heading_of
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.scaling_steps import scaling_phases
from perceptron_gui.models.keeping import keeping_lines
from perceptron_gui.models.perceptron.steps import perceptron_phases
from perceptron_gui.models.threshold_unit import ThresholdUnit
from perceptron_gui.notation.formula import (
    ELLIPSIS,
    MOST_TERMS,
    Formula,
    Row,
    Symbol,
    added,
    bracket,
    sentence,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral

MOST_POINTS = 8  # whose sums are written out


class BatchSteps:
    def __init__(self, model: ThresholdUnit, step: Step) -> None:
        self._model, self._step, self._examples = model, step, model.experiment.examples

    @cached_property
    def wrong(self) -> list[int]:
        """The rows that have a part in the update."""
        return sorted(self._model.causes(self._step.before, self._step.rows).tolist())

    def explain(self) -> Explanation:
        model, step = self._model, self._step
        total, output, error, update = perceptron_phases(model, replace(step, number=0))
        phases, given = [total, output, error, update], _("Press Step to present all points.")
        if step.number:
            points = len(step.rows)
            given = ngettext("{count} point at a time", "{count} points at a time", points).format(
                count=grouped(points)
            )
            lines = self._sums(), (), self._errors(), (*self._updates(), *keeping_lines(model, step))
            phases = [replace(phase, lines=tuple(own)) for phase, own in zip(phases, lines, strict=True)]
        check = Phase(error.key, error.title, Row(output.formula, ";  ", error.formula), phases[2].lines)
        scaling = scaling_phases(model.notation, int(step.rows.min()) if step.number else None)
        return Explanation(heading_of(step), given, (*scaling, phases[0], check, phases[3]))

    def _about(self, row: int, text: str) -> Formula:
        return sentence(_("{title}: {text}"), title=self._model.notation.point_title(row), text=text)

    def _sums(self) -> Iterator[str]:
        model, before, rows = self._model, self._step.before, self._examples.training
        for row in rows[: MOST_POINTS if len(rows) <= MOST_POINTS else 3].tolist():
            yield self._about(
                row, model.sum_line(before, model.neuron_values(before, self._examples.exactly(row)))
            )
        if len(rows) > MOST_POINTS:
            yield ELLIPSIS

    @cached_property
    def _shown(self) -> list[tuple[int, int]]:
        """The wrong rows that are written out, each with its error."""
        rows = self.wrong if len(self.wrong) <= MOST_TERMS else self.wrong[:2]
        return list(zip(rows, self._model.errors_at(np.array(rows, np.intp)), strict=True))

    def _errors(self) -> Iterator[str]:
        yield _("Points that call for an update: {count}").format(count=grouped(len(self.wrong)))
        for row, error in self._shown:
            yield self._about(row, named_value(self._model.factor_formula, error))
        if len(self._shown) < len(self.wrong):
            yield ELLIPSIS

    def _updates(self) -> tuple[str, ...]:
        if not self.wrong:
            return (_("Every point is right, so nothing changes."),)
        points = [(error, self._examples.exactly(row)) for row, error in self._shown]

        def factors_of(at: int) -> list[Formula]:
            terms = [times(numeral(error), *map(numeral, x[at : at + 1])) for error, x in points]
            return [bracket(added(terms if len(terms) == len(self.wrong) else [*terms, ELLIPSIS]))]

        return self._model.weight_lines(self._step, factors_of)

    def questions(self) -> Iterator[PracticeQuestion]:
        model, notation, step = self._model, self._model.notation, self._step
        *_scaling, total, _error, update = self.explain().phases

        def hint(formula: str) -> str:
            return sentence(_("Not yet. Use the rule: {formula}"), formula=formula)

        for row, line in zip(self._examples.training.tolist(), total.lines, strict=True):
            value = model.neuron_values(step.before, self._examples.exactly(row)).total
            yield PracticeQuestion(Symbol("s", row + 1), exact(value), (), hint(total.formula), line)
        for at, (old, new) in enumerate(zip(*map(notation.shown, (step.before, step.after)), strict=True)):
            slips = [(exact(new) - exact(old), _("That is the change. Add it to the old weight."))]
            formula = model.offset_rule() if at == len(step.before) - 1 else update.formula
            line = update.lines[model.written_order.index(at) if self.wrong else 0]
            yield PracticeQuestion(notation.weights[at], exact(new), tuple(slips), hint(formula), line)
