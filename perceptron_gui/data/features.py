"""Feature maps: the terms that a model gets in place of the raw inputs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import mul
from typing import Any, TypeVar

import numpy as np

from perceptron_gui.base.problem import Problem

MAX_POWER = 6
MAX_FEATURES = 1024

Value = TypeVar("Value", bound=Any)


@dataclass(frozen=True)
class Term:
    """A product of inputs, or the sine of one. a²·b is `Term((0, 0, 1))`."""

    factors: tuple[int, ...]  # positions among the inputs, ascending
    sine: bool = False

    def product(self, inputs: Sequence[Value]) -> Value:
        return reduce(mul, (inputs[position] for position in self.factors))

    def of(self, inputs: Sequence[Any]) -> Any:
        """The term's value, for numbers or for whole columns."""
        product = self.product(inputs)
        return np.sin(np.asarray(product, dtype=float))[()] if self.sine else product

    @property
    def is_plain(self) -> bool:
        """Whether it is an input as it stands."""
        return len(self.factors) == 1 and not self.sine

    @property
    def powers(self) -> list[tuple[int, int]]:
        """(position, power) for each input in the product."""
        return list(Counter(self.factors).items())


def plain_terms(inputs: int) -> tuple[Term, ...]:
    return tuple(Term((position,)) for position in range(inputs))


def parse_features(text: str, inputs: Sequence[str]) -> tuple[Term, ...]:
    """Reads terms such as `b^2, c, a*b, sin(a)`. The text is matched, never evaluated."""
    terms = tuple(_parse_term(part.strip(), inputs) for part in text.split(","))
    if len(set(terms)) < len(terms):
        raise Problem("A feature is listed twice in “{text}”.", text=text)
    return terms


def _parse_term(text: str, inputs: Sequence[str]) -> Term:
    if text.casefold() in (name.casefold() for name in inputs):
        return Term((position_of(text, inputs),))
    if sine := re.fullmatch(r"sin\s*\((.*)\)", text, re.IGNORECASE):
        return Term((position_of(sine[1].strip(), inputs),), sine=True)
    factors: list[int] = []
    for factor in re.split("[*·]", text.replace("**", "^").replace("²", "^2").replace("³", "^3")):
        name, raised, power = (part.strip() for part in factor.partition("^"))
        if raised and power not in map(str, range(1, MAX_POWER + 1)):
            raise Problem(
                "The power in “{text}” must be a whole number from 1 to {limit}.", text=text, limit=MAX_POWER
            )
        factors += [position_of(name, inputs)] * int(power or 1)
    return Term(tuple(sorted(factors)))


def position_of(name: str, names: Sequence[str]) -> int:
    """Where `name` stands among `names`, in any letter case. The exact spelling wins."""
    if name in names:
        return names.index(name)
    for position, candidate in enumerate(names):
        if candidate.casefold() == name.casefold():
            return position
    raise Problem("There is no “{name}”. Choose from: {names}.", name=name, names=", ".join(names))
