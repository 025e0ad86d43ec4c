"""A plot: pyqtgraph's axes, zoom and pan, around four sheets that subclasses paint."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget, QSizePolicy, QWidget

from perceptron_gui.analysis.clipping import Spot, Window
from perceptron_gui.base.arrays import Floats
from perceptron_gui.ui.widgets.axis import Axis
from perceptron_gui.ui.widgets.controls import column
from perceptron_gui.ui.widgets.errors import reporting_errors
from perceptron_gui.ui.widgets.label_placer import Drawn, place_labels
from perceptron_gui.ui.widgets.sketch import Mapping, Sketch, pen
from perceptron_gui.ui.widgets.tab_order import FocusRing
from perceptron_gui.ui.widgets.theme import colour, px

Drag = Callable[[Spot], None]
LARGEST_VIEW = 1e300
MOST_WASTE = 3.2  # equal scales are given up where they would leave the data less than this part of an axis


class Canvas(QWidget):
    """The second sheet is kept as a picture, so what is on it costs nothing from frame to frame."""

    zoomed = Signal(object)  # by the user: to a Window, or with None back to the whole
    is_exported = False  # while it is painted into a file, where nothing can be grabbed

    def __init__(self, name: str, movable: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(px(60), px(60))
        self.across, self.up = Axis("bottom"), Axis("left")
        self._box = pg.ViewBox(enableMenu=False, enableMouse=movable, defaultPadding=0)
        self._box.disableAutoRange()
        self.view = _View(self)
        frame = self._layout = pg.GraphicsLayout()
        frame.setContentsMargins(0, px(6), px(8), 0)
        frame.setSpacing(0)
        for item, place in ((self.up, (0, 0)), (self._box, (0, 1)), (self.across, (1, 1))):
            frame.addItem(item, *place)
        self.across.linkToView(self._box)
        self.up.linkToView(self._box)
        self.view.setCentralItem(frame)
        self._sheets = [
            _Sheet(self, self._box, paint)
            for paint in (self.paint_under, self._still, self._over, self.paint_passing)
        ]
        self._sheets[1].setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._home: Window | None = None
        self._equal_scale = False
        self._zoom: Window | None = None
        self._box.sigResized.connect(self._resized)
        self._box.sigRangeChanged.connect(self.redraw_all)
        self._box.sigRangeChangedManually.connect(self._left_home)
        self.setLayout(column(self.view))

    def focusInEvent(self, event: QFocusEvent) -> None:
        FocusRing(self)

    # What subclasses fill in

    def paint_under(self, sketch: Sketch) -> None:
        """Below the grid."""

    def paint_still(self, sketch: Sketch) -> None:
        """What only changes with the data or the view."""

    def paint_over(self, sketch: Sketch) -> None:
        """What changes from frame to frame."""

    def paint_passing(self, sketch: Sketch) -> None:
        """What goes from point to point. Nothing gives way to it, so all else keeps still."""

    def grab_at(self, pixel: QPointF) -> Drag | None:
        """What a drag from here does. With None, it pans."""
        return None

    def clicked(self, pixel: QPointF, button: Qt.MouseButton) -> None:
        """A press and release without a drag."""

    def hovered(self, pixel: QPointF | None) -> None:
        """None when the mouse leaves."""

    # The view

    @property
    def mapping(self) -> Mapping:
        (left, right), (bottom, top) = self._box.viewRange()
        window = Window(float(left), float(right), float(bottom), float(top))
        return Mapping(window, self._box.width(), self._box.height())

    @property
    def is_dragging(self) -> bool:
        return self.view.drag is not None

    def pixel_in_view(self, spot: Spot) -> QPointF:
        """Where a spot lies on the widget that gets the mouse."""
        return QPointF(self.view.mapFromScene(self._box.mapToScene(self.mapping.at(*spot))))

    def set_titles(self, across: str, up: str | None) -> None:
        """Without an upward title, it is a number line."""
        self.across.set_title(across)
        self.up.set_title(up or "")
        if self.up.isVisible() != (up is not None):
            self.up.setVisible(up is not None)
            self._layout.setContentsMargins(
                px(8 if up is None else 0), px(6), px(8), 0
            )  # for the outer ticks

    def set_home(self, home: Window, equal_scale: bool = False, go: bool = True) -> None:
        """What Fit shows: with equal scales, if those are wished for and the data allows."""
        changed = (home, equal_scale) != (self._home, self._equal_scale)
        self._home, self._equal_scale = home, equal_scale
        if go and (changed or not self.is_at_home):
            self._go_home()

    @property
    def is_at_home(self) -> bool:
        return self._zoom is None

    def fit(self) -> None:
        self._go_home()
        self.zoomed.emit(None)

    def show_zoom(self, zoom: Window | None) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            self._show_window()

    def bring_into_view(self, spot: Spot) -> None:
        """Widens what Fit shows, or moves a zoomed view."""
        left, right, bottom, top = self.mapping.window
        x, y = np.clip(spot, -1e299, 1e299).tolist()
        if self._home is None or (left <= x <= right and bottom <= y <= top):
            return
        if self._zoom is None:
            home = self._home
            self.set_home(around(np.array([*home[:2], x]), np.array([*home[2:], y]), 0.05), self._equal_scale)
        else:
            across, up = right / 2 - left / 2, top / 2 - bottom / 2
            moved = Window(x - across, x + across, y - up, y + up)
            QTimer.singleShot(0, self, lambda: self._move_to(moved))  # not in the middle of a frame

    def _move_to(self, zoom: Window) -> None:
        self.show_zoom(zoom)
        self._left_home()

    def _go_home(self) -> None:
        self.up.least_width, self._zoom = 0, None
        self._show_window()

    def _show_window(self) -> None:
        if self._home is None:
            return
        home, window = self._home, _with_room(self._zoom or self._home)
        self._make_room(window)
        aspect = max(self._box.width(), 1) / max(self._box.height(), 1)
        stretch = (home.right - home.left) / (home.top - home.bottom) / aspect
        if self._equal_scale and 1 / MOST_WASTE < stretch < MOST_WASTE:
            window = widened(window, aspect)
            self._make_room(window)
        left, right, bottom, top = np.clip(window, -LARGEST_VIEW, LARGEST_VIEW).tolist()
        self._box.setRange(xRange=(left, right), yRange=(bottom, top))
        self._box.setLimits(
            minXRange=_least_span(left, right),
            minYRange=_least_span(bottom, top),
            maxXRange=min((right - left) * 1e6, 4 * LARGEST_VIEW),
            maxYRange=min((top - bottom) * 1e6, 4 * LARGEST_VIEW),
        )

    def zoom(self, factor: float) -> None:
        self._box.scaleBy((1 / factor, 1 / factor))
        self._left_home()

    def redraw(self, stays: bool = False) -> None:
        """A picture that probably `stays` for some frames is kept."""
        self._keep_all_sheets(stays)
        self._sheets[0].update()
        self._sheets[2].update()

    def redraw_passing(self, spots: Iterable[Spot], reach: float) -> None:
        """Where nothing but the top sheet has changed, and only around those spots."""
        self._keep_all_sheets(True)
        mapping, corner = self.mapping, QPointF(reach, reach)
        for pixel in (mapping.at(*spot) for spot in spots):
            self._sheets[3].update(QRectF(pixel - corner, pixel + corner))

    def _keep_all_sheets(self, keeps: bool) -> None:
        """As pictures, which only pays while they stay the same."""
        modes = QGraphicsItem.CacheMode
        mode = modes.DeviceCoordinateCache if keeps else modes.NoCache
        if self._sheets[0].cacheMode() is not mode:
            self._sheets[0].setCacheMode(mode)
            self._sheets[2].setCacheMode(mode)

    def redraw_all(self) -> None:
        self._keep_all_sheets(False)
        for sheet in self._sheets:
            sheet.update()

    def paint_afresh(self, painter: QPainter) -> None:
        """For exports: without the cached pictures, which would turn vectors into pixels."""
        self._keep_all_sheets(False)
        cached, self.is_exported = (self.across, self.up, self._sheets[1]), True
        for item in cached:
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        self.view.scene().render(
            painter, QRectF(self.rect()), self.view.mapToScene(self.rect()).boundingRect()
        )
        for item in cached:
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.is_exported = False

    def _make_room(self, window: Window) -> None:
        self._box.setLimits(minXRange=None, minYRange=None, maxXRange=None, maxYRange=None)
        self.across.make_room(window.left, window.right, self._box.width())
        self.up.make_room(window.bottom, window.top, self._box.height())

    def _left_home(self) -> None:
        self._zoom = window = self.mapping.window
        self._box.setLimits(minXRange=_least_span(*window[:2]), minYRange=_least_span(*window[2:]))
        self.up.make_room(window.bottom, window.top, self._box.height())
        self.zoomed.emit(window)

    def _resized(self) -> None:
        for sheet in self._sheets:
            sheet.resize(self._box.size())
        self._show_window()

    def _still(self, sketch: Sketch) -> None:
        left, right, bottom, top = sketch.window
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        grid, zero = pen("grid", 1), pen("muted", 1, opacity=0.55)
        for x in self.across.ticks(left, right, sketch.width):
            sketch.segment((x, bottom), (x, top), grid if x else zero)
        for y in self.up.ticks(bottom, top, sketch.height) if self.up.isVisible() else [0]:
            sketch.segment((left, y), (right, y), grid if y else zero)
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        sketch.drawn.lines.clear()  # labels need not avoid the grid
        self.paint_still(sketch)

    def _over(self, sketch: Sketch) -> None:
        self.paint_over(sketch)
        for label, box in place_labels(*(sheet.drawn for sheet in self._sheets[:3])):
            label.draw(sketch.painter, box)


def around(x: Floats, y: Floats, margin: float = 0.1) -> Window:
    """A window with room on every side of these points."""
    return Window(*_span(x, margin), *_span(y, margin))


def _span(values: Floats, margin: float) -> tuple[float, float]:
    low, high = (float(np.clip(end, -1e299, 1e299)) for end in (values.min(), values.max()))
    room = margin * (high - low) or max(abs(high) / 10, 1)
    room = max(room, abs(high) * 1e-13, 1e-290)
    return low - room, high + room


def _least_span(low: float, high: float) -> float:
    """In which floats can still tell neighbouring pixels apart."""
    return max(abs(low), abs(high), 1e-280) * 1e-13


def _with_room(window: Window) -> Window:
    left, right, bottom, top = window
    return Window(
        left, max(right, left + _least_span(left, right)), bottom, max(top, bottom + _least_span(bottom, top))
    )


def widened(window: Window, aspect: float) -> Window:
    left, right, bottom, top = window
    wider = max((top - bottom) * aspect - (right - left), 0) / 2
    taller = max((right - left) / aspect - (top - bottom), 0) / 2
    return Window(left - wider, right + wider, bottom - taller, top + taller)


class _Sheet(QGraphicsWidget):
    def __init__(self, canvas: Canvas, box: QGraphicsItem, paint: Callable[[Sketch], None]) -> None:
        super().__init__(box)
        self._canvas, self._paint = canvas, paint
        self.drawn = Drawn(0, 0)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    @reporting_errors()
    def paint(self, painter: QPainter, *_: Any) -> None:
        mapping = self._canvas.mapping
        painter.setClipRect(QRectF(0, 0, mapping.width, mapping.height), Qt.ClipOperation.IntersectClip)
        sketch = Sketch(painter, mapping.window, mapping.width, mapping.height)
        self.drawn = sketch.drawn
        self._paint(sketch)


class _View(pg.GraphicsView):  # type: ignore[misc]
    """Offers each gesture to the canvas first. What it does not want, pyqtgraph pans and zooms with."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(background=colour("paper"))
        self._canvas = canvas
        self.drag: Drag | None = None
        self._pressed_at: QPointF | None = None  # until the mouse has moved
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _pixel(self, event: QMouseEvent) -> QPointF:
        return QPointF(self._canvas._box.mapFromScene(self.mapToScene(event.position().toPoint())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self._pixel(event)
        self._pressed_at = pixel if self._canvas._box.rect().contains(pixel) else None
        is_left = event.button() is Qt.MouseButton.LeftButton
        self.drag = self._canvas.grab_at(pixel) if self._pressed_at is not None and is_left else None
        if self.drag is None and is_left:
            super().mousePressEvent(event)
        event.accept()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = self._pixel(event)
        can_drag = Qt.MouseButton.RightButton not in event.buttons()  # so a right click in passing counts
        if can_drag and self._pressed_at is not None and (pixel - self._pressed_at).manhattanLength() > px(4):
            self._pressed_at = None
        if event.buttons() is Qt.MouseButton.NoButton:
            self._canvas.hovered(pixel if self._canvas._box.rect().contains(pixel) else None)
        elif self.drag is None:
            super().mouseMoveEvent(event)
        elif self._pressed_at is None:
            self.drag(self._canvas.mapping.spot(pixel))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.drag is None and event.button() is Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
        pressed_at, self._pressed_at, self.drag = self._pressed_at, None, None
        if pressed_at is not None:
            self._canvas.clicked(pressed_at, event.button())

    def leaveEvent(self, event: QEvent) -> None:
        self._canvas.hovered(None)
        super().leaveEvent(event)
