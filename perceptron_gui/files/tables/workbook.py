"""xlsx, xls and ods, through calamine."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.data.features import position_of
from perceptron_gui.files.tables.cells import CellKind, read_cell
from perceptron_gui.files.tables.extent import check_extent
from perceptron_gui.files.tables.grid import Block, SheetRow
from perceptron_gui.files.tables.layout import HEAD_ROWS

BLOCK_CELLS = 20_000

_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


@dataclass(frozen=True)
class SheetGrid:
    sheet: CalamineSheet
    is_sheet = True
    usual_mark = None
    delimiter = None

    def rows(self) -> Iterator[SheetRow]:
        if not self.sheet.height:
            return
        # calamine begins at the sheet's first row, but at the first column in use.
        rows: Iterator[list[Any]] = self.sheet.iter_rows(preserve_errors=True)
        for number, values in enumerate(rows, 1):
            if values.count("") < len(values):
                row = SheetRow(number, list(map(_as_text, values)))
                if not row.is_blank:
                    yield row

    def blocks(self, first: int, width: int, progress: Progress) -> Iterator[Block]:
        rows = (row for row in self.rows() if row.number >= first)
        while batch := list(islice(rows, BLOCK_CELLS // width)):
            yield Block.of(batch, width)
            progress(batch[-1].number / (self.sheet.total_height + 1))


def open_sheet(content: bytes, name: str | None, progress: Progress) -> tuple[SheetGrid, tuple[str, ...]]:
    """The named sheet, or else the first visible one that holds a table; and the names of all."""
    for share in _measuring(content):
        progress(share / 2)
    with _refusing_damage():
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    if not names:
        raise _damaged()
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    fallback = None
    for candidate in (visible or names) if name is None else [names[position_of(name, names)]]:
        with _refusing_damage():
            grid = SheetGrid(book.get_sheet_by_name(candidate, load_merged_cells=False))
        progress(1)
        if _holds_points(grid):
            return grid, names
        if fallback is None and grid.sheet.width > 1:
            fallback = grid
    return fallback or grid, names


def _holds_points(grid: SheetGrid) -> bool:
    """A cover sheet has only sentences, and pairs such as “Year, 2024”."""
    head = ([cell for cell in row.cells if cell] for row in islice(grid.rows(), HEAD_ROWS))
    return (
        sum(
            len(cells) > 2 or (len(cells) == 2 and read_cell(cells[0])[0] is CellKind.NUMBER)
            for cells in head
        )
        > 1
    )


def _measuring(content: bytes) -> Iterator[float]:
    """A generator, so that what `progress` raises is not mistaken for damage."""
    with _refusing_damage():
        yield from check_extent(content)


def _as_text(value: object) -> str:
    match value:
        case float():
            text = repr(value).removesuffix(".0")
            # A fourth decimal keeps 1.234 from being read as 1234.
            return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
        case bool():
            return str(value).upper()
        case CellError():
            return value.value
        case _:
            return str(value).replace("\n", " ")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise Problem("The workbook is protected by a password. Save a copy without one.") from None
    except (Problem, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception, and its class cannot be imported
        raise _damaged() from error


def _damaged() -> Problem:
    return Problem("The file is damaged, or is no workbook. Open it in a spreadsheet and save it again.")
