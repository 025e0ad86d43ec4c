"""Which column is the target, and its classes."""

import re

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables.cells import CellKind, folded
from perceptron_gui.files.tables.classes import MAX_DISTINCT, Classes, class_count, classes_in, with_opposite
from perceptron_gui.files.tables.column import FEW_CLASSES
from perceptron_gui.files.tables.defaults import holds_names, holds_remarks, numbers_the_rows
from perceptron_gui.files.tables.places import cut_short, listed
from perceptron_gui.files.tables.rows import quoted_cell, refuse_cells
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.typos import doubtful_classes, misspelled_answers
from perceptron_gui.learning.experiment import MAX_CLASSES

MAX_NUMBERED_CLASSES = 20

_TARGET_HEADING = re.compile(
    r"[yt]|target|label|class|out(put)?|klasse|ziel|mål|třída|cíl|класс|цель|クラス|正解"
)


def default_target(table: Table, numeric_target: bool | None, inputs: list[int]) -> int:
    """The last column, unless another is named as the target, or is more likely to hold the classes."""
    columns = _possible_targets(table, inputs)
    numeric = [column for column in columns if table.is_numeric(column)] or columns
    if numeric_target:
        columns = numeric
    first, last = columns[0], columns[-1]
    named = [column for column in columns if _is_named_as_target(table, column)]
    if not numeric_target and _holds_labels(table, last):
        if not table.is_numeric(last):
            return named[-1] if named and holds_names(table, last) else last
        return first if named == [first] else last  # further in, “class” may be a school class
    if named:
        return named[-1]
    if numeric_target:
        return last
    if holds_classes(table, last):  # such as three years, which give way only to words
        columns = [column for column in columns if not table.is_numeric(column)]
    likely = _likely_classes(table, columns, ends=[first])
    if numeric_target is False and not holds_classes(table, last):
        likely += _likely_classes(table, columns, ends=columns)
    return likely[0] if likely else numeric[-1]


def notes_on_default_target(table: Table, target: int, inputs: list[int]) -> list[Problem]:
    """Names the other columns that could as well be the target."""
    if _is_named_as_target(table, target) and target == len(table.headings) - 1:
        return []
    columns, notes = _possible_targets(table, inputs), []
    heading, last = table.headings[target], columns[-1]
    if target != last and holds_measurements(table, last) and not _is_named_as_target(table, target):
        notes.append(
            Problem(
                "The target is “{column}”, as “{last}” holds no classes. "
                "To predict “{last}”, treat the target as numbers to fit (--numeric-target).",
                column=heading,
                last=table.headings[last],
            )
        )
    ends = [columns[0], last] if holds_classes(table, target) else columns
    if others := [table.headings[at] for at in _likely_classes(table, columns, ends) if at != target]:
        notes.append(
            Problem(
                "The target is “{column}”. You could as well choose (--target): {names}.",
                column=heading,
                names=listed(others),
            )
        )
    return notes


def holds_measurements(table: Table, position: int) -> bool:
    """Whether a target is numbers to fit, unless the user says which it is."""
    count = class_count(table.columns[position])
    if not table.is_numeric(position) or count == 1 < len(table):
        return False
    return not (_holds_labels(table, position) or (count <= FEW_CLASSES and holds_classes(table, position)))


