"""One step of backpropagation: forward from left to right, the error, backward from right to left, the update."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Explanation, Factor, Phase
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.network import place_in_batch
from perceptron_gui.learning.notation import DELTA, A, E, N, Notation, T, W, Y, Z
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.models.descent.steps import DescentSteps, neuron_sum, sum_of_products
from perceptron_gui.notation.formula import (
    Formula,
    Numeral,
    Quantity,
    Row,
    Symbol,
    added,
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
from perceptron_gui.notation.numerals import named_value, numeral, value_of, worked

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
    """Follows one point, `row` if it is in the batch, through one neuron of each layer to the `chosen` weight."""

    def __init__(
        self, network: DenseNetwork, notation: Notation, step: Step, chosen: int, row: int | None
    ) -> None:
        super().__init__(network, notation, step)
        self._chosen, self._layers = chosen, network.layers(step.before)
        self._layer, self._neuron, self._source = self.experiment.place_of(chosen)
        self._place = place_in_batch(step, row) if step.number else 0
        self._last = len(self._layers) - 1

    def explain(self) -> Explanation:
        layers = range(len(self._layers))
        chain = self.phase("chain", _("Chain rule"), self._chain_formula(), self._chain_lines)
        phases = [
            *(
                self._through("forward", _("Forward"), self._forward_formula, self._forward, at)
                for at in layers
            ),
            self.error_phase(),
            *(
                self._through("backward", _("Backward"), self._backward_formula, self._backward, at)
                for at in reversed(layers)
            ),
            replace(chain, factors=self._factors) if self.step.number else chain,
            self.phase("update", _("Update"), self.update_formula, self._updates),
        ]
        return self.explanation(phases, self._place)

    def _through(
        self,
        key: str,
        title: str,
        formula: Callable[[int], Formula],
        lines: Callable[[int, int], list[Formula]],
        layer: int,
    ) -> Phase:
        neuron = self._neuron_on_path(layer)
        return replace(
            self.phase(key, title, formula(layer), partial(lines, layer, neuron), layer), neuron=neuron
        )

    def _neuron_on_path(self, layer: int) -> int:
        """At an end of the chosen weight's wire, else the output that should fire, else the first."""
        if layer == self._layer:
            return self._neuron
        if layer == self._layer - 1:
            return self._source % len(self._layers[layer])  # a bias has no neuron behind it
        return int(self.through.t[self._place].argmax()) if layer == self._last and self.step.number else 0

    def _forward_formula(self, layer: int) -> Formula:
        total = added([times(Row("Σ", W), A if layer else self.notation.letter), Symbol("b")])
        made = equation(Y if layer == self._last else A, self.network.functions[layer].formula)
        return Row(equation(Z, total), ",  ", made)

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

    def _weight(self, layer: int, neuron: int, source: int) -> Numeral:
        index = self.network.places[layer][0].start + neuron * self._layers[layer].shape[1] + source
        return value_of(self.notation.weights[index], self.step.before[index])

    def _forward(self, layer: int, neuron: int) -> list[Formula]:
        signals, name = self.through.signals, self.notation.neuron
        z, a = (float(part[layer][self._place, neuron]) for part in (signals.sums, signals.activations))
        total = neuron_sum(self.network, self.notation, self.step.before, signals, self._place, layer, neuron)
        return [
            worked(name("z", layer, neuron), total, z),
            worked(name("a", layer, neuron), self.network.functions[layer].applied_to(numeral(z)), a),
        ]

    def _backward(self, layer: int, neuron: int) -> list[Formula]:
        through, place, name = self.through, self._place, self.notation.neuron("δ", layer, neuron)
        a, by_a, slope, delta = (
            float(part[layer][place, neuron])
            for part in (
                through.signals.activations,
                through.by_activation,
                through.derivatives,
                through.deltas,
            )
        )
        if layer == self._last and self._is_saturated(neuron):
            y, t = (numeral(float(part[place, neuron])) for part in (through.y, through.t))
            return [
                worked(
                    equation(name, over(minus(Y, T), N)), over(minus(y, t), numeral(len(through.y))), delta
                )
            ]
        from_later: Formula = numeral(by_a)
        if layer < self._last:
            deltas = through.deltas[layer + 1][place].tolist()
            from_later = sum_of_products(
                [self._weight(layer + 1, to, neuron) for to in range(len(deltas))], deltas
            )
        from_a = self.network.functions[layer].derivative_formula(numeral(a))
        return [
            named_value(SLOPE, slope) if from_a.value is None else worked(SLOPE, from_a, slope),
            worked(name, times(from_later, numeral(slope)), delta),
        ]

    def _is_saturated(self, output: int) -> bool:
        """Under cross-entropy, ∂E/∂y is then huge and f′ has lost its digits. Only their product δ is sound."""
        is_extreme = abs(float(self.through.signals.sums[-1][self._place, output])) > 20
        return is_extreme and self.network.settings.loss is Loss.CROSS_ENTROPY

    @cached_property
    def _links(self) -> list[Formula]:
        """From the error back to the chosen weight. Each depends on the next."""
        name, layer, neuron = self.notation.neuron, self._layer, self._neuron
        later = [Y, name("z", layer + 1, 0)] if self._has_one_path(layer) else []
        return [
            E,
            *later,
            name("a", layer, neuron),
            name("z", layer, neuron),
            self.notation.weights[self._chosen],
        ]

    def _chain_formula(self) -> Formula:
        links = self._links
        return equation(derivative(E, links[-1]), times(*(derivative(*link) for link in pairwise(links))))

    @cached_property
    def _factors(self) -> tuple[Factor, ...]:
        through, place, layer, neuron = self.through, self._place, self._layer, self._neuron
        links = list(self._links)
        found = [  # each with its layer, and whether it belongs to a wire
            (through.by_activation[layer][place, neuron], layer + 1, True),
            (through.derivatives[layer][place, neuron], layer, False),
            (through.signals.inputs[layer][place, self._source], layer, True),
        ]
        if self._has_one_path(layer):
            found[:1] = [
                (through.by_activation[-1][place, 0], layer + 2, True),
                (through.derivatives[-1][place, 0], layer + 1, False),
                (self._layers[-1][0, neuron], layer + 1, True),
            ]
        output = neuron if layer == self._last else 0
        if (layer == self._last or self._has_one_path(layer)) and self._is_saturated(output):
            found[:2] = [(through.deltas[-1][place, output], self._last, False)]
            del links[1]
        return tuple(
            Factor(derivative(*link), numeral(float(value)), at, is_wire)
            for link, (value, at, is_wire) in zip(pairwise(links), found, strict=True)
        )

    def _chain_lines(self) -> list[str]:
        through, place, layer = self.through, self._place, self._layer
        name, product = derivative(E, self._links[-1]), times(*(factor.value for factor in self._factors))
        share = float(
            through.deltas[layer][place, self._neuron] * through.signals.inputs[layer][place, self._source]
        )
        if len(through.t) == 1:
            return [worked(name, product, share)]
        total = named_value(name, float(through.gradient[layer][self._neuron, self._source]))
        return [
            sentence(_("This point: {calculation}"), calculation=giving(product, numeral(share))),
            sentence(_("Sum over the batch: {calculation}"), calculation=total),
        ]

    def _updates(self) -> list[str]:
        return [self.update_line(self._chosen), _("The other weights change by the same rule.")]
