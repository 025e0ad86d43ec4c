"""Text that is not quite a table: rewritten as one where that is simple, and else refused by its name."""

import re
from collections.abc import Sequence

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables.cells import CellKind, read_cell

_ARFF = re.compile(r"\s*@(relation|attribute)\s", re.IGNORECASE)
_LIBSVM = re.compile(r"\s*[-+.\d]+(\s+\d+:[-+.\de]+){2,}\s*")
_ROW_OF_CODE = re.compile(r"\s*([\w.]+ *=[\w. ]*|[\w.]+(?=\(\[))?[(\[{].*[)\]}][\s,;]*(#.*)?")
_AROUND_CODE = re.compile(r"^[\w.= ]*(?=[(\[{])|#.*|[(\[{}\])]")
_NEXT_ROW = re.compile(r"(?<=[)\]}])[\s,]*(?=[(\[{])")


def as_plain_table(text: str, head: Sequence[str]) -> str:
    """`head` is the first lines of `text` that are not blank."""
    if any(map(_ARFF.match, head)):
        raise _other_format("ARFF")
    if 2 * sum(bool(_LIBSVM.fullmatch(line)) for line in head) > len(head):
        raise _other_format("LibSVM")
    if 2 * sum(bool(_ROW_OF_CODE.fullmatch(line)) for line in head) >= max(len(head), 1):
        lines = _NEXT_ROW.split(text) if len(head) == 1 else text.split("\n")
        return "".join(map(_without_brackets, lines))
    if width := _width_between_any_gaps(head):
        return "".join(_with_single_tabs(line, width) for line in text.split("\n"))
    return text


def _other_format(name: str) -> Problem:
    return Problem(
        "This file is in the {name} format, which cannot be read. "
        "Save it as CSV, with a column for each input and one for the target.",
        name=name,
    )


def _without_brackets(line: str) -> str:
    return _AROUND_CODE.sub("", line).strip(" \t\n,;").replace("'", '"') + "\n"


def _width_between_any_gaps(head: Sequence[str]) -> int | None:
    """The number of columns, if the rows of numbers agree on it only when tabs and spaces count alike."""
    if not any("\t" in line for line in head):
        return None
    rows = [line.rstrip() for line in head if 2 * _count_numbers(line.split()) > len(line.split()) > 1]
    widths = {len(line.split()) for line in rows}
    if len(widths) != 1:
        return None
    has_uneven_tabs = len({line.count("\t") for line in rows}) > 1
    cells = (cell for line in rows for cell in line.split("\t"))
    has_joined_numbers = any(
        _count_numbers(cell.split()) > 1 and not _count_numbers([cell]) for cell in cells
    )
    return widths.pop() if has_uneven_tabs or has_joined_numbers else None


def _count_numbers(cells: Sequence[str]) -> int:
    return sum(read_cell(cell)[0] is CellKind.NUMBER for cell in cells)


def _with_single_tabs(line: str, width: int) -> str:
    """A heading may have spaces in it."""
    cells = [cell for cell in line.split("\t") if cell.strip()]
    return "\t".join(line.split() if len(line.split()) == width else cells) + "\n"
