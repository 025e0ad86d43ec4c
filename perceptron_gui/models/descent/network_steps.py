"""One step of backpropagation: forward from left to right, the error, backward from right to left, the update."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Explanation
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.network import place_in_batch
from perceptron_gui.learning.notation import DELTA, A, E, N, Notation, T, W, Y, Z
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.steps import UPDATE_FORMULA, DescentSteps, neuron_line, sum_of_products
from perceptron_gui.notation.formula import (
    ELLIPSIS,
    Formula,
    Quantity,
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
    sentence,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral, worked

MOST_NEURONS = 3  # of a layer are written out, besides the one that the chosen weight leads to
MOST_UPDATES = 13
SLOPE = Row(Symbol("f"), Formula("′"))


class NetworkNotation(Notation):
    @cached_property
    def weights(self) -> list[Symbol]:
        return _network_weights(self.experiment.layer_sizes)


@lru_cache(maxsize=2)
def _network_weights(sizes: tuple[int, ...]) -> list[Symbol]:
    """w⁽ˡ⁾ⱼᵢ leads from neuron i to neuron j of layer l, and b⁽ˡ⁾ⱼ is that neuron's bias."""
    parts = []
    for layer, (sources, neurons) in enumerate(pairwise(sizes), start=1):
        above, comma = f"({layer})", "," if max(sources, neurons) > 9 else ""
        for to in range(1, neurons + 1):
            parts += [
                *(("w", f"{to}{comma}{source + 1}", above) for source in range(sources)),
                ("b", str(to), above),
            ]
    return [Symbol(*part, Quantity("weight", at)) for at, part in enumerate(parts)]


