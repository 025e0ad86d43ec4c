"""Step, Run and their companions, the speed and the timeline."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSlider, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import whole_number
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.playback.player import FULL_SPEED, SPEEDS, Activity
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.teaching.status import BETWEEN_COUNTERS, counters
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.timeline import Timeline
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    TAB_ONLY,
    NumberField,
    button,
    column,
    label,
    row,
    set_icon,
)
from perceptron_gui.ui.widgets.text import Text, as_caption, as_tooltip, line_height, width_of
from perceptron_gui.ui.widgets.theme import BODY, SMALL, look, px
from perceptron_gui.ui.widgets.tips import Tip, TipLayer

_BUTTONS = ("reset", "back", "step", "run", "mistake", "epoch", "finish")
_SLIM_BUTTONS = ("reset", "back", "step", "run", "finish")


class _Counters(Text):
    def __init__(self, clicked: Callable[[], None]) -> None:
        super().__init__(BODY)
        self._clicked = clicked
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        TipLayer(self, self._tips)

    def _tips(self) -> Iterator[Tip]:
        """Before the first epoch, and on the projector, one of the three is absent."""
        parts, left, line = self.text.split(BETWEEN_COUNTERS), 0.0, line_height(BODY)
        earlier = (Word.EPOCH,) if look.is_projected else (Word.EPOCH, Word.ITERATION)
        for part, word in zip(parts, (*earlier, Word.UPDATE)[-len(parts) :], strict=False):
            yield Tip(QRectF(left, (self.height() - line) / 2, width_of(part), line), (word,))
            left += width_of(part + BETWEEN_COUNTERS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked()


class Transport(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction], slim: bool = False) -> None:
        super().__init__()
        self._session, self._slim = session, slim
        self.buttons = {key: self._button(key, actions[key]) for key in (_SLIM_BUTTONS if slim else _BUTTONS)}
        self.timeline = Timeline(session)
        self.counters = _Counters(self.ask_for_iteration)
        self._iteration = NumberField(
            _("Go to iteration"), lambda text: session.attempt(lambda: self._go_to(text))
        )
        self._iteration.setPlaceholderText(_("Go to iteration"))
        self._iteration.setFixedSize(px(130), self.timeline.height())
        self._iteration.setStyleSheet("padding-top: 0; padding-bottom: 0")
        self._iteration.left.connect(self._iteration.hide)
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFocusPolicy(TAB_ONLY)
        self.speed.setAccessibleName(_("Speed"))
        self.speed.setFixedWidth(px(100))
        self.speed.actionTriggered.connect(lambda: session.choose_speed(SPEEDS[self.speed.sliderPosition()]))
        self._speed_text = Text(SMALL, role="muted")
        self._speed_text.setFixedWidth(round(max(width_of(self._speed_words(s), SMALL) for s in SPEEDS)) + 2)
        if slim:
            for unused in (self.speed, self._speed_text):  # without a parent, they would outlive it
                unused.setParent(self)
                unused.hide()
            self.counters.setFixedWidth(
                round(width_of(counters(replace(session.frame.step, epoch=10**4, updates=10**4), short=True)))
            )
            self.setLayout(
                row(*self.buttons.values(), self.timeline, self._iteration, self.counters, gap=2, margin=2)
            )
        else:
            self.counters.setFixedWidth(
                round(
                    width_of(counters(replace(session.frame.step, epoch=10**4, number=10**5, updates=10**4)))
                )
            )
            speed = label(_("Speed"), "muted", wrap=False)
            controls = row(*self.buttons.values(), STRETCH, speed, self.speed, self._speed_text)
            lines = column(row(self.timeline, self._iteration, self.counters, gap=12), controls, gap=0)
            lines.setContentsMargins(px(8), px(1), px(8), px(4))
            self.setLayout(lines)
        self._iteration.hide()
        self.setMinimumWidth(px(660 if not slim else 300))
        follow(session, self, self._show_counters)
        follow(
            session, self, self._show_state, lambda frame: (_is_busy(frame), frame.model.learns_from_mistakes)
        )
        follow(session, self, self._show_speed, lambda frame: frame.speed)

    def _button(self, key: str, action: QAction) -> QPushButton:
        is_loud = key in ("step", "run")
        made = button(
            "" if self._slim else action.text(), action.trigger, "loud" if is_loud else "quiet", key
        )
        made.setAccessibleName(action.text())
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(as_tooltip(f"{action.text()} ({keys})" if keys else action.text()))
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        if is_loud and not self._slim:
            made.setMinimumWidth(
                round(max(width_of(text, bold=True) for text in (_("Run"), _("Pause")))) + px(64)
            )
        return made

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the row would not fit, the rarer buttons keep only their icons, and then the other quiet ones."""
        if self._slim:
            return
        needed = sum(width_of(control.accessibleName()) + px(42) for control in self.buttons.values())
        needed += px(230) + width_of(_("Speed")) + self._speed_text.width()
        for keys in (("mistake", "epoch"), ("reset", "back", "finish")):
            is_tight = needed > self.width()
            for control in (self.buttons[key] for key in keys):
                control.setText("" if is_tight else as_caption(f" {control.accessibleName()}"))
                needed -= is_tight * width_of(control.accessibleName())

    def ask_for_iteration(self) -> None:
        self._iteration.show_text("")
        self._iteration.show()
        self._iteration.setFocus()

    def _go_to(self, text: str) -> None:
        number = whole_number(text)
        self._session.move(lambda player: player.go_to(number))

    def _show_counters(self, frame: Frame) -> None:
        self.counters.set(counters(frame.step, frame.done, short=self._slim))

    def _show_state(self, frame: Frame) -> None:
        run, name = self.buttons["run"], _("Pause") if _is_busy(frame) else _("Run")
        run.setText("" if self._slim else f" {name}")
        run.setAccessibleName(name)
        set_icon(run, "pause" if _is_busy(frame) else "run", "on_accent")
        if not self._slim:
            self.buttons["mistake"].setVisible(frame.model.learns_from_mistakes)

    def _show_speed(self, frame: Frame) -> None:
        self.speed.setValue(SPEEDS.index(frame.speed))
        self._speed_text.set(self._speed_words(frame.speed))

    @staticmethod
    def _speed_words(speed: float) -> str:
        return _("full speed") if speed == FULL_SPEED else _("{speed} a second").format(speed=numeral(speed))


def _is_busy(frame: Frame) -> bool:
    return frame.activity in (Activity.RUNNING, Activity.SKIPPING, Activity.RESTORING)
