"""Slow work other than training, kept off the window's thread."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from perceptron_gui.base.progress import Progress

Result = TypeVar("Result")
BURST_SECONDS = 0.01

# A thread that wants the interpreter waits this long for it, and a frame wants it hundreds of times.
sys.setswitchinterval(0.0002)


class Cancelled(BaseException):
    """Raised inside a job when it reports progress that nobody waits for any more."""


@dataclass(frozen=True, eq=False)
class _Job:
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]


class Background(QObject):
    """One job at a time. A new one cancels the one before, and only the newest is ever heard from."""

    started = Signal()
    progressed = Signal(float)  # from 0 to 1
    ended = Signal()  # done, failed or cancelled
    cancelled = Signal()
    failed = Signal(object)
    _finished = Signal(object, object)  # job, outcome
    _asked = Signal(object, object, object)  # job, work, outcome

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""  # of the newest job, for the user
        self._wanted: _Job | None = None
        self._executor = ThreadPoolExecutor(1, "background")
        self._reported_at, self._is_shut_down, self._is_awaited = 0.0, False, False
        self._at_work: _Job | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._asked.connect(self._answer)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._hand_over)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        delay_ms: int = 0,
        title: str = "",
        failed: Callable[[Exception], object] | None = None,
        wait_seconds: float = 0,
    ) -> None:
        """`work` runs on another thread, `done` on this one: at once, if it takes less than `wait_seconds`."""
        self._wanted, self.title = _Job(work, done, failed or self.failed.emit), title
        self.started.emit()
        self._delay.stop()
        self._hand_over(wait_seconds) if wait_seconds else self._delay.start(delay_ms)

    @Slot()
    def _hand_over(self, wait_seconds: float = 0) -> None:
        if (job := self._wanted) is None or self._is_shut_down:
            return
        self._is_awaited = wait_seconds > 0
        outcome = self._executor.submit(self._perform, job)
        is_done = self._is_awaited and wait([outcome], wait_seconds).done
        self._is_awaited = False
        if is_done:
            self._deliver(job, outcome)
        else:
            outcome.add_done_callback(partial(self._finished.emit, job))

    def in_window(self, work: Callable[[], Result]) -> Result:
        """For a job: has the window's thread do a piece that only it may do, such as painting."""
        job, outcome = self._at_work, Future[Result]()
        self._asked.emit(job, work, outcome)
        while not wait([outcome], timeout=0.02).done:
            if job is not self._wanted:
                raise Cancelled
        return outcome.result()

    @Slot(object, object, object)
    def _answer(self, job: _Job, work: Callable[[], Any], outcome: Future[Any]) -> None:
        if job is self._wanted:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    def cancel(self) -> None:
        if self._wanted is not None:
            self._wanted = None
            self.cancelled.emit()
            self.ended.emit()

    def stop(self) -> None:
        """Gives the job up, and waits until it has ended."""
        self._wanted = None
        self._executor.shutdown()
        self._executor = ThreadPoolExecutor(1, "background")  # it has no thread until it is used

    def shut_down(self) -> None:
        self._is_shut_down = True
        self.stop()

    def report(self, share: float) -> None:
        """The `Progress` of the job that is at work."""
        if self._at_work is not self._wanted:
            raise Cancelled
        if perf_counter() - self._reported_at > BURST_SECONDS and not self._is_awaited:
            # Waiting for the window lets it finish a frame without a fight for the interpreter.
            self.in_window(lambda: self.progressed.emit(share))
            self._reported_at = perf_counter()

    def _perform(self, job: _Job) -> Any:
        if job is not self._wanted:
            raise Cancelled
        self._at_work, self._reported_at = job, perf_counter()
        return job.work(self.report)

    @Slot(object, object)
    def _deliver(self, job: _Job, outcome: Future[Any]) -> None:
        if job is not self._wanted:
            return
        self._wanted = None
        self.ended.emit()
        error = outcome.exception()
        job.failed(error) if isinstance(error, Exception) else job.done(outcome.result())
