"""Recalls any step of a run, by replaying from the nearest checkpoint."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from perceptron_gui.learning.learner import Learner, State, Step

CHECKPOINT_BYTES = 24_000_000
AT_EACH_GAP = 1024  # checkpoints. It keeps the gap too small a share of the run to show in any picture
QUICK_REPLAY = 32  # so few iterations cost less to replay than to keep
_iterations = itemgetter(0)
Checkpoint = tuple[int, int, int, Any]  # a `State` as a plain tuple, which is quicker to make


@dataclass(frozen=True, eq=False)
class History:
    """A run up to its `newest` state. Any thread may read it while the recorder goes on."""

    learner: Learner
    newest: State
    _checkpoints: Sequence[Checkpoint]  # the recorder only adds later ones
    _recalled: dict[str, State]  # a cache, whose entries are right whoever wrote them

    def __len__(self) -> int:
        return self.newest.iterations

    def step(self, number: int) -> Step:
        learner, schedule = self.learner, self.learner.schedule
        if number == 0:
            start = learner.weights(self.state(0))
            return Step(0, 0, np.zeros(0, np.intp), start, start, start, False, 0, 0)
        epoch = (number - 1) // schedule.per_epoch
        began = self._recalled["epoch"]
        if began.iterations != epoch * schedule.per_epoch:
            began = self._recalled["epoch"] = self.state(epoch * schedule.per_epoch)
        before, after = self.state(number - 1), self.state(number)
        return Step(
            number=number,
            epoch=0 if schedule.by_hand else epoch + 1,
            rows=schedule.rows_of(number - 1),
            before=learner.weights(before),
            after=learner.weights(after),
            kept=learner.kept(after),
            corrected=after.corrections > before.corrections,
            updates=after.updates,
            mistakes_in_epoch=after.corrections - began.corrections,
        )

    def state(self, iterations: int) -> State:
        """The run as it was after that many iterations."""
        newest, checkpoints, recalled = self.newest, self._checkpoints, self._recalled["last"]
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
            state = deque(chain([state], self.replay(state, iterations)), maxlen=1)[0]
        recalled = self._recalled["last"] = state._replace(iterations=iterations)
        return recalled

    def next_correction(self, after: int) -> int | None:
        """The first recorded iteration past `after` that applied the rule."""
        state = self.state(after)
        if state.corrections >= self.newest.corrections:
            return None
        return next(self.replay(state, len(self))).iterations

    def outline(self, stop: int, count: int) -> list[State]:
        """At most `count` checkpoints, evenly taken from those up to `stop`, for drawing a whole run."""
        end = bisect_right(self._checkpoints, stop, key=_iterations)
        return list(map(State._make, self._checkpoints[: end : 2 ** (end // count).bit_length()]))

    def updates_by(self, iterations: int) -> int:
        """Updates at the last checkpoint up to there: exact in a short run, and quick."""
        return State(
            *self._checkpoints[bisect_right(self._checkpoints, iterations, key=_iterations) - 1]
        ).updates

    def replay(self, state: State, stop: int) -> Iterator[State]:
        """The run after each correction, from `state` on until `stop` iterations are done."""
        per_epoch, is_same = self.learner.schedule.per_epoch, self.learner.has_same_weights
        done, corrections, updates, memory = state
        for epoch in range(done // per_epoch, -(-stop // per_epoch)):
            earlier = epoch * per_epoch
            first, last = max(done - earlier, 0), min(stop - earlier, per_epoch)
            for place, new_memory in self.learner.corrections(memory, epoch, first, last):
                corrections, updates = corrections + 1, updates + (not is_same(memory, new_memory))
                memory = new_memory
                yield State(earlier + place + 1, corrections, updates, memory)


class Recorder:
    """Trains, and keeps a correction as a checkpoint if it lies at least a gap after the last one.

    The gap grows with the run. When checkpoints fill their memory, every other one is dropped.
    """

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self.newest = State(0, 0, 0, learner.start)
        self._checkpoints: list[Checkpoint] = [self.newest]
        self._recalled = {"last": self.newest, "epoch": self.newest}
        self._gap = 1
        self._capacity = max(CHECKPOINT_BYTES // (320 + 16 * len(learner.floats(self.newest))), 16)
        self._most_at_this_gap = min(AT_EACH_GAP, self._capacity)

    @property
    def history(self) -> History:
        return History(self._learner, self.newest, self._checkpoints, self._recalled)

    def record(self, stop: int) -> None:
        """Trains on until `stop` iterations are done, which must lie within the current epoch."""
        done, corrections, updates, memory = self.newest
        epoch, first = divmod(done, self._learner.schedule.per_epoch)
        earlier, reached, is_same = done - first, done, self._learner.has_same_weights
        due = self._checkpoints[-1][0] + self._gap
        self._recalled["last"] = self.newest  # the frame that shows the newest step will ask for both
        if not first:
            self._recalled["epoch"] = self.newest
        try:
            for place, new_memory in self._learner.corrections(memory, epoch, first, stop - earlier):
                reached = earlier + place + 1
                corrections += 1
                if not is_same(memory, new_memory):
                    updates += 1
                memory = new_memory
                if reached >= due:
                    self._checkpoints.append((reached, corrections, updates, memory))
                    if len(self._checkpoints) >= self._most_at_this_gap:
                        self._widen_gap()
                    due = reached + self._gap
            reached = stop
        finally:  # a diverging run keeps its last finite step
            self.newest = State(reached, corrections, updates, memory)

    def _widen_gap(self) -> None:
        if len(self._checkpoints) >= self._capacity:
            kept = self._checkpoints = self._checkpoints[::2]
            self._gap = max(self._gap, kept[-1][0] // len(kept))
        elif self._gap < QUICK_REPLAY:
            self._gap *= 2
        self._most_at_this_gap = min(len(self._checkpoints) + AT_EACH_GAP, self._capacity)
