"""Which of a run's weights answer."""

from enum import StrEnum
from typing import Any

from perceptron_gui.base.language import N_
from perceptron_gui.learning.convention import CONVENTION
from perceptron_gui.learning.setting import Effect, one_of, setting


class Keep(StrEnum):
    LAST = "last"
    BEST = "best"  # the first with the fewest wrong training points, the start included
    AVERAGE = "average"  # the mean of the weights after each iteration
    AUTO = "auto"  # the average until an epoch has no mistake, and then the last


_TITLES = {
    Keep.LAST: N_("the last"),
    Keep.BEST: N_("the best so far (pocket)"),
    Keep.AVERAGE: N_("the average"),
    Keep.AUTO: N_("the average, until it converges"),
}


def keep_setting() -> Any:
    return setting(
        Keep.LAST,
        one_of(_TITLES),
        N_("Weights to answer with"),
        N_("the weights that answer"),
        CONVENTION,
        effect=Effect.KEEPS,
    )
