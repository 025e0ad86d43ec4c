"""The variants of the perceptron."""

from dataclasses import dataclass
from fractions import Fraction

from perceptron_gui.base.language import N_
from perceptron_gui.base.problem import Problem
from perceptron_gui.learning.convention import CONVENTION
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.keep import Keep, keep_setting
from perceptron_gui.learning.setting import BATCH, EXACT_OR_NONE, ModelSettings, setting


@dataclass(frozen=True)
class PerceptronSettings(ModelSettings):
    model = "perceptron"
    margin: Fraction | None = setting(
        None, EXACT_OR_NONE, N_("Margin M"), N_("update whenever t·s ≤ M, with t = ±1"), CONVENTION
    )
    batch: int | None = setting(
        1,
        BATCH,
        N_("Each step takes"),
        N_("points in each step"),
        CONVENTION,
        matters=lambda model: model.experiment.order is not Order.PICKED,
        offers=lambda model, size: size in (1, None),
    )
    keep: Keep = keep_setting()

    def __post_init__(self) -> None:
        if self.margin is not None and self.margin < 0:
            raise Problem("The margin cannot be negative.")
        if self.batch not in (1, None):
            raise Problem("The perceptron takes one point at a time, or all of them (--batch all).")

    @property
    def batch_size(self) -> int | None:
        return self.batch
