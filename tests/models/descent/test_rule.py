"""Gradient descent against published examples, numeric slopes and exact solvers."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning import history
from perceptron_gui.learning.convention import Coding, Convention, Tie
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Curve, Outcome
from perceptron_gui.learning.scaling import in_raw_units, scales_differ
from perceptron_gui.models.descent.activations import ACTIVATIONS
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.registry import MODELS, model_of
from perceptron_gui.models.revise import with_model
from tests.experiments import AND, XOR, configured, experiment_of, trained, trainer_of

FIVE = [(1, 1), (2, 3), (4, 3), (3, 2), (5, 5)]
YEARS = [(2012, 4100), (2014, 7300), (2016, 9000), (2018, 13500), (2020, 16800), (2022, 22000)]


def fitting(rows, outputs=1, model="linear", **settings):
    """The last columns are numeric targets."""
    values = np.array(rows, float)
    columns = tuple(range(values.shape[1]))
    data = Dataset("test", tuple(map(str, columns)), values)
    return configured(data, columns[:-outputs], targets=columns[-outputs:], model=model, **settings)


def tuned(experiment):
    return replace(experiment, rate=model_of(experiment).stable_rate())


def xor_network(seed, **settings):
    experiment = with_model(experiment_of(XOR, seed=seed), "network")
    experiment = replace(experiment, start=(), settings=replace(experiment.settings, **settings))
    return tuned(replace(experiment, start=model_of(experiment).random_start(seed)))


def overlapping(points=40):
    random = np.random.RandomState(0)
    x = random.randn(points, 2)
    return np.c_[x, x[:, 0] + random.randn(points) > 0]


def lstsq(rows):
    rows = np.array(rows, float)
    return np.linalg.lstsq(np.c_[rows[:, :-1], np.ones(len(rows))], rows[:, -1])[0]


def test_brownlee_regression():
    """J. Brownlee, Machine Learning Mastery, linear regression by gradient descent."""
    trainer = trained(fitting(FIVE, batch=1, rate=0.01, epochs=4))
    assert len(trainer.history) == 20
    assert trainer.last_step.after == pytest.approx((0.7904386102, 0.230897491), abs=1e-9)


def test_goodfellow_xor():
    """Goodfellow, Bengio and Courville, Deep Learning, section 6.1."""
    weights = (1, 1, 0, 1, 1, -1, 1, -2, 0)
    experiment = experiment_of(XOR, model="network", hidden=(2,), activation="relu", start=weights)
    assert model_of(experiment).network.loss(weights) == 0
    assert not model_of(experiment).wrong_points(weights).any()
    trainer = trained(experiment)
    assert (trainer.ending.outcome, trainer.last_step.updates) == (Outcome.CONVERGED, 0)


def test_mazur_backpropagation():
    """M. Mazur, A Step by Step Backpropagation Example. Its biases are not learned."""
    experiment = fitting(
        [(0.05, 0.1, 0.01, 0.99)],
        outputs=2,
        model="network",
        batch=1,
        hidden=(2,),
        activation="sigmoid",
        output="sigmoid",
        convention=Convention(fixed_offset=True),
        start=(0.15, 0.2, 0.35, 0.25, 0.3, 0.35, 0.4, 0.45, 0.6, 0.5, 0.55, 0.6),
        rate=0.5,
        epochs=1,
    )
    hidden = (0.149780716, 0.19956143, 0.35, 0.24975114, 0.29950229, 0.35)
    output = (0.35891648, 0.408666186, 0.6, 0.51130127, 0.561370121, 0.6)
    assert trained(experiment).last_step.after == pytest.approx(hidden + output, abs=1e-8)


def test_voting_adaline():
    """aimat.dk, the note on perceptrons (4 decimals)."""
    rows = [(2, 1, 1), (-1, 1, -1), (-1, -1, -1), (1, 1, 1), (2, 2, 1), (-2, -1, -1)]
    convention = Convention(coding=Coding.PLUS_MINUS)
    experiment = experiment_of(
        rows, model="adaline", convention=convention, start=(0.5,) * 3, rate=0.05, epochs=150
    )
    assert trained(experiment).last_step.after == pytest.approx((0.641, -0.0598, -0.0769), abs=5e-5)


def test_regression_diverges_just_above_the_stable_rates():
    """Computed: rates below 0.001426 are stable here."""
    experiment = fitting([(10, 1), (20, 2), (30, 3)])
    assert model_of(experiment).stable_rate() == Fraction("0.0007")
    for rate in (0.01, 0.00143):
        assert trained(replace(experiment, rate=rate)).ending.outcome is Outcome.DIVERGED
    assert trained(replace(experiment, rate=0.00142, epochs=500)).ending.outcome is Outcome.LIMIT


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    ("output", "loss"),
    [(f, loss) for f in ACTIVATIONS for loss in Loss if f == "sigmoid" or loss is not Loss.CROSS_ENTROPY],
)
def test_gradient_is_the_numeric_slope(activation, output, loss):
    random = np.random.RandomState(3)
    experiment = fitting(
        random.rand(6, 4), 2, "network", loss=loss, hidden=(4, 3), activation=activation, output=output
    )
    w = random.uniform(-0.6, 1, experiment.weight_count)
    numeric = [
        (model_of(experiment).network.loss(w + h) - model_of(experiment).network.loss(w - h)) / 2e-6
        for h in 1e-6 * np.eye(len(w))
    ]
    worked = model_of(experiment).network.work_out(w, np.arange(6))
    assert np.any(worked.gradient[0])
    assert np.concatenate(worked.gradient, axis=None) == pytest.approx(numeric, rel=1e-6, abs=1e-7)
    for by_activation, slope, delta in zip(
        worked.by_activation, worked.derivatives, worked.deltas, strict=True
    ):
        assert by_activation * slope == pytest.approx(delta)


@pytest.mark.parametrize("loss", [Loss.HALF_SUM, Loss.SUM, Loss.MEAN])
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_regression_ends_at_lstsq_in_any_unit(loss, unit):
    rows = np.array(FIVE) * [1, unit]
    trainer = trained(tuned(fitting(rows, loss=loss)))
    assert trainer.ending.outcome is Outcome.CONVERGED
    assert trainer.last_step.after == pytest.approx(lstsq(rows), rel=1e-5, abs=0)


@pytest.mark.parametrize("order", [Order.LISTED, Order.SHUFFLED])
def test_small_batches_settle_beside_the_minimum(order):
    rows = overlapping()
    experiment = tuned(fitting(rows, batch=4, order=order))
    trainer = trained(experiment)
    assert trainer.ending.outcome is Outcome.CONVERGED
    assert trainer.curves[Curve.LOSS][-1] < 1.02 * model_of(experiment).network.loss(lstsq(rows))


@pytest.mark.parametrize(("batch", "order"), [(None, Order.LISTED), (2, Order.LISTED), (2, Order.SHUFFLED)])
def test_a_crawl_is_not_settling(batch, order):
    experiment = tuned(fitting(YEARS, batch=batch, order=order, epochs=1000))
    assert trained(experiment).ending.outcome is Outcome.LIMIT


def test_standardising_ends_the_crawl():
    assert scales_differ(fitting(YEARS))
    assert not scales_differ(fitting(FIVE))
    experiment = tuned(fitting(YEARS, standardise=True))
    trainer = trained(experiment)
    assert trainer.ending.outcome is Outcome.CONVERGED
    assert in_raw_units(experiment, trainer.last_step.after) == pytest.approx(lstsq(YEARS), rel=1e-5)


@pytest.mark.filterwarnings("ignore::FutureWarning")  # scikit-learn 1.10 deprecates C, which 1.9 still needs
def test_logistic_neuron_ends_where_scikit_learn_does():
    rows = overlapping()
    trainer = trained(with_model(experiment_of(rows), "logistic"))
    reference = LogisticRegression(C=1e12, tol=1e-10).fit(rows[:, :2], rows[:, 2])
    assert trainer.ending.outcome is Outcome.CONVERGED
    assert trainer.last_step.after == pytest.approx([*reference.coef_[0], *reference.intercept_], abs=1e-5)


def test_seeking_stepping_and_finishing_agree_bit_for_bit(monkeypatch):
    monkeypatch.setattr(history, "CHECKPOINT_BYTES", 0)
    experiment = experiment_of(
        overlapping(), model="network", batch=7, hidden=(4, 2), order=Order.SHUFFLED, rate=0.05
    )
    experiment = replace(
        experiment, data=experiment.data.split(0.25, 0), start=model_of(experiment).random_start(1), epochs=30
    )
    stepped, finished, steps = trainer_of(experiment), trained(experiment), []
    while not stepped.halted:
        stepped.train(len(steps) + 1)
        steps.append(stepped.run.last_step)
    assert stepped.run.curves == finished.curves
    assert set(finished.curves) == set(Curve) - {Curve.MISTAKES, Curve.LAST_WRONG}
    numbers = np.random.RandomState(0).permutation(len(steps)).tolist()
    with ThreadPoolExecutor(2) as threads:
        sought = list(threads.map(lambda number: finished.history.step(number + 1), numbers))
    for number, step in zip(numbers, sought, strict=True):
        assert step.after == steps[number].after
        assert not experiment.data.is_test[step.rows].any()
        shown = np.concatenate(
            model_of(experiment).network.work_out(step.before, step.rows).gradient, axis=None
        )
        assert tuple(step.before - 0.05 * shown) == step.after


def test_default_network_learns_xor_from_98_of_100_seeds():
    solved = 0
    for seed in range(100):
        trainer = trained(with_model(experiment_of(XOR, seed=seed, epochs=2000), "network"))
        solved += trainer.ending.outcome is Outcome.CONVERGED and trainer.curves[Curve.WRONG][-1] == 0
    assert solved >= 98


def test_default_network_learns_three_iris_species():
    iris = load_iris()
    data = Dataset("iris", tuple("abcd"), iris.data, "species", tuple(iris.target_names), iris.target)
    experiment = with_model(configured(data, (0, 1, 2, 3), positive=None), "network")
    assert model_of(experiment).wrong_points(trained(experiment).last_step.after).mean() <= 0.04


def test_stuck_is_a_dead_end_and_not_a_small_rate():
    assert trained(xor_network(1, hidden=(2,))).ending.outcome is Outcome.CONVERGED
    assert trained(xor_network(2, hidden=(2,))).ending.outcome is Outcome.STUCK
    assert trained(replace(xor_network(1), start=())).ending.outcome is Outcome.STUCK
    assert trained(replace(xor_network(1), rate=1e-9, epochs=300)).ending.outcome is Outcome.LIMIT


@pytest.mark.parametrize("rate", [3, 1e30, 1e308])
@pytest.mark.parametrize("hidden", [(), (3,) * 6])
def test_a_diverged_run_keeps_finite_steps(rate, hidden):
    rows = np.random.RandomState(0).rand(500, 3) * 10
    experiment = fitting(rows, 1, "network", batch=1, hidden=hidden, activation="linear")
    experiment = replace(experiment, start=model_of(experiment).random_start(0), rate=rate)
    trainer = trained(experiment)
    assert trainer.ending.outcome is Outcome.DIVERGED
    assert len(trainer.history) < 10
    weights = trainer.last_step.after
    assert np.isfinite(
        np.concatenate(model_of(experiment).network.work_out(weights, slice(None)).gradient, axis=None)
    ).all()
    assert np.isfinite(
        model_of(experiment).network.signals(weights, np.array([[1e300, -1e300]])).outputs
    ).all()


def test_a_perfect_start_can_diverge_too():
    experiment = fitting([(0.1, 0.3), (0.7, 2.1), (1.1, 3.3)], start=(3.0, 0.0), rate=1e20)
    trainer = trained(replace(experiment, settings=replace(experiment.settings, batch=1)))
    assert trainer.ending.outcome is Outcome.DIVERGED


def test_cross_entropy_survives_saturation():
    experiment = with_model(experiment_of(AND), "logistic")
    worked = model_of(experiment).network.work_out((0.0, 0.0, 1e4), slice(None))
    assert worked.loss == 7500
    assert np.isfinite(worked.by_activation[-1]).all()


@pytest.mark.parametrize(
    ("output", "coding", "low"),
    [("linear", "01", 0), ("linear", "pm1", -1), ("sigmoid", "pm1", 0), ("tanh", "01", -1)],
)
def test_classes_are_coded_to_suit_the_output(output, coding, low):
    convention = Convention(coding=Coding(coding), tie=Tie.MISTAKE)
    experiment = experiment_of(AND, model="network", convention=convention, output=output)
    assert model_of(experiment).network.points.all.t.ravel().tolist() == [low, low, low, 1]
    cut = (low + 1) / 2
    assert model_of(experiment).network.classes_from(np.array([[cut - 1e-9], [cut]])).tolist() == [0, 1]


@pytest.mark.parametrize("model", [model for model in MODELS if model != "perceptron"])
@pytest.mark.parametrize("rows", [np.zeros((0, 3)), [(0, 0, 0), (0, 0, 1)], [(1e-300, 0, 0), (0, 1e99, 1)]])
@pytest.mark.parametrize("fixed", [False, True])
def test_awkward_data_gives_no_warning(model, rows, fixed):
    experiment = experiment_of(rows, epochs=100, convention=Convention(fixed_offset=fixed))
    scales_differ(experiment)
    assert all(np.isfinite(curve).all() for curve in trained(with_model(experiment, model)).curves.values())


@pytest.mark.parametrize(
    ("experiment", "words"),
    [
        (fitting(FIVE, order=Order.PICKED), "picked by hand"),
        (fitting(FIVE, loss=Loss.CROSS_ENTROPY), "sigmoid output"),
        (fitting(FIVE, model="logistic", loss=Loss.CROSS_ENTROPY), "from 0 to 1"),
        (fitting([(1e200, 1), (2, 3)]), "numbers are too large"),
        (fitting(FIVE, start=(1e200, 0)), "weights are too large"),
    ],
)
def test_refusals(experiment, words):
    with pytest.raises(Problem, match=words):
        trainer_of(experiment)
