"""What the shapes and lines in a plot mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.widgets.markers import draw_cross, draw_marker
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import LEFT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, px
from perceptron_gui.ui.widgets.tips import Tip, TipLayer


@dataclass(frozen=True)
class Key:
    sign: str  # marker, hollow, line, dashed, ring, cross, dot, area or none
    role: str | int
    text: str
    word: Word | None = None  # which its tip explains
    is_in_use: bool = True  # if not, it is left out, but its room is kept so that the plot keeps still


class Legend(Painted):
    is_picture = False

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[Key] = ()
        self.keys: Sequence[Key] = ()  # those in use
        self._places: list[QRectF] = []
        self.width_in_one_line = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)
        TipLayer(self, self._tips)

    def set(self, keys: Sequence[Key]) -> None:
        if keys != self._offered:
            self._offered, self.keys = keys, [key for key in keys if key.is_in_use]
            self.width_in_one_line = round(sum(px(34) + width_of(key.text, SMALL) for key in keys))
            self.setAccessibleName(", ".join(key.text for key in self.keys))
            self._arrange()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self._places = self._places_of(self.keys)
        self.setFixedHeight(
            round(max((place.bottom() for place in self._places_of(self._offered)), default=0))
        )

    def _places_of(self, keys: Sequence[Key]) -> list[QRectF]:
        left, top, height = 0.0, 0, line_height(SMALL) + px(2)
        places = []
        for key in keys:
            width = min(px(22) + width_of(key.text, SMALL), self.width())
            if left + width > self.width():
                left, top = 0, top + height
            places.append(QRectF(left, top, width, height))
            left += width + px(12)
        return places

    def _tips(self) -> list[Tip]:
        keyed = zip(self.keys, self._places, strict=True)
        return [Tip(place.adjusted(px(22), 0, 0, 0), (key.word,)) for key, place in keyed if key.word]

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for key, place in zip(self.keys, self._places, strict=True):
            draw_key(painter, key, place)


def draw_key(painter: QPainter, key: Key, place: QRectF) -> None:
    _draw_sign(painter, key, QPointF(place.left() + px(9), place.center().y()))
    room = place.adjusted(px(22), 0, 1, 0)
    write(painter, room, elided(key.text, room.width(), SMALL), "muted", SMALL, LEFT)


def _draw_sign(painter: QPainter, key: Key, centre: QPointF) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    match key.sign:
        case "marker" | "hollow":
            draw_marker(painter, centre, int(key.role), px(5.5), hollow=key.sign == "hollow")
        case "none":
            pass
        case "cross":
            draw_cross(painter, centre + QPointF(-px(9), px(8)), px(7))
        case "ring" | "dot":
            painter.setPen(pen(key.role, 2))
            if key.sign == "dot":
                painter.setBrush(colour(key.role))
            radius = px(6 if key.sign == "ring" else 3)
            painter.drawEllipse(centre, radius, radius)
        case "area":
            painter.fillRect(
                QRectF(centre - QPointF(px(7), px(6)), centre + QPointF(px(7), px(6))), colour(key.role, 0.3)
            )
        case _:
            dashed = key.sign == "dashed"
            painter.setPen(pen(key.role, 1.5 if dashed else 2.5, dashed))
            painter.drawLine(centre - QPointF(px(8), 0), centre + QPointF(px(8), 0))
