"""Inputs of 0 and 1, made from words. The name of such an input says how it was made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_gui.base.arrays import Flags
from perceptron_gui.files.tables.classes import Classes, firing_class, is_answer, with_opposite

_TWO_WORDS = re.compile(r"(.+) \((.+) = 0, (.+) = 1\)")


@dataclass(frozen=True)
class WordInput:
    heading: str  # of the column of words
    words: tuple[str, ...]
    one: int  # which of the words gives 1


def inputs_from(heading: str, words: Classes) -> list[tuple[str, Flags]]:
    """One named input for two words, and else one for each word."""
    names, labels = words.names, words.labels
    if len(names) == 1 and is_answer(names[0]) and (both := with_opposite(names[0])):
        names, labels = both.names, labels + both.labels[0]
    if len(names) == 2:
        one = firing_class(names)
        return [(f"{heading} ({names[1 - one]} = 0, {names[one]} = 1)", labels == one)]
    return [(f"{heading} = {word}", labels == label) for label, word in enumerate(names)]


def word_input(name: str, columns: Sequence[str]) -> WordInput | None:
    """How the input of that name among `columns` was made, or None if not from words."""
    if two := _TWO_WORDS.fullmatch(name):
        return WordInput(two[1], (two[2], two[3]), 1)
    heading, _, word = name.rpartition(" = ")
    if not heading:
        return None
    start = f"{heading} = "
    words = tuple(column.removeprefix(start) for column in columns if column.startswith(start))
    return WordInput(heading, words, words.index(word))
