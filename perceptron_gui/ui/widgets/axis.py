"""An axis with round ticks, written as the rest of the program writes numbers."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from perceptron_gui.notation.numerals import numeral
from perceptron_gui.ui.widgets.errors import reporting_errors
from perceptron_gui.ui.widgets.text import elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, font, px, text_px


def round_step(rough: float) -> float:
    """The next of 1, 2, 5, 10, 20, …"""
    power = 10.0 ** math.floor(math.log10(max(rough, 1e-300)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)


def round_ticks(low: float, high: float, step: float) -> list[float]:
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def tick_text(value: float, step: float) -> str:
    rounded = round(value, -math.floor(math.log10(step) + 1e-9))
    return str(numeral(rounded, 15, longest=6 if step >= 1e5 else 15))


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        self.whole = False  # ticks at whole numbers only
        self.title = ""
        self.least_width = 0.0
        super().__init__(side, pen=colour("rule"), textPen=colour("muted"), maxTickLength=px(4))
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=font(SMALL), maxTextLevel=0, maxTickLevel=0, hideOverlappingLabels=px(8))
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.update()

    @reporting_errors()
    def paint(self, painter: QPainter, *rest: Any) -> None:
        """The title is ours, since pyqtgraph would take it for HTML."""
        painter.save()
        super().paint(painter, *rest)
        painter.restore()
        width, height, line = self.size().width(), self.size().height(), line_height(BODY)
        if self.orientation == "left":
            painter.rotate(-90)
        box = (
            QRectF(-height, 0, height, line)
            if self.orientation == "left"
            else QRectF(0, height - line, width, line)
        )
        write(painter, box, elided(self.title, box.width()))

    def make_room(self, low: float, high: float, size: float) -> None:
        """Fixes the axis's thickness, so that the plot keeps still while it is trained."""
        title = line_height(BODY) if self.title else 0
        if self.orientation == "bottom":
            self.setHeight(title + line_height(SMALL) + px(7))
            return
        step = self.step(low, high, size)
        ends = (
            math.ceil(low / step) * step,
            math.floor(high / step) * step,
            math.ceil(low / step + 1) * step,
        )
        widest = max(width_of(tick_text(value, step), SMALL) for value in ends)
        # It only grows, or its width and the view that depends on it could chase each other for ever.
        self.least_width = max(self.least_width, title + max(widest, width_of("00", SMALL)) + px(12))
        self.setWidth(self.least_width)

    def step(self, low: float, high: float, size: float) -> float:
        room = (3.4 if size > 16 * text_px(SMALL) else 1.7) * text_px(SMALL)
        step = round_step((high - low) * room / max(size, room))
        if self.orientation == "bottom":
            longest = width_of(tick_text(math.floor(max(high, -low) / step) * step + step, step), SMALL)
            step = round_step((high - low) * max(room, longest + px(20)) / max(size, room))
        return max(step, 1) if self.whole else step

    def ticks(self, low: float, high: float, size: float) -> list[float]:
        return round_ticks(low, high, self.step(low, high, size))

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = float(low), float(high)
        return [(self.step(low, high, size), self.ticks(low, high, size))]

    def tickStrings(self, values: list[float], scale: Any, spacing: float) -> list[str]:
        return [tick_text(value, spacing) for value in values]
