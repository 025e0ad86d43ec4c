"""Slopes first: a polynomial with its tangent and derivative, or its area and antiderivative."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.clipping import Spot
from perceptron_gui.analysis.dragging import decimal_step, rounded_to
from perceptron_gui.analysis.polynomial import Polynomial
from perceptron_gui.base.exact import approximate, exact
from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.files.document import Slopes
from perceptron_gui.notation.formula import Row, Symbol, applied, equation, minus, sentence
from perceptron_gui.notation.numerals import named_value, numeral, worked
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.geometry import polynomial_text
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.function_plot import FunctionPlot, paint_tangent
from perceptron_gui.ui.widgets.canvas import Drag, around
from perceptron_gui.ui.widgets.controls import NumberField, check_box, holding, label, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import LARGE, colour, px

AREA = "area"
REACH = 3.0
FURTHEST = 1e6


def _change(session: Session, **changes: float | str) -> None:
    session.view(slopes=replace(session.document.slopes, **changes))  # type: ignore[arg-type]


class _SlopesPlot(FunctionPlot):
    """Dragging anywhere moves the tangent, or the nearer limit of the area."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name)
        self._session = session
        self.state, self.shows_area = Slopes(), False

    def take(self, polynomial: Polynomial, role: str, title: str, frame: Frame) -> None:
        self.state, self.shows_area = frame.document.slopes, frame.shows(AREA)
        if [(polynomial, role)] != self.graphs:
            x = np.linspace(-REACH, REACH, 61)
            self.set_titles("x", title)
            self.set_home(around(np.append(x, 0), np.append(polynomial.values(x), 0), 0.08))
            self.set_graphs([(polynomial, role)])
        self.redraw()

    def spot(self, x: float) -> Spot:
        return x, approximate(self.graphs[0][0](exact(x)))

    def grab_at(self, pixel: QPointF) -> Drag:
        x, state = self.mapping.spot(pixel)[0], self.state
        handle = (
            ("lower" if abs(x - state.lower) < abs(x - state.upper) else "upper") if self.shows_area else "x"
        )
        step = decimal_step(px(16) / self.mapping.x_scale)
        return lambda spot: _change(
            self._session, **{handle: min(max(float(rounded_to(spot[0], step)), -FURTHEST), FURTHEST)}
        )

    def clicked(self, pixel: QPointF, button: Qt.MouseButton) -> None:
        self.grab_at(pixel)(self.mapping.spot(pixel))


class _FunctionItself(_SlopesPlot):
    def paint_under(self, sketch: Sketch) -> None:
        if self.shows_area:
            x = np.linspace(self.state.lower, self.state.upper, 120)
            y, height = self.graphs[0][0].values(x), sketch.window.top - sketch.window.bottom
            for label_, part in ((2, y.clip(0, 9 * height)), (1, y.clip(-9 * height, 0))):
                outline = [(x[0], 0.0), *zip(x.tolist(), part.tolist(), strict=True), (x[-1], 0.0)]
                sketch.polygon(outline, colour(label_, 0.3))

    def paint_over(self, sketch: Sketch) -> None:
        if self.shows_area:
            for limit, name in ((self.state.lower, "a"), (self.state.upper, "b")):
                sketch.segment((limit, 0), self.spot(limit), pen("accent", 1.5))
                sketch.dot((limit, 0), "accent", 6.5)
                sketch.label((limit, 0), name, "accent", (0, -1))
            return
        (x, y), slope = (
            self.spot(self.state.x),
            approximate(self.graphs[0][0].derivative(exact(self.state.x))),
        )
        sketch.segment((x, y), (x + 1, y), pen("muted", 1.2, dashed=True))
        sketch.segment((x + 1, y), (x + 1, y + slope), pen("good", 2.5))
        sketch.label((x + 1, y + slope / 2), str(numeral(slope)), "good", (1, 0))
        paint_tangent(sketch, (x, y), slope)


