"""The points as a hidden layer of two neurons passes them on."""

import numpy as np

from perceptron_gui.base.language import _
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.boundary import CurvedBoundary
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.markers import draw_points
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import aside
from perceptron_gui.ui.widgets.theme import px

MOST_POINTS = 500


def _pair_layer(experiment: Experiment) -> int | None:
    """The last hidden layer of two neurons."""
    pairs = [layer for layer, size in enumerate(experiment.layer_sizes[1:-1]) if size == 2]
    return pairs[-1] if pairs else None


def has_hidden_plane(frame: Frame) -> bool:
    return frame.experiment.classifies and _pair_layer(frame.experiment) is not None


class HiddenPlot(Canvas):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Plot of the hidden space"))
        self._frame, self._layer = session.frame, 0
        self._rows, self.spots = np.zeros(0, np.intp), np.zeros((0, 2))

    def show_frame(self, frame: Frame) -> None:
        experiment, is_new = frame.experiment, frame.model is not self._frame.model
        self._frame, self._layer = frame, _pair_layer(experiment) or 0
        self._rows = np.arange(0, len(experiment.data), len(experiment.data) // MOST_POINTS + 1)
        self.spots = frame.model.network.signals(
            frame.weights, experiment.examples.x[self._rows]
        ).activations[self._layer]
        reach = round_step(float(np.abs(self.spots).max(initial=0.5)))
        limits = frame.model.network.functions[self._layer].limits or (
            -reach if self.spots.min(initial=0) < 0 else 0,
            reach,
        )
        self.set_titles(*(frame.notation.neuron("a", self._layer, neuron) for neuron in (0, 1)))
        ends = np.array(limits, float)
        self.set_home(around(ends, ends, 0.08), equal_scale=True, go=is_new or self.is_at_home)
        self.redraw()

    def paint_under(self, sketch: Sketch) -> None:
        xs, ys = sketch.grid(px(4))
        grid = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
        decision_values = self._frame.model.network.decision_values_after(
            self._layer, self._frame.weights, grid
        )
        boundary = CurvedBoundary(decision_values.reshape(len(ys), len(xs), -1), xs, ys)
        boundary.fill(sketch)
        boundary.stroke(sketch, pen("ink", 2.5))

    def paint_over(self, sketch: Sketch) -> None:
        experiment, rows = self._frame.experiment, self._rows
        draw_points(
            sketch,
            self.spots[:, 0],
            self.spots[:, 1],
            experiment.true_classes[rows],
            experiment.data.is_test[rows],
        )


class HiddenFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.plot = HiddenPlot(session)
        caption = aside(
            _("Hidden space: the two neurons move the points until the rest of the network can part them.")
        )
        super().__init__(_("Hidden space"), self.plot, caption)
        follow(session, self, self.plot.show_frame, when=has_hidden_plane)
