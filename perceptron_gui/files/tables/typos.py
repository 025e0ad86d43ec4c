"""Finds typing errors that would be read as classes of their own."""

from difflib import SequenceMatcher

import numpy as np

from perceptron_gui.files.tables.classes import Classes, is_answer, word_of

MAX_TYPOS = 5  # a class of more rows is taken to be meant


def doubtful_classes(classes: Classes) -> list[int]:
    """Those that may be typing errors: a rare third class, or one spelled much like a commoner one."""
    counts = np.bincount(classes.labels, minlength=len(classes.names))
    second, first = np.sort(counts)[-2:]

    def is_doubtful(name: str, count: int) -> bool:
        commoner = (classes.names[label] for label in np.flatnonzero(counts >= 3 * count))
        resembles = any(_likeness(name, other) > 0.8 for other in commoner)
        if len(counts) == 2:
            return resembles and count == 1  # “separable” resembles “inseparable” too
        is_rare = count == 1 < first or (count <= MAX_TYPOS and 10 * count <= second)
        return resembles or is_rare

    return [label for label, name in enumerate(classes.names) if is_doubtful(name, counts[label])]


def misspelled_answers(classes: Classes) -> list[int]:
    """Plain typing errors, such as yse among yes and no, or 11 among 0 and 1."""
    answers = [name for name in classes.names if is_answer(name)]
    others = [label for label, name in enumerate(classes.names) if name not in answers]
    if len(answers) != 2 or not set(others) <= set(doubtful_classes(classes)):
        return []  # the target is more than a choice between two
    return [label for label in others if any(_likeness(classes.names[label], name) > 0.6 for name in answers)]


def _likeness(name: str, other: str) -> float:
    """The share of letters in common, in any order, as swapped letters are a common error."""
    return SequenceMatcher(a=word_of(name), b=word_of(other)).quick_ratio()
