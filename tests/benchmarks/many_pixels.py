"""Ten classes on 4,000 pictures of 784 pixels, against scikit-learn."""

import warnings
from dataclasses import replace

from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier

from perceptron_gui.data.dataset import Dataset
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.learning.learner import Outcome
from tests.benchmarks.inputs import large_digits
from tests.benchmarks.measuring import report_faster, side_by_side
from tests.experiments import configured, trained

PICTURES, NETWORK_EPOCHS, BATCH = 4000, 10, 32


def _experiment(x, labels):
    grid = PictureGrid(28, 28, ink=float(x.max()))
    data = Dataset("digits", grid.columns, x, "class", tuple("0123456789"), labels, grid=grid)
    return configured(data, tuple(range(grid.size)), "multiclass", positive=None, automatic=frozenset())


def _afresh(experiment):
    """The data set is new to the trainer each time, so that preparing it is timed too."""
    return lambda: trained(replace(experiment, data=replace(experiment.data)))


def measure():
    shades, digits = large_digits(PICTURES)
    perceptron = _experiment(shades, digits)
    run = trained(perceptron)
    assert run.ending.outcome is Outcome.CONVERGED
    peer = Perceptron(max_iter=len(run) // PICTURES, tol=None, shuffle=False)
    times = side_by_side(_afresh(perceptron), lambda: peer.fit(shades, digits), 3)
    report_faster(f"ten-class perceptron, {peer.max_iter} epochs / scikit-learn", *times, 2)

    options = {"model": "network", "hidden": [32], "activation": "relu", "loss": "cross-entropy"}
    options |= {"batch": BATCH, "rate": 0.05, "epochs": NETWORK_EPOCHS, "order": "listed", "rescale": False}
    x = shades / 255
    network = with_options(_experiment(x, digits), read_options(options))
    assert len(trained(network)) == NETWORK_EPOCHS * PICTURES // BATCH
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "shuffle": False, "n_iter_no_change": NETWORK_EPOCHS}
    peer = MLPClassifier((32,), batch_size=BATCH, learning_rate_init=0.05, max_iter=NETWORK_EPOCHS, **plain)
    with warnings.catch_warnings(action="ignore"):
        times = side_by_side(_afresh(network), lambda: peer.fit(x, digits), 3)
    report_faster("784-32-10 network, batch 32 / scikit-learn", *times, 1.5)
