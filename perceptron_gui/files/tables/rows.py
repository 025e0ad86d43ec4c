"""Which rows can be used, and the refusal of a cell that should be a number."""

import re

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables.cells import CellKind, folded
from perceptron_gui.files.tables.classes import gaps_among_classes
from perceptron_gui.files.tables.places import cut_short
from perceptron_gui.files.tables.table import Table

_TOTAL = re.compile(
    r"((grand )?totals?|sum|mean|average|summe|gesamt|mittelwert|durchschnitt|i alt|gennemsnit"
    r"|итого|всего|сумма|среднее|celkem|součet|průměr|合計|平均|σ|∑|ø):?"
)
_FOOT_ROWS = 4


def complete_rows(table: Table, chosen: list[int], numeric: list[int]) -> tuple[Flags, list[Problem]]:
    """The rows with a value in every chosen column, and notes on the others."""
    rows, notes = np.ones(len(table), bool), []
    if totals := _rows_of_totals(table):
        rows[totals] = False
        notes.append(Problem("Left out, as a total or an average: {place}.", place=table.place_of(totals)))
    for position in chosen:
        column = table.columns[position]
        gaps = rows & (
            column.kinds == CellKind.MISSING if position in numeric else gaps_among_classes(column)
        )
        if gaps.any():
            rows &= ~gaps
            notes.append(
                Problem(
                    "Left out, for having no value in the column “{column}”: {place}.",
                    column=table.headings[position],
                    place=table.place_of(np.flatnonzero(gaps)),
                )
            )
    if not rows.any():
        raise Problem(
            "No row is complete. {reason} Fill in the cells, or choose other columns.", reason=notes[-1]
        )
    return rows, notes


def _rows_of_totals(table: Table) -> list[int]:
    """The last rows, as far as they begin with a word such as Total that no other row begins with."""
    foot = range(len(table))[:0:-1][:_FOOT_ROWS]
    totals = []
    for row in foot:
        name = table.cell(row, 0)
        if _TOTAL.fullmatch(folded(name)):
            if sum(cells.count(name) for cells in table.columns[0].cells_by_block()) <= 1:
                totals.append(row)
        elif all(column.kinds[row] != CellKind.MISSING for column in table.columns):
            break
    return totals[::-1]


def numbers_in(table: Table, position: int, rows: Flags) -> Floats:
    column = table.columns[position]
    refuse_cells(table, position, rows & (column.kinds != CellKind.NUMBER))
    return column.values[rows]


def quoted_cell(table: Table, row: int, column: int) -> Problem:
    return Problem(
        "“{text}” ({place}, column “{column}”)",
        text=cut_short(table.cell(row, column)),
        place=table.place_of([row]),
        column=table.headings[column],
    )


def refuse_cells(table: Table, column: int, faulty: Flags) -> None:
    """Names the first of the flagged cells, which should have been a number."""
    if not faulty.any():
        return
    row = int(faulty.argmax())
    cell = quoted_cell(table, row, column)
    match table.columns[column].kinds[row]:
        case CellKind.AMBIGUOUS:
            raise Problem(
                "{cell} is ambiguous: the mark could set off decimals or thousands. "
                "Choose the decimal mark (--decimal-mark).",
                cell=cell,
            )
        case CellKind.UNUSABLE:
            raise Problem(
                "{cell} is not a finite number, or is too large or too small to calculate with. "
                "Correct the cell, or empty it to leave the row out.",
                cell=cell,
            )
        case _:
            raise Problem(
                "{cell} is not a number. Correct the cell, or empty it to leave the row out.", cell=cell
            )
