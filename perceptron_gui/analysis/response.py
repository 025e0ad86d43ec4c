"""What given weights make of one picture, neuron by neuron, for drawing."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Number, Weights, approximate, exact, in_whole_numbers
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.ratios import Ratios


def first_layer(model: Model, weights: Weights) -> Floats:
    """[neuron][pixels + 1]"""
    floats = np.asarray(weights) if isinstance(weights, Ratios) else np.array(list(map(approximate, weights)))
    pixels, neurons = model.experiment.layer_sizes[:2]
    return floats[: neurons * (pixels + 1)].reshape(neurons, pixels + 1)


@dataclass(frozen=True, eq=False)
class Response:
    model: Model
    weights: Weights
    x: Floats  # (pixels,)

    @cached_property
    def layer(self) -> Floats:
        return first_layer(self.model, self.weights)

    @cached_property
    def features(self) -> Floats:
        """What the weights multiply: x, unless a network has it rescaled."""
        examples = self.model.experiment.examples
        return (self.x - examples.centre) / examples.unit

    @property
    def has_hidden_layer(self) -> bool:
        return len(self.model.experiment.layer_sizes) > 2

    @cached_property
    def signals(self) -> list[Floats]:
        """For each layer, what its neurons pass on. Without a hidden layer, their sums."""
        if self.has_hidden_layer:
            return [
                each[0] for each in self.model.network.signals(self.weights, self.features[None]).activations
            ]
        with np.errstate(all="ignore"):
            return [np.nan_to_num(self.layer[:, :-1] @ self.x + self.layer[:, -1])]

    @cached_property
    def answer(self) -> int | None:
        """Among the notation's answers, or None for undecided. A close call is left to the model's own rule."""
        model, values = self.model, self.signals[-1]
        if not model.is_exact:
            values = model.decision_values(self.weights, self.features[None])[0]
        values = np.r_[0, values] if len(values) == 1 else values
        second, best = np.sort(values)[-2:]
        if not model.is_exact or best - second > 1e-6 * np.abs(self.layer).max() * (np.abs(self.x).max() + 1):
            return int(values.argmax()) if best > second or len(values) > 2 else 1
        answer = model.case(self.weights, tuple(map(exact, self.x.tolist()))).answer
        return model.notation.answers.index(answer) if answer in model.notation.answers else None

    def place_of(self, neuron: int, pixel: int) -> int:
        """Among the flat weights. The pixel after the last is the bias."""
        return neuron * (len(self.x) + 1) + pixel

    def product(self, neuron: int, pixel: int) -> Number:
        """Exact where the weights are."""
        return self.weights[self.place_of(neuron, pixel)] * exact(self.features.item(pixel))

    def sum_of_products(self, neuron: int) -> Number:
        """Exact where the model is."""
        if not self.model.is_exact:
            return float(self.layer[neuron, :-1] @ self.features)
        weights, (shades, shade_of) = Ratios.of(self.weights), np.unique(self.x, return_inverse=True)
        whole_shades, scale = in_whole_numbers(shades.tolist())
        own = weights.numerators[self.place_of(neuron, 0) : self.place_of(neuron, len(self.x))]
        total = own.astype(object) @ np.array(whole_shades, object)[shade_of]
        return Fraction(total, weights.denominator * scale)
