"""The weights as bars, each with the name of its input."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.sums import weight_rows
from perceptron_gui.base.language import _, grouped
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.widgets.markers import draw_marker
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, px

WIDEST_NAMES = 0.5  # of the width
WIDEST_NUMBER = "−0.000"


class WeightBars(Painted):
    """Several classes have a column each. Where not all rows fit, those with the largest weights are shown."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The weights as bars"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.names: list[str] = []
        self.weights = np.zeros((1, 0))
        self._title, self._classifies = "", True
        self._lit: Quantity | None = None

    def show_frame(self, frame: Frame) -> None:
        experiment, notation = frame.experiment, frame.notation
        self.weights, self._classifies = weight_rows(frame.model, frame.kept), experiment.classifies
        self.names = [
            notation.input_names[term.factors[0]] if term.is_plain else formula
            for term, formula in zip(experiment.terms, notation.terms, strict=True)
        ]
        self.names.append(_("threshold") if notation.uses_threshold else _("bias"))
        self._title = _("Weights, rescaled") if experiment.is_scaled else _("Weights")
        self.update()

    def shown(self) -> list[int]:
        """The places of the weights that have a row. The bias is always among them."""
        count, room = len(self.names), int((self.height() - self._top) / line_height(SMALL))
        if count <= room:
            return list(range(count))
        largest = np.argsort(-np.abs(self.weights[:, :-1]).max(axis=0), kind="stable")
        return [*sorted(largest[: max(room - 2, 0)].tolist()), count - 1]

    @property
    def _top(self) -> int:
        return line_height(SMALL) + px(6)

    def _rows(self) -> dict[int, QRectF]:
        shown = self.shown()
        lines = len(shown) + (len(shown) < len(self.names))
        height = min((self.height() - self._top) / max(lines, 1), 2 * line_height(SMALL))
        return {
            place: QRectF(0, self._top + at * height, self.width(), height) for at, place in enumerate(shown)
        }

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        places = (place for place, row in self._rows().items() if row.contains(spot))
        return next((Quantity("weight", place) for place in places if len(self.weights) == 1), None)

    def light(self, quantity: Quantity | None) -> None:
        self._lit = quantity
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not self.names:
            return
        rows, line = self._rows(), line_height(SMALL)
        title = elided(self._title, self.width(), SMALL, bold=True)
        widest = max(width_of(name, SMALL) for name in self.names)
        if len(self.weights) > 1:
            widest = max(widest, width_of(title, SMALL, bold=True))
        side = min(widest + 1, WIDEST_NAMES * self.width())
        if len(self.weights) > 1:
            title = elided(title, side + px(8), SMALL, bold=True)
        write(painter, QRectF(0, 0, self.width(), line), title, "ink", SMALL, LEFT, bold=True)
        for place, row in rows.items():
            if self._lit is not None and self._lit.place == place and len(self.weights) == 1:
                painter.fillRect(row, colour("accent_wash"))
            room = QRectF(0, row.top(), side, row.height())
            role = "muted" if place == len(self.names) - 1 else "ink"
            write(painter, room, elided(self.names[place], side, SMALL), role, SMALL, RIGHT)
        width = (self.width() - side) / len(self.weights)
        for neuron in range(len(self.weights)):
            self._draw_column(painter, neuron, rows, side + neuron * width + px(6), width - px(6))
        if rest := len(self.names) - len(rows):
            below = QRectF(0, rows[len(self.names) - 1].bottom(), self.width(), line)
            write(painter, below, _("and {count} more").format(count=grouped(rest)), "muted", SMALL, LEFT)

    def _draw_column(
        self, painter: QPainter, neuron: int, rows: dict[int, QRectF], left: float, width: float
    ) -> None:
        """All columns have one scale. A single neuron's bar has the colour of the class that it speaks for."""
        is_single, number = len(self.weights) == 1, width_of(WIDEST_NUMBER, SMALL) + px(4)
        has_numbers = width > 2 * number
        zero = left + width / 2
        scale = width / 2 / (float(np.abs(self.weights).max()) or 1)
        if not is_single and self._classifies:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_marker(painter, QPointF(zero, line_height(SMALL) / 2), neuron, px(5.5))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for place, row in rows.items():
            weight = float(self.weights[neuron, place])
            role: str | int = (int(weight > 0) if is_single else neuron) if self._classifies else "accent"
            bar = QRectF(zero, row.top() + row.height() * 0.18, weight * scale, row.height() * 0.64)
            painter.fillRect(bar.normalized(), colour("muted" if place == len(self.names) - 1 else role))
            painter.fillRect(QRectF(zero, row.top(), 1, row.height()), colour("muted"))
            if has_numbers:  # on the side that the bar leaves free
                edge, align = (zero + px(4), LEFT) if weight < 0 else (zero - px(4), RIGHT)
                text = elided(str(numeral(weight, 3)), width / 2 - px(4), SMALL)
                write(painter, QRectF(edge, row.top(), 0, row.height()), text, "muted", SMALL, align)
