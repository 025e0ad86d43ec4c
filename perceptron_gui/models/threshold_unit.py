"""What the rules share whose model is one neuron with a step function, in exact arithmetic."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import islice, repeat
from operator import eq, mul

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices, Rows
from perceptron_gui.base.exact import Number, Weights, exact
from perceptron_gui.base.language import _
from perceptron_gui.learning.convention import Convention, Tie
from perceptron_gui.learning.explanation import Case, Explanation, NeuronValues, Phase, heading_of
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import ETA, S, W, Y
from perceptron_gui.learning.ratios import Ratios
from perceptron_gui.learning.scaling_steps import feature_lines, scaling_phases
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.learning.signed import signed_points
from perceptron_gui.models.exact_learner import ExactLearner
from perceptron_gui.notation.emphasis import emphasised_input
from perceptron_gui.notation.formula import (
    ELLIPSIS,
    Formula,
    Numeral,
    added,
    giving,
    minus,
    related,
    sentence,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral, value_of, worked

MOST_WRITTEN = 17  # weights, in a sum or an update

WholeWeights = tuple[int, ...]
Point = tuple[int, Sequence[int], int]  # its iteration, its inputs with the bias's last, and its target


class UnitLearner(ExactLearner):
    """Its weights are a tuple of Python's integers."""

    has_same_weights = staticmethod(eq)

    def __init__(self, model: "ThresholdUnit") -> None:
        super().__init__(model.experiment)
        self.convention, low = model.convention, np.int8(model.codes[0])
        self.targets = low + (1 - low) * model.experiment.should_fire.view(np.int8)

    def points(self, epoch: int, first: int, stop: int) -> Iterable[Point]:
        return self.points_at(range(first, stop), self.schedule.rows(epoch, first, stop))

    def points_at(self, iterations: Iterable[int], rows: Rows) -> Iterable[Point]:
        x = zip(*self.rows.take(rows).tolist(), repeat(self.rows.scale))
        return zip(iterations, x, self.targets[rows].tolist(), strict=True)

    def point(self, iteration: int, row: int) -> Point:
        return iteration, (*self.rows.point(row), self.rows.scale), self.targets.item(row)


