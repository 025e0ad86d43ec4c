"""The symbols and names of one experiment."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from perceptron_gui.learning.convention import Coding, Convention, Tie
from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.exact import Number, Weights
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.features import Term
from perceptron_gui.teaching.language import N_, _, grouped
from perceptron_gui.teaching.numerals import Numeral, added, equals, numeral, subscript, superscript, vector

MOST_INPUTS = 8  # of a point are written out

PRESETS = {
    N_("Standard"): Convention(),
    N_("Threshold θ (German schools)"): Convention(threshold=True),
    N_("±1 (Danish schools)"): Convention(coding=Coding.PLUS_MINUS),
    N_("Rosenblatt–Novikoff"): Convention(coding=Coding.PLUS_MINUS, tie=Tie.MISTAKE),
}
MODEL_NAMES = {
    Model.PERCEPTRON: N_("Perceptron"),
    Model.ADALINE: N_("Adaline"),
    Model.LOGISTIC: N_("Logistic neuron"),
    Model.LINEAR: N_("Linear regression"),
    Model.NETWORK: N_("Network"),
}


def own_words(data: Dataset, name: str) -> str:
    """A name from a data set: ours in the user's language, the user's as typed."""
    if not data.builtin:
        return name
    return "x" + subscript(int(name[1:])) if re.fullmatch(r"x\d", name) else _(name)


def term_text(term: Term, names: Sequence[str]) -> str:
    product = "·".join(names[at] + (superscript(power) if power > 1 else "") for at, power in term.powers)
    return f"sin({product})" if term.sine else product


class Notation:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        data = experiment.data
        self.input_names = [own_words(data, data.columns[column]) for column in experiment.inputs]
        self.uses_threshold = experiment.convention.threshold and experiment.model is Model.PERCEPTRON
        if data.builtin and all(len(name) == 1 and name.isascii() for name in self.input_names):
            self.inputs = self.input_names
        elif len(self.input_names) == 1:
            self.inputs = ["x"]
        else:
            self.inputs = [f"x{subscript(i + 1)}" for i in range(len(self.input_names))]
        self.terms = [term_text(term, self.inputs) for term in experiment.terms]
        # What the weights multiply.
        self.features, self.letter = self.terms, "u" if experiment.is_scaled else "x"
        if experiment.is_scaled:
            self.features = [f"u{subscript(i + 1)}" for i in range(len(self.terms))]

    @cached_property
    def weights(self) -> list[str]:
        """A symbol for each of the flat weights."""
        if self.experiment.model is Model.NETWORK:
            return _network_weights(self.experiment.layer_sizes)
        if (
            self.experiment.model is Model.LINEAR
            and len(self.features) == 1
            and not {"a", "b"} & {*self.inputs}
        ):
            return ["a", "b"]
        return [
            *(f"w{subscript(i + 1)}" for i in range(len(self.features))),
            "θ" if self.uses_threshold else "w₀",
        ]

    def neuron(self, letter: str, layer: int, neuron: int) -> str:
        """A neuron's a, z or δ in a network. An output's a is y."""
        sizes = self.experiment.layer_sizes
        number = subscript(neuron + 1) if sizes[layer + 1] > 1 else ""
        if letter == "a" and layer == len(sizes) - 2:
            return f"y{number}"
        return (
            f"a{number}"
            if letter == "a" and len(sizes) == 3
            else f"{letter}⁽{superscript(layer + 1)}⁾{number}"
        )

    def shown(self, weights: Weights) -> Weights:
        """The values that go with `weights`' symbols: θ is −w₀. Applied twice, it changes nothing."""
        return (*weights[:-1], -weights[-1]) if self.uses_threshold else weights

    @property
    def fires_when(self) -> str:
        return "≥" if self.experiment.convention.tie is Tie.FIRES else ">"

    @property
    def margin(self) -> str:
        """What the `mistake` rule compares with 0."""
        return "t·(s − θ)" if self.uses_threshold else "t·s"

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

    def point(self, row: int) -> str:
        """`x = (180, 41)`: its features before any scaling."""
        experiment = self.experiment
        inputs = [experiment.data.cell(row, column) for column in experiment.inputs]
        x = examples_of(experiment).terms_exactly(inputs)
        printed = vector(x[:MOST_INPUTS]) if len(x) > 1 else numeral(x[0])
        return f"x {equals(printed)} {printed if len(x) <= MOST_INPUTS else printed[:-1] + ' …)'}"

    @property
    def name_heading(self) -> str:
        return self.experiment.data.name_heading or _("name")

    def class_name(self, label: int) -> str:
        return own_words(self.experiment.data, self.experiment.data.classes[label])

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
    ) -> Numeral:
        """0.8·x₁ − 0.2·x₂ + 2"""
        numerals = [numeral(weight, digits) for weight in weights]
        terms = [f"{as_factor(w)}·{x}" for w, x in zip(numerals, self.features, strict=True)]
        if offset is not None:
            numerals.append(numeral(offset, digits))
            terms.append(numerals[-1])
        return Numeral(added(terms), all(part.is_exact for part in numerals))

    def prediction(self, weights: Weights, digits: int = 4) -> str:
        """y = 0.8·x + 0.4"""
        right = self.weighted_sum(weights[:-1], weights[-1], digits)
        return f"y {equals(right)} {right}"

    def line(self, weights: Weights, relation: str = "=") -> str:
        """The separation line's equation or, with another relation, the side that fires."""
        if self.uses_threshold:
            left, right = self.weighted_sum(weights[:-1]), numeral(-weights[-1])
        else:
            left, right = self.weighted_sum(weights[:-1], weights[-1]), numeral(0)
        if left.is_exact and right.is_exact:
            return f"{left} {relation} {right}"
        if relation == "=":
            return f"{left} ≈ {right}"
        return _("{inequality}  (rounded)").format(inequality=f"{left} {relation} {right}")


def as_factor(number: Numeral) -> str:
    """In front of a product, where a minus sign needs no brackets but a fraction does."""
    sign, size = ("−", number[1:]) if number.startswith("−") else ("", str(number))
    return sign + Numeral(size, number.is_exact).bracketed


@lru_cache(maxsize=2)
def _network_weights(sizes: tuple[int, ...]) -> list[str]:
    """w⁽ˡ⁾ⱼᵢ leads from neuron i to neuron j of layer l, and b⁽ˡ⁾ⱼ is that neuron's bias."""
    symbols = []
    for layer, (sources, neurons) in enumerate(pairwise(sizes), start=1):
        above, comma = f"⁽{superscript(layer)}⁾", "," if max(sources, neurons) > 9 else ""
        numbers = [subscript(number + 1) for number in range(max(sources, neurons))]
        for to in numbers[:neurons]:
            symbols += [*(f"w{above}{to}{comma}{source}" for source in numbers[:sources]), f"b{above}{to}"]
    return symbols