def holds_classes(table: Table, position: int) -> bool:
    """Numbers are classes if they repeat, or are as small and whole as labels are."""
    column = table.columns[position]
    count, rows = class_count(table.columns[position]), column.filled
    if not column.is_numeric:
        return 1 < count < min(rows, MAX_DISTINCT + 1) or 0 < count == rows <= FEW_CLASSES
    if 1 < count <= min(MAX_CLASSES, (rows + 1) // 2):
        return True
    if not (0 < count <= FEW_CLASSES and column.is_whole) or count == 1 < rows:
        return False
    return count == 2 or bool(np.abs(column.numbers).max(initial=0) <= (count if count == rows else 9))


def target_classes(table: Table, position: int, rows: Flags) -> Classes:
    heading, column = table.headings[position], table.columns[position]
    count = int(np.count_nonzero(rows))
    if column.is_numeric:
        refuse_cells(table, position, rows & (column.kinds >= CellKind.UNUSABLE))
        words = rows & (column.kinds == CellKind.WORD)
        numbers = column.values[rows & (column.kinds == CellKind.NUMBER)]
        if 3 * np.count_nonzero(words) < count and (numbers != numbers[:1]).any():
            refuse_cells(table, position, words)  # too rare to be a class beside the numbers
    classes = classes_in(column, rows)
    if classes is not None and len(classes.names) == 1:
        if count == 1 and (both := with_opposite(classes.names[0])):
            return both
        raise Problem(
            "Every usable row has the class “{name}” in the column “{column}”. "
            "Add rows of a second class, or choose another target (--target).",
            name=cut_short(classes.names[0]),
            column=heading,
        )
    if classes is not None and holds_classes(table, position):
        return classes
    if column.is_numeric and not table.columns[-1].filled:
        raise Problem(
            "The column “{empty}” is empty. Fill in the classes, "
            "or treat “{column}” as numbers to fit (--numeric-target).",
            empty=table.headings[-1],
            column=heading,
        )
    if column.is_numeric:
        raise Problem(
            "The column “{column}” holds too many different numbers to be classes. "
            "Treat it as numbers to fit (--numeric-target).",
            column=heading,
        )
    raise Problem(
        "The column “{column}” holds too many different words to be classes. "
        "Choose another target (--target).",
        column=heading,
    )


def notes_on_typos(table: Table, position: int, rows: Flags, classes: Classes) -> tuple[Problem, ...]:
    """Refuses a plain typing error, and points to those that could be real classes."""

    def rows_with(labels: list[int]) -> Indices:
        return np.flatnonzero(rows)[np.isin(classes.labels, labels)]

    if misspelled := misspelled_answers(classes):
        raise Problem(
            "{cell} looks like a typing error, as it would be a third class. "
            "Correct the cell, or empty it to leave the row out.",
            cell=quoted_cell(table, rows_with(misspelled)[0], position),
        )
    if not (doubtful := doubtful_classes(classes)):
        return ()
    note = Problem(
        "Check for a typing error, as this is rare in the column “{column}”: {names} ({place}).",
        column=table.headings[position],
        names=cut_short(", ".join(classes.names[label] for label in doubtful)),
        place=table.place_of(rows_with(doubtful)),
    )
    return (note,)


def _possible_targets(table: Table, inputs: list[int]) -> list[int]:
    """All but empty columns, chosen inputs, row numbers, and names or remarks at either end."""
    every = list(range(len(table.headings)))
    columns = [column for column in every if table.columns[column].filled and column not in inputs]
    for end in (0, -1):
        while (
            len(columns) + len(inputs) > 2 and len(columns) > 1 and _describes_rows(table, columns[end], end)
        ):
            del columns[end]
    return columns or every


def _describes_rows(table: Table, position: int, end: int) -> bool:
    if holds_remarks(table, position) or numbers_the_rows(table, position):
        return True
    is_class = holds_classes(table, position) and (end == -1 or _is_named_as_target(table, position))
    return holds_names(table, position) and not is_class


def _is_named_as_target(table: Table, position: int) -> bool:
    heading, is_last = folded(table.headings[position]), position == len(table.headings) - 1
    if heading == "y" and not is_last and "x" in map(folded, table.headings[:position]):
        return False  # a coordinate
    if heading == "t":  # may be the time
        return is_last or class_count(table.columns[position]) == 2
    return bool(_TARGET_HEADING.fullmatch(heading))


def _holds_labels(table: Table, position: int) -> bool:
    """Classes as people name them: words, two numbers, or small whole numbers."""
    column = table.columns[position]
    if not holds_classes(table, position):
        return False
    if not column.is_numeric or class_count(column) == 2:
        return True
    return column.is_whole and bool(np.abs(column.numbers).max(initial=0) <= MAX_NUMBERED_CLASSES)


def _likely_classes(table: Table, columns: list[int], ends: list[int]) -> list[int]:
    """Those with a few repeated values. Except at `ends`, three or more numbers are rather a count."""

    def is_likely(position: int) -> bool:
        column = table.columns[position]
        count = class_count(column)
        repeats = 1 < count <= min(MAX_NUMBERED_CLASSES, column.filled / 2)
        return repeats and (position in ends or not column.is_numeric or count == 2)

    return sorted(filter(is_likely, columns), key=lambda at: class_count(table.columns[at]) > FEW_CLASSES)
