"""A plot with the words that belong to it. This is what gets exported."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.widgets.controls import Part, column, fill
from perceptron_gui.ui.widgets.legend import Legend


class Figure(QWidget):
    controls: QWidget | None = None  # left out of exports

    def __init__(self, name: str, *parts: Part) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.legend = Legend()
        self.setLayout(column(*parts, self.legend, gap=4))
        fill(self, "paper")
