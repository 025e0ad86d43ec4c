"""How many updates each point has caused. The weights are the start plus the points, so weighted."""

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.learning.trainer import Run

QUICK_WORK = 200_000  # corrections × points, which a frame can wait for


def is_quick_to_count(run: Run, stop: int) -> bool:
    return run.history.state(stop).corrections * max(len(run.experiment.data), 400) <= QUICK_WORK


def update_counts(run: Run, stop: int, progress: Progress = unwatched) -> Indices:
    """(points,), after `stop` iterations."""
    history, learner = run.history, run.history.learner
    counts, before = np.zeros(len(run.experiment.data), np.intp), history.state(0)
    for state in history.replay(before, stop):
        rows = learner.schedule.rows_of(state.iterations - 1)
        counts[rows if len(rows) == 1 else run.model.causes(learner.weights(before), rows)] += 1
        before = state
        progress(state.iterations / stop)
    return counts
