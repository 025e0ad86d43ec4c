"""One point on its way through a network, as far as the phases have revealed it."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import approximate
from perceptron_gui.learning.explanation import Factor, Phase
from perceptron_gui.learning.network import place_in_batch
from perceptron_gui.session.frame import Frame


@dataclass(frozen=True, eq=False)
class Flow:
    """Lists have an entry for each layer, which is None until it is revealed."""

    x: Floats
    sums: list[Floats | None]
    activations: list[Floats | None]
    deltas: list[Floats | None]  # only while phases are revealed one by one
    phase: Phase | None = None  # the newest of those
    factors: tuple[Factor, ...] = ()  # of the chosen weight's chain rule


def flow_of(frame: Frame) -> Flow | None:
    """Of the new case, else of the point that the arithmetic is about, else of the selected one."""
    network, layers = frame.model.network, range(len(frame.experiment.layer_sizes) - 1)
    if frame.is_fast:
        return None
    if frame.document.case is not None or not frame.step.number:
        if (features := frame.features_in_focus) is None:
            return None
        x = np.array([list(map(approximate, features))])
        signals = network.signals(frame.weights, x)
        return Flow(
            x[0], [z[0] for z in signals.sums], [a[0] for a in signals.activations], [None] * len(layers)
        )
    place, phases = place_in_batch(frame.step, frame.pointer.row), frame.explanation.phases[: frame.revealed]
    x = frame.experiment.examples.x[frame.step.rows[place : place + 1]]
    signals, reached = (
        network.signals(frame.step.before, x),
        [frame.has_revealed("forward", at) for at in layers],
    )
    deltas: list[Floats | None] = [None] * len(layers)
    if frame.revealed and frame.has_revealed("backward", layers[-1]):
        every = network.work_out(frame.step.before, frame.step.rows).deltas
        deltas = [every[at][place] if frame.has_revealed("backward", at) else None for at in layers]
    return Flow(
        x[0],
        [signals.sums[at][0] if reached[at] else None for at in layers],
        [signals.activations[at][0] if reached[at] else None for at in layers],
        deltas,
        phases[-1] if frame.revealed else None,
        next((phase.factors for phase in phases if phase.factors), ()),
    )
