"""The points of two classes or more, with the live boundary between them."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF

from perceptron_gui.analysis.clipping import Spot, Window
from perceptron_gui.analysis.plane import Plane
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import _
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.plots.animation import WeightAnimation
from perceptron_gui.ui.views.plots.band import paint_band
from perceptron_gui.ui.views.plots.boundary import Boundary, CurvedBoundary, StraightBoundary
from perceptron_gui.ui.views.plots.fit_overlays import paint_fit
from perceptron_gui.ui.views.plots.marks import ringed_rows, shows_earlier_line
from perceptron_gui.ui.views.plots.overlays import overlays_on
from perceptron_gui.ui.views.plots.pinned import paint_pinned
from perceptron_gui.ui.views.plots.point_labels import paint_counts
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.markers import draw_crosses, draw_points, marker_radius
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import look, px

MOST_CROSSES = 300
EMPTY_SHEET = Window(-5.5, 5.5, -5.5, 5.5)


def home_of(plane: Plane) -> Window:
    """All points, and the origin if it is near: the line's geometry is measured from there."""
    margin = 0.4 if len(plane.x) <= 4 else 0.1
    tight = around(plane.x, plane.y, 0.3)
    if tight.left <= 0 <= tight.right and tight.bottom <= 0 <= tight.top:
        return around(np.append(plane.x, 0), np.append(plane.y, 0), margin)
    return around(plane.x, plane.y, margin)


