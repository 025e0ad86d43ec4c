"""The best weights that a perceptron has had so far."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.learner import State
from perceptron_gui.learning.signed import SAFE, SignedPoints, signed_points
from perceptron_gui.learning.trainer import Run

SUMS_AT_A_TIME = 500_000
# Up to both of these, the weights after every update are tried on every point.
MOST_UPDATES, MOST_SUMS = 100_000, 100_000_000
CANDIDATES, SAMPLE, FINALISTS = 4000, 5000, 32  # weights, points and weights, in a longer run


@dataclass(frozen=True)
class Best:
    iteration: int
    weights: Weights
    wrong: int  # training points


def pocket(run: Run, stop: int, progress: Callable[[float], None] = lambda share: None) -> Best:
    """The first iteration up to `stop` with the fewest wrong training points.

    In a long run on a large table it is the best of a selection, which includes the start and the end.
    """
    experiment, history = run.experiment, run.history
    points, training = signed_points(experiment), experiment.examples.training
    start, end = history.state(0), history.state(stop)
    states: Iterable[State] = chain([start], history.replay(start, stop))
    if end.corrections > min(MOST_UPDATES, MOST_SUMS / len(training)):
        sample = training[np.random.RandomState(0).randint(len(training), size=SAMPLE)]
        scored = _with_least_wrong(points, history.outline(stop, CANDIDATES), sample)
        finalists = [state for state, _wrong in sorted(scored, key=lambda pair: pair[1])[:FINALISTS]]
        states = sorted([start, *finalists, end], key=lambda state: state.iterations)
    best, fewest = start, len(training) + 1
    for state, at_least in _with_least_wrong(points, states, training):
        if at_least < fewest:
            wrong = int(np.count_nonzero(points.wrong(state.memory, experiment.convention)[training]))
            best, fewest = (state, wrong) if wrong < fewest else (best, fewest)
        progress(state.iterations / max(stop, 1))
    return Best(best.iterations, history.learner.weights(best), fewest)


def _with_least_wrong(
    points: SignedPoints, states: Iterable[State], rows: Indices
) -> Iterator[tuple[State, int]]:
    """Each state with how many of those rows it surely gets wrong. Close cases are not counted."""
    states, x = iter(states), points.x[rows].T.copy()
    while batch := list(islice(states, min(max(SUMS_AT_A_TIME // len(rows), 1), 1000))):
        margins = np.array([points.direction(state.memory) for state in batch]) @ x
        yield from zip(batch, map(np.count_nonzero, margins < -SAFE), strict=True)
