"""What can be switched on over the plot. A new overlay is one class here, and one entry in `OVERLAYS`."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from perceptron_gui.analysis.clipping import Spot
from perceptron_gui.analysis.line import SeparationLine
from perceptron_gui.analysis.polynomial import Polynomial
from perceptron_gui.base.exact import Number, Weights, approximate, exact
from perceptron_gui.base.language import N_, _
from perceptron_gui.data.features import Term
from perceptron_gui.learning.learner import Step
from perceptron_gui.notation.formula import Row, Symbol, equation, power, sentence
from perceptron_gui.notation.numerals import about
from perceptron_gui.session.frame import Frame
from perceptron_gui.teaching import geometry
from perceptron_gui.ui.views.plots.dual_overlay import DualOverlay
from perceptron_gui.ui.views.plots.fit_overlays import NeuronLines, Squares
from perceptron_gui.ui.views.plots.overlay import Overlay
from perceptron_gui.ui.views.plots.parabola import has_parabola
from perceptron_gui.ui.views.plots.point_labels import NamesOverlay
from perceptron_gui.ui.views.plots.proof_overlay import ProofOverlay
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import px


def _floats(pair: Weights) -> Spot:
    return approximate(pair[0]), approximate(pair[1])


class Geometry(Overlay):
    """Of one neuron with two features. It is drawn in whichever plot has those on its axes."""

    def applies(self, frame: Frame) -> bool:
        return frame.model.has_line and frame.experiment.classifies and len(frame.experiment.terms) == 2

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        line = SeparationLine.of(scene.frame.model.line_weights(scene.weights))
        if scene.plane.shows_features and line is not None:
            self.paint_line(sketch, scene, line)

    def paint_line(self, sketch: Sketch, scene: Scene, line: SeparationLine) -> None:
        """Only called where there is a line."""

    @staticmethod
    def line(frame: Frame) -> SeparationLine | None:
        return SeparationLine.of(frame.model.line_weights(frame.weights))


class WeightVector(Geometry):
    key, title = "vector", N_("Weight vector")

    def readout(self, frame: Frame) -> list[str]:
        return [geometry.weight_vector_words(self.line(frame))]

    def paint_line(self, sketch: Sketch, scene: Scene, line: SeparationLine) -> None:
        left, right, bottom, top = sketch.window
        foot = _floats(line.foot((left / 2 + right / 2, bottom / 2 + top / 2)))
        w1, w2 = _floats((line.w1 / line.norm, line.w2 / line.norm))
        way = QPointF(w1 * sketch.x_scale, -w2 * sketch.y_scale)
        unit = math.hypot(way.x(), way.y())
        true_length = unit * approximate(line.norm)
        length = min(max(true_length, px(36)), min(sketch.width, sketch.height) / 3)
        tail, way = sketch.at(*foot), way / (unit or 1)
        sketch.arrow_in_pixels(tail, tail + way * length, pen("accent", 3))
        text = "w" if length == true_length else _("w (not to scale)")
        sketch.label(sketch.spot(tail + way * length), text, "accent", (way.x(), -way.y()))
        if math.isclose(sketch.x_scale, sketch.y_scale, rel_tol=0.02):
            along, up = QPointF(-way.y(), way.x()) * px(11), way * px(11)
            sketch.painter.setPen(pen("accent", 1.2))
            sketch.painter.drawPolyline(QPolygonF([tail + along, tail + along + up, tail + up]))
            sketch.keep_clear(tail + (along + up) / 2, 6)
        else:
            sketch.remark(_("The axes have different scales, so w does not look perpendicular."))


class Forms(Geometry):
    key, title = "forms", N_("Forms of the equation")

    def readout(self, frame: Frame) -> list[str]:
        return geometry.forms_words(frame.notation, frame.model.line_weights(frame.weights))


class Intercepts(Geometry):
    key, title = "intercepts", N_("Axis intercepts")

    def readout(self, frame: Frame) -> list[str]:
        return geometry.intercept_words(frame.notation, self.line(frame))

    def paint_line(self, sketch: Sketch, scene: Scene, line: SeparationLine) -> None:
        for axis, at in enumerate(line.intercepts):
            if at is not None:
                spot = (0.0, approximate(at)) if axis else (approximate(at), 0.0)
                sketch.dot(spot, "accent", 5.5)
                sketch.label(spot, about(at, fractions=False), "accent")


class OriginDistance(Geometry):
    key, title = "origin", N_("Distance from the origin")

    def readout(self, frame: Frame) -> list[str]:
        return [geometry.origin_distance_words(frame.notation, self.line(frame))]

    def paint_line(self, sketch: Sketch, scene: Scene, line: SeparationLine) -> None:
        _paint_distance(sketch, line, (0.0, 0.0), line.distance)


class SignedDistance(Geometry):
    key, title = "distance", N_("Signed distance of a point")

    def readout(self, frame: Frame) -> list[str]:
        return [geometry.signed_distance_words(frame.notation, self.line(frame), frame.features_in_focus)]

    def paint_line(self, sketch: Sketch, scene: Scene, line: SeparationLine) -> None:
        if (point := scene.frame.features_in_focus) is not None:
            _paint_distance(sketch, line, point, line.signed_distance(point))


def _paint_distance(
    sketch: Sketch, line: SeparationLine, point: tuple[Number, ...], distance: Number
) -> None:
    start, foot = _floats(point), _floats(line.foot(point))
    sketch.segment(start, foot, pen("good", 2.2))
    sketch.dot(foot, "good", 3.5)
    sketch.label((start[0] / 2 + foot[0] / 2, start[1] / 2 + foot[1] / 2), about(distance), "good", (0, 1))


class VectorAddition(Geometry):
    key, title = "addition", N_("The update as vector addition")

    def applies(self, frame: Frame) -> bool:
        return frame.model.has_step_function and super().applies(frame)

    @staticmethod
    def _update(frame: Frame) -> Step | None:
        return frame.step if frame.revealed is None and frame.step.updated else None

    def readout(self, frame: Frame) -> list[str]:
        words = geometry.vector_addition_words(frame.model.change_formula, self._update(frame))
        return [words if frame.step.number else ""]

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        """From the origin, or from the middle of a plot that has no room there."""
        if not scene.plane.shows_features:
            return
        update = self._update(scene.frame)
        old, new = _floats(update.before if update else scene.frame.weights), _floats(scene.frame.weights)
        longest = max(math.hypot(w1 * sketch.x_scale, w2 * sketch.y_scale) for w1, w2 in (old, new))
        if not 0 < longest < math.inf:
            return
        zoom = min(max(longest, px(70)), min(sketch.width, sketch.height) / 2.1) / longest
        zooms = (zoom, min(zoom, 1), zoom / 1.5, zoom / 2)
        fitting = [
            each
            for each in zooms
            if each * longest > px(28)
            and all(sketch.box.contains(sketch.at(each * w1, each * w2)) for w1, w2 in ((0, 0), old, new))
        ]
        has_origin, zoom = bool(fitting), [*fitting, zoom][0]
        x, y = origin = (0.0, 0.0) if has_origin else sketch.spot(sketch.box.center())
        old_tip, new_tip = ((x + zoom * w1, y + zoom * w2) for w1, w2 in (old, new))
        if update is not None:
            if has_origin:
                sketch.segment(origin, scene.spot(int(update.rows[0])), pen("good", 1, dashed=True))
            sketch.arrow(origin, old_tip, pen("muted", 2))
            sketch.arrow(old_tip, new_tip, pen("good", 2.5))
            middle = (old_tip[0] / 2 + new_tip[0] / 2, old_tip[1] / 2 + new_tip[1] / 2)
            turn = 1 if old[0] * new[1] > old[1] * new[0] else -1  # the labels go outside the triangle
            outwards = math.atan2(old[1], old[0]) - turn * math.pi / 2
            halfway = (x / 2 + old_tip[0] / 2, y / 2 + old_tip[1] / 2)
            sketch.label(halfway, _("w before"), "muted", (math.cos(outwards), math.sin(outwards)))
            sketch.label(middle, scene.frame.model.change_formula, "good", (math.copysign(1, old[0]), 0))
        sketch.arrow(origin, new_tip, pen("accent", 3))
        name = "w" if zoom == 1 else _("w (not to scale)")
        sketch.label(new_tip, name, "accent", (math.copysign(1, new[0]), 1 if new[1] >= old[1] else -1))


class TrueCurve(Overlay):
    key, title = "truth", N_("The true boundary b² − 4c = 0")
    _SQUARED = (Term((0, 0)), Term((1,)))

    def applies(self, frame: Frame) -> bool:
        return has_parabola(frame)

    def readout(self, frame: Frame) -> list[str]:
        true = Row(about(0.25), power(Symbol("b"), 2))
        lines: list[str] = [sentence(_("True boundary: {equation}"), equation=equation(Symbol("c"), true))]
        experiment = frame.experiment
        if experiment.terms == self._SQUARED and frame.model.has_line and not experiment.is_scaled:
            line = SeparationLine.of(frame.model.line_weights(frame.weights))
            learned = _("not a parabola yet")
            if line is not None and line.slope_form is not None:
                text = geometry.polynomial_text(
                    Polynomial((line.slope_form[1], exact(0), line.slope_form[0])),
                    Symbol("b"),
                    fractions=False,
                )
                learned = equation(Symbol("c"), text)
            lines.append(sentence(_("Learned boundary: {equation}"), equation=learned))
        return lines

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        left, right, _bottom, _top = sketch.window
        stroke = pen("good", 2.2)
        if not scene.plane.of_features:
            b = np.linspace(left, right, 120).clip(-1e150, 1e150)
            sketch.curve(b, b * b / 4, stroke)
        elif scene.frame.experiment.terms == self._SQUARED and not scene.frame.experiment.is_scaled:
            sketch.line((1, -4, 0), stroke)


OVERLAYS: tuple[Overlay, ...] = (
    WeightVector(),
    Forms(),
    Intercepts(),
    OriginDistance(),
    SignedDistance(),
    VectorAddition(),
    DualOverlay(),
    TrueCurve(),
    Squares(),
    NeuronLines(),
    ProofOverlay(),
    NamesOverlay(),
)


def overlays_on(frame: Frame) -> list[Overlay]:
    return [overlay for overlay in OVERLAYS if frame.shows(overlay.key) and overlay.applies(frame)]
