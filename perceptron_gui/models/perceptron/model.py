"""The perceptron, as the rest of the program sees it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import cast

from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.learning.convention import Coding, Convention
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.explanation import Conclusion, Explanation, PracticeQuestion
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Anchors, Ending, Learner, Step, Stopping
from perceptron_gui.learning.model import Cell, SeparabilityTest
from perceptron_gui.learning.notation import ETA, S, T, Y
from perceptron_gui.learning.scaling import unscaled
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.models.keeping import keeping
from perceptron_gui.models.large_tables import averaging, is_learned_quickly, is_sorted_by_class
from perceptron_gui.models.perceptron import batch_rule, margin_rule, rule
from perceptron_gui.models.perceptron.batch_steps import MOST_POINTS, BatchSteps
from perceptron_gui.models.perceptron.endings import conclude_perceptron
from perceptron_gui.models.perceptron.practice import Questioner
from perceptron_gui.models.perceptron.scanner import BatchLearner, PerceptronLearner
from perceptron_gui.models.perceptron.settings import PerceptronSettings
from perceptron_gui.models.perceptron.steps import Working, perceptron_phases
from perceptron_gui.models.perceptron.stopping import PerceptronStopping
from perceptron_gui.models.threshold_unit import ThresholdUnit
from perceptron_gui.notation.formula import Formula, Row, bracket, minus, times

MOST_PRACTISED = 4  # features
LARGE_TABLE = 500  # points


class Perceptron(ThresholdUnit):
    settings_type, title = PerceptronSettings, N_("Perceptron")
    rule_module, learns_from_mistakes = rule, True

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        self.is_batch = self.settings.batch is None and Schedule(experiment).batch > 1
        self.rule_module = batch_rule if self.is_batch else rule if self.margin is None else margin_rule

    @property
    def settings(self) -> PerceptronSettings:
        return cast(PerceptronSettings, self.experiment.settings)

    @property
    def keep(self) -> Keep:
        return self.settings.keep

    @property
    def margin(self) -> Fraction | None:
        return self.settings.margin

    @property
    def convention(self) -> Convention:
        convention = self.experiment.convention
        return convention if self.margin is None else replace(convention, coding=Coding.PLUS_MINUS)

    def with_defaults(self) -> Experiment:
        """A run that converges ends as the plain rule does, unless a sorted table had to be shuffled."""
        experiment = self.experiment
        if len(experiment.data) < LARGE_TABLE or experiment.data.builtin:
            return experiment
        shuffles = is_sorted_by_class(experiment) and not is_learned_quickly(Perceptron, unscaled(experiment))
        return averaging(experiment, shuffles)

    def respond(self, weights: Sequence[Fraction], x: Sequence[Fraction]) -> tuple[Fraction, int]:
        total = rule.weighted_sum(weights, x)
        return total, rule.step(total, self.codes[0], self.convention.on_the_line)

    def learner(self, anchors: Anchors) -> Learner:
        return keeping(BatchLearner(self) if self.is_batch else PerceptronLearner(self), self)

    def stopping(self, learner: Learner, is_separable: SeparabilityTest | None) -> Stopping:
        return PerceptronStopping(self, learner, is_separable)

    @property
    def has_choice_of_coding(self) -> bool:
        return not self.adds_signed_points

    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        if self.is_batch:
            return BatchSteps(self, step).explain()
        return self.explanation(step, perceptron_phases(self, step))

    def describe(self, step: Step) -> str:
        if self.is_batch and step.corrected:
            template = _("Iteration {number} tried all points on the same weights, and added up the updates.")
        elif self.is_batch:
            template = _("Iteration {number} got every point right, so the line stayed.")
        elif not step.corrected:
            template = _("Iteration {number} got the ringed point right, so the line stayed.")
        elif not step.updated:
            template = _("Iteration {number} got the origin wrong, but no update can help there.")
        elif self.margin is not None and (working := Working(self, step)).values.y == working.t:
            template = _(
                "Iteration {number} found the ringed point within the margin, so the weights were updated."
            )
        else:
            template = _("Iteration {number} got the ringed point wrong, so the weights were updated.")
        return template.format(number=grouped(step.number))

    def table_headings(self, features: Sequence[str]) -> list[str]:
        return [_("mistakes")] if self.is_batch else [*features, T, S, Y, _("error")]

    def table_cells(self, step: Step) -> list[Cell]:
        """A neuron that cannot decide is listed with the wrong class."""
        if self.is_batch:
            return [len(self.causes(step.before, step.rows))]
        working = Working(self, step)
        y = working.values.y if working.values.y in self.codes else -working.t
        return [*working.values.x, working.t, working.values.total, y, working.error]

    def conclude(self, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
        return conclude_perceptron(self, ending, step, separable)

    def instructions(self) -> list[str]:
        return [_("Stop after an epoch without a mistake, or when the table is full.")]

    @property
    def factor_formula(self) -> Formula:
        return T if self.adds_signed_points else minus(T, Y)

    def change_of(self, *x: Formula) -> Formula:
        if not self.is_batch:
            return super().change_of(*x)
        factor = T if self.adds_signed_points else bracket(self.factor_formula)
        return times(ETA, Row("Σ", times(factor, *x)))

    @property
    def can_be_practised(self) -> bool:
        has_few_points = not self.is_batch or len(self.experiment.examples.training) <= MOST_POINTS
        return has_few_points and len(self.experiment.terms) <= MOST_PRACTISED

    def questions(self, step: Step) -> list[PracticeQuestion]:
        return list((BatchSteps if self.is_batch else Questioner)(self, step).questions())
