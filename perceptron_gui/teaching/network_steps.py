"""One step of backpropagation: forward from left to right, the error, backward from right to left, the update."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from perceptron_gui.learning.experiment import Experiment, Loss
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.losses import LOSSES
from perceptron_gui.learning.network import functions_of, layers_of, work_out
from perceptron_gui.teaching.arithmetic import giving, sign_for, sum_of_products, worked
from perceptron_gui.teaching.descent_steps import (
    batch_words,
    loss_formula,
    loss_line,
    through_function,
    update_line,
)
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation
from perceptron_gui.teaching.numerals import equals, numeral
from perceptron_gui.teaching.working import Explanation, Phase, heading_of

MOST_NEURONS = 3  # of a layer are written out, besides the one that the chosen weight leads to
MOST_UPDATES = 13


def explain_network(experiment: Experiment, step: Step, chosen: int, row: int | None) -> Explanation:
    """Works out one point of the batch, `row` if it is in it, and the chain rule for the `chosen` weight."""
    notation, functions = Notation(experiment), functions_of(experiment)
    working = _Working(notation, step, chosen, row) if step.number else None
    layers, loss = range(len(functions)), LOSSES[experiment.descent.loss]
    phases = []
    for layer in layers:
        given, made = "a" if layer else notation.letter, "y" if layer == layers[-1] else "a"
        formula = f"{made} = f(Σw·{given} + b),  f(z) = {functions[layer].formula}"
        phases.append(
            Phase(f"forward {layer}", _("Forward"), formula, working.forward(layer) if working else ())
        )
    phases.append(Phase("error", _("Error"), loss_formula(experiment), working.error() if working else ()))
    for layer in reversed(layers):
        slope = functions[layer].derivative_formula
        formula = f"δ = (Σw·δ)·f′,  f′ = {slope}"
        if layer == layers[-1]:
            formula = f"δ = ∂E/∂y·f′,  ∂E/∂y = {loss.derivative_formula},  f′ = {slope.replace('a', 'y')}"
        phases.append(
            Phase(f"backward {layer}", _("Backward"), formula, working.backward(layer) if working else ())
        )
    phases.append(
        Phase("chain", _("Chain rule"), chain_formula(notation, chosen), working.chain() if working else ())
    )
    phases.append(Phase("update", _("Update"), "w ← w − η·∂E/∂w", working.updates() if working else ()))
    given = (
        batch_words(notation, step, working.through, working.place)
        if working
        else _("Press Step for the first step downhill.")
    )
    return Explanation(heading_of(step), given, tuple(phases))


def place_in_batch(step: Step, row: int | None) -> int:
    """Of that row, or else the last: a gate's first point is (0, 0), where every product is a dull 0."""
    return int(np.flatnonzero(step.rows == row).max(initial=-1)) % len(step.rows)


def _has_one_path(experiment: Experiment, layer: int) -> bool:
    """Whether a hidden neuron reaches the error along a single wire."""
    return experiment.layer_sizes[layer + 2 :] == (1,)


def chain_formula(notation: Notation, chosen: int) -> str:
    layer, neuron, _source = notation.experiment.place_of(chosen)
    w, a, z = (
        notation.weights[chosen],
        notation.neuron("a", layer, neuron),
        notation.neuron("z", layer, neuron),
    )
    links = ["E", a, z, w]
    if _has_one_path(notation.experiment, layer):
        links[1:1] = ["y", notation.neuron("z", layer + 1, 0)]
    return f"∂E/∂{w} = " + " · ".join(f"∂{above}/∂{below}" for above, below in pairwise(links))


