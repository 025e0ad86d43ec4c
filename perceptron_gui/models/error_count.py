"""The share of wrong points after each epoch."""

import numpy as np

from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Curve, Ending, Learner, State, Stopping
from perceptron_gui.learning.model import Model


class ErrorCount(Stopping):
    """It leaves the run to its limit."""

    def __init__(self, model: Model, learner: Learner) -> None:
        super().__init__()
        self.model, self.learner = model, learner

    def ending(self, epoch: int, state: State) -> Ending | None:
        self.count_wrong_points(state)
        return None

    def count_wrong_points(self, state: State) -> None:
        test_rows, wrong = (
            self.model.experiment.data.test_rows,
            self.model.wrong_points(self.learner.kept(state)),
        )
        in_test, training = int(np.count_nonzero(wrong[test_rows])), len(wrong) - len(test_rows)
        self.curves[Curve.WRONG].append((int(np.count_nonzero(wrong)) - in_test) / training)
        if len(test_rows):
            self.curves[Curve.TEST_WRONG].append(in_test / len(test_rows))
        if self.model.keep is not Keep.LAST:
            self.curves[Curve.LAST_WRONG].append(
                self.model.wrong_count(self.learner.weights(state)) / training
            )
