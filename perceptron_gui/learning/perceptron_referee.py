"""Decides when a perceptron's run is over."""

from collections import defaultdict

from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.learner import Curve, Ending, Outcome, State
from perceptron_gui.learning.signed import signed_points


class PerceptronReferee:
    def __init__(self, experiment: Experiment, start: tuple[int, ...]) -> None:
        self._experiment, self._points = experiment, signed_points(experiment)
        self._epoch_beginning_with = {start: 1}
        self._cycle: Ending | None = None
        self._earlier_mistakes = 0
        self.curves: dict[Curve, list[float]] = defaultdict(list)

    def judge(self, epoch: int, state: State) -> Ending | None:
        order = self._experiment.order
        mistakes = state.corrections - self._earlier_mistakes
        self._earlier_mistakes = state.corrections
        self.curves[Curve.MISTAKES].append(mistakes)
        if order is Order.PICKED:
            return None if self._note_wrong_points(state) else Ending(Outcome.CONVERGED)
        if len(self._experiment.data.test_rows):
            self._note_wrong_points(state)
        if mistakes == 0:
            return Ending(Outcome.CONVERGED)
        if order is Order.LISTED and self._cycle is None:
            earlier = self._epoch_beginning_with.setdefault(state.weights, epoch + 1)
            if earlier <= epoch:
                self._cycle = Ending(Outcome.CYCLE, repeats=earlier)
        return self._cycle

    def _note_wrong_points(self, state: State) -> int:
        """Returns how many training points are wrong."""
        test_rows = self._experiment.data.test_rows
        wrong = self._points.wrong(state.weights, self._experiment.convention)
        in_test = int(wrong[test_rows].sum())
        in_training = int(wrong.sum()) - in_test
        self.curves[Curve.WRONG].append(in_training / (len(wrong) - len(test_rows)))
        if len(test_rows):
            self.curves[Curve.TEST_WRONG].append(in_test / len(test_rows))
        return in_training
