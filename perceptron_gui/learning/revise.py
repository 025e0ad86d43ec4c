"""Changes to an experiment, with whatever has to follow from them."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_gui.learning.exact import Number, Weights, exact
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Automatic, Experiment, Model
from perceptron_gui.learning.models import random_start, stable_rate
from perceptron_gui.learning.scaling import (
    in_raw_units,
    in_scaled_units,
    round_rescaling,
    with_fitting_rescaling,
)


def restarted(experiment: Experiment, **changes: Any) -> Experiment:
    """For changes after which the run starts again, such as other features or another layer.

    Start weights that no longer fit are renewed, and automatic settings follow the change.
    """
    changed = replace(experiment, **changes, start=(), resume=(), picks=())
    if changed.layer_sizes == experiment.layer_sizes:
        changed = replace(changed, start=experiment.start)
    changed = with_fitting_rescaling(changed, experiment)
    if changed.model is Model.NETWORK and _drawn_for(changed) != _drawn_for(experiment):
        changed = replace(changed, start=random_start(changed, changed.seed))
    if (
        changed.model is not Model.PERCEPTRON
        and Automatic.RATE in changed.automatic
        and changed != experiment
    ):
        changed = replace(changed, rate=stable_rate(changed))
    return changed


def _drawn_for(experiment: Experiment) -> object:
    """What a network's random start has to suit."""
    columns = experiment.inputs, experiment.targets
    return experiment.layer_sizes, columns, experiment.standardise, experiment.rescaling


def rescaled(experiment: Experiment, is_on: bool) -> Experiment:
    """Switched by hand. Rescaling takes the place of standardising."""
    experiment = experiment.setting_by_hand(Automatic.RESCALING)
    if is_on == (experiment.rescaling is not None):
        return experiment
    if is_on:
        return restarted(experiment, standardise=False, rescaling=round_rescaling(experiment))
    return restarted(experiment, rescaling=None)


def with_rate(experiment: Experiment, rate: Number | None) -> Experiment:
    """Set by hand or, with None, chosen by the program again."""
    if rate is None:
        automatic = experiment.automatic | {Automatic.RATE}
        return replace(experiment, rate=stable_rate(experiment), automatic=automatic)
    return replace(experiment, rate=rate).setting_by_hand(Automatic.RATE)


def with_limit(experiment: Experiment, epochs: int) -> Experiment:
    return replace(experiment, epochs=epochs).setting_by_hand(Automatic.EPOCHS)


def resplit(experiment: Experiment, share: float, seed: int) -> Experiment:
    """With that share of the points set aside for testing."""
    return restarted(experiment, data=experiment.data.split(share, seed), test_share=share, seed=seed)


def resumed(experiment: Experiment, weights: Weights, **changes: Any) -> Experiment:
    """For edits in mid-run: the line stays at `weights`, and counting begins again from there."""
    changed = replace(experiment, **changes, picks=())
    # Other points have another mean and spread.
    if changed.standardise and changed.data is not experiment.data:
        weights = in_scaled_units(changed, in_raw_units(experiment, weights))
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
