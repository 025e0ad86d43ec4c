"""Each class's sum as a bar. The longest answers."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.base.language import _
from perceptron_gui.notation.formula import MINUS
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.markers import draw_marker
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, elided, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, px

MOST_BARS = 6  # of more classes, the leaders and the true one are shown


class SumBars(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The sum of each class"))
        self.setFixedHeight(px(128))
        self._frame = session.frame
        self.sums: Sequence[Fraction] = ()  # none until they are revealed
        self.changes: dict[int, str] = {}
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.model, frame.step.number, frame.revealed),
            lambda frame: frame.model.has_class_weights,
        )

    def _show(self, frame: Frame) -> None:
        self._frame, self.sums, self.changes, step = frame, (), {}, frame.step
        if step.number and (frame.revealed is None or frame.has_revealed("sum")):
            self.sums = frame.model.class_sums(
                step.before, frame.experiment.examples.exactly(int(step.rows[0]))
            )
        if step.corrected and frame.revealed is None:
            change = frame.model.change_formula
            self.changes = {
                self._true_class: f"+{change}",
                self.sums.index(max(self.sums)): f"{MINUS}{change}",
            }
        self.update()

    @property
    def _true_class(self) -> int:
        return int(self._frame.experiment.data.labels[self._frame.step.rows[0]])

    def _shown_classes(self) -> list[int]:
        labels = list(range(len(self._frame.experiment.data.classes)))
        if self.sums:
            labels.sort(key=lambda label: (label != self._true_class, -self.sums[label]))
        return sorted(labels[:MOST_BARS])

    def draw(self, painter: QPainter) -> None:
        frame, sums, labels = self._frame, self.sums, self._shown_classes()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        height = min((self.height() - px(10)) / len(labels), px(32))
        widest = max(width_of(frame.notation.class_name(label), SMALL, bold=True) for label in labels)
        right = self.width() - px(124)
        left = min(px(33) + widest, right - px(36))
        low, high = min([Fraction(0), *sums]), max([Fraction(0), *sums])

        def across(value: Fraction | int) -> float:
            return left + (right - left) * float((value - low) / (high - low) if high > low else 0.5)

        is_decided = bool(sums) and (frame.revealed is None or frame.has_revealed("output"))
        for line, label in enumerate(labels):
            top = (self.height() - height * len(labels)) / 2 + line * height
            wins = is_decided and label == sums.index(max(sums))
            draw_marker(painter, QPointF(px(16), top + height / 2), label, px(5))
            name = elided(frame.notation.class_name(label), left - px(32), SMALL)
            write(painter, QRectF(px(27), top, left, height), name, "ink", SMALL, LEFT, bold=wins)
            symbol = frame.notation.class_sum(label)
            if sums:
                bar = QRectF(
                    QPointF(across(0), top + height * 0.2), QPointF(across(sums[label]), top + height * 0.8)
                )
                painter.fillRect(bar.normalized(), colour(label, 1 if wins else 0.4))
            words = named_value(symbol, sums[label], 3) if sums else symbol
            write(painter, QRectF(right + px(6), top, px(80), height), words, "ink", SMALL, LEFT, bold=wins)
            change = QRectF(0, top, self.width() - px(8), height)
            write(painter, change, self.changes.get(label, ""), "accent", SMALL, RIGHT, bold=True)
            painter.fillRect(QRectF(across(0), top, 1, height), colour("muted"))
