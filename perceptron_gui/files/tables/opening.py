"""From a file, or from pasted text, to a table."""

from dataclasses import replace
from pathlib import Path

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of, unwatched
from perceptron_gui.files.tables.limits import MAX_BYTES, check_bytes
from perceptron_gui.files.tables.table import Table, table_in
from perceptron_gui.files.tables.text import TextGrid, decode

EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods")

# The content decides, because many programs export text under the name .xls.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_table(path: Path) -> bool:
    return path.suffix.lower() in EXTENSIONS


def read_table(
    path: Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal_mark: str | None = None,
    progress: Progress = unwatched,
) -> Table:
    progress(0)
    content, name = content_of(path), path.stem.encode(errors="replace").decode()  # a name may not be UTF-8
    if content.startswith(WORKBOOK_SIGNATURES):
        from perceptron_gui.files.tables.workbook import open_sheet

        grid, sheets = open_sheet(content, sheet, part_of(progress, 0, 0.3))
        table = table_in(grid, name, decimal_mark, part_of(progress, 0.3, 1))
        return replace(table, sheets=sheets, sheet=grid.sheet.name)
    text, encoding = decode(content, encoding)
    del content
    return replace(_table_in_text(text, name, decimal_mark, progress), encoding=encoding)


def table_from_text(
    text: str, name: str, *, decimal_mark: str | None = None, progress: Progress = unwatched
) -> Table:
    check_bytes(len(text))
    return _table_in_text(text, name, decimal_mark, progress)


def content_of(path: Path) -> bytes:
    try:
        check_bytes(size := path.stat().st_size)
        with path.open("rb") as file:
            content = file.read(size + 1)  # `read` reserves all that it is asked for
            if len(content) > size:  # a pipe does not tell its size
                content += file.read(MAX_BYTES)
    except FileNotFoundError:
        raise Problem("There is no file “{path}”. Check its name and folder.", path=str(path)) from None
    except (OSError, ValueError) as error:
        raise Problem(
            "“{path}” cannot be opened: {reason}. Choose a file that you may read, "
            "and close it in other programs.",
            path=str(path),
            reason=getattr(error, "strerror", None) or str(error),
        ) from None
    check_bytes(len(content))
    return content


def _table_in_text(text: str, name: str, decimal_mark: str | None, progress: Progress) -> Table:
    grid = TextGrid.of(text, part_of(progress, 0, 0.1))
    return table_in(grid, name, decimal_mark, part_of(progress, 0.1, 1))
