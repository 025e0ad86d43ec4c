"""Recognises a table whose rows are pictures, with the class first or last."""

import math
import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.data.pictures import MAX_SIDE, MIN_SIDE, PictureGrid, border_of
from perceptron_gui.files.tables.table import Table

LEAST_UNNAMED = 25  # fewer columns are only taken for pixels if their headings say so
SAMPLE_ROWS = 50
_PIXEL_HEADING = re.compile(r"(?i)(p|px|pix|pixel)[ _.]?\d[\d_]*|r\d+c\d+|\d+x\d+")
_ROW_AND_COLUMN = re.compile(r"(?i)r?(\d+)[cx](\d+)")


def widths_for(pixels: int) -> list[int]:
    """Those that a picture of so many pixels can have."""
    sides = range(MIN_SIDE, MAX_SIDE + 1)
    return [width for width in sides if pixels % width == 0 and pixels // width in sides]


def class_column(table: Table) -> int | None:
    """The first or the last, if all others look like pixels."""
    last = len(table.headings) - 1
    if not widths_for(last) or not all(map(table.is_numeric, range(1, last))):
        return None
    if not (fitting := [end for end in (last, 0) if usual_width(table, pixel_columns(table, end))]):
        return None
    column = max((last, 0), key=lambda end: _difference(table, end, abs(end - 1)))
    return column if column in fitting else None


def pixel_columns(table: Table, class_column: int) -> list[int]:
    """All the others, by the numbers in their headings: a sorted table has pixel10 before pixel2."""
    columns = [at for at in range(len(table.headings)) if at != class_column]
    headings = [table.headings[at] for at in columns]
    if not all(map(_PIXEL_HEADING.fullmatch, headings)):
        return columns
    return sorted(columns, key=lambda at: list(map(int, re.findall(r"\d+", table.headings[at]))))


def usual_width(table: Table, columns: Sequence[int]) -> int:
    """0 unless those columns look like pixels: numbered alike, with shades from one range."""
    headings = [table.headings[at] for at in columns]
    width = int(corner[2]) if headings and (corner := _ROW_AND_COLUMN.fullmatch(headings[-1])) else 0
    if not width and math.isqrt(len(columns)) ** 2 == len(columns):
        width = math.isqrt(len(columns))
    if width not in widths_for(len(columns)) or not all(map(table.is_numeric, columns)):
        return 0
    if all(map(_PIXEL_HEADING.fullmatch, headings[1:])) and len(set(map(_stem, headings))) == 1:
        return width if corner or _share_their_shades(table, columns) else 0
    is_numbered = len(columns) >= LEAST_UNNAMED and len(set(map(_stem, headings))) == 1
    return width if is_numbered and _share_their_shades(table, columns) else 0


def grid_for(values: Floats, width: int) -> PictureGrid:
    """The numbers stay as they are. Of their two extremes, the usual one along the edges is the paper."""
    plain = PictureGrid(width, values.shape[1] // width)
    low, high = float(values.min()), float(values.max())
    if low == high:
        return plain
    border = border_of(values.reshape(-1, *plain.shape))
    if plain.is_small:
        return PictureGrid(plain.width, plain.height, False, low, high)
    paper, ink = (high, low) if np.median(border) > (low + high) / 2 else (low, high)
    return PictureGrid(plain.width, plain.height, bool(np.mean(border == paper) > 0.97), paper, ink)


def _stem(heading: str) -> str:
    return re.sub(r"\d+", "", heading)


def _share_their_shades(table: Table, columns: Sequence[int]) -> bool:
    """Most columns reach the very same lightest or darkest value, which measurements do not."""
    numbers = [
        table.columns[at].numbers[: max(len(table) - 1, 1)] for at in columns
    ]  # the last row may be a total
    lows, highs = np.array([each.min() for each in numbers]), np.array([each.max() for each in numbers])
    are_shades = -1 <= lows.min() < highs.max() <= 255
    return bool(are_shades and max(np.mean(lows == lows.min()), np.mean(highs == highs.max())) > 0.5)


def _difference(table: Table, end: int, neighbour: int) -> tuple[bool, bool, bool, float]:
    """How little a column is like the pixel beside it."""
    if not table.is_numeric(end):
        return True, True, True, 1
    has_own_name = _stem(table.headings[end]) != _stem(table.headings[neighbour])
    values, beside = table.columns[end].values, table.columns[neighbour].values
    shades = np.unique(np.concatenate([column.numbers[:SAMPLE_ROWS] for column in table.columns[1:-1]]))
    has_third_shade = len(shades) == 2 and not np.isin(table.columns[end].numbers[:SAMPLE_ROWS], shades).all()
    return False, has_own_name, has_third_shade, float(np.mean(values != beside))
