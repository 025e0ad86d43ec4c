"""Changes to an experiment, with whatever has to follow from them."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_gui.learning.exact import Weights, exact
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.models import in_raw_units, random_start, stable_rate
from perceptron_gui.learning.network import flatten, layers_of


def restarted(experiment: Experiment, **changes: Any) -> Experiment:
    """For changes after which the run starts again, such as other features or another layer.

    Start weights that no longer fit are renewed, and gradient descent gets a rate that is stable again.
    """
    changed = replace(experiment, **changes, start=(), resume=(), picks=())
    if changed.layer_sizes == experiment.layer_sizes:
        changed = replace(changed, start=experiment.start)
    elif changed.model is Model.NETWORK:
        changed = replace(changed, start=random_start(changed, changed.seed))
    if changed.model is not Model.PERCEPTRON and changed != experiment:
        changed = replace(changed, rate=stable_rate(changed))
    return changed


def resplit(experiment: Experiment, share: float, seed: int) -> Experiment:
    """With that share of the points set aside for testing."""
    return restarted(experiment, data=experiment.data.split(share, seed), test_share=share, seed=seed)


def resumed(experiment: Experiment, weights: Weights, **changes: Any) -> Experiment:
    """For edits in mid-run: the line stays at `weights`, and counting begins again from there."""
    changed = replace(experiment, **changes, picks=())
    # Other points have another mean and spread.
    if changed.standardise and changed.data is not experiment.data:
        examples, layers = examples_of(changed), layers_of(changed, in_raw_units(experiment, weights))
        layers[0][:, -1] += layers[0][:, :-1] @ examples.mean
        layers[0][:, :-1] *= examples.spread
        weights = tuple(np.nan_to_num(flatten(layers)).tolist())
    return replace(changed, resume=() if weights == changed.start_weights else weights)


def fresh_start(experiment: Experiment, seed: int) -> Weights:
    """Random weights, short enough for hand calculation. A perceptron's line passes among its points."""
    if experiment.model is not Model.PERCEPTRON:
        return random_start(experiment, seed)
    random, x = np.random.RandomState(seed), examples_of(experiment).x
    weights = [exact(w / 10) for w in random.choice(np.r_[-10:0, 1:11], len(experiment.terms)).tolist()]
    if experiment.convention.fixed_offset or len(x) == 0:
        return (*weights, experiment.start_weights[-1])
    between = x[random.randint(len(x), size=3)] / 3
    sums = (
        weight * exact(value)
        for point in between.tolist()
        for weight, value in zip(weights, point, strict=True)
    )
    return (*weights, -round(sum(sums, exact(0)), 1))
