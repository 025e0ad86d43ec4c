"""CSV, TSV and columns of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.data.dataset import MAX_ROWS
from perceptron_gui.files.tables.forms import as_plain_table
from perceptron_gui.files.tables.grid import Block, SheetRow
from perceptron_gui.files.tables.limits import too_many_columns, too_many_rows

# mac-cyrillic is only told from cp1251, as it would otherwise be found in small German files.
DETECTED = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "mac-roman", "mac-latin2")
ENCODINGS = (*DETECTED, "mac-cyrillic")
DELIMITERS = "\t;|, "
BLOCK_SIZE = 2**17  # characters, or a few milliseconds between two reports of progress
MAX_LINE_LENGTH = 2**20
MAX_LINES = 3 * MAX_ROWS  # leaves room for an empty line after each row
SAMPLE_LINES = 40
SAMPLE_WIDTH = 3000  # enough for 100 columns, as lines that are cut seem uneven

_EXCEL_HINT = re.compile(r'"?sep=([^\w\n"])"?[\t;, ]*\n', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<![\w,.:])[0-9]+,[0-9]+(?![\w,.:])")
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read with."""
    if encoding is None and content.isascii() and b"\0" not in content:
        encoding = "utf-8"  # chardet would add 75 ms to a run that takes 400
    if encoding is None:
        encoding = _detect(content, *DETECTED, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be")
        if encoding == "cp1251":
            encoding = _detect(content, "cp1251", "mac-cyrillic")
    if encoding is None:
        raise _not_text()
    try:
        return content.decode(encoding), {"ascii": "utf-8", "utf-8-sig": "utf-8"}.get(encoding, encoding)
    except (LookupError, ValueError):
        raise Problem(
            "The file cannot be read as “{encoding}”. Choose another encoding (--encoding): {encodings}.",
            encoding=encoding,
            encodings=", ".join(ENCODINGS),
        ) from None


def _detect(content: bytes, *encodings: str) -> str | None:
    import chardet

    size = len(content) + 1
    return chardet.detect(content, max_bytes=size, include_encodings=encodings, compat_names=False)[
        "encoding"
    ]


@dataclass(frozen=True)
class TextGrid:
    text: str  # every line ends with \n
    delimiter: str
    is_sheet = False

    @staticmethod
    def of(text: str, progress: Progress) -> "TextGrid":
        if _CONTROL_CODE.search(text, 0, 4096):
            raise _not_text()
        text = "".join(_with_plain_line_ends(text.lstrip("\ufeff"), progress))
        if hint := _EXCEL_HINT.match(text):
            return TextGrid(text[hint.end() - 1 :], hint[1])
        text = as_plain_table(text, _head(text))
        return TextGrid(text, _delimiter(text))

    @property
    def usual_mark(self) -> str | None:
        # Tabs and semicolons come from spreadsheets, where 1.234 may well be a thousand.
        return None if self.delimiter in "\t;" else "."

    def rows(self) -> Iterator[SheetRow]:
        return self._rows(_Lines(self.text), len(self.text))

    def blocks(self, first: int, width: int, progress: Progress) -> Iterator[Block]:
        lines = _Lines(self.text)
        while lines.count < first - 1:
            next(lines)
        while lines.position < len(self.text):
            end = lines.end_of_line(min(lines.position + BLOCK_SIZE, len(self.text) - 1))
            chunk = self.text[lines.position : end]
            height = chunk.count("\n")
            if columns := self._regular_columns(chunk, height, width):
                yield Block(lines.count + 1 + np.arange(height), columns)
                lines.position, lines.count = end, lines.count + height
            else:
                yield Block.of(list(self._rows(lines, end)), width)
            progress(lines.position / len(self.text))

    def _rows(self, lines: "_Lines", end: int) -> Iterator[SheetRow]:
        """The rows that begin before `end`. A quoted cell may run over several lines."""
        reader = self._reader(map(self._unpadded, lines))
        while lines.position < end:
            number = lines.count + 1
            try:
                cells = next(reader)
            except csv.Error:
                raise Problem(
                    "A cell on line {number} has unmatched quotation marks, or is far too long. "
                    "Correct that line.",
                    number=number,
                ) from None
            row = SheetRow(
                number, cells if lines.count == number else [" ".join(cell.split()) for cell in cells]
            )
            if not row.is_blank:
                yield row

    def _unpadded(self, line: str) -> str:
        """Without the spaces that only align the columns."""
        if self.delimiter == " ":
            return " ".join(line.removeprefix("#").split()) + "\n"
        return re.sub(rf'" +(?=[{re.escape(self.delimiter)}\n])', '"', line) if '" ' in line else line

    def _regular_columns(self, chunk: str, height: int, width: int) -> list[str] | None:
        """All at once, if each line is a row of `width` cells. Row by row, reading takes twice as long."""
        lines = chunk.split("\n")[:-1]
        try:
            rows = list(self._reader(map(self._unpadded, lines) if self.delimiter == " " else lines))
        except csv.Error:
            return None
        if len(rows) != height or set(map(len, rows)) != {width} or not all(map(any, rows)):
            return None
        return list(map("\n".join, zip(*rows, strict=True)))

    def _reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)


@dataclass
class _Lines:
    """An iterator over the lines, with its position and the count of lines read."""

    text: str
    position: int = 0
    count: int = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self.position == len(self.text):
            raise StopIteration
        start, self.position = self.position, self.end_of_line(self.position)
        self.count += 1
        return self.text[start : self.position]

    def end_of_line(self, position: int) -> int:
        end = self.text.find("\n", position, position + MAX_LINE_LENGTH)
        if end < 0:
            raise too_many_columns()
        return end + 1


def _with_plain_line_ends(text: str, progress: Progress) -> Iterator[str]:
    """In pieces, because one call on the whole text would hold the GIL and freeze the window."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    lines = 0
    for start in range(0, len(text), BLOCK_SIZE):
        piece = text[start : start + BLOCK_SIZE]
        if start + BLOCK_SIZE >= len(text):
            piece = piece.rstrip("\r\n\x1a") + "\n"
        piece = line_ends.decode(piece)
        lines += piece.count("\n")
        if lines > MAX_LINES:
            raise too_many_rows()
        yield piece
        progress(start / len(text))


def _head(text: str) -> list[str]:
    return [line for line in text[:BLOCK_SIZE].split("\n") if line.strip()][: 5 * SAMPLE_LINES]


def _delimiter(text: str) -> str:
    sample = [line.strip(" ")[:SAMPLE_WIDTH] for line in _head(text)[-SAMPLE_LINES:]]  # below any titles
    # CleverCSV would take decimal commas for delimiters, and split “2,5 1,25” into three.
    common = _common_signs([_DECIMAL_COMMA.sub("0", line) for line in sample]) or _common_signs(sample)
    if len(common) == 1:
        return common[0]  # importing CleverCSV takes as long as reading 100,000 rows
    import clevercsv

    encodable = "\n".join(sample).encode(errors="replace").decode()  # pasted text may hold half an emoji
    dialect = clevercsv.Detector().detect(encodable, delimiters=common or DELIMITERS)
    return str(dialect.delimiter) if dialect and dialect.delimiter else (common or ",")[0]


def _common_signs(sample: list[str]) -> list[str]:
    return [sign for sign in DELIMITERS if 2 * sum(sign in line for line in sample) >= len(sample)]


def _not_text() -> Problem:
    return Problem(
        "This is neither text nor a workbook. Save the table as CSV, xlsx or ods, "
        "or choose its encoding (--encoding)."
    )
