"""Everything that decides a run, as one frozen value."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.exact import Flags, Number, Weights
from perceptron_gui.learning.features import MAX_FEATURES, MAX_POWER, Term, plain_terms
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.rescaling import Rescaling, Scale

DEFAULT_EPOCHS = 10_000
LARGEST_COUNT = 10**15
MAX_SEED = 2**32 - 1
MAX_HIDDEN_LAYERS = 6
MAX_NEURONS = 32
MAX_CLASSES = 6


class Model(StrEnum):
    PERCEPTRON = "perceptron"
    ADALINE = "adaline"
    LOGISTIC = "logistic"
    LINEAR = "linear"
    NETWORK = "network"


class Order(StrEnum):
    LISTED = "listed"
    SHUFFLED = "shuffled"
    PICKED = "picked"


class Loss(StrEnum):
    HALF_SUM = "half-sum"
    SUM = "sum"
    MEAN = "mean"
    CROSS_ENTROPY = "cross-entropy"


class Automatic(StrEnum):
    """A setting that follows the data, until the user sets it."""

    RATE = "rate"
    RESCALING = "rescaling"
    EPOCHS = "epochs"


@dataclass(frozen=True)
class Descent:
    """The settings that only gradient descent has."""

    batch: int | None = None  # None takes all points at a time
    loss: Loss = Loss.HALF_SUM
    hidden: tuple[int, ...] = ()
    activation: str = "tanh"
    output: str = "linear"


@dataclass(frozen=True)
class Experiment:
    """Weights are one flat tuple, neuron by neuron, each with its bias last: (w₁, …, wₙ, w₀, …)."""

    data: Dataset
    inputs: tuple[int, ...]  # columns of the data
    positive: int | None = 1  # the class that fires against the rest; None gives each class an output
    targets: tuple[int, ...] = ()  # columns to fit as numbers, in place of the classes
    features: tuple[Term, ...] = ()  # none means the inputs as they are
    standardise: bool = False
    rescaling: Rescaling | None = None
    model: Model = Model.PERCEPTRON
    convention: Convention = field(default_factory=Convention)
    descent: Descent = field(default_factory=Descent)
    start: Weights = ()  # none means zeros
    resume: Weights = ()  # where the line was at the last edit in mid-run
    rate: Number = Fraction(1)
    order: Order = Order.LISTED
    picks: tuple[int, ...] = ()  # rows of the data, when they are picked by hand
    seed: int = 0
    epochs: int = DEFAULT_EPOCHS
    test_share: float = 0.0  # what was asked for; `data.test_rows` says which points
    automatic: frozenset[Automatic] = frozenset(Automatic)

    def __post_init__(self) -> None:
        self._check_features()
        self._check_network()
        if not self.rate > 0:
            raise Problem("The learning rate must be a positive number.")
        if self.epochs < 0:
            raise Problem("The epoch limit cannot be negative.")
        if (largest := max(self.epochs, self.descent.batch or 0)) > LARGEST_COUNT:
            raise Problem(
                "{text} is too large or too small to calculate with.", text=format(Decimal(largest), ".0e")
            )
        check_seed(self.seed)
        for weights in (self.start, self.resume):
            if weights and len(weights) != self.weight_count:
                raise Problem(
                    "Wrong number of weights: this model has {needed}, biases included, but got {given}.",
                    needed=self.weight_count,
                    given=len(weights),
                )

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return self.features or plain_terms(len(self.inputs))

    @property
    def is_scaled(self) -> bool:
        """Whether the weights multiply u in place of x."""
        return self.standardise or self.rescaling is not None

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

    @cached_property
    def layer_sizes(self) -> tuple[int, ...]:
        """Features, hidden layers, outputs."""
        outputs = len(self.targets) or (len(self.data.classes) if self.positive is None else 1)
        return (len(self.terms), *(self.descent.hidden if self.model is Model.NETWORK else ()), outputs)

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

    def _check_network(self) -> None:
        hidden, batch = self.descent.hidden, self.descent.batch
        if len(hidden) > MAX_HIDDEN_LAYERS or not all(1 <= size <= MAX_NEURONS for size in hidden):
            raise Problem(
                "A network can have up to {layers} hidden layers of 1 to {neurons} neurons.",
                layers=MAX_HIDDEN_LAYERS,
                neurons=MAX_NEURONS,
            )
        if self.classifies and self.positive is None and len(self.data.classes) > MAX_CLASSES:
            raise Problem("A network can tell at most {limit} classes apart.", limit=MAX_CLASSES)
        if batch is not None and batch < 1:
            raise Problem("A batch must hold at least one point.")


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise Problem("The seed must be a whole number from 0 to {limit}.", limit=MAX_SEED)
