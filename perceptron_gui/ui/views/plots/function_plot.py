"""The graphs of a few polynomials."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.analysis.clipping import Spot
from perceptron_gui.analysis.polynomial import Polynomial
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.sketch import Sketch, pen


class FunctionPlot(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.graphs: Sequence[tuple[Polynomial, str | int]] = ()  # each with its colour

    def set_graphs(self, graphs: Sequence[tuple[Polynomial, str | int]]) -> None:
        if graphs != self.graphs:
            self.graphs = graphs
            self.redraw_all()

    def paint_still(self, sketch: Sketch) -> None:
        left, right, bottom, top = sketch.window
        x, height = np.linspace(left, right, 160), top - bottom
        for polynomial, role in self.graphs:
            sketch.curve(x, polynomial.values(x).clip(bottom - 9 * height, top + 9 * height), pen(role, 2.2))


def paint_tangent(sketch: Sketch, spot: Spot, slope: float) -> None:
    sketch.line((slope, -1, spot[1] - slope * spot[0]), pen("accent", 2))
    sketch.dot(spot, "accent", 6.5)
