"""The network, in which a neuron or a weight can be chosen, with that neuron's curve and that weight's chain rule."""

import math

from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.base.language import _
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow, now_and_then
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.views.plots.network_details import chain_height, paint_chain, paint_curve
from perceptron_gui.ui.views.plots.network_layout import lay_out
from perceptron_gui.ui.views.plots.network_painter import NetworkPainter, picture_grid
from perceptron_gui.ui.views.plots.surface import choose_parameter
from perceptron_gui.ui.widgets.keys import take_arrow_keys
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import as_tooltip, line_height, paragraph, width_of
from perceptron_gui.ui.widgets.theme import SMALL, look, px

FLOW_MS = 700
ARROWS_REST = 0.74  # of the way along their wires
CURVE_HEIGHT = 96
MOST_APART = 24  # inputs. More are the cells of one picture
# The heights from which the curve or the chain rule is shown, and both of them.
ROOM_FOR_ONE, ROOM_FOR_BOTH = 220, 430


class NetworkDiagram(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The network"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(80))
        take_arrow_keys(self)
        self._session, self._frame = session, session.frame
        self._painter: tuple[object, NetworkPainter] | None = None
        self._flowing = QVariantAnimation(self, startValue=0.15, endValue=ARROWS_REST, duration=FLOW_MS)
        self._flowing.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._flowing.valueChanged.connect(self.update)
        follow(session, self, self._show, now_and_then(), when=lambda frame: frame.model.has_layers)
        link_numbers(session, self)

    def _show(self, frame: Frame) -> None:
        earlier, self._frame = self._frame, frame
        if frame.revealed and frame.revealed != earlier.revealed:
            self._flowing.stop()
            self._flowing.start()
        self.update()

    @property
    def _details_height(self) -> int:
        if self.height() < px(ROOM_FOR_ONE):
            return 0
        if self.height() < px(ROOM_FOR_BOTH):
            return max(chain_height(), px(76))
        return chain_height() + px(CURVE_HEIGHT)

    @property
    def picture(self) -> NetworkPainter:
        frame = self._frame
        if self._painter is None or self._painter[0] != (frame, self.size()):
            sizes, experiment = frame.experiment.layer_sizes, frame.experiment
            has_names = experiment.classifies and sizes[-1] > 1
            names = max(width_of(name, SMALL, True) for name in frame.notation.answers) if has_names else 0
            width = self.width() - (min(names, px(90)) if names > px(20) else px(6))
            height = self.height() - self._details_height - px(4)
            grid = picture_grid(frame)
            cells = grid.width if grid else math.isqrt(sizes[0] - 1) + 1 if sizes[0] > MOST_APART else 0
            layout = lay_out(sizes, width, height, look.scale, line_height(SMALL), cells)
            self._painter = (frame, self.size()), NetworkPainter(frame, layout, self.width())
        return self._painter[1]

    # Choosing

    def _neuron_at(self, spot: QPointF) -> tuple[int, int] | None:
        """With its column."""
        found = ((at, column.neuron_at(spot)) for at, column in enumerate(self.picture.layout.columns))
        return next(((at, neuron) for at, neuron in found if neuron is not None), None)

    def _weight_at(self, spot: QPointF) -> int | None:
        layout = self.picture.layout
        distance, wire = min((_distance(spot, layout.wire(*wire)), wire) for wire in self.picture.wires)
        return layout.index_of(*wire) if distance < px(7) else None

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        if (found := self._neuron_at(spot)) is not None:
            return None if found[0] else Quantity("input", found[1])
        index = self._weight_at(spot)
        return None if index is None else Quantity("weight", index)

    def light(self, quantity: Quantity | None) -> None:
        """Each frame brings what is pointed at."""

    def _choose(self, layer: int, neuron: int, source: int) -> None:
        layout = self.picture.layout
        neuron, source = (
            min(neuron, len(layout.columns[layer + 1]) - 1),
            min(source, len(layout.columns[layer])),
        )
        choose_parameter(self._session, 0, layout.index_of(layer, neuron, source))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A neuron is chosen with a weight that leads into it, and an input with one that leads out of it."""
        layer, neuron, source = self.picture.chosen
        if (found := self._neuron_at(event.position())) is not None:
            column, clicked = found
            if column:
                self._choose(column - 1, clicked, source if column - 1 == layer else 0)
            else:
                self._choose(0, 0 if layer else neuron, clicked)
        elif (index := self._weight_at(event.position())) is not None:
            choose_parameter(self._session, 0, index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, quantity = self._frame, self.quantity_at(event.position())
        is_over = quantity is not None or self._neuron_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_over else Qt.CursorShape.ArrowCursor)
        tip = ""
        if quantity is not None and quantity.kind == "weight":
            tip = as_tooltip(
                named_value(frame.notation.weights[quantity.place], frame.weights[quantity.place])
            )
        self.setToolTip(tip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right go from neuron to neuron, and Up and Down through its weights."""
        (layer, neuron, source), columns = self.picture.chosen, self.picture.layout.columns
        neurons = [(at, each) for at, column in enumerate(columns[1:]) for each in range(len(column))]
        way = -1 if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Up) else 1
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._choose(*neurons[(neurons.index((layer, neuron)) + way) % len(neurons)], 0)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._choose(layer, neuron, (source + way) % (len(columns[layer]) + 1))
        else:
            super().keyPressEvent(event)

    # Painting

    def draw(self, painter: QPainter) -> None:
        if not self._frame.model.has_layers:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_flowing = self._flowing.state() is QVariantAnimation.State.Running
        self.picture.paint(painter, self._flowing.currentValue() if is_flowing else ARROWS_REST)
        if self._details_height:
            self._paint_details(painter)
        self.picture.paint_words(painter)
        if self.hasFocus() and painter.device() is self:
            painter.setPen(pen("ink", 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), px(6), px(6))

    def _paint_details(self, painter: QPainter) -> None:
        frame, picture, flow = self._frame, self.picture, self.picture.flow
        band = QRectF(0, self.height() - self._details_height, self.width(), self._details_height)
        chain = QRectF(band.left(), band.top(), band.width(), chain_height())
        has_room_for_both = self.height() >= px(ROOM_FOR_BOTH)
        if flow and flow.factors:
            factors = flow.factors[::-1]
            paint_chain(painter, chain, factors, list(map(picture.place_of, factors)))
            if not has_room_for_both:
                return
        elif has_room_for_both and not frame.step.number and painter.device() is self:
            hint = _("Click a neuron or a wire to follow it through the arithmetic.")
            width = min(width_of(hint, SMALL) + 2, band.width())
            paragraph(hint, width, SMALL).draw(
                painter, (band.width() - width) / 2, chain.center().y(), "muted"
            )
        layer, neuron = picture.focus
        sums = flow.sums[layer] if flow else None
        has_slope = frame.revealed is None or frame.has_revealed("backward", layer)
        band.setTop(chain.bottom() if has_room_for_both else band.top())
        paint_curve(
            painter, band, frame, layer, neuron, None if sums is None else float(sums[neuron]), has_slope
        )


def _distance(spot: QPointF, line: QLineF) -> float:
    along = line.p2() - line.p1()
    share = QPointF.dotProduct(spot - line.p1(), along) / (QPointF.dotProduct(along, along) or 1)
    return QLineF(spot, line.pointAt(min(max(share, 0), 1))).length()
