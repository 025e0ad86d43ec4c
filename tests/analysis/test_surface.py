"""The landscape against the loss itself, and its minimum against exact answers."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.analysis import surface
from perceptron_gui.analysis.scores import outputs, score
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.experiment import Experiment, Loss, Model
from perceptron_gui.learning.learner import Curve
from perceptron_gui.learning.models import random_start, with_model
from perceptron_gui.learning.network import loss_of
from tests.experiments import XOR, experiment_of, last_step, trained


def regression(*columns, **settings):
    *inputs, target = range(len(columns))
    data = Dataset("test", tuple("abc"[: len(columns)]), np.array(columns, float).T)
    return Experiment(data, tuple(inputs), targets=(target,), model=Model.LINEAR, **settings)


@pytest.mark.parametrize("model", [Model.ADALINE, Model.LOGISTIC, Model.NETWORK])
def test_grid_and_cut_are_the_loss(model):
    experiment = with_model(experiment_of(XOR), model)
    weights = np.array(random_start(experiment, 0), float)
    across, up, last = np.linspace(-2, 2, 3), np.linspace(-1, 3, 4), len(weights) - 1
    grid = surface.loss_grid(experiment, weights, last, 0, across, up)
    for i, j in np.ndindex(3, 4):
        weights[[last, 0]] = across[i], up[j]
        assert grid[i, j] == pytest.approx(loss_of(experiment, weights))
    assert surface.loss_along(experiment, weights, 0, up) == pytest.approx(grid[-1])
    below, above = surface.loss_along(experiment, weights, 0, weights[0] + np.array([-1e-6, 1e-6]))
    assert surface.gradient_at(experiment, weights)[0] == pytest.approx((above - below) / 2e-6, abs=1e-7)
    assert (surface.true_minimum(experiment) is None) == (model is not Model.ADALINE)


@pytest.mark.parametrize("loss", [Loss.HALF_SUM, Loss.MEAN])
def test_a_large_table_is_worked_through_in_pieces_to_the_same_numbers(loss):
    x = np.random.RandomState(0).randn(50_001, 2)
    t = x[:, 0] > 0
    experiment = with_model(experiment_of(np.c_[x, t], epochs=1), Model.ADALINE)
    experiment = replace(experiment, descent=replace(experiment.descent, loss=loss), rate=1e-6)
    trainer = trained(experiment)
    w, scale = last_step(trainer).after, 0.5 if loss is Loss.HALF_SUM else 1 / len(x)
    y = x @ w[:2] + w[2]
    assert outputs(experiment, w, x)[:, 0] == pytest.approx(y)
    assert (
        loss_of(experiment, w) == trainer.curves[Curve.LOSS][0] == pytest.approx(scale * ((t - y) ** 2).sum())
    )
    assert surface.gradient_at(experiment, w) == pytest.approx(
        2 * scale * (y - t) @ np.c_[x, np.ones(len(x))]
    )
    assert np.array_equal(score(experiment, w).is_wrong, (y >= 0.5) != t)
    assert trainer.curves[Curve.WRONG] == [((y >= 0.5) != t).mean()]


def test_a_large_table_is_sampled():
    x = np.random.RandomState(0).randn(20_000, 2)
    experiment = with_model(experiment_of(np.c_[x, x[:, 0] > 0]), Model.LOGISTIC)
    assert surface.points_used(experiment, 2000) < len(x)
    cut = surface.loss_along(experiment, (1.0, 1.0, 0.0), 0, np.linspace(1, 2, 2000))
    assert cut[0] == pytest.approx(loss_of(experiment, (1.0, 1.0, 0.0)), rel=0.05)


def test_minimum_of_a_parabola_over_calendar_years():
    year = np.arange(2010, 2025)
    experiment = regression(year, year**2, 3 * (year - 2015) ** 2)
    assert surface.true_minimum(experiment) == pytest.approx((-6 * 2015, 3, 3 * 2015**2), rel=1e-8)


def test_minimum_keeps_a_fixed_offset():
    experiment = regression([1, 2], [3, 4], convention=Convention(fixed_offset=True), start=(0.0, 1.0))
    assert surface.true_minimum(experiment) == (pytest.approx(8 / 5), 1)


def test_of_many_minima_it_is_the_nearest_to_the_start():
    experiment = regression([1, 2, 3], [2, 4, 6], [5, 10, 15])
    assert surface.true_minimum(experiment) == pytest.approx((1, 2, 0), abs=1e-9)
    assert surface.true_minimum(replace(experiment, start=(5.0, 0.0, 0.0))) == pytest.approx(
        (5, 0, 0), abs=1e-9
    )
