"""The points themselves. Classes differ in shape as well as colour, and test points are hollow.

On screen, stamping one image is twice as fast as drawing outlines, and stamping 100,000 with NumPy twelve times
as fast again. A vector file needs outlines, and takes 100,000 six times as fast as one path.
"""

import math
from functools import lru_cache

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPainterPath, QPixmap, QPolygonF

from perceptron_gui.base.arrays import Flags, Floats, Indices, pieces
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import Palette, colour, look

CROWD = 2500  # more points than this are stamped by NumPy, not one by one
MOST_STAMPED = 100_000  # and of more than this, the hidden ones are left out
# Corners, the angle of the first, and a size that makes the shapes look equally heavy. No corners: a circle.
_SHAPES = ((3, 90, 1.3), (0, 0, 1.0), (4, 45, 1.25), (4, 90, 1.3), (3, -90, 1.3), (5, 90, 1.15))


def marker_radius(points: int) -> float:
    return look.scale * (7 if points <= 40 else 5 if points <= 400 else 3.5 if points <= CROWD else 2)


def draw_marker(painter: QPainter, centre: QPointF, label: int, radius: float, hollow: bool = False) -> None:
    painter.setBrush(colour("paper" if hollow else label))
    if hollow:
        painter.setPen(pen(label, min(radius / look.scale / 3, 2)))
    else:
        painter.setPen(pen("paper", 0.8) if radius > 3 * look.scale else Qt.PenStyle.NoPen)
    painter.drawPath(_outline(label, radius * (0.85 if hollow else 1)).translated(centre))


def marker_icon(label: int) -> QIcon:
    return QIcon(QPixmap.fromImage(_stamp(label, 6 * look.scale, False, 2, look.palette)))


def _arm_of_cross(radius: float) -> float:
    return max(radius * 0.45, 2.2 * look.scale)


def draw_cross(painter: QPainter, centre: QPointF, radius: float) -> None:
    """The mark of a wrong point, at its shoulder."""
    arm = _arm_of_cross(radius)
    x, y = centre.x() + radius + arm * 0.8, centre.y() - radius - arm * 0.3
    painter.setPen(pen("ink", 2 if radius > 5 * look.scale else 1.4))
    painter.drawLine(QPointF(x - arm, y - arm), QPointF(x + arm, y + arm))
    painter.drawLine(QPointF(x - arm, y + arm), QPointF(x + arm, y - arm))


def draw_crosses(sketch: Sketch, x: Floats, y: Floats, radius: float) -> None:
    across, down = sketch.pixels(x, y)
    arm = _arm_of_cross(radius)
    sketch.drawn.markers.append((across + radius + arm * 0.8, down - radius - arm * 0.3, arm))
    _draw_each(sketch, across, down, None, radius, False)


