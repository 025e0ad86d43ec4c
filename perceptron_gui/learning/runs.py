"""Any number of runs on one timeline. One that has ended stays where it is while the others go on."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from perceptron_gui.learning.learner import Ending, Outcome
from perceptron_gui.learning.trainer import FOR_EVER, Run, Trainer


def _is_unfinished(ending: Ending | None) -> bool:
    return ending is not None and ending.outcome in (Outcome.CYCLE, Outcome.LIMIT)


@dataclass(frozen=True)
class Runs:
    each: tuple[Run, ...] = ()
    stops: tuple[tuple[int, ...], ...] = ()  # each run's length, whenever they were told to go on

    def __getitem__(self, index: int) -> Run:
        return self.each[index]

    def iteration(self, index: int, position: int) -> int:
        """Where a run stands at a position, however far the runs were taken afterwards."""
        at = bisect_left(self.stops, position, key=max)
        return min(position, self.stops[at][index] if at < len(self.stops) else len(self.each[index]))

    @property
    def length(self) -> int:
        return max(map(len, self.each))

    @property
    def halted(self) -> bool:
        return all(run.halted for run in self.each)

    @property
    def can_go_on(self) -> bool:
        """Whether more training could show something new."""
        return any(_is_unfinished(run.ending) and run.obstacle is None for run in self.each)


class Trainers:
    def __init__(self, each: Iterable[Trainer] = ()) -> None:
        self.each = list(each)
        self._stops: list[tuple[int, ...]] = []

    @property
    def runs(self) -> Runs:
        return Runs(tuple(trainer.run for trainer in self.each), tuple(self._stops))

    @property
    def length(self) -> int:
        return max(self._lengths)

    def train(self, stop: int = FOR_EVER) -> Self:
        for trainer in self.each:
            trainer.train(stop)
        return self

    def reach(self, position: int) -> Self:
        """Trains to a position, past whatever endings lie on the way."""
        while self.train(position).length < position and self._can_go_on:
            self._go_on()
        return self

    @property
    def _lengths(self) -> tuple[int, ...]:
        return tuple(map(len, self.each))

    @property
    def _can_go_on(self) -> bool:
        """Not if the last try got nowhere, as with a limit of 0 epochs on an empty sheet."""
        return any(_is_unfinished(each.ending) for each in self.each) and self._stops[-1:] != [self._lengths]

    def _go_on(self) -> None:
        self._stops.append(self._lengths)
        for trainer in self.each:
            if (ending := trainer.ending) and (_is_unfinished(ending) or ending.outcome in trainer.passed):
                trainer.go_on()