class _Companion(_SlopesPlot):
    """The derivative, or the antiderivative."""

    def paint_over(self, sketch: Sketch) -> None:
        if self.shows_area:
            start, end = self.spot(self.state.lower), self.spot(self.state.upper)
            sketch.segment(start, (end[0], start[1]), pen("muted", 1.2, dashed=True))
            sketch.arrow((end[0], start[1]), end, pen(2 if end[1] >= start[1] else 1, 3))
            sketch.dot(start, "accent", 5)
            sketch.label((end[0], start[1] / 2 + end[1] / 2), "F(b) − F(a)", towards=(1, 0))
        else:
            sketch.segment((self.state.x, 0), self.spot(self.state.x), pen("good", 2.5))
            sketch.dot(self.spot(self.state.x), "accent", 6.5)


class SlopesFigure(Figure):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.function = NumberField(
            _("Polynomial"), lambda text: session.attempt(partial(self._set_function, text))
        )
        self.fields = {
            handle: self._field(name, handle) for name, handle in (("x", "x"), ("a", "lower"), ("b", "upper"))
        }
        self._named = {
            handle: holding(row(label(f"{field.accessibleName()} =", wrap=False), field))
            for handle, field in self.fields.items()
        }
        self._area = check_box(_("Area"), lambda _is_on: session.toggle(AREA))
        self.controls = holding(
            row(label("f(x) =", wrap=False), self.function, *self._named.values(), self._area, gap=10)
        )
        for named in self._named.values():
            named.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.plot = _FunctionItself(session, _("Plot of the function"))
        self.companion = _Companion(session, _("Plot of the derivative or antiderivative"))
        self.formulas, self.result = Text(LARGE), Text(LARGE, bold=True)
        super().__init__(
            _("Slopes and areas"), self.controls, row(self.plot, self.companion), self.formulas, self.result
        )
        follow(session, self, self._show, lambda frame: (frame.document.slopes, frame.shows(AREA)))

    def _field(self, name: str, handle: str) -> NumberField:
        def enter(text: str) -> None:
            _change(self._session, **{handle: min(max(float(parse_number(text)), -FURTHEST), FURTHEST)})

        field = NumberField(name, lambda text: self._session.attempt(partial(enter, text)))
        field.setFixedWidth(px(56))
        return field

    def _set_function(self, text: str) -> None:
        Polynomial.parse(text)
        _change(self._session, function=text)
        self._session.notify(None)

    def _show(self, frame: Frame) -> None:
        state, shows_area = frame.document.slopes, frame.shows(AREA)
        f = Polynomial.parse(state.function)
        self.function.show_text(state.function)
        self._area.setChecked(shows_area)
        for handle, field in self.fields.items():
            field.show_number(getattr(state, handle))
            self._named[handle].setVisible((handle != "x") == shows_area)
        name, other = ("F(x)", f.antiderivative) if shows_area else ("f′(x)", f.derivative)
        self.plot.take(f, "ink", "f(x)", frame)
        self.companion.take(other, "good", name, frame)
        self.formulas.set(
            Row(
                equation(Row("f(x)"), polynomial_text(f)),
                "      ",
                equation(Row(name), polynomial_text(other)),
            )
        )
        self.result.set(_area_words(other, state) if shows_area else _slope_words(other, exact(state.x)))


def _slope_words(derivative: Polynomial, x: Fraction) -> str:
    slope, bend = derivative(x), derivative.derivative(x)
    flat = _("flat, at a minimum") if bend > 0 else _("flat, at a maximum") if bend < 0 else _("flat")
    trend = _("rising") if slope > 0 else _("falling") if slope < 0 else flat
    return Row(named_value(applied(Symbol("f′"), numeral(x)), slope), ":  ", trend)


def _area_words(antiderivative: Polynomial, state: Slopes) -> str:
    start, end = antiderivative(exact(state.lower)), antiderivative(exact(state.upper))
    formula = minus(*(applied(Symbol("F"), Symbol(limit)) for limit in "ba"))
    return sentence(
        _("Signed area: {calculation}"),
        calculation=worked(formula, minus(numeral(end), numeral(start)), end - start),
    )


def slopes_status(frame: Frame) -> tuple[str, str]:
    if frame.shows(AREA):
        return _("The area is the change in the antiderivative"), _(
            "Drag the limits a and b. Area below the axis counts as negative."
        )
    return _("The derivative is the slope of the tangent"), _(
        "Drag the point along the curve, or type another polynomial."
    )
