"""Slow work other than training, kept off the window's thread."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from perceptron_gui.files.progress import Progress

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


class Background(QObject):
    """One job at a time. A new one cancels the one before, and only the newest is ever heard from."""

    started = Signal()
    progressed = Signal(float)  # from 0 to 1
    ended = Signal()  # done, failed or cancelled
    cancelled = Signal()
    failed = Signal(object)
    _finished = Signal(object, object, object)  # job, result, exception
    _asked = Signal(object, object, object)  # job, work, outcome

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""  # of the newest job, for the user
        self._wanted: _Job | None = None
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._reported_at = 0.0
        self._at_work: _Job | None = None
        self._finished.connect(self._deliver)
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
    ) -> None:
        """`work` runs on another thread, `done` on this one."""
        self._wanted, self.title = _Job(work, done), title
        self._delay.start(delay_ms)
        self.started.emit()

    @Slot()
    def _hand_over(self) -> None:
        if self._wanted is None:
            return
        self._jobs.put(self._wanted)
        if self._thread is None:
            self._thread = Thread(target=self._serve, name="background", daemon=True)
            self._thread.start()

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

    def shut_down(self) -> None:
        self._wanted = None
        if self._thread is not None:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None

    def _serve(self) -> None:
        while (job := self._jobs.get()) is not None:
            if job is self._wanted:
                self._perform(job)

    def _perform(self, job: _Job) -> None:
        def progress(share: float) -> None:
            if job is not self._wanted:
                raise Cancelled
            if perf_counter() - self._reported_at > BURST_SECONDS:
                # Waiting for the window lets it finish a frame without a fight for the interpreter.
                self.in_window(lambda: self.progressed.emit(share))
                self._reported_at = perf_counter()

        self._at_work, self._reported_at = job, perf_counter()
        try:
            self._finished.emit(job, job.work(progress), None)
        except Cancelled:
            pass
        except Exception as error:
            self._finished.emit(job, None, error)

    @Slot(object, object, object)
    def _deliver(self, job: _Job, result: object, error: Exception | None) -> None:
        if job is not self._wanted:
            return
        self._wanted = None
        self.ended.emit()
        if error is None:
            job.done(result)
        else:
            self.failed.emit(error)
