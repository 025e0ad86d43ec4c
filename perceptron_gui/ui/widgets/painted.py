"""A widget that paints itself, and can do so on anything: the screen, an image, an SVG or a PDF."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.widgets.tab_order import FocusRing


class Painted(QWidget):
    is_picture = True  # as against a line of text. Tab stops at it, so that its description is read out
    _exposed: QRegion | None = None

    def __init__(self) -> None:
        super().__init__()
        if self.is_picture:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        FocusRing(self)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        self._exposed = event.region()
        with QPainter(self) as painter:
            self.draw(painter)
        self._exposed = None

    def is_exposed(self, box: QRect) -> bool:
        """False for a part that need not be painted this time."""
        return self._exposed is None or self._exposed.intersects(box)
