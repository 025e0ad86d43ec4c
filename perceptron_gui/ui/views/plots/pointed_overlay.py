"""What the weight or input that is pointed at means in the plot."""

import numpy as np

from perceptron_gui.base.exact import exact
from perceptron_gui.base.problem import Problem
from perceptron_gui.notation.formula import Quantity, added
from perceptron_gui.notation.numerals import named_value, numeral
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.views.weight_slider import reach_of
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import px
from perceptron_gui.ui.widgets.typeset import role_of

NUDGES = 10  # from the middle of a weight's slider to its end


def paint_pointed(sketch: Sketch, scene: Scene) -> None:
    """Each axis is edged in its input's colour. Pointing adds that input's value, or what that weight does."""
    pointed, frame = scene.frame.pointer.quantity, scene.frame
    for axis, quantity in enumerate(_axis_quantities(scene)):
        if quantity is not None:
            _paint_axis(sketch, scene, axis, quantity, quantity == pointed)
    if pointed is not None and pointed.kind == "weight" and pointed.place < len(frame.weights):
        _paint_nudge(sketch, scene, pointed.place)


def _axis_quantities(scene: Scene) -> list[Quantity | None]:
    plane, notation = scene.plane, scene.frame.notation
    if plane.of_features:
        return [feature.quantity for feature in notation.features[:2]]
    symbols = [notation.inputs[at] for at in (plane.across, plane.up) if at is not None]
    return [Quantity("input", notation.terms.index(x)) if x in notation.terms else None for x in symbols]


def _paint_axis(sketch: Sketch, scene: Scene, axis: int, quantity: Quantity, is_pointed: bool) -> None:
    frame, role = scene.frame, role_of(quantity)
    left, right, bottom, top = sketch.window
    sketch.segment(
        (left, bottom), (left, top) if axis else (right, bottom), pen(role, 10 if is_pointed else 3)
    )
    rows = frame.step.rows.tolist() if frame.pointer.row is None else [frame.pointer.row]
    if is_pointed and len(rows) == 1:
        x, y = scene.spot(rows[0])
        foot = (left, y) if axis else (x, bottom)
        sketch.segment((x, y), foot, pen(role, 2, dashed=True))
        symbol = frame.notation.features[quantity.place]
        sketch.label(
            foot, named_value(symbol, frame.experiment.examples.exactly(rows[0])[quantity.place]), role
        )


def _paint_nudge(sketch: Sketch, scene: Scene, index: int) -> None:
    """Where the line would be if that weight were a little larger."""
    frame, stroke = scene.frame, pen("accent", 2, dashed=scene.is_straight)
    nudge = exact(float(f"{reach_of(frame, index):.1e}")) / NUDGES
    weights = list(scene.weights)
    is_threshold = frame.notation.uses_threshold and index == len(weights) - 1
    weights[index] = exact(weights[index]) + (-nudge if is_threshold else nudge)
    words, ends = added([frame.notation.weights[index], numeral(nudge)]), []
    try:
        if not frame.experiment.classifies:
            x = sketch.grid(px(6))[0]
            y = frame.model.outputs(tuple(weights), scene.plane.features_at(x, np.zeros(len(x))))[:, 0]
            sketch.curve(x, y, pen("accent", 2))
            ends = [(float(x[0]), float(y[0])), (float(x[-1]), float(y[-1]))]
        elif scene.is_straight:
            ends = sketch.line(scene.line_of(tuple(weights)), stroke)
        else:
            scene.boundary(sketch, tuple(weights)).stroke(sketch, stroke)
    except Problem:  # a run that diverges may have no room for larger weights
        return
    if len(ends) == 2:
        (x1, y1), (x2, y2) = ends
        sketch.label((0.25 * x1 + 0.75 * x2, 0.25 * y1 + 0.75 * y2), words, "accent")
    elif not scene.is_straight:
        sketch.label((sketch.window.left, sketch.window.top), words, "accent", (1, -1))
