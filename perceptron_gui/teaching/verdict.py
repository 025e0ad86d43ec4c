"""Whether a line exists, and why, in words."""

from fractions import Fraction

from perceptron_gui.analysis.proof import Proof, common_point, sides_of
from perceptron_gui.analysis.separability import Verdict
from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import ZERO
from perceptron_gui.notation.formula import TIMES, Row, Symbol, added, equation, related, sentence, times
from perceptron_gui.notation.numerals import about, named_value, numeral, vector

MOST_WRITTEN_OUT = 4  # points of a proof


def verdict_to_come(experiment: Experiment) -> str:
    if experiment.grid or experiment.features or len(experiment.terms) != 2 or experiment.positive is None:
        return _("Can any weights get it all right? Checking…")
    return _("Is there a line at all? Checking…")


def short_verdict(experiment: Experiment, separable: bool | None) -> str:
    if separable is None:
        return _("Undecided: it is not known whether the classes can be separated.")
    if experiment.grid and separable:
        return _("Weights exist that get every training picture right.")
    if experiment.grid:
        return _("No weights of a perceptron get every training picture right.")
    if experiment.positive is None and not separable:
        return _("No weights get every training point right.")
    if experiment.features or len(experiment.terms) != 2 or experiment.positive is None:
        if separable:
            return _("Weights exist that get every training point right.")
        return _("No weights of one neuron get every training point right.")
    if experiment.convention.fixed_offset and not separable:
        return _("With this fixed bias or threshold, no line separates the classes.")
    return (
        _("A line that separates the classes exists.") if separable else _("No line separates the classes.")
    )


def proof_words(model: Model, proof: Proof, updates: int) -> list[str]:
    if proof.verdict.separable is None:
        return [short_verdict(model.experiment, None)]
    if model.has_class_weights and not proof.verdict.pair:
        return [_why_for_classes(proof.verdict.separable)]
    if proof.verdict.separable:
        return _why_yes(model, proof, updates)
    lines = []
    if pair := proof.verdict.pair:
        first, second = map(model.notation.class_name, pair)
        lines.append(
            _("No straight boundary separates “{first}” from “{second}”.").format(first=first, second=second)
        )
    if len(proof.verdict.witness) > MOST_WRITTEN_OUT:
        points = "; ".join(grouped(row + 1) for row, _share in proof.verdict.witness)
        return [*lines, _("These points alone make it impossible: {points}").format(points=points)]
    is_pinned = model.experiment.convention.fixed_offset and not pair
    return lines + (_contradiction if is_pinned else _overlap)(model, proof.verdict)


def _why_for_classes(separable: bool) -> str:
    if separable:
        return _("Weights exist that get every training point right, so the perceptron is sure to find some.")
    return _("Any two classes can be separated, but no weights do it for all classes at once.")


def _why_yes(model: Model, proof: Proof, updates: int) -> list[str]:
    inequality, experiment = (
        model.notation.line(proof.verdict.weights, model.notation.fires_when),
        model.experiment,
    )
    lines: list[str] = [sentence(_("One solution with round numbers: {inequality}"), inequality=inequality)]
    if proof.margin is not None:
        lines.append(
            sentence(
                _("The green line has the widest margin: {width} on each side"),
                width=about(proof.margin.width),
            )
        )
    if (bound := proof.novikoff) is not None:
        template = _(
            "Novikoff proved that (R/γ)² updates are enough, here {bound}. So far: {updates}. The "
            "longest (1, x) has the length {radius}, and the margin is {gamma}."
        )
        sizes = {
            "radius": named_value(Symbol("R"), bound.radius),
            "gamma": named_value(Symbol("γ"), bound.gamma),
        }
        lines.append(
            sentence(template, bound=about(Fraction(bound.bound)), updates=grouped(updates), **sizes)
        )
    elif (
        model.learns_from_mistakes
        and not experiment.convention.fixed_offset
        and any(experiment.first_weights)
    ):
        lines.append(_("Start from zero weights to see Novikoff's bound on the updates."))
    return lines


def _overlap(model: Model, verdict: Verdict) -> list[str]:
    """A mixture of points lies on the same side as they do, so no spot can be a mixture of both classes."""
    experiment, lines = model.experiment, list[str]()
    spot = vector(common_point(experiment, verdict))
    for label, belongs in reversed(sides_of(experiment, verdict).items()):
        mixture = added(
            times(*([] if share == 1 else [numeral(share)]), vector(experiment.examples.exactly(row)))
            for row, share in verdict.witness
            if belongs[row]
        )
        stated = mixture if mixture == spot else equation(mixture, spot)
        lines.append(
            sentence(_("Class “{name}”: {equation}"), name=model.notation.answers[label], equation=stated)
        )
    return [
        *lines,
        _("This spot lies between the points of both classes, so it would have to be on both sides."),
    ]


def _contradiction(model: Model, verdict: Verdict) -> list[str]:
    """Each point's demand, with the signs of resting points turned, so that all read `… ≥ …` and add up."""
    experiment = model.experiment
    tie = experiment.convention.tie if model.has_step_function else Tie.FIRES
    lines, total, is_strict = list[str](), Fraction(0), False
    for row, multiple in verdict.witness:
        fires = bool(experiment.should_fire[row])
        sign, x = 1 if fires else -1, experiment.examples.exactly(row)
        bar = -sign * exact(experiment.first_weights[-1])
        relation = "≥" if tie is (Tie.FIRES if fires else Tie.RESTS) else ">"
        left = added(map(times, (numeral(sign * value) for value in x), model.notation.weights))
        template = _("{point} must fire: {inequality}") if fires else _("{point} must rest: {inequality}")
        line = sentence(template, point=vector(x), inequality=related(left, relation, numeral(bar)))
        lines.append(line if multiple == 1 else Row(line, "   | ", TIMES, numeral(multiple)))
        total, is_strict = total + multiple * bar, is_strict or relation == ">"
    falsehood = related(ZERO, ">" if is_strict else "≥", numeral(total))
    return [*lines, sentence(_("Added up, they say {falsehood}, which is false."), falsehood=falsehood)]
