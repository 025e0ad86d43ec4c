"""One neuron as a diagram: inputs, weights, sum, its function with the sum on it, and the output."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF, QRegion, QResizeEvent, QWheelEvent

from perceptron_gui.base.exact import Number, approximate
from perceptron_gui.base.language import _
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.notation import ONE, ZERO, S, Y, Z
from perceptron_gui.notation.formula import Quantity, equation, related
from perceptron_gui.notation.numerals import about, named_value, numeral
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.views.weight_slider import WeightSlider
from perceptron_gui.ui.widgets.controls import icon_button
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import draw_arrow, pen
from perceptron_gui.ui.widgets.text import CENTRE, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, LARGE, SMALL, colour, px
from perceptron_gui.ui.widgets.typeset import role_of, typeset

MOST_INPUTS = 4  # are on show at a time
ROW = 33


@dataclass(frozen=True)
class ShownValues:
    """None for what has not been revealed."""

    x: tuple[Number, ...] | None = None
    total: Number | None = None
    y: Number | None = None


def shown_values(frame: Frame) -> ShownValues:
    """The phases that reveal the sum and the output may be one, or absent."""
    if not frame.step.number and frame.features_in_focus is not None:
        chosen = frame.model.neuron_values(frame.weights, frame.features_in_focus)
        return ShownValues(chosen.x, chosen.total, chosen.y)
    if len(frame.step.rows) != 1:
        return ShownValues()
    values = frame.model.neuron_values(
        frame.step.before, frame.experiment.examples.exactly(int(frame.step.rows[0]))
    )
    is_through = frame.revealed is None or frame.has_revealed("output") or frame.has_revealed("forward")
    return ShownValues(
        values.x,
        values.total if is_through or frame.has_revealed("sum") else None,
        values.y if is_through else None,
    )


class NeuronDiagram(Painted):
    """Each wire has its weight as a slider. Of many inputs it shows a few, and can turn to the others."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The neuron"))
        self._frame, self.reading = session.frame, ShownValues()
        self._first, self._lit = 0, session.pointer.quantity
        self.sliders = [WeightSlider(session) for _row in range(MOST_INPUTS + 1)]
        self._pagers = [
            icon_button("up", _("Earlier inputs"), partial(self._turn, -MOST_INPUTS)),
            icon_button("open", _("Later inputs"), partial(self._turn, MOST_INPUTS)),
        ]
        for child in (*self.sliders, *self._pagers):
            child.setParent(self)
            child.hide()
        self.setFixedHeight(px(3 * ROW + 12))
        follow(
            session,
            self,
            self._show,
            lambda frame: (
                frame.model,
                frame.step.number,
                frame.revealed,
                frame.pointer.row,
                frame.document.case,
            ),
            lambda frame: frame.model.has_line,
        )
        link_numbers(session, self)

    @property
    def _inputs(self) -> range:
        """Those on show."""
        count = len(self._frame.notation.features)
        first = max(min(self._first, count - MOST_INPUTS), 0)
        return range(first, min(first + MOST_INPUTS, count))

    @property
    def _node(self) -> QPointF:
        return QPointF(self.width() - px(134), self.height() / 2)

    @property
    def _wires(self) -> QRect:
        """From the sliders, which see to themselves, to the node."""
        left = self.sliders[0].x() - px(5)
        return QRect(left, 0, round(self._node.x()) + px(17) - left, self.height())

    def _show(self, frame: Frame) -> None:
        earlier, self._frame, self.reading = self._frame, frame, shown_values(frame)
        if frame.model is not earlier.model or self.sliders[0].isHidden():
            self._arrange()
        for slider, index in zip(self.sliders, [*self._inputs, len(frame.weights) - 1], strict=False):
            slider.show_frame(frame, index)
        is_same = frame.model is earlier.model and frame.step.number != earlier.step.number
        changed = QRegion(self.rect()).subtracted(self._wires if is_same else QRect())
        self.update(changed)

    def _turn(self, inputs: int) -> None:
        self._first = self._inputs.start + inputs
        self._show(self._frame)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turn(-int(np.sign(event.angleDelta().y())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        rows, pitch = len(self._inputs) + 1, max(px(ROW), self.sliders[0].height())
        self.setFixedHeight(max(rows, 3) * pitch + px(12))
        left, top = px(66), (self.height() - rows * pitch) // 2
        for at, slider in enumerate(self.sliders):
            slider.setGeometry(left, top + at * pitch, round(self._node.x()) - px(24) - left, slider.height())
            slider.setVisible(at < rows)
        for at, pager in enumerate(self._pagers):
            pager.setGeometry(self.width() - px(34) * (2 - at), px(4), px(30), px(26))
            pager.setVisible(len(self._frame.notation.features) > MOST_INPUTS)

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        for at, slider in zip(self._inputs, self.sliders, strict=False):
            if spot.x() < slider.x() and abs(spot.y() - slider.y() - slider.track_height) < px(ROW) / 2:
                return Quantity("input", at)
        return None

    def light(self, quantity: Quantity | None) -> None:
        self._lit = quantity
        if (
            quantity
            and quantity.place not in self._inputs
            and quantity.place < len(self._frame.notation.features)
        ):
            self._turn(quantity.place - self._inputs.start)
        self.update()

    def draw(self, painter: QPainter) -> None:
        middle, reading, node = self.height() / 2, self.reading, self._node
        graph = QRectF(node.x() + px(29), middle - px(25), px(60), px(50))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_inputs(painter)
        draw_arrow(painter, node + QPointF(px(15), 0), QPointF(graph.left(), middle), pen("muted", 1.2))
        if self.is_exposed(self._wires):
            self._paint_wires(painter, node)
        draw_arrow(
            painter,
            QPointF(graph.right(), middle),
            QPointF(graph.right() + px(12), middle),
            pen("muted", 1.2),
        )
        symbol = "s" if self._frame.model.has_step_function else "z"
        total = symbol if reading.total is None else named_value(symbol, reading.total)
        under = QRectF(graph.left(), graph.bottom() + px(3), graph.width(), line_height(BODY))
        write(painter, under, total, bold=True)
        self._paint_function(painter, graph)
        output = QRectF(graph.right() + px(12), middle - px(17), px(28), line_height(BODY))
        write(painter, output, "y", "muted")
        y = "?" if reading.y is None else str(numeral(round(approximate(reading.y), 2), 2))
        if reading.y is not None and numeral(reading.y) != y:
            y = "≈" + y
        write(
            painter,
            output.translated(0, line_height(BODY)),
            elided(y, px(44), SMALL),
            size=SMALL,
            bold=True,
        )

    def _write_linked(
        self, painter: QPainter, spot: QPointF, text: str, share: float, role: str = "ink"
    ) -> None:
        """That share of its width lies left of the spot."""
        formula = typeset(text, size=SMALL)
        left, top = spot.x() - share * formula.width, spot.y() - formula.height / 2
        formula.draw(painter, left, top, role, is_linked=True, lit=self._lit)

    def _input_words(self, at: int, room: float) -> str:
        """With its value, if there is one and it fits."""
        symbol, x = self._frame.notation.features[at], self.reading.x
        if x is None:
            return symbol
        short = about(x[at], 2)
        if (spare := room - width_of(short, SMALL)) < width_of(symbol, SMALL) + px(8):
            return short if spare >= 0 else symbol
        named = named_value(symbol, x[at], 3)
        return named if width_of(named, SMALL) <= room else short

    def _starts(self) -> list[tuple[int | None, QPointF]]:
        """Of each input's wire, and the bias's. A threshold has none, since it is no part of the sum."""
        offset = [] if self._frame.notation.uses_threshold else [None]
        return [
            (at, QPointF(slider.x() - px(4), slider.y() + slider.track_height))
            for at, slider in zip([*self._inputs, *offset], self.sliders, strict=False)
        ]

    def _paint_inputs(self, painter: QPainter) -> None:
        for at, start in self._starts():
            words = ONE if at is None else self._input_words(at, start.x() - px(6))
            self._write_linked(painter, start - QPointF(px(4), 0), words, 1)

    def _paint_wires(self, painter: QPainter, node: QPointF) -> None:
        for at, start in self._starts():
            end = QPointF(self.sliders[0].geometry().right(), start.y())
            painter.setPen(pen("muted" if at is None else role_of(Quantity("input", at)), 1.4))
            painter.drawLines([start, end, end, node])
        painter.setPen(pen("ink", 1.5))
        painter.setBrush(colour("paper"))
        painter.drawEllipse(node, px(15), px(15))
        write(painter, QRectF(node, node), "Σ", size=LARGE)

    def _paint_function(self, painter: QPainter, graph: QRectF) -> None:
        painter.setPen(pen("rule", 1))
        painter.setBrush(colour("paper"))
        painter.drawRoundedRect(graph, px(6), px(6))
        inner = graph.adjusted(px(6), px(11), -px(6), -px(11))
        painter.drawLine(
            QPointF(inner.center().x(), graph.top()), QPointF(inner.center().x(), graph.bottom())
        )
        above = QRectF(
            graph.left(), graph.top() - line_height(SMALL) - px(3), graph.width(), line_height(SMALL)
        )
        if self._frame.model.has_step_function:
            spot = self._paint_step(painter, inner, above)
        else:
            spot = self._paint_activation(painter, inner, above)
        if spot is not None:
            painter.setPen(pen("paper", 1.2))
            painter.setBrush(colour("accent"))
            painter.drawEllipse(spot, px(4.5), px(4.5))

    def _paint_step(self, painter: QPainter, inner: QRectF, caption: QRectF) -> QPointF | None:
        """Returns where the sum lies on it."""
        frame, notation, reading = self._frame, self._frame.notation, self.reading
        bar = -frame.step.before[-1] if notation.uses_threshold else 0
        condition = related(S, notation.fires_when, notation.weights[-1] if notation.uses_threshold else ZERO)
        self._write_linked(painter, caption.center(), condition, 0.5, "muted")
        low, high = QPointF(inner.center().x(), inner.bottom()), QPointF(inner.center().x(), inner.top())
        painter.setPen(pen("ink", 1.8))
        painter.drawLine(inner.bottomLeft(), low)
        painter.drawLine(high, inner.topRight())
        painter.setPen(pen("ink", 1.2))
        for end, tie in ((low, Tie.RESTS), (high, Tie.FIRES)):  # the filled end owns the tie
            painter.setBrush(colour("ink" if frame.experiment.convention.tie is tie else "paper"))
            painter.drawEllipse(end, px(2.5), px(2.5))
        if reading.total is None:
            return None
        lead = approximate(reading.total - bar)
        across = inner.center().x() + inner.width() / 2 * (lead / (abs(lead) + 2))
        if reading.y is None or (lead == 0 and frame.experiment.convention.tie is Tie.MISTAKE):
            return QPointF(across, inner.center().y())
        return QPointF(across, inner.top() if reading.y == 1 else inner.bottom())

    def _paint_activation(self, painter: QPainter, inner: QRectF, caption: QRectF) -> QPointF | None:
        function = self._frame.model.network.functions[-1]
        write(painter, caption, equation(Y, function.applied_to(Z)), "muted", SMALL, CENTRE)
        total = approximate(self.reading.total or 0)
        sums = np.append(np.linspace(-1, 1, 25) * max(5, abs(total)), total)
        values = function.function(sums)
        across = inner.center().x() + inner.width() / 2 * sums / sums.max()
        down = inner.bottom() - inner.height() * (values - values.min()) / np.ptp(values)
        *curve, spot = map(QPointF, across.tolist(), down.tolist())
        painter.setPen(pen("ink", 1.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline(QPolygonF(curve))
        return None if self.reading.total is None else spot
