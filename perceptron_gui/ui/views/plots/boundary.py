"""The border between the classes, and the tinted regions on its sides."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPen

from perceptron_gui.analysis.clipping import Spot, Window, cut
from perceptron_gui.analysis.contour import zero_contour
from perceptron_gui.analysis.plane import Line
from perceptron_gui.base.arrays import Floats
from perceptron_gui.learning.model import Model
from perceptron_gui.ui.views.plots.network_tint import confidence_tints
from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.theme import tint


class StraightBoundary:
    def __init__(self, line: Line, fires_at_tie: bool | None = True) -> None:
        self.line, self._fires_at_tie = line, fires_at_tie

    def fill(self, sketch: Sketch) -> None:
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if any(self.line):
            sketch.painter.fillRect(sketch.box, tint(0))
            sketch.polygon(cut(sketch.window.corners, self.line)[0], tint(1))
        elif self._fires_at_tie is not None:
            sketch.painter.fillRect(sketch.box, tint(int(self._fires_at_tie)))
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def stroke(self, sketch: Sketch, stroke: QPen) -> None:
        sketch.line(self.line, stroke)

    def is_in(self, window: Window) -> bool:
        return bool(cut(window.corners, self.line)[1])

    def name_side(self, sketch: Sketch, fires: bool, text: str) -> None:
        a, b, c = (number if fires else -number for number in self.line)

        def depth(spot: Spot) -> float:
            return a * spot[0] + b * spot[1] + c

        corners = [corner for corner in sketch.window.corners if depth(corner) > 0]
        corners.sort(key=lambda corner: (depth(corner), -corner[1]), reverse=True)
        sketch.name_region(corners, lambda spot: depth(spot) > 0, text)

    def deepest(self, sketch: Sketch, fires: bool) -> Spot | None:
        """The plot's corner that lies furthest on one side, if any does."""
        a, b, c = (number if fires else -number for number in self.line)
        depth, corner = max((a * x + b * y + c, (x, y)) for x, y in sketch.window.corners)
        return corner if depth > 0 else None


class CurvedBoundary:
    """From a model's decision values (rows, columns, outputs) on a grid."""

    def __init__(self, decision_values: Floats, xs: Floats, ys: Floats, network: Model | None = None) -> None:
        """Those of a `network` are tinted by how sure it is."""
        self._network = network
        self._decision_values, self._xs, self._ys = np.nan_to_num(decision_values), xs, ys

    def fill(self, sketch: Sketch) -> None:
        decision_values = self._decision_values
        if self._network is not None:
            draw_grid_picture(sketch, confidence_tints(self._network, decision_values), smooth=False)
            return
        labels = (
            decision_values.argmax(axis=2)
            if decision_values.shape[2] > 1
            else (decision_values[:, :, 0] >= 0).view(np.uint8)
        )
        tints = np.array([tint(label).rgb() for label in range(max(decision_values.shape[2], 2))], np.uint32)
        draw_grid_picture(sketch, tints[labels], smooth=False)

    def is_in(self, window: Window) -> bool:
        """For a single output."""
        return bool(self._decision_values.min() < 0 <= self._decision_values.max())

    def stroke(self, sketch: Sketch, stroke: QPen) -> None:
        leads = [self._decision_values[:, :, 0]]
        if (outputs := self._decision_values.shape[2]) > 1:  # the last class's border is made of the others'
            rivals = (
                np.delete(self._decision_values, label, axis=2).max(axis=2) for label in range(outputs - 1)
            )
            leads = [self._decision_values[:, :, label] - best for label, best in enumerate(rivals)]
        for lead in leads:
            sketch.segments(*zero_contour(lead, self._xs, self._ys), stroke)


class Regions:
    """Where each of several classes has the largest sum. Each sum is a·x + b·y + c, so borders are straight."""

    def __init__(self, sums: Sequence[Line], window: Window) -> None:
        self.polygons: dict[int, list[Spot]] = {}
        for label, (a, b, c) in enumerate(sums):
            polygon = [] if (a, b, c) in sums[:label] else window.corners  # of equal sums, the first answers
            for rival_a, rival_b, rival_c in sums:
                polygon = cut(polygon, (a / 2 - rival_a / 2, b / 2 - rival_b / 2, c / 2 - rival_c / 2))[0]
            if len(set(polygon)) > 2:
                self.polygons[label] = polygon

    def fill(self, sketch: Sketch) -> None:
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for label, polygon in self.polygons.items():
            sketch.polygon(polygon, tint(label))
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def stroke(self, sketch: Sketch, stroke: QPen) -> None:
        """Two regions share each border and go round it in opposite ways, so only one way is drawn."""
        inside = sketch.box.adjusted(0.5, 0.5, -0.5, -0.5)
        for polygon in self.polygons.values():
            for start, end in pairwise([*polygon, polygon[0]]):
                first, last = sketch.at(*start), sketch.at(*end)
                is_forward = (round(last.x() - first.x(), 3), last.y() - first.y()) > (0, 0)
                if is_forward and inside.contains((first + last) / 2):
                    sketch.segment(start, end, stroke)

    def is_in(self, window: Window) -> bool:
        return len(self.polygons) > 1


Boundary = StraightBoundary | CurvedBoundary | Regions


def draw_grid_picture(sketch: Sketch, colours: NDArray[np.uint32], smooth: bool) -> None:
    """Stretches one colour for each spot of `sketch.grid` over the plot."""
    rows, columns = colours.shape
    colours = np.ascontiguousarray(colours)
    half_x, half_y = sketch.width / (columns - 1) / 2, sketch.height / (rows - 1) / 2
    sketch.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    box = QRectF(sketch.box).adjusted(-half_x, -half_y, half_x, half_y)
    sketch.painter.drawImage(box, QImage(colours.data, columns, rows, QImage.Format.Format_RGB32).copy())
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
