"""One iteration for several classes, as a pupil would write it, and the questions on it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights, exact
from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Explanation, Phase, PracticeQuestion, Slip, heading_of
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import Notation, Y
from perceptron_gui.learning.scaling_steps import scaling_phases
from perceptron_gui.models.keeping import keeping_lines
from perceptron_gui.models.threshold_unit import written_products
from perceptron_gui.notation.formula import (
    Formula,
    Quantity,
    Row,
    Symbol,
    added,
    equation,
    giving,
    minus,
    related,
    sentence,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral, value_of, vector, worked

MOST_CLASSES = 4  # whose sums are all written out. Of more, only those of t and y are
MOST_WEIGHTS = 5  # of a vector


class MulticlassNotation(Notation):
    @cached_property
    def weights(self) -> list[Symbol]:
        return _weight_symbols(*self.experiment.layer_sizes, self.class_number(0))


@lru_cache(maxsize=2)
def _weight_symbols(features: int, classes: int, first: int) -> list[Symbol]:
    """w₂₁ is the second class's weight of the first feature, and w₂₀ is its bias."""
    comma = "," if max(features, classes) > 9 else ""
    places = (f"{c + first}{comma}{at}" for c in range(classes) for at in (*range(1, features + 1), 0))
    return [Symbol("w", below, quantity=Quantity("weight", at)) for at, below in enumerate(places)]


def winner(sums: Sequence[Fraction]) -> int:
    return sums.index(max(sums))


def sum_lines(
    model: Model, weights: Weights, x: Sequence[Fraction], sums: Sequence[Fraction], chosen: set[int]
) -> list[Formula]:
    """`s₁ = 2·3 + 0·1 − 1 = 5` for each class or, of many, for the chosen ones."""
    symbols, lines = model.notation.weights, []
    for label in range(len(sums)) if len(sums) <= MOST_CLASSES else sorted(chosen):
        first, bias = label * (len(x) + 1), label * (len(x) + 1) + len(x)
        products = written_products(symbols, weights, model.notation.features, x, first)
        lines.append(
            worked(
                model.notation.class_sum(label),
                added([*products, value_of(symbols[bias], weights[bias])]),
                sums[label],
            )
        )
    return lines


def answer_line(notation: Notation, sums: Sequence[Fraction]) -> Formula:
    y = winner(sums)
    template = _("{sum} is the largest, so {result}: {name}")
    if sums.count(sums[y]) > 1:
        template = _("{sum} is the first of the largest, so {result}: {name}")
    return sentence(
        template,
        sum=notation.class_sum(y),
        result=named_value(Y, notation.class_number(y)),
        name=_quoted(notation, y),
    )


def _quoted(notation: Notation, label: int) -> str:
    return _("“{text}”").format(text=notation.class_name(label))