class ThresholdUnit(Model):
    has_step_function = is_exact = True

    @property
    def convention(self) -> Convention:
        return self.experiment.convention

    @abstractmethod
    def respond(self, weights: Sequence[Fraction], x: Sequence[Fraction]) -> tuple[Fraction, int]:
        """s and y, by the rule's own code. Both lists end with the bias's entry."""

    def random_start(self, seed: int) -> Weights:
        """Its line passes among the points."""
        random, x = np.random.RandomState(seed), self.experiment.examples.x
        weights = [
            exact(w / 10) for w in random.choice(np.r_[-10:0, 1:11], len(self.experiment.terms)).tolist()
        ]
        if self.convention.fixed_offset or len(x) == 0:
            return (*weights, self.experiment.start_weights[-1])
        between = np.sum(x[random.randint(len(x), size=3)] / 3, 0)
        return (*weights, -round(sum(map(mul, weights, map(exact, between)), Fraction(0)), 1))

    @property
    def usual_speed(self) -> float:
        points = Schedule(self.experiment).per_epoch
        return 2 if points <= 14 else points / 4

    @property
    def codes(self) -> tuple[int, int]:
        return self.convention.code(False), 1

    def wrong_points(self, weights: Weights) -> Flags:
        return signed_points(self.experiment).wrong(Ratios.of(weights).numerators.tolist(), self.convention)

    def is_surely_no_better(self, weights: Weights, best: Weights, wrong: int) -> bool:
        w, similar = (tuple(Ratios.of(each).numerators.tolist()) for each in (weights, best))
        return signed_points(self.experiment).surely_has_wrong(w, wrong, similar)

    @property
    def adds_signed_points(self) -> bool:
        """Whether an update is η·t·x with t = ±1, and not η·(t − y)·x."""
        return self.convention.tie is Tie.MISTAKE or self.margin is not None

    def causes(self, before: Weights, rows: Indices) -> Indices:
        if self.margin is None:
            return super().causes(before, rows)
        w, points = Ratios.of(before), signed_points(self.experiment)
        margin = int(self.margin * w.denominator * points.whole.scale)
        return rows[points.within(w.numerators.tolist(), margin)[rows]]

    def errors_at(self, rows: Indices) -> list[int]:
        size = 1 if self.adds_signed_points else 1 - self.codes[0]
        errors: list[int] = np.where(
            self.experiment.data.labels[rows] == self.experiment.positive, size, -size
        ).tolist()
        return errors

    def undecided_points(self, weights: Weights) -> Flags:
        if self.convention.tie is not Tie.MISTAKE:
            return super().undecided_points(weights)
        points, whole = signed_points(self.experiment), Ratios.of(weights).numerators.tolist()
        return points.wrong(whole, Convention(tie=Tie.FIRES)) ^ points.wrong(whole, Convention(tie=Tie.RESTS))

    def neuron_values(self, weights: Weights, features: tuple[Fraction, ...]) -> NeuronValues:
        """Where the sum is compared with a threshold, it leaves out the bias."""
        total, y = self.respond(list(map(exact, weights)), (*features, Fraction(1)))
        return NeuronValues(features, total - exact(weights[-1]) * self.notation.uses_threshold, y)

    def presented(self, step: Step) -> tuple[tuple[Fraction, ...], int]:
        """x and t."""
        row, experiment = int(step.rows[0]), self.experiment
        return experiment.examples.exactly(row), self.convention.code(
            experiment.data.labels[row] == experiment.positive
        )

    def case(self, weights: Weights, inputs: tuple[Fraction, ...]) -> Case:
        values = self.neuron_values(weights, self.experiment.examples.features_exactly(inputs))
        lines = [
            *feature_lines(self.notation, inputs),
            self.sum_line(weights, values),
            self.output_line(weights, values),
        ]
        answer = self.notation.side_name(values.y == 1) if values.y in self.codes else _("undecided")
        return Case(lines, named_value(S, values.total), answer)

    # Lines of a worked step

    def explanation(self, step: Step, phases: Iterable[Phase]) -> Explanation:
        notation, given, row = self.notation, _("Press Step to present the first point."), None
        if step.number:
            row, t = int(step.rows[0]), self.presented(step)[1]
            given = sentence(
                _("{title}: {point} is {name}, so t = {t}"),
                title=notation.point_title(row),
                point=notation.point(row),
                name=_("“{text}”").format(text=notation.side_name(t == 1)),
                t=numeral(t),
            )
        return Explanation(heading_of(step), given, (*scaling_phases(notation, row), *phases))

    def sum_line(self, weights: Weights, values: NeuronValues) -> Formula:
        notation = self.notation
        terms = written_products(notation.weights, weights, notation.features, values.x)
        if not notation.uses_threshold:
            bias = value_of(notation.weights[-1], weights[-1])
            terms = [bias, *terms] if self.convention.writes_bias_first else [*terms, bias]
        return worked(S, added(terms), values.total)

    def output_line(self, weights: Weights, values: NeuronValues) -> Formula:
        total, bar = told_apart(values.total, -weights[-1] if self.notation.uses_threshold else 0)
        if values.y not in self.codes:
            return sentence(_("{comparison}, so it cannot decide"), comparison=related(total, "=", bar))
        sign = {Tie.FIRES: "<≥", Tie.RESTS: "≤>", Tie.MISTAKE: "<>"}[self.convention.tie][values.y == 1]
        return sentence(
            _("{comparison}, so {result}"),
            comparison=related(total, sign, bar),
            result=named_value(Y, values.y),
        )

    def update_lines(self, step: Step, factor: int) -> tuple[str, ...]:
        """`w₁ ← 2 + 0.1·(−1)·3 = 1.7`, for the rule w ← w + η·factor·x."""
        x, features = self.presented(step)[0], self.notation.features
        return self.weight_lines(
            step, lambda at: [numeral(factor), *map(value_of, features[at : at + 1], x[at : at + 1])]
        )

    def weight_lines(self, step: Step, factors_of: Callable[[int], list[Formula]]) -> tuple[str, ...]:
        """Each weight gains η times its factors. Of very many weights, only a few are written out."""
        notation, offset = self.notation, len(step.before) - 1

        def line(at: int) -> str:
            if at == offset and self.convention.fixed_offset:
                return self.offset_rule()
            symbol, sign = notation.weights[at], -1 if at == offset and notation.uses_threshold else 1
            old, new = (value_of(symbol, sign * weights[at]) for weights in (step.before, step.after))
            change = times(numeral(self.experiment.rate), *factors_of(at))
            return related(symbol, "←", giving(added([old, change]) if sign > 0 else minus(old, change), new))

        order = self.written_order
        if len(order) > MOST_WRITTEN:
            return (*map(line, order[:3]), ELLIPSIS, line(order[-1]))
        return tuple(map(line, order))

    @property
    @abstractmethod
    def factor_formula(self) -> Formula:
        """What the rule multiplies η·x by."""

    def change_of(self, *x: Formula) -> Formula:
        """What an update adds to the weight of that input or, without one, to the bias."""
        return times(ETA, self.factor_formula, *x)

    @property
    def change_formula(self) -> Formula:
        return self.change_of(self.notation.letter)

    def update_phase(self, lines: tuple[str, ...]) -> Phase:
        return Phase("update", _("Update"), related(W, "←", added([W, self.change_formula])), lines)

    def offset_rule(self) -> str:
        symbol, change = self.notation.weights[-1], self.change_of()
        total = minus(symbol, change) if self.notation.uses_threshold else added([symbol, change])
        return super().offset_rule() or related(symbol, "←", total)


def told_apart(first: Number, second: Number) -> tuple[Numeral, Numeral]:
    """With as many digits as it takes for the printed numbers to compare as the true ones do."""
    digits, gap = 4, exact(first) - exact(second)
    while gap and gap * (numeral(first, digits).value - numeral(second, digits).value) <= 0:
        digits *= 2
    return numeral(first, digits), numeral(second, digits)


def written_products(
    symbols: Sequence[Formula],
    weights: Weights,
    features: Sequence[Formula],
    x: Sequence[Number],
    first: int = 0,
) -> list[Formula]:
    """The terms wᵢ·xᵢ of the neuron whose weights begin at `first`. Of very many, a few that count."""

    def product(at: int) -> Formula:
        return times(value_of(symbols[first + at], weights[first + at]), value_of(features[at], x[at]))

    if len(x) < MOST_WRITTEN:
        return list(map(product, range(len(x))))
    pointed = emphasised_input.get()
    if pointed is not None and pointed < len(x):
        return [*[ELLIPSIS] * (pointed > 0), product(pointed), *[ELLIPSIS] * (pointed < len(x) - 1)]
    present = [at for at, value in enumerate(x) if value]
    counting = list(islice((at for at in present if weights[first + at]), 2))
    return [*map(product, counting or present[:2] or [0]), ELLIPSIS]
