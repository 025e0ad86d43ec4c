"""Everything that decides a run, as one frozen value."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Number, Weights
from perceptron_gui.base.language import N_
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import Dataset, check_seed, check_share
from perceptron_gui.data.examples import Examples
from perceptron_gui.data.features import MAX_FEATURES, MAX_POWER, Term, plain_terms
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.data.rescaling import Rescaling, Scale
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.setting import (
    EXACT,
    SWITCH,
    WHOLE,
    Effect,
    ModelSettings,
    Setting,
    ValueKind,
    declared_by,
    one_of,
    setting,
)

DEFAULT_EPOCHS = 10_000
LARGEST_COUNT = 10**15
MAX_CLASSES = 26
SMALL_TABLE = 100  # points. So few are learned as in a textbook, until a cycle shows


class Order(StrEnum):
    LISTED = "listed"
    SHUFFLED = "shuffled"
    PICKED = "picked"


class Automatic(StrEnum):
    """A setting that follows the data, until the user sets it."""

    RATE = "rate"
    RESCALING = "rescaling"
    EPOCHS = "epochs"


def _parse_rate(text: str) -> Fraction:
    if not any(character.isdigit() for character in text):
        raise Problem("The learning rate must be a positive number.")
    return parse_number(text)


TRAINING = N_("Order, limit and test")
_ORDERS = {
    Order.LISTED: N_("as listed"),
    Order.SHUFFLED: N_("shuffled each epoch"),
    Order.PICKED: N_("as you click them"),
}
_recent_examples = lru_cache(maxsize=8)(Examples)


@dataclass(frozen=True)
class Experiment:
    """Weights are one flat tuple, neuron by neuron, each with its bias last: (w₁, …, wₙ, w₀, …)."""

    data: Dataset
    inputs: tuple[int, ...]  # columns of the data
    settings: ModelSettings
    positive: int | None = 1  # the class that fires against the rest; None gives each class an output
    targets: tuple[int, ...] = ()  # columns to fit as numbers, in place of the classes
    features: tuple[Term, ...] = ()  # none means the inputs as they are
    standardise: bool = setting(
        False, SWITCH, N_("Standardise"), N_("scale each feature to mean 0 and spread 1")
    )
    rescaling: Rescaling | None = None
    convention: Convention = field(default_factory=Convention)
    start: Weights = ()  # none means zeros
    resume: Weights = ()  # where the line was at the last edit in mid-run
    picks: tuple[int, ...] = ()  # rows of the data, when they are picked by hand
    rate: Number = setting(
        Fraction(1),
        replace(EXACT, parse=_parse_rate),
        N_("Learning rate η"),
        N_("the learning rate, a positive number"),
        effect=Effect.RESUMES,
    )
    order: Order = setting(
        Order.LISTED,
        one_of(_ORDERS),
        N_("Points are presented"),
        N_("the order of the points"),
        TRAINING,
        effect=Effect.RESUMES,
        offers=lambda model, order: order is not Order.PICKED or model.learns_from_mistakes,
    )
    epochs: int = setting(
        DEFAULT_EPOCHS,
        WHOLE,
        N_("Epoch limit"),
        N_("the limit; 0 only evaluates"),
        TRAINING,
        effect=Effect.KEEPS,
    )
    seed: int = setting(
        0,
        WHOLE,
        N_("Seed"),
        N_("for shuffling, the test set and a network's start"),
        TRAINING,
        effect=Effect.RESUMES,
        matters=lambda model: model.experiment.order is Order.SHUFFLED or model.experiment.test_share > 0,
    )
    # What was asked for. `data.test_rows` says which points.
    test_share: float = setting(
        0.0,
        ValueKind(float, lambda text: float(parse_number(text)), "F", write=float),
        N_("Kept for testing, in %"),
        N_("the share of points kept for testing"),
        TRAINING,
    )
    automatic: frozenset[Automatic] = frozenset(Automatic)

    def __post_init__(self) -> None:
        self._check_features()
        if self.classifies and self.positive is None and len(self.data.classes) > MAX_CLASSES:
            raise Problem("A model can tell at most {limit} classes apart.", limit=MAX_CLASSES)
        if not self.rate > 0:
            raise Problem("The learning rate must be a positive number.")
        if self.epochs < 0:
            raise Problem("The epoch limit cannot be negative.")
        if (largest := max(self.epochs, self.settings.batch_size or 0)) > LARGEST_COUNT:
            raise Problem(
                "{text} is too large or too small to calculate with.", text=format(Decimal(largest), ".0e")
            )
        check_seed(self.seed)
        check_share(self.test_share)
        for weights in (self.start, self.resume):
            if weights and len(weights) != self.weight_count:
                raise Problem(
                    "Wrong number of weights: this model has {needed}, biases included, but got {given}.",
                    needed=self.weight_count,
                    given=len(weights),
                )

    @property
    def model(self) -> str:
        return self.settings.model

    def declared(self) -> Iterator[tuple[str, Setting, Any]]:
        """Each setting that it has, with its name and its value."""
        for holder in (self, self.convention, self.settings):
            for name, declaration in declared_by(type(holder)).items():
                yield name, declaration, getattr(holder, name)

    @property
    def examples(self) -> Examples:
        """Shared between experiments that differ only in their settings."""
        scales = self.rescaling.features if self.rescaling else ()
        return _recent_examples(self.data, self.inputs, self.terms, self.standardise, scales)

    def inputs_of(self, row: int) -> tuple[Fraction, ...]:
        return tuple(self.data.cell(row, column) for column in self.inputs)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return self.features or plain_terms(len(self.inputs))

    @property
    def is_scaled(self) -> bool:
        """Whether the weights multiply u in place of x."""
        return self.standardise or self.rescaling is not None

    @property
    def grid(self) -> PictureGrid | None:
        """Where the model classifies pictures, and gets all their pixels. Only a network may have them rescaled."""
        has_other_units = self.standardise or (self.is_scaled and not self.settings.hidden_layers)
        grid, is_plain = self.data.grid, self.classifies and not (self.features or has_other_units)
        return grid if grid and is_plain and self.inputs == tuple(range(grid.size)) else None

    @property
    def target_scales(self) -> tuple[Scale, ...]:
        return self.rescaling.targets if self.rescaling else ()

    def setting_by_hand(self, *settings: Automatic) -> "Experiment":
        return replace(self, automatic=self.automatic - {*settings})

    @property
    def classifies(self) -> bool:
        return not self.targets

    @property
    def should_fire(self) -> Flags:
        """(points,): which belong to the class that fires."""
        return np.equal(self.data.labels, -1 if self.positive is None else self.positive)

    @property
    def true_classes(self) -> Indices:
        """(points,): 1 where a point should fire and 0 where not, or its class where each has an output."""
        if not self.classifies:
            return np.zeros(len(self.data), np.intp)
        return self.data.labels if self.positive is None else self.should_fire.astype(np.intp)

    @cached_property
    def layer_sizes(self) -> tuple[int, ...]:
        """Features, hidden layers, outputs."""
        outputs = len(self.targets) or (len(self.data.classes) if self.positive is None else 1)
        return (len(self.terms), *self.settings.hidden_layers, outputs)

    @property
    def weight_count(self) -> int:
        return sum((before + 1) * after for before, after in pairwise(self.layer_sizes))

    def place_of(self, index: int) -> tuple[int, int, int]:
        """The layer, neuron and source of one of the flat weights. A bias is its neuron's last source."""
        for layer, (before, after) in enumerate(pairwise(self.layer_sizes)):
            if index < (before + 1) * after:
                return (layer, *divmod(index, before + 1))
            index -= (before + 1) * after
        raise IndexError(index)

    @property
    def start_weights(self) -> Weights:
        """Where Reset goes."""
        return self.start or (Fraction(0),) * self.weight_count

    @property
    def first_weights(self) -> Weights:
        """Where this run begins."""
        return self.resume or self.start_weights

    def _check_features(self) -> None:
        if not self.inputs:
            raise Problem("Choose at least one input.")
        columns = (*self.inputs, *self.targets)
        if len(set(columns)) < len(columns):
            raise Problem("A column is chosen twice. Use it once, as an input or as the target.")
        if len(self.terms) > MAX_FEATURES:
            raise Problem("A model can have at most {limit} features.", limit=MAX_FEATURES)
        if any(power > MAX_POWER for term in self.features for _, power in term.powers):
            raise Problem("Powers go up to {limit}.", limit=MAX_POWER)
