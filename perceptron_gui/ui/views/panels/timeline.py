"""Scrubs to any iteration so far. Updates are marked above the track, epochs below."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import TAB_ONLY
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import as_tooltip
from perceptron_gui.ui.widgets.theme import colour, px


def _along(track: QRectF, share: float) -> float:
    return track.left() + track.width() * share


class Timeline(QAbstractSlider):
    """A slider to the keyboard and to screen readers. It counts by itself, as iterations can pass 2³¹."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._frame = session, session.frame
        self._marked: tuple[object, int] = (None, 0)  # what the marks are for, and how many slots are done
        self._marks: list[QLineF] = []
        self.setFocusPolicy(TAB_ONLY)
        self.setAccessibleName(_("Timeline"))
        self.setToolTip(as_tooltip(_("Drag to any iteration so far. The marks are updates.")))
        self.setFixedHeight(px(22))
        self.setMinimumWidth(px(60))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        follow(session, self, self._show)

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        self.update()

    @property
    def extent(self) -> int:
        """The iterations that the track stands for. It doubles as the run grows, and fits it at its end."""
        frame = self._frame
        is_last_to_end = frame.done_length == frame.length or frame.runs.halted
        if frame.length and frame.done_length in frame.run.endings and is_last_to_end:
            return frame.length
        extent = max(frame.run.per_epoch, 1)
        while extent < max(frame.length, 10):
            extent *= 2
        return extent

    @property
    def _track(self) -> QRectF:
        return QRectF(px(9), self.height() / 2 - px(1), self.width() - px(18), px(4))

    def x_of(self, iteration: int) -> float:
        return _along(self._track, iteration / self.extent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.seek(
            round((event.position().x() - self._track.left()) / self._track.width() * self.extent)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, key = self._frame.position, Qt.Key
        stride = max(self.extent // 50, 1)
        targets = {key.Key_Left: here - 1, key.Key_Right: here + 1, key.Key_Down: here - stride}
        targets |= {key.Key_Up: here + stride, key.Key_Home: 0, key.Key_End: self._frame.length}
        if event.key() in targets:
            self._session.seek(targets[Qt.Key(event.key())])
        else:
            event.ignore()

    def update_marks(self) -> list[QLineF]:
        """One mark for each slot of the track that holds an update. Slots that are done are not redone."""
        frame, extent, track = self._frame, self.extent, self._track
        slots = min(extent, max(int(track.width() / px(3)), 1))
        reached = frame.done_length * slots // extent
        key, done = self._marked
        if key != (frame.model, extent, track.width()) or done > reached:
            done, self._marks = 0, []
        updates_by = frame.run.history.updates_by
        earlier = updates_by(done * extent // slots)
        for slot in range(done + 1, reached + 1):
            if (updates := updates_by(slot * extent // slots)) > earlier:
                x = track.left() + track.width() * slot / slots
                self._marks.append(QLineF(x, track.top() - px(8), x, track.top() - px(2)))
            earlier = updates
        self._marked = ((frame.model, extent, track.width()), reached)
        return self._marks

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, track, extent = self._frame, self._track, self.extent
        with QPainter(self) as painter:
            if frame.model.learns_from_mistakes:
                painter.setPen(pen("ink", 2 if extent < 200 else 1))
                painter.drawLines(self.update_marks())
            per_epoch = frame.run.per_epoch
            if per_epoch > 1 and extent / per_epoch * px(10) < track.width():
                painter.setPen(pen("muted", 1))
                ends = (_along(track, end / extent) for end in range(0, extent + 1, per_epoch))
                painter.drawLines(
                    [QLineF(x, track.bottom() + px(2), x, track.bottom() + px(5)) for x in ends]
                )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            stretches = (
                (extent, "rule", 1.0),
                (frame.length, "accent", 0.3),
                (frame.position, "accent", 1.0),
            )
            for end, role, opacity in stretches:
                painter.setBrush(colour(role, opacity))
                stretch = QRectF(track.topLeft(), QPointF(_along(track, end / extent), track.bottom()))
                painter.drawRoundedRect(stretch, px(2), px(2))
            painter.setPen(pen("ink" if self.hasFocus() else "window", 2))
            painter.drawEllipse(QPointF(self.x_of(frame.position), track.center().y()), px(7), px(7))
