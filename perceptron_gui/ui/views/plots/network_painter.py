"""Paints a network: weights as thickness and sign, what each neuron computes, and one point's signals."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.learning.explanation import Factor
from perceptron_gui.notation.formula import Quantity, Row
from perceptron_gui.notation.numerals import about, named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.network_details import badge_radius
from perceptron_gui.ui.views.plots.network_flow import Flow, flow_of
from perceptron_gui.ui.views.plots.network_layout import NetworkLayout
from perceptron_gui.ui.views.plots.network_tint import centred, shades
from perceptron_gui.ui.widgets.canvas import around
from perceptron_gui.ui.widgets.sketch import draw_arrow, pen
from perceptron_gui.ui.widgets.text import LEFT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, blend, colour, look, px
from perceptron_gui.ui.widgets.typeset import paint_light, role_of, typeset

PICTURE = 20  # spots along a side of a neuron's picture
STRONGEST = 12  # wires of a neuron are drawn where a layer has too many
FEW_WIRES = 40  # up to here, negative weights are dashed as well as blue
DEEPEST = 0.85

Wire = tuple[int, int, int]  # layer, neuron, source


class NetworkPainter:
    def __init__(self, frame: Frame, layout: NetworkLayout, width: float) -> None:
        self.frame, self.layout, self._width = frame, layout, width
        self._network, self._columns = frame.model.network, layout.columns
        self._layers = self._network.layers(frame.weights)
        self.chosen: Wire = frame.experiment.place_of(frame.parameters[0])
        self._neurons: list[QRectF] = []  # neurons, which the rim of a label may touch
        self._words: list[QRectF] = []

    @cached_property
    def flow(self) -> Flow | None:
        return flow_of(self.frame)

    @property
    def focus(self) -> tuple[int, int]:
        """The layer and neuron that the newest phase is about, or else the chosen ones."""
        phase = self.flow and self.flow.phase
        return self.chosen[:2] if not phase or phase.layer is None else (phase.layer, phase.neuron)

    @cached_property
    def wires(self) -> list[Wire]:
        """Those that are drawn."""
        wires, (focus_layer, focus) = [self.chosen], self.focus
        for layer, weights in enumerate(self._layers):
            neurons, sources = len(weights), weights.shape[1] - 1
            if not self.layout.is_dense(layer):
                has_room = self._columns[layer + 1].size >= px(20)
                wires += product([layer], range(neurons), range(sources + has_room))
            elif layer == focus_layer:
                wires += [(layer, focus, source) for source in _strongest(weights[focus, :-1])]
            elif layer == focus_layer + 1:
                wires += [(layer, neuron, focus) for neuron in _strongest(weights[:, focus])]
        return list(dict.fromkeys(wires))

    @cached_property
    def path(self) -> list[Wire]:
        """The wires that the chosen weight's effect takes, as far as its chain rule names them."""
        layer, neuron, _source = self.chosen
        return [self.chosen, *(wire for wire in self.wires if (wire[0], wire[2]) == (layer + 1, neuron))]

    def place_of(self, factor: Factor) -> QPointF:
        """On the path."""
        layer, neuron, _source = self.chosen
        if factor.layer == len(self._layers):
            output = self._columns[-1].node(neuron if layer == factor.layer - 1 else 0)
            return QPointF(output.right() + px(6), output.center().y())
        if not factor.is_wire:
            node = self._columns[factor.layer + 1].node(neuron if factor.layer == layer else 0)
            return QPointF(node.left() + 0.3 * node.width(), node.center().y())
        if factor.layer == layer:
            return self.layout.wire(*self.chosen).pointAt(0.25)
        return self.layout.wire(*self.path[-1]).pointAt(0.5 if len(self.path) == 2 else 0.15)

    def paint(self, painter: QPainter, progress: float) -> None:
        """`progress` is how far along their wires the arrows of the newest phase are."""
        self._paint_bundles(painter)
        if self._columns[0].is_picture:
            self._paint_inputs(painter)
        self._paint_wires(painter)
        self._paint_arrows(painter, progress)
        self._paint_neurons(painter)

    # Wires

    def _paint_bundles(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(blend("muted", 0.08))
        for layer in filter(self.layout.is_dense, range(len(self._layers))):
            left, right = (column.box for column in self._columns[layer : layer + 2])
            painter.drawPolygon(
                QPolygonF([left.topRight(), right.topLeft(), right.bottomLeft(), left.bottomRight()])
            )

    def _is_reached(self, layer: int) -> bool:
        return self.flow is None or self.flow.activations[layer] is not None

    def _paint_wires(self, painter: QPainter) -> None:
        frame, flow, wires = self.frame, self.flow, self.wires
        weights = [float(self._layers[layer][neuron, source]) for layer, neuron, source in wires]
        is_sparse = len(frame.weights) <= FEW_WIRES
        largest, thickest = max(*map(abs, weights), 1), 4 if is_sparse else 2
        marked = self.path if flow and flow.factors and len(self.path) <= 5 else [self.chosen]
        if (
            (pointed := frame.pointer.quantity)
            and pointed.kind == "weight"
            and pointed.place < len(frame.weights)
        ):
            marked = [*marked, frame.experiment.place_of(pointed.place)]
        for wire in marked:
            painter.setPen(pen("accent", thickest + 6, opacity=0.25))
            painter.drawLine(self.layout.wire(*wire))
        for wire, weight in zip(wires, weights, strict=True):
            line, is_bias = self.layout.wire(*wire), wire[2] == len(self._columns[wire[0]])
            role: str | int = int(weight > 0) if weight else "muted"
            width = round(2 * (0.7 + thickest * abs(weight) / largest)) / 2
            is_dashed = weight < 0 and is_sparse and not is_bias
            painter.setPen(pen(role, width, is_dashed, 1 if self._is_reached(wire[0]) else 0.3))
            painter.drawLine(line)
            if is_bias:
                painter.setBrush(colour(role))
                painter.drawEllipse(line.p1(), px(2), px(2))

    def _paint_arrows(self, painter: QPainter, progress: float) -> None:
        """Forward into the layer of the newest phase, or back into it."""
        phase = self.flow and self.flow.phase
        if not phase or phase.layer is None:
            return
        is_back = phase.key == "backward"
        wires = [
            wire
            for wire in self.wires
            if wire[0] == phase.layer + is_back and wire[2] < len(self._columns[wire[0]])
        ]
        if len(wires) > STRONGEST:
            wires = [wire for wire in wires if wire[2 if is_back else 1] == phase.neuron]
        lines = [self.layout.wire(*wire) for wire in wires]
        if is_back and phase.layer == len(self._layers) - 1:
            end = self._columns[-1].node(phase.neuron).adjusted(0, 0, px(3), 0)
            start = QPointF(end.right() + px(22), end.center().y())
            draw_arrow(painter, start, QPointF(end.right(), start.y()), pen("accent", 3))
        for line in lines:
            way = QLineF(line.p2(), line.p1()) if is_back else line
            tip = way.pointAt(progress)
            tail = tip - (way.p2() - way.p1()) * (px(14) / (way.length() or 1))
            draw_arrow(painter, tail, tip, pen("accent" if is_back else "ink", 3))

    # Neurons

    @property
    def shows_maps(self) -> bool:
        """Whether each neuron is a small copy of the plot, with what it computes at each spot."""
        return len(self.frame.experiment.inputs) <= 2 and not self._columns[0].is_picture

    def _values(self, column: int) -> Floats | None:
        if self.flow is None:
            return None
        return self.flow.activations[column - 1] if column else self.flow.x

    def _colours(self, column: int, values: Floats) -> NDArray[np.uint32]:
        """(neurons, spots) from (spots, neurons). An output of one class among several has its colour."""
        scaled = centred(values, self._network.functions[column - 1] if column else None).T
        if column == len(self._layers) and len(scaled) > 1 and self.frame.experiment.classifies:
            has_own_colours = len(scaled) <= len(look.palette.classes)
            return shades(
                np.arange(len(scaled))[:, None] if has_own_colours else 1, (scaled + 1) / 2, DEEPEST
            )
        return shades((scaled > 0).astype(np.intp), np.abs(scaled), DEEPEST)

    def _maps(self) -> list[Floats]:
        plane = input_plane(self.frame.experiment, self.frame.axes)
        left, right, bottom, top = around(plane.x, plane.y) if len(plane.x) else (-1, 1, -1, 1)
        xs, ys = np.linspace(left, right, PICTURE), np.linspace(top, bottom, PICTURE)
        features = np.nan_to_num(plane.features_at(np.tile(xs, PICTURE), np.repeat(ys, PICTURE)))
        return [features, *self._network.signals(self.frame.weights, features).activations]

    def _paint_inputs(self, painter: QPainter) -> None:
        """Many of them, as one picture."""
        column, x = self._columns[0], self._values(0)
        if x is not None:
            cells = np.zeros(-(-len(x) // column.files) * column.files)
            grid = None if self.frame.experiment.is_scaled else picture_grid(self.frame)
            cells[: len(x)] = grid.ink_of(x).ravel() if grid else (x - x.min()) / (np.ptp(x) or 1)
            grey = ((255 - 255 * cells).astype(np.int64) * 0x010101 | 0xFF000000).astype(np.uint32)
            _draw_pixels(painter, column.box, grey, column.files, smooth=False)
        painter.setPen(pen("ink", 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(column.box)

    def _paint_neurons(self, painter: QPainter) -> None:
        maps = self._maps() if self.shows_maps else None
        for at, column in enumerate(self._columns):
            if column.is_picture:
                continue
            values, side = self._values(at), 1
            colours = self._colours(at, np.zeros((1, len(column))) if values is None else values[None])
            if maps is not None:
                colours, side = self._colours(at, maps[at]), PICTURE
            elif at == 1 and column.size >= px(20) and (grid := picture_grid(self.frame)):
                weights = centred(self._layers[0][:, :-1].T, None).T  # what each neuron looks for
                colours, side = shades((weights > 0).astype(np.intp), np.abs(weights), DEEPEST), grid.width
            elif values is None:
                colours[:] = colour("paper").rgb()
            for neuron, pixels in enumerate(colours):
                _draw_pixels(painter, column.node(neuron), pixels, side, smooth=maps is not None)
                is_input = at == 0 and len(column) <= 3
                painter.setPen(pen(role_of(Quantity("input", neuron)), 2) if is_input else pen("muted", 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(column.node(neuron))
        layer, neuron = self.focus
        painter.setPen(pen("accent", 2.5))
        painter.drawRoundedRect(self._columns[layer + 1].node(neuron).adjusted(-2, -2, 2, 2), px(3), px(3))
        pointed = self.frame.pointer.quantity
        if pointed and pointed.kind == "input" and pointed.place < len(self._columns[0]):
            paint_light(painter, self._columns[0].node(pointed.place).adjusted(-4, -4, 4, 4), pointed)

    # Words

    def paint_words(self, painter: QPainter) -> None:
        """Whatever would cover earlier words, or a neuron, is left out."""
        self._neurons = [column.box for column in self._columns if column.files > 1]
        self._neurons += [
            column.node(at) for column in self._columns if column.files == 1 for at in range(len(column))
        ]
        reach = QPointF(badge_radius(), badge_radius())
        badges = map(self.place_of, self.flow.factors if self.flow else ())
        self._words = [QRectF(place - reach, place + reach) for place in badges]
        self._paint_class_names(painter)
        layer, neuron = self.focus
        self._name_neuron(painter, layer + 1, neuron)
        for at, column in enumerate(self._columns):
            if column.files == 1 and column.pitch >= line_height(SMALL) - 1:
                for each in range(len(column)):
                    if (at, each) != (layer + 1, neuron):
                        self._name_neuron(painter, at, each)
        if not self.frame.is_fast:
            self._name_weights(painter)

    def _paint_class_names(self, painter: QPainter) -> None:
        """Beside their outputs or, if those stand in several files, in them. The answer is bold."""
        column, values = self._columns[-1], self._values(len(self._layers))
        if len(column) == 1 or not self.frame.experiment.classifies or column.pitch < line_height(SMALL) - 2:
            return
        for label, name in enumerate(self.frame.notation.answers):
            node, is_answer = column.node(label), values is not None and label == int(values.argmax())
            if column.files > 1:
                write(
                    painter,
                    node,
                    name if width_of(name, SMALL) < node.width() else name[:1],
                    size=SMALL,
                    bold=is_answer,
                )
                continue
            name = elided(name, self._width - node.right() - px(6), SMALL, is_answer)
            place = QRectF(node.right() + px(5), 0, width_of(name, SMALL, is_answer), line_height(SMALL) - 2)
            place.moveTop(node.center().y() - place.height() / 2)
            write(painter, place, name, "ink", SMALL, LEFT, is_answer)
            self._words.append(place)

    def _name_neuron(self, painter: QPainter, at: int, neuron: int) -> None:
        """Under it with its name, or else just its number beside it. On the way back, that is δ."""
        notation, column, values, role = self.frame.notation, self._columns[at], self._values(at), "ink"
        symbol = notation.neuron("a", at - 1, neuron) if at else notation.features[neuron]
        if at and self.flow and (deltas := self.flow.deltas[at - 1]) is not None:
            symbol, values, role = notation.neuron("δ", at - 1, neuron), deltas, "accent"
        texts = [symbol]
        if values is not None:
            texts = [named_value(symbol, float(values[neuron]), 3), about(float(values[neuron]), 2)]
        node, has_room = column.node(neuron), column.pitch - column.size >= line_height(SMALL)
        if has_room:
            fitting = [text for text in texts if width_of(text, SMALL) < self.layout.step] or texts[-1:]
            self._tag(painter, fitting[0], role, QPointF(node.center().x(), node.bottom() + px(2)), (0.5, 0))
        elif values is not None or at == 0:
            box = column.box
            sides = [(box.right() + px(3), 0.0), (box.left() - px(3), 1.0)]
            for x, share in sides[::-1] if at in (0, len(self._layers)) else sides:
                if self._tag(painter, texts[-1], role, QPointF(x, node.center().y()), (share, 0.5)):
                    break

    def _name_weights(self, painter: QPainter) -> None:
        """The chosen one and, until the update, those of the neuron that is being worked out."""
        frame, (layer, neuron) = self.frame, self.focus
        wires = [self.chosen]
        if not frame.step.number or (frame.revealed is not None and not (self.flow and self.flow.factors)):
            is_back = bool(self.flow and self.flow.phase and self.flow.phase.key == "backward")
            own = [
                wire
                for wire in self.wires
                if (wire[0], wire[2 if is_back else 1]) == (layer + is_back, neuron)
            ]
            wires += self.wires if len(frame.weights) <= 9 else own if len(own) <= 5 else []
        for wire in dict.fromkeys(wires):
            index, line = self.layout.index_of(*wire), self.layout.wire(*wire)
            old, new = frame.step.before[index], frame.weights[index]
            texts = [about(new, 3)]
            if old != new:
                texts.insert(0, Row(about(old, 3), " → ", about(new, 3)))
            is_bias = wire[2] == len(self._columns[wire[0]])
            spots = [(line.p1() - QPointF(px(4), 0), (1.0, 0.7))] if is_bias else []
            spots += [] if is_bias else [(line.pointAt(share), (0.5, 0.5)) for share in (0.48, 0.62, 0.3)]
            for text, (spot, shares) in product(texts, spots):
                if self._tag(painter, text, "accent", spot, shares):
                    break

    def _tag(
        self, painter: QPainter, text: str, role: str, spot: QPointF, shares: tuple[float, float]
    ) -> bool:
        """Those shares of it lie left of the spot and above it. False if there is no room."""
        words = typeset(text, size=SMALL)
        box = QRectF(0, 0, words.width + px(4), words.height - 2)
        box.moveTopLeft(spot - QPointF(shares[0] * box.width(), shares[1] * box.height()))
        if (
            box.left() < 0
            or box.top() < 0
            or box.right() > self._width
            or any(map(box.adjusted(0, 0, 0, -px(3)).intersects, self._neurons))
            or any(map(box.adjusted(0, 1, 0, -1).intersects, self._words))
        ):
            return False
        self._words.append(box)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("paper", 0.9))
        painter.drawRoundedRect(box, px(3), px(3))
        words.draw(painter, box.left() + px(2), box.top() - 1, role, is_linked=True)
        return True


def picture_grid(frame: Frame) -> PictureGrid | None:
    """Where the network's inputs are all the pixels of a picture."""
    grid = frame.experiment.data.grid
    return grid if grid is not None and grid.size == len(frame.experiment.terms) else None


def _strongest(weights: Floats) -> list[int]:
    return list(map(int, np.argsort(-np.abs(weights))[:STRONGEST]))


def _draw_pixels(
    painter: QPainter, box: QRectF, pixels: NDArray[np.uint32], width: int, smooth: bool
) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    painter.drawImage(
        box, QImage(pixels.data, width, len(pixels) // width, QImage.Format.Format_RGB32).copy()
    )
