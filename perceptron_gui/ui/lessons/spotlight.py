"""Points at what a page names, and takes the clicks that answer a question."""

import re
from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, QRectF, Qt, Slot
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis.dragging import decimal_step, rounded_to
from perceptron_gui.base.language import _
from perceptron_gui.files.lesson import Kind, Part
from perceptron_gui.files.questions.marking import attempt_of
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.views.plots.point_keys import row_after
from perceptron_gui.ui.views.plots.points_plot import PointsPlot
from perceptron_gui.ui.widgets.keys import arrow_of
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import px

_NUMBER = r"(-?\d+(?:\.\d+)?)"
_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Spotlight(QWidget):
    """A transparent sheet over the whole workspace."""

    def __init__(
        self,
        session: Session,
        guide: Guide,
        plot: PointsPlot,
        parts: Mapping[Part, QWidget],
        workspace: QWidget,
    ) -> None:
        super().__init__(workspace)
        self._session, self._guide, self._plot, self._parts, self._workspace = (
            session,
            guide,
            plot,
            parts,
            workspace,
        )
        self._hovered, self._seen = "", object()
        self.targets: dict[str, str] = {}  # with the colour of each
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._viewport = plot.view.viewport()
        for watched in (self._viewport, plot, workspace):
            watched.installEventFilter(self)
        session.shown.connect(self._follow)
        self._follow(session.frame)

    @Slot(str)
    def point_at(self, target: str) -> None:
        self._hovered = target
        self._choose_targets()

    @Slot(object)
    def _follow(self, frame: Frame) -> None:
        if (seen := (self._guide.page, self._guide.revision, self._guide.is_on_page)) != self._seen:
            self._seen, self._hovered = seen, ""
            self._choose_targets()

    def _choose_targets(self) -> None:
        guide, page, self.targets = self._guide, self._guide.page, {}
        if page is not None and guide.is_on_page and not guide.is_at_summary:
            content, marker = page.situation.page, page.marker
            named = [*content.points_at, self._hovered, f"point:{content.point}" if content.point else ""]
            self.targets = dict.fromkeys(filter(None, named), "accent")
            if marker is not None and (kind := marker.question.kind) in (Kind.POINT, Kind.SPOT):
                clicked = guide.unsent.get(page.situation.bookmark, "") if guide.waits else ""
                for attempt in guide.answer.attempts:
                    self.targets[f"{kind}:{attempt}"] = (
                        "good" if marker.verdict(attempt).is_right else "warning"
                    )
                self.targets |= (
                    {f"{kind}:{clicked}": "ink"} if clicked not in ("", *guide.answer.attempts) else {}
                )
                if page.is_explained:
                    self.targets |= {f"{kind}:{attempt}": "good" for attempt in marker.right_attempts[:50]}
        self.setVisible(bool(self.targets))
        self.raise_()
        self.update()

    def _plot_origin(self) -> QPointF:
        """The top left corner of the plot's area, on the widget that gets the mouse."""
        window = self._plot.mapping.window
        return self._plot.pixel_in_view((window.left, window.top))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._workspace and event.type() is QEvent.Type.Resize:
            self.resize(self._workspace.size())
        if watched is self._plot and event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._answer_by_arrow(event)
        if watched is not self._viewport or event.type() not in _CLICKS or not isinstance(event, QMouseEvent):
            return False
        page = self._guide.page
        if page is None or page.marker is None or not self._guide.waits:
            return False
        kind, mapping, pixel = (
            page.marker.question.kind,
            self._plot.mapping,
            event.position() - self._plot_origin(),
        )
        row, clicked = self._plot.row_at(pixel), None
        if kind is Kind.POINT and row is not None and row < len(page.situation.document.experiment.data):
            clicked = attempt_of(row + 1)
        elif kind is Kind.SPOT and QRectF(0, 0, mapping.width, mapping.height).contains(pixel):
            steps = (decimal_step(8 / scale) for scale in (mapping.x_scale, mapping.y_scale))
            clicked = attempt_of(*map(rounded_to, mapping.spot(pixel), steps))
        if clicked is not None:
            self._guide.note_click(clicked)
        # The points of a question about the line stay where they are.
        return kind in (Kind.POINT, Kind.SPOT) or (kind is Kind.LINE and row is not None)

    def _answer_by_arrow(self, event: QKeyEvent) -> bool:
        """In place of a click, the keys move the ring from point to point, or over the plot."""
        page, (right, down) = self._guide.page, arrow_of(event)
        if page is None or page.marker is None or not self._guide.waits or not (right or down):
            return False
        kind, earlier = page.marker.question.kind, self._guide.unsent.get(page.situation.bookmark, "")
        plane, mapping = self._plot.scene.plane, self._plot.mapping
        if kind is Kind.POINT:
            rows = np.arange(min(len(plane.x), len(page.situation.document.experiment.data)))
            row = row_after(event, int(earlier) - 1 if earlier else None, rows, plane.x[rows], plane.y[rows])
            self._guide.note_click("" if row is None else attempt_of(row + 1))
        elif kind is Kind.SPOT:
            middle = mapping.spot(QPointF(mapping.width, mapping.height) / 2)
            x, y = map(float, earlier.split(";")) if earlier else middle
            across, up = (decimal_step(8 / scale) for scale in (mapping.x_scale, mapping.y_scale))
            spot = rounded_to(x, across) + right * across, rounded_to(y, up) - down * up
            self._guide.note_click(attempt_of(*spot))
        return kind in (Kind.POINT, Kind.SPOT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for target, role in self.targets.items():
                if (widget := self._widget_named(target)) is not None:
                    box = QRect(widget.mapTo(self._workspace, QPoint()), widget.size())
                    painter.setPen(pen(role, 2.5))
                    painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5), px(6), px(6))
            if self._plot.isVisible():
                mapping = self._plot.mapping
                painter.translate(self._viewport.mapTo(self._workspace, self._plot_origin()))
                sketch = Sketch(painter, mapping.window, mapping.width, mapping.height)
                painter.setClipRect(sketch.box)
                for target, role in self.targets.items():
                    self._mark_in_plot(sketch, target, role)

    def _widget_named(self, target: str) -> QWidget | None:
        found = [widget for part, widget in self._parts.items() if part == target]
        if target.startswith("control:"):
            name = _(target.removeprefix("control:"))
            found = [each for each in self._workspace.findChildren(QWidget) if each.accessibleName() == name]
        return next((each for each in found if each.isVisible() and not each.visibleRegion().isEmpty()), None)

    def _mark_in_plot(self, sketch: Sketch, target: str, role: str) -> None:
        scene = self._plot.scene
        if target == "line":
            scene.boundary(sketch, scene.weights).stroke(sketch, pen(role, 10, opacity=0.3))
        elif (point := re.fullmatch(r"point:(\d{1,7})", target)) and 0 < int(point[1]) <= len(scene.plane.x):
            sketch.ring(scene.spot(int(point[1]) - 1), 15, pen(role, 3))
        elif spot := re.fullmatch(f"spot:{_NUMBER};{_NUMBER}", target):
            sketch.ring((float(spot[1]), float(spot[2])), 11, pen(role, 3))
            sketch.dot((float(spot[1]), float(spot[2])), role, 3)
