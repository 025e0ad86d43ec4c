"""The best weights that a perceptron has had so far."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.class_points import class_points
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import State
from perceptron_gui.learning.ratios import Ratios
from perceptron_gui.learning.signed import signed_points
from perceptron_gui.learning.trainer import Run

SUMS_AT_A_TIME = 500_000
# Up to both of these, the weights after every update are tried on every point.
MOST_UPDATES, MOST_SUMS = 100_000, 100_000_000
CANDIDATES, SAMPLE, FINALISTS = 4000, 5000, 32  # weights, points and weights, in a longer run
STRIDE = 1_618_033  # a prime, so that the sample follows no pattern in the rows
FEWER = 8  # times, where the average answers


@dataclass(frozen=True)
class Best:
    iteration: int
    weights: Weights
    wrong: int  # training points


def pocket(run: Run, stop: int, progress: Callable[[float], None] = lambda share: None) -> Best:
    """The first iteration up to `stop` with the fewest wrong training points.

    In a long run on a large table it is the best of a selection, which includes the start and the end.
    """
    experiment, history, training = run.experiment, run.history, run.experiment.examples.training
    # What a point costs, against one of a single neuron with few features.
    cost = experiment.layer_sizes[-1] * (1 + len(experiment.terms) // 32)
    start, end = history.state(0), history.state(stop)
    states: Iterable[State] = chain([start], history.replay(start, stop))
    if end.corrections * cost > min(MOST_UPDATES, MOST_SUMS / len(training)):
        sample, finalists = training, FINALISTS
        if run.model.keep in (Keep.AVERAGE, Keep.AUTO):  # which does better than nearly any of them
            cost, finalists = cost * FEWER, FINALISTS // FEWER
        if len(training) > SAMPLE:
            sample = training[np.arange(SAMPLE) * STRIDE % len(training)]
        scored = _with_least_wrong(run, history.outline(stop, max(CANDIDATES // cost, finalists)), sample)
        chosen = [state for state, _wrong in sorted(scored, key=lambda pair: pair[1])[:finalists]]
        states = sorted([start, *chosen, end], key=lambda state: state.iterations)
    best, fewest = start, len(training) + 1
    for state, at_least in _with_least_wrong(run, states, training):
        if at_least < fewest:
            wrong = run.model.wrong_count(history.learner.weights(state))
            best, fewest = (state, wrong) if wrong < fewest else (best, fewest)
        progress(state.iterations / max(stop, 1))
    return Best(best.iterations, history.learner.weights(best), fewest)


def _with_least_wrong(run: Run, states: Iterable[State], rows: Indices) -> Iterator[tuple[State, int]]:
    """Each state with how many of those rows it surely gets wrong."""
    experiment, states, weights_of = run.experiment, iter(states), run.history.learner.weights
    points = class_points(experiment.examples) if run.model.has_class_weights else signed_points(experiment)
    at_a_time = min(max(SUMS_AT_A_TIME // (len(rows) * experiment.layer_sizes[-1]), 1), 1000)
    while batch := list(islice(states, at_a_time)):
        candidates = [Ratios.of(weights_of(state)).numerators for state in batch]
        yield from zip(batch, points.surely_wrong(candidates, rows), strict=True)
