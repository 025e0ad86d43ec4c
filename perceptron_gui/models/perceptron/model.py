"""The perceptron, as the rest of the program sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.explanation import Conclusion, Explanation, Question
from perceptron_gui.learning.learner import Anchors, Ending, Learner, Step, Stopping
from perceptron_gui.learning.model import Cell, SeparabilityTest
from perceptron_gui.learning.notation import S, T, Y
from perceptron_gui.learning.setting import ModelSettings
from perceptron_gui.models.perceptron import rule
from perceptron_gui.models.perceptron.endings import conclude_perceptron
from perceptron_gui.models.perceptron.practice import Questioner
from perceptron_gui.models.perceptron.scanner import PerceptronLearner
from perceptron_gui.models.perceptron.steps import Working, perceptron_phases
from perceptron_gui.models.perceptron.stopping import PerceptronStopping
from perceptron_gui.models.threshold_unit import ThresholdUnit
from perceptron_gui.notation.formula import Formula, minus

MOST_PRACTISED = 4  # features


@dataclass(frozen=True)
class PerceptronSettings(ModelSettings):
    model = "perceptron"


class Perceptron(ThresholdUnit):
    settings_type, title = PerceptronSettings, N_("Perceptron")
    rule_module = rule
    learns_from_mistakes = True

    def respond(self, weights: Sequence[Fraction], x: Sequence[Fraction]) -> tuple[Fraction, int]:
        total = rule.weighted_sum(weights, x)
        return total, rule.step(total, self.codes[0], self.convention.on_the_line)

    def learner(self, anchors: Anchors) -> Learner:
        return PerceptronLearner(self)

    def stopping(self, learner: Learner, is_separable: SeparabilityTest | None) -> Stopping:
        return PerceptronStopping(self, learner.start, is_separable)

    @property
    def has_choice_of_coding(self) -> bool:
        return self.convention.tie is not Tie.MISTAKE

    def explain(self, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
        return self.explanation(step, perceptron_phases(self, step))

    def describe(self, step: Step) -> str:
        template = _("Iteration {number} got the ringed point right, so the line stayed.")
        if step.updated:
            template = _("Iteration {number} got the ringed point wrong, so the weights were updated.")
        elif step.corrected:
            template = _("Iteration {number} got the origin wrong, but no update can help there.")
        return template.format(number=grouped(step.number))

    def table_headings(self, features: Sequence[str]) -> list[str]:
        return [*features, T, S, Y, _("error")]

    def table_cells(self, step: Step) -> list[Cell]:
        """A neuron that cannot decide is listed with the wrong class."""
        working = Working(self, step)
        y = working.values.y if working.values.y in self.codes else -working.t
        return [*working.values.x, working.t, working.values.total, y, working.error]

    def conclude(self, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
        return conclude_perceptron(self, ending, step, separable)

    def instructions(self) -> list[str]:
        return [_("Stop after an epoch without a mistake, or when the table is full.")]

    @property
    def factor_formula(self) -> Formula:
        return T if self.convention.tie is Tie.MISTAKE else minus(T, Y)

    @property
    def can_be_practised(self) -> bool:
        return len(self.experiment.terms) <= MOST_PRACTISED

    def questions(self, step: Step) -> list[Question]:
        return list(Questioner(self, step).questions())
