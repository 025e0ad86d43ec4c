"""The points with the numbers t that the outputs are to reach."""

from functools import lru_cache

import numpy as np

from perceptron_gui.base.arrays import Floats, Indices, Rows
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.examples import WIDE, Examples
from perceptron_gui.data.rescaling import Scale
from perceptron_gui.data.whole_numbers import rescaled_column

LARGEST_DATA = 1e100


class Points:
    """Features x (points, features) with their targets t (points, outputs)."""

    def __init__(self, x: Floats, t: Floats) -> None:
        self.x, self.t = x, t

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Rows) -> "Points":
        return Points(self.x[rows], self.t[rows])


class Targets:
    """What there is to learn, shared between experiments that differ only in their settings."""

    def __init__(
        self,
        examples: Examples,
        columns: tuple[int, ...],
        positive: int | None,
        codes: tuple[int, int],
        scales: tuple[Scale, ...],
    ) -> None:
        data = examples.data
        if scales:
            t = np.column_stack(list(map(rescaled_column, data.values.T[list(columns)], scales)))
        elif columns:
            t = data.values[:, columns]
        elif data.classes:
            firing = np.arange(len(data.classes)) if positive is None else [positive]
            t = np.array(codes, float)[np.equal.outer(data.labels, firing).astype(np.intp)]
        else:
            raise Problem("These points have no classes. Choose a column of numbers to fit.")
        t.flags.writeable = False
        self.largest_input = max(1.0, *examples.largest)
        if max(self.largest_input, np.abs(t).max(initial=0.0)) > LARGEST_DATA:
            raise Problem(
                "These numbers are too large for gradient descent. Choose units that make them smaller."
            )
        self.all = Points(examples.by_rows if examples.x.shape[1] > WIDE else examples.x, t)
        self.training = self.all[examples.training] if len(data.test_rows) else self.all
        self.test = self.all[data.test_rows]

    @cached_property
    def are_probabilities(self) -> bool:
        return bool(((self.all.t >= 0) & (self.all.t <= 1)).all())


recent_targets = lru_cache(maxsize=4)(Targets)


def classes_from(outputs: Floats, cut: float) -> Indices:
    """(points,): whether a single output fires, or which of several is the largest."""
    return (outputs[:, 0] >= cut).astype(np.intp) if outputs.shape[1] == 1 else outputs.argmax(axis=1)
