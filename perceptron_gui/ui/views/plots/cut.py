"""The loss along one weight. Its tangent's slope is the partial derivative."""

import numpy as np

from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.learning.notation import E, titled_text
from perceptron_gui.notation.formula import derivative, sentence
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.function_plot import paint_tangent
from perceptron_gui.ui.views.plots.surface import WeightChoice, descends, view_and_minimum
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.controls import holding, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import SMALL, px

SAMPLES = 61


class CutPlot(Canvas):
    def __init__(self) -> None:
        super().__init__(_("Plot of the loss along one weight"), movable=False)
        self._values = self._losses = np.zeros(2)
        self.weight = self.loss = self.slope = 0.0

    def show_frame(self, frame: Frame) -> None:
        surface, index = frame.model.surface, frame.parameters[0]
        self.weight, self.loss = approximate(frame.weights[index]), frame.model.network.loss(frame.weights)
        self.slope = float(frame.model.surface.gradient(frame.weights)[index])
        # It closes in on the lowest point of the cut in round steps, or the tangent would soon look flat.
        left, right, _bottom, _top = view_and_minimum(frame, list(frame.parameters))[0]
        values = np.linspace(min(left, self.weight), max(right, self.weight), SAMPLES)
        lowest = float(values[surface.losses(frame.weights, [index], values[:, None]).argmin()])
        reach = round_step(max(1.6 * abs(self.weight - lowest), (right - left) / 30))
        middle = round(lowest / (reach / 4)) * (reach / 4)
        self._values = np.linspace(middle - reach, middle + reach, SAMPLES)
        self._losses = surface.losses(frame.weights, [index], self._values[:, None])
        self.set_titles(frame.notation.weights[index], "E")
        self.set_home(around(self._values, np.append(self._losses, self.loss), 0.08))
        self.redraw()

    def paint_over(self, sketch: Sketch) -> None:
        sketch.curve(self._values, self._losses, pen("ink", 2))
        paint_tangent(sketch, (self.weight, self.loss), self.slope)
        if self.slope:
            way = (-1 if self.slope > 0 else 1) * px(36) / sketch.x_scale
            sketch.arrow((self.weight, self.loss), (self.weight + way, self.loss), pen(1, 2.5))


class CutFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.plot = CutPlot()
        self.caption = Text(SMALL, lines=2)
        choice = WeightChoice(session, _("Weight"))
        choice.setFixedWidth(px(84))
        super().__init__(_("Cut along one weight"), holding(row(choice, self.caption)), self.plot)
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.model, frame.weights, frame.parameters),
            descends,
        )

    def _show(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        symbol, slope = frame.notation.weights[frame.parameters[0]], self.plot.slope
        template = _("{slope}: flat, so {weight} stays")
        if slope:
            template = (
                _("{slope}: rising, so {weight} should shrink")
                if slope > 0
                else _("{slope}: falling, so {weight} should grow")
            )
        text = sentence(template, slope=named_value(derivative(E, symbol), slope), weight=symbol)
        self.caption.set(titled_text(_("Next iteration"), text) if frame.done.number else text)
