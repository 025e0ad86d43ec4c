"""The names of a class, as they are pasted or as a school's system exports them."""

import csv
import re
from pathlib import Path

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import unwatched
from perceptron_gui.files.tables.cells import folded
from perceptron_gui.files.tables.opening import WORKBOOK_SIGNATURES, content_of
from perceptron_gui.files.tables.text import decode

TITLE_LINES = 5  # at most, above the headings
_NAME_HEADING = re.compile(
    r"((first|last|given|family|full|pupil|student)[ _]?|sur|fore|vor|nach|familien)?names?|pupils?|students?"
    r"|schüler(in)?|(for|efter|fulde )?navn|elev(er)?|jméno( a příjmení)?|příjmení( a jméno)?|žák"
    r"|имя|фамилия|фио|ученик|氏名|名前|姓|名"
)


def read_class_list(path: Path) -> list[str]:
    content = content_of(path)
    if content.startswith(WORKBOOK_SIGNATURES):
        from perceptron_gui.files.tables.workbook import open_sheet

        text = "\n".join("\t".join(row.cells) for row in open_sheet(content, None, unwatched)[0].rows())
    else:
        text = decode(content, None)[0]
    if not (names := names_in(text)):
        raise Problem("There are no names in “{name}”.", name=path.name)
    return names


def names_in(text: str) -> list[str]:
    """One for each line or, on a single line, between commas or semicolons. Under headings, only the names."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(("sep=", "#", "```"))]
    entries = re.split("[,;、]", lines[0]) if len(lines) == 1 else _under_headings(lines)
    if entries is None:
        entries = [" ".join(_cells(line, ";" if ";" in line else "\t")) for line in lines]
    return list(filter(None, (" ".join(entry.split()).strip(", ") for entry in entries)))


def _under_headings(lines: list[str]) -> list[str] | None:
    for at, line in enumerate(lines[: TITLE_LINES + 1]):
        sign = next((sign for sign in "\t;," if sign in line), "\t")
        headings = [folded(cell) for cell in _cells(line, sign)]
        columns = [column for column, heading in enumerate(headings) if _NAME_HEADING.fullmatch(heading)]
        if columns:
            rows = (_cells(below, sign) for below in lines[at + 1 :])
            return [" ".join(row[column] for column in columns if column < len(row)) for row in rows]
    return None


def _cells(line: str, sign: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=sign, skipinitialspace=True))
