"""The pad: strokes of a mouse, a pen or a finger, or cells that are switched one by one."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from perceptron_gui.base.arrays import Floats
from perceptron_gui.data.pictures import PictureGrid, fitted
from perceptron_gui.session.drawing import blank_case, case_of, drawn_values
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.pixels.marks import Tile, outline
from perceptron_gui.ui.widgets.theme import colour

PEN = 0.05  # of the pad's width
SHEET = 140  # pixels across the copy that the model's picture is made from


class Pad:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.tile: Tile | None = None  # where it is on screen, with the model's picture
        self._strokes: list[list[QPointF]] = []  # in widths of the pad
        self._sheet = QImage()
        self._made: object = None  # the case that the strokes stand for
        self._cell_ink = 1.0
        self.is_down = False

    @property
    def has_strokes(self) -> bool:
        return bool(self._strokes) and self._made is self._session.frame.document.case

    def press(self, spot: QPointF) -> None:
        """On a picture that was not drawn here, or is finished, a stroke begins a new one."""
        if self.tile is None or (pixel := self.tile.pixel_at(spot)) is None:
            return
        grid, self.is_down = self.tile.grid, True
        if not self.has_strokes:
            self._strokes = []
            self._sheet = QImage(SHEET, SHEET * grid.height // grid.width, QImage.Format.Format_Grayscale8)
            self._sheet.fill(0)
        self._cell_ink = float(self._ink(grid).flat[pixel] < 0.5)
        self._strokes.append([])
        self.move(spot)

    def move(self, spot: QPointF) -> None:
        if self.tile is None or not self._strokes:
            return
        grid, box = self.tile.grid, self.tile.box
        if not grid.is_small:
            stroke = self._strokes[-1]
            stroke.append((spot - box.topLeft()) / box.width())
            with QPainter(self._sheet) as painter:
                _paint_strokes(painter, [stroke[-2:]], QRectF(self._sheet.rect()), grid, QColor("white"))
            shades = np.frombuffer(self._sheet.constBits(), np.uint8).reshape(-1, SHEET)
            self.show(fitted(shades / 255, grid))
        elif (pixel := self.tile.pixel_at(spot)) is not None:
            ink = self._ink(grid)
            ink.flat[pixel] = self._cell_ink
            self.show(ink)

    def switch(self, pixel: int) -> None:
        if self.tile is not None:
            self.finish()
            ink = self._ink(self.tile.grid)
            ink.flat[pixel] = float(ink.flat[pixel] < 0.5)
            self.show(ink)

    def show(self, ink: Floats) -> None:
        """Gives the model that picture. The strokes stay."""
        if (grid := self._session.experiment.grid) is not None:
            case, shown = case_of(ink, grid), self._session.frame.document.case
            if not (self.is_down or self.has_strokes):
                self._strokes = []
            self._made = shown if case == shown else case
            self._session.select(case=case)

    def finish(self) -> None:
        self._strokes = []

    def clear(self) -> None:
        self.finish()
        if (grid := self._session.experiment.grid) is not None:
            self._session.select(case=blank_case(grid))

    def _ink(self, grid: PictureGrid) -> Floats:
        return grid.ink_of(drawn_values(self._session.frame))

    def paint(self, painter: QPainter) -> None:
        if self.tile is None:
            return
        if not self.has_strokes:
            self.tile.paint(painter)
            return
        painter.save()
        painter.setClipRect(self.tile.box)
        _paint_strokes(painter, self._strokes, self.tile.box, self.tile.grid, colour("ink"))
        painter.restore()
        outline(painter, self.tile.box, "accent", 3)


def _paint_strokes(
    painter: QPainter, strokes: list[list[QPointF]], box: QRectF, grid: PictureGrid, ink: QColor
) -> None:
    """Where nothing widens the strokes later, the pen is a little wider than a cell."""
    width = box.width() * (PEN if grid.centres else max(PEN, 1.3 / grid.width))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(
        QPen(ink, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    )
    for stroke in strokes:
        spots = [box.topLeft() + spot * box.width() for spot in stroke]
        painter.drawPoint(spots[0])
        painter.drawPolyline(spots)
