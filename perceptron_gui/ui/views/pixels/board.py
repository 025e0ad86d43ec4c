"""The main view of pictures. It arranges the rows and cards, and takes the pointer and the pen."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.base.language import _
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.playback.player import Activity
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.pixels.arrangement import marks_in
from perceptron_gui.ui.views.pixels.marks import BoardItem, Tile, outline
from perceptron_gui.ui.views.pixels.pad import Pad
from perceptron_gui.ui.views.pixels.subject import Subject, has_pictures
from perceptron_gui.ui.views.plots.animation import FASTEST, animation, share_done
from perceptron_gui.ui.widgets.keys import arrow_of, take_arrow_keys
from perceptron_gui.ui.widgets.painted import Painted

FLIGHT_MS = 420


class Board(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The picture and the weights"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._session, self.pad = session, Pad(session)
        self.subject: Subject | None = None
        self.marks: list[BoardItem] = []
        self._frame = session.frame
        self._passed: int | None = None  # a selected row that training has since moved on from
        self._flight = animation(self, FLIGHT_MS, self.update)
        follow(session, self, self._show, when=has_pictures)
        self.setMouseTracking(True)
        take_arrow_keys(self)

    @property
    def tiles(self) -> list[Tile]:
        return [mark for mark in self.marks if isinstance(mark, Tile)]

    def _show(self, frame: Frame) -> None:
        earlier, self._frame, row, grid = self._frame, frame, frame.pointer.row, frame.experiment.grid
        assert grid is not None
        if frame.step.number != earlier.step.number:
            self._passed = row
        elif row != self._passed:
            self._passed = None
        self.subject = Subject(frame, grid, None if row == self._passed else row)
        self._arrange()
        if (advance := frame.done.number - earlier.done.number) or frame.model is not earlier.model:
            self._flight.stop()
            is_slow = frame.activity is not Activity.RUNNING or frame.speed <= FASTEST
            if advance == 1 and is_slow and any(tile.comes_from for tile in self.tiles):
                self._flight.start()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if self.subject is not None:
            self.marks = list(marks_in(QRectF(self.rect()).adjusted(3, 0, -3, -2), self.subject, self.pad))

    def draw(self, painter: QPainter) -> None:
        share = share_done(self._flight)
        flying = [tile for tile in self.tiles if tile.comes_from is not None]
        for mark in self.marks:
            if not any(mark is tile for tile in flying):
                mark.paint(painter)
        for tile in flying:
            tile.under_way(share).paint(painter)
        if self.subject is not None and (pixel := self.subject.pointed[1]) is not None:
            for tile in self.tiles:
                if tile.first is not None:
                    outline(painter, tile.cell_of(pixel), "accent", 2.5)

    def _point_at(self, spot: QPointF) -> None:
        for tile in self.tiles:
            if tile.first is not None and (pixel := tile.pixel_at(spot)) is not None:
                self._session.point_at(
                    quantity=Quantity(tile.first.kind, tile.first.place + pixel), pixel=pixel
                )
                return
        self._session.point_at(quantity=None, pixel=None)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.point_at(quantity=None, pixel=None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys point at one pixel after another. On the pad, Enter switches it."""
        (right, down), subject = arrow_of(event), self.subject
        pixel = None if subject is None else subject.pointed[1]
        if subject is not None and (right or down):
            line, place = divmod(pixel or 0, subject.grid.width)
            if pixel is not None:
                line, place = (line + down) % subject.grid.height, (place + right) % subject.grid.width
            pixel = line * subject.grid.width + place
            self._session.point_at(quantity=Quantity("input", pixel), pixel=pixel)
        elif pixel is not None and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pad.switch(pixel)
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.isVisible():
            self._session.point_at(quantity=None, pixel=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())  # a finger does not hover
        if event.button() is Qt.MouseButton.LeftButton:
            self.pad.press(event.position())
        elif self.pad.tile is not None and self.pad.tile.box.contains(event.position()):
            self.pad.clear()
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_pad = self.pad.tile is not None and self.pad.tile.box.contains(event.position())
        self.setCursor(Qt.CursorShape.CrossCursor if is_on_pad else Qt.CursorShape.ArrowCursor)
        if self.pad.is_down:
            self.pad.move(event.position())
            self.update()
        else:
            self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pad.is_down = False
