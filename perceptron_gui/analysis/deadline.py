"""A limit on the time spent looking for an answer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

SECONDS = 5.0

_progress: ContextVar[Callable[[float], None] | None] = ContextVar("progress", default=None)


class OutOfTime(Exception):
    """The search has used up its time."""


@contextmanager
def reporting_to(progress: Callable[[float], None]) -> Iterator[None]:
    """Deadlines that begin in here tell `progress` the share of their time that is up. It cancels by raising."""
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)


class Deadline:
    def __init__(self) -> None:
        self._end, self._progress = time.monotonic() + SECONDS, _progress.get()

    def check(self) -> float:
        """Raises `OutOfTime` once the time is up. Until then, returns the seconds that are left."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise OutOfTime
        if self._progress is not None:
            self._progress(1 - left / SECONDS)
        return left
