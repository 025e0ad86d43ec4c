"""Brings frames to a view."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QObject, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.errors import reporting_errors


class Follower(QObject):
    """Lives as long as its widget, and costs nothing while that is hidden."""

    def __init__(
        self,
        widget: QWidget,
        newest: Callable[[], Frame],
        show: Callable[[Frame], None],
        key: Callable[[Frame], object] | None,
        when: Callable[[Frame], bool] | None,
    ) -> None:
        super().__init__(widget)
        self._widget, self._newest, self._show, self._key, self._when = widget, newest, show, key, when
        self._seen: object = self
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Show:
            with reporting_errors():
                self.catch_up()
        return False

    @Slot()
    def catch_up(self) -> None:
        frame = self._newest()
        if self._widget.isVisible() and (self._when is None or self._when(frame)):
            seen = frame if self._key is None else self._key(frame)
            if seen != self._seen:
                self._seen = seen
                self._show(frame)


def follow(
    session: Session,
    widget: QWidget,
    show: Callable[[Frame], None],
    key: Callable[[Frame], object] | None = None,
    when: Callable[[Frame], bool] | None = None,
) -> None:
    """Calls `show` for each frame, or each new `key`, while the widget is visible and `when` holds."""
    session.shown.connect(Follower(widget, lambda: session.frame, show, key, when).catch_up)


def now_and_then(
    key: Callable[[Frame], object] = lambda frame: frame, times_a_second: int = 12
) -> Callable[[Frame], object]:
    """A key for what nobody can follow at high speed, which leaves the time to training and the line."""
    return lambda frame: (frame.model, int(times_a_second * monotonic())) if frame.is_fast else key(frame)
