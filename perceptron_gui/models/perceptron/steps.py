"""One iteration of the perceptron, as a pupil would write it."""

from fractions import Fraction

from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Phase
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.notation import THETA, ZERO, Notation, S, T
from perceptron_gui.models.keeping import keeping_lines
from perceptron_gui.models.perceptron import rule
from perceptron_gui.models.threshold_unit import ThresholdUnit, told_apart
from perceptron_gui.notation.formula import Formula, equation, giving, minus, related, sentence, times
from perceptron_gui.notation.numerals import numeral


class Working:
    """The numbers that a pupil writes down for one point."""

    def __init__(self, model: ThresholdUnit, step: Step) -> None:
        x, self.t = model.presented(step)
        self.values = model.neuron_values(step.before, x)
        self.total = model.respond(list(map(exact, step.before)), (*x, Fraction(1)))[0]  # with the bias
        self.error = rule.error(self.t, int(self.values.y), model.convention)
        if model.margin is not None:
            self.error = self.t if self.t * self.total <= model.margin else 0


def margin_formula(notation: Notation) -> Formula:
    """What the `mistake` rule compares with 0."""
    return times(T, minus(S, THETA) if notation.uses_threshold else S)


def perceptron_phases(model: ThresholdUnit, step: Step) -> list[Phase]:
    notation = model.notation
    condition = related(S, notation.fires_when, THETA if notation.uses_threshold else ZERO)
    check = model.factor_formula
    if model.adds_signed_points:
        template = _("a mistake if {condition}") if model.margin is None else _("an update if {condition}")
        check = sentence(
            template, condition=related(margin_formula(notation), "≤", numeral(model.margin or 0))
        )
    output = sentence(_("y = 1 if {condition}, else {low}"), condition=condition, low=numeral(model.codes[0]))
    lines = _lines(model, step) if step.number else [()] * 4
    return [
        Phase("sum", _("Sum"), equation(S, notation.sum_formula()), lines[0]),
        Phase("output", _("Output"), output, lines[1]),
        Phase("error", _("Error"), check, lines[2]),
        model.update_phase((*lines[3], *keeping_lines(model, step))),
    ]


def _lines(model: ThresholdUnit, step: Step) -> list[tuple[str, ...]]:
    working = Working(model, step)
    t, values = numeral(working.t), working.values
    check = giving(minus(t, numeral(values.y)), numeral(working.error))
    if model.margin is not None:
        reached, bar = told_apart(working.t * working.total, model.margin)
        check = sentence(
            _("{check} ≤ {margin}: an update") if working.error else _("{check} > {margin}: room to spare"),
            check=giving(times(t, numeral(working.total)), reached),
            margin=bar,
        )
    elif model.adds_signed_points:
        margin = giving(times(t, numeral(working.total)), numeral(working.t * working.total))
        check = sentence(
            _("{check} ≤ 0: a mistake") if working.error else _("{check} > 0: right"), check=margin
        )
    updates: tuple[str, ...] = (_("The output is right, so nothing changes."),)
    if working.error:
        no_change = _("At the origin every input is 0, so the rule adds nothing to any weight.")
        updates = (*model.update_lines(step, working.error), *([] if step.updated else [no_change]))
    return [
        (model.sum_line(step.before, values),),
        (model.output_line(step.before, values),),
        (check,),
        updates,
    ]
