"""The circuit's truth table, and the signal on its way through the layers."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.circuit import INPUTS, Circuit
from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.animation import animation, share_done
from perceptron_gui.ui.views.plots.gates import gate_names, has_gates
from perceptron_gui.ui.widgets.keys import take_arrow_keys
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, px, tint

GATE_COLOURS = ("accent", "good", "ink")
SIGNAL_MS = 1100


def wiring_of(frame: Frame) -> tuple[int, int, int]:
    return frame.document.wiring or (0, 0, 0)


def circuit_of(frame: Frame) -> Circuit:
    """With the weights that the gates have learned by now."""
    return Circuit([frame.of(gate).weights for gate in wiring_of(frame)], frame.model)


def row_of(frame: Frame) -> int:
    """The truth table's row in focus: the one clicked, else the one presented."""
    if frame.pointer.row is not None:
        return frame.pointer.row % len(INPUTS)
    return int(frame.step.rows[0]) % len(INPUTS) if frame.step.number else 0


def circuit_status(frame: Frame) -> tuple[str, str]:
    right = circuit_of(frame).right_for_xor
    headline = _("The circuit gets {right} of XOR's 4 rows right").format(right=right)
    if right == len(INPUTS):
        return headline, _(
            "We chose what a₁ and a₂ should learn. "
            "In real problems nobody gives us targets for a hidden layer. What then?"
        )
    if any(frame.of(gate).score.wrong for gate in wiring_of(frame)):
        return headline, _("Not every wired gate has learned its job. Press Run or Finish to train them.")
    return headline, _("These gates do not make XOR. Choose others.")


class TruthTable(Painted):
    """A click, or Up and Down, choose the row."""

    HEADINGS = ("x₁", "x₂", "a₁", "a₂", "y", "XOR")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("Truth table"))
        take_arrow_keys(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._session, self._row = session, 0
        self.rows: list[tuple[int, ...]] = []
        self._line, self._column = line_height(BODY) + px(7), width_of("x₁") + px(14)
        self.setFixedSize(round(5 * self._column + width_of("XOR") + px(14)), 5 * self._line)
        follow(session, self, self._show, when=has_gates)

    def _show(self, frame: Frame) -> None:
        circuit, self._row = circuit_of(frame), row_of(frame)
        self.rows = [(*x, *circuit.hidden(x), circuit.output(x), x[0] ^ x[1]) for x in INPUTS]
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.point_at(row=min(max(int(event.position().y()) // self._line - 1, 0), 3))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = (event.key() == Qt.Key.Key_Down) - (event.key() == Qt.Key.Key_Up)
        self._session.point_at(row=(self._row + way) % len(INPUTS)) if way else event.ignore()

    def draw(self, painter: QPainter) -> None:
        roles = ("ink", "ink", *GATE_COLOURS, "muted")
        painter.fillRect(QRectF(2 * self._column, 0, 2 * self._column, self.height()), colour("window"))
        painter.fillRect(0, (self._row + 1) * self._line, self.width(), self._line, colour("accent_wash"))
        painter.fillRect(0, self._line - 1, self.width(), 1, colour("accent" if self.hasFocus() else "rule"))
        for line, cells in enumerate([self.HEADINGS, *self.rows]):
            for place, (cell, role) in enumerate(zip(cells, roles, strict=True)):
                box = QRectF(place * self._column, line * self._line, self._column, self._line)
                if place == len(roles) - 1:
                    box.setRight(self.width())
                is_wrong = line > 0 and place == 4 and cells[4] != cells[5]
                write(
                    painter,
                    box,
                    f"{cell}×" if is_wrong else str(cell),
                    "warning" if is_wrong else role,
                    bold=place == 4,
                )


class SignalDiagram(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The signal through the layers"))
        self._frame = session.frame
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._pulse = animation(self, SIGNAL_MS, self.update)
        follow(session, self, self._show, when=has_gates)

    def _show(self, frame: Frame) -> None:
        earlier, self._frame = self._frame, frame
        if frame.pointer.row != earlier.pointer.row:
            self._pulse.stop()
            self._pulse.start()
        self.update()

    def draw(self, painter: QPainter) -> None:
        frame, circuit, line = self._frame, circuit_of(self._frame), line_height(SMALL)
        x, names, progress = INPUTS[row_of(frame)], gate_names(frame), 2 * share_done(self._pulse)
        values = [x, circuit.hidden(x), (circuit.output(x),)]
        radius = min(px(13), self.height() / 7.5)
        top, bottom = line + 1.2 * radius, self.height() - 1.2 * radius
        heights = [(top, bottom), (top, bottom), ((top + bottom) / 2,)]
        spots = [
            [QPointF(self.width() * share, y) for y in ys]
            for share, ys in zip((0.16, 0.47, 0.82), heights, strict=True)
        ]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for layer in (0, 1):
            for (source, value), target in (
                (pair, to)
                for pair in zip(spots[layer], values[layer], strict=True)
                for to in spots[layer + 1]
            ):
                painter.setPen(pen("rule", 1.5))
                painter.drawLine(source, target)
                painter.setPen(pen(1 if value else "muted", 3 if value else 1.2))
                painter.drawLine(source, source + (target - source) * min(max(progress - layer, 0), 1))
        for layer, title in enumerate((_("input"), _("hidden"), _("output"))):
            write(
                painter,
                QRectF(spots[layer][0].x(), 0, 0, line),
                elided(title, self.width() / 3, SMALL),
                "muted",
                SMALL,
            )
            for place, (spot, value) in enumerate(zip(spots[layer], values[layer], strict=True)):
                gate, has_arrived = 2 * layer - 2 + place, progress >= layer
                painter.setPen(pen(GATE_COLOURS[gate] if layer else "muted", 2))
                painter.setBrush(tint(1) if value and has_arrived else colour("paper"))
                painter.drawEllipse(spot, radius, radius)
                write(painter, QRectF(spot, spot), str(value) if has_arrived else "?", bold=True)
                if layer == 0:
                    write(
                        painter,
                        QRectF(spot, spot).translated(-radius - px(4), 0),
                        ("x₁", "x₂")[place],
                        "ink",
                        SMALL,
                        RIGHT,
                    )
                else:
                    beside = (
                        QPointF(radius + px(4), radius / 2 * (2 * place - 1))
                        if layer == 1
                        else QPointF(-radius, radius + line / 1.5)
                    )
                    name = names[wiring_of(frame)[gate]]
                    write(
                        painter,
                        QRectF(spot, spot).translated(beside),
                        name,
                        GATE_COLOURS[gate],
                        SMALL,
                        LEFT,
                    )
