"""What one plot of points draws in one paint."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.analysis.clipping import Spot
from perceptron_gui.analysis.plane import Line, Plane
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.model import scaled_sums
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.boundary import Boundary, CurvedBoundary, Regions, StraightBoundary
from perceptron_gui.ui.widgets.sketch import Mapping
from perceptron_gui.ui.widgets.theme import px

GRID_CELL = 4  # pixels
GRID_WORK = 6e6  # spots × weights, which keeps the largest network fluid


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    plane: Plane
    weights: Weights  # the frame's, or on their way there while the line glides

    @property
    def answering(self) -> Weights:
        """The weights that tint the regions."""
        return self.frame.kept if self.frame.keeps_other_weights else self.weights

    def spot(self, row: int) -> Spot:
        return float(self.plane.x[row]), float(self.plane.y[row])

    @property
    def is_straight(self) -> bool:
        return self.plane.is_flat and self.frame.model.has_line

    @cached_property
    def line(self) -> Line:
        """Only where it `is_straight`."""
        return self.line_of(self.weights)

    def line_of(self, weights: Weights) -> Line:
        return self.plane.line(self.frame.model.line_weights(weights))

    def boundary(self, mapping: Mapping, weights: Weights) -> Boundary:
        experiment = self.frame.experiment
        if self.is_straight or (self.frame.model.has_step_function and not any(weights)):
            tie = experiment.convention.tie if self.frame.model.has_step_function else Tie.FIRES
            line = self.line_of(weights) if any(weights) or self.is_straight else (0.0, 0.0, 0.0)
            return StraightBoundary(line, None if tie is Tie.MISTAKE else tie is Tie.FIRES)
        if self.frame.model.has_class_weights and self.plane.is_flat:
            sums = map(self.plane.line, self.frame.model.class_weights(weights).tolist())
            return Regions(list(sums), mapping.window)
        return self._curved(
            mapping, len(weights), lambda features: self.frame.model.decision_values(weights, features)
        )

    def neuron_boundary(self, mapping: Mapping, weights: Weights) -> Boundary:
        """Where the sum of any one neuron on these features is 0."""
        if self.plane.is_flat:
            return StraightBoundary(self.plane.line(weights))
        return self._curved(mapping, len(weights), lambda features: scaled_sums(weights, features))

    def _curved(self, mapping: Mapping, cost: int, values_at: Callable[[Floats], Floats]) -> CurvedBoundary:
        affordable = (mapping.width * mapping.height * cost / GRID_WORK) ** 0.5
        xs, ys = mapping.grid(max(px(GRID_CELL), affordable) * (1.75 if self.frame.is_fast else 1))
        features = self.plane.features_at(np.tile(xs, len(ys)), np.repeat(ys, len(xs)))
        model = self.frame.model
        network = model if model.has_layers else None
        return CurvedBoundary(values_at(features).reshape(len(ys), len(xs), -1), xs, ys, network)
