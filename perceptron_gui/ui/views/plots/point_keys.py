"""Selecting the points of a plot without the mouse."""

import numpy as np
from PySide6.QtGui import QKeyEvent

from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.keys import arrow_of


def row_after(event: QKeyEvent, row: int | None, rows: Indices, x: Floats, y: Floats) -> int | None:
    """The next of those points in an arrow key's direction, and after the last the first again."""
    right, down = arrow_of(event)
    if not ((right or down) and len(rows)):
        return None
    way, order = right or -down, rows[np.lexsort((y, x) if right else (x, y))].tolist()
    place = order.index(row) + way if row in order else min(way, 0)
    return int(order[place % len(order)])


def select_by_arrow(session: Session, event: QKeyEvent, rows: Indices, x: Floats, y: Floats) -> None:
    row = row_after(event, session.pointer.row, rows, x, y)
    event.ignore() if row is None else session.select(row)
