import json
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from perceptron_gui.cli import main
from perceptron_gui.models.descent.losses import Loss
from tests.experiments import experiment_of, trained

X = np.random.RandomState(0).randn(30, 3).round(2)
T = (X @ [2, -1, 0] + 3 + np.random.RandomState(1).randn(30) / 3).round(2)


def train(capsys, *arguments):
    assert main(["train", *arguments, "--format=json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.fixture
def table(tmp_path):
    np.savetxt(tmp_path / "table.csv", np.c_[X, T], "%g", ",", header="a,b,c,t", comments="")
    return str(tmp_path / "table.csv")


@pytest.mark.parametrize(("loss", "factor"), [("half-mean", 1 / 30), ("half-sum", 1), ("mean", 2 / 30)])
def test_ridge_regression_reaches_its_closed_form(table, capsys, loss, factor):
    result, x = train(capsys, table, "--model=linear", f"--loss={loss}", "--l2=0.7"), np.c_[X, np.ones(30)]
    w = np.linalg.solve(factor * x.T @ x + 0.7 * np.diag([1, 1, 1, 0]), factor * x.T @ T)
    assert result["outcome"] == "converged"
    assert [*result["weights"], result["bias"]] == pytest.approx(w, abs=1e-4)
    assert result["loss"] == pytest.approx(factor / 2 * np.square(T - x @ w).sum() + 0.35 * w[:3] @ w[:3])


def test_an_l1_penalty_comes_close_to_the_lasso(table, capsys):
    result = train(capsys, table, "--model=linear", "--loss=half-mean", "--l1=0.2", "--rate=0.02")
    assert result["outcome"] == "converged"
    assert result["weights"] == pytest.approx(Lasso(0.2).fit(X, T).coef_, abs=0.01)


@pytest.mark.parametrize(("l1", "l2"), [("0.3", "0"), ("0", "0.7"), ("0.3", "0.7")])
@pytest.mark.parametrize("loss", [Loss.HALF_MEAN, Loss.SUM])
@pytest.mark.parametrize("model", ["adaline", "logistic", "network"])
def test_a_step_follows_the_numeric_gradient(model, loss, l1, l2):
    shape, count = ({"hidden": (2,)}, 11) if model == "network" else ({}, 4)
    w = np.random.RandomState(2).uniform(-1, 1, count)
    options = {"loss": loss, "l1": Fraction(l1), "l2": Fraction(l2), "rate": Fraction(1, 100), "epochs": 1}
    run = trained(experiment_of(np.c_[X, T > 3], model=model, start=tuple(w.tolist()), **options, **shape))
    loss_at, surface = run.model.network.loss, run.model.surface
    slopes = np.array([(loss_at(w + nudge) - loss_at(w - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(count)])
    assert 100 * (w - run.last_step.after) == pytest.approx(slopes, abs=1e-6)
    assert surface.gradient(w) == pytest.approx(slopes, abs=1e-6)
    assert surface.losses(w, [0], w[None, :1])[0] == pytest.approx(loss_at(w))


def test_a_high_power_overfits_the_hill_and_the_penalty_cures_it(capsys):
    sixth = "--features=x,x^2,x^3,x^4,x^5,x^6"
    square, high = train(capsys, "hill", "--features=x,x^2"), train(capsys, "hill", sixth)
    assert high["loss"] < square["loss"] / 2
    assert high["test_loss"] > 5 * square["test_loss"]
    assert train(capsys, "hill", sixth, "--l2=0.1")["test_loss"] < 2 * square["test_loss"]


def test_the_pocket_and_the_average_beat_the_last_weights_on_the_plums(capsys):
    last, *kept = (train(capsys, "plums", f"--keep={keep}") for keep in ("last", "best", "average"))
    assert all(2 * each[key] < last[key] for each in kept for key in ("wrong", "test_wrong"))


NATURAL = (X * [10, 0.01, 300] + [170, 0.05, 4000]).round(5)


@pytest.fixture
def natural(tmp_path):
    np.savetxt(tmp_path / "natural.csv", np.c_[NATURAL, 50 * T], "%g", ",", header="a,b,c,t", comments="")
    return str(tmp_path / "natural.csv")


@pytest.mark.parametrize(("loss", "factor"), [("half-mean", 1 / 30), ("half-sum", 1)])
def test_rescaling_does_not_move_the_ridge(natural, capsys, loss, factor):
    result = train(capsys, natural, "--model=linear", f"--loss={loss}", "--l2=0.7")
    ridge = Ridge(0.7 / factor).fit(NATURAL, 50 * T)
    assert "rescaling" in result
    assert result["outcome"] == "converged"
    assert result["epochs"] < 500
    assert result["weights"] == pytest.approx(ridge.coef_, abs=1e-3)
    squares = np.square(50 * T - ridge.predict(NATURAL)).sum()
    assert result["loss"] == pytest.approx(factor / 2 * squares + 0.35 * ridge.coef_ @ ridge.coef_)


def test_a_rescaled_networks_loss_follows_from_the_weights_that_it_gives(natural, capsys):
    options = "--model=network", "--numeric-target", "--l2=0.7", "--l1=0.2", "--epochs=20"
    result = train(capsys, natural, *options)
    (first, last), biases = map(np.array, result["weights"]), result["bias"]
    y = np.tanh(NATURAL @ first.T + biases[0]) @ last[0] + biases[1]
    w = np.r_[first.ravel(), last[0]]
    assert result["rescaling"]["targets"]
    assert result["loss"] == pytest.approx(np.square(50 * T - y).mean() + 0.35 * w @ w + 0.2 * abs(w).sum())
