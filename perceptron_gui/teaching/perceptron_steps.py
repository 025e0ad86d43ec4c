"""One iteration of the perceptron, as a pupil would write it."""

from fractions import Fraction

from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.exact import Number, Weights, exact
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.perceptron import Working, work_out
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation, as_factor
from perceptron_gui.teaching.numerals import MINUS, Numeral, added, equals, numeral
from perceptron_gui.teaching.working import Explanation, Phase, heading_of


def explain_perceptron(experiment: Experiment, step: Step) -> Explanation:
    """At the start, the formulas stand alone."""
    notation = Notation(experiment)
    given = _("Press Step to present the first point.")
    lines: list[tuple[str, ...]] = [(), (), (), ()]
    if step.number:
        row = int(step.rows[0])
        working = work_out(experiment, step.before, row)
        given = _given(notation, row, working)
        lines = [
            (sum_line(notation, step.before, working),),
            (output_line(notation, step.before, working),),
            (_error(notation, step.before, working),),
            _updates(notation, step, working),
        ]
    titles = {"sum": _("Sum"), "output": _("Output"), "error": _("Error"), "update": _("Update")}
    phases = map(Phase, titles, titles.values(), formulas(notation), lines)
    return Explanation(heading_of(step), given, tuple(phases))


def formulas(notation: Notation) -> tuple[str, str, str, str]:
    convention, symbols = notation.experiment.convention, notation.weights
    products = [f"{w}·{x}" for w, x in zip(symbols, notation.features, strict=False)]
    if len(products) > 3:
        products[1:-1] = ["…"]
    total = "s = " + added(products if notation.uses_threshold else [*products, symbols[-1]])
    bar = "θ" if notation.uses_threshold else "0"
    condition, low = f"s {notation.fires_when} {bar}", numeral(convention.code(False))
    output = _("y = 1 if {condition}, else {low}").format(condition=condition, low=low)
    if convention.tie is Tie.MISTAKE:
        return (
            total,
            output,
            _("a mistake if {condition}").format(condition=f"{notation.margin} ≤ 0"),
            f"w ← w + η·t·{notation.letter}",
        )
    return total, output, "t − y", f"w ← w + η·(t − y)·{notation.letter}"


def offset_rule(notation: Notation) -> str:
    convention, symbol = notation.experiment.convention, notation.weights[-1]
    if convention.fixed_offset:
        return _("{symbol} is fixed").format(symbol=symbol)
    error = "t" if convention.tie is Tie.MISTAKE else "(t − y)"
    return f"{symbol} ← {symbol} {MINUS if notation.uses_threshold else '+'} η·{error}"


def shown_sum(notation: Notation, weights: Weights, working: Working) -> Fraction:
    """s. Where it is compared with a threshold, it leaves out the bias."""
    return working.total - exact(weights[-1]) if notation.uses_threshold else working.total


def _given(notation: Notation, row: int, working: Working) -> str:
    return _("{title}: {point} is {name}, so t = {t}").format(
        title=notation.point_title(row),
        point=notation.point(row),
        name=_("“{text}”").format(text=notation.side_name(working.t == 1)),
        t=numeral(working.t),
    )


def sum_line(notation: Notation, weights: Weights, working: Working) -> str:
    w, x = [numeral(weight) for weight in weights], [numeral(value) for value in working.x]
    terms = [f"{as_factor(weight)}·{value.bracketed}" for weight, value in zip(w, x, strict=False)]
    if not notation.uses_threshold:
        terms.append(w[-1])
    used = [*w[: len(terms)], *x]
    result = numeral(shown_sum(notation, weights, working))
    return f"s {equals(*used)} {added(terms)} {equals(*used, result)} {result}"


def output_line(notation: Notation, weights: Weights, working: Working) -> str:
    bar = -exact(weights[-1]) if notation.uses_threshold else Fraction(0)
    left, right = _told_apart(shown_sum(notation, weights, working), bar)
    tie = notation.experiment.convention.tie
    if tie is Tie.MISTAKE and working.total == 0:
        return _("{comparison}, so it cannot decide").format(comparison=f"{left} = {right}")
    signs = {Tie.FIRES: "<≥", Tie.RESTS: "≤>", Tie.MISTAKE: "<>"}[tie]
    comparison = f"{left} {signs[working.y == 1]} {right}"
    return _("{comparison}, so y = {y}").format(comparison=comparison, y=numeral(working.y))


def _told_apart(first: Number, second: Number) -> tuple[Numeral, Numeral]:
    """With as many digits as it takes for the printed numbers to compare as the true ones do."""
    digits, gap = 4, exact(first) - exact(second)
    while gap and gap * (numeral(first, digits).value - numeral(second, digits).value) <= 0:
        digits *= 2
    return numeral(first, digits), numeral(second, digits)


def _error(notation: Notation, weights: Weights, working: Working) -> str:
    t = numeral(working.t)
    if notation.experiment.convention.tie is not Tie.MISTAKE:
        return f"{t} − {numeral(working.y).bracketed} = {numeral(working.error)}"
    total, margin = numeral(working.total), numeral(working.t * working.total)
    check = f"{t}·{total.bracketed} = {margin}"
    template = _("{check} ≤ 0: a mistake") if working.error else _("{check} > 0: right")
    return template.format(check=check)


def _updates(notation: Notation, step: Step, working: Working) -> tuple[str, ...]:
    if not working.error:
        return (_("The output is right, so nothing changes."),)
    rate, error = numeral(notation.experiment.rate), numeral(working.error)
    before, after = notation.shown(step.before), notation.shown(step.after)
    lines = []
    for symbol, old, new, x in zip(notation.weights, before, after, (*working.x, None), strict=True):
        if x is None and notation.experiment.convention.fixed_offset:
            lines.append(offset_rule(notation))
            continue
        factors = [rate, error] if x is None else [rate, error, numeral(x)]
        sign = MINUS if x is None and notation.uses_threshold else "+"
        start, result = numeral(old), numeral(new)
        change = "·".join(factor.bracketed for factor in factors)
        lines.append(f"{symbol} ← {start} {sign} {change} {equals(start, *factors, result)} {result}")
    if not step.updated:
        lines.append(_("At the origin every input is 0, so the rule adds nothing to any weight."))
    return tuple(lines)
