"""How long work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], None]  # is told the share that is done, and cancels by raising


def unwatched(share: float) -> None:
    pass


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Reports one stage's 0 to 1 as `start` to `end` of the whole job."""
    return lambda share: progress(start + (end - start) * share)
