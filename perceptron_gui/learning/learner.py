"""What the history asks of a learning rule, and the records that pass between them."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.schedule import Schedule


class Outcome(StrEnum):
    CONVERGED = "converged"
    CYCLE = "cycle"
    STUCK = "stuck"
    DIVERGED = "diverged"
    LIMIT = "limit"


class Curve(StrEnum):
    """A figure that is noted at the end of each epoch."""

    MISTAKES = "mistakes"
    LOSS = "loss"
    TEST_LOSS = "test loss"
    WRONG = "wrong"  # the share of training points that are wrong, from 0 to 1
    TEST_WRONG = "test wrong"
    LAST_WRONG = "last wrong"  # like WRONG, for the last weights where others are kept to answer


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    repeats: int = 0  # in a cycle, the epoch that began with the same weights


class State(NamedTuple):
    """A run after some iterations. `memory` is in the learner's own form, and never changes in place."""

    iterations: int
    corrections: int  # iterations that applied the rule. For the perceptron, its mistakes
    updates: int  # those of them that changed the weights
    memory: Any  # the weights, and whatever else the rule carries along


@dataclass(frozen=True, eq=False)
class Step:
    """One iteration, for every view to show. Number 0 is the start, where no point is presented."""

    number: int
    epoch: int  # from 1; 0 at the start, and where points are picked by hand
    rows: Indices  # the points presented
    before: Weights
    after: Weights
    kept: Weights  # those that answer afterwards: `after`, unless the best or the average is kept
    corrected: bool
    updates: int  # so far
    mistakes_in_epoch: int  # so far

    @cached_property
    def updated(self) -> bool:
        return self.before != self.after


class Diverged(Exception):
    """The next iteration would leave the numbers that can be calculated with."""


Anchors = Mapping[int, Weights]  # the weights that a run is known to have had after so many iterations


class Stopping(ABC):
    """Watches one run, epoch by epoch."""

    def __init__(self) -> None:
        self.curves: dict[Curve, list[float]] = defaultdict(list)

    @abstractmethod
    def ending(self, epoch: int, state: State) -> Ending | None:
        """Called once at the end of each epoch, counted from 1."""

    def is_enough(self, epoch: int, state: State) -> bool:
        """Whether a run that nobody has set a limit for should stop here, as more epochs cannot help."""
        return False


class Learner(Protocol):
    """The same memory and iterations always give the same result, on any thread."""

    @property
    def schedule(self) -> Schedule: ...

    @property
    def start(self) -> Any: ...

    def corrections(self, memory: Any, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Any]]:
        """Works through iterations `first` to `stop` − 1 of an epoch, all counted from 0.

        Yields (iteration, new memory) wherever the rule applies.
        """

    def has_same_weights(self, before: Any, after: Any, /) -> bool: ...

    def weights(self, state: State) -> Weights: ...

    def kept(self, state: State) -> Weights:
        """The weights that answer."""

    def floats(self, state: State) -> Floats:
        """Like `weights`, but quick and rounded, for drawing."""
