"""Each point at its sum, in a row for its class. Unlike in a slice, a wrong point lies on the wrong side."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from perceptron_gui.analysis.clipping import Spot, Window
from perceptron_gui.analysis.sums import leads, sums, threshold
from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.exact import Weights, approximate
from perceptron_gui.base.language import _
from perceptron_gui.learning.experiment import Order
from perceptron_gui.notation.numerals import named_value, numeral
from perceptron_gui.session.edits import presenting_point
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.plots.animation import WeightAnimation
from perceptron_gui.ui.views.plots.boundary import StraightBoundary
from perceptron_gui.ui.views.plots.marks import MOST_RINGS, ringed_rows
from perceptron_gui.ui.views.plots.point_keys import select_by_arrow
from perceptron_gui.ui.views.plots.points_plot import MOST_CROSSES
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.keys import take_arrow_keys
from perceptron_gui.ui.widgets.markers import draw_crosses, draw_points, marker_radius
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import elided, line_height
from perceptron_gui.ui.widgets.theme import SMALL, blend, look, px

MOST_POINTS = 1000
GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread the points evenly over the height of their row


def shows_leads(frame: Frame) -> bool:
    return frame.experiment.classifies and frame.experiment.layer_sizes[-1] > 1


def shown_rows(frame: Frame) -> Indices:
    """Of many points an even choice, with some of the wrong ones and those in focus."""
    count = len(frame.experiment.data)
    if count <= MOST_POINTS:
        return np.arange(count)
    wrong = np.flatnonzero(frame.score.is_wrong)[: 0 if frame.conceals else MOST_CROSSES // 10]
    selected = np.array([] if frame.pointer.row is None else [frame.pointer.row], np.intp)
    even = np.linspace(0, count - 1, MOST_POINTS).astype(np.intp)
    return np.unique(np.concatenate([even, wrong, frame.step.rows[:MOST_RINGS], selected]))


class SumsPlot(Canvas):
    """With several classes, a point lies at its own class's lead. A fit puts its answer against the target."""

    shows_crosses = shows_iteration = True  # a figure for slides may leave them out

    def __init__(self, session: Session) -> None:
        super().__init__(_("Plot of each point's sum"), movable=False)
        self._session, self._frame = session, session.frame
        self._glide = WeightAnimation(session.frame, self, self._move_points)
        self._hovered: int | None = None
        self._span = (0.0, 0.0)
        self.rows, self.sums, self.heights = np.zeros(0, np.intp), np.zeros(0), np.zeros(0)
        self.threshold = 0.0
        take_arrow_keys(self)

    def show_frame(self, frame: Frame) -> None:
        if frame.model is not self._frame.model:
            self._span, self._hovered = (0.0, 0.0), None
        self._frame, self.rows = frame, shown_rows(frame)
        self._glide.follow(frame)
        experiment = frame.experiment
        if experiment.classifies:
            self.set_titles(self._title(), None)
            self._place(frame.kept)
            self._lay_out_rows()
        else:
            self.heights = experiment.data.values[self.rows, experiment.targets[0]]
            self.set_titles(_("the model's answer  (y)"), frame.notation.target_axis)
            ends = self.heights if len(self.heights) else np.zeros(1)
            self.set_home(around(ends, ends))
        self._move_points()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if len(self.rows) and self._frame.experiment.classifies:
            self._lay_out_rows()

    @property
    def _strip(self) -> float:
        """What a line of words takes of a class's row, or 0 if the rows are too low for any."""
        line, lanes = line_height(SMALL) + px(6), len(self._frame.notation.answers)
        row_height = (self.height() - self.across.height() - line) / lanes
        return line / row_height if row_height > 2.2 * line else 0

    def _lay_out_rows(self) -> None:
        """Each class has the height 1, with its name at the top. The names of the sides go under the last."""
        strip, lanes = self._strip, len(self._frame.notation.answers)
        edge = min(0.25 * strip, 0.1) + 0.05
        spread = (self.rows * GOLDEN + 0.5) % 1 * (1 - strip - 2 * edge)
        self.heights = -(self._frame.experiment.true_classes[self.rows] + strip + edge + spread)
        self.set_home(Window(*self._steady_span(), -lanes - strip, 0))

    def _title(self) -> str:
        if shows_leads(self._frame):
            return _("own class's sum − largest other sum")
        if self._frame.model.has_step_function:
            return _("each point's sum  (s)")
        return _("each point's sum  (z)") if self._frame.model.has_line else _("the output's sum  (z)")

    def _place(self, weights: Weights) -> None:
        model, experiment = self._frame.model, self._frame.experiment
        values = sums(model, weights, experiment.examples.x[self.rows])
        is_lead = shows_leads(self._frame)
        self.sums = leads(values, experiment.true_classes[self.rows]) if is_lead else values[:, 0]
        self.threshold = threshold(model, weights) if experiment.classifies else 0.0

    def _move_points(self) -> None:
        frame = self._frame
        self._place(frame.kept if frame.keeps_other_weights else self._glide.weights)
        self.redraw()

    def _steady_span(self) -> tuple[float, float]:
        """It grows in round steps, and only shrinks when most of it is empty."""
        low, high = (float(end(self.sums, initial=self.threshold)) for end in (np.min, np.max))
        room = high / 4 - low / 4  # so that both sides can be seen
        low, high = min(low, self.threshold - room), max(high, self.threshold + room)
        left, right = self._span
        if not (left < low and high < right and high - low > (right - left) / 2):
            step = round_step(max(high / 16 - low / 16, abs(high) * 1e-9) or 1)
            left, right = (math.floor(low / step) - 1.5) * step, (math.ceil(high / step) + 1.5) * step
            self._span = left, right
        return self._span

    def spot(self, row: int) -> Spot:
        at = int(np.searchsorted(self.rows, row))
        return float(self.sums[at]), float(self.heights[at])

    # Pointing

    def _row_at(self, pixel: QPointF | None) -> int | None:
        if pixel is None or not len(self.rows):
            return None
        across, down = self.mapping.pixels(self.sums, self.heights)
        distances = np.hypot(across - pixel.x(), down - pixel.y())
        is_near = distances.min() <= marker_radius(len(self.rows)) + px(4)
        return int(self.rows[distances.argmin()]) if is_near else None

    def hovered(self, pixel: QPointF | None) -> None:
        if (row := self._row_at(pixel)) != self._hovered:
            self._hovered, cursor = row, Qt.CursorShape
            self.view.viewport().setCursor(cursor.ArrowCursor if row is None else cursor.PointingHandCursor)
            self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        select_by_arrow(self._session, event, self.rows, self.sums, self.heights)

    def clicked(self, pixel: QPointF, button: Qt.MouseButton) -> None:
        row, frame = self._row_at(pixel), self._frame
        if row is not None and frame.experiment.order is Order.PICKED:
            self._session.edit(presenting_point(frame.experiment.data, row))
        else:
            self._session.select(None if row == frame.pointer.row else row)

    # Painting

    def paint_under(self, sketch: Sketch) -> None:
        frame, sides = self._frame, StraightBoundary((1, 0, -self.threshold))
        if not frame.experiment.classifies or frame.conceals:
            return
        if shows_leads(frame):
            left, _right, bottom, top = sketch.window
            sketch.polygon(Window(left, 0, bottom, top).corners, blend("muted", 0.1))
            names = [_("another class wins"), _("its own class wins")]
        else:
            sides.fill(sketch)
            names = [f"y = {numeral(code)}" for code in frame.model.codes]
        for fires, name in zip((False, True), names, strict=True):
            if shows_leads(frame) or frame.model.has_step_function:
                sides.name_side(sketch, fires, name)

    def paint_over(self, sketch: Sketch) -> None:
        frame, experiment = self._frame, self._frame.experiment
        if experiment.classifies:
            self._paint_rows(sketch)
        else:
            sketch.line((1, -1, 0), pen("ink", 2.5))
        rows = self.rows
        draw_points(
            sketch, self.sums, self.heights, experiment.true_classes[rows], experiment.data.is_test[rows]
        )
        if self.shows_iteration and len(ringed_rows(frame)) == 1:
            radius = marker_radius(len(rows)) / look.scale + 9
            sketch.ring(self.spot(int(frame.step.rows[0])), radius, pen("accent", 2.5))
        if not frame.conceals:
            self._paint_marks(sketch)

    def _paint_rows(self, sketch: Sketch) -> None:
        frame, (left, right, bottom, top) = self._frame, sketch.window
        for label in range(1, len(frame.notation.answers)):
            sketch.segment((left, -label), (right, -label), pen("muted", 1, opacity=0.55))
        sketch.segment((self.threshold, bottom), (self.threshold, top), pen("ink", 2.5))
        for label, name in enumerate(frame.notation.answers if self._strip else ()):
            sketch.heading((left, -label), elided(name, sketch.width / 2 - px(16), SMALL), label)
        if frame.notation.uses_threshold:
            sketch.label((self.threshold, top), named_value("θ", self.threshold), towards=(1, -1))

    def _paint_marks(self, sketch: Sketch) -> None:
        frame, radius = self._frame, marker_radius(len(self.rows))
        wrong = np.flatnonzero(frame.score.is_wrong[self.rows])
        wrong = wrong[:: -(-len(wrong) // MOST_CROSSES) or 1]
        if self.shows_crosses:
            draw_crosses(sketch, self.sums[wrong], self.heights[wrong], radius)
        if frame.pointer.row is not None:
            sketch.ring(self.spot(frame.pointer.row), 12, pen("ink", 1.2, dashed=True))
        for row in {frame.pointer.row, self._hovered}:
            if row is not None and row in self.rows:
                name = elided(frame.notation.point_title(row), px(160), SMALL)
                sketch.label(self.spot(row), name, towards=(0, 1))
        if frame.document.case is not None and not shows_leads(frame):
            self._paint_case(sketch)

    def _paint_case(self, sketch: Sketch) -> None:
        frame, (left, right, bottom, top) = self._frame, sketch.window
        features = np.array([list(map(approximate, frame.features_in_focus or ()))])
        at = min(max(float(sums(frame.model, frame.kept, features)[0, 0]), left), right)
        sketch.segment((at, bottom), (at, top), pen("accent", 2, dashed=True))
        sketch.label((at, bottom / 2 + top / 2), _("New case"), "accent", (1, 0))
