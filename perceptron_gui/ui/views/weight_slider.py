"""One weight, or θ, to slide with the mouse or the arrow keys. The line follows."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from perceptron_gui.base.exact import Number, approximate, exact
from perceptron_gui.base.language import _
from perceptron_gui.files.document import Document
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.notation.formula import Formula, Quantity, Row, equation, related
from perceptron_gui.notation.numerals import about, named_value, value_of
from perceptron_gui.session.edits import Edit, for_weights_of, moving_line
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.keys import take_arrow_keys
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import line_height
from perceptron_gui.ui.widgets.theme import SMALL, colour, px
from perceptron_gui.ui.widgets.typeset import typeset

KNOB = 6  # its radius
KEY_STEPS = 20  # from the middle to either end


def _sign(frame: Frame, index: int) -> int:
    """θ is shown for −w₀."""
    return -1 if frame.notation.uses_threshold and index == len(frame.weights) - 1 else 1


def changing_weight(seen: Experiment, index: int, change: Callable[[Fraction], Number]) -> Edit:
    """`change` takes and gives the number as it is shown."""

    def edit(frame: Frame) -> Document:
        weights, sign = list(frame.weights), _sign(frame, index)
        weights[index] = sign * change(sign * exact(weights[index]))
        return moving_line(tuple(weights))(frame)

    return for_weights_of(seen, edit)


def reach_of(frame: Frame, index: int) -> float:
    """A round number beyond that weight. A single neuron's inputs share it, so that theirs can be compared."""
    others = frame.weights[:-1][:8] if frame.model.has_line else (1,)
    largest = max(abs(approximate(weight)) for weight in (*others, frame.weights[index]))
    return round_step(min(max(1.2 * largest, 1e-300), 1e300) if largest else 1)


def _round(step: float) -> Fraction:
    return Fraction(f"{round_step(step):.1e}")


class WeightSlider(Painted):
    def __init__(self, session: Session, is_labelled: bool = True) -> None:
        super().__init__()
        self._session, self._frame, self._is_labelled = session, session.frame, is_labelled
        self.index, self._reach, self._is_lit = 0, 0.0, False
        self._shown: object = None
        self._gesture = object()  # one drag, or one visit by keyboard, is one step to undo
        self._grip: float | None = None  # during a drag: how far the mouse is from the value's place
        self.setFixedHeight(px(2 * KNOB + 6) + is_labelled * (line_height(SMALL) - px(2)))
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        take_arrow_keys(self)
        link_numbers(session, self)

    def show_frame(self, frame: Frame, index: int) -> None:
        """Its scale holds for as long as the value fits it well."""
        is_other = (index, frame.experiment.data.lineage) != (self.index, self._frame.experiment.data.lineage)
        self._frame, self.index = frame, index
        shown = (frame.model, index, frame.step.before, frame.weights, frame.pointer.quantity, self._grip)
        if shown == self._shown:
            return
        self._shown, self._is_lit = shown, frame.pointer.quantity == Quantity("weight", index)
        needed = reach_of(frame, index)
        if self._grip is None and (is_other or not needed <= self._reach <= 5 * needed):
            self._reach = needed
        self.setAccessibleName(_("Slider for {symbol}").format(symbol=frame.notation.weights[index]))
        self.update()

    @property
    def value(self) -> Number:
        return _sign(self._frame, self.index) * self._frame.weights[self.index]

    @property
    def track_height(self) -> float:
        """From its top."""
        return self.height() - px(KNOB + 3)

    @property
    def _half(self) -> float:
        return max(self.width() / 2 - px(KNOB + 3), 1)

    def place_of(self, value: Number) -> QPointF:
        share = min(max(approximate(value) / (self._reach or 1), -1), 1)
        return QPointF(self.width() / 2 + share * self._half, self.track_height)

    def quantity_at(self, spot: QPointF) -> Quantity:
        return Quantity("weight", self.index)

    def light(self, quantity: Quantity | None) -> None:
        self._is_lit = quantity == Quantity("weight", self.index)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The knob and the number are dragged from where they are. A press on the track moves the knob there."""
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        self._gesture, away = object(), event.position() - self.place_of(self.value)
        is_on_track = abs(away.x()) > px(KNOB + 3) and away.y() > -px(KNOB)
        self._grip = 0 if is_on_track else away.x()
        if is_on_track:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """It may go on beyond the ends."""
        if self._grip is not None:
            share = (event.position().x() - self._grip - self.width() / 2) / self._half
            step = _round(self._reach / self._half)
            value = round(exact(share * self._reach) / step) * step
            self._session.edit(
                changing_weight(self._frame.experiment, self.index, lambda old: value), self._gesture
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.show_frame(self._frame, self.index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ways: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Down: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: 1,
        }
        if event.key() not in ways:
            super().keyPressEvent(event)
            return
        step, way = _round(self._reach / KEY_STEPS), ways[event.key()]
        self._session.edit(
            changing_weight(self._frame.experiment, self.index, lambda old: (round(old / step) + way) * step),
            self._gesture,
        )

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._gesture = object()
        self._session.point_at(quantity=Quantity("weight", self.index))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._is_lit and self.isVisible():
            self._session.point_at(quantity=None)

    def _label(self) -> Formula:
        """`w₁ = 1 → 1.6`, or as much of it as there is room for."""
        frame, symbol = self._frame, self._frame.notation.weights[self.index]
        old, now = (
            _sign(frame, self.index) * frame.step.before[self.index],
            named_value(symbol, self.value, 3),
        )
        labels = [now, about(self.value, 3)]
        if old != self.value:
            before, after = value_of(symbol, old, 3), about(self.value, 3)
            labels[:0] = [related(equation(symbol, before), "→", after), Row(about(old, 3), "→", after)]
        return next((label for label in labels if typeset(label, size=SMALL).width <= self.width()), symbol)

    def draw(self, painter: QPainter) -> None:
        frame = self._frame
        if self.index >= len(frame.weights):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._is_lit or self.hasFocus():
            painter.setPen(pen("ink" if self.hasFocus() else "accent", 1))
            painter.setBrush(colour("accent_wash"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(6), px(6))
        if self._is_labelled:
            label = typeset(self._label(), size=SMALL)
            label.draw(
                painter, (self.width() - label.width) / 2, (line_height(SMALL) - label.height) / 2, "accent"
            )
        zero, knob = self.place_of(0), self.place_of(self.value)
        painter.setPen(pen("rule", 4))
        painter.drawLine(self.place_of(-self._reach), self.place_of(self._reach))
        painter.setPen(pen("accent", 3))
        painter.drawLine(zero, knob)
        painter.setPen(pen("muted", 1))
        painter.drawLine(zero - QPointF(0, px(4)), zero + QPointF(0, px(4)))
        if frame.step.before[self.index] != frame.weights[self.index]:
            painter.setBrush(colour("paper"))
            painter.drawEllipse(
                self.place_of(_sign(frame, self.index) * frame.step.before[self.index]), px(3), px(3)
            )
        painter.setPen(pen("paper", 1.2))
        painter.setBrush(colour("accent"))
        painter.drawEllipse(knob, px(KNOB), px(KNOB))
