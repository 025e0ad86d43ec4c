"""Makes the rule fast, by passing over the points that are safely right.

It looks at many points at once in floating point, and leaves every close case to the rule.
The rule gets int64 where no sum can overflow, and Python's integers otherwise.
"""

from collections.abc import Generator, Iterator

import numpy as np

from perceptron_gui.learning.class_points import class_points
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.ratios import WholeNumbers, largest_whole, whole_type
from perceptron_gui.models.exact_learner import ExactLearner
from perceptron_gui.models.multiclass import rule

FEW_POINTS = 12  # so few are gone through one by one faster than they are scanned
CROWDED = 6  # and so are more, where one point in so many is doubtful
FIRST_LOOK, LONGEST_LOOK = 16, 4096  # points in one scan
STRETCH = 64  # points that are handed over at once, where many are doubtful
MANY_WEIGHTS = 2000  # with more, a point costs the rule about as much as a scan


class MulticlassLearner(ExactLearner):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        self._points = class_points(experiment.examples)
        self.start = np.array(self.start, whole_type(self.largest_start)).reshape(-1, len(self.rates))
        self._rates: dict[type, WholeNumbers] = {
            kind: np.array(self.rates, kind) for kind in (object, whole_type(self.rates[0]))
        }
        self._stretch = STRETCH if self.start.size <= MANY_WEIGHTS else 1
        self._always_changes = not experiment.convention.fixed_offset  # the biases, at least

    def has_same_weights(self, before: WholeNumbers, after: WholeNumbers, /) -> bool:
        return not self._always_changes and np.array_equal(before, after)

    def corrections(
        self, w: WholeNumbers, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeNumbers]]:
        look, largest = FIRST_LOOK, largest_whole(w)  # from here on, only a bound
        while first < stop:
            count = stop - first
            if count > FEW_POINTS:
                rounded, lead = self._points.rounded(w, largest)
                while first < stop:
                    rows = self.schedule.rows(epoch, first, min(first + look, stop))
                    doubtful = self._points.doubtful(rounded, lead, rows)
                    if found := int(np.count_nonzero(doubtful)):
                        break
                    first, look = first + look, min(look + look // 2, LONGEST_LOOK)
                else:
                    return
                first += int(doubtful.argmax())
                count = min(self._stretch if found * CROWDED > look else 1, stop - first)
                look = max(look // 2 if found > 1 else look, FIRST_LOOK)
            growth = count * self.largest_change
            if whole_type((largest + growth) * self._points.reach) is object:
                largest = largest_whole(w)
            largest += growth
            w = yield from self._learn(w, largest, epoch, first, first + count)
            first += count

    def _learn(
        self, w: WholeNumbers, largest: int, epoch: int, first: int, stop: int
    ) -> Generator[tuple[int, WholeNumbers], None, WholeNumbers]:
        kind = whole_type(largest * self._points.reach)
        rows = self.schedule.rows(epoch, first, stop)
        x, t = self._points.exactly(rows, kind), self._points.labels[rows].tolist()
        return rule.learn(
            w.astype(kind, copy=False), zip(range(first, stop), x, t, strict=True), self._rates[kind]
        )