class NetworkSteps(DescentSteps):
    """Works out one point of the batch, `row` if it is in it, and the chain rule for the `chosen` weight."""

    def __init__(
        self, network: DenseNetwork, notation: Notation, step: Step, chosen: int, row: int | None
    ) -> None:
        super().__init__(network, notation, step)
        self._chosen, self._layers = chosen, network.layers(step.before)
        self._place = place_in_batch(step, row) if step.number else 0
        self._last = len(self._layers) - 1

    def explain(self) -> Explanation:
        layers = range(len(self._layers))
        phases = [
            *(
                self.phase(
                    "forward",
                    _("Forward"),
                    self._forward_formula(at),
                    partial(self._lines, at, self._forward),
                    at,
                )
                for at in layers
            ),
            self.error_phase(),
            *(
                self.phase(
                    "backward",
                    _("Backward"),
                    self._backward_formula(at),
                    partial(self._lines, at, self._backward),
                    at,
                )
                for at in reversed(layers)
            ),
            self.phase("chain", _("Chain rule"), self._chain_formula(), self._chain),
            self.phase("update", _("Update"), UPDATE_FORMULA, self._updates),
        ]
        return self.explanation(phases, self._place)

    def _forward_formula(self, layer: int) -> Formula:
        total = added([times(Row("Σ", W), A if layer else self.notation.letter), Symbol("b")])
        made = equation(Y if layer == self._last else A, applied(Symbol("f"), total))
        return Row(made, ",  ", equation(applied(Symbol("f"), Z), self.network.functions[layer].formula))

    def _backward_formula(self, layer: int) -> Formula:
        slope = equation(
            SLOPE, self.network.functions[layer].derivative_formula(Y if layer == self._last else A)
        )
        if layer < self._last:
            return Row(equation(DELTA, times(bracket(times(Row("Σ", W), DELTA)), SLOPE)), ",  ", slope)
        by_output = equation(derivative(E, Y), self.network.loss_function.derivative_formula)
        return joined(",  ", [equation(DELTA, times(derivative(E, Y), SLOPE)), by_output, slope])

    def _has_one_path(self, layer: int) -> bool:
        """Whether a hidden neuron reaches the error along a single wire."""
        return self.experiment.layer_sizes[layer + 2 :] == (1,)

    def _chain_formula(self) -> Formula:
        layer, neuron, _source = self.experiment.place_of(self._chosen)
        w, name = self.notation.weights[self._chosen], self.notation.neuron
        links = [E, name("a", layer, neuron), name("z", layer, neuron), w]
        if self._has_one_path(layer):
            links[1:1] = [Y, name("z", layer + 1, 0)]
        return equation(derivative(E, w), times(*(derivative(*link) for link in pairwise(links))))

    def _lines(self, layer: int, line_of: Callable[[int, int], str]) -> list[str]:
        size, (chosen_layer, chosen_neuron, _source) = (
            len(self._layers[layer]),
            self.experiment.place_of(self._chosen),
        )
        neurons = {*range(size if size <= MOST_NEURONS + 1 else MOST_NEURONS - 1)}
        lines = [
            line_of(layer, neuron)
            for neuron in sorted(neurons | {chosen_neuron} if layer == chosen_layer else neurons)
        ]
        return lines if len(lines) == size else [*lines, ELLIPSIS]

    def _forward(self, layer: int, neuron: int) -> str:
        name = self.notation.neuron("a", layer, neuron)
        return neuron_line(
            self.network,
            self.notation,
            self.step.before,
            self.through.signals,
            self._place,
            layer,
            neuron,
            name,
        )

    def _backward(self, layer: int, neuron: int) -> str:
        through, place, name = self.through, self._place, self.notation.neuron("δ", layer, neuron)
        by_a, slope, delta = (
            float(part[layer][place, neuron])
            for part in (through.by_activation, through.derivatives, through.deltas)
        )
        if layer < self._last:
            later = sum_of_products(
                self._layers[layer + 1][:, neuron].tolist(), through.deltas[layer + 1][place].tolist()
            )
            return worked(name, times(later, numeral(slope)), delta)
        if self._is_saturated(neuron):
            y, t = (numeral(float(part[place, neuron])) for part in (through.y, through.t))
            return worked(
                equation(name, over(minus(Y, T), N)), over(minus(y, t), numeral(len(through.y))), delta
            )
        return worked(name, times(numeral(by_a), numeral(slope)), delta)

    def _is_saturated(self, output: int) -> bool:
        """Under cross-entropy, ∂E/∂y is then huge and f′ has lost its digits. Only their product δ is sound."""
        is_extreme = abs(float(self.through.signals.sums[-1][self._place, output])) > 20
        return is_extreme and self.network.settings.loss is Loss.CROSS_ENTROPY

    def _chain(self) -> list[str]:
        through, place = self.through, self._place
        layer, neuron, source = self.experiment.place_of(self._chosen)
        received = float(through.signals.inputs[layer][place, source])
        factors = [
            through.by_activation[layer][place, neuron],
            through.derivatives[layer][place, neuron],
            received,
        ]
        if self._has_one_path(layer):
            factors[:1] = [
                through.by_activation[-1][place, 0],
                through.derivatives[-1][place, 0],
                self._layers[-1][0, neuron],
            ]
        output = neuron if layer == self._last else 0
        if (layer == self._last or self._has_one_path(layer)) and self._is_saturated(output):
            factors[:2] = [through.deltas[-1][place, output]]
        name, product = (
            derivative(E, self.notation.weights[self._chosen]),
            times(*(numeral(float(each)) for each in factors)),
        )
        share = float(through.deltas[layer][place, neuron]) * received
        if len(through.t) == 1:
            return [worked(name, product, share)]
        total = named_value(name, float(through.gradient[layer][neuron, source]))
        return [
            sentence(_("This point: {calculation}"), calculation=giving(product, numeral(share))),
            sentence(_("Sum over the batch: {calculation}"), calculation=total),
        ]

    def _updates(self) -> list[str]:
        count, own = len(self.step.before), self.update_line(self._chosen)
        if count > MOST_UPDATES:
            return [own, _("The other weights change by the same rule.")]
        return [own, *(self.update_line(index) for index in range(count) if index != self._chosen)]
