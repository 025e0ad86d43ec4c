"""A plot whose points and line can be touched."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from perceptron_gui.analysis.clipping import Spot, cut
from perceptron_gui.analysis.dragging import axis_features, decimal_step, rounded_to, weights_through
from perceptron_gui.analysis.plane import Plane
from perceptron_gui.base.exact import Number, approximate, exact
from perceptron_gui.base.language import _
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.experiment import Order
from perceptron_gui.notation.numerals import vector
from perceptron_gui.session.edits import (
    Edit,
    changing_point,
    deleting_point,
    flipping_point,
    for_weights_of,
    moving_line,
    presenting_point,
)
from perceptron_gui.session.frame import Frame, Tool
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.plots.line_handles import paint_handles
from perceptron_gui.ui.views.plots.overlays import overlays_on
from perceptron_gui.ui.views.plots.point_keys import select_by_arrow
from perceptron_gui.ui.views.plots.point_labels import names_at
from perceptron_gui.ui.views.plots.pointed_overlay import paint_pointed
from perceptron_gui.ui.views.plots.points_plot import PointsPlot
from perceptron_gui.ui.views.point_edits import add_point
from perceptron_gui.ui.widgets.canvas import Drag
from perceptron_gui.ui.widgets.keys import take_arrow_keys
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import elided, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, px

Cursor = Qt.CursorShape
MOST_HOVERED = 200_000  # points. Among more, finding the nearest would make the mouse lag
MIDDLE = 0.22  # within this share of its length from the middle, the line is moved; further out it is turned


MOST_INPUTS = 4  # more would push the answer off the plot


def _answer_words(frame: Frame, inputs: tuple[Fraction, ...]) -> str:
    case = frame.model.case(frame.kept, inputs)
    spot = f"{vector(inputs)}:  " if len(inputs) <= MOST_INPUTS else ""
    is_beside_a_label = frame.pointer.row is not None and frame.experiment.classifies
    answer = _("guess: {answer}").format(answer=case.answer) if is_beside_a_label else case.answer
    return spot + (f"{case.output} → {answer}" if case.output else answer)


class HandsOnPlot(PointsPlot):
    def __init__(self, session: Session, name: str, plane_of: Callable[[Frame], Plane]) -> None:
        super().__init__(session, name, plane_of)
        self._is_on_line = False
        self._hovered: tuple[Plane, int] | None = None
        take_arrow_keys(self)

    @property
    def _edits_points(self) -> bool:
        return not self.scene.frame.is_locked and not self.scene.plane.of_features

    def grab_at(self, pixel: QPointF) -> Drag | None:
        gesture = object()
        if (row := self.row_at(pixel)) is not None and self._edits_points:
            seen = self.scene.frame.experiment.data
            return lambda spot: self._drag_point(
                changing_point(seen, row, self._cells(spot)), seen, row, gesture
            )
        if (probe := self._probe_spot()) and (self.mapping.at(*probe) - pixel).manhattanLength() < px(12):
            return self._probe if self._edits_points else None
        return self._grab_line(pixel, gesture)

    def _drag_point(self, edit: Edit, seen: Dataset, row: int, gesture: object) -> None:
        self.session.edit(edit, gesture)
        self.session.select(self.session.experiment.data.row_now(seen, row))

    def clicked(self, pixel: QPointF, button: Qt.MouseButton) -> None:
        self._click(self.row_at(pixel), self.mapping.spot(pixel), button)

    def _click(self, row: int | None, spot: Spot, button: Qt.MouseButton) -> None:
        session, pointer, seen = self.session, self.session.pointer, self.scene.frame.experiment.data
        tool = pointer.tool if self._edits_points else Tool.POINT
        if button is not Qt.MouseButton.LeftButton:
            tool = Tool.FLIP if not self.scene.frame.is_locked else Tool.POINT
        if row is None and tool is Tool.ADD:
            add_point(session, self._cells(spot), pointer.label)
        elif row is None and tool is Tool.POINT and not self.scene.plane.of_features:
            self._probe(spot, toggles=True)
        elif row is None:
            session.select()
        elif tool is Tool.FLIP:
            session.edit(flipping_point(seen, row))
            session.select(row)
        elif tool is Tool.DELETE:
            session.edit(deleting_point(seen, row))
        elif session.experiment.order is Order.PICKED and tool is Tool.POINT:
            session.edit(presenting_point(seen, row))
        else:
            session.select(None if row == pointer.row else row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plane = self.scene.plane
        select_by_arrow(self.session, event, np.arange(len(plane.x)), plane.x, plane.y)

    def hovered(self, pixel: QPointF | None) -> None:
        cursor, is_on_line = Cursor.ArrowCursor, False
        plane = self.scene.plane
        row = self.row_at(pixel) if pixel is not None and len(plane.x) <= MOST_HOVERED else None
        hovered = None if row is None else (plane, row)
        if row is not None:
            cursor = Cursor.PointingHandCursor
        elif pixel is not None and self._grab_line(pixel, None) is not None:
            cursor, is_on_line = Cursor.OpenHandCursor, True
        elif self.session.pointer.tool is Tool.ADD and self._edits_points:
            cursor = Cursor.CrossCursor
        self.view.viewport().setCursor(cursor)
        if (is_on_line, hovered) != (self._is_on_line, self._hovered):
            self._is_on_line, self._hovered = is_on_line, hovered
            self.redraw()

    # Points

    def _snapped(self, spot: Spot) -> tuple[Fraction, Fraction]:
        """To the grid's lines and halfway between them or, without snapping, to about a pixel."""
        mapping = self.mapping
        left, right, bottom, top = mapping.window
        if not self.scene.frame.document.switches.snaps:
            steps = decimal_step(2 / mapping.x_scale), decimal_step(2 / mapping.y_scale)
        else:
            ticks = self.across.step(left, right, mapping.width), self.up.step(bottom, top, mapping.height)
            steps = exact(float(f"{ticks[0]:.1e}")) / 2, exact(float(f"{ticks[1]:.1e}")) / 2
        return rounded_to(spot[0], steps[0]), rounded_to(spot[1], steps[1])

    def _cells(self, spot: Spot) -> dict[int, Number]:
        """The columns of the data that a spot in the plot decides."""
        experiment, plane = self.session.experiment, self.scene.plane
        x, y = self._snapped(spot)
        cells: dict[int, Number] = {experiment.inputs[plane.across]: x}
        if plane.up is not None or experiment.targets:
            cells[experiment.targets[0] if plane.up is None else experiment.inputs[plane.up]] = y
        return cells

    def _probe(self, spot: Spot, toggles: bool = False) -> None:
        plane, cells = self.scene.plane, self._cells(spot)
        inputs = enumerate(self.session.experiment.inputs)
        held = plane.held | {at: float(f"{plane.held_at(at, *self._snapped(spot)):.6g}") for at in plane.tilt}
        probe = tuple(exact(cells[column] if column in cells else held[at]) for at, column in inputs)
        is_removed = toggles and probe == self.session.document.case and not self.scene.frame.is_trying_a_case
        self.session.select(case=None if is_removed else probe)

    def _probe_spot(self) -> Spot | None:
        frame, plane = self.scene.frame, self.scene.plane
        if frame.document.case is None:
            return None
        values = list(
            map(approximate, frame.features_in_focus or () if plane.of_features else frame.document.case)
        )
        if not frame.experiment.classifies:
            features = np.array([list(map(approximate, frame.features_in_focus or ()))])
            return values[plane.across], float(frame.model.outputs(frame.weights, features)[0, 0])
        return values[plane.across], 0.0 if plane.up is None else values[plane.up]

    # The line

    def _line_ends(self) -> list[Spot]:
        """Where a line that can be dragged leaves the plot."""
        scene = self.scene
        if scene.frame.experiment.classifies and scene.is_straight and axis_features(scene.plane):
            return cut(self.mapping.window.corners, scene.line)[1]
        return []

    def _grab_line(self, pixel: QPointF, gesture: object) -> Drag | None:
        mapping, ends = self.mapping, self._line_ends()
        if len(ends) != 2:
            return None
        first, last = (mapping.at(*end) for end in ends)
        along, offset = last - first, pixel - (first + last) / 2
        length = math.hypot(along.x(), along.y()) or 1
        if abs(along.x() * offset.y() - along.y() * offset.x()) / length > px(11):
            return None
        a, b, _c = self.scene.line
        is_pinned = self.scene.frame.has_no_threshold
        if not is_pinned and (
            self.scene.plane.up is None or abs(QPointF.dotProduct(along, offset)) < MIDDLE * length**2
        ):
            return lambda spot: self._put_line((a, b), spot, gesture)
        if self.scene.plane.up is None:
            return None
        pivot = (0.0, 0.0) if is_pinned else mapping.spot((first + last) / 2)
        grabbed = mapping.spot(pixel)
        # The normal stays on the same hand of the grabbed half, and keeps its length on the screen.
        size = math.hypot(a / mapping.x_scale, b / mapping.y_scale)
        hand = math.copysign(size, b * (grabbed[0] - pivot[0]) - a * (grabbed[1] - pivot[1]))

        def turn(spot: Spot) -> None:
            across, up = (spot[0] - pivot[0]) * mapping.x_scale, (spot[1] - pivot[1]) * mapping.y_scale
            if reach := math.hypot(across, up):
                normal = -hand * up / reach * mapping.x_scale, hand * across / reach * mapping.y_scale
                self._put_line(normal, pivot, gesture)

        return turn

    def _put_line(self, normal: Spot, through: Spot, gesture: object) -> None:
        frame, experiment = self.session.frame, self.session.experiment
        cutting, steps = (
            frame.model.line_weights(frame.weights),
            150 if not frame.document.switches.snaps else 8,
        )
        fixed = experiment.convention.fixed_offset
        moved = weights_through(self.scene.plane, cutting, normal, through, self.mapping.window, steps, fixed)
        if moved is not None and any(moved[:-1]):
            bias = exact(moved[-1]) + exact(frame.weights[-1]) - exact(cutting[-1])
            self.session.edit(for_weights_of(experiment, moving_line((*moved[:-1], bias))), gesture)

    # Painting

    def _paint_handles(self, sketch: Sketch) -> None:
        scene = self.scene
        if len(ends := self._line_ends()) == 2 and not self.is_exported:
            line, plane = QLineF(*(sketch.at(*end) for end in ends)), scene.plane
            moves, turns = not scene.frame.has_no_threshold, plane.up is not None
            paint_handles(sketch, line, plane.x, plane.y, moves, turns, self._is_on_line)

    def paint_over(self, sketch: Sketch) -> None:
        super().paint_over(sketch)
        scene, frame = self.scene, self.scene.frame
        for overlay in () if frame.conceals else overlays_on(frame):
            overlay.paint(sketch, scene)
        paint_pointed(sketch, scene)
        if frame.has_no_threshold and frame.model.has_step_function and scene.plane.shows_features:
            if ((scene.plane.x == 0) & (scene.plane.y == 0)).any():  # the pin must not hide that point
                sketch.ring((0, 0), 11, pen("ink", 1.2))
            else:
                sketch.ring((0, 0), 4, pen("ink", 2), colour("paper"))
            sketch.label((0, 0), _("no threshold: pinned here"), "muted", (-1, -1))
        if frame.pointer.row is not None:
            sketch.ring(scene.spot(frame.pointer.row), 12, pen("ink", 1.2, dashed=True))
        if (probe := self._probe_spot()) is not None:
            sketch.ring(probe, 9, pen("ink", 2), colour("paper"))
            write(sketch.painter, QRectF(sketch.at(*probe), sketch.at(*probe)), "?", bold=True)
        self._paint_handles(sketch)
        spot = probe if frame.pointer.row is None else scene.spot(frame.pointer.row)
        if spot is not None and not frame.conceals and not scene.plane.of_features:
            words = _answer_words(frame, frame.inputs_in_focus or ())
            name = "" if frame.pointer.row is None else frame.notation.point_name(frame.pointer.row)
            sketch.label(spot, f"{elided(name, px(160), SMALL)} {words}".lstrip(), towards=(0, 1.7))
        if (
            self._hovered is not None
            and self._hovered[0] is scene.plane
            and self._hovered[1] != frame.pointer.row
        ):
            sketch.label(
                scene.spot(self._hovered[1]), names_at(frame.notation, *self._hovered), towards=(0, 1.5)
            )

    def show_frame(self, frame: Frame) -> None:
        earlier = self.scene.frame
        super().show_frame(frame)
        pointer = frame.pointer
        if (pointer.row, frame.document.case) != (
            earlier.pointer.row,
            earlier.document.case,
        ) and not self.is_dragging:
            spot = self._probe_spot() if pointer.row is None else self.scene.spot(pointer.row)
            if spot is not None:
                self.bring_into_view(spot)
