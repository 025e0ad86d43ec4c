"""Defaults of the perceptron rules for a large table. It is seldom free of noise, so the last weights are luck."""

from dataclasses import replace

import numpy as np

from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Ending, Outcome
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.trainer import Trainer

# A table that the plain rule learns within both of these keeps the numbers of its textbook.
TEXTBOOK_EPOCHS, TEXTBOOK_UPDATES = 60, 2000
LONG_STRETCH = 10  # points of one class in a row, on average, in a table that is sorted by class


def is_learned_quickly(model: type[Model], experiment: Experiment) -> bool:
    plain = model.settings_type()  # no variant of the rule has a say
    trainer = Trainer(model(replace(experiment, settings=plain, order=Order.LISTED, epochs=TEXTBOOK_EPOCHS)))
    while not trainer.halted and trainer.run.history.newest.updates <= TEXTBOOK_UPDATES:
        trainer.train(len(trainer) + TEXTBOOK_UPDATES)
    return trainer.run.ending == Ending(Outcome.CONVERGED)


def is_sorted_by_class(experiment: Experiment) -> bool:
    labels = experiment.data.labels
    return bool(LONG_STRETCH * np.count_nonzero(np.diff(labels)) < len(labels))


def averaging(experiment: Experiment, shuffles: bool) -> Experiment:
    settings = experiment.settings.changed(keep=Keep.AUTO)
    return replace(experiment, settings=settings, order=Order.SHUFFLED if shuffles else Order.LISTED)
