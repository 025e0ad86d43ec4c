"""Why a line exists, or why none does."""

from perceptron_gui.analysis.clipping import cut
from perceptron_gui.analysis.margin import Margin
from perceptron_gui.analysis.proof import Proof, common_point, sides_of
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import N_, _
from perceptron_gui.session.frame import PROOF, Frame
from perceptron_gui.teaching.verdict import proof_words, verdict_to_come
from perceptron_gui.ui.views.plots.overlay import Overlay
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import colour

LEAST_LINES = 3
MOST_CORNERS = 400


class ProofOverlay(Overlay):
    key, title = PROOF, N_("Proof: is there a line at all?")

    def applies(self, frame: Frame) -> bool:
        return frame.can_be_decided

    def readout(self, frame: Frame) -> list[str]:
        lines = [verdict_to_come(frame.experiment)]
        if frame.proof is not None:
            lines = proof_words(frame.model, frame.proof, frame.done.updates)
        return lines + [""] * (LEAST_LINES - len(lines))

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        proof = scene.frame.proof
        if proof is None or not (proof.verdict.weights or proof.verdict.witness):
            return
        if proof.verdict.separable:
            if proof.margin is not None and scene.is_straight and not scene.plane.held:
                _paint_margin(sketch, scene, proof.margin)
            weights = proof.verdict.weights if proof.margin is None else proof.margin.weights
            scene.neuron_boundary(sketch, weights).stroke(sketch, pen("good", 2))
        else:
            _paint_witness(sketch, scene, proof)


def _paint_margin(sketch: Sketch, scene: Scene, margin: Margin) -> None:
    a, b, c = scene.plane.line(margin.weights)
    band = cut(cut(sketch.window.corners, (a, b, c + margin.width))[0], (-a, -b, margin.width - c))[0]
    sketch.polygon(band, colour("good", 0.16))
    for shift in (-margin.width, margin.width):
        sketch.line((a, b, c + shift), pen("good", 1, dashed=True))
    for row in margin.support[:12]:
        sketch.ring(scene.spot(row), 11, pen("good", 1.5))


def _paint_witness(sketch: Sketch, scene: Scene, proof: Proof) -> None:
    experiment, rows = scene.frame.experiment, [row for row, _share in proof.verdict.witness]
    for row in rows:
        sketch.ring(scene.spot(row), 12, pen("warning", 2))
    if scene.plane.shows_features and proof.hulls:
        for (label, belongs), hull in zip(
            sides_of(experiment, proof.verdict).items(), proof.hulls, strict=True
        ):
            corners = hull[:: len(hull) // MOST_CORNERS + 1].tolist()
            sketch.polygon(list(map(scene.spot, corners)), colour(label, 0.14), pen(label, 1))
            own = [row for row in rows if belongs[row]]
            sketch.polygon(list(map(scene.spot, own)), colour(label, 0.14), pen(label, 3))
        x, y = map(approximate, common_point(experiment, proof.verdict))
        sketch.dot((x, y), "ink", 5)
        sketch.label((x, y), _("would have to be on both sides"), towards=(0, -1.4))
