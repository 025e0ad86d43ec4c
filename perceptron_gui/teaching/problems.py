"""Fresh problems with small numbers, for practice and for worksheets."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import Ending, Outcome
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.models.registry import default_settings, model_of

POINTS, EPOCHS, REACH = 4, 3, 3
RATES = (Fraction(1), Fraction(1, 2), Fraction(1, 2), Fraction(2))


def problems(convention: Convention, seed: int) -> Iterator[Experiment]:
    """All different. Each needs two to five updates, and converges within three epochs, the clean one included."""
    random, seen = np.random.RandomState(seed), set()
    while True:
        spots = random.randint(-REACH, REACH + 1, (POINTS, 2))
        labels = random.permutation(POINTS) % 2
        start = tuple(map(Fraction, random.randint(-2, 3, 3).tolist()))
        rate = RATES[random.randint(len(RATES))]
        points = frozenset(map(tuple, spots.tolist()))
        if len(points) < POINTS or points in seen or not any(start[:2]):
            continue
        data = Dataset(
            "Practice", ("x1", "x2"), spots.astype(float), "class", ("A", "B"), labels, builtin="practice"
        )
        experiment = Experiment(
            data, (0, 1), default_settings(), convention=convention, start=start, rate=rate
        )
        run = Trainer(model_of(experiment)).train(POINTS * EPOCHS).run
        if run.ending == Ending(Outcome.CONVERGED) and 2 <= run.history.newest.updates <= 5:
            seen.add(points)
            yield experiment
