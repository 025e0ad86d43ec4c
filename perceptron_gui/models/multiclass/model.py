"""The perceptron for several classes, as the rest of the program sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices, largest_size
from perceptron_gui.base.exact import Weights, in_whole_numbers
from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.learning.class_points import class_points
from perceptron_gui.learning.experiment import SMALL_TABLE, Experiment
from perceptron_gui.learning.explanation import Case, Conclusion, Explanation, PracticeQuestion
from perceptron_gui.learning.keep import Keep, keep_setting
from perceptron_gui.learning.learner import Anchors, Ending, Learner, Step, Stopping
from perceptron_gui.learning.model import Cell, Model, SeparabilityTest
from perceptron_gui.learning.notation import ETA, T, Y
from perceptron_gui.learning.ratios import Ratios, largest_whole, whole_type
from perceptron_gui.learning.scaling_steps import feature_lines
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.learning.setting import ModelSettings
from perceptron_gui.models.keeping import keeping
from perceptron_gui.models.large_tables import averaging, is_sorted_by_class
from perceptron_gui.models.multiclass import rule
from perceptron_gui.models.multiclass.scanner import MulticlassLearner
from perceptron_gui.models.multiclass.steps import (
    MOST_CLASSES,
    MulticlassNotation,
    MulticlassSteps,
    answer_line,
    sum_lines,
    winner,
)
from perceptron_gui.models.multiclass.stopping import MulticlassStopping
from perceptron_gui.models.perceptron.endings import conclude_perceptron
from perceptron_gui.notation.formula import Formula, times
from perceptron_gui.notation.numerals import named_value

MOST_PRACTISED = 12  # weights


@dataclass(frozen=True)
class MulticlassSettings(ModelSettings):
    model = "multiclass"
    keep: Keep = keep_setting()


class MulticlassPerceptron(Model):
    settings_type, title = MulticlassSettings, N_("Multiclass perceptron")
    rule_module, notation_type = rule, MulticlassNotation
    has_line = False
    has_class_weights = has_output_per_class = is_exact = learns_from_mistakes = True
    _answered: tuple[Ratios, Indices] | None = None  # several views ask about the same weights

    @property
    def keep(self) -> Keep:
        return cast(MulticlassSettings, self.experiment.settings).keep

    def with_defaults(self) -> Experiment:
        experiment = self.experiment
        is_small = len(experiment.data) <= SMALL_TABLE
        return experiment if is_small else averaging(experiment, is_sorted_by_class(experiment))

    def random_start(self, seed: int) -> Weights:
        """Its borders meet near the middle of the points."""
        experiment, (features, classes) = self.experiment, self.experiment.layer_sizes
        tenths = np.random.RandomState(seed).randint(-10, 11, (classes, features))
        x, old_biases = experiment.examples.x, experiment.start_weights[features :: features + 1]
        middle = np.sum(x / max(len(x), 1), axis=0).clip(-1e300, 1e300)
        start: list[Fraction | float] = []
        for own, old_bias in zip(tenths, old_biases, strict=True):
            bias = old_bias if experiment.convention.fixed_offset else Fraction(-round(own @ middle), 10)
            start += [*(Fraction(weight, 10) for weight in own.tolist()), bias]
        return tuple(start)

    @property
    def usual_speed(self) -> float:
        points = Schedule(self.experiment).per_epoch
        return 2 if points <= 14 else points / 4

    def learner(self, anchors: Anchors) -> Learner:
        return keeping(MulticlassLearner(self.experiment), self)

    def stopping(self, learner: Learner, is_separable: SeparabilityTest | None) -> Stopping:
        return MulticlassStopping(self, learner)

    def answers(self, weights: Weights) -> Indices:
        ratios, answered = Ratios.of(weights), self._answered
        if answered is None or not np.array_equal(answered[0].numerators, ratios.numerators):
            answered = ratios, class_points(self.experiment.examples).answers(ratios.numerators)
            self._answered = answered
        return answered[1]

    def wrong_points(self, weights: Weights) -> Flags:
        return np.not_equal(self.answers(weights), self.experiment.data.labels)

    def decision_values(self, weights: Weights, features: Floats) -> Floats:
        w = self.class_weights(weights)
        w /= largest_size(w) or 1
        with np.errstate(all="ignore"):
            sums: Floats = features @ w[:, :-1].T + w[:, -1]
        return sums

    def class_sums(self, weights: Weights, features: Sequence[Fraction]) -> Sequence[Fraction]:
        w, (x, scale) = Ratios.of(weights), in_whole_numbers([*features, Fraction(1)])
        kind = whole_type(max(largest_whole(w.numerators), 1) * sum(map(abs, x)))
        sums = w.numerators.astype(kind).reshape(-1, len(x)).dot(np.array(x, kind))
        return tuple(Ratios(sums, w.denominator * scale))

    def case(self, weights: Weights, inputs: tuple[Fraction, ...]) -> Case:
        x, notation = self.experiment.examples.features_exactly(inputs), self.notation
        sums = self.class_sums(weights, x)
        leaders = sorted(range(len(sums)), key=lambda label: -sums[label])[:2]
        lines = [
            *feature_lines(notation, inputs),
            *sum_lines(self, weights, x, sums, {*leaders}),
            answer_line(notation, sums),
        ]
        y = winner(sums)
        return Case(lines, named_value(notation.class_sum(y), sums[y]), notation.class_name(y))

    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        return MulticlassSteps(self, step).explain()

    def describe(self, step: Step) -> str:
        if not step.corrected:
            text = _("Iteration {number} got the ringed point right, so the weights stayed.")
            return text.format(number=grouped(step.number))
        steps, name = MulticlassSteps(self, step), self.notation.class_name
        text = _(
            "Iteration {number} took “{true}” for “{answer}”. So the point was added to the weights of "
            "“{true}”, and subtracted from those of “{answer}”."
        )
        return text.format(number=grouped(step.number), true=name(steps.t), answer=name(steps.y))

    def table_headings(self, features: Sequence[str]) -> list[str]:
        return [*features, T, *map(self.notation.class_sum, range(len(self.experiment.data.classes))), Y]

    def table_cells(self, step: Step) -> list[Cell]:
        steps = MulticlassSteps(self, step)
        t, y = map(self.notation.class_number, (steps.t, steps.y))
        return [*steps.x, t, *steps.sums, y]

    def conclude(self, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
        return conclude_perceptron(self, ending, step, separable)

    def instructions(self) -> list[str]:
        return [
            _("Where the largest sums are equal, the first of their classes is the answer."),
            _("Stop after an epoch without a mistake, or when the table is full."),
        ]

    @property
    def change_formula(self) -> Formula:
        return times(ETA, self.notation.letter)

    def offset_rule(self) -> str:
        if self.experiment.convention.fixed_offset:
            return _("The bias or threshold is fixed, so it is not learned.")
        return _("The bias is the weight of one more input, which is always 1.")

    @property
    def can_be_practised(self) -> bool:
        experiment = self.experiment
        return experiment.weight_count <= MOST_PRACTISED and len(experiment.data.classes) <= MOST_CLASSES

    def questions(self, step: Step) -> list[PracticeQuestion]:
        return list(MulticlassSteps(self, step).questions())
