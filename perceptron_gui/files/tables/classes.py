"""The distinct values of a column: the classes of a target, or the words of an input."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables.cells import CellKind, distinct, folded, read_cell
from perceptron_gui.files.tables.column import Column

MAX_DISTINCT = 100

_NO_AND_YES = re.findall(
    r"(\S+)/(\S+)",
    "no/yes false/true nein/ja nej/ja falsch/wahr falsk/sand falskt/sandt ne/ano nepravda/pravda "
    "нет/да ложь/истина ложь/правда いいえ/はい 偽/真 ×/○ -/+",
)
_YES = {yes for _, yes in _NO_AND_YES}
_INITIALS_OF_YES_AND_NO = (("a", "n"), ("j", "n"), ("д", "н"))
_LOOKALIKES = str.maketrans("〇◯✕✖", "○○××")

# The same for all spellings of a class. Numbers sort by size, and before words.
Key = tuple[bool, float, str]

_class_counts = WeakKeyDictionary[Column, int]()


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]  # sorted, each as it is first spelled
    labels: Indices  # (rows,), into `names`


def classes_in(column: Column, rows: Flags) -> Classes | None:
    """Those of the flagged rows, or None if there are more than MAX_DISTINCT."""
    found: dict[Key, tuple[int, str]] = {}  # the order of appearance, and the spelling
    labels = []
    for start, cells in zip(column.starts, column.cells_by_block(), strict=True):
        spellings, positions = distinct(cells)
        used = start + np.flatnonzero(rows[start : start + len(cells)])
        positions = positions[used - start]
        first_row = np.full(len(spellings), len(rows))
        np.minimum.at(first_row, positions, used)
        label_of = np.zeros(len(spellings), np.intp)
        for position in np.argsort(first_row)[: np.count_nonzero(first_row < len(rows))]:
            row, spelling = first_row[position], spellings[position]
            key = _key(spelling, column.kinds[row], column.values[row])
            label_of[position] = found.setdefault(key, (len(found), _name(spelling, key)))[0]
            if len(found) > MAX_DISTINCT:
                return None
        labels.append(label_of[positions])
    in_order = [found[key] for key in sorted(found)]
    rank = np.argsort([appearance for appearance, _ in in_order])
    return Classes(tuple(name for _, name in in_order), rank[np.concatenate(labels)])


def class_count(column: Column) -> int:
    """How many different values it has. Any number over MAX_DISTINCT stands for many."""
    if column not in _class_counts:
        classes = classes_in(column, ~gaps_among_classes(column))
        _class_counts[column] = MAX_DISTINCT + 1 if classes is None else len(classes.names)
    return _class_counts[column]


def gaps_among_classes(column: Column) -> Flags:
    """The rows without a class. Beside a single other class, as in +/−, a dash is a class too."""
    gaps: Flags = column.kinds == CellKind.MISSING
    if not column.is_numeric:
        gaps |= column.kinds == CellKind.UNUSABLE
    if gaps.any() and (others := classes_in(column, ~gaps)) and len(others.names) == 1:
        gaps &= [folded(cell) != "-" for cells in column.cells_by_block() for cell in cells]
    return gaps


def firing_class(classes: Sequence[str]) -> int:
    """Of sorted classes: the one that says yes, or else the last."""
    words = tuple(map(word_of, classes))
    if words in _INITIALS_OF_YES_AND_NO:
        return 0
    return next((index for index, word in enumerate(words) if word in _YES), len(words) - 1)


def is_answer(name: str) -> bool:
    """Yes or no, true or false, 1, 0 or −1."""
    return with_opposite(name) is not None


def with_opposite(name: str) -> Classes | None:
    """Both classes for a single point whose class is an answer."""
    word, number = word_of(name), read_cell(name)[1]
    if number in (-1, 0, 1):
        is_signed = number == -1 or word.startswith("+")
        return Classes(("-1" if is_signed else "0", "1"), np.array([number == 1], np.intp))
    for pair in _NO_AND_YES:
        if word in pair:
            names = sorted(
                name if each == word else each.upper() if name.isupper() else each for each in pair
            )
            return Classes(tuple(names), np.array([names.index(name)]))
    return None


def find_class(classes: Sequence[str], label: str) -> int | None:
    """Where `label` stands among `classes`, however it is spelled. The exact spelling wins."""
    if label in classes:
        return classes.index(label)
    key = _key(label, *read_cell(label))
    return next((at for at, name in enumerate(classes) if _key(name, *read_cell(name)) == key), None)


def class_named(classes: Sequence[str], label: str) -> int:
    if (position := find_class(classes, label)) is None:
        raise Problem(
            "There is no class “{name}”. Choose from: {names}.", name=label, names=", ".join(classes)
        )
    return position


def _name(spelling: str, key: Key) -> str:
    """As it is spelled, except for a number with an exponent: NumPy writes 1 as 1.000000e+00."""
    is_word, number, _ = key
    return repr(number).removesuffix(".0") if not is_word and "e" in spelling.lower() else spelling.strip()


def _key(spelling: str, kind: int, value: float) -> Key:
    return (False, float(value), "") if kind == CellKind.NUMBER else (True, 0.0, word_of(spelling))


def word_of(spelling: str) -> str:
    return folded(spelling).translate(_LOOKALIKES).rstrip(".。")  # phone keyboards add a full stop
