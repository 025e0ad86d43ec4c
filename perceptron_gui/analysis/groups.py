"""How well given weights do for each group of points."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from perceptron_gui.base.exact import Weights
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.data.grouping import NO_GROUP, Grouping
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.model import Model

MOST_NUMBERS = 4  # different ones, in a column of numbers that can stand for groups
MOST_COLUMNS = 30  # in a wider table, such as one of pixels, no column of numbers does


@dataclass(frozen=True)
class GroupScore:
    name: str  # empty for the points that are in no group
    total: int  # training points
    wrong: int
    test_total: int
    test_wrong: int
    fires: int  # among the test points or, without a test set, the training points


def groupings_of(experiment: Experiment) -> tuple[Grouping, ...]:
    return _groupings(experiment.data) if experiment.classifies else ()


@lru_cache(maxsize=2)
def _groupings(data: Dataset) -> tuple[Grouping, ...]:
    """Its columns of groups, those of its inputs that have only a few values, and its classes."""
    found = list(data.groupings)
    for at, heading in enumerate(data.columns if len(data.columns) <= MOST_COLUMNS else ()):
        is_known = any(heading.startswith(each.heading) for each in data.groupings)
        if not is_known and len(np.unique(data.values[:1000, at])) <= MOST_NUMBERS:
            values, labels = np.unique(data.values[:, at], return_inverse=True)
            if 2 <= len(values) <= MOST_NUMBERS:
                found.append(Grouping(heading, tuple(f"{value:g}" for value in values), labels))
    return (*found, Grouping(data.target, data.classes, data.labels))


def group_scores(model: Model, weights: Weights, grouping: Grouping) -> list[GroupScore]:
    """One for each group, and a last one if some points have none."""
    is_test, is_wrong = model.experiment.data.is_test, model.wrong_points(weights)
    fires = (model.answers(weights) == 1) & (is_test if is_test.any() else True)
    names = [*grouping.names, *[""] * bool((grouping.labels == NO_GROUP).any())]
    labels = grouping.labels % len(names)
    counted = (~is_test, is_wrong & ~is_test, is_test, is_wrong & is_test, fires)
    columns = [np.bincount(labels[flags], minlength=len(names)).tolist() for flags in counted]
    return [GroupScore(*row) for row in zip(names, *columns, strict=True)]
