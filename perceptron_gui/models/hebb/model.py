"""Hebb's rule, as the rest of the program sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.learning.convention import Coding, Convention
from perceptron_gui.learning.explanation import Conclusion, Explanation
from perceptron_gui.learning.learner import Anchors, Ending, Learner, Step, Stopping
from perceptron_gui.learning.model import Cell, SeparabilityTest
from perceptron_gui.learning.notation import T
from perceptron_gui.learning.setting import ModelSettings
from perceptron_gui.models.error_count import ErrorCount
from perceptron_gui.models.hebb import rule
from perceptron_gui.models.perceptron.rule import step as step_function
from perceptron_gui.models.perceptron.rule import weighted_sum
from perceptron_gui.models.threshold_unit import ThresholdUnit, UnitLearner, WholeWeights
from perceptron_gui.notation.formula import Formula


@dataclass(frozen=True)
class HebbSettings(ModelSettings):
    model = "hebb"


class HebbLearner(UnitLearner):
    def corrections(
        self, w: WholeWeights, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeWeights]]:
        return rule.learn(w, self.points(epoch, first, stop), self.rates)


class Hebb(ThresholdUnit):
    settings_type, title = HebbSettings, N_("Hebb's rule")
    rule_module = rule
    default_epochs, variant_of = 1, "perceptron"

    @property
    def convention(self) -> Convention:
        return replace(self.experiment.convention, coding=Coding.PLUS_MINUS)

    def respond(self, weights: Sequence[Fraction], x: Sequence[Fraction]) -> tuple[Fraction, int]:
        """It answers as a perceptron does."""
        total = weighted_sum(weights, x)
        return total, step_function(total, -1, self.convention.on_the_line)

    def learner(self, anchors: Anchors) -> Learner:
        return HebbLearner(self)

    def stopping(self, learner: Learner, is_separable: SeparabilityTest | None) -> Stopping:
        return ErrorCount(self, learner)

    @property
    def factor_formula(self) -> Formula:
        return T

    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        lines = self.update_lines(step, self.presented(step)[1]) if step.number else ()
        return self.explanation(step, [self.update_phase(lines)])

    def describe(self, step: Step) -> str:
        text = _("Iteration {number} added the ringed point to the weights, times its target.")
        return text.format(number=grouped(step.number))

    def table_headings(self, features: Sequence[str]) -> list[str]:
        return [*features, T]

    def table_cells(self, step: Step) -> list[Cell]:
        x, t = self.presented(step)
        return [*x, t]

    def conclude(self, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
        if self.wrong_points(step.after)[self.experiment.examples.training].any():
            return Conclusion(
                _(
                    "Done, with points still wrong. Hebb's rule never looks at its answers, "
                    "so more epochs would not help."
                )
            )
        return Conclusion(
            _("Done: Hebb's rule has added up the points, and every training point is right."), "good"
        )

    def instructions(self) -> list[str]:
        return [_("Every point changes the weights, whether it is right or wrong.")]
