"""One step of gradient descent for a single neuron, and the parts that a network's step shares with it."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.learning.exact import approximate, exact
from perceptron_gui.learning.experiment import Experiment, Loss, Model
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.losses import LOSSES
from perceptron_gui.learning.network import Network, Pass, work_out
from perceptron_gui.teaching.arithmetic import (
    MOST_TERMS,
    giving,
    shortened,
    sign_for,
    sum_of_products,
    worked,
)
from perceptron_gui.teaching.language import _, grouped, ngettext
from perceptron_gui.teaching.notation import Notation, own_words
from perceptron_gui.teaching.numerals import added, equals, is_, numeral, subscript, vector
from perceptron_gui.teaching.working import Explanation, Phase, heading_of

WEIGHT_DIGITS = 6  # so that a small step still shows


def explain_neuron(experiment: Experiment, step: Step) -> Explanation:
    notation = Notation(experiment)
    lines: list[tuple[str, ...]] = [(), (), (), ()]
    given = _("Press Step for the first step downhill.")
    if step.number:
        through = work_out(experiment, step.before, step.rows)
        given = batch_words(notation, step, through)
        lines = [
            _outputs(experiment, step, through),
            (loss_line(experiment, through),),
            _slopes(notation, through),
            tuple(update_line(notation, step, through, index) for index in range(len(step.before))),
        ]
    titles = {"forward": _("Output"), "error": _("Error"), "slopes": _("Slopes"), "update": _("Update")}
    return Explanation(
        heading_of(step), given, tuple(map(Phase, titles, titles.values(), _formulas(notation), lines))
    )


def _formulas(notation: Notation) -> list[str]:
    experiment, symbols = notation.experiment, notation.weights
    products = shortened([f"{w}·{x}" for w, x in zip(symbols, notation.features, strict=False)], 3)
    total = added([*products, symbols[-1]])
    output = f"y = σ({total}),  σ(z) = 1/(1 + e⁻ᶻ)" if experiment.model is Model.LOGISTIC else f"y = {total}"
    return [
        output,
        loss_formula(experiment),
        f"δ = {output_delta_formula(experiment)},  ∂E/∂w = Σδ·{notation.letter}",
        "w ← w − η·∂E/∂w",
    ]


def loss_formula(experiment: Experiment) -> str:
    """The headline has the loss after the update, so this one says that it is another."""
    return _("{formula}, before the update").format(formula=f"E = {LOSSES[experiment.descent.loss].formula}")


def output_delta_formula(experiment: Experiment) -> str:
    if experiment.descent.loss is Loss.CROSS_ENTROPY:
        return "(y − t)/n"
    by_output = LOSSES[experiment.descent.loss].derivative_formula
    slope = Network(experiment).functions[-1].derivative_formula.replace("a", "y")
    if slope == "1":
        return by_output
    return "·".join(
        f"({part})" if " " in part and part[-1] not in ")]n" else part for part in (by_output, slope)
    )


def batch_words(notation: Notation, step: Step, through: Pass, shown: int | None = None) -> str:
    """`shown` is the place in the batch of a point that is worked out for all."""
    points = len(step.rows)
    if points > 1 and shown is None:
        words = ngettext("{count} point at a time", "{count} points at a time", points).format(
            count=grouped(points)
        )
        t = vector(through.t[:MOST_TERMS, 0].tolist())
        return f"{words}:  t {equals(t)} {t}" if points <= MOST_TERMS else words
    place = shown or 0
    row, t = int(step.rows[place]), through.t[place].tolist()
    if notation.experiment.target_scales:
        data = notation.experiment.data
        target = "; ".join(
            is_(own_words(data, data.columns[c]), data.cell(row, c)) for c in notation.experiment.targets
        )
    else:
        printed = vector(t) if len(t) > 1 else numeral(t[0])
        target = f"t {equals(printed)} {printed}"
    template = _("{title}: {x}, {t}") if points == 1 else _("{title}, one of the batch's {count}: {x}, {t}")
    return template.format(
        title=notation.point_title(row), count=grouped(points), x=notation.point(row), t=target
    )


def _outputs(experiment: Experiment, step: Step, through: Pass) -> tuple[str, ...]:
    *weights, bias = map(approximate, step.before)
    lines = []
    for place in range(len(step.rows) if len(step.rows) <= MOST_TERMS else 3):
        name = "y" + (subscript(int(step.rows[place]) + 1) if len(step.rows) > 1 else "")
        products = [*zip(weights, through.x[place].tolist(), strict=True), (bias,)]
        if experiment.model is Model.LOGISTIC:
            lines.append(through_function(name, "σ", products, float(through.y[place, 0])))
        else:
            lines.append(worked(name, products, float(through.y[place, 0])))
    return tuple(lines) if len(lines) == len(step.rows) else (*lines, "…")


def through_function(name: str, function: str, products: list[tuple[float, ...]], result: float) -> str:
    """`a = tanh(1·2 − 1) ≈ 0.7616`"""
    text, total = sum_of_products(products)
    sign = sign_for(factor for term in products[:MOST_TERMS] for factor in term)
    known = {"σ": Fraction(1, 2), "tanh": Fraction(0)}.get(function) if total == 0 else None
    if function == "ReLU" and total is not None:
        known = max(total, Fraction(0))
    return f"{name} {sign} {giving(f'{function}({text})', known, result)}"


def loss_line(experiment: Experiment, through: Pass) -> str:
    loss, points = experiment.descent.loss, len(through.t)
    pairs = list(
        zip(*(part.ravel()[: MOST_TERMS + 1].tolist() for part in (through.t, through.y)), strict=True)
    )
    is_long = len(pairs) > MOST_TERMS - 1
    printed = [(numeral(t), numeral(y)) for t, y in pairs[: 2 if is_long else None]]
    value = None
    if loss is Loss.CROSS_ENTROPY:
        sums = through.sums[-1].ravel()[: len(printed)].tolist()
        terms = [_log_likelihood(t, y, z) for (t, y), z in zip(printed, sums, strict=True)]
    else:
        terms = [f"({t} − {y.bracketed})²" for t, y in printed]
        scale = {Loss.HALF_SUM: Fraction(1, 2), Loss.SUM: Fraction(1)}.get(loss, Fraction(1, points))
        value = None if is_long else scale * sum((t.value - y.value) ** 2 for t, y in printed)
    total = " + ".join([*terms, "…"] if is_long else terms)
    bracketed = f"({total})" if " + " in total else total
    text = {Loss.HALF_SUM: f"½·{bracketed}", Loss.SUM: total, Loss.MEAN: f"{bracketed}/{points}"}.get(
        loss, f"−{bracketed}/{points}"
    )
    return f"E {equals(*(number for pair in printed for number in pair))} {giving(text, value, through.loss)}"


def _log_likelihood(t: str, y: str, z: float) -> str:
    """Where y is all but 0 or 1, its printed digits say too little, and σ(−z) stands for 1 − y."""
    fires, rests = (f"σ({numeral(z)})", f"σ({numeral(-z)})") if abs(z) > 5 else (y, f"1 − {y}")
    return {"1": f"ln({fires})", "0": f"ln({rests})"}.get(t, f"{t}·ln({fires}) + (1 − {t})·ln({rests})")


def _slopes(notation: Notation, through: Pass) -> tuple[str, ...]:
    """Of a long batch, only the ends are written out."""
    places = slice(None) if len(through.x) <= MOST_TERMS else [*range(MOST_TERMS), -1]
    deltas, x = through.deltas[0][places, 0].tolist(), through.x[places].T.tolist()
    listed = vector(deltas[:MOST_TERMS] if len(deltas) <= MOST_TERMS else deltas[:3])
    lines = [f"δ {equals(listed)} {listed if len(deltas) <= MOST_TERMS else listed[:-1] + ' …)'}"]
    if len(deltas) == 1:
        lines = [is_("δ", deltas[0])]
    factors: list[Sequence[Sequence[float]]] = [
        *(list(zip(deltas, column, strict=True)) for column in x),
        [(delta,) for delta in deltas],
    ]
    slopes = through.gradient[0][0].tolist()
    return (
        *lines,
        *(
            worked(f"∂E/∂{w}", terms, slope)
            for w, terms, slope in zip(notation.weights, factors, slopes, strict=True)
        ),
    )


def update_line(notation: Notation, step: Step, through: Pass, index: int) -> str:
    experiment, symbol = notation.experiment, notation.weights[index]
    layer, neuron, source = experiment.place_of(index)
    if experiment.convention.fixed_offset and source == experiment.layer_sizes[layer]:
        return _("{symbol} is fixed").format(symbol=symbol)
    old, new = (numeral(approximate(weights[index]), WEIGHT_DIGITS) for weights in (step.before, step.after))
    rate, slope = numeral(exact(experiment.rate)), numeral(float(through.gradient[layer][neuron, source]))
    return f"{symbol} ← " + giving(
        f"{old} − {rate.bracketed}·{slope.bracketed}", old.value - rate.value * slope.value, new
    )
