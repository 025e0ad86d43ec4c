"""Any number of runs on one timeline. One that has ended stays where it is while the others go on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.trainer import FOR_EVER, Run, Trainer

_UNFINISHED = (Outcome.CYCLE, Outcome.LIMIT)


@dataclass(frozen=True)
class Runs:
    each: tuple[Run, ...] = ()

    def __getitem__(self, index: int) -> Run:
        return self.each[index]

    @property
    def length(self) -> int:
        return max(map(len, self.each))

    @property
    def halted(self) -> bool:
        return all(run.halted for run in self.each)

    @property
    def can_go_on(self) -> bool:
        """Whether more training could show something new."""
        return any(run.ending and run.ending.outcome in _UNFINISHED for run in self.each)


class Trainers:
    def __init__(self, each: Iterable[Trainer] = ()) -> None:
        self.each = list(each)

    @property
    def runs(self) -> Runs:
        return Runs(tuple(trainer.run for trainer in self.each))

    @property
    def length(self) -> int:
        return max(map(len, self.each))

    def train(self, stop: int = FOR_EVER) -> Self:
        for trainer in self.each:
            trainer.train(stop)
        return self

    def reach(self, position: int) -> Self:
        """Trains to a position that was reached before, past whatever endings lie on the way."""
        while self.train(position).length < position and self.runs.can_go_on:
            self.go_on()
        return self

    def go_on(self) -> None:
        for trainer in self.each:
            ending = trainer.run.ending
            if ending and (ending.outcome in _UNFINISHED or ending.outcome in trainer.passed):
                trainer.go_on()
