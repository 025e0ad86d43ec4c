"""One step of gradient descent for a single neuron, and the parts that a network's step shares with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Number, Weights, approximate, exact
from perceptron_gui.base.language import _, grouped, ngettext
from perceptron_gui.learning.explanation import Explanation, Phase, heading_of
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.network import Pass, Signals
from perceptron_gui.learning.notation import DELTA, ETA, ONE, ZERO, E, N, Notation, T, W, Y, Z, own_words
from perceptron_gui.learning.scaling_steps import scaling_phases
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.notation.formula import (
    ELLIPSIS,
    MOST_TERMS,
    Formula,
    Numeral,
    Row,
    Symbol,
    added,
    applied,
    bracket,
    derivative,
    equation,
    giving,
    joined,
    minus,
    over,
    power,
    related,
    sentence,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral, value_of, vector, worked

SMALL_STEP_DIGITS = 6  # for an update that the usual digits would hide
P = Symbol("P")


def sum_of_products(*columns: Sequence[Formula | float], plus: Formula | None = None) -> Formula:
    """2·(−1) + 3·4 + 5 from the columns (2, 3) and (−1, 4). Of a long sum, only the ends are written out."""
    products: list[Sequence[Formula | float]] = [
        *zip(*columns, strict=True),
        *([] if plus is None else [[plus]]),
    ]
    if len(products) > MOST_TERMS:
        products[2:-1] = [[ELLIPSIS]]
    return added(
        times(*(each if isinstance(each, Formula) else numeral(each) for each in factors))
        for factors in products
    )


class DescentSteps:
    def __init__(self, network: DenseNetwork, notation: Notation, step: Step) -> None:
        self.network, self.notation, self.step, self.experiment = network, notation, step, network.experiment

    @cached_property
    def through(self) -> Pass:
        return self.network.work_out(self.step.before, self.step.rows)

    def phase(
        self, key: str, title: str, formula: str, lines: Callable[[], Iterable[str]], layer: int | None = None
    ) -> Phase:
        return Phase(key, title, formula, tuple(lines()) if self.step.number else (), layer)

    def explanation(self, phases: Iterable[Phase], place: int | None = None) -> Explanation:
        """`place` is that in the batch of a point that is worked out for all."""
        given, row = _("Press Step for the first step downhill."), None
        if self.step.number:
            given, row = self._given(place), int(self.step.rows[place or 0])
        return Explanation(heading_of(self.step), given, (*scaling_phases(self.notation, row), *phases))

    def _given(self, place: int | None) -> str:
        points, data, t = len(self.step.rows), self.experiment.data, self.through.t
        if points > 1 and place is None:
            words = ngettext("{count} point at a time", "{count} points at a time", points).format(
                count=grouped(points)
            )
            return (
                Row(f"{words}:  ", equation(T, vector(t[:, 0].tolist()))) if points <= MOST_TERMS else words
            )
        row, own = int(self.step.rows[place or 0]), t[place or 0].tolist()
        target = equation(T, vector(own) if len(own) > 1 else numeral(own[0]))
        if self.experiment.target_scales:
            target = joined(
                "; ",
                (
                    named_value(own_words(data, data.columns[c]), data.cell(row, c))
                    for c in self.experiment.targets
                ),
            )
        template = (
            _("{title}: {x}, {t}") if points == 1 else _("{title}, one of the batch's {count}: {x}, {t}")
        )
        return sentence(
            template,
            title=self.notation.point_title(row),
            count=grouped(points),
            x=self.notation.point(row),
            t=target,
        )

    def error_phase(self) -> Phase:
        """The headline has the loss after the update, so this one says that it is another."""
        formula = sentence(
            _("{formula}, before the update"), formula=equation(E, self.network.loss_function.formula)
        )
        return self.phase("error", _("Error"), formula, lambda: [self._loss_line(), *self._penalty_lines()])

    def _penalty_lines(self) -> Iterator[str]:
        if self.network.settings.has_penalty:
            yield penalty_words(self.network, self.step.before)

    @property
    def update_formula(self) -> Formula:
        settings, sign = self.network.settings, applied("sign", W)
        w: Formula = W
        if self.experiment.rescaling:  # the penalty is on w/unit
            w, sign = over(w, power(Row(_("unit")), 2)), over(sign, Row(_("unit")))
        slopes = _penalty_slopes(settings.l2, w, settings.l1, sign)
        if slopes and self.experiment.rescaling and settings.hidden_layers:  # each layer has other factors
            slopes = [derivative(P, W)]
        return related(W, "←", minus(W, times(ETA, added([derivative(E, W), *slopes]))))

    def _loss_line(self) -> Formula:
        through = self.through
        shown = through.t.size if through.t.size < MOST_TERMS else 2
        t, y, z = (part.ravel()[:shown].tolist() for part in (through.t, through.y, through.signals.sums[-1]))
        if self.network.settings.loss is Loss.CROSS_ENTROPY:
            terms = list(map(_log_likelihood, map(numeral, t), map(numeral, y), z))
        else:
            terms = [
                power(minus(numeral(target), numeral(output)), 2) for target, output in zip(t, y, strict=True)
            ]
        total = added(terms if shown == through.t.size else [*terms, ELLIPSIS])
        return worked(E, self.network.loss_function.around_sum(total, numeral(len(through.t))), through.loss)

    def update_line(self, index: int) -> str:
        symbol, (layer, neuron, source) = self.notation.weights[index], self.experiment.place_of(index)
        if not self.network.learned[index]:
            return sentence(_("{symbol} is fixed"), symbol=symbol)
        ends = self.step.before[index], self.step.after[index]
        old, new = (value_of(symbol, end) for end in ends)
        if old == new:
            old, new = (value_of(symbol, end, SMALL_STEP_DIGITS) for end in ends)
        slopes: list[Formula] = [numeral(float(self.through.gradient[layer][neuron, source]))]
        l1, l2 = (float(each[index]) for each in (self.network.penalty.l1, self.network.penalty.l2))
        slopes += _penalty_slopes(l2, old, l1, numeral((old.value > 0) - (old.value < 0)))
        change = times(numeral(exact(self.experiment.rate)), added(slopes))
        return related(symbol, "←", giving(minus(old, change), new))


def penalty_words(network: DenseNetwork, weights: Weights = ()) -> Formula:
    """Its formula, and its value for any weights that are given."""
    settings = network.settings
    sums = (settings.l2 / 2, power(W, 2)), (settings.l1, bracket(W, "||"))
    total = added(times(numeral(strength), Row("Σ", term)) for strength, term in sums if strength)
    template = _("Penalty, without the biases: {formula}")
    if rescaling := network.experiment.rescaling:
        template = _("Penalty on the weights in the data's own units, without the biases: {formula}")
        if rescaling.target_unit != 1:
            total = over(total, power(numeral(rescaling.target_unit), 2))
    stated = equation(P, total)
    return sentence(
        template, formula=equation(stated, numeral(network.penalty_of(weights))) if weights else stated
    )


def _penalty_slopes(l2: Number, w: Formula, l1: Number, sign: Formula) -> list[Formula]:
    return [times(numeral(strength), factor) for strength, factor in ((l2, w), (l1, sign)) if strength]


def neuron_line(
    network: DenseNetwork,
    notation: Notation,
    weights: Weights,
    signals: Signals,
    place: int,
    layer: int,
    neuron: int,
    name: Formula,
) -> Formula:
    """`a = tanh(1·2 − 1) ≈ 0.7616`, for the point at that place among the signals."""
    total = neuron_sum(network, notation, weights, signals, place, layer, neuron)
    return worked(
        name, network.functions[layer].applied_to(total), float(signals.activations[layer][place, neuron])
    )


def neuron_sum(
    network: DenseNetwork,
    notation: Notation,
    weights: Weights,
    signals: Signals,
    place: int,
    layer: int,
    neuron: int,
) -> Formula:
    received = signals.inputs[layer][place, :-1].tolist()
    first = network.places[layer][0].start + neuron * (len(received) + 1)
    w: list[Formula | float] = list(map(approximate, weights[first : first + len(received)]))
    for at in range(min(len(w), MOST_TERMS)):
        w[at] = value_of(notation.weights[first + at], weights[first + at])
        received[at] = value_of(notation.features[at], received[at]) if layer == 0 else received[at]
    return sum_of_products(
        w, received, plus=value_of(notation.weights[first + len(w)], weights[first + len(w)])
    )


def _log_likelihood(t: Numeral, y: Numeral, z: float) -> Formula:
    """Where y is all but 0 or 1, its printed digits say too little, and σ(−z) stands for 1 − y."""
    chances = [applied("σ", numeral(z)), applied("σ", numeral(-z))] if abs(z) > 5 else [y, minus(ONE, y)]
    fires, rests = (applied("ln", chance) for chance in chances)
    return (
        fires if t == ONE else rests if t == ZERO else added([times(t, fires), times(minus(ONE, t), rests)])
    )


class NeuronSteps(DescentSteps):
    def explain(self) -> Explanation:
        f, loss, notation = self.network.functions[0], self.network.loss_function, self.notation
        output = equation(Y, f.applied_to(notation.sum_formula()))
        delta = loss.derivative_formula
        if not self.network.is_least_squares:
            output, delta = (
                Row(output, ",  ", equation(f.applied_to(Z), f.formula)),
                times(delta, f.derivative_formula(Y)),
            )
        if self.network.settings.loss is Loss.CROSS_ENTROPY:
            delta = over(minus(Y, T), N)
        slopes = Row(
            equation(DELTA, delta), ",  ", equation(derivative(E, W), times(Row("Σ", DELTA), notation.letter))
        )
        return self.explanation(
            [
                self.phase("forward", _("Output"), output, self._outputs),
                self.error_phase(),
                self.phase("slopes", _("Slopes"), slopes, self._slopes),
                self.phase(
                    "update",
                    _("Update"),
                    self.update_formula,
                    lambda: map(self.update_line, range(len(self.step.before))),
                ),
            ]
        )

    def _outputs(self) -> Iterator[str]:
        rows = self.step.rows
        for place in range(len(rows) if len(rows) <= MOST_TERMS else 3):
            name = Symbol("y", rows[place] + 1) if len(rows) > 1 else Y
            yield neuron_line(
                self.network, self.notation, self.step.before, self.through.signals, place, 0, 0, name
            )
        if len(rows) > MOST_TERMS:
            yield ELLIPSIS

    def _slopes(self) -> Iterator[str]:
        through = self.through
        places = slice(None) if len(through.t) <= MOST_TERMS else [*range(MOST_TERMS), -1]
        deltas, x = through.deltas[0][places, 0].tolist(), through.signals.inputs[0][places, :-1].T.tolist()
        yield equation(
            DELTA,
            vector(deltas, 3 if len(deltas) > MOST_TERMS else None) if deltas[1:] else numeral(deltas[0]),
        )
        sums = [*(sum_of_products(deltas, column) for column in x), sum_of_products(deltas)]
        yield from map(
            worked, map(partial(derivative, E), self.notation.weights), sums, through.gradient[0][0].tolist()
        )
