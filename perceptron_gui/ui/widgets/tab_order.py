"""Tab goes through a window as one reads it, whenever its parts were made, and shows where it has got to."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from perceptron_gui.ui.widgets.theme import colour, px


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for at in range(0 if layout is None else layout.count()):
        if layout is not None and (item := layout.itemAt(at)) is not None:
            yield from _laid_out(item.layout()) if (widget := item.widget()) is None else [widget]


def _parts(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QSplitter):
        return [part for at in range(widget.count()) if (part := widget.widget(at)) is not None]
    children = (child for child in widget.children() if isinstance(child, QWidget))
    return list(dict.fromkeys([*_laid_out(widget.layout()), *children]))


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """In the order of the layouts."""
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and widget.focusProxy() is None:
        yield widget
    for part in _parts(widget):
        if part.isVisible() and not part.isWindow():
            yield from tab_stops(part)


def order_tabs(window: QWidget) -> None:
    for earlier, later in pairwise(tab_stops(window)):
        QWidget.setTabOrder(earlier, later)


class FocusRing(QWidget):
    """Around a picture that has the keyboard. Controls show that by their style."""

    def __init__(self, picture: QWidget) -> None:
        super().__init__(picture)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(picture.size())
        picture.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusOut:
            self.deleteLater()
        elif event.type() is QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), px(6), px(6))
