"""The threshold as one more weight: the points lifted to x₀, and a plane through the origin.

It is drawn with QPainter, since school computers often lack OpenGL.
"""

import math
from itertools import product
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.clipping import Window, cut
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.notation.numerals import numeral, vector
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.animation import WeightAnimation
from perceptron_gui.ui.views.plots.weights_figures import has_weight_plane
from perceptron_gui.ui.widgets.canvas import around
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.keys import take_arrow_keys
from perceptron_gui.ui.widgets.markers import draw_marker, marker_radius
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import draw_arrow, pen
from perceptron_gui.ui.widgets.text import aside, write
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, px

MOST_POINTS = 400
LIFT = 0.4  # the height of x₀ = 1, where the points' floor is 1 wide
DEPTHS = (-0.3, 1.45)  # how far the plane is drawn, in multiples of the points' x₀


class LiftedSketch(Painted):
    """A drag or the arrow keys turn it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("3-D sketch, which the arrow keys turn"))
        take_arrow_keys(self)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(px(100), px(60))
        self.turn, self.tilt = -0.45, 0.42
        self._frame, self._grabbed = session.frame, QPointF()
        self._floor = Window(-1, 1, -1, 1)
        self._glide = WeightAnimation(session.frame, self, self.update)

    @property
    def x0(self) -> int:
        """θ is the weight of an input −1, and w₀ that of an input 1."""
        return -1 if self._frame.notation.uses_threshold else 1

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        self._glide.follow(frame)
        x = frame.experiment.examples.x
        self._floor = around(np.append(x[:, 0], 0), np.append(x[:, 1], 0), 0.2)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._grabbed = (event.position() - self._grabbed) / px(120), event.position()
        self._turn_by(moved.x(), moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        across = (event.key() == key.Key_Right) - (event.key() == key.Key_Left)
        down = (event.key() == key.Key_Down) - (event.key() == key.Key_Up)
        self._turn_by(across / 10, down / 10) if across or down else event.ignore()

    def _turn_by(self, across: float, down: float) -> None:
        self.turn, self.tilt = self.turn + across, min(max(self.tilt + down, -math.pi / 2), math.pi / 2)
        self.update()

    def project(self, spots: Floats) -> list[QPointF]:
        """From (x₁, x₂, x₀) to the widget."""
        left, right, bottom, top = self._floor
        x = (spots[:, 0] - left) / (right - left) - 0.5
        y = (spots[:, 1] - bottom) / (top - bottom) - 0.5
        z = (spots[:, 2] - self.x0 * sum(DEPTHS) / 2) * LIFT
        across = x * math.cos(self.turn) - y * math.sin(self.turn)
        away = x * math.sin(self.turn) + y * math.cos(self.turn)
        up = z * math.cos(self.tilt) + away * math.sin(self.tilt)
        size = min(self.width() / 1.55, self.height() / 1.45)
        return list(
            map(
                QPointF, (self.width() / 2 + size * across).tolist(), (self.height() / 2 - size * up).tolist()
            )
        )

    def draw(self, painter: QPainter) -> None:
        w1, w2, bias = map(approximate, self._glide.weights)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_axes(painter)
        self._paint_polygon(painter, [(x, y, self.x0) for x, y in self._floor.corners], "muted", 0.1)
        self._paint_polygon(painter, self._plane(w1, w2, bias), "accent", 0.24)
        if len(ends := cut(self._floor.corners, (w1, w2, bias))[1]) == 2:
            painter.setPen(pen("ink", 2.5))
            painter.drawLine(*self.project(np.array([(x, y, self.x0) for x, y in ends])))
        self._paint_points(painter)

    def _plane(self, w1: float, w2: float, bias: float) -> list[tuple[float, float, float]]:
        """Where w₁·x₁ + w₂·x₂ + w₀·depth = 0 cuts the edges of the box, in order round their middle."""
        size = max(abs(w1), abs(w2), abs(bias)) or 1
        corners = np.array(list(product(self._floor[:2], self._floor[2:], DEPTHS)))
        sums = corners @ [w1 / size, w2 / size, bias / size]
        edges = [(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit]
        spots = [
            (corners[i] + sums[i] / (sums[i] - sums[j]) * (corners[j] - corners[i])) * [1, 1, self.x0]
            for i, j in edges
            if (sums[i] >= 0) != (sums[j] >= 0)
        ]
        if not spots:
            return []
        drawn = self.project(np.array(spots))
        middle = sum(drawn, QPointF()) / len(drawn)
        angles = [math.atan2((spot - middle).y(), (spot - middle).x()) for spot in drawn]
        return [tuple(spots[index]) for index in np.argsort(angles)]

    def _paint_polygon(
        self, painter: QPainter, spots: list[tuple[float, float, float]], role: str, opacity: float
    ) -> None:
        if spots:
            painter.setPen(pen(role, 1))
            painter.setBrush(colour(role, opacity))
            painter.drawPolygon(QPolygonF(self.project(np.array(spots))))

    def _paint_axes(self, painter: QPainter) -> None:
        left, right, bottom, top = self._floor
        low, high = sorted(self.x0 * depth for depth in DEPTHS)
        axes = [
            [(left, 0, 0), (right, 0, 0)],
            [(0, bottom, 0), (0, top, 0)],
            [(0, 0, low), (0, 0, high + 0.15)],
        ]
        for ends, name in zip(axes, [*self._frame.notation.features, "x₀"], strict=True):
            tail, tip = self.project(np.array(ends, float))
            draw_arrow(painter, tail, tip, pen("muted", 1.2))
            beyond = tip + (tip - tail) * (px(14) / ((tip - tail).manhattanLength() or 1))
            write(painter, QRectF(beyond, beyond), name, "muted", BODY)
        for height, spot in zip(
            (0, self.x0), self.project(np.array([(0, 0, 0), (0, 0, self.x0)], float)), strict=True
        ):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("ink"))
            painter.drawEllipse(spot, px(3), px(3))
            write(painter, QRectF(spot, spot).translated(-px(12), 0), numeral(height), "ink", SMALL)

    def _paint_points(self, painter: QPainter) -> None:
        frame, x = self._frame, self._frame.experiment.examples.x
        rows = np.union1d(np.arange(0, len(x), len(x) // MOST_POINTS + 1), frame.step.rows)
        spots = self.project(np.column_stack([x[rows], np.full(len(rows), self.x0)]))
        radius, is_test = marker_radius(len(rows)) * 0.85, frame.experiment.data.is_test
        for row, spot, label in zip(
            rows.tolist(), spots, frame.experiment.true_classes[rows].tolist(), strict=True
        ):
            draw_marker(painter, spot, label, radius, bool(is_test[row]))
            if row in frame.step.rows:
                painter.setPen(pen("accent", 2.2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(spot, radius + px(6), radius + px(6))


class LiftedFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.sketch = LiftedSketch(session)
        self.caption = aside(lines=4)
        super().__init__(_("The threshold as a weight"), self.sketch, self.caption)
        follow(session, self, self._show, when=has_weight_plane)

    def take_view_of(self, other: Self) -> None:
        self.sketch.turn, self.sketch.tilt = other.sketch.turn, other.sketch.tilt

    def _show(self, frame: Frame) -> None:
        self.sketch.show_frame(frame)
        *weights, offset = frame.notation.shown(frame.weights)
        self.caption.set(
            _(
                "Every point gets the input x₀ = {x0}, whose weight is {symbol}. The plane with the weights "
                "{weights} passes through the origin. The line is where it cuts the sheet of points. Drag "
                "to turn."
            ).format(
                x0=numeral(self.sketch.x0),
                symbol=frame.notation.weights[-1],
                weights=vector([offset, *weights]),
            )
        )
