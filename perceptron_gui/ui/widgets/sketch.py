"""Draws in a plot's own units, with strokes and text that keep their size when it is zoomed."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen, QPolygonF

from perceptron_gui.analysis.clipping import Spot, Window, cut
from perceptron_gui.analysis.plane import Line
from perceptron_gui.base.arrays import Floats
from perceptron_gui.ui.widgets.label_placer import (
    NEAR_GAPS,
    Drawn,
    Label,
    Rounds,
    along_the_edges,
    beside,
    closest,
    in_a_corner,
)
from perceptron_gui.ui.widgets.text import height_of, paragraph, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, Palette, colour, look, px, text_px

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
        self.drawn = Drawn(width, height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def is_vector(self) -> bool:
        return self.painter.paintEngine().type() is not QPaintEngine.Type.Raster

    def segment(self, start: Spot, end: Spot, stroke: QPen) -> None:
        self.drawn.lines.append(line := QLineF(self.at(*start), self.at(*end)))
        self.painter.setPen(stroke)
        self.painter.drawLine(line)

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
        ends = (part.tolist() for part in (across[:-1:2], down[:-1:2], across[1::2], down[1::2]))
        self.drawn.lines += (lines := list(map(QLineF, *ends)))
        self.painter.setPen(stroke)
        if self.is_vector:
            self.painter.strokePath(arrayToQPath(across, down, connect="pairs"), stroke)
        else:
            self.painter.drawLines(lines)

    def polygon(self, corners: Sequence[Spot], fill: QColor, stroke: QPen | None = None) -> None:
        self.painter.setPen(stroke or Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawPolygon(QPolygonF([self.at(*corner) for corner in corners]))

    def arrow(self, tail: Spot, tip: Spot, stroke: QPen) -> None:
        self.arrow_in_pixels(self.at(*tail), self.at(*tip), stroke)

    def arrow_in_pixels(self, tail: QPointF, tip: QPointF, stroke: QPen) -> None:
        draw_arrow(self.painter, tail, tip, stroke)
        self.drawn.arrows.append(QLineF(tail, tip))
        self.keep_clear(tip + (tail - tip) * (px(6) / max(QLineF(tail, tip).length(), px(6))), 7)

    def ring(self, centre: Spot, radius: float, stroke: QPen, fill: QColor | None = None) -> None:
        self.painter.setPen(stroke)
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        self.painter.drawEllipse(pixel := self.at(*centre), px(radius), px(radius))
        self.keep_clear(pixel, radius + 1)

    def dot(self, centre: Spot, role: str | int, radius: float = 4.5) -> None:
        self.ring(centre, radius, pen("paper", 1.2), colour(role))

    def keep_clear(self, pixel: QPointF, radius: float) -> None:
        """Labels will avoid this place. They avoid all that the other methods draw without being told."""
        reach = QPointF(px(radius), px(radius))
        self.drawn.shapes.append(QRectF(pixel - reach, pixel + reach))

    # Labels are only asked for here. The canvas places them, when all else has been drawn.

    def label(
        self,
        spot: Spot,
        text: str,
        role: str | int = "ink",
        towards: Spot = (1, 1),
        is_optional: bool = False,
    ) -> None:
        """Beside a spot, if possible in the direction `towards`. From further off, a line points at the spot."""
        anchor, size, plot = self.at(*spot), _size_of(text), self.box
        if size.width() > (widest := self.width - px(6)):
            size = QSizeF(widest, paragraph(text, widest - px(6), SMALL).height)
        if plot.adjusted(-1, -1, 1, 1).contains(anchor):
            places = partial(beside, anchor, size, towards, plot, far=not is_optional)
            self.drawn.labels.append(Label(places, partial(_draw_label, text, role, anchor), is_optional))

    def note(self, spot: Spot, text: str) -> None:
        """A few quiet characters close to a point, or nowhere."""
        anchor, size = self.at(*spot), QSizeF(width_of(text, SMALL), text_px(SMALL))

        def places() -> Rounds:
            return [closest(anchor, size, self.box)]

        self.drawn.labels.append(
            Label(places, lambda painter, box: write(painter, box, text, "muted", SMALL), is_optional=True)
        )

    def heading(self, corner: Spot, text: str, role: str | int) -> None:
        """Right of a spot and below it, where the caller has left room."""
        box = QRectF(self.at(*corner) + QPointF(px(4), px(3)), _size_of(text))
        self.drawn.labels.append(Label(lambda: [[box]], partial(_draw_label, text, role, None)))

    def name_region(
        self, corners: Sequence[Spot], holds: Callable[[Spot], bool], text: str, role: str | int = "muted"
    ) -> None:
        """In one of those corners of the plot, if a place there lies wholly in the region."""
        size, mapping = _size_of(text), Mapping(self.window, self.width, self.height)
        plot = self.box

        def is_within(box: QRectF) -> bool:
            pixels = (box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight())
            return all(holds(mapping.spot(pixel)) for pixel in pixels)

        def places() -> Rounds:
            return (filter(is_within, in_a_corner(mapping.at(*corner), size, plot)) for corner in corners)

        self.drawn.labels.append(Label(places, partial(_draw_label, text, role, None), is_optional=True))

    def remark(self, text: str) -> None:
        """A sentence at the edge of the plot. It is set narrower where that finds it room."""
        plot, widest = self.box, min(width_of(text, SMALL) + 2, self.width - px(24))

        def places() -> Rounds:
            for width in (widest, max(widest / 2 + px(30), px(110)), max(widest / 3 + px(20), px(110))):
                size = QSizeF(width + px(12), paragraph(text, width, SMALL).height + px(4))
                yield from along_the_edges(size, plot)

        self.drawn.labels.append(Label(places, partial(_draw_remark, text)))


def _size_of(text: str) -> QSizeF:
    return QSizeF(width_of(text, SMALL) + px(6), height_of(text, SMALL))


def _draw_label(text: str, role: str | int, anchor: QPointF | None, painter: QPainter, box: QRectF) -> None:
    if anchor is not None:
        x, y = min(max(anchor.x(), box.left()), box.right()), min(max(anchor.y(), box.top()), box.bottom())
        pointer = QLineF(QPointF(x, y), anchor)
        if pointer.length() > px(NEAR_GAPS[-1] + 2):
            pointer.setLength(pointer.length() - px(4))
            painter.setPen(pen(role, 1, opacity=0.7))
            painter.drawLine(pointer)
    _draw_plate(painter, box, 0.8)
    if box.width() + 1 < _size_of(text).width():
        paragraph(text, box.width() - px(6), SMALL).draw(painter, box.left() + px(3), box.top(), role)
    else:
        write(painter, box, text, role, SMALL)


def _draw_remark(text: str, painter: QPainter, box: QRectF) -> None:
    _draw_plate(painter, box, 0.92)
    paragraph(text, box.width() - px(12), SMALL).draw(painter, box.left() + px(6), box.top() + px(2))


def _draw_plate(painter: QPainter, box: QRectF, opacity: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("paper", opacity))
    painter.drawRoundedRect(box, px(4), px(4))
