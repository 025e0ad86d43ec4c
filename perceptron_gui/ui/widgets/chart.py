"""Curves over the epochs or iterations of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.base.arrays import Floats
from perceptron_gui.teaching.glossary import words_of_heading
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import line_height, width_of
from perceptron_gui.ui.widgets.theme import BODY
from perceptron_gui.ui.widgets.tips import Tip, TipLayer

MOST_DOTS = 40
MOST_SAMPLES = 200


@dataclass(frozen=True, eq=False)
class Series:
    x: Floats
    y: Floats
    role: str | int = "accent"
    dashed: bool = False
    ends_open: bool = False  # its last value is still growing
    dotted: bool = True


def by_epoch(values: Sequence[float], epochs: int) -> tuple[Floats, Floats]:
    """The first `epochs` values, thinned out where they are many, always with the last."""
    epochs = min(epochs, len(values))
    places = (
        np.r_[0 : epochs - 1 : 2 ** (epochs // MOST_SAMPLES).bit_length(), epochs - 1]
        if epochs
        else np.r_[:0]
    )
    return places + 1.0, np.array([values[place] for place in places.tolist()], float)


class Chart(Canvas):
    """Its axes grow in round steps, so they keep still most of the time."""

    def __init__(self, name: str) -> None:
        super().__init__(name, movable=False)
        self.across.whole = True
        self.series: Sequence[Series] = ()
        TipLayer(self, self._tips)

    def _tips(self) -> Iterator[Tip]:
        """At the titles of its axes."""
        line = line_height(BODY)
        for axis in (self.across, self.up):
            box, length = axis.geometry(), width_of(axis.title)
            if axis is self.up:
                place = QRectF(box.left(), box.center().y() - length / 2, line, length)
            else:
                place = QRectF(box.center().x() - length / 2, box.bottom() - line, length, line)
            yield Tip(place, words_of_heading(axis.title), is_upright=axis is self.up)

    def set_series(self, series: Sequence[Series], least: Window) -> None:
        """`least` is the smallest view to show."""
        self.series = series = [each for each in series if len(each.x)]
        right = round_step(max([least.right, *(float(each.x[-1]) for each in series)]))
        top = max([least.top, *(float(each.y.max()) for each in series)])
        bottom = min([least.bottom, *(float(each.y.min()) for each in series)])
        step = round_step(min(top / 4 - bottom / 4, 1e299) or 0.25)
        bottom, top = np.floor(bottom / step) * step, np.ceil(top / step) * step
        room = float(top / 14 - bottom / 14) or 1.0
        self.set_home(Window(least.left - right / 40, right * 1.04, float(bottom) - room, float(top) + room))
        self.redraw()

    def paint_over(self, sketch: Sketch) -> None:
        for each in self.series:
            few = len(each.x) <= MOST_DOTS
            sketch.curve(each.x, each.y, pen(each.role, 2 if few else 1.5, each.dashed and few))
            spots = list(zip(each.x.tolist(), each.y.tolist(), strict=True))
            for spot in spots if few and each.dotted else spots[-1:]:
                sketch.dot(spot, each.role, 4)
            if each.ends_open:
                sketch.dot(spots[-1], "paper", 2)
