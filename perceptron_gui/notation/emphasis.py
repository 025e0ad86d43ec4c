"""The input whose term a summarised sum must write out, because the user points at it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

emphasised_input: ContextVar[int | None] = ContextVar("emphasised_input", default=None)


@contextmanager
def emphasising(place: int | None) -> Iterator[None]:
    token = emphasised_input.set(place)
    try:
        yield
    finally:
        emphasised_input.reset(token)
