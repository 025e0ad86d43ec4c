"""Which points made the line: each has a disc whose area is the number of updates that it has caused."""

import numpy as np

from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.session.frame import DUAL, Frame
from perceptron_gui.teaching.dual import dual_words
from perceptron_gui.ui.views.plots.overlay import Overlay
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.theme import colour

MOST_DISCS, MOST_NUMBERS = 300, 12
ONE_UPDATE, LARGEST = 12, 34  # radii


class DualOverlay(Overlay):
    key, title = DUAL, N_("Which points made the line")

    def applies(self, frame: Frame) -> bool:
        return frame.model.learns_from_mistakes

    def readout(self, frame: Frame) -> list[str]:
        counts = frame.update_counts
        if counts is None:
            idle = dual_words(frame.model, np.zeros(0, np.intp), frame.weights)
            return [_("Counting each point's updates…"), *idle[1:]]
        return dual_words(frame.model, counts, frame.weights)

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        counts, classes = scene.frame.update_counts, scene.frame.experiment.true_classes
        if counts is None or not counts.any():
            return
        rows = np.flatnonzero(counts)
        rows = rows[np.argsort(-counts[rows], kind="stable")[:MOST_DISCS]].tolist()
        unit = min(ONE_UPDATE, LARGEST / counts.max() ** 0.5)
        for row in rows:
            label = int(classes[row])
            sketch.ring(scene.spot(row), unit * counts[row] ** 0.5, pen(label, 1), colour(label, 0.18))
        for row in rows[:MOST_NUMBERS]:
            sketch.label(scene.spot(row), grouped(int(counts[row])), towards=(0, -1.2))
