"""The network: weights as thickness and sign, each bias, and a small picture of what every neuron computes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.base.arrays import Flags, Floats
from perceptron_gui.base.language import _
from perceptron_gui.learning.network import place_in_batch
from perceptron_gui.notation.numerals import about, named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.surface import choose_parameter
from perceptron_gui.ui.widgets.canvas import around
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import draw_arrow, pen
from perceptron_gui.ui.widgets.text import (
    CENTRE,
    LEFT,
    RIGHT,
    as_tooltip,
    elided,
    line_height,
    width_of,
    write,
)
from perceptron_gui.ui.widgets.theme import SMALL, blend, colour, look, px

PICTURE = 20  # spots along a side of a neuron's picture
MOST_WIRES = 250
FEW_WIRES = 40  # up to here, negative weights are dashed as well as blue


@dataclass(frozen=True, eq=False)
class _Layout:
    size: float  # of a neuron's picture
    nodes: list[list[QRectF]]  # the features, then each layer
    wires: Floats  # (weights, 4): x and y of each wire's two ends. A bias has a stub under its neuron
    is_bias: Flags


class NetworkDiagram(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The network"))
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(80))
        self._session, self._frame = session, session.frame
        self._laid_out: tuple[object, _Layout] | None = None
        follow(session, self, self._show, when=lambda frame: frame.model.has_layers)

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        self.update()

    @property
    def arrangement(self) -> _Layout:
        sizes = self._frame.experiment.layer_sizes
        if self._laid_out is None or self._laid_out[0] != (sizes, self.size()):
            self._laid_out = ((sizes, self.size()), self._lay_out(sizes))
        return self._laid_out[1]

    def _lay_out(self, sizes: tuple[int, ...]) -> _Layout:
        left, right, height = px(44), self.width() - px(34), self.height() - px(8)
        size = min(px(48), height / max(sizes) * 0.6, (right - left) / len(sizes) * 0.45)
        nodes = []
        for place, neurons in enumerate(sizes):
            x, gap = (
                left + (right - left - size) * place / (len(sizes) - 1),
                min(height / neurons, 3.2 * size),
            )
            middles = (height - size) / 2 + gap * (np.arange(neurons) - (neurons - 1) / 2)
            nodes.append([QRectF(x, y, size, size) for y in middles.tolist()])
        wires, is_bias = [], []
        for sources, layer in pairwise(nodes):
            for node in layer:
                wires += [
                    (source.right(), source.center().y(), node.left(), node.center().y())
                    for source in sources
                ]
                wires.append(
                    (
                        node.left() + size / 5,
                        node.bottom() + size / 6,
                        node.right() - size / 5,
                        node.bottom() + size / 6,
                    )
                )
                is_bias += [False] * len(sources) + [True]
        return _Layout(size, nodes, np.array(wires), np.array(is_bias))

    def weight_at(self, pixel: QPointF) -> int | None:
        wires = self.arrangement.wires
        along, offset = wires[:, 2:] - wires[:, :2], [pixel.x(), pixel.y()] - wires[:, :2]
        share = ((along * offset).sum(axis=1) / (along**2).sum(axis=1)).clip(0, 1)
        distances = np.hypot(*(offset - share[:, None] * along).T)
        return int(distances.argmin()) if distances.min() < px(7) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self.weight_at(event.position())) is not None:
            choose_parameter(self._session, 0, index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index, frame = self.weight_at(event.position()), self._frame
        self.setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor)
        self.setToolTip(
            ""
            if index is None
            else as_tooltip(named_value(frame.notation.weights[index], frame.weights[index], 6))
        )

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_phase(painter)
        self._paint_wires(painter)
        self._paint_neurons(painter)
        self._paint_numbers(painter)

    def _paint_phase(self, painter: QPainter) -> None:
        """A band over the layer that the newest phase is about, with the way that it goes."""
        frame, nodes = self._frame, self.arrangement.nodes
        phase = frame.explanation.phases[frame.revealed - 1] if frame.revealed else None
        if phase is not None and phase.layer is not None:
            node = nodes[phase.layer + 1][0]
            band = QRectF(node.left() - px(10), 0, node.width() + px(20), self.height())
            painter.fillRect(band, colour("accent_wash"))
            ends = [QPointF(band.left() - px(28), px(8)), QPointF(band.left(), px(8))]
            if phase.key == "backward":
                ends = [QPointF(band.right() + px(24), px(8)), QPointF(band.right(), px(8))]
            draw_arrow(painter, ends[0], ends[1], pen("accent", 2))

    def _paint_wires(self, painter: QPainter) -> None:
        layout, chosen = self.arrangement, self._frame.parameters[0]
        weights = np.array(self._frame.weights, float)
        widths = 0.6 + min(layout.size / look.scale / 6, 5) * np.sqrt(
            np.abs(weights) / max(np.abs(weights).max(), 1)
        )
        drawn = np.union1d(np.argsort(-np.abs(weights))[:MOST_WIRES], np.flatnonzero(layout.is_bias))
        painter.setPen(pen("accent", widths[chosen] + 7, opacity=0.35))
        painter.drawLine(QLineF(*layout.wires[chosen].tolist()))
        for index in drawn.tolist():
            weight = weights[index]
            role: str | int = int(weight > 0) if weight else "muted"
            stroke = pen(
                role,
                widths[index],
                dashed=bool(weight < 0) and len(weights) <= FEW_WIRES and not layout.is_bias[index],
            )
            painter.setPen(stroke)
            painter.drawLine(QLineF(*layout.wires[index].tolist()))

    def _paint_neurons(self, painter: QPainter) -> None:
        frame, layout = self._frame, self.arrangement
        plane = input_plane(frame.experiment, frame.axes)
        left, right, bottom, top = around(plane.x, plane.y) if len(plane.x) else (-1, 1, -1, 1)
        xs, ys = np.linspace(left, right, PICTURE), np.linspace(top, bottom, PICTURE)
        features = np.nan_to_num(plane.features_at(np.tile(xs, PICTURE), np.repeat(ys, PICTURE)))
        shades = np.array(
            [blend(int(share > 0), abs(share) * 0.85).rgb() for share in np.linspace(-1, 1, 33).tolist()],
            np.uint32,
        )
        limits = [None, *(function.limits for function in frame.model.network.functions)]
        signals = [features, *frame.model.network.signals(frame.weights, features).activations]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(pen("ink", 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for nodes, values, ends in zip(layout.nodes, signals, limits, strict=True):
            scaled = (
                values / np.abs(values).max(axis=0, initial=1e-300)
                if ends is None
                else (values - sum(ends) / 2) * 2 / (ends[1] - ends[0])
            )
            pictures = np.ascontiguousarray(shades[np.rint(16 + 16 * scaled.T).astype(np.intp)])
            for node, picture in zip(nodes, pictures, strict=True):
                painter.drawImage(
                    node, QImage(picture.data, PICTURE, PICTURE, QImage.Format.Format_RGB32).copy()
                )
                painter.drawRect(node)

    def _paint_numbers(self, painter: QPainter) -> None:
        """Names where there is room and, while phases are revealed, each neuron's a or δ."""
        frame, layout, line = self._frame, self.arrangement, line_height(SMALL)
        notation = frame.notation
        if layout.size * 1.6 < line:
            return
        for node, name in zip(layout.nodes[0], notation.features, strict=True):
            write(
                painter,
                QRectF(0, node.top(), node.left() - px(4), node.height()),
                elided(name, node.left() - px(4), SMALL),
                "ink",
                SMALL,
                RIGHT,
            )
        for neuron, node in enumerate(layout.nodes[-1]):
            name = notation.neuron("a", len(layout.nodes) - 2, neuron)
            write(painter, node.translated(node.width() + px(5), 0), name, "ink", SMALL, LEFT)
        if layout.size < px(24):
            return
        if len(frame.weights) <= 9 and self.height() > px(220):
            for index, (x1, y1, x2, y2) in enumerate(layout.wires.tolist()):
                spot = QPointF(x1 + 0.3 * (x2 - x1), y1 + 0.3 * (y2 - y1))
                text = about(frame.weights[index], 2)
                if layout.is_bias[index]:
                    spot, text = (
                        QPointF((x1 + x2) / 2, y1 + 0.8 * line),
                        named_value("b", frame.weights[index], 2),
                    )
                _tag(painter, spot, text, "ink")
        if frame.revealed:
            through, place = (
                frame.model.network.work_out(frame.step.before, frame.step.rows),
                place_in_batch(frame.step, frame.pointer.row),
            )
            for layer, nodes in enumerate(layout.nodes[1:]):
                is_back = frame.has_revealed("backward", layer)
                values = (through.deltas if is_back else through.signals.activations)[layer][place].tolist()
                symbol = "δ" if is_back else "y" if nodes is layout.nodes[-1] else "a"
                for node, value in (
                    zip(nodes, values, strict=True) if frame.has_revealed("forward", layer) else ()
                ):
                    _tag(
                        painter,
                        QPointF(node.center().x(), node.top() - 0.5 * line),
                        named_value(symbol, value, 3),
                        "accent",
                    )


def _tag(painter: QPainter, middle: QPointF, text: str, role: str) -> None:
    box = QRectF(0, 0, width_of(text, SMALL) + px(4), line_height(SMALL) - px(2))
    box.moveCenter(middle)
    painter.fillRect(box, colour("paper", 0.85))
    write(painter, box, text, role, SMALL, CENTRE)
