"""What a cell says: a number, a word or nothing."""

import math
import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.base.arrays import Floats

Kinds = NDArray[np.int8]

MARKS = (".", ",")


class CellKind(IntEnum):
    NUMBER = 0
    MISSING = 1
    WORD = 2
    UNUSABLE = 3  # NaN, infinite, or beyond what a float holds
    AMBIGUOUS = 4  # 1,234 where nothing tells the decimal mark


_MISSING = re.compile(
    r"|-+|[?.…]|n/?a|n\.a\.|<na>|null|missing|k\. ?a\.|н/д|#(n/a|nv|i/t|н/д|není_k_dispozici)", re.IGNORECASE
)
_NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞)", re.IGNORECASE)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN_SPELLING = {
    **_FULL_WIDTH,  # not NFKC, which would turn 10² into 102
    **dict.fromkeys(map(ord, "−–—‐‑‒"), ord("-")),
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff")),  # invisible, from web pages
    ord("’"): ord("'"),
}
_CURRENCY = r"(?:[$€£¥￥₽円]|kr\.?|kč|руб\.?)"


def _number_pattern(mark: str, group: str) -> re.Pattern[str]:
    return re.compile(
        rf"'?(?:{_CURRENCY} ?)?(?P<sign>[+-]?) ?{_CURRENCY}?(?=[{mark}]?[0-9])"
        rf"(?P<whole>[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+(?!e)|[0-9]*)"
        rf"(?:[{mark}](?P<decimals>[0-9]*))?(?:e(?P<exponent>[+-]?[0-9]{{1,9}}))?"
        rf" ?(?:(?P<percent>%)|{_CURRENCY})?",
        re.IGNORECASE,
    )


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_UNGROUPED = str.maketrans("", "", ".,' ")


def tidied(cell: str) -> str:
    return cell.strip() if cell.isascii() else cell.translate(_PLAIN_SPELLING).strip()


def folded(cell: str) -> str:
    """The same for all spellings of a word that differ only in letter case and spaces."""
    return " ".join(unicodedata.normalize("NFC", tidied(cell)).casefold().split())


def read_cell(cell: str, mark: str | None = ".") -> tuple[CellKind, float]:
    """`mark` only settles a cell such as 1,234, which is a number with either decimal mark."""
    cell = tidied(cell)
    readings = _readings(cell)
    if not readings:
        if _MISSING.fullmatch(cell):
            return CellKind.MISSING, math.nan
        return CellKind.UNUSABLE if _NOT_FINITE.fullmatch(cell) else CellKind.WORD, math.nan
    if len(readings) > 1 and mark is None:
        return CellKind.AMBIGUOUS, math.nan
    value = _value(readings[mark] if mark in readings else readings.popitem()[1])
    return CellKind.NUMBER if math.isfinite(value) else CellKind.UNUSABLE, value


def read_cells(lines: str, mark: str | None) -> tuple[Kinds, Floats]:
    """`read_cell` for each line."""
    values = _plain_numbers(lines, mark)
    if values is not None:
        return np.where(np.isnan(values), np.int8(CellKind.MISSING), np.int8(CellKind.NUMBER)), values
    spellings, positions = distinct(lines.split("\n"))
    kinds, numbers = zip(*(read_cell(cell, mark) for cell in spellings), strict=True)
    return np.array(kinds, np.int8)[positions], np.array(numbers)[positions]


def distinct(cells: list[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The spellings in order of appearance, and which of them each cell has."""
    position = {cell: index for index, cell in enumerate(dict.fromkeys(cells))}
    return list(position), np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))


def marks_shown(blocks: Sequence[str]) -> set[str]:
    """The decimal marks that a column shows: 2,5 shows a comma, and 1,234,567 a point."""
    shown: set[str] = set()
    for sign in MARKS:
        between_digits = re.compile(rf"[{sign}][0-9]")
        cells = (cell for block in blocks if sign in block for cell in block.split("\n"))
        readings = (_readings(tidied(cell)) for cell in cells if between_digits.search(cell))
        shown.update(next((found for found in readings if len(found) == 1), ()))
    return shown


def _readings(cell: str) -> dict[str, re.Match[str]]:
    """By decimal mark. A number without a point or a comma has one reading."""
    marks = MARKS if "," in cell or "." in cell else MARKS[:1]
    return {mark: match for mark in marks if (match := _NUMBER[mark].fullmatch(cell))}


def _value(number: re.Match[str]) -> float:
    """Rounded once, by `float`. NaN for a number so small that it would round to zero."""
    digits = f"{number['whole'].translate(_UNGROUPED)}.{number['decimals'] or ''}"
    exponent = int(number["exponent"] or 0) - (2 if number["percent"] else 0)
    value = float(f"{number['sign']}{digits}e{exponent}")
    return math.nan if value == 0 and digits.strip("0.") else value


def _plain_numbers(lines: str, mark: str | None) -> Floats | None:
    """A fast path for cells that are all written as a program writes numbers. A gap becomes NaN."""
    if "N" in lines:
        lines = f"\n{lines}\n".replace("\nNA\n", "\n\n").replace("\nNA\n", "\n\n")[1:-1]
    if not lines.isascii() or lines.encode().translate(None, f"0123456789eE+- \n{mark or ''}".encode()):
        return None
    cells = lines.replace(",", ".").split("\n")
    if "\n\n" in f"\n{lines}\n":
        cells = [cell or "nan" for cell in cells]
    try:
        values = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    may_underflow = not values.all() and any(sign in lines for sign in ("e-", "E-", "0" * 200))
    return None if may_underflow or np.isinf(values).any() else values
