"""The columns of a table by which its results can be split."""

from collections.abc import Collection

import numpy as np

from perceptron_gui.base.arrays import Flags
from perceptron_gui.data.grouping import MOST_GROUPS, NO_GROUP, Grouping
from perceptron_gui.files.tables.classes import classes_in, gaps_among_classes
from perceptron_gui.files.tables.table import Table

MOST_GROUPINGS = 12


def groupings_in(table: Table, rows: Flags, skipped: Collection[int]) -> tuple[Grouping, ...]:
    """Those with a few different values, of which some come twice."""
    found: list[Grouping] = []
    for position, column in enumerate(table.columns):
        if position in skipped or len(found) == MOST_GROUPINGS:
            continue
        if column.is_numeric and len(set(column.numbers[:1000].tolist())) > MOST_GROUPS:
            continue
        filled = rows & ~gaps_among_classes(column)
        groups = classes_in(column, filled) if filled.any() else None
        if groups is not None and len(groups.names) <= min(MOST_GROUPS, len(groups.labels) - 1):
            labels = np.full(len(rows), NO_GROUP)
            labels[filled] = groups.labels
            found.append(Grouping(table.headings[position], groups.names, labels[rows]))
    return tuple(found)
