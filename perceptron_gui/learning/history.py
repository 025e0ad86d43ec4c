"""Recalls any step of a run, by replaying from the nearest checkpoint."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from perceptron_gui.learning.learner import Learner, State, Step

CHECKPOINT_BYTES = 24_000_000
AT_EACH_GAP = 1024  # checkpoints. It keeps the gap too small a share of the run to show in any picture
QUICK_REPLAY = 32  # so few iterations cost less to replay than to keep

_iterations = itemgetter(0)


class History:
    """One thread may record while others read: nothing that has been recorded ever changes.
    Readers only share two hints, each of which is read once and is right whoever wrote it.

    A correction becomes a checkpoint if it lies at least `gap` iterations after the last one. The gap grows
    with the run. When checkpoints fill their memory, every other one is dropped, so a run of any length fits.
    """

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.newest = State(0, 0, 0, learner.start)
        # As plain tuples, which are quicker.
        self._checkpoints: list[tuple[int, int, int, Any]] = [self.newest]
        self._gap = 1
        self._capacity = max(CHECKPOINT_BYTES // (320 + 16 * len(learner.start)), 16)
        self._most_at_this_gap = min(AT_EACH_GAP, self._capacity)
        self._last_recalled = self.newest
        self._epoch_began = self.newest

    def __len__(self) -> int:
        return self.newest.iterations

    def record(self, stop: int) -> None:
        """Trains on until `stop` iterations are done, which must lie within the current epoch."""
        done, corrections, updates, weights = self.newest
        epoch, first = divmod(done, self.learner.schedule.per_epoch)
        earlier, reached = done - first, done
        due = self._checkpoints[-1][0] + self._gap
        try:
            for place, new_weights in self.learner.corrections(weights, epoch, first, stop - earlier):
                reached = earlier + place + 1
                corrections += 1
                if new_weights is not weights:
                    updates, weights = updates + 1, new_weights
                if reached >= due:
                    self._checkpoints.append((reached, corrections, updates, weights))
                    if len(self._checkpoints) >= self._most_at_this_gap:
                        self._widen_gap()
                    due = reached + self._gap
            reached = stop
        finally:  # a diverging run keeps its last finite step
            self.newest = State(reached, corrections, updates, weights)

    def _widen_gap(self) -> None:
        if len(self._checkpoints) >= self._capacity:
            kept = self._checkpoints = self._checkpoints[::2]
            self._gap = max(self._gap, kept[-1][0] // len(kept))
        elif self._gap < QUICK_REPLAY:
            self._gap *= 2
        self._most_at_this_gap = min(len(self._checkpoints) + AT_EACH_GAP, self._capacity)

    def step(self, number: int) -> Step:
        schedule = self.learner.schedule
        if number == 0:
            start = self.learner.readable(self.learner.start)
            return Step(0, 0, np.zeros(0, np.intp), start, start, False, 0, 0)
        epoch = (number - 1) // schedule.per_epoch
        began = self._epoch_began
        if began.iterations != epoch * schedule.per_epoch:
            began = self._epoch_began = self.state(epoch * schedule.per_epoch)
        before, after = self.state(number - 1), self.state(number)
        return Step(
            number=number,
            epoch=0 if schedule.by_hand else epoch + 1,
            rows=schedule.rows_of(number - 1),
            before=self.learner.readable(before.weights),
            after=self.learner.readable(after.weights),
            corrected=after.corrections > before.corrections,
            updates=after.updates,
            mistakes_in_epoch=after.corrections - began.corrections,
        )

    def state(self, iterations: int) -> State:
        """The run as it was after that many iterations."""
        newest, checkpoints, recalled = self.newest, self._checkpoints, self._last_recalled
        if not 0 <= iterations <= newest.iterations:
            raise IndexError(iterations)
        if iterations == newest.iterations:
            return newest
        later = bisect_right(checkpoints, iterations, key=_iterations)
        state = State(*checkpoints[later - 1])
        if state.iterations < recalled.iterations <= iterations:
            state = recalled
        # No replay is needed where the next correction is known to come later.
        quiet_count = (
            State(*checkpoints[later]).corrections - 1 if later < len(checkpoints) else newest.corrections
        )
        if state.corrections < quiet_count:
            for state in self.replay(state, iterations):  # noqa: B007, B020
                pass
        recalled = self._last_recalled = state._replace(iterations=iterations)
        return recalled

    def next_correction(self, after: int) -> int | None:
        """The first recorded iteration past `after` that applied the rule."""
        newest, state = self.newest, self.state(after)
        if state.corrections >= newest.corrections:
            return None
        return next(self.replay(state, newest.iterations)).iterations

    def outline(self, stop: int, count: int) -> list[State]:
        """At most `count` checkpoints, evenly taken from those up to `stop`, for drawing a whole run."""
        checkpoints = self._checkpoints
        end = bisect_right(checkpoints, stop, key=_iterations)
        return list(map(State._make, checkpoints[: end : 2 ** (end // count).bit_length()]))

    def updates_by(self, iterations: int) -> int:
        """Updates at the last checkpoint up to there: exact in a short run, and quick."""
        checkpoints = self._checkpoints
        return State(*checkpoints[bisect_right(checkpoints, iterations, key=_iterations) - 1]).updates

    def replay(self, state: State, stop: int) -> Iterator[State]:
        """The run after each correction, from `state` on until `stop` iterations are done."""
        per_epoch = self.learner.schedule.per_epoch
        done, corrections, updates, weights = state
        for epoch in range(done // per_epoch, -(-stop // per_epoch)):
            earlier = epoch * per_epoch
            first, last = max(done - earlier, 0), min(stop - earlier, per_epoch)
            for place, new_weights in self.learner.corrections(weights, epoch, first, last):
                corrections += 1
                updates += new_weights is not weights
                weights = new_weights
                yield State(earlier + place + 1, corrections, updates, weights)
