"""The one thread that trains, and the only one that touches a trainer.

Python runs one thread at a time, so a busy trainer would starve the window. The thread therefore
works for one short burst, reports, and then really blocks until the player asks for the next.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum, auto
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from perceptron_gui.analysis.deadline import reporting_to
from perceptron_gui.learning.runs import Runs, Trainers
from perceptron_gui.playback.background import Cancelled

BURST_SECONDS = 0.005
MAX_UNACKNOWLEDGED = 256
LONGEST_CHUNK = 2**17


class Advance(Enum):
    EACH = auto()  # one signal after each iteration
    BULK = auto()
    PAST_ENDINGS = auto()  # in bulk, to a position that was reached before
    TO_MISTAKE = auto()


@dataclass(frozen=True)
class Burst:
    command: int  # its number comes back with every signal, so that stale ones can be dropped
    trainers: Trainers
    selected: int
    advance: Advance
    position: int
    goal: int
    goes_on: bool  # past the ending at which the runs stand


class ModelThread(QObject):
    # Iteration numbers can pass 2³¹, so they travel as Python objects.
    recorded = Signal(object, object)  # the trainers, and their runs so far
    iterated = Signal(int, object)  # command, iteration
    rested = Signal(int, object, bool)  # command, iteration reached, whether the job is done
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1, "model")  # its thread starts with the first burst
        self._is_shut_down = False
        self._chunk, self._chunk_command = 1, -1

    def submit(self, burst: Burst) -> None:
        if not self._is_shut_down:
            self._executor.submit(self._perform, burst)

    def shut_down(self) -> None:
        self._is_shut_down = True
        self._executor.shutdown()

    def _give_up_if_shut_down(self, _share: float) -> None:
        """A trainer may ask whether a line exists, and closing the window must not wait for the answer."""
        if self._is_shut_down:
            raise Cancelled

    def _perform(self, burst: Burst) -> None:
        try:
            with reporting_to(self._give_up_if_shut_down):
                reached, is_done = self._report(burst, self._train(burst))
        except Exception as error:
            reached, is_done = burst.position, True
            self.failed.emit(error)
        self.rested.emit(burst.command, reached, is_done)

    def _train(self, burst: Burst) -> Runs:
        """One chunk, whose length adapts until it takes about one burst's time."""
        trainers, is_restoring = burst.trainers, burst.advance is Advance.PAST_ENDINGS
        if burst.goes_on:
            trainers.reach(trainers.length + 1)
        if burst.command != self._chunk_command:
            self._chunk, self._chunk_command = 1, burst.command
        began, stop = perf_counter(), min(burst.goal, trainers.length + self._chunk)
        for end in (stop - 1, stop):  # so that the window need not replay the step before the newest
            trainers.reach(end) if is_restoring else trainers.train(end)
        if stop < burst.goal:
            spare = BURST_SECONDS / (perf_counter() - began + 1e-9)
            self._chunk = max(1, min(int(self._chunk * min(spare, 4)), LONGEST_CHUNK))
        elif is_restoring:
            trainers.train(stop + 1)  # a run may only show that it has diverged when it tries the next step
        return trainers.runs

    def _report(self, burst: Burst, runs: Runs) -> tuple[int, bool]:
        run = runs[burst.selected]
        if run.ending and not run.model.is_exact and burst.position < len(run) <= burst.goal:
            run.model.conclude(run.ending, run.last_step, None)  # its slow part is then cached for the window
        self.recorded.emit(burst.trainers, runs)
        reached, history = min(runs.length, burst.goal), run.history
        if burst.advance is Advance.EACH:
            for iteration in range(burst.position + 1, reached + 1):
                self.iterated.emit(burst.command, iteration)
            return reached, reached == runs.length and runs.halted
        if burst.advance is Advance.TO_MISTAKE and (
            mistake := history.next_correction(min(burst.position, len(history)))
        ):
            return mistake, True
        may_go_on = burst.advance is Advance.PAST_ENDINGS and runs.can_go_on
        return reached, reached == burst.goal or (runs.halted and not may_go_on)
