"""What stands under a network: the chain rule's factors along their path, and one neuron's activation curve."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Factor
from perceptron_gui.notation.formula import bracket, equation, giving, sentence
from perceptron_gui.notation.numerals import named_value, numeral
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import line_height, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, px
from perceptron_gui.ui.widgets.typeset import aligned, typeset

CURVE_REACH = 4  # the sums that a curve spans at least, to either side


def badge_radius() -> float:
    return 0.45 * line_height(SMALL)


def chain_height() -> int:
    return round(3.5 * line_height(SMALL) + 2 * badge_radius()) + px(4)


def spread(wishes: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """The middles of things in a row, each as near to its wish as the others and the ends allow."""
    squeeze = min(room / sum(widths), 1)
    middles, edge = [], 0.0
    for wish, width in zip(wishes, widths, strict=True):
        middles.append(max(wish, edge + squeeze * width / 2))
        edge = middles[-1] + squeeze * width / 2
    edge = room
    for at in reversed(range(len(middles))):
        middles[at] = min(middles[at], edge - squeeze * widths[at] / 2)
        edge = middles[at] - squeeze * widths[at] / 2
    return middles


def paint_chain(
    painter: QPainter, band: QRectF, factors: Sequence[Factor], places: Sequence[QPointF]
) -> None:
    """Each factor with its value, under its place on the path, and numbered like it from left to right."""
    names = [typeset(factor.name, size=SMALL) for factor in factors]
    values = [
        typeset(bracket(factor.value) if factor.value.is_negative else factor.value, size=SMALL, bold=True)
        for factor in factors
    ]
    widths = [max(name.width, value.width) + px(18) for name, value in zip(names, values, strict=True)]
    middles = spread([place.x() for place in places], widths, band.width())
    top = band.top() + badge_radius() + px(2)
    baseline, lowest = (
        top + badge_radius() + max(name.baseline for name in names),
        band.bottom() - line_height(SMALL) - px(2),
    )
    for at, (middle, width, name, value) in enumerate(zip(middles, widths, names, values, strict=True)):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("accent_wash"))
        card = QRectF(middle - width / 2 + px(5), top, width - px(10), band.bottom() - top)
        painter.drawRoundedRect(card, px(6), px(6))
        name.draw(painter, middle - name.width / 2, baseline - name.baseline)
        value.draw(painter, middle - value.width / 2, lowest)
        for spot in (places[at], QPointF(middle, top)):
            _paint_badge(painter, spot, at + 1)
    for (left, one), (right, other) in pairwise(zip(middles, widths, strict=True)):
        between = (left + one / 2 + right - other / 2) / 2
        write(painter, QRectF(between, top, 0, band.bottom() - top), "·", bold=True)


def _paint_badge(painter: QPainter, spot: QPointF, number: int) -> None:
    painter.setPen(pen("paper", 1))
    painter.setBrush(colour("accent"))
    painter.drawEllipse(spot, badge_radius(), badge_radius())
    write(painter, QRectF(spot, spot), str(number), "on_accent", SMALL, bold=True)


def paint_curve(
    painter: QPainter, band: QRectF, frame: Frame, layer: int, neuron: int, z: float | None, has_slope: bool
) -> None:
    """With the neuron's sum `z` on it, if that is known, and the tangent there."""
    function, name = frame.model.network.functions[layer], frame.notation.neuron
    a_symbol, z_symbol = name("a", layer, neuron), name("z", layer, neuron)
    reach = max(CURVE_REACH, 1.25 * abs(z or 0))
    sums = np.append(np.linspace(-reach, reach, 41), z or 0)
    values = function.function(sums)
    lines: list[str] = [equation(a_symbol, function.applied_to(z_symbol))]
    a, slope = float(values[-1]), float(function.derivative(values)[-1])
    if z is not None:
        lines = [
            named_value(z_symbol, z),
            equation(a_symbol, giving(function.applied_to(numeral(z)), numeral(a))),
        ]
        lines += [sentence(_("slope {value}"), value=named_value("f′", slope))] * has_slope
    box = QRectF(0, 0, min(band.width() * 0.42, px(190)), band.height() - px(10))
    words = aligned(lines, band.width() - box.width() - px(20), SMALL, marks_result=True)
    widest = max(px(158), *(indent + line.width for indent, line in words))
    left = max((band.width() - box.width() - px(12) - widest) / 2, px(2))
    box.moveTopLeft(QPointF(left, band.top() + px(8)))
    top = box.center().y() - sum(line.height for _indent, line in words) / 2
    for indent, line in words:
        line.draw(painter, box.right() + px(12) + indent, top)
        top += line.height

    low, high = function.limits or (float(values.min()), float(values.max()))
    margin = (high - low) / 5
    painter.save()
    painter.setPen(pen("rule", 1))
    painter.setBrush(colour("paper"))
    painter.drawRoundedRect(box, px(6), px(6))
    painter.translate(box.topLeft())
    sketch = Sketch(painter, Window(-reach, reach, low - margin, high + margin), box.width(), box.height())
    painter.setClipRect(sketch.box)
    for axis in ((1, 0, 0), (0, 1, 0)):
        sketch.line(axis, pen("muted", 1, opacity=0.5))
    for limit in filter(None, function.limits or ()):
        write(
            painter, QRectF(sketch.at(0, limit) - QPointF(px(9), 0), QSizeF()), numeral(limit), "muted", SMALL
        )
    sketch.curve(sums[:-1], values[:-1], pen("ink", 2))
    if z is not None:
        sketch.segment((z, 0), (z, a), pen("muted", 1, dashed=True))
        if has_slope:
            run = reach / 2.5
            sketch.segment((z - run, a - slope * run), (z + run, a + slope * run), pen("accent", 2))
        sketch.dot((z, a), "accent")
    painter.restore()
