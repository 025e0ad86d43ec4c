"""What is drawn over a fit of numbers, or over a network's regions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import N_, _
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.overlay import Overlay
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import colour

MOST_RESIDUALS = 200
MOST_CURVED_NEURONS = 8


def _residuals(scene: Scene) -> tuple[Floats, Floats, Floats]:
    """x, t and y of the training points, or of some where they are many."""
    examples = scene.frame.experiment.examples
    rows = examples.training[:: len(examples.training) // MOST_RESIDUALS + 1]
    return (
        scene.plane.x[rows],
        scene.plane.y[rows],
        scene.frame.model.outputs(scene.weights, examples.x[rows])[:, 0],
    )


def paint_fit(sketch: Sketch, scene: Scene, ghost: Weights | None) -> None:
    x, t, y = _residuals(scene)
    sketch.segments(np.repeat(x, 2), np.column_stack([t, y]).ravel(), pen(1, 1.5))
    if ghost is not None:
        paint_curve(sketch, scene, ghost, pen("muted", 1.5, dashed=scene.is_straight))
    if not paint_curve(sketch, scene, scene.weights, pen("ink", 2.5)):
        sketch.remark(_("The line lies outside this view."))


def paint_curve(sketch: Sketch, scene: Scene, weights: Weights, stroke: QPen) -> bool:
    """What those weights predict. False for a straight line that passes outside the view."""
    if scene.is_straight:
        slope, _b, height = scene.plane.line(weights)
        return bool(sketch.line((slope, -1, height), stroke))
    across = np.linspace(sketch.window.left, sketch.window.right, 160)
    features = np.nan_to_num(scene.plane.features_at(across, across))
    sketch.curve(across, scene.frame.model.outputs(weights, features)[:, 0], stroke)
    return True


class Squares(Overlay):
    key, title = "squares", N_("Residuals as squares")

    def applies(self, frame: Frame) -> bool:
        return not frame.experiment.classifies

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        """Square on the screen, so their areas compare as the squared errors do."""
        x, t, y = _residuals(scene)
        across, point = sketch.pixels(x, t)
        sketch.painter.setPen(pen(1, 1))
        sketch.painter.setBrush(colour(1, 0.14))
        for left, top, bottom in zip(
            across.tolist(), point.tolist(), sketch.pixels(x, y)[1].tolist(), strict=True
        ):
            side = abs(bottom - top) * (1 if left < sketch.width / 2 else -1)  # towards the middle
            square = QRectF(QPointF(left, top), QPointF(left + side, bottom)).normalized()
            sketch.painter.drawRect(square.intersected(sketch.box.adjusted(-4, -4, 4, 4)))


class NeuronLines(Overlay):
    key, title = "neurons", N_("Lines of the first layer's neurons")

    def applies(self, frame: Frame) -> bool:
        return len(frame.experiment.layer_sizes) > 2 and frame.experiment.classifies

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        experiment = scene.frame.experiment
        neurons = scene.frame.model.network.layers(scene.weights)[0].tolist()
        chosen = experiment.place_of(scene.frame.parameters[0])[:2]
        for neuron, weights in enumerate(neurons if scene.plane.is_flat else neurons[:MOST_CURVED_NEURONS]):
            stroke = pen("accent", 1.6) if chosen == (0, neuron) else pen("accent", 1, opacity=0.6)
            scene.neuron_boundary(sketch, tuple(weights)).stroke(sketch, stroke)
