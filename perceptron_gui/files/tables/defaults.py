"""Which columns are the inputs and the names, unless the user chooses."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables.cells import folded
from perceptron_gui.files.tables.classes import class_count, classes_in, gaps_among_classes, is_answer
from perceptron_gui.files.tables.column import Column
from perceptron_gui.files.tables.limits import MAX_WORDS
from perceptron_gui.files.tables.places import cut_short
from perceptron_gui.files.tables.table import Table

_ID_HEADING = re.compile(
    r"((.*[ _.-])?(id|nr|idx)|no|index)\.?|row([ _.]?(id|names?|number))?|unnamed: \d+|#|№( ?п/п)?"
    r"|number|nummer|zeile|række|č\.|číslo|pořadí|номер|(出席)?番号"
)
_REMARKS_HEADING = re.compile(
    r"notes|remarks?|comments?|(be|an)merkung(en)?|kommentar(er?)?|bemærkning(er)?|poznámk[ay]"
    r"|примечани[ея]|комментари[ий]|備考|メモ"
)
_WORDS_IN_A_NAME = 5


def default_names(table: Table, used: Sequence[int]) -> int | None:
    unused = (position for position in range(len(table.headings)) if position not in used)
    return next((position for position in unused if holds_names(table, position)), None)


def default_inputs(table: Table, used: Sequence[int]) -> list[int]:
    """Measurements and yes/no answers. Without measurements, other words too, and at last a count."""
    free = [at for at, column in enumerate(table.columns) if at not in used and column.filled]
    numeric = [at for at in free if table.is_numeric(at)]
    measured = [at for at in numeric if not numbers_the_rows(table, at)]
    words = [
        at for at in free if not table.is_numeric(at) and _fits(table, at) and not holds_remarks(table, at)
    ]
    answers = [at for at in words if _holds_answers(table.columns[at])]
    if measured:
        return sorted(measured + answers)
    words = [at for at in words if not holds_names(table, at) and not table.columns[at].code]
    return words or [at for at in numeric if not _has_id_heading(table, at)]


def why_left_out(table: Table, position: int) -> Problem:
    heading, column = table.headings[position], table.columns[position]
    if not column.filled:
        return Problem("The column “{column}” is left out, as it is empty.", column=heading)
    if column.code:
        return Problem(
            "The column “{column}” is left out, as it holds codes such as “{text}”.",
            column=heading,
            text=cut_short(column.code),
        )
    if column.is_numeric and _has_id_heading(table, position):
        return Problem("The column “{column}” is left out, as it numbers the rows.", column=heading)
    if column.is_numeric:
        return Problem(
            "The column “{column}” is left out, as it seems to number the rows. "
            "To use it, choose it as an input (--inputs).",
            column=heading,
        )
    if not _fits(table, position):
        return Problem("The column “{column}” is left out, as it holds words.", column=heading)
    return Problem(
        "The column “{column}” is left out, as it holds words. To use it, choose it as an input (--inputs).",
        column=heading,
    )


def holds_names(table: Table, position: int) -> bool:
    """Short texts in most rows, nearly all different. The first block of rows is enough to tell."""
    column = table.columns[position]
    if column.is_numeric or column.code or 2 * column.filled <= len(table) or holds_remarks(table, position):
        return False
    cells = [cell for cell in map(str.strip, next(column.cells_by_block())) if cell]
    is_short = sum(len(cell.split()) for cell in cells) <= _WORDS_IN_A_NAME * len(cells)
    return is_short and 4 * len(set(cells)) > 3 * len(cells) and not _holds_answers(column)


def holds_remarks(table: Table, position: int) -> bool:
    return not table.is_numeric(position) and bool(
        _REMARKS_HEADING.fullmatch(folded(table.headings[position]))
    )


def numbers_the_rows(table: Table, position: int) -> bool:
    column = table.columns[position]
    if not (column.is_numeric and (position == 0 or _has_id_heading(table, position)) and column.is_whole):
        return False
    numbers = column.numbers
    steps = np.count_nonzero(numbers[1:] - 1 == numbers[:-1])  # a difference could overflow
    if _has_id_heading(table, position):  # where tables were joined, the count begins again
        return bool(3 * steps >= 2 * len(numbers) or len(np.unique(numbers)) == len(numbers))
    counts = len(numbers) > 3 and numbers[0] in (0, 1) and steps == len(numbers) - 1
    return bool(counts) and not _begins_with_variables(table)


def _has_id_heading(table: Table, position: int) -> bool:
    words = re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", table.headings[position])  # PassengerId
    if position == 0:  # further in, “price index” and “votes no” are measurements
        words = re.sub(r"(?i).*[ _.-](?=no|index)", "", words)
    return position in table.unheaded or bool(_ID_HEADING.fullmatch(folded(words)))


def _begins_with_variables(table: Table) -> bool:
    """Such as x1 and x2, or a and b. In a short exercise, the first may well be 1, 2, 3, 4."""
    if not table.has_headings:
        return len(table) < 10
    first, second = (*table.headings, "")[:2]
    return first[:-1] == second[:-1] and second[-1:] == chr(ord(first[-1]) + 1)


def _holds_answers(column: Column) -> bool:
    if class_count(column) > 2 or 2 * column.filled < len(column.kinds):
        return False
    words = classes_in(column, ~gaps_among_classes(column))
    return words is not None and all(map(is_answer, words.names))


def _fits(table: Table, position: int) -> bool:
    """Whether there is room for an input for each of its words."""
    return class_count(table.columns[position]) <= max(MAX_WORDS + 1 - len(table.headings), 2)