class PointsPlot(Canvas):
    shows_crosses = True  # a lesson's question may withhold them
    shows_iteration = True  # its ring and the line before it, which a figure for slides may leave out

    def __init__(
        self, session: Session, name: str, plane_of: Callable[[Frame], Plane], bare: bool = False
    ) -> None:
        """A bare plot is a miniature, without titles or words."""
        super().__init__(name, movable=not bare)
        self._is_bare = bare
        self.session, self._plane_of = session, plane_of
        self._frame, self._plane = session.frame, plane_of(session.frame)
        self._still_key: object = None
        self._view_key: object = None
        self._boundary: Boundary | None = None
        self._glide = WeightAnimation(session.frame, self, self.redraw)

    @property
    def scene(self) -> Scene:
        return Scene(self._frame, self._plane, self._glide.weights)

    def show_frame(self, frame: Frame) -> None:
        earlier, self._frame, self._plane = self._frame, frame, (plane := self._plane_of(frame))
        self._glide.follow(frame)
        if (plane, frame.experiment.positive) != self._still_key:
            self._still_key = (plane, frame.experiment.positive)
            self._frame_points()
            self.redraw_all()
        elif not self._leaves_the_line(earlier, frame):
            self.redraw()
        elif earlier.step.updated:  # the line from before that update goes
            self.redraw(stays=True)
        else:
            rows = (*ringed_rows(earlier), *ringed_rows(frame))
            self.redraw_passing(map(self.scene.spot, rows), marker_radius(len(plane.x)) + px(14))

    def _leaves_the_line(self, earlier: Frame, frame: Frame) -> bool:
        """As most steps do, which only move the ring."""
        is_next = frame.step.number == earlier.step.number + 1 and not frame.step.updated
        return is_next and all(
            len(each.runs.each) == 1
            and not (each.keeps_other_weights or each.ending or overlays_on(each))
            and (each.revealed, each.pointer.row, each.document.case) == (None, None, None)
            and (each.model, each.pointer, each.is_fast) == (frame.model, frame.pointer, False)
            for each in (earlier, frame)
        )

    def _frame_points(self) -> None:
        """Other data gets a fresh view. An edit leaves it alone, unless a point was typed in beyond its edge."""
        frame, plane = self.scene.frame, self.scene.plane
        experiment, notation = frame.experiment, frame.notation
        is_number_line = plane.up is None and experiment.classifies
        if self._is_bare:
            self.set_titles("", None)
            self.across.hide()
        elif plane.of_features:
            self.set_titles(notation.features[0], notation.features[1])
        elif experiment.classifies:
            self.set_titles(
                notation.axis(plane.across), None if plane.up is None else notation.axis(plane.up)
            )
        else:
            self.set_titles(notation.axis(plane.across), notation.target_axis)
        home = home_of(plane) if len(plane.x) else EMPTY_SHEET
        if is_number_line:
            home = home._replace(bottom=-1, top=1)
        has_mixed_units = experiment.rescaling is not None and not plane.of_features
        equal_scale = experiment.classifies and not is_number_line and not has_mixed_units
        mapped = (
            (experiment.terms, experiment.standardise, experiment.rescaling) if plane.of_features else None
        )
        key = (experiment.data.lineage, experiment.inputs, plane.across, plane.up, mapped)
        is_new, self._view_key = key != self._view_key, key
        self.set_home(home, equal_scale, go=is_new or self._has_lost_a_point(plane))

    def _has_lost_a_point(self, plane: Plane) -> bool:
        if not self.is_at_home or self.is_dragging or not len(plane.x):
            return False
        left, right, bottom, top = self.mapping.window
        return bool(
            plane.x.min() < left or plane.x.max() > right or plane.y.min() < bottom or plane.y.max() > top
        )

    def row_at(self, pixel: QPointF) -> int | None:
        """The point under the mouse."""
        plane = self.scene.plane
        if not len(plane.x):
            return None
        across, down = self.mapping.pixels(plane.x, plane.y)
        distances = (across - pixel.x()) ** 2 + (down - pixel.y()) ** 2
        nearest = int(distances.argmin())
        return nearest if distances[nearest] <= (marker_radius(len(plane.x)) + px(4)) ** 2 else None

    # Painting

    def paint_under(self, sketch: Sketch) -> None:
        scene = self.scene
        if scene.frame.experiment.classifies:
            self._boundary = scene.boundary(sketch, scene.answering)
            if not scene.frame.conceals:
                self._boundary.fill(sketch)
                paint_band(sketch, scene)
                self._name_sides(sketch)
                self._explain_absence(sketch, self._boundary)

    def _name_sides(self, sketch: Sketch) -> None:
        frame, boundary = self._frame, self._boundary
        if (
            isinstance(boundary, StraightBoundary)
            and frame.model.has_step_function
            and boundary.is_in(sketch.window)
            and not self._is_bare
        ):
            for fires in (False, True):
                boundary.name_side(sketch, fires, f"y = {numeral(frame.model.codes[fires])}")

    def paint_still(self, sketch: Sketch) -> None:
        self.paint_points(sketch, self._plane.x, self._plane.y)
        paint_counts(sketch, self._plane)

    def paint_points(self, sketch: Sketch, x: Floats, y: Floats) -> None:
        experiment = self._frame.experiment
        draw_points(sketch, x, y, experiment.true_classes, experiment.data.is_test)

    def paint_over(self, sketch: Sketch) -> None:
        self.paint_model(sketch)
        self._paint_marks(sketch)

    def paint_model(self, sketch: Sketch) -> None:
        scene, frame = self.scene, self.scene.frame
        has_ghost = self.shows_iteration and shows_earlier_line(frame)
        paint_pinned(sketch, frame, scene.plane)
        if not frame.experiment.classifies:
            paint_fit(sketch, scene, frame.step.before if has_ghost else None)
            return
        if has_ghost:
            ghost = scene.boundary(sketch, frame.step.before)
            is_straight = not isinstance(ghost, CurvedBoundary)
            ghost.stroke(sketch, pen("muted", 1.5, dashed=is_straight, opacity=1 if is_straight else 0.5))
        if frame.best is not None:
            scene.boundary(sketch, frame.best.weights).stroke(sketch, pen("accent", 2.5))
        if frame.keeps_other_weights:
            scene.boundary(sketch, scene.weights).stroke(sketch, pen("ink", 1.2))
        boundary = self._boundary or scene.boundary(sketch, scene.answering)
        boundary.stroke(sketch, pen("accent" if frame.keeps_other_weights else "ink", 2.5))

    def _explain_absence(self, sketch: Sketch, boundary: Boundary) -> None:
        """With w = 0, the equation below says it."""
        if (
            self._is_bare
            or not self._frame.model.has_line
            or not any(self.scene.answering[:-1])
            or boundary.is_in(sketch.window)
        ):
            return
        if not isinstance(boundary, StraightBoundary):
            sketch.remark(_("No boundary passes through this view."))
        elif not any(boundary.line[:2]):
            sketch.remark(_("The sum is the same all over this slice, so it shows no line."))
        else:
            sketch.remark(_("The line lies outside this view, where the arrow points."))
            a, b, _c = boundary.line
            sign = -1 if boundary.deepest(sketch, True) else 1
            angle = math.atan2(-sign * b / sketch.y_scale, sign * a / sketch.x_scale)
            way, centre = QPointF(math.cos(angle), math.sin(angle)), sketch.box.center()
            reach = min(centre.x() / (abs(way.x()) or 1e-9), centre.y() / (abs(way.y()) or 1e-9)) - px(8)
            sketch.arrow_in_pixels(centre + way * (reach - px(30)), centre + way * reach, pen("ink", 2.5))

    def _paint_marks(self, sketch: Sketch) -> None:
        scene, frame = self.scene, self.scene.frame
        radius = marker_radius(len(scene.plane.x))
        if frame.experiment.classifies and self.shows_crosses and not frame.conceals:
            wrong = np.flatnonzero(frame.score.is_wrong)
            wrong = wrong[:: -(-len(wrong) // MOST_CROSSES) or 1]
            draw_crosses(sketch, scene.plane.x[wrong], scene.plane.y[wrong], radius)
        if frame.pointer.row is not None or overlays_on(frame):
            for spot, size in self._rings():
                sketch.keep_clear(sketch.at(*spot), size + 1)

    def _rings(self) -> list[tuple[Spot, float]]:
        scene, rows = self.scene, ringed_rows(self._frame) if self.shows_iteration else []
        size = marker_radius(len(scene.plane.x)) / look.scale + (9 if len(rows) == 1 else 4)
        return [(scene.spot(row), size) for row in rows]

    def paint_passing(self, sketch: Sketch) -> None:
        for spot, size in self._rings():
            sketch.ring(spot, size, pen("paper", 5, opacity=0.7))
            sketch.ring(spot, size, pen("accent", 2.5))
