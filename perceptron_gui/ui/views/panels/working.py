"""The current iteration, worked out."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Explanation, Phase
from perceptron_gui.notation.emphasis import emphasising
from perceptron_gui.notation.formula import ABOUT, Quantity, joined, shortened
from perceptron_gui.notation.numerals import all_digits
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import OF_PHASES
from perceptron_gui.ui.views.follower import follow, now_and_then
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.widgets.controls import check_box
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, LARGE, SMALL, colour, font, look, px
from perceptron_gui.ui.widgets.tips import Tip, TipLayer, symbol_tips
from perceptron_gui.ui.widgets.typeset import Typeset, aligned, typeset

BESIDE_TITLE = 14  # text heights that a phase needs to stand beside its title


class Placed(NamedTuple):
    text: Typeset
    left: float
    top: float
    role: str


class WorkedPage:
    """An explanation laid out for a width.

    At a desk every phase has its rule and its numbers. On the projector only the current one has, and the
    others shrink to their results. To be lower still, it can leave out the rule, then the point, and then one
    early phase after another.
    """

    def __init__(
        self, frame: Frame, explanation: Explanation, width: float, is_brief: bool, left_out: int = 0
    ) -> None:
        self.placed: list[Placed] = []
        self.newest = QRectF()  # the phase that was revealed last
        self._margin = px(8 if look.is_projected else 12)
        self._width, self.height = width - 2 * self._margin, float(px(4))
        self._size = LARGE if frame.model.has_step_function else BODY
        self._put(typeset(frame.named(explanation.heading), self._width, LARGE, bold=True))
        if left_out < 2:
            self._put(typeset(explanation.given, self._width), role="ink" if frame.step.number else "muted")
        self._has_rule = not left_out
        self.height += px(4)
        phases, revealed = explanation.phases, frame.revealed
        self.titles = {self._title(phase): OF_PHASES.get(phase.key) for phase in phases}
        self._gutter = max(title.width for title in self.titles) + px(10)
        if not frame.step.number:
            return
        shown = len(phases) if revealed is None else revealed
        for index, phase in enumerate(phases):
            if index < min(left_out - 2, shown - 1):
                continue
            top = self.height
            self.height += px(3)
            if index >= shown:
                self._put_coming(phase, is_next=index == shown)
            elif is_brief and index < shown - 1:
                self._put_beside_title(phase, joined(";  ", shortened(phase.outcomes, 3)), "ink")
            else:
                is_large = is_brief and revealed is not None and not left_out
                self._put_in_full(phase, self._largest_size(phase) if is_large else self._size)
            self.height += px(3)
            if index + 1 == revealed:
                self.newest = QRectF(self._margin / 2, top, width - self._margin, self.height - top)
            if is_brief and index == shown:
                break

    @property
    def width(self) -> float:
        return max(each.left + each.text.width for each in self.placed) + self._margin

    def _put(self, text: Typeset, left: float = 0, role: str = "ink") -> None:
        self.placed.append(Placed(text, self._margin + left, self.height, role))
        self.height += text.height

    def _title(self, phase: Phase) -> Typeset:
        return typeset(phase.title, size=SMALL, bold=True)

    def _put_title(self, phase: Phase, beside: Typeset) -> None:
        """On the baseline of what comes next."""
        title = self._title(phase)
        self.placed.append(
            Placed(title, self._margin, self.height + beside.baseline - title.baseline, "muted")
        )

    def _put_beside_title(self, phase: Phase, text: str, role: str) -> None:
        line = typeset(text, self._width - self._gutter, BODY if look.is_projected else self._size)
        self._put_title(phase, line)
        self._put(line, self._gutter, role)

    def _put_coming(self, phase: Phase, is_next: bool) -> None:
        """The next phase shows its rule, so that the class can work it out first."""
        if is_next and not look.is_projected:
            self._put_lines(phase, [phase.formula], self._size)
        else:
            self._put_beside_title(phase, "?", "muted")

    def _largest_size(self, phase: Phase) -> int:
        """At which none of its lines has to break."""
        fitting = (
            size
            for size in range(HEADLINE, self._size, -2)
            if all(typeset(line, size=size, marks_result=True).width < self._width for line in phase.lines)
        )
        return next(fitting, self._size)

    def _put_in_full(self, phase: Phase, size: int) -> None:
        self._put_lines(phase, [phase.formula, *phase.lines] if self._has_rule else phase.lines, size)

    def _put_lines(self, phase: Phase, lines: Sequence[str], size: int) -> None:
        """The first is the rule. They stand beside the title where there is room, else under it."""
        is_beside = size == LARGE and self._width - self._gutter > BESIDE_TITLE * font(size).pixelSize()
        left = self._gutter if is_beside else 0
        set_lines = aligned(lines, self._width - left, size, marks_result=True)
        if is_beside:
            self._put_title(phase, set_lines[0][1])
        else:
            self._put(self._title(phase), role="muted")
        for at, (indent, line) in enumerate(set_lines):
            self._put(line, left + indent, "ink" if at or not self._has_rule else "muted")
            self.height += px(1)


def _what_is_written(frame: Frame) -> object:
    return frame.model, frame.explanation, frame.revealed, frame.pointer.wants_all_digits


class WorkingPanel(Painted):
    revealed = Signal(int)  # where the newest phase ends

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The iteration, worked out"))
        self._frame, self._explanation = session.frame, session.frame.explanation
        self._lit: Quantity | None = None
        self._room = math.inf
        self.digits = check_box(_("All digits"), lambda is_on: session.point_at(wants_all_digits=is_on))
        self.digits.setParent(self)
        self.digits.setFont(font(SMALL))
        self.digits.hide()
        self.page = self._lay_out(self.width())
        follow(session, self, self._show, now_and_then(_what_is_written, 5))
        link_numbers(session, self)
        TipLayer(self, self._title_tips, self._symbol_tips)

    def _title_tips(self) -> Iterator[Tip]:
        for text, left, top, _role in self.page.placed:
            if (word := self.page.titles.get(text)) is not None:
                yield Tip(QRectF(left, top, text.width, text.height), (word,))

    def _symbol_tips(self) -> Iterator[Tip]:
        for text, left, top, _role in self.page.placed:
            yield from symbol_tips(text, left, top)

    @property
    def lines(self) -> list[str]:
        """The arithmetic that has been revealed."""
        return [line for phase in self._explanation.phases[: self._frame.revealed] for line in phase.lines]

    def _show(self, frame: Frame) -> None:
        if frame.model is not self._frame.model:
            self.setMinimumHeight(0)
        earlier, self._frame, self._explanation = self._frame, frame, frame.explanation
        if frame.pointer.wants_all_digits:
            with all_digits(), emphasising(frame.pointer.pixel):
                self._explanation = frame.model.explain(frame.step, frame.parameters[0], frame.pointer.row)
        lines = self.lines
        self.setAccessibleDescription(" ".join([self._explanation.given, *lines[:12]]))
        self.digits.setChecked(frame.pointer.wants_all_digits)
        self.digits.setVisible(
            not look.is_projected and (frame.pointer.wants_all_digits or any(ABOUT in line for line in lines))
        )
        self._arrange()
        if frame.revealed is not None or (
            earlier.revealed is not None and earlier.step.number == frame.step.number
        ):
            self.resize(self.width(), max(self.height(), self.minimumHeight()))
            is_last = frame.revealed is None
            self.revealed.emit(round(self.page.height if is_last else self.page.newest.bottom()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.setMinimumHeight(0)
            self._arrange()
            self.digits.adjustSize()
            self.digits.move(self.width() - self.digits.width() - px(8), px(6))

    def _lay_out(self, width: float) -> WorkedPage:
        """On the projector it fits its room if it can, since nobody scrolls there."""
        for left_out in range(len(self._explanation.phases) + 2):
            page = WorkedPage(
                self._frame, self._explanation, max(width, px(120)), look.is_projected, left_out
            )
            if not look.is_projected or page.height <= self._room:
                break
        return page

    def fit_into(self, height: int) -> None:
        self._room = height
        self._arrange()

    def _arrange(self) -> None:
        earlier, self.page = self.page, self._lay_out(self.width())
        for text, left, top, _role in set(earlier.placed) ^ set(self.page.placed):  # most lines stay
            self.update(QRectF(left - px(4), top - 1, text.width + px(8), text.height + 2).toAlignedRect())
        if earlier.newest != self.page.newest:
            self.update()
        # At a desk, growing and shrinking at each step would lay the window out anew.
        self.setMinimumHeight(max(0 if look.is_projected else self.minimumHeight(), round(self.page.height)))

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        found = (each.text.quantity_at(spot - QPointF(each.left, each.top)) for each in self.page.placed)
        return next(filter(None, found), None)

    def light(self, quantity: Quantity | None) -> None:
        self._lit = quantity
        self.update()

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("accent_wash"))
        painter.drawRoundedRect(self.page.newest, px(6), px(6))
        for text, left, top, role in self.page.placed:
            if self.is_exposed(QRect(int(left), int(top), int(text.width) + 1, text.height)):
                text.draw(painter, left, top, role, is_linked=True, lit=self._lit)
