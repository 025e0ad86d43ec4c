"""One neuron as a diagram: inputs, weights, sum, its function with the sum on it, and the output."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from perceptron_gui.base.exact import Number, approximate
from perceptron_gui.base.language import _
from perceptron_gui.learning.convention import Tie
from perceptron_gui.notation.numerals import about, named_value, numeral
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import draw_arrow, pen
from perceptron_gui.ui.widgets.text import CENTRE, LEFT, RIGHT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, LARGE, SMALL, colour, px

MOST_WIRES = 4


@dataclass(frozen=True)
class ShownValues:
    """None for what has not been revealed."""

    x: tuple[Number, ...] | None = None
    total: Number | None = None
    y: Number | None = None


def shown_values(frame: Frame) -> ShownValues:
    """The phases that reveal the sum and the output may be one, or absent."""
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
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The neuron"))
        self.setFixedHeight(px(128))
        self._frame, self.reading = session.frame, ShownValues()
        follow(session, self, self._show, lambda frame: (frame.model, frame.step.number, frame.revealed))

    def _show(self, frame: Frame) -> None:
        self._frame, self.reading = frame, shown_values(frame)
        self.update()

    def draw(self, painter: QPainter) -> None:
        width, middle, reading = self.width(), self.height() / 2, self.reading
        graph = QRectF(width - px(118), middle - px(27), px(66), px(54))
        node = QPointF(graph.left() - px(36), middle)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_wires(painter, node)
        draw_arrow(painter, node, QPointF(graph.left(), middle), pen("muted", 1.2))
        draw_arrow(
            painter,
            QPointF(graph.right(), middle),
            QPointF(graph.right() + px(15), middle),
            pen("muted", 1.2),
        )
        painter.setPen(pen("ink", 1.5))
        painter.setBrush(colour("paper"))
        painter.drawEllipse(node, px(17), px(17))
        write(painter, QRectF(node, node), "Σ", size=LARGE)
        symbol = "s" if self._frame.model.has_step_function else "z"
        total = symbol if reading.total is None else named_value(symbol, reading.total)
        under = QRectF(graph.left(), graph.bottom() + px(3), graph.width(), line_height(BODY))
        write(painter, under, total, "accent", bold=True)
        self._paint_function(painter, graph)
        output = QRectF(graph.right() + px(14), middle - px(17), px(34), line_height(BODY))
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

    def _wires(self) -> list[tuple[str, str, str, str]]:
        """For each wire: its input, its weight before the update with and without its symbol, and any change."""
        frame, notation, x = self._frame, self._frame.notation, self.reading.x
        inputs: Sequence[str] = (
            notation.features
            if x is None
            else [named_value(*pair, 3) for pair in zip(notation.features, x, strict=True)]
        )
        if not notation.uses_threshold:
            inputs = [*inputs, "1"]
        wires: list[tuple[str, str, str, str]] = [
            (source, named_value(symbol, old, 3), about(old, 3), "" if old == new else f" → {about(new, 3)}")
            for source, symbol, old, new in zip(
                inputs, notation.weights, frame.step.before, frame.weights, strict=False
            )
        ]
        if len(wires) > MOST_WIRES:
            wires[MOST_WIRES - 2 : -1] = [("…", "", "", "")]
        return wires

    def _paint_wires(self, painter: QPainter, node: QPointF) -> None:
        wires = self._wires()
        gap, height = min((self.height() - px(12)) / len(wires), px(40)), line_height(SMALL)
        start = min(max(px(52), *(width_of(source, SMALL) + px(8) for source, *_rest in wires)), px(84))
        bend = node.x() - px(26)
        for index, (source, weight, value, change) in enumerate(wires):
            y = node.y() + (index - (len(wires) - 1) / 2) * gap + (px(6) if len(wires) > 3 else 0)
            write(
                painter,
                QRectF(0, y, start - px(5), 0),
                elided(source, start - px(7), SMALL),
                "ink",
                SMALL,
                RIGHT,
            )
            if not weight:
                continue
            painter.setPen(pen("accent" if change else "muted", 1.6 if change else 1.2))
            painter.drawLines([QPointF(start, y), QPointF(bend, y), QPointF(bend, y), node])
            room = QRectF(start + px(2), y - height, bend - start + px(6), height)
            if width_of(weight + change, SMALL) > room.width():
                weight = value  # the symbol is the least needed
            if width_of(weight + change, SMALL) > room.width():
                change = " → …" if change else ""  # the arithmetic below has it in full
            write(painter, room, elided(weight, room.width(), SMALL), "ink", SMALL, LEFT)
            write(painter, room.translated(width_of(weight, SMALL), 0), change, "accent", SMALL, LEFT)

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
        words: str = f"s {notation.fires_when} " + ("θ" if notation.uses_threshold else "0")
        if notation.uses_threshold:
            words = named_value("θ", bar, 3) + (
                "" if frame.weights[-1] == -bar else f" → {about(-frame.weights[-1], 3)}"
            )
        write(painter, caption, words, "muted", SMALL, CENTRE)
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
        write(painter, caption, f"y = {function.formula}", "muted", SMALL, CENTRE)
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
