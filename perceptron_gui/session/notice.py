"""A message that appears in place, with what can be done about it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Offer:
    """A button beside a message."""

    text: str
    take: Callable[[], object]


@dataclass(frozen=True)
class Notice:
    text: str
    tone: str = "warning"
    offers: tuple[Offer, ...] = ()
