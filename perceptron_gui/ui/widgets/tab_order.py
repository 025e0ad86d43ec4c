"""Tab goes through a window as one reads it, whenever its parts were made, and shows where it has got to."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QWidget

from perceptron_gui.ui.widgets.theme import colour, px


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Not by `itemAt`: PySide keeps its wrapper of an item after Qt has deleted the item, and later crashes."""
    inner = [child for child in layout.children() if isinstance(child, QLayout)]
    parts: list[QWidget | QLayout] = [*widgets, *inner]
    by_place = {layout.indexOf(part): part for part in parts}
    for at in sorted(by_place.keys() - {-1}):
        part = by_place[at]
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else [part]


def _parts(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QSplitter):
        return [part for at in range(widget.count()) if (part := widget.widget(at)) is not None]
    if isinstance(widget, QTabWidget):
        return [widget.tabBar(), *filter(None, [widget.currentWidget()])]
    children, layout = [child for child in widget.children() if isinstance(child, QWidget)], widget.layout()
    return children if layout is None else list(dict.fromkeys([*_laid_out(layout, children), *children]))


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """In the order of the layouts."""
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and widget.focusProxy() is None:
        yield widget
    for part in _parts(widget):
        if part.isVisible() and part.isEnabled() and not part.isWindow():
            yield from tab_stops(part)


def move_focus(window: QWidget, is_forwards: bool) -> bool:
    """False if there is nowhere to go."""
    stops = list(tab_stops(window))
    here: QWidget | None = window.focusWidget()
    if not stops:
        return False
    while here is not None and here not in stops:  # it may be in the cell of a table
        here = here.parentWidget()
    way = 1 if is_forwards else -1
    place = min(way, 0) if here is None else stops.index(here) + way
    reason = Qt.FocusReason.TabFocusReason if is_forwards else Qt.FocusReason.BacktabFocusReason
    stops[place % len(stops)].setFocus(reason)
    return True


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
