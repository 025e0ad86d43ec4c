"""Which points each iteration presents."""

import threading
from functools import lru_cache

import numpy as np

from perceptron_gui.base.arrays import Indices, Rows
from perceptron_gui.learning.experiment import Experiment, Order


class Schedule:
    """Epochs and iterations count from 0 here. Picked by hand, each pick is a round of its own."""

    def __init__(self, experiment: Experiment) -> None:
        training = experiment.examples.training
        self._training, self._order, self._seed = training, experiment.order, experiment.seed
        self._picks = np.array(experiment.picks, np.intp)
        self._consecutive = self._order is Order.LISTED and len(training) == len(experiment.data)
        self._shuffle = lru_cache(maxsize=2)(self._shuffled)
        self.by_hand = self._order is Order.PICKED
        points = 1 if self.by_hand else max(len(training), 1)
        self.batch = min(experiment.settings.batch_size or points, points)
        self.per_epoch = -(-points // self.batch)

    def rows(self, epoch: int, first: int, stop: int) -> Rows:
        """The rows of the data that an epoch presents in its iterations `first` to `stop` − 1."""
        places = slice(first * self.batch, stop * self.batch)
        if self._consecutive:
            return places
        if self.by_hand:
            return self._picks[epoch : epoch + 1]
        return (self._training if self._order is Order.LISTED else self._shuffle(epoch))[places]

    def rows_of(self, iteration: int) -> Indices:
        epoch, place = divmod(iteration, self.per_epoch)
        rows = self.rows(epoch, place, place + 1)
        return self._training[rows] if isinstance(rows, slice) else rows

    def _shuffled(self, epoch: int) -> Indices:
        # RandomState's streams are frozen, so saved runs replay. Reseeding is far faster than making one.
        if not hasattr(_this_thread, "random"):
            _this_thread.random = np.random.RandomState()
        random: np.random.RandomState = _this_thread.random
        random.seed([self._seed, epoch])
        return random.permutation(self._training)


_this_thread = threading.local()
