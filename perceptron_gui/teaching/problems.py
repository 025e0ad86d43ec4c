"""Fresh problems with small numbers, for practice and for worksheets."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import N_
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import Ending, Outcome, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.models.registry import default_settings, model_of

POINTS, EPOCHS, UPDATES = 4, 3, 3
LOOK_AHEAD = 200  # iterations, for one that is worth practising


@dataclass(frozen=True)
class Level:
    title: str
    inputs: tuple[int, int]  # the lowest and the highest
    rate: Fraction
    weight_unit: Fraction  # the start weights are whole multiples of it
    largest_multiple: int
    shows_rules: bool


LEVELS = {
    1: Level(N_("Level 1: whole numbers"), (0, 4), Fraction(1), Fraction(1), 3, shows_rules=True),
    2: Level(N_("Level 2: signs and halves"), (-3, 3), Fraction(1, 2), Fraction(1), 2, shows_rules=True),
    3: Level(N_("Level 3: tenths"), (-6, 6), Fraction(1, 10), Fraction(1, 10), 9, shows_rules=False),
}
USUAL_LEVEL = 2  # of worksheets


def is_real_update(model: Model, step: Step) -> bool:
    """The weights change, and not merely because of how a tie is settled."""
    if not step.updated or not any(step.before):
        return False
    if len(step.rows) > 1:
        return True
    x = model.experiment.examples.exactly(int(step.rows[0]))
    if model.has_class_weights:
        sums = list(model.class_sums(step.before, x))
        return sums.count(max(sums)) == 1
    return sum(exact(weight) * each for weight, each in zip(step.before, (*x, Fraction(1)), strict=True)) != 0


def next_real_update(experiment: Experiment, done: int) -> int:
    """The iteration after `done` that practice opens with. Where no real update is near, that is the next."""
    if done > LOOK_AHEAD:
        return done + 1
    run = Trainer(model_of(experiment)).train(done + LOOK_AHEAD).run
    later = range(done + 1, len(run) + 1)
    return next((number for number in later if is_real_update(run.model, run.history.step(number))), done + 1)


def problems(convention: Convention, seed: int, level: int = USUAL_LEVEL) -> Iterator[Experiment]:
    """All different, and of equal work: three updates, the first at once, and then a third epoch without any."""
    random, seen, kind = np.random.RandomState(seed), set(), LEVELS[level]
    while True:
        spots = random.randint(kind.inputs[0], kind.inputs[1] + 1, (POINTS, 2))
        labels = random.permutation(POINTS) % 2
        multiples = random.randint(-kind.largest_multiple, kind.largest_multiple + 1, 3)
        points, first_sum = frozenset(map(tuple, spots.tolist())), spots[0] @ multiples[:2] + multiples[2]
        is_first_wrong = first_sum < 0 if labels[0] else first_sum > 0
        if (
            len(points) < POINTS
            or points in seen
            or not (is_first_wrong and multiples[:2].any() and spots[0].all())
        ):
            continue
        data = Dataset(
            "Practice", ("x1", "x2"), spots.astype(float), "class", ("A", "B"), labels, builtin="practice"
        )
        start = tuple(kind.weight_unit * multiple for multiple in multiples.tolist())
        experiment = Experiment(
            data, (0, 1), default_settings(), convention=convention, start=start, rate=kind.rate
        )
        run = Trainer(model_of(experiment)).train(POINTS * EPOCHS).run
        if (run.ending, len(run), run.history.newest.updates) == (
            Ending(Outcome.CONVERGED),
            POINTS * EPOCHS,
            UPDATES,
        ):
            seen.add(points)
            yield experiment
