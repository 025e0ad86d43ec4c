"""A 2-4-2-1 tanh network on 250 points: against scikit-learn, and live in the window."""

import time
import warnings
from dataclasses import replace
from itertools import product

from sklearn.neural_network import MLPClassifier

from perceptron_gui.data.dataset import Recipe
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.experiment import Order
from perceptron_gui.playback.player import FULL_SPEED
from tests.benchmarks.measuring import report_faster, report_figure, side_by_side
from tests.benchmarks.windows import Frames, opened
from tests.experiments import trained

POINTS = 250
ORDERS = (
    ("default orders", Order.LISTED, True),
    ("both shuffled", Order.SHUFFLED, True),
    ("both as listed", Order.LISTED, False),
)


def _experiment(batch, epochs):
    """The spiral is beyond this network, and the rate is small, so no run ends early."""
    data = catalogue()["spiral"].dataset(Recipe("spiral", POINTS, 0.05, 1))
    options = read_options({"hidden": [4, 2], "batch": batch, "rate": 0.003, "epochs": epochs})
    return with_options(replace(builtin_document("spiral").experiment, data=data), options)


def measure():
    for (name, order, peer_shuffles), (batch, epochs) in product(ORDERS, ((1, 10), (10, 60), (POINTS, 400))):
        experiment = replace(_experiment(batch, epochs), order=order)
        assert len(trained(experiment).history) == epochs * POINTS // batch
        settings = {
            "solver": "sgd",
            "momentum": 0,
            "alpha": 0,
            "n_iter_no_change": epochs,
            "max_iter": epochs,
            "shuffle": peer_shuffles,
        }
        peer = MLPClassifier((4, 2), "tanh", batch_size=batch, learning_rate_init=0.003, **settings)
        with warnings.catch_warnings(action="ignore"):
            times = side_by_side(
                lambda e=experiment: trained(e),
                lambda p=peer, d=experiment.data: p.fit(d.values, d.labels),
                3,
            )
        target = 3 if name == "default orders" else None
        report_faster(f"2-4-2-1 network, batch {batch}, {name} / scikit-learn", *times, target)

    with opened() as lab:
        frames = Frames(lab)
        lab.load(_experiment(10, 10**6))
        lab.session.choose_speed(FULL_SPEED)
        began = time.perf_counter()
        lab.tap("Space")
        painted = len(frames.during(3))
        seconds = time.perf_counter() - began
        epochs, rate = lab.frame.step.epoch / seconds, painted / seconds
        report_figure(
            "that network live, batch 10: epochs a second", f"{epochs:.0f}", "≥ 1,000", epochs >= 1000
        )
        report_figure("that network live: frames a second", f"{rate:.0f}", "≥ 60", rate >= 60)
