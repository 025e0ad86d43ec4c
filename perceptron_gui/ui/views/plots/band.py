"""The margin: the band around the line where a point causes an update even if it is right."""

from perceptron_gui.analysis.clipping import cut
from perceptron_gui.base.exact import approximate
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import colour


def paint_band(sketch: Sketch, scene: Scene) -> None:
    """Between s = −M and s = M."""
    if not (margin := approximate(scene.frame.model.margin or 0)):
        return
    if scene.is_straight:
        a, b, c = scene.line
        band = cut(cut(sketch.window.corners, (a, b, c + margin))[0], (-a, -b, margin - c))[0]
        sketch.polygon(band, colour("ink", 0.1))
    *w, bias = map(approximate, scene.weights)
    for shift in (-margin, margin):
        scene.neuron_boundary(sketch, (*w, bias + shift)).stroke(sketch, pen("ink", 0.8, opacity=0.6))