def draw_points(sketch: Sketch, x: Floats, y: Floats, labels: Indices, hollow: Flags) -> None:
    radius = marker_radius(len(x))
    if len(x) > MOST_STAMPED:
        shown = _one_in_each_cell(sketch, x, y, radius)
        x, y, labels, hollow = x[shown], y[shown], labels[shown], hollow[shown]
    across, down = sketch.pixels(x, y)
    kinds = labels * 2 + hollow
    in_view = np.abs(across - sketch.width / 2) < sketch.width / 2 + radius
    in_view &= np.abs(down - sketch.height / 2) < sketch.height / 2 + radius
    across, down, kinds = across[in_view], down[in_view], kinds[in_view]
    sketch.drawn.markers.append((across, down, 1.1 * radius))
    if len(across) > CROWD and not sketch.is_vector:
        _stamp_crowd(sketch, across, down, kinds, radius)
        return
    if len(across) > CROWD:
        shown = _one_in_each_cell(sketch, x[in_view], y[in_view], 2 * radius)
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            own = shown[kinds[shown] == kind]
            _outline_crowd(sketch.painter, across[own], down[own], kind, radius)
        return
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        _draw_each(sketch, across[kinds == kind], down[kinds == kind], kind // 2, radius, bool(kind % 2))


def _one_in_each_cell(sketch: Sketch, x: Floats, y: Floats, size: float) -> Indices:
    """Of points that hide each other, one is enough. Those out of view fall into two rims of cells."""
    columns, lines = int(sketch.width / size) + 5, int(sketch.height / size) + 5
    row_in = np.full(columns * lines, -1)
    for rows in pieces(len(x), 2):
        across, down = (
            (pixels / size + 2).clip(0, cells - 1).astype(np.intp)
            for pixels, cells in zip(sketch.pixels(x[rows], y[rows]), (columns, lines), strict=True)
        )
        row_in[down * columns + across] = np.arange(rows.start, rows.start + len(across))
    shown: Indices = row_in[row_in >= 0]
    return shown


def _draw_each(
    sketch: Sketch, across: Floats, down: Floats, label: int | None, radius: float, hollow: bool
) -> None:
    painter = sketch.painter
    if sketch.is_vector or len(across) <= 8:
        for centre in map(QPointF, across.tolist(), down.tolist()):
            _draw_one(painter, centre, label, radius, hollow)
        return
    density = painter.deviceTransform().m11()
    stamp = _stamp(label, radius, hollow, density, look.palette)
    half = stamp.width() / density / 2
    for corner in map(QPointF, (across - half).tolist(), (down - half).tolist()):
        painter.drawImage(corner, stamp)


def _draw_one(painter: QPainter, centre: QPointF, label: int | None, radius: float, hollow: bool) -> None:
    if label is None:
        draw_cross(painter, centre, radius)
    else:
        draw_marker(painter, centre, label, radius, hollow)


def _outline_crowd(painter: QPainter, across: Floats, down: Floats, kind: int, radius: float) -> None:
    """One path for all. At this size a hexagon passes for a circle."""
    label, hollow = divmod(kind, 2)
    corners, first, size = _SHAPES[label % len(_SHAPES)]
    angles = np.radians(np.linspace(first, first + 360, (corners or 6) + 1))
    x, y = across[:, None] + radius * size * np.cos(angles), down[:, None] - radius * size * np.sin(angles)
    path = arrayToQPath(
        x.ravel(), y.ravel(), connect=np.tile(angles < angles[-1], len(across)).astype(np.int32)
    )
    path.setFillRule(Qt.FillRule.WindingFill)
    painter.strokePath(path, pen(label, 0.6)) if hollow else painter.fillPath(path, colour(label))


def _stamp_crowd(sketch: Sketch, across: Floats, down: Floats, kinds: Indices, radius: float) -> None:
    """Marks each point's pixel, then spreads every mark into its shape."""
    density = sketch.painter.deviceTransform().m11()
    border = math.ceil(4 * radius * density) + 8
    width, height = int(sketch.width * density) + 2 * border, int(sketch.height * density) + 2 * border
    kind_at = np.full(width * height, -1, np.int8)
    kind_at[
        ((down * density).astype(np.intp) + border) * width + (across * density).astype(np.intp) + border
    ] = kinds
    picture = np.zeros(width * height, np.uint32)
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        stamp = _stamp(kind // 2, radius, bool(kind % 2), density, look.palette)
        inks = np.frombuffer(stamp.constBits(), np.uint32).reshape(stamp.height(), stamp.width())
        rows, columns = np.nonzero(inks >> 24 > 128)
        centres, middle = np.flatnonzero(kind_at == kind), stamp.width() // 2
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            picture[centres + ((row - middle) * width + column - middle)] = inks[row, column]
    image = QImage(picture.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    sketch.painter.drawImage(QPointF(-border / density, -border / density), image)


@lru_cache(maxsize=64)
def _stamp(label: int | None, radius: float, hollow: bool, density: float, palette: Palette) -> QImage:
    side = 2 * math.ceil((2 * radius + 3 * look.scale if label is None else 1.3 * radius + 1) * density) + 1
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_one(painter, QPointF(side, side) / (2 * density), label, radius, hollow)
    return image


@lru_cache(maxsize=64)
def _outline(label: int, radius: float) -> QPainterPath:
    corners, first, size = _SHAPES[label % len(_SHAPES)]
    path = QPainterPath()
    if corners:
        angles = [math.radians(first + 360 * corner / corners) for corner in range(corners)]
        path.addPolygon(QPolygonF([QPointF(math.cos(a), -math.sin(a)) * (radius * size) for a in angles]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path
