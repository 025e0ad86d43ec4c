"""Which two inputs to plot first."""

from itertools import combinations

import numpy as np

from perceptron_gui.learning.experiment import Experiment

MOST_INPUTS, MOST_POINTS = 16, 500


@np.errstate(all="ignore")
def telling_axes(experiment: Experiment) -> tuple[int, int]:
    """For several classes, the pair along which the points most clearly lie near their own class's mean."""
    data, inputs = experiment.data, experiment.inputs
    if not experiment.classifies or experiment.positive is not None or not 2 < len(inputs) <= MOST_INPUTS:
        return 0, 1
    rows = slice(None, None, len(data) // MOST_POINTS + 1)
    x, labels = data.values[rows][:, inputs], np.unique(data.labels[rows], return_inverse=True)[1]
    means = np.array([x[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    spread = (x - means[labels]).std(axis=0)
    distances = np.square((x[:, None] - means) / np.where(spread > 0, spread, 1))  # (points, classes, inputs)

    def closeness(pair: tuple[int, int]) -> float:
        squares = distances[:, :, pair].sum(axis=2)
        chances = np.exp((squares.min(axis=1, keepdims=True) - squares) / 2)
        return float((chances[np.arange(len(x)), labels] / chances.sum(axis=1)).sum())

    return max(combinations(range(len(inputs)), 2), key=closeness)
