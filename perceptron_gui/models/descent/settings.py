"""The settings of gradient descent, and the shape of a network."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

from perceptron_gui.base.language import N_
from perceptron_gui.base.parsing import whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.learning.setting import BATCH, EXACT, ModelSettings, ValueKind, one_of, setting
from perceptron_gui.models.descent.activations import ACTIVATIONS
from perceptron_gui.models.descent.losses import LOSSES, Loss

MAX_HIDDEN_LAYERS, MAX_NEURONS = 6, 32
LARGEST_PENALTY = 10**9
LAYERS, BATCH_AND_LOSS = N_("Layers"), N_("Batch and loss")


def _parse_sizes(text: str) -> tuple[int, ...]:
    return tuple(map(whole_number, text.split(","))) if text.strip() else ()


_FUNCTIONS = one_of({name: function.title for name, function in ACTIVATIONS.items()})
_LOSS_TITLES: dict[Loss, str] = {loss: function.formula for loss, function in LOSSES.items()}


@dataclass(frozen=True)
class DescentSettings(ModelSettings):
    batch: int | None = setting(None, BATCH, N_("Each step takes"), N_("points in each step"), BATCH_AND_LOSS)
    loss: Loss = setting(
        Loss.HALF_SUM,
        one_of(_LOSS_TITLES | {Loss.CROSS_ENTROPY: N_("cross-entropy")}),
        N_("Loss"),
        N_("what gradient descent makes small"),
        BATCH_AND_LOSS,
        offers=lambda model, loss: (
            loss is not Loss.CROSS_ENTROPY or model.settings.activations[-1] == "sigmoid"
        ),
    )
    l2: Fraction = setting(
        Fraction(0), EXACT, N_("L2 penalty λ₂"), N_("adds (λ/2)·Σw² to the loss"), BATCH_AND_LOSS
    )
    l1: Fraction = setting(
        Fraction(0), EXACT, N_("L1 penalty λ₁"), N_("adds λ·Σ|w| to the loss"), BATCH_AND_LOSS
    )

    def __post_init__(self) -> None:
        if not (0 <= self.l1 <= LARGEST_PENALTY and 0 <= self.l2 <= LARGEST_PENALTY):
            raise Problem("A penalty must be from 0 to {limit}.", limit=LARGEST_PENALTY)
        if self.batch is not None and self.batch < 1:
            raise Problem("A batch must hold at least one point.")

    @property
    def has_penalty(self) -> bool:
        return bool(self.l1 or self.l2)

    def least_unit(self, points: int) -> float:
        """With a smaller one, the penalty would bend far more than the loss, and force a tiny rate."""
        share = max(min(points, self.batch or points), 1)
        return math.sqrt((self.l1 + self.l2) / (share * LOSSES[self.loss].scale(share)))

    @property
    def batch_size(self) -> int | None:
        return self.batch

    @property
    def activations(self) -> tuple[str, ...]:
        """One for each layer."""
        return ("linear",)


class AdalineSettings(DescentSettings):
    model = "adaline"


class LinearSettings(DescentSettings):
    model = "linear"


class LogisticSettings(DescentSettings):
    model, activations = "logistic", ("sigmoid",)


@dataclass(frozen=True)
class NetworkSettings(DescentSettings):
    model = "network"
    hidden: tuple[int, ...] = setting(
        (),
        ValueKind(list[int], _parse_sizes, "4,2", tuple, list),
        N_("Neurons in the hidden layers"),
        N_("the neurons in each hidden layer"),
        LAYERS,
    )
    activation: str = setting(
        "tanh", _FUNCTIONS, N_("Hidden"), N_("the function of the hidden neurons"), LAYERS
    )
    output: str = setting(
        "linear", _FUNCTIONS, N_("Output"), N_("the function of the output neurons"), LAYERS
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.hidden) > MAX_HIDDEN_LAYERS or not all(1 <= size <= MAX_NEURONS for size in self.hidden):
            raise Problem(
                "A network can have up to {layers} hidden layers of 1 to {neurons} neurons.",
                layers=MAX_HIDDEN_LAYERS,
                neurons=MAX_NEURONS,
            )

    @property
    def hidden_layers(self) -> tuple[int, ...]:
        return self.hidden

    @property
    def activations(self) -> tuple[str, ...]:
        return (self.activation,) * len(self.hidden) + (self.output,)

    @property
    def rescales_targets(self) -> bool:
        """One neuron learns targets of any size equally fast, and a bounded output needs them as they are."""
        return bool(self.hidden) and self.output == "linear"

    def changed(self, **values: Any) -> Self:
        if self.loss is Loss.CROSS_ENTROPY and values.get("output", "sigmoid") != "sigmoid":
            values = {"loss": Loss.MEAN} | values
        return replace(self, **values)
