"""Makes the rule fast, by passing over the points that are safely right.

It looks at many points at once in floating point, and leaves every close case to the rule.
"""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.signed import SAFE, signed_points
from perceptron_gui.models.perceptron import rule
from perceptron_gui.models.threshold_unit import ExactLearner, ThresholdUnit, WholeWeights

FEW_NUMBERS = 256  # so few are gone through point by point faster than they are scanned
CROWDED = 8  # and so are more, where one point in so many is doubtful
FIRST_LOOK, LONGEST_LOOK = 256, 16_384  # points in one scan
FIRST_STRETCH, LONGEST_STRETCH = 32, 2048  # points that are handed over at once, where many are doubtful
LARGEST_SUM = 10**300  # that floats can be trusted with


class PerceptronLearner(ExactLearner):
    def __init__(self, model: ThresholdUnit) -> None:
        super().__init__(model)
        self._signed = signed_points(model.experiment)
        # The most that one update adds to a sum:
        self._growth = 2 * self.rates[0] * self._signed.largest_sum(self._signed.whole.reach)
        self._few = FEW_NUMBERS // self._signed.x.shape[1]
        is_small = self.schedule.per_epoch <= self._few and model.experiment.order is Order.LISTED
        self._listed = list(self.points(0, 0, len(model.experiment.examples.training))) if is_small else []

    def corrections(
        self, w: WholeWeights, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeWeights]]:
        if stop - first <= self._few:
            points = self._listed[first:stop] or self.points(epoch, first, stop)
            return rule.learn(w, points, self.rates, self.convention)
        return self._scanning(w, epoch, first, stop)

    def _scanning(
        self, w: WholeWeights, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeWeights]]:
        largest = self._signed.largest_sum(w) + (stop - first) * self._growth
        safe = SAFE * largest / self._signed.whole.scale if largest < LARGEST_SUM else None
        rows = self.schedule.rows(epoch, 0, stop)
        order, signed = (None, self._signed.x[rows]) if isinstance(rows, slice) else (rows, self._signed.x)
        look, stretch = FIRST_LOOK, FIRST_STRETCH
        while first < stop:
            is_crowded = True
            if safe is not None:
                ahead = (
                    signed[first : first + look]
                    if order is None
                    else signed.take(order[first : first + look], 0)
                )
                doubtful = ahead.dot(np.array(w, float)) <= safe
                skipped = int(doubtful.argmax())
                if not doubtful[skipped]:
                    first, look, stretch = first + look, min(4 * look, LONGEST_LOOK), FIRST_STRETCH
                    continue
                is_crowded = skipped < 4 * CROWDED and int(np.count_nonzero(doubtful)) * CROWDED > look
                first, look = first + skipped, FIRST_LOOK
            if is_crowded:
                points = self.points(epoch, first, min(first + stretch, stop))
                first, stretch = first + stretch, min(2 * stretch, LONGEST_STRETCH)
            else:
                points = [self.point(first, first if order is None else order.item(first))]
                first += 1
            w = yield from rule.learn(w, points, self.rates, self.convention)
