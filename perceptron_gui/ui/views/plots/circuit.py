"""XOR from three trained gates: the band between two lines, and the hidden plane where one line is enough."""

from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, Qt

from perceptron_gui.analysis.circuit import INPUTS, Circuit
from perceptron_gui.analysis.clipping import Window, cut
from perceptron_gui.analysis.plane import Line
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.notation.numerals import vector
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.boundary import StraightBoundary
from perceptron_gui.ui.views.plots.circuit_parts import (
    GATE_COLOURS,
    SignalDiagram,
    TruthTable,
    circuit_of,
    row_of,
    wiring_of,
)
from perceptron_gui.ui.views.plots.gates import gate_names, has_gates
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import DropDown, holding, label, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.markers import draw_points
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import look, tint

_XOR = np.array([x1 ^ x2 for x1, x2 in INPUTS])
_SOLID = np.zeros(len(INPUTS), bool)


def _line(circuit: Circuit, gate: int, sign: int = 1) -> Line:
    a, b, c = (sign * approximate(weight) for weight in circuit.gates[gate])
    return a, b, c


class _CircuitPlot(Canvas):
    def __init__(self, session: Session, name: str, symbols: tuple[str, str]) -> None:
        super().__init__(name)
        self._session = session
        self.circuit, self.row = circuit_of(session.frame), 0
        self.set_titles(*symbols)
        self.set_home(Window(-0.5, 1.5, -0.5, 1.5), equal_scale=True)

    def show_frame(self, frame: Frame) -> None:
        self.circuit, self.row = circuit_of(frame), row_of(frame)
        self.redraw()

    def paint_spots(self, sketch: Sketch, spots: list[tuple[int, int]]) -> None:
        x, y = np.array(spots, float).T
        draw_points(sketch, x, y, _XOR, _SOLID)
        sketch.ring(spots[self.row], 15, pen("accent", 2.5))


class BandPlot(_CircuitPlot):
    def paint_under(self, sketch: Sketch) -> None:
        sketch.painter.fillRect(sketch.box, tint(0))
        for a1, a2 in product((0, 1), repeat=2):
            corners = sketch.window.corners
            for gate, fires in enumerate((a1, a2)):
                line = _line(self.circuit, gate, 1 if fires else -1)
                is_possible = any(line[:2]) or self.circuit.fires(gate, (0, 0)) == fires
                corners = cut(corners, line)[0] if is_possible else []
            if self.circuit.fires(2, (a1, a2)):
                sketch.polygon(corners, tint(1))

    def paint_over(self, sketch: Sketch) -> None:
        for gate, name in enumerate(("a₁", "a₂")):
            for end in sketch.line(_line(self.circuit, gate), pen(GATE_COLOURS[gate], 2.5))[:1]:
                sketch.label(end, name, GATE_COLOURS[gate])
        self.paint_spots(sketch, list(INPUTS))

    def clicked(self, pixel: QPointF, button: Qt.MouseButton) -> None:
        x, y = self.mapping.spot(pixel)
        self._session.point_at(row=INPUTS.index((int(x > 0.5), int(y > 0.5))))


class HiddenPlane(_CircuitPlot):
    def paint_under(self, sketch: Sketch) -> None:
        StraightBoundary(_line(self.circuit, 2), bool(self.circuit.fires(2, (0, 0)))).fill(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        sketch.line(_line(self.circuit, 2), pen("ink", 2.5))
        spots = [self.circuit.hidden(x) for x in INPUTS]
        self.paint_spots(sketch, spots)
        for spot in set(spots):
            sources = " ".join(vector(x) for x, hidden in zip(INPUTS, spots, strict=True) if hidden == spot)
            sketch.label(spot, sources, "muted", (0, 1.3 if spot[1] else -1.3))


class CircuitFigure(Figure):
    def __init__(self, session: Session) -> None:
        self._session = session
        names = list(enumerate(gate_names(session.frame)))
        titles = (_("Gate for a₁"), _("Gate for a₂"), _("Gate for y"))
        self.choices = [
            DropDown(title, partial(self._wire, place), names) for place, title in enumerate(titles)
        ]
        parts = (
            part
            for symbol, choice in zip(("a₁", "a₂", "y"), self.choices, strict=True)
            for part in (label(symbol, wrap=False), choice)
        )
        wiring = row(*parts)
        for place in (1, 3, 5):
            wiring.setStretch(place, 1)
        self.controls = holding(wiring)
        self.band = BandPlot(session, _("Plot of the two lines and their band"), ("x₁", "x₂"))
        self.hidden = HiddenPlane(session, _("Plot of the hidden plane"), ("a₁", "a₂"))
        self.table = TruthTable(session)
        signal = SignalDiagram(session)
        signal.setFixedHeight(self.table.height() * (3 if look.is_projected else 5) // 5)
        planes, lower = row(self.band, self.hidden), row(signal, gap=12)
        (planes if look.is_projected else lower).addWidget(self.table)
        super().__init__(_("XOR from three gates"), self.controls, planes, lower)
        self.controls.setVisible(not look.is_projected)
        follow(session, self, self._show, when=has_gates)

    def _wire(self, place: int, gate: int) -> None:
        wiring = list(wiring_of(self._session.frame))
        wiring[place] = gate
        self._session.view(wiring=tuple(wiring))

    def _show(self, frame: Frame) -> None:
        for choice, gate in zip(self.choices, wiring_of(frame), strict=True):
            choice.select(gate)
        self.band.show_frame(frame)
        self.hidden.show_frame(frame)
