"""A point's own quadratic with its roots, and the way to add one as ax² + bx + c."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

import numpy as np

from perceptron_gui.analysis.polynomial import Polynomial, discriminant, quadratic_roots
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.catalogue import holds_quadratics
from perceptron_gui.notation.formula import Row, Symbol, minus, power
from perceptron_gui.notation.numerals import about, named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.geometry import polynomial_text
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.function_plot import FunctionPlot
from perceptron_gui.ui.views.point_edits import add_point
from perceptron_gui.ui.widgets.canvas import around
from perceptron_gui.ui.widgets.controls import NumberField, holding, icon_button, label, row, set_icon
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import SMALL, px

_DISCRIMINANT = minus(power(Symbol("b"), 2), Row("4", Symbol("c")))


def has_parabola(frame: Frame) -> bool:
    return holds_quadratics(frame.experiment.data) and frame.experiment.inputs == (0, 1)


def _point_of(frame: Frame) -> tuple[Fraction, ...]:
    data = frame.experiment.data
    return frame.inputs_in_focus or (data.point(0) if len(data) else (Fraction(0), Fraction(0)))


class _RootsPlot(FunctionPlot):
    roots: tuple[Fraction, ...] = ()

    def paint_over(self, sketch: Sketch) -> None:
        for root, side in zip(self.roots, (-1, 1), strict=False):
            sketch.dot((approximate(root), 0), 1, 5)
            sketch.label((approximate(root), 0), about(root, 3), towards=(side, -1))


class ParabolaFigure(Figure):
    """The fields and the graph show the same quadratic: the point in focus, or the one being typed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: dict[tuple[Fraction, ...], Fraction] = {}  # the a that a point (b, c) was divided by
        self.plot = _RootsPlot(_("Plot of the point's quadratic"))
        self.plot.set_titles("", "")
        self.caption = Text(SMALL, role="muted")
        self.fields = [NumberField(name, lambda text: None) for name in "abc"]
        self._graphed: Sequence[str] = []  # the fields' texts that the graph belongs to
        for field in self.fields:
            field.setMinimumWidth(px(30))
            field.textEdited.connect(lambda: self._show_typed())
            field.left.connect(self._show_typed)
        a, b, c = self.fields
        add = icon_button("plus", _("Add"), lambda: session.attempt(self._add))
        add.setProperty("kind", "bright")
        set_icon(add, "plus", "on_accent")
        self.controls = holding(row(a, label("x² +", wrap=False), b, label("x +", wrap=False), c, add, gap=4))
        super().__init__(_("The point's quadratic"), self.controls, self.plot, self.caption)
        follow(
            session,
            self,
            self._show,
            lambda frame: (_point_of(frame), frame.pointer.row, len(self._typed)),
            has_parabola,
        )

    def take_view_of(self, other: Self) -> None:
        self._typed = other._typed

    def _read(self) -> tuple[Fraction, Fraction, Fraction]:
        """a, and the point (b, c) after dividing by it."""
        a, b, c = (parse_number(field.text()) for field in self.fields)
        if a == 0:
            raise Problem(
                "With a = 0 it is no quadratic, and there is nothing to divide by. Choose another a."
            )
        return a, b / a, c / a

    def _add(self) -> None:
        a, b, c = self._read()
        self._typed[b, c] = a
        add_point(self._session, {0: b, 1: c})

    def _show(self, frame: Frame) -> None:
        if any(field.hasFocus() for field in self.fields):  # a run must not replace what is being typed
            return
        b, c = _point_of(frame)
        a = self._typed.get((b, c), Fraction(1))
        for field, value in zip(self.fields, (a, a * b, a * c), strict=True):
            field.setModified(False)
            field.show_number(value)
        self._graphed = [field.text() for field in self.fields]
        self._show_graph(a, b, c)

    def _show_typed(self) -> None:
        if (texts := [field.text() for field in self.fields]) == self._graphed:
            return
        self._graphed = texts
        try:
            self._show_graph(*self._read())
        except Problem:  # unfinished, perhaps. Add says what is wrong
            self.plot.roots = ()
            self.plot.set_graphs([])
            self.caption.set("")
            self.legend.set([])

    def _show_graph(self, a: Fraction, b: Fraction, c: Fraction) -> None:
        graphs: list[tuple[Polynomial, str | int]] = [(Polynomial((c, b, Fraction(1))), "accent")]
        if a != 1:
            graphs.append((Polynomial((a * c, a * b, a)), "good"))
        self.plot.roots = roots = tuple(quadratic_roots(b, c))
        self.plot.set_graphs(graphs)
        vertex, depth = approximate(-b / 2), min(abs(approximate(discriminant(b, c) / 4)), 1e200)
        reach = max(1.6 * depth**0.5, 2)
        x = vertex + np.array([-reach, 0, reach, 0])
        heights = np.concatenate([[0], *(graph.values(x) for graph, _role in graphs)])
        self.plot.set_home(around(x, heights, 0.15))
        verdict = (_("no root"), _("one root"), _("two roots"))[len(roots)]
        self.caption.set(Row(named_value(_DISCRIMINANT, discriminant(b, c)), ": ", verdict))
        self.legend.set([Key("line", role, polynomial_text(graph)) for graph, role in graphs])
