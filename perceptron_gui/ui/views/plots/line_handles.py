"""The grips on a line that can be dragged: one to move it, and two to turn it."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.base.arrays import Floats
from perceptron_gui.ui.widgets.markers import marker_radius
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import Palette, colour, look, px

MOST_AVOIDED = 400  # points
REACH = 15  # pixels from a grip's middle
SHORTEST = 90  # pixels of line that have room for all three
# Shares of the line's length. A grip takes the first at which it hides nothing.
TO_MOVE = (0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65)
TO_TURN = ((0.1, 0.06, 0.15, 0.2), (0.9, 0.94, 0.85, 0.8))


def paint_handles(
    sketch: Sketch, line: QLineF, x: Floats, y: Floats, moves: bool, turns: bool, is_lit: bool
) -> None:
    """`line` is in pixels, and `x` and `y` are the points."""
    grips: list[tuple[tuple[float, ...], bool]] = [(TO_MOVE, False)] if moves else []
    if turns and (line.length() > px(SHORTEST) or not moves):
        grips += [(shares, True) for shares in TO_TURN]
    painter, room = sketch.painter, marker_radius(len(x)) + px(11)
    across, down = sketch.pixels(x, y) if len(x) <= MOST_AVOIDED else (x[:0], y[:0])
    marks = [*map(QRectF.center, sketch.drawn.shapes), *map(QLineF.p1, sketch.drawn.arrows)]
    points = np.append(across + 1j * down, [complex(mark.x(), mark.y()) for mark in marks])
    for shares, is_to_turn in grips:
        places = map(line.pointAt, shares)
        free = (at for at in places if abs(points - complex(at.x(), at.y())).min(initial=math.inf) > room)
        centre = next(free, line.pointAt(shares[0]))
        sketch.keep_clear(centre, 11)
        density = painter.deviceTransform().m11()
        angle = round(line.angle()) + (180 if shares[0] < 0.5 else 0)
        stamp = _stamp(is_to_turn, angle, is_lit, density, look.scale, look.palette)
        painter.drawImage(centre - QPointF(px(REACH), px(REACH)), stamp)


@lru_cache(maxsize=64)
def _stamp(
    is_to_turn: bool, angle: int, is_lit: bool, density: float, scale: float, palette: Palette
) -> QImage:
    side = math.ceil(2 * px(REACH) * density)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(px(REACH), px(REACH))
        painter.rotate(-angle)
        painter.setPen(pen("accent" if is_lit else "ink", 1.5))
        painter.setBrush(colour("accent_wash" if is_lit else "paper"))
        if is_to_turn:
            painter.drawEllipse(QPointF(), px(5), px(5))
            painter.drawArc(QRectF(-px(31), -px(20), px(40), px(40)), 16 * -28, 16 * 56)  # the way it turns
        else:
            painter.drawRoundedRect(QRectF(-px(11), -px(5), px(22), px(10)), px(5), px(5))
            painter.drawLines([QLineF(px(along), -px(1), px(along), px(1)) for along in (-4, 0, 4)])
    return image
