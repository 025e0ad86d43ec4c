"""A table as it stands in the file, before any column is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of
from perceptron_gui.data.dataset import MAX_COLUMNS, MAX_ROWS
from perceptron_gui.files.tables.cells import MARKS, marks_shown
from perceptron_gui.files.tables.column import Column
from perceptron_gui.files.tables.grid import Block, Grid
from perceptron_gui.files.tables.layout import HEAD_ROWS, TableLayout, find_layout, no_rows
from perceptron_gui.files.tables.limits import too_many_columns, too_many_rows
from perceptron_gui.files.tables.places import place


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    headings: tuple[str, ...]  # all different, and none empty
    columns: tuple[Column, ...]
    row_numbers: Indices  # as the user sees them in the file
    unheaded: frozenset[int]  # columns whose cell in the row of headings is empty
    has_headings: bool  # or else they are x1, x2, …
    notes: tuple[Problem, ...]  # what the file holds besides the table
    sheets: tuple[str, ...] = ()
    sheet: str | None = None  # None for text
    encoding: str | None = None  # None for a workbook and for pasted text

    def __len__(self) -> int:
        return len(self.row_numbers)

    def cell(self, row: int, column: int) -> str:
        return self.columns[column].cell(row)

    def is_numeric(self, column: int) -> bool:
        return self.columns[column].is_numeric

    def place_of(self, rows: Sequence[int] | Indices) -> Problem:
        return place(self.row_numbers[rows], in_sheet=self.sheet is not None)


def table_in(grid: Grid, name: str, decimal_mark: str | None, progress: Progress) -> Table:
    if decimal_mark not in (None, *MARKS):
        raise Problem("The decimal mark must be a point or a comma, not “{mark}”.", mark=decimal_mark)
    layout = find_layout(list(islice(grid.rows(), HEAD_ROWS)), grid.delimiter)
    blocks, overlong = _read_blocks(grid, layout, part_of(progress, 0, 0.4))
    row_numbers = np.concatenate([block.numbers for block in blocks])
    notes = _notes_on_rows(layout, overlong, grid.is_sheet)

    written, texts = [], []
    for position, heading in enumerate(layout.headings or [""] * layout.width):
        text = [block.columns[position] for block in blocks]
        if heading or _is_half_full(text, len(row_numbers)):
            written.append(heading)
            texts.append(text)
        elif any(map(str.strip, text)):
            rows = np.concatenate([_filled_rows(block, position) for block in blocks])
            notes.append(
                Problem(
                    "Left out, as cells under no heading in a mostly empty column: {place}.",
                    place=place(rows, grid.is_sheet),
                )
            )
    if len(texts) > MAX_COLUMNS:
        raise too_many_columns()
    if not texts:
        raise no_rows()

    marks = [decimal_mark] * len(texts) if decimal_mark else _decimal_marks(texts, grid)
    done = count(1)

    def after_block() -> None:
        progress(0.4 + 0.6 * next(done) / (len(texts) * len(blocks)))

    columns = tuple(Column.read(text, mark, after_block) for text, mark in zip(texts, marks, strict=True))
    unheaded = frozenset(index for index, heading in enumerate(written) if layout.headings and not heading)
    return Table(
        name, _distinct_names(written), columns, row_numbers, unheaded, bool(layout.headings), tuple(notes)
    )


def _read_blocks(grid: Grid, layout: TableLayout, progress: Progress) -> tuple[list[Block], list[int]]:
    """The blocks that hold rows, and the numbers of the rows with too many cells."""
    blocks: list[Block] = []
    overlong: list[int] = []
    rows = 0
    for block in grid.blocks(layout.first, layout.width, progress):
        overlong += block.overlong
        rows += len(block.numbers)
        if rows + len(overlong) > MAX_ROWS:
            raise too_many_rows()
        if len(block.numbers):
            blocks.append(block)
    if not blocks:
        raise no_rows()
    return blocks, overlong


def _notes_on_rows(layout: TableLayout, overlong: list[int], in_sheet: bool) -> list[Problem]:
    notes = []
    if layout.skipped:
        where = place(layout.skipped, in_sheet)
        notes.append(Problem("Left out, as a title or a remark above the data: {place}.", place=where))
    if layout.numbers_as_headings:
        where = place([layout.numbers_as_headings], in_sheet)
        notes.append(Problem("Taken as headings, although they are numbers: {place}.", place=where))
    if overlong:
        where = place(overlong, in_sheet)
        notes.append(
            Problem("Left out, for having more cells than the table has columns: {place}.", place=where)
        )
    return notes


def _is_half_full(text: Sequence[str], rows: int) -> bool:
    return 2 * sum(block.split("\n").count("") for block in text) <= rows and any(map(str.strip, text))


def _filled_rows(block: Block, column: int) -> Indices:
    return block.numbers[[bool(cell.strip()) for cell in block.columns[column].split("\n")]]


def _decimal_marks(texts: Sequence[Sequence[str]], grid: Grid) -> list[str | None]:
    """For each column, the mark that it shows itself, or else the one that the other columns agree on."""
    if grid.is_sheet:
        return [None] * len(texts)  # cells stored as numbers do not show the mark of those typed as text
    shown = [marks_shown(text) for text in texts]
    in_file = set().union(*shown)
    marks: list[str | None] = []
    for text, own in zip(texts, shown, strict=True):
        if evidence := own or in_file:
            marks.append(min(evidence) if len(evidence) == 1 else None)
        else:
            marks.append(None if any("," in block for block in text) else grid.usual_mark)
    return marks


def _distinct_names(headings: Sequence[str]) -> tuple[str, ...]:
    names: list[str] = []
    for position, heading in enumerate(headings, 1):
        name = stem = heading or f"x{position}"
        suffixes = count(2)
        while name in names or (name != heading and name in headings):
            name = f"{stem} ({next(suffixes)})"
        names.append(name)
    return tuple(names)
