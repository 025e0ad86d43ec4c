"""The one thread that trains.

Python runs one thread at a time, so a busy trainer would starve the window. The thread therefore
works for one short burst, reports, and then really blocks until the player asks for the next.
"""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from queue import SimpleQueue
from time import perf_counter

from PySide6.QtCore import QObject, QThread, Signal

from perceptron_gui.analysis.deadline import reporting_to
from perceptron_gui.playback.background import Cancelled
from perceptron_gui.playback.team import Team

BURST_SECONDS = 0.002
MAX_UNACKNOWLEDGED = 256
LONGEST_CHUNK = 2**17


class Way(Enum):
    EACH = auto()  # one signal after each iteration
    BULK = auto()
    PAST_ENDINGS = auto()  # in bulk, to a position that was reached before
    TO_MISTAKE = auto()


@dataclass(frozen=True)
class Burst:
    run: int  # comes back with every signal, so that stale ones can be dropped
    team: Team
    selected: int
    way: Way
    position: int
    goal: int


class ModelThread(QThread):
    # Iteration numbers can pass 2³¹, so they travel as Python objects.
    iterated = Signal(int, object)  # run, iteration
    rested = Signal(int, object, bool)  # run, iteration reached, whether the job is done
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._bursts: SimpleQueue[Burst | None] = SimpleQueue()
        self._chunk, self._chunk_run = 1, -1

    def submit(self, burst: Burst) -> None:
        self._bursts.put(burst)

    def shut_down(self) -> None:
        if self.isRunning():
            self.requestInterruption()
            self._bursts.put(None)
            self.wait()

    def run(self) -> None:
        with suppress(Cancelled), reporting_to(self._give_up_if_asked):
            self._serve()

    def _give_up_if_asked(self, _share: float) -> None:
        """A trainer may ask whether a line exists, and closing the window must not wait for the answer."""
        if self.isInterruptionRequested():
            raise Cancelled

    def _serve(self) -> None:
        while (burst := self._bursts.get()) is not None:
            try:
                reached, done = self._each(burst) if burst.way is Way.EACH else self._in_bulk(burst)
            except Exception as error:
                reached, done = burst.position, True
                self.failed.emit(error)
            self.rested.emit(burst.run, reached, done)

    def _each(self, burst: Burst) -> tuple[int, bool]:
        team, goal = burst.team, min(burst.goal, burst.position + MAX_UNACKNOWLEDGED)
        self._train_a_chunk(burst, goal)
        reached = min(len(team), goal)
        for iteration in range(burst.position + 1, reached + 1):
            self.iterated.emit(burst.run, iteration)
        return reached, reached == len(team) and team.halted

    def _train_a_chunk(self, burst: Burst, goal: int) -> None:
        """Its length adapts until it takes about one burst's time."""
        team = burst.team
        if burst.run != self._chunk_run:
            self._chunk, self._chunk_run = 1, burst.run
        began, stop = perf_counter(), min(goal, len(team) + self._chunk)
        team.reach(stop) if burst.way is Way.PAST_ENDINGS else team.train(stop)
        if stop < goal:
            spare = BURST_SECONDS / (perf_counter() - began + 1e-9)
            self._chunk = max(1, min(int(self._chunk * min(spare, 4)), LONGEST_CHUNK))

    def _in_bulk(self, burst: Burst) -> tuple[int, bool]:
        team = burst.team
        self._train_a_chunk(burst, burst.goal)
        if len(team) == burst.goal and burst.way is Way.PAST_ENDINGS:
            team.train(burst.goal + 1)  # a run may only show that it has diverged when it tries the next step
        if burst.way is Way.TO_MISTAKE:
            mistake = team.trainers[burst.selected].history.next_correction(burst.position)
            if mistake is not None:
                return mistake, True
        may_go_on = burst.way is Way.PAST_ENDINGS and team.can_go_on
        return min(len(team), burst.goal), len(team) >= burst.goal or (team.halted and not may_go_on)
