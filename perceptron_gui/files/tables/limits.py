"""How large a table may be."""

from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_COLUMNS, MAX_ROWS

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_WIDTH = MAX_COLUMNS + 156  # columns from the first to the last, the empty ones included
MAX_WORDS = 100  # in a column that becomes an input for each of them


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise Problem(
            "The table is larger than the limit of {limit} MB (unpacked). Save a part of it as a new file.",
            limit=MAX_MEGABYTES,
        )


def too_many_rows() -> Problem:
    return Problem(
        "The table has more rows than the limit of {limit}. Save a part of it as a new file.",
        limit=MAX_ROWS,
    )


def too_many_columns() -> Problem:
    return Problem(
        "The table has more columns than the limit of {limit}. Delete those that you do not need.",
        limit=MAX_COLUMNS,
    )
