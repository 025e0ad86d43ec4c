"""At slow speeds, weights glide to their new values."""

from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from perceptron_gui.base.exact import Weights, approximate
from perceptron_gui.playback.player import Activity
from perceptron_gui.session.frame import Frame

GLIDE_MS = 280
MOST_WEIGHTS = 101
FASTEST = 3  # iterations a second


def animation(parent: QObject, milliseconds: int, moved: Callable[[], None]) -> QVariantAnimation:
    """From 0 to 1."""
    made = QVariantAnimation(parent, startValue=0.0, endValue=1.0, duration=milliseconds)
    made.setEasingCurve(QEasingCurve.Type.InOutQuad)
    made.valueChanged.connect(lambda _share: moved())
    return made


def share_done(running: QVariantAnimation) -> float:
    return float(running.currentValue()) if running.state() is QVariantAnimation.State.Running else 1.0


class WeightAnimation:
    def __init__(self, frame: Frame, parent: QObject, moved: Callable[[], None]) -> None:
        self._frame = frame
        self._animation = animation(parent, GLIDE_MS, moved)

    def follow(self, frame: Frame) -> None:
        earlier, self._frame = self._frame, frame
        advance = frame.done.number - earlier.done.number if frame.model is earlier.model else None
        if advance == 0:
            return
        self._animation.stop()
        is_slow = frame.activity is not Activity.RUNNING or frame.speed <= FASTEST
        can_glide = not frame.model.has_layers and len(frame.weights) <= MOST_WEIGHTS
        had_line = can_glide and any(frame.done.before[:-1])
        if advance == 1 and is_slow and had_line and frame.done.updated:
            self._animation.start()

    @property
    def weights(self) -> Weights:
        step, share = self._frame.done, share_done(self._animation)
        if share >= 1:
            return step.after
        pairs = zip(map(approximate, step.before), map(approximate, step.after), strict=True)
        return tuple((1 - share) * old + share * new for old, new in pairs)
