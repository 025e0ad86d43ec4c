"""Measures a workbook before calamine loads it.

calamine reserves the whole rectangle around a sheet's cells, and ends the process if memory runs out.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables.limits import check_bytes

MAX_AREA = 10_000_000  # cells, at 32 bytes each. A full sheet of 100 MB has fewer than half as many
PIECE_SIZE = 2**18

_XLSX_FILLED_CELL = re.compile(
    rb"""[<:]c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,9})(\d{1,12})[^<>]{0,200}(?<!/)>"""
)
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)


def check_extent(content: bytes) -> Iterator[float]:
    """Yields the share that is done."""
    if not content.startswith(b"PK"):
        for record in _XLS_DIMENSIONS.findall(content):
            _, rows, _, columns = struct.unpack("<IIHH", record)
            _check_area(rows, columns)
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        total, done = sum(part.file_size for part in archive.infolist()), 0
        check_bytes(total)

        for part in archive.infolist():
            measure = (_OdsExtent() if part.filename == "content.xml" else _XlsxExtent()).measure
            with archive.open(part) as file:  # a part that understates its size fails its checksum
                while piece := file.read(PIECE_SIZE):
                    measure(piece)
                    done += len(piece)
                    yield done / total


@dataclass
class _XlsxExtent:
    rows: int = 0
    columns: int = 0
    overlap: bytes = b""  # for a cell that straddles two pieces

    def measure(self, piece: bytes) -> None:
        if cells := _XLSX_FILLED_CELL.findall(self.overlap + piece):
            self.rows = max(self.rows, *(int(number) for _, number in cells))
            self.columns = max(self.columns, *map(_column_number, {letters for letters, _ in cells}))
            _check_area(self.rows, self.columns)
        self.overlap = piece[-500:]


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**power for power, code in enumerate(reversed(letters.upper())))


@dataclass
class _OdsExtent:
    """An ods file writes a run of equal rows or cells only once, with a count."""

    row: int = 0  # counted through all the sheets, since all are loaded
    column: int = 0
    last_filled_row: int = 0
    last_filled_column: int = 0

    def __post_init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._enter

    def measure(self, piece: bytes) -> None:
        self._parser.Parse(piece)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.row = self.last_filled_row
        elif tag == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if any("value" in name or "formula" in name for name in attributes):
                self.last_filled_row = self.row
                self.last_filled_column = max(self.last_filled_column, self.column)
                _check_area(self.last_filled_row, self.last_filled_column)


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_AREA:
        raise Problem(
            "The workbook reaches to row {row} and column {column}, which is past the limit of {limit} "
            "cells. Delete any far-away cells, or copy the table to a new file.",
            row=str(rows),  # as the spreadsheet writes it
            column=columns,
            limit=MAX_AREA,
        )
