"""The symbols and names of one experiment."""

import re
from collections.abc import Sequence

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Number, Weights
from perceptron_gui.base.language import _, grouped
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.data.features import Term
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.scaling import unscaled
from perceptron_gui.notation.formula import (
    ELLIPSIS,
    Formula,
    Quantity,
    Symbol,
    added,
    applied,
    equation,
    power,
    related,
    sentence,
    times,
)
from perceptron_gui.notation.numerals import numeral, value_of, vector

MOST_INPUTS = 8  # of a point are written out

X, U, W, T, Y, S, Z, A, E, N, ETA, DELTA, THETA = map(Symbol, "xuwtyszaEnηδθ")
ZERO, ONE = numeral(0), numeral(1)


def own_words(data: Dataset, name: str) -> str:
    """A name from a data set: ours in the user's language, the user's as typed."""
    if not data.builtin:
        return name
    return Symbol("x", name[1:]) if re.fullmatch(r"x\d", name) else _(name)


def term_formula(term: Term, inputs: Sequence[Formula]) -> Formula:
    product = times(
        *(power(inputs[at], exponent) if exponent > 1 else inputs[at] for at, exponent in term.powers)
    )
    return applied("sin", product) if term.sine else product


class Notation:
    def __init__(self, experiment: Experiment, uses_threshold: bool = False) -> None:
        self.experiment, self.uses_threshold = experiment, uses_threshold
        data = experiment.data
        self.input_names = names = [own_words(data, data.columns[column]) for column in experiment.inputs]
        if data.builtin and all(len(name) == 1 and name.isascii() for name in names):
            self.inputs = [Symbol(name) for name in names]
        else:
            self.inputs = [Symbol("x", at + 1 if len(names) > 1 else "") for at in range(len(names))]
        self.terms = [term_formula(term, self.inputs) for term in experiment.terms]
        # What the weights multiply.
        self.features, self.letter = self.terms, U if experiment.is_scaled else X
        if experiment.is_scaled:
            self.features = [Symbol("u", at + 1) for at in range(len(self.terms))]
        for at, feature in enumerate(self.features):
            feature.quantity = Quantity("input", at)

    @cached_property
    def weights(self) -> list[Symbol]:
        """A symbol for each of the flat weights."""
        count = len(self.features)
        offset = ("θ", "") if self.uses_threshold else ("w", 0)
        parts = [*(("w", at + 1) for at in range(count)), offset]
        return [
            Symbol(letter, below, quantity=Quantity("weight", at)) for at, (letter, below) in enumerate(parts)
        ]

    def neuron(self, letter: str, layer: int, neuron: int) -> Symbol:
        """A neuron's a, z or δ in a network. An output's a is y."""
        sizes = self.experiment.layer_sizes
        number = neuron + 1 if sizes[layer + 1] > 1 else ""
        if letter == "a" and layer == len(sizes) - 2:
            return Symbol("y", number)
        return Symbol(letter, number, "" if letter == "a" and len(sizes) == 3 else f"({layer + 1})")

    def shown(self, weights: Weights) -> Weights:
        """The values that go with `weights`' symbols: θ is −w₀. Applied twice, it changes nothing."""
        return (*weights[:-1], -weights[-1]) if self.uses_threshold else weights

    @property
    def fires_when(self) -> str:
        return "≥" if self.experiment.convention.tie is Tie.FIRES else ">"

    def axis(self, position: int) -> str:
        name, symbol = self.input_names[position], self.inputs[position]
        return name if name == symbol else f"{name}  ({symbol})"

    @property
    def target_axis(self) -> str:
        data = self.experiment.data
        name = own_words(data, data.columns[self.experiment.targets[0]])
        return name if len(name) == 1 else f"{name}  (t)"

    def point_name(self, row: int) -> str:
        """Empty for a point that has none."""
        return own_words(self.experiment.data, self.experiment.data.name_of(row))

    def point_title(self, row: int) -> str:
        return self.point_name(row) or _("Point {number}").format(number=grouped(row + 1))

    def point(self, row: int) -> Formula:
        """`x = (180, 41)`: its features before any scaling."""
        x = self.experiment.examples.terms_exactly(self.experiment.inputs_of(row))
        return equation(X, vector(x, MOST_INPUTS) if len(x) > 1 else numeral(x[0]))

    @property
    def name_heading(self) -> str:
        return self.experiment.data.name_heading or _("name")

    def class_name(self, label: int) -> str:
        return own_words(self.experiment.data, self.experiment.data.classes[label])

    def class_number(self, label: int) -> int:
        """As t, y and in subscripts. Classes count from 1, unless they are named 0, 1, 2, … as digits are."""
        classes = self.experiment.data.classes
        return label + (classes != tuple(map(str, range(len(classes)))))

    def class_sum(self, label: int) -> Symbol:
        return Symbol("s", self.class_number(label))

    def side_name(self, fires: bool) -> str:
        """The class that fires, or the rest."""
        positive = self.experiment.positive or 0
        if fires:
            return self.class_name(positive)
        if len(self.experiment.data.classes) == 2:
            return self.class_name(1 - positive)
        return _("not {name}").format(name=self.class_name(positive))

    @property
    def answers(self) -> list[str]:
        """The two sides, the resting one first, or every class where each has an output."""
        if self.experiment.positive is None:
            return list(map(self.class_name, range(len(self.experiment.data.classes))))
        return [self.side_name(False), self.side_name(True)]

    def weighted_sum(
        self, weights: Sequence[Number], offset: Number | None = None, digits: int = 4
    ) -> Formula:
        """0.8·x₁ − 0.2·x₂ + 2"""
        products = (
            times(value_of(symbol, weight, digits), x)
            for symbol, weight, x in zip(self.weights, weights, self.features, strict=False)
        )
        return self._with_bias(
            [*products], None if offset is None else value_of(self.weights[-1], offset, digits)
        )

    def _with_bias(self, products: list[Formula], bias: Formula | None) -> Formula:
        if bias is None:
            return added(products)
        return added([bias, *products] if self.experiment.convention.writes_bias_first else [*products, bias])

    def prediction(self, weights: Weights, digits: int = 4) -> Formula:
        """y = 0.8·x + 0.4"""
        return equation(Y, self.weighted_sum(weights[:-1], weights[-1], digits))

    def line(self, weights: Weights, relation: str = "=") -> Formula:
        """The separation line's equation or, with another relation, the side that fires."""
        if self.uses_threshold:
            left, right = self.weighted_sum(weights[:-1]), value_of(self.weights[-1], -weights[-1])
        else:
            left, right = self.weighted_sum(weights[:-1], weights[-1]), ZERO
        if relation == "=":
            return equation(left, right)
        inequality = related(left, relation, right)
        return (
            inequality
            if inequality.is_exact
            else sentence(_("{inequality}  (rounded)"), inequality=inequality)
        )

    def sum_formula(self) -> Formula:
        """w₁·x₁ + … + w₀, which leaves a threshold out."""
        products: list[Formula] = list(map(times, self.weights, self.features))
        if len(products) > 3:
            products[1:-1] = [ELLIPSIS]
        return self._with_bias(products, None if self.uses_threshold else self.weights[-1])

    @cached_property
    def unscaled(self) -> "Notation":
        return type(self)(unscaled(self.experiment), self.uses_threshold)


def titled_text(title: str, text: str) -> Formula:
    return sentence(_("{title}: {text}"), title=title, text=text)
