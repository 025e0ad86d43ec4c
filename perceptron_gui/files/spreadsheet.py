"""Cells as a spreadsheet or another program should get them."""

from dataclasses import dataclass

from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import grouped, ngettext
from perceptron_gui.learning.model import Cell
from perceptron_gui.notation.numerals import typeable

LONGEST = 22  # characters; no spreadsheet keeps more digits
MANY_ITERATIONS = 1_000_000  # about as many rows as a spreadsheet can open


@dataclass(frozen=True)
class CsvMarks:
    decimal: str
    separator: str


def length_warning(iterations: int) -> str:
    """What to say before a table of so many iterations is written, if anything."""
    if iterations < MANY_ITERATIONS:
        return ""
    return ngettext(
        "The table has {count} iteration. Writing it takes a while, and a spreadsheet may not open all of it.",
        "The table has {count} iterations. Writing it takes a while, and a spreadsheet may not open all of it.",
        iterations,
    ).format(count=grouped(iterations))


def plain_number(cell: Cell) -> str:
    """In full, with a decimal point. A fraction becomes a float, which a spreadsheet will not take for a date."""
    if cell is None or isinstance(cell, int):
        return "" if cell is None else str(cell)
    if isinstance(cell, float) and 1e-4 <= abs(cell) < 1e15:  # the quick way to the same text
        return repr(float(cell)).removesuffix(".0")
    text = typeable(cell)
    return repr(approximate(cell)) if "/" in text or len(text) > LONGEST else text


def plain_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name such as =1+1."""
    is_number = text.lstrip("+-").replace(".", "", 1).isdecimal() and not text[1:].startswith(("+", "-"))
    return f"'{text}" if text.lstrip(" ").startswith(tuple("=+-@\t\r")) and not is_number else text
