"""What a learning rule must provide. Views ask what a model has, never which one it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices
from perceptron_gui.base.exact import Number, Weights, approximate
from perceptron_gui.base.language import _, current
from perceptron_gui.learning.experiment import DEFAULT_EPOCHS, Experiment
from perceptron_gui.learning.explanation import Case, Conclusion, Explanation, NeuronValues, PracticeQuestion
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Anchors, Ending, Learner, Step, Stopping
from perceptron_gui.learning.network import LossSurface, Network
from perceptron_gui.learning.notation import Notation
from perceptron_gui.learning.ratios import Ratios
from perceptron_gui.learning.setting import ModelSettings
from perceptron_gui.notation.formula import Formula, sentence

Cell = Number | int | None  # in a table; None is an empty one
SeparabilityTest = Callable[[Experiment], bool | None]


class Model(ABC):
    """A learning rule, applied to one experiment."""

    settings_type: ClassVar[type[ModelSettings]]
    title: ClassVar[str]
    rule_module: ModuleType  # the file that Help shows

    has_line = True  # it is a single neuron
    has_step_function = False
    has_loss = False  # and with it `network` and `surface`
    is_exact = False  # it agrees with rational arithmetic, so a replay is the same on every machine
    learns_from_mistakes = False  # and leaves the weights alone at a point that is right
    has_output_per_class = False
    has_class_weights = False  # one weight vector for each class, and the largest sum answers
    has_layers = False  # it is drawn as a network
    variant_of = ""  # the model under which it is folded away
    starts_at_random = False
    most_targets = 0  # columns of numbers that it can fit
    is_for_classes = True
    default_epochs = DEFAULT_EPOCHS
    notation_type = Notation

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._notations: dict[str, Notation] = {}  # by language

    # Its defaults for the data at hand

    def with_defaults(self) -> Experiment:
        """Its own settings, and the order of the points."""
        return self.experiment

    def stable_rate(self) -> Fraction | None:
        """None where any rate will do."""
        return None

    @abstractmethod
    def random_start(self, seed: int) -> Weights:
        """Short enough for hand calculation."""

    @property
    @abstractmethod
    def usual_speed(self) -> float:
        """Iterations a second: slow enough to follow, and fast enough to see the end."""

    # Learning

    @property
    def keep(self) -> Keep:
        """Which weights answer. They are a step's `kept`."""
        return Keep.LAST

    @property
    def margin(self) -> Fraction | None:
        """M, where it updates whenever t·s ≤ M."""
        return None

    def causes(self, before: Weights, rows: Indices) -> Indices:
        """Those of the rows that call for an update of these weights, where it `learns_from_mistakes`."""
        return rows[self.wrong_points(before)[rows]]

    @abstractmethod
    def learner(self, anchors: Anchors) -> Learner: ...

    @abstractmethod
    def stopping(self, learner: Any, is_separable: SeparabilityTest | None) -> Stopping: ...

    def errors_at(self, rows: Indices) -> list[int]:
        """What an update multiplies η·x by, if these points cause one, where it `has_step_function`."""
        raise NotImplementedError

    # What given weights make of points

    @property
    def codes(self) -> tuple[int, int]:
        """The targets for “rests” and “fires”."""
        return 0, 1

    @property
    def has_choice_of_coding(self) -> bool:
        return False

    @abstractmethod
    def wrong_points(self, weights: Weights) -> Flags:
        """(points,), test points included. Where numbers are fitted, none is wrong."""

    def wrong_count(self, weights: Weights) -> int:
        """Among the training points."""
        is_wrong = self.wrong_points(weights)
        return int(np.count_nonzero(is_wrong) - np.count_nonzero(is_wrong[self.experiment.data.test_rows]))

    def is_surely_no_better(self, weights: Weights, best: Weights, wrong: int) -> bool:
        """A quick test against other weights, which get that many `wrong`. False says nothing."""
        return False

    def answers(self, weights: Weights) -> Indices:
        """(points,), numbered as the experiment's `true_classes`."""
        return self.experiment.true_classes ^ self.wrong_points(weights)

    def undecided_points(self, weights: Weights) -> Flags:
        return np.zeros(len(self.experiment.data), bool)

    def line_weights(self, weights: Weights) -> Weights:
        """A single neuron's weights, with the bias moved so that it fires from a sum of 0 on."""
        return weights

    def decision_values(self, weights: Weights, features: Floats) -> Floats:
        """(spots, outputs), for drawing. One output fires from 0 on; of several, the largest wins."""
        return scaled_sums(self.line_weights(weights), features)

    def class_weights(self, weights: Weights) -> Floats:
        """(classes, features + 1) for drawing, the biases last, where it `has_class_weights`."""
        return np.asarray(Ratios.of(weights)).reshape(self.experiment.layer_sizes[-1], -1)

    def class_sums(self, weights: Weights, features: Sequence[Fraction]) -> Sequence[Fraction]:
        """Each class's exact sum, where it `has_class_weights`."""
        raise NotImplementedError

    def outputs(self, weights: Weights, features: Floats) -> Floats:
        """(spots, targets) in the table's units, where it fits numbers."""
        raise NotImplementedError

    @property
    def network(self) -> Network:
        raise NotImplementedError

    @property
    def surface(self) -> LossSurface:
        raise NotImplementedError

    # Its words

    @property
    def notation(self) -> Notation:
        if current.code not in self._notations:
            uses_threshold = self.has_step_function and self.experiment.convention.threshold
            self._notations[current.code] = self.notation_type(self.experiment, uses_threshold)
        return self._notations[current.code]

    @property
    def written_order(self) -> Sequence[int]:
        """Of the flat weights, in tables and lists."""
        count = self.experiment.weight_count
        is_turned = self.has_line and self.experiment.convention.writes_bias_first
        return [count - 1, *range(count - 1)] if is_turned else range(count)

    @abstractmethod
    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        """At the start, the formulas stand alone. With many numbers, it dwells on one weight and one row."""

    @abstractmethod
    def describe(self, step: Step) -> str:
        """What an iteration did, in a sentence."""

    def neuron_values(self, weights: Weights, features: tuple[Fraction, ...]) -> NeuronValues:
        """Where it `has_line`."""
        raise NotImplementedError

    @abstractmethod
    def table_headings(self, features: Sequence[str]) -> list[str]:
        """Of the columns between the counters and the weights."""

    @abstractmethod
    def table_cells(self, step: Step) -> list[Cell]: ...

    @abstractmethod
    def case(self, weights: Weights, inputs: tuple[Fraction, ...]) -> Case: ...

    @abstractmethod
    def conclude(self, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
        """`separable` is None where the verdict is unknown, or not to be given away."""

    def warn(self, step: Step) -> Conclusion | None:
        """About a run that is still under way."""
        return None

    @abstractmethod
    def instructions(self) -> list[str]:
        """What a worksheet has to say besides the formulas."""

    @property
    def change_formula(self) -> Formula:
        """What an update adds to the weights, where it `has_step_function`."""
        raise NotImplementedError

    def offset_rule(self) -> str:
        """How the bias or threshold changes, unless the formulas say it."""
        is_fixed = self.experiment.convention.fixed_offset
        return sentence(_("{symbol} is fixed"), symbol=self.notation.weights[-1]) if is_fixed else ""

    @property
    def can_be_practised(self) -> bool:
        return False

    def questions(self, step: Step) -> list[PracticeQuestion]:
        """For working that iteration out by hand. Those for the new weights come last."""
        return []


def scaled_sums(weights: Weights, features: Floats) -> Floats:
    """(spots, 1): a neuron's sums, divided by its largest weight so that none overflows."""
    w = np.array([approximate(weight) for weight in weights])
    w /= np.abs(w).max() or 1
    with np.errstate(all="ignore"):
        sums: Floats = features @ w[:-1, None] + w[-1]
    return sums
