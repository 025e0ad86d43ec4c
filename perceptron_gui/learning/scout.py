"""Runs ahead of the perceptron, and passes over the points that are safely right.

It looks at many points at once in floating point, and never decides a close case.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from struct import Struct
from typing import Any

import numpy as np

from perceptron_gui.learning.bundle import Bundle
from perceptron_gui.learning.exact import Rows
from perceptron_gui.learning.schedule import Schedule
from perceptron_gui.learning.signed import SAFE, SignedPoints

Whole = tuple[int, ...]
Point = tuple[int, int, int, Any]  # iteration, t as 0 or 1, x₁ and x₂ in whole numbers
Points = Iterable[Point]

FEW_NUMBERS = 768  # so few are gone through point by point faster than they are scanned
CROWDED = 8  # and so are more, where one point in so many is doubtful
FIRST_LOOK, LONGEST_LOOK = 256, 16_384  # points in one scan
FIRST_STRETCH, LONGEST_STRETCH = 32, 2048  # points that are handed over at once, in a crowd
LARGEST_SUM = 10**300  # that floats can be trusted with


class Scout:
    def __init__(self, points: SignedPoints, schedule: Schedule, rate: int) -> None:
        self._points, self._schedule = points, schedule
        self._t = points.should_fire.view(np.uint8)
        self._growth = rate * points.largest_sum(points.whole.reach)  # the most that an update adds to a sum
        self._few = FEW_NUMBERS // points.x.shape[1]

    def stretches(self, weights: Callable[[], Whole], epoch: int, first: int, stop: int) -> Iterable[Points]:
        """Runs of points. Those between them are right under the `weights` of the moment."""
        if stop - first <= self._few:
            return [self._stretch(epoch, first, stop)]
        largest = self._points.largest_sum(weights()) + (stop - first) * self._growth
        if largest < LARGEST_SUM:
            return self._doubtful(weights, SAFE * largest / self._points.whole.scale, epoch, first, stop)
        starts = range(first, stop, LONGEST_STRETCH)
        return (self._stretch(epoch, start, min(start + LONGEST_STRETCH, stop)) for start in starts)

    def _doubtful(
        self, weights: Callable[[], Whole], safe: float, epoch: int, first: int, stop: int
    ) -> Iterator[Points]:
        """Each stretch begins with a point whose margin is not above `safe`.

        There is a scan for each mistake, so each NumPy call here is the one that starts quickest.
        """
        signed, t, point = self._points.x, self._t.item, self._points.whole.point
        rows = self._schedule.rows(epoch, 0, stop)
        order, signed = (None, signed[rows]) if isinstance(rows, slice) else (rows, signed)
        w, safe_margin = np.empty(signed.shape[1]), np.array(safe)
        pack, into = Struct(f"{len(w)}d").pack_into, w.data
        look, stretch = FIRST_LOOK, FIRST_STRETCH
        while first < stop:
            pack(into, 0, *weights())  # w[:] = weights()
            end = first + look
            ahead = signed[first:end] if order is None else signed.take(order[first:end], axis=0)
            doubtful = (ahead.dot(w) <= safe_margin).tobytes()
            skipped = doubtful.find(True)
            if skipped < 0:
                first, look, stretch = end, min(4 * look, LONGEST_LOOK), FIRST_STRETCH
                continue
            first += skipped
            if skipped < 4 * CROWDED and doubtful.count(True) * CROWDED > look:
                yield self._stretch(epoch, first, min(first + stretch, stop))
                first, stretch = first + stretch, min(2 * stretch, LONGEST_STRETCH)
            else:
                row = first if order is None else order.item(first)
                x = point(row)
                yield ((first, t(row), x[0], x[1] if len(x) == 2 else Bundle(x[1:])),)
                first += 1
            look = FIRST_LOOK

    def _stretch(self, epoch: int, first: int, stop: int) -> Points:
        rows = self._schedule.rows(epoch, first, stop)
        if isinstance(rows, slice) and len(self._t) <= self._few:
            return self._listed[rows]
        return self._fetch(range(first, stop), rows)

    @cached_property
    def _listed(self) -> list[Point]:
        return list(self._fetch(range(len(self._t)), slice(None)))

    def _fetch(self, iterations: range, rows: Rows) -> Points:
        columns = self._points.whole.take(rows)
        x2 = columns[1].tolist() if len(columns) == 2 else map(Bundle, columns[1:].T.tolist())
        return zip(iterations, self._t[rows].tolist(), columns[0].tolist(), x2, strict=True)
