"""Short lists of rows and names for messages."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.problem import Problem

MAX_RUNS = 10
MAX_QUOTED = 40
MAX_LISTED = 12


def place(numbers: Sequence[int] | Indices, in_sheet: bool) -> Problem:
    """Such as “line 3, 7–9”, from ascending numbers."""
    numbers = np.asarray(numbers)
    breaks = np.flatnonzero(np.diff(numbers) != 1)[:MAX_RUNS] + 1
    runs = np.split(numbers, breaks)
    spans: str | Problem = ", ".join(
        f"{run[0]}–{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs[:MAX_RUNS]
    )
    if len(runs) > MAX_RUNS:
        spans = Problem("{numbers}, … ({count} in all)", numbers=spans, count=len(numbers))
    if in_sheet:
        return Problem("row {numbers}", numbers=spans)
    return Problem("line {numbers}", numbers=spans)


def cut_short(text: str) -> str:
    return text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…"


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(cut_short, names[:MAX_LISTED])) + (", …" if len(names) > MAX_LISTED else "")
