"""The pupil works out an iteration. Each answer is checked, and the usual slips are recognised."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import PracticeQuestion, Slip
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.notation import T, Y
from perceptron_gui.models.perceptron.steps import Working, margin_formula, perceptron_phases
from perceptron_gui.models.threshold_unit import ThresholdUnit
from perceptron_gui.notation.formula import minus, sentence
from perceptron_gui.notation.numerals import numeral


class Questioner:
    def __init__(self, model: ThresholdUnit, step: Step) -> None:
        self._model, self._convention, self._notation, self._step = (
            model,
            model.convention,
            model.notation,
            step,
        )
        self._working = Working(model, step)
        self._phases = {phase.key: phase for phase in perceptron_phases(model, step)}

    def questions(self) -> Iterator[PracticeQuestion]:
        yield self._sum()
        if not self._model.adds_signed_points:
            yield self._output()
            yield self._error()
        else:
            margin = self._working.t * self._working.total
            yield self._ask(
                "error", margin_formula(self._notation), margin, (-margin, _("Mind the sign of t."))
            )
        yield from map(self._weight, range(len(self._step.before)))

    def _ask(
        self, phase: str, symbol: str, answer: Fraction | int, *slips: Slip, line: int = 0
    ) -> PracticeQuestion:
        shown = self._phases[phase]
        hint = sentence(_("Not yet. Use the rule: {formula}"), formula=shown.formula)
        return PracticeQuestion(symbol, answer, slips, hint, shown.lines[min(line, len(shown.lines) - 1)])

    def _sum(self) -> PracticeQuestion:
        total, bias = exact(self._working.values.total), exact(self._step.before[-1])
        if self._notation.uses_threshold:
            return self._ask(
                "sum",
                "s",
                total,
                (total + bias, _("The threshold is not part of s. It comes in the next step.")),
            )
        return self._ask("sum", "s", total, (total - bias, _("You left out the bias w₀.")))

    def _output(self) -> PracticeQuestion:
        y, rests = int(self._working.values.y), self._convention.code(False)
        slips: list[Slip] = [
            (
                -1 - rests,
                _("In this convention a neuron that rests gives {code}.").format(code=numeral(rests)),
            )
        ]
        if self._working.total == 0:
            rule = self._phases["output"].formula
            slips.append(
                (
                    1 + rests - y,
                    sentence(
                        _("The point lies exactly on the line. Look at the sign in the rule: {formula}"),
                        formula=rule,
                    ),
                )
            )
        return self._ask("output", "y", y, *slips)

    def _error(self) -> PracticeQuestion:
        error = self._working.error
        slips: list[Slip] = [(-error, _("That is y − t. The error is t − y."))]
        if abs(error) == 2:
            slips.append((error // 2, _("With the classes −1 and +1, the error is ±2.")))
        return self._ask("error", minus(T, Y), error, *slips)

    def _weight(self, index: int) -> PracticeQuestion:
        notation, is_offset = self._notation, index == len(self._working.values.x)
        old, new = (
            exact(notation.shown(weights)[index]) for weights in (self._step.before, self._step.after)
        )
        question = self._ask(
            "update",
            notation.weights[index],
            new,
            line=self._model.written_order.index(index) * bool(self._working.error),
        )
        if is_offset:
            question = replace(
                question,
                hint=sentence(_("Not yet. Use the rule: {formula}"), formula=self._model.offset_rule()),
            )
        if is_offset and self._convention.fixed_offset:
            return replace(question, hint=_("The bias or threshold is fixed, so it is not learned."))
        if not self._working.error:
            return replace(question, hint=_("Was the output wrong? Only a mistake changes the weights."))
        change, rate = new - old, exact(notation.experiment.rate)
        backwards = _("You went the wrong way, as if the error were y − t.")
        if is_offset and notation.uses_threshold:
            backwards = _("The threshold moves the other way: to fire more easily, it must go down.")
        slips: list[Slip] = [(old - change, backwards), (old + change / rate, _("You forgot the rate η."))]
        if not is_offset:
            slips.append((old + rate * self._working.error, _("You forgot to multiply by the input.")))
        slips += [
            (old, _("The output was wrong, so this weight changes.")),
            (change, _("That is the change. Add it to the old weight.")),
        ]
        return replace(question, slips=tuple(slips))
