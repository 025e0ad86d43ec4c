"""The current iteration, worked out."""

from time import monotonic

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from perceptron_gui.base.language import _
from perceptron_gui.learning.explanation import Phase
from perceptron_gui.notation.screen import on_screen, result_of
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import Paragraph, line_height, paragraph, width_of
from perceptron_gui.ui.widgets.theme import BODY, LARGE, SMALL, colour, look, px


def _what_is_written(frame: Frame) -> object:
    """A network's many lines would slow a race down, so they are then renewed four times a second."""
    if frame.is_fast and not frame.model.has_line:
        return frame.model, int(4 * monotonic())
    return frame.model, frame.explanation, frame.revealed


class WorkingPanel(Painted):
    revealed = Signal(int)  # where the newest phase ends

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The iteration, worked out"))
        self._frame = session.frame
        self._set: list[tuple[Paragraph, float, float, str]] = []  # text, left, top, colour
        self._newest, self._height, self._bottom = QRectF(), 0, 0
        follow(session, self, self._show, _what_is_written)

    @property
    def lines(self) -> list[str]:
        """The arithmetic that is on show."""
        return [
            line for phase in self._frame.explanation.phases[: self._frame.revealed] for line in phase.lines
        ]

    def _show(self, frame: Frame) -> None:
        if frame.model is not self._frame.model:
            self._height = 0
        earlier, self._frame = self._frame, frame
        self.setAccessibleDescription(" ".join([frame.explanation.given, *self.lines[:12]]))
        self._arrange()
        self.update()
        if frame.revealed is not None or (
            earlier.revealed is not None and earlier.step.number == frame.step.number
        ):
            self.resize(self.width(), max(self.height(), self._height))
            self.revealed.emit(self._bottom if frame.revealed is None else round(self._newest.bottom()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._height = 0
            self._arrange()

    def _arrange(self) -> None:
        explanation, revealed = self._frame.explanation, self._frame.revealed
        self._set, self._newest = [], QRectF()
        top = self._put(self._frame.named(explanation.heading), 0, px(4), LARGE, bold_from=0)
        top = self._put(on_screen(explanation.given, True), 0, top, BODY) + px(4)
        indent = max(width_of(phase.title, SMALL, True) for phase in explanation.phases) + px(10)
        for index, phase in enumerate(explanation.phases):
            is_shown = revealed is None or index < revealed
            bottom = self._put_phase(phase, is_shown, indent, top + px(3))
            if index + 1 == revealed:
                self._newest = QRectF(px(6), top, self.width() - px(12), bottom - top + px(3))
            top = bottom + px(3)
        # Growing and shrinking at each step would lay the window out anew.
        self._height = max(self._height, round(top))
        self.setMinimumHeight(self._height)
        self._bottom = round(top)

    def _put_phase(self, phase: Phase, is_shown: bool, indent: float, top: float) -> float:
        """Beside its title where there is room, else under it."""
        is_narrow = self.width() - indent < (23 if self._frame.model.has_step_function else 42) * width_of(
            "0", LARGE
        )
        if is_narrow:
            indent = width_of(phase.title, SMALL, True) + px(10)
        self._put(phase.title, 0, top, SMALL, "accent", bold_from=0)
        top = self._put(on_screen(phase.formula), indent, top, SMALL, "muted")
        for line in (phase.lines or (" ",)) if is_shown else ("?",):
            result, line = result_of(line), on_screen(line, True)
            is_words = result is None and len(line) > 30
            left = 0 if is_narrow else indent
            # A line that is a little too long is set smaller, since wrapping would move all that follows.
            fitting = (
                size
                for size in range(LARGE, SMALL - 1, -1)
                if width_of(line, size) < self.width() - left - px(28)
            )
            size = BODY if is_words else next(fitting, BODY)
            bottom = self._put(
                line, left, top, size, bold_from=None if result is None else len(line) - len(result)
            )
            top = max(bottom, top + line_height(LARGE))
        return top

    def _put(
        self, text: str, left: float, top: float, size: int, role: str = "ink", bold_from: int | None = None
    ) -> float:
        margin = px(8 if look.is_projected else 12)
        set_text = paragraph(text, self.width() - left - 2 * margin, size, bold_from)
        self._set.append((set_text, margin + left, top, role))
        return top + set_text.height

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("accent_wash"))
        painter.drawRoundedRect(self._newest, px(6), px(6))
        in_view = self.visibleRegion().boundingRect() if painter.device() is self else self.rect()
        for set_text, left, top, role in self._set:
            if top < in_view.bottom() and top + set_text.height > in_view.top():
                set_text.draw(painter, left, top, role)
