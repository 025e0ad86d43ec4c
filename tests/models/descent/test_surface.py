"""The landscape against the loss itself, and its minimum against exact answers."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.analysis.scores import score
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.learner import Curve
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.registry import model_of
from perceptron_gui.models.revise import with_model
from tests.experiments import XOR, configured, experiment_of, trained


def regression(*columns, **settings):
    *inputs, target = range(len(columns))
    data = Dataset("test", tuple("abc"[: len(columns)]), np.array(columns, float).T)
    return configured(data, tuple(inputs), targets=(target,), model="linear", **settings)


@pytest.mark.parametrize("model", ["adaline", "logistic", "network"])
def test_grid_and_cut_are_the_loss(model):
    experiment = with_model(experiment_of(XOR), model)
    weights = np.array(model_of(experiment).random_start(0), float)
    across, up, last = np.linspace(-2, 2, 3), np.linspace(-1, 3, 4), len(weights) - 1
    grid = (
        model_of(experiment)
        .surface.losses(weights, [last, 0], np.array([(a, u) for a in across for u in up]))
        .reshape(3, 4)
    )
    for i, j in np.ndindex(3, 4):
        weights[[last, 0]] = across[i], up[j]
        assert grid[i, j] == pytest.approx(model_of(experiment).network.loss(weights))
    assert model_of(experiment).surface.losses(weights, [0], (up)[:, None]) == pytest.approx(grid[-1])
    below, above = model_of(experiment).surface.losses(
        weights, [0], (weights[0] + np.array([-1e-6, 1e-6]))[:, None]
    )
    assert model_of(experiment).surface.gradient(weights)[0] == pytest.approx(
        (above - below) / 2e-6, abs=1e-7
    )
    assert (model_of(experiment).surface.minimum is None) == (model != "adaline")


@pytest.mark.parametrize("loss", [Loss.HALF_SUM, Loss.MEAN])
def test_a_large_table_is_worked_through_in_pieces_to_the_same_numbers(loss):
    x = np.random.RandomState(0).randn(50_001, 2)
    t = x[:, 0] > 0
    experiment = with_model(experiment_of(np.c_[x, t], epochs=1), "adaline")
    experiment = replace(experiment, settings=replace(experiment.settings, loss=loss), rate=1e-6)
    trainer = trained(experiment)
    w, scale = trainer.last_step.after, 0.5 if loss is Loss.HALF_SUM else 1 / len(x)
    y = x @ w[:2] + w[2]
    assert model_of(experiment).outputs(w, x)[:, 0] == pytest.approx(y)
    assert (
        model_of(experiment).network.loss(w)
        == trainer.curves[Curve.LOSS][0]
        == pytest.approx(scale * ((t - y) ** 2).sum())
    )
    assert model_of(experiment).surface.gradient(w) == pytest.approx(
        2 * scale * (y - t) @ np.c_[x, np.ones(len(x))]
    )
    assert np.array_equal(score(model_of(experiment), w).is_wrong, (y >= 0.5) != t)
    assert trainer.curves[Curve.WRONG] == [((y >= 0.5) != t).mean()]


def test_a_large_table_is_sampled():
    x = np.random.RandomState(0).randn(20_000, 2)
    experiment = with_model(experiment_of(np.c_[x, x[:, 0] > 0]), "logistic")
    assert model_of(experiment).surface.points_used(2000) < len(x)
    cut = model_of(experiment).surface.losses((1.0, 1.0, 0.0), [0], (np.linspace(1, 2, 2000))[:, None])
    assert cut[0] == pytest.approx(model_of(experiment).network.loss((1.0, 1.0, 0.0)), rel=0.05)


def test_minimum_of_a_parabola_over_calendar_years():
    year = np.arange(2010, 2025)
    experiment = regression(year, year**2, 3 * (year - 2015) ** 2)
    assert model_of(experiment).surface.minimum == pytest.approx((-6 * 2015, 3, 3 * 2015**2), rel=1e-8)


def test_minimum_keeps_a_fixed_offset():
    experiment = regression([1, 2], [3, 4], convention=Convention(fixed_offset=True), start=(0.0, 1.0))
    assert model_of(experiment).surface.minimum == (pytest.approx(8 / 5), 1)


def test_of_many_minima_it_is_the_nearest_to_the_start():
    experiment = regression([1, 2, 3], [2, 4, 6], [5, 10, 15])
    assert model_of(experiment).surface.minimum == pytest.approx((1, 2, 0), abs=1e-9)
    assert model_of(replace(experiment, start=(5.0, 0.0, 0.0))).surface.minimum == pytest.approx(
        (5, 0, 0), abs=1e-9
    )
