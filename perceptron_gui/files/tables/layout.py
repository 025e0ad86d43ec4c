"""Finds the headings and the first row of data, among titles, comments and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_high

from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_COLUMNS
from perceptron_gui.files.tables.cells import CellKind, folded, read_cell, read_cells
from perceptron_gui.files.tables.column import mostly_numbers
from perceptron_gui.files.tables.grid import SheetRow
from perceptron_gui.files.tables.limits import MAX_WIDTH, too_many_columns

HEAD_ROWS = 120  # the layout is found from this many rows

_YEARS = range(1800, 2100)
_UNIT = re.compile(r"[(\[].*[)\]]|(in )?([kcdmµμ]?[mgls][²³23]?|°[cf]?|%|€|h|min|km/h|m/s)|:?-+:?")
_RULE = re.compile(r"[-=:+|\s]+")  # as under the headings of a Markdown table


@dataclass(frozen=True)
class TableLayout:
    headings: list[str] | None  # as written
    first: int  # the number of the first row of data
    width: int
    skipped: list[int]  # the numbers of the titles and the like
    numbers_as_headings: int | None = None  # the number of a row of headings that could be taken for data


@dataclass(frozen=True)
class _Line:
    row: SheetRow
    words: dict[int, str] = field(default_factory=dict)  # by column, folded
    numbers: dict[int, float] = field(default_factory=dict)

    @staticmethod
    def of(row: SheetRow) -> "_Line":
        line, cells = _Line(row), row.cells[:MAX_WIDTH]
        kinds, values = read_cells("\n".join(cell.replace("\n", "\r") for cell in cells), ".")
        for column, (cell, kind, value) in enumerate(
            zip(cells, kinds.tolist(), values.tolist(), strict=False)
        ):
            if kind == CellKind.WORD:
                line.words[column] = folded(cell)
            elif kind != CellKind.MISSING:
                line.numbers[column] = value
        return line

    @property
    def filled(self) -> dict[int, str | float]:
        return {**self.words, **self.numbers}


class _Body:
    """What a row of data looks like, judged by the lower half of the first rows."""

    def __init__(self, lines: Sequence[_Line]) -> None:
        fullest = max(len(line.filled) for line in lines[len(lines) // 2 :])
        full = [line for line in lines if 2 * len(line.filled) > fullest] or lines
        lower = full[len(full) // 2 :]
        filled = Counter(column for line in lower for column in line.filled)
        words = Counter(column for line in lower for column in line.words)
        self.columns = sorted(column for column, count in filled.items() if 2 * count >= len(lower)) or [0]
        self.numeric = {column for column in self.columns if mostly_numbers(filled[column], words[column])}
        self.width = median_high(len(line.row.cells) for line in lower)
        self.filled_width = median_high(max(line.filled, default=0) + 1 for line in lower)
        self._lines = lines
        self._seen = Counter(cell for line in lines for cell in line.filled.items())

    def is_wide(self, line: _Line) -> bool:
        """Whether it is wide enough to be more than a title."""
        return len(line.filled) >= max(len(self.columns) / 2, min(2, len(self.columns)))

    def has_label(self, line: _Line) -> bool:
        """Whether its last cell recurs, as a class does."""
        return self._recurs(line, self.columns[-1])

    def is_data(self, line: _Line) -> bool:
        """Whether it is certainly a row of data."""
        has_numbers = self.numeric <= line.numbers.keys()
        return self.is_wide(line) and has_numbers and not self.is_heading(line)

    def is_heading(self, line: _Line) -> bool:
        if not self.numeric:
            return 2 * sum(self._recurs(line, column) for column in self.columns) < len(self.columns)
        if self.has_label(line) and any(cell.strip()[:1].isdigit() for cell in line.row.cells):
            return False  # data with a typing error
        words, numbers = (len(self.numeric & cells.keys()) for cells in (line.words, line.numbers))
        return words >= max(numbers, 1) or self._counts_the_columns(line)

    def _counts_the_columns(self, line: _Line) -> bool:
        """Such as “0, 1, 2” or “2023, 2024, class”, above a column of classes that it does not belong to."""
        numbers = list(line.numbers.values())
        counts = len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
        labels = [count for (column, _), count in self._seen.items() if column == self.columns[-1]]
        is_only_unique_label = labels.count(1) == 1 and len(labels) > 2 and not self.has_label(line)
        if not counts or len(line.filled) <= 2:
            return False
        return (
            is_only_unique_label
            or (len(numbers) > 2 and numbers[0] in _YEARS and not self.has_label(line))
            or self.columns[-1] in self.numeric & line.words.keys()
            or self._is_from_pandas(line)
        )

    def _is_from_pandas(self, line: _Line) -> bool:
        """pandas numbers unnamed columns from 0, and writes a point in every float below."""
        below = [other.row.cells[0] for other in self._lines if other is not line]
        return line.row.cells[0] == "0" and len(below) > 3 and all("." in cell for cell in below)

    def _recurs(self, line: _Line, column: int) -> bool:
        return self._seen[column, line.filled.get(column, "")] > 1


def find_layout(head: Sequence[SheetRow], delimiter: str | None) -> TableLayout:
    if not head:
        raise no_rows()
    lines = [_Line.of(row) for row in head]
    if _states_the_size(lines):
        del lines[0]
    body = _Body(lines)
    if len(body.columns) > MAX_COLUMNS:
        raise too_many_columns()
    if _is_sideways([line for line in lines if body.is_wide(line)]):
        raise Problem(
            "The table seems to have one column for each point, but it needs one row for each. "
            "Transpose it in a spreadsheet. If the rows are the points already, add a row of headings."
        )
    above = lines[: next((index for index, line in enumerate(lines) if body.is_data(line)), len(lines))]
    candidates = [line for line in above if body.is_wide(line) and body.is_heading(line)]
    if not candidates:
        first = next((line for line in lines if body.numeric & line.numbers.keys()), lines[0]).row.number
        width = max(body.width, body.filled_width)
        return TableLayout(
            None, first, min(width, MAX_WIDTH), [row.number for row in head if row.number < first]
        )

    # In a table of words, any later candidate is data. Otherwise a tie goes to the one nearest the data.
    header = (
        max(reversed(candidates), key=lambda line: _heading_score(line, body))
        if body.numeric
        else candidates[0]
    )
    below = [line for line in lines if line.row.number > header.row.number]
    data = [
        line.row for line in below if not (line.row.number <= above[-1].row.number and _is_remark(line, body))
    ]
    if not data:
        raise no_rows()
    headings = _headings(header.row, data, body, delimiter)
    left_out = (row for row in head if row.number < data[0].number and row is not header.row)
    skipped = [row.number for row in left_out if not _RULE.fullmatch("".join(row.cells))]
    doubtful = header.row.number if len(header.numbers) >= len(header.words) else None
    return TableLayout(headings, data[0].number, len(headings), skipped, doubtful)


def _states_the_size(lines: Sequence[_Line]) -> bool:
    """Whether the first line counts the rows and inputs below it, as “150,4,setosa,…” in scikit-learn."""
    first, last, below = lines[0], lines[-1], len(lines) - 1
    if first.numbers.keys() != {0, 1}:
        return False
    rows, columns = first.numbers.values()
    has_rows = rows == below or rows > below == HEAD_ROWS - 1
    return has_rows and len(last.filled) - columns in (0, 1) and len(last.numbers) > 2


def _is_sideways(lines: Sequence[_Line]) -> bool:
    """Fewer rows than columns, each begun by its own word, and the last with repeated values as of classes."""
    if len(lines) < 2 or len({line.words.get(0) for line in lines} - {None}) < len(lines):
        return False
    first, last = lines[0], lines[-1]
    values = [value for column, value in last.filled.items() if column]
    if len(values) < len(lines) or 2 * len(set(values)) > len(values) + 1:
        return False
    if not last.numbers:  # words below rows of numbers
        return any(len(line.numbers) == len(values) for line in lines)
    return len(first.numbers) == len(last.numbers) == len(values)


def _heading_score(line: _Line, body: _Body) -> tuple[int, bool, bool, bool]:
    """Counts the different cells that are no units. A row above the headings repeats names of groups."""
    names = {cell for cell in line.filled.values() if not _UNIT.fullmatch(str(cell))}
    is_mostly_words = len(line.words) > len(line.numbers)
    return min(len(names), len(body.columns)), not body.has_label(line), is_mostly_words, not line.numbers


def _is_remark(line: _Line, body: _Body) -> bool:
    """Units or a rule, between the headings and the data."""
    if not body.numeric:
        return not line.filled
    return not line.numbers and not body.has_label(line)


def _headings(header: SheetRow, data: Sequence[SheetRow], body: _Body, delimiter: str | None) -> list[str]:
    headings = [" ".join(cell.replace("\ufeff", "").split()) for cell in header.cells]
    headings = [re.sub(r"^'(.+)'$", r"\1", heading) for heading in headings]
    if any(headings[MAX_WIDTH:]):
        raise too_many_columns()
    headings[0] = headings[0].removeprefix("# ")
    # Between commas, a cell too many is more likely a decimal comma.
    if delimiter != "," and body.filled_width == len(headings) + 1 and _has_row_names(data):
        headings.insert(0, "")  # R and pandas leave out the heading above their row names
    if body.filled_width > len(headings):
        raise Problem(
            "Line {header} has fewer headings ({headings}) than the lines below have cells ({cells}). "
            "Give each column a heading. With decimal commas, put semicolons between the cells.",
            header=header.number,
            headings=len(headings),
            cells=body.filled_width,
        )
    return headings[:MAX_WIDTH]


def _has_row_names(data: Sequence[SheetRow]) -> bool:
    names = [row.cells[0] for row in data]
    counted = any(names == [str(first + row) for row in range(len(names))] for first in (0, 1))
    return counted or (
        len(set(names)) == len(names) and all(read_cell(name)[0] is CellKind.WORD for name in names)
    )


def no_rows() -> Problem:
    return Problem("The table has no rows of data. It needs one row for each point, below the headings.")
