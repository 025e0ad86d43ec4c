"""Draws in a plot's own units, with strokes and text that keep their size when it is zoomed."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen, QPolygonF

from perceptron_gui.analysis.clipping import Spot, Window, cut
from perceptron_gui.analysis.plane import Line
from perceptron_gui.base.arrays import Floats
from perceptron_gui.ui.widgets.text import height_of, paragraph, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, Palette, colour, look, px

FAR = 20_000  # pixels; the painter misbehaves much further out


def pen(role: str | int, width: float = 1.5, dashed: bool = False, opacity: float = 1.0) -> QPen:
    return _pen(role, width * look.scale, dashed, opacity, look.palette)


@lru_cache(maxsize=512)
def _pen(role: str | int, width: float, dashed: bool, opacity: float, palette: Palette) -> QPen:
    made = QPen(colour(role, opacity), width)
    # Round ends are far slower.
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.SquareCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([4, 3])
    return made


def draw_arrow(painter: QPainter, tail: QPointF, tip: QPointF, stroke: QPen) -> None:
    along = tip - tail
    length = math.hypot(along.x(), along.y())
    if length < 1:
        return
    head = along * (min(px(5) + 3 * stroke.widthF(), length) / length)
    side = QPointF(-head.y(), head.x()) * 0.4
    painter.setPen(stroke)
    painter.drawLine(tail, tip - head)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(stroke.color())
    painter.drawPolygon(QPolygonF([tip, tip - head + side, tip - head - side]))


class Mapping:
    """Between a plot's units and its pixels."""

    def __init__(self, window: Window, width: float, height: float) -> None:
        self.window, self.width, self.height = window, width, height
        self.x_scale = max(width, 1) / (window.right - window.left)
        self.y_scale = max(height, 1) / (window.top - window.bottom)

    def at(self, x: float, y: float) -> QPointF:
        across, down = (x - self.window.left) * self.x_scale, (self.window.top - y) * self.y_scale
        shrink = FAR / max(abs(across), abs(down), FAR)  # towards the plot, which keeps directions
        return QPointF(across * shrink, down * shrink) if shrink else QPointF(FAR, FAR)

    def pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        with np.errstate(over="ignore"):
            across, down = (x - self.window.left) * self.x_scale, (self.window.top - y) * self.y_scale
        return np.clip(across, -FAR, FAR, out=across), np.clip(down, -FAR, FAR, out=down)

    def spot(self, pixel: QPointF) -> Spot:
        return self.window.left + pixel.x() / self.x_scale, self.window.top - pixel.y() / self.y_scale

    def grid(self, cell: float) -> tuple[Floats, Floats]:
        """Evenly spread x and y, about `cell` pixels apart, from the top left corner."""
        left, right, bottom, top = self.window
        columns, rows = (max(int(size / cell), 1) + 1 for size in (self.width, self.height))
        return np.linspace(left, right, columns), np.linspace(top, bottom, rows)


class Sketch(Mapping):
    def __init__(self, painter: QPainter, window: Window, width: float, height: float) -> None:
        super().__init__(window, width, height)
        self.painter = painter
        self.box = QRectF(0, 0, width, height)
        self._labels: list[QRectF] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def is_vector(self) -> bool:
        return self.painter.paintEngine().type() is not QPaintEngine.Type.Raster

    def segment(self, start: Spot, end: Spot, stroke: QPen) -> None:
        self.painter.setPen(stroke)
        self.painter.drawLine(self.at(*start), self.at(*end))

    def line(self, line: Line, stroke: QPen) -> list[Spot]:
        """a·x + b·y + c = 0. Returns where it leaves the plot: nowhere, if it passes outside."""
        _, ends = cut(self.window.corners, line)
        if len(ends) == 2:
            self.segment(ends[0], ends[1], stroke)
        return ends

    def curve(self, x: Floats, y: Floats, stroke: QPen) -> None:
        """Drawn piece by piece: one long, thick, antialiased path takes Qt far longer."""
        self.segments(np.repeat(x, 2)[1:-1], np.repeat(y, 2)[1:-1], stroke)

    def segments(self, x: Floats, y: Floats, stroke: QPen) -> None:
        """Each pair of neighbouring points is one segment."""
        across, down = self.pixels(x, y)
        if len(across) < 2:
            return
        self.painter.setPen(stroke)
        if self.is_vector:
            self.painter.strokePath(arrayToQPath(across, down, connect="pairs"), stroke)
        else:
            self.painter.drawLines(list(map(QPointF, across.tolist(), down.tolist())))

    def polygon(self, corners: Sequence[Spot], fill: QColor, stroke: QPen | None = None) -> None:
        self.painter.setPen(stroke or Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawPolygon(QPolygonF([self.at(*corner) for corner in corners]))

    def arrow(self, tail: Spot, tip: Spot, stroke: QPen) -> None:
        draw_arrow(self.painter, self.at(*tail), self.at(*tip), stroke)

    def ring(self, centre: Spot, radius: float, stroke: QPen, fill: QColor | None = None) -> None:
        self.painter.setPen(stroke)
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        self.painter.drawEllipse(self.at(*centre), px(radius), px(radius))

    def dot(self, centre: Spot, role: str | int, radius: float = 4.5) -> None:
        self.ring(centre, radius, pen("paper", 1.2), colour(role))

    def keep_clear(self, centre: Spot, radius: float) -> None:
        """Labels will avoid this place."""
        reach = QPointF(px(radius), px(radius))
        self._labels.append(QRectF(self.at(*centre) - reach, self.at(*centre) + reach))

    def label(self, spot: Spot, text: str, role: str = "ink", towards: Spot = (1, 1)) -> None:
        """Beside a spot, in the direction `towards`. It stays inside the plot, and clear of other labels."""
        anchor = self.at(*spot)
        if not self.box.adjusted(-1, -1, 1, 1).contains(anchor):
            return
        box = QRectF(0, 0, width_of(text, SMALL) + px(8), height_of(text, SMALL) + px(2))
        across, up = towards[0] * (box.width() / 2 + px(6)), towards[1] * (box.height() / 2 + px(6))
        for sideways, upwards in (
            (across, up),
            (across, -up),
            (-across, up),
            (-across, -up),
            (across, 3 * up),
        ):
            box.moveCenter(anchor + QPointF(sideways, -upwards))
            box.moveLeft(max(2, min(box.left(), self.width - box.width() - 2)))
            box.moveTop(max(2, min(box.top(), self.height - box.height() - 2)))
            if not any(box.intersects(other) for other in self._labels):
                break
        if abs(upwards) > abs(up):  # so far away, it needs a pointer
            self.painter.setPen(pen(role, 1))
            self.painter.drawLine(anchor, QPointF(box.center().x(), box.bottom() if up > 0 else box.top()))
        self._labels.append(box)
        self._plate(box, 0.85)
        write(self.painter, box, text, role, SMALL)

    def remark(self, text: str) -> None:
        """A sentence at the top of the plot."""
        width = min(width_of(text, SMALL) + 2, self.width - px(32))
        set_text = paragraph(text, width, SMALL)
        box = QRectF((self.width - width) / 2, px(10), width, set_text.height)
        while any(box.intersects(other) for other in self._labels):
            box.translate(0, px(8))
        self._labels.append(box.adjusted(-px(8), -px(3), px(8), px(3)))
        self._plate(self._labels[-1], 0.92)
        set_text.draw(self.painter, box.left(), box.top())

    def _plate(self, box: QRectF, opacity: float) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour("paper", opacity))
        self.painter.drawRoundedRect(box, px(4), px(4))