class _Working:
    def __init__(self, notation: Notation, step: Step, chosen: int, row: int | None) -> None:
        self._notation, self._experiment, self._step, self._chosen = (
            notation,
            notation.experiment,
            step,
            chosen,
        )
        self._layers = layers_of(self._experiment, step.before)
        self.through = work_out(self._experiment, step.before, step.rows)
        self.place = place_in_batch(step, row)

    def _lines(self, layer: int, line_of: Callable[[int], str]) -> tuple[str, ...]:
        size, (chosen_layer, chosen_neuron, _source) = (
            len(self._layers[layer]),
            self._experiment.place_of(self._chosen),
        )
        neurons = {*range(size if size <= MOST_NEURONS + 1 else MOST_NEURONS - 1)}
        lines = tuple(map(line_of, sorted(neurons | {chosen_neuron} if layer == chosen_layer else neurons)))
        return lines if len(lines) == size else (*lines, "…")

    def forward(self, layer: int) -> tuple[str, ...]:
        inputs, function = (
            self.through.inputs[layer][self.place].tolist(),
            functions_of(self._experiment)[layer].symbol,
        )

        def line(neuron: int) -> str:
            *weights, bias = self._layers[layer][neuron].tolist()
            products = [*zip(weights, inputs, strict=True), (bias,)]
            name, a = (
                self._notation.neuron("a", layer, neuron),
                float(self.through.activations[layer][self.place, neuron]),
            )
            if not function:
                return worked(name, products, a)
            return through_function(name, function, products, a)

        return self._lines(layer, line)

    def error(self) -> tuple[str, ...]:
        return (loss_line(self._experiment, self.through),)

    def backward(self, layer: int) -> tuple[str, ...]:
        through, place = self.through, self.place

        def line(neuron: int) -> str:
            name = self._notation.neuron("δ", layer, neuron)
            by_a, slope, delta = (
                float(part[layer][place, neuron])
                for part in (through.by_activation, through.derivatives, through.deltas)
            )
            if layer == len(self._layers) - 1 and self._is_saturated(neuron):
                y, t = (numeral(float(part[place, neuron])) for part in (through.y, through.t))
                return f"{name} ≈ (y − t)/n ≈ " + giving(f"({y} − {t})/{len(through.y)}", None, delta)
            if layer == len(self._layers) - 1:
                return worked(name, [(by_a, slope)], delta)
            later = list(
                zip(
                    self._layers[layer + 1][:, neuron].tolist(),
                    through.deltas[layer + 1][place].tolist(),
                    strict=True,
                )
            )
            text, value = sum_of_products(later)
            factor = numeral(slope)
            text = f"({text})·{factor.bracketed}" if len(later) > 1 else f"{text}·{factor.bracketed}"
            sign = sign_for([slope, *(number for pair in later for number in pair)])
            return f"{name} {sign} {giving(text, None if value is None else value * factor.value, delta)}"

        return self._lines(layer, line)

    def _is_saturated(self, output: int) -> bool:
        """Under cross-entropy, ∂E/∂y is then huge and f′ has lost its digits. Only their product δ is sound."""
        is_extreme = abs(float(self.through.sums[-1][self.place, output])) > 20
        return is_extreme and self._experiment.descent.loss is Loss.CROSS_ENTROPY

    def chain(self) -> tuple[str, ...]:
        through, place = self.through, self.place
        layer, neuron, source = self._experiment.place_of(self._chosen)
        received = [*through.inputs[layer][place].tolist(), 1.0][source]
        factors = [
            through.by_activation[layer][place, neuron],
            through.derivatives[layer][place, neuron],
            received,
        ]
        if _has_one_path(self._experiment, layer):
            factors[:1] = [
                through.by_output[place, 0],
                through.derivatives[-1][place, 0],
                self._layers[-1][0, neuron],
            ]
        is_output = layer == len(self._layers) - 1
        if (is_output or _has_one_path(self._experiment, layer)) and self._is_saturated(
            neuron if is_output else 0
        ):
            factors[:2] = [through.deltas[-1][place, neuron if is_output else 0]]
        name, share = (
            f"∂E/∂{self._notation.weights[self._chosen]}",
            float(through.deltas[layer][place, neuron]) * received,
        )
        if len(through.x) == 1:
            return (worked(name, [list(map(float, factors))], share),)
        total = numeral(float(through.gradient[layer][neuron, source]))
        own = giving(*sum_of_products([list(map(float, factors))]), share)
        return (
            _("This point: {calculation}").format(calculation=own),
            _("Sum over the batch: {calculation}").format(calculation=f"{name} {equals(total)} {total}"),
        )

    def updates(self) -> tuple[str, ...]:
        weights = len(self._step.before)
        others = (
            [index for index in range(weights) if index != self._chosen] if weights <= MOST_UPDATES else []
        )
        lines = tuple(
            update_line(self._notation, self._step, self.through, index) for index in (self._chosen, *others)
        )
        return lines if others else (*lines, _("The other weights change by the same rule."))
