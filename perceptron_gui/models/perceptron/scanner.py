"""Makes the rule fast, by passing over the points that are safely right.

It looks at many points at once in floating point, and leaves every close case to the rule.
"""

from collections.abc import Generator, Iterable, Iterator

import numpy as np

from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.ratios import Ratios
from perceptron_gui.learning.signed import LARGEST_SUM, SAFE, signed_points
from perceptron_gui.models.perceptron import batch_rule, margin_rule, rule
from perceptron_gui.models.threshold_unit import Point, ThresholdUnit, UnitLearner, WholeWeights

FEW_NUMBERS = 256  # so few are gone through point by point faster than they are scanned
CROWDED = 8  # and so are more, where one point in so many is doubtful
FIRST_LOOK, LONGEST_LOOK = 256, 16_384  # points in one scan
FIRST_STRETCH, LONGEST_STRETCH = 32, 2048  # points that are handed over at once, where many are doubtful

Corrections = Generator[tuple[int, WholeWeights], None, WholeWeights]


class PerceptronLearner(UnitLearner):
    def __init__(self, model: ThresholdUnit) -> None:
        super().__init__(model)
        self._signed = signed_points(model.experiment)
        self._margin = None if model.margin is None else int(model.margin * self.scale * self.rows.scale)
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
            return self._learn(w, points)
        return self._scanning(w, epoch, first, stop)

    def _learn(self, w: WholeWeights, points: Iterable[Point]) -> Corrections:
        if self._margin is None:
            return rule.learn(w, points, self.rates, self.convention)
        return margin_rule.learn(w, points, self.rates, self._margin)

    def _scanning(
        self, w: WholeWeights, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeWeights]]:
        margin = self._margin or 0
        largest = self._signed.largest_sum(w) + (stop - first) * self._growth + margin
        safe = (
            margin / self.rows.scale + SAFE * (largest / self.rows.scale) if largest < LARGEST_SUM else None
        )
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
                w = yield from self._one_by_one(w, epoch, first, min(first + stretch, stop))
                first, stretch = first + stretch, min(2 * stretch, LONGEST_STRETCH)
            else:
                w = yield from self._learn(
                    w, [self.point(first, first if order is None else order.item(first))]
                )
                first += 1

    def _one_by_one(self, w: WholeWeights, epoch: int, first: int, stop: int) -> Corrections:
        """With two features, the usual case, the sum is written out, and right points are passed over here too."""
        if len(w) != 3:
            return (yield from self._learn(w, self.points(epoch, first, stop)))
        rows, one = self.schedule.rows(epoch, first, stop), self.rows.scale
        margin, w1, w2, bias = self._margin or 0, w[0], w[1], w[2] * one

        def doubtful() -> Iterator[Point]:
            columns = (*self.rows.take(rows).tolist(), self.targets[rows].tolist())
            for number, x1, x2, t in zip(range(first, stop), *columns, strict=True):
                s = w1 * x1 + w2 * x2 + bias
                if (s if t == 1 else -s) <= margin:
                    yield number, (x1, x2, one), t

        for correction in self._learn(w, doubtful()):
            w = correction[1]
            w1, w2, bias = w[0], w[1], w[2] * one
            yield correction
        return w


class BatchLearner(UnitLearner):
    """An epoch is one iteration. The rule only gets the points that have a part in it."""

    def __init__(self, model: ThresholdUnit) -> None:
        super().__init__(model)
        self._model = model

    def corrections(
        self, w: WholeWeights, epoch: int, first: int, stop: int
    ) -> Iterator[tuple[int, WholeWeights]]:
        model = self._model
        rows = model.causes(Ratios(w, self.scale), model.experiment.examples.training)
        if first < stop and len(rows):
            columns = [*self.rows.take(rows).tolist(), [self.rows.scale] * len(rows)]
            yield 0, batch_rule.learn(w, model.errors_at(rows), columns, self.rates)
