"""The main view of pictures. It arranges the rows and cards, and takes the pointer and the pen."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.base.language import _
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.playback.player import Activity
from perceptron_gui.session.frame import PROOF, Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.views.pixels.cards import cards, class_bars, label_height
from perceptron_gui.ui.views.pixels.marks import Mark, Tile, Words, outline
from perceptron_gui.ui.views.pixels.pad import Pad
from perceptron_gui.ui.views.pixels.proof import proof_marks
from perceptron_gui.ui.views.pixels.rows import PICTURE, answer_marks, places_in, product_row, update_row
from perceptron_gui.ui.views.pixels.subject import Subject, has_pictures
from perceptron_gui.ui.views.plots.animation import FASTEST, animation, share_done
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.theme import LARGE, px

FLIGHT_MS = 420


class Board(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("The picture and the weights"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.pad = Pad(session)
        self.subject: Subject | None = None
        self.marks: list[Mark] = []
        self._frame = session.frame
        self._passed: int | None = None  # a selected row that training has since moved on from
        self._flight = animation(self, FLIGHT_MS, self.update)
        follow(session, self, self._show, when=has_pictures)
        link_numbers(session, self)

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
        self.subject = subject = Subject(frame, grid, None if row == self._passed else row)
        self._arrange()
        if (advance := frame.done.number - earlier.done.number) or frame.model is not earlier.model:
            self._flight.stop()
            is_slow = frame.activity is not Activity.RUNNING or frame.speed <= FASTEST
            if advance == 1 and is_slow and any(tile.comes_from for tile in self.tiles):
                self._flight.start()
        answer = subject.answer
        self.setAccessibleDescription("" if answer is None else frame.notation.answers[answer])
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self.pad.tile = None
        if self.subject is not None:
            self.marks = list(self._marks_in(self.subject, QRectF(self.rect()).adjusted(3, 0, -3, -2)))

    def _marks_in(self, subject: Subject, room: QRectF) -> Iterator[Mark]:
        frame, grid = subject.frame, subject.grid
        if frame.shows(PROOF) and frame.proof is not None and not subject.is_drawn:
            yield from proof_marks(subject, frame.proof.verdict, room)
            return
        if subject.response.has_hidden_layer:
            room = room.adjusted(0, 0, 0, -label_height() - px(4))
            yield from class_bars(
                subject, QRectF(room.left(), room.bottom() + px(4), room.width(), label_height())
            )
        has_cards = len(subject.layer) > 1 or subject.response.has_hidden_layer
        has_pen = subject.is_drawn and not grid.is_small
        is_own = subject.is_drawn or subject.selected is not None or subject.shows_kept_weights
        share = (
            0.5
            if has_pen
            else 0.46
            if has_cards and not grid.is_small
            else 0.54
            if has_cards
            else 1
            if is_own
            else 0.54
        )
        upper = QRectF(room.left(), room.top(), room.width(), share * room.height())
        lower = room.adjusted(0, upper.height(), 0, 0)
        places = places_in(upper, grid, 2 if has_pen else 3, has_line=not has_pen)
        picture = places.tiles[0]
        if subject.is_drawn:
            self.pad.tile = Tile(picture, grid, subject.response.x, frame="accent", has_numbers=False)
        if has_pen:
            yield from (places.caption(0, _("your drawing")), self.pad, places.sign(0, "→"))
            if subject.is_blank and not self.pad.has_strokes:
                yield Words(picture, _("Draw here"), size=LARGE)
            yield places.caption(1, _("what the model gets"))
            yield Tile(places.tiles[1], grid, subject.response.x, first=PICTURE, has_numbers=False)
            yield from answer_marks(subject, places)
        else:
            yield from product_row(subject, places)
        if has_cards:
            yield from cards(subject, lower, picture)
        elif has_pen:
            yield from product_row(subject, places_in(lower, grid), has_answer=False)
        elif not is_own:
            yield from update_row(subject, places.moved_into(lower), picture)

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

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        for tile in () if self.pad.is_down else self.tiles:
            if tile.first is not None and (pixel := tile.pixel_at(spot)) is not None:
                return Quantity(tile.first.kind, tile.first.place + pixel)
        return None

    def light(self, quantity: Quantity | None) -> None:
        """Each frame brings the pointer along."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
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

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pad.is_down = False
