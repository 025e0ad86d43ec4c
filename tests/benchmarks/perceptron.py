"""Training, with the history kept, against scikit-learn and a plain NumPy loop."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import Perceptron

from perceptron_gui.learning.convention import Coding, Convention, Tie
from tests.benchmarks.measuring import report_faster, side_by_side, two_classes
from tests.experiments import experiment_of, trained

AS_IN_SCIKIT_LEARN = Convention(coding=Coding.PLUS_MINUS, tie=Tie.MISTAKE)


def _ours(rows, epochs=10_000):
    """The data set is new to the trainer each time, so that scaling it to whole numbers is timed too."""
    experiment = experiment_of(rows, convention=AS_IN_SCIKIT_LEARN, epochs=epochs)
    return lambda: trained(replace(experiment, data=replace(experiment.data)))


def _scikit_learn(rows, epochs):
    x, t = np.ascontiguousarray(rows[:, :2]), rows[:, 2]
    return lambda: Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(x, t)


def _numpy_loop(rows, epochs):
    w, bias = np.zeros(2), 0.0
    for _ in range(epochs):
        for x, t in zip(rows[:, :2], rows[:, 2] * 2 - 1, strict=True):
            if t * (x @ w + bias) <= 0:
                w, bias = w + t * x, bias + t


def measure():
    for margin in (0.1, 0.02, 0.005):
        for size in (10, 100, 1000, 10_000, 100_000):
            ours = theirs = 0
            for seed in range(3):
                rows = two_classes(size, seed, margin)
                epochs = len(_ours(rows)().history) // size
                times = side_by_side(_ours(rows), _scikit_learn(rows, epochs))
                ours, theirs = ours + times[0] / 3, theirs + times[1] / 3
            target = 2 if margin == 0.1 else None
            report_faster(f"perceptron, {size:,} rows, margin {margin} / scikit-learn", ours, theirs, target)
    rows = two_classes(20_000, flipped=0.1)
    epochs = len(_ours(rows, 5)().history) // len(rows)
    peers = (
        ("NumPy loop", lambda: _numpy_loop(rows, epochs), 2.5),
        ("scikit-learn", _scikit_learn(rows, epochs), None),
    )
    for name, theirs, target in peers:
        report_faster(
            f"perceptron, 10 % wrong labels / {name}", *side_by_side(_ours(rows, 5), theirs), target
        )