class MulticlassSteps:
    def __init__(self, model: Model, step: Step) -> None:
        self._model, self._notation, self._step, experiment = model, model.notation, step, model.experiment
        self._width = len(experiment.terms) + 1
        if step.number:
            self.row = int(step.rows[0])
            self.x, self.t = experiment.examples.exactly(self.row), int(experiment.data.labels[self.row])
            self.sums = model.class_sums(step.before, self.x)
            self.y = winner(self.sums)

    def explain(self) -> Explanation:
        notation, step, change = self._notation, self._step, self._model.change_formula
        own, gains, loses = (Symbol("w", below) for below in "cty")
        formulas = (
            equation(Symbol("s", "c"), added([times(own, notation.letter), Symbol("w", "c0")])),
            Row(_("y is the class with the largest sum")),
            Row(
                related(gains, "←", added([gains, change])), ",  ", related(loses, "←", minus(loses, change))
            ),
        )
        given, row, lines = _("Press Step to present the first point."), None, [list[str]()] * 3
        if step.number:
            given = sentence(
                _("{title}: {point} is {name}, so t = {t}"),
                title=notation.point_title(row := self.row),
                point=notation.point(self.row),
                name=_quoted(notation, self.t),
                t=numeral(notation.class_number(self.t)),
            )
            lines = [
                [*sum_lines(self._model, step.before, self.x, self.sums, {self.t, self.y})],
                [answer_line(notation, self.sums)],
                [*self._updates(), *keeping_lines(self._model, step)],
            ]
        keys, titles = ("sum", "output", "update"), (_("Sum"), _("Output"), _("Update"))
        phases = map(Phase, keys, titles, formulas, map(tuple, lines))
        return Explanation(heading_of(step), given, (*scaling_phases(notation, row), *phases))

    def _updates(self) -> Iterator[str]:
        if self.y == self.t:
            yield _("The output is right, so nothing changes.")
            return
        for label, template in (
            (self.t, _("The point is added to {name}:")),
            (self.y, _("It is subtracted from {name}:")),
        ):
            yield template.format(name=_quoted(self._notation, label))
            yield self._vector_line(label)
        if not self._step.updated:
            yield _("At the origin every input is 0, so the rule adds nothing to any weight.")

    def _vector_line(self, label: int) -> Formula:
        """`w₂ ← (3, −2, 0) + 1·(1, 4, 1) = (4, 2, 1)`. Fixed biases are left out."""
        experiment, name = self._model.experiment, Symbol("w", self._notation.class_number(label))
        rate, count = numeral(experiment.rate), self._width - experiment.convention.fixed_offset
        if count > MOST_WEIGHTS:
            return related(name, "←", self._moved(label, name, times(rate, self._notation.letter)))
        own = slice(label * self._width, label * self._width + count)
        old, new = vector(self._step.before[own]), vector(self._step.after[own])
        moved = self._moved(label, old, times(rate, vector((*self.x, Fraction(1))[:count])))
        return related(name, "←", equation(moved, new))

    def _moved(self, label: int, old: Formula, change: Formula) -> Formula:
        return added([old, change]) if label == self.t else minus(old, change)

    def questions(self) -> Iterator[PracticeQuestion]:
        *_scaling, total, output, update = self.explain().phases
        hints = [
            sentence(_("Not yet. Use the rule: {formula}"), formula=each.formula)
            for each in (total, output, update)
        ]
        for label, (value, line) in enumerate(zip(self.sums, total.lines, strict=True)):
            bias = exact(self._step.before[(label + 1) * self._width - 1])
            yield PracticeQuestion(
                self._notation.class_sum(label),
                value,
                ((value - bias, _("You left out the bias.")),),
                hints[0],
                line,
            )
        ties: list[Slip] = [
            (
                self._notation.class_number(label),
                _("Where the largest sums are equal, the first of their classes is the answer."),
            )
            for label, value in enumerate(self.sums)
            if value == self.sums[self.y]
        ]
        slips = (*ties, (max(self.sums), _("That is the largest sum. y is the number of its class.")))
        yield PracticeQuestion(Y, self._notation.class_number(self.y), slips, hints[1], output.lines[0])
        for at in range(len(self._step.before)):
            yield self._weight_question(at, hints[2])

    def _weight_question(self, at: int, hint: str) -> PracticeQuestion:
        (label, place), experiment = divmod(at, self._width), self._model.experiment
        symbol, old, new = (
            self._notation.weights[at],
            exact(self._step.before[at]),
            exact(self._step.after[at]),
        )
        if self.y == self.t:
            hint = _("Was the output wrong? Only a mistake changes the weights.")
        elif label not in (self.t, self.y):
            hint = _("Only two classes change: the true one, and the one that answered.")
        elif place == len(self.x) and experiment.convention.fixed_offset:
            hint = _("The bias or threshold is fixed, so it is not learned.")
        else:
            slips = (
                (
                    2 * old - new,
                    _(
                        "The point is added to the weights of its true class, and subtracted from those of the "
                        "wrong answer."
                    ),
                ),
                (old + (new - old) / exact(experiment.rate), _("You forgot the rate η.")),
                (new - old, _("That is the change. Add it to the old weight.")),
            )
            change = times(numeral(experiment.rate), numeral((*self.x, Fraction(1))[place]))
            worked_out = giving(self._moved(label, value_of(symbol, old), change), value_of(symbol, new))
            return PracticeQuestion(symbol, new, slips, hint, related(symbol, "←", worked_out))
        return PracticeQuestion(symbol, new, (), hint, named_value(symbol, new))
