"""A plot with the words that belong to it. This is what gets exported."""

from typing import Any

from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import Part, column, fill
from perceptron_gui.ui.widgets.legend import Legend
from perceptron_gui.ui.widgets.painted import Painted


class Figure(QWidget):
    controls: QWidget | None = None  # left out of exports

    def __init__(self, name: str, *parts: Part) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.legend = Legend()
        self.setLayout(column(*parts, self.legend, gap=4))
        fill(self, "paper")

    def take_view_of(self, other: Any) -> None:
        """For a fresh figure of the same kind: whatever the user has chosen in it that is not in the frame."""


def figure_around(widget: QWidget) -> Figure | None:
    parent = widget.parentWidget()
    return parent if parent is None or isinstance(parent, Figure) else figure_around(parent)


def pictures_in(window: QWidget) -> list[QWidget]:
    """Every plot and drawing on show in it."""
    drawings = (each for each in window.findChildren(Painted) if each.is_picture)
    found: list[QWidget] = [*window.findChildren(Canvas), *drawings]
    return [each for each in found if each.isVisible() and each.window() is window]
