"""The loss as a landscape over two weights."""

import math
from functools import partial
from time import monotonic

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.analysis.contour import zero_contour
from perceptron_gui.analysis.dragging import decimal_step, rounded_to
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import Weights, approximate
from perceptron_gui.base.language import _, grouped
from perceptron_gui.playback.player import Activity
from perceptron_gui.session.edits import for_weights_of, starting_from
from perceptron_gui.session.frame import Frame, pair_with
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.boundary import draw_grid_picture
from perceptron_gui.ui.views.plots.weights_figures import paint_path, path_of
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.controls import DropDown, holding, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import SMALL, blend, look, px

LEVELS = 11
SLOW_GRID = 28  # spots along each side, where every one costs a pass over the points
SLICE_SECONDS = 0.4  # between new slices while it runs


def descends(frame: Frame) -> bool:
    return frame.model.has_loss and frame.run.obstacle is None


def view_and_minimum(frame: Frame, chosen: list[int]) -> tuple[Window, Floats | None]:
    """A view of two weights that keeps still, and the true minimum in it, where that is known."""
    start = np.array([approximate(frame.experiment.first_weights[index]) for index in chosen])
    if (minimum := frame.model.surface.minimum) is not None:
        lowest = np.array([approximate(minimum[index]) for index in chosen])
        away = np.abs(start - lowest)
        reach = 1.3 * np.maximum(
            away, min(away.max() / 4, 3 * away.min() or away.max()) or max(np.abs(lowest).max(), 1)
        )
        return _between(lowest - reach, lowest + reach), lowest
    trail = path_of(frame, chosen, frame.done_length)[1]
    step = round_step(max(float(np.ptp(trail, axis=0).max()) / 2, 1))
    return _between(
        step * np.floor(trail.min(axis=0) / step - 1), step * np.ceil(trail.max(axis=0) / step + 1)
    ), None


def _between(low: Floats, high: Floats) -> Window:
    x, y = np.column_stack([low, high])
    return around(x, y, 0)


def choose_parameter(session: Session, which: int, index: int) -> None:
    session.view(parameters=pair_with(session.frame.parameters, which, index))


class WeightChoice(DropDown):
    """Picks the first or the second of the weights that views dwell on."""

    def __init__(self, session: Session, name: str, which: int = 0) -> None:
        super().__init__(name, partial(choose_parameter, session, which))
        self._which = which
        follow(session, self, self._show, lambda frame: (frame.experiment, frame.parameters))

    def _show(self, frame: Frame) -> None:
        self.offer(enumerate(frame.notation.weights))
        self.select(frame.parameters[self._which])


class SurfacePlot(Canvas):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Plot of the error surface"))
        self._session, self._frame = session, session.frame
        self._slice: Weights = session.frame.weights
        self._slice_key: tuple[object, ...] = (None, None)
        self._sliced_at = 0.0
        self._lowest: Floats | None = None

    def show_frame(self, frame: Frame) -> None:
        self._frame, chosen = frame, list(frame.parameters)
        held = [weight for index, weight in enumerate(frame.weights) if index not in chosen]
        key = ((frame.model, chosen), held)
        is_new = key[0] != self._slice_key[0]
        if is_new or (
            key != self._slice_key
            and (frame.activity is Activity.IDLE or monotonic() > self._sliced_at + SLICE_SECONDS)
        ):
            self._slice_key, self._slice, self._sliced_at = key, frame.weights, monotonic()
            self.set_titles(*(frame.notation.weights[index] for index in chosen))
            home, self._lowest = view_and_minimum(frame, chosen)
            self.set_home(home, equal_scale=True, go=is_new or self.is_at_home)
            self.redraw_all()
        self.redraw()

    def clicked(self, pixel: QPointF, button: Qt.MouseButton) -> None:
        mapping, weights = self.mapping, list(self._frame.weights)
        steps = (decimal_step(6 / mapping.x_scale), decimal_step(6 / mapping.y_scale))
        for index, value, step in zip(self._frame.parameters, mapping.spot(pixel), steps, strict=True):
            weights[index] = rounded_to(value, step)
        self._session.edit(
            for_weights_of(self._frame.experiment, starting_from(lambda model: tuple(weights)))
        )

    def paint_still(self, sketch: Sketch) -> None:
        surface = self._frame.model.surface
        xs, ys = sketch.grid(
            px(4) if surface.minimum is not None else max(sketch.width, sketch.height) / SLOW_GRID
        )
        spots = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
        losses = surface.losses(self._slice, list(self._frame.parameters), spots).reshape(len(ys), len(xs))
        # Over the square root, the contours of a bowl are evenly spaced.
        height = np.sqrt((losses - losses.min()) / (np.ptp(losses) or 1))
        shades = np.array([blend("accent", share).rgb() for share in np.linspace(0.02, 0.34, 64)], np.uint32)
        draw_grid_picture(sketch, shades[(63 * height).astype(np.intp)], smooth=True)
        for level in range(1, LEVELS):
            sketch.segments(*zero_contour(height - level / LEVELS, xs, ys), pen("muted", 0.8))

    def paint_over(self, sketch: Sketch) -> None:
        frame, chosen = self._frame, list(self._frame.parameters)
        if self._lowest is not None:
            sketch.dot((float(self._lowest[0]), float(self._lowest[1])), "good", 5.5)
        trail = path_of(frame, chosen)[1]
        paint_path(sketch, trail)
        here, (across, up) = (
            sketch.at(*trail[-1].tolist()),
            frame.model.surface.gradient(frame.weights)[chosen].tolist(),
        )
        has_arrived = self._lowest is not None and (
            sketch.at(*self._lowest.tolist()) - here
        ).manhattanLength() < px(3)
        if (
            not has_arrived
            and 0 < (length := math.hypot(across * sketch.x_scale, up * sketch.y_scale)) < math.inf
        ):
            downhill = QPointF(-across * sketch.x_scale / length, up * sketch.y_scale / length) * px(44)
            sketch.arrow_in_pixels(here, here + downhill, pen(1, 2.5))


class SurfaceFigure(Figure):
    controls: QWidget

    def __init__(self, session: Session) -> None:
        self.plot = SurfacePlot(session)
        self.controls = holding(
            row(WeightChoice(session, _("Weight across")), WeightChoice(session, _("Weight up"), 1))
        )
        self.caption = Text(SMALL, lines=2, role="muted")
        super().__init__(_("Error surface"), self.controls, self.plot, self.caption)
        follow(session, self, self._show, when=descends)

    def _show(self, frame: Frame) -> None:
        experiment = frame.experiment
        self.plot.show_frame(frame)
        self.controls.setVisible(experiment.weight_count > 2)
        words = [] if look.is_projected else [_("Click to start from there.")]
        if experiment.weight_count > 2:
            words.insert(0, _("A slice: the other weights are as they are now."))
        if (used := frame.model.surface.points_used(SLOW_GRID**2)) < len(experiment.examples.training):
            words.append(_("Estimated from {count} points.").format(count=grouped(used)))
        self.caption.set(" ".join(words))
        self.caption.setVisible(bool(words))
        keys = [
            Key("line", "accent", _("path"), is_in_use=frame.done.number > 0),
            Key("line", 1, _("downhill: −gradient"), Word.GRADIENT),
        ]
        self.legend.set(
            [*keys, Key("dot", "good", _("true minimum"), Word.LOSS)]
            if frame.model.surface.minimum is not None
            else keys
        )
