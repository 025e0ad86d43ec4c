"""What the rules share whose model is one neuron with a step function, in exact arithmetic."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from operator import eq, mul
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats
from perceptron_gui.base.exact import Number, Weights, approximate, exact, in_whole_numbers
from perceptron_gui.base.language import _
from perceptron_gui.learning.convention import Convention, Tie
from perceptron_gui.learning.explanation import Case, Explanation, NeuronValues, Phase, heading_of
from perceptron_gui.learning.learner import Curve, Ending, State, Step, Stopping
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import ETA, S, W, Y
from perceptron_gui.learning.scaling_steps import feature_lines, scaling_phases
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.learning.signed import signed_points
from perceptron_gui.notation.formula import Formula, Numeral, added, giving, minus, related, sentence, times
from perceptron_gui.notation.numerals import named_value, numeral, value_of, worked

WholeWeights = tuple[int, ...]
Point = tuple[int, Sequence[int], int]  # its iteration, its inputs with the bias's last, and its target


class ExactLearner(ABC):
    """Inputs and weights are scaled to whole numbers, so a sum that is 0 on paper is 0 here."""

    has_same_weights = staticmethod(eq)

    def __init__(self, model: "ThresholdUnit") -> None:
        experiment = model.experiment
        self.schedule, self.convention = Schedule(experiment), model.convention
        self._rows = experiment.examples.whole
        low = np.int8(model.codes[0])
        self._targets = low + (1 - low) * experiment.should_fire.view(np.int8)
        (rate, *start), self._scale = in_whole_numbers(
            [exact(experiment.rate) / self._rows.scale, *experiment.first_weights]
        )
        self.start, self.rates = tuple(start), model.rates(rate)

    @abstractmethod
    def corrections(
        self, w: WholeWeights, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeWeights]]: ...

    def points(self, epoch: int, first: int, stop: int) -> Iterable[Point]:
        rows = self.schedule.rows(epoch, first, stop)
        x = zip(*self._rows.take(rows).tolist(), repeat(self._rows.scale))
        return zip(range(first, stop), x, self._targets[rows].tolist(), strict=True)

    def point(self, iteration: int, row: int) -> Point:
        return iteration, (*self._rows.point(row), self._rows.scale), self._targets.item(row)

    def weights(self, state: State) -> Weights:
        return tuple(Fraction(weight, self._scale) for weight in state.memory)

    def floats(self, state: State) -> Floats:
        return np.array([approximate(weight, self._scale) for weight in state.memory])


class ErrorCount(Stopping):
    """Notes the share of wrong points after each epoch, and leaves the run to its limit."""

    def __init__(self, model: "ThresholdUnit") -> None:
        super().__init__()
        self._model, self._points = model, signed_points(model.experiment)

    def ending(self, epoch: int, state: State) -> Ending | None:
        self.count_wrong_points(state)
        return None

    def count_wrong_points(self, state: State) -> int:
        """Returns how many training points are wrong."""
        test_rows, wrong = (
            self._model.experiment.data.test_rows,
            self._points.wrong(state.memory, self._model.convention),
        )
        in_test = int(wrong[test_rows].sum())
        in_training = int(wrong.sum()) - in_test
        self.curves[Curve.WRONG].append(in_training / (len(wrong) - len(test_rows)))
        if len(test_rows):
            self.curves[Curve.TEST_WRONG].append(in_test / len(test_rows))
        return in_training


class ThresholdUnit(Model):
    has_step_function = is_exact = True

    @property
    def convention(self) -> Convention:
        return self.experiment.convention

    @abstractmethod
    def respond(self, weights: Sequence[Fraction], x: Sequence[Fraction]) -> tuple[Fraction, int]:
        """s and y, by the rule's own code. Both lists end with the bias's entry."""

    def rates(self, rate: Any) -> tuple[Any, ...]:
        """One for each weight: η, or 0 for an offset that is fixed."""
        return (*[rate] * len(self.experiment.terms), 0 if self.convention.fixed_offset else rate)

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
        return signed_points(self.experiment).wrong(in_whole_numbers(weights)[0], self.convention)

    def undecided_points(self, weights: Weights) -> Flags:
        if self.convention.tie is not Tie.MISTAKE:
            return super().undecided_points(weights)
        points, whole = signed_points(self.experiment), in_whole_numbers(weights)[0]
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
        w = list(map(value_of, notation.weights, weights))
        products = list(map(times, w, map(value_of, notation.features, values.x)))
        return worked(S, added(products if notation.uses_threshold else [*products, w[-1]]), values.total)

    def output_line(self, weights: Weights, values: NeuronValues) -> Formula:
        total, bar = _told_apart(values.total, -weights[-1] if self.notation.uses_threshold else 0)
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
        notation, lines = self.notation, []
        common = numeral(self.experiment.rate), numeral(factor)
        inputs = [*map(value_of, notation.features, self.presented(step)[0]), None]
        for symbol, old, new, x in zip(
            notation.weights, notation.shown(step.before), notation.shown(step.after), inputs, strict=True
        ):
            start, change = value_of(symbol, old), times(*common) if x is None else times(*common, x)
            total = minus(start, change) if x is None and notation.uses_threshold else added([start, change])
            lines.append(related(symbol, "←", giving(total, value_of(symbol, new))))
        return (*lines[:-1], self.offset_rule() if self.convention.fixed_offset else lines[-1])

    @property
    @abstractmethod
    def factor_formula(self) -> Formula:
        """What the rule multiplies η·x by."""

    @property
    def change_formula(self) -> Formula:
        return times(ETA, self.factor_formula, self.notation.letter)

    def update_phase(self, lines: tuple[str, ...]) -> Phase:
        return Phase("update", _("Update"), related(W, "←", added([W, self.change_formula])), lines)

    def offset_rule(self) -> str:
        symbol, change = self.notation.weights[-1], times(ETA, self.factor_formula)
        total = minus(symbol, change) if self.notation.uses_threshold else added([symbol, change])
        return super().offset_rule() or related(symbol, "←", total)


def _told_apart(first: Number, second: Number) -> tuple[Numeral, Numeral]:
    """With as many digits as it takes for the printed numbers to compare as the true ones do."""
    digits, gap = 4, exact(first) - exact(second)
    while gap and gap * (numeral(first, digits).value - numeral(second, digits).value) <= 0:
        digits *= 2
    return numeral(first, digits), numeral(second, digits)
