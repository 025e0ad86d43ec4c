"""The best weights that a perceptron has had so far."""

from collections.abc import Callable
from itertools import chain, islice

import numpy as np

from perceptron_gui.learning.signed import signed_points
from perceptron_gui.learning.trainer import Trainer

SUMS_AT_A_TIME = 500_000


def pocket(
    trainer: Trainer, stop: int, progress: Callable[[float], None] = lambda share: None
) -> tuple[int, int]:
    """The first iteration up to `stop` with the fewest wrong training points, and how many those are."""
    experiment, history = trainer.experiment, trainer.history
    points, is_training = signed_points(experiment), ~experiment.data.is_test
    start = history.state(0)
    states = chain([start], history.replay(start, stop))
    best, fewest = 0, len(is_training) + 1
    while batch := list(islice(states, min(max(SUMS_AT_A_TIME // len(is_training), 1), 1000))):
        at_least = (points.surely_wrong([state.weights for state in batch]) & is_training).sum(axis=1)
        for state, bound in zip(batch, at_least.tolist(), strict=True):
            if bound < fewest:
                wrong = int(
                    np.count_nonzero(points.wrong(state.weights, experiment.convention) & is_training)
                )
                best, fewest = (state.iterations, wrong) if wrong < fewest else (best, fewest)
        progress(batch[-1].iterations / max(stop, 1))
    return best, fewest
