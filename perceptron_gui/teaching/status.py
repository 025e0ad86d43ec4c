"""How a run stands, in plain words."""

from collections.abc import Sequence

from perceptron_gui.analysis.pocket import Best
from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import _, grouped, ngettext
from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import Notation
from perceptron_gui.learning.scaling import in_raw_units
from perceptron_gui.learning.scaling_steps import scaling_recipes
from perceptron_gui.notation.formula import added, equation, sentence, times
from perceptron_gui.notation.numerals import value_of
from perceptron_gui.teaching.picture_words import describe_update, wrong_pictures

LONGEST_EQUATION = 8  # features
BETWEEN_COUNTERS = " · "


def wrong_count(wrong: int, total: int, wording: Sequence[str] = ()) -> str:
    """`wording` is a data set's own singular and plural."""
    if wording:
        template = ngettext(wording[0], wording[1], wrong)
    else:
        template = ngettext(
            "{wrong} of {total} points is on the wrong side",
            "{wrong} of {total} points are on the wrong side",
            wrong,
        )
    return template.format(wrong=grouped(wrong), total=grouped(total))


def wrong_words(experiment: Experiment, wrong: int, total: int) -> str:
    return (wrong_pictures if experiment.grid else wrong_count)(wrong, total)


def best_words(experiment: Experiment, best: Best) -> str:
    result = wrong_words(experiment, best.wrong, len(experiment.examples.training))
    text = _("The best weights so far are those of iteration {number}: {result}.")
    return text.format(number=grouped(best.iteration), result=result)


def counters(step: Step, done: Step | None = None, short: bool = False) -> str:
    """Updates are counted up to `done`, the last step whose outcome is on show."""
    updates = (done or step).updates
    parts = [_("epoch {number}").format(number=grouped(step.epoch))] if step.epoch else []
    if not short:
        parts.append(_("iteration {number}").format(number=grouped(step.number)))
    parts.append(ngettext("{count} update", "{count} updates", updates).format(count=grouped(updates)))
    return BETWEEN_COUNTERS.join(parts)


def moment_words(model: Model, step: Step, is_hidden: bool) -> str:
    """What the picture shows."""
    experiment, number = model.experiment, grouped(step.number)
    if is_hidden:
        return _("Iteration {number}, before the update. What will happen? Press Step to see.").format(
            number=number
        )
    if step.number == 0 and experiment.order is Order.PICKED:
        return _("Click the point that is to be presented next.")
    if step.number == 0 and experiment.resume:
        return _("Training goes on from here, and counts from 0 again. Reset goes back to the start.")
    if step.number == 0:
        return _("Nothing has been learned yet. Press Step for one iteration, or Run to watch it learn.")
    adds_a_picture = experiment.grid and model.is_exact and len(step.rows) == 1
    return describe_update(model, step) if adds_a_picture else model.describe(step)


def units_words(model: Model, weights: Weights) -> list[str]:
    """How each u is made, then the equation in the table's units."""
    experiment, plain = model.experiment, model.notation.unscaled
    if not experiment.is_scaled:
        return []
    if not model.has_line or len(experiment.terms) > LONGEST_EQUATION:
        return [scaling_recipes(model.notation)]
    raw = in_raw_units(experiment, weights)
    line = plain.line(model.line_weights(raw)) if experiment.classifies else plain.prediction(raw, 6)
    return [
        scaling_recipes(model.notation),
        sentence(_("In the data's own units: {weights}"), weights=line) if any(weights) else "",
    ]


def kept_words(model: Model, step: Step) -> str:
    """Which weights answer."""
    if model.keep is Keep.BEST:
        return _("It answers with the best weights so far.")
    is_last = model.keep is Keep.LAST or (model.keep is Keep.AUTO and step.kept == step.after)
    return _("It answers with the last weights.") if is_last else _("It answers with the average weights.")


def class_equations(model: Model, weights: Weights, notation: Notation | None = None) -> list[str]:
    """`fish: s₁ = 2·x₁ − x₂ + 3` for each class."""
    notation, width = notation or model.notation, len(model.experiment.terms) + 1
    lines: list[str] = []
    for label, name in enumerate(notation.answers):
        own = slice(label * width, (label + 1) * width)
        *w, bias = map(value_of, notation.weights[own], weights[own])
        total = equation(notation.class_sum(label), added([*map(times, w, notation.features), bias]))
        lines.append(sentence(_("{title}: {text}"), title=name, text=total))
    return lines


def kept_name(keep: Keep) -> str:
    return {Keep.BEST: _("pocket"), Keep.AVERAGE: _("average")}.get(keep, _("kept"))
