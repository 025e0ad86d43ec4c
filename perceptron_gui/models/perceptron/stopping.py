"""Decides when a perceptron's run is over."""

from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Curve, Ending, Outcome, State
from perceptron_gui.learning.model import SeparabilityTest
from perceptron_gui.models.threshold_unit import ErrorCount, ThresholdUnit, WholeWeights

SMALL_TABLE = 100  # points. So few run until their cycle shows
WORK_WITHOUT_A_LINE = 80_000  # updates of two weights, which take about a tenth of a second


class PerceptronStopping(ErrorCount):
    def __init__(
        self, model: ThresholdUnit, start: WholeWeights, is_separable: SeparabilityTest | None
    ) -> None:
        super().__init__(model)
        self._experiment = experiment = model.experiment
        is_large = len(experiment.examples.training) > SMALL_TABLE and experiment.order is not Order.PICKED
        self._is_separable = is_separable if is_large else None
        self._epoch_beginning_with = {start: 1}
        self._cycle: Ending | None = None
        self._earlier_mistakes = 0

    def ending(self, epoch: int, state: State) -> Ending | None:
        order = self._experiment.order
        mistakes, self._earlier_mistakes = state.corrections - self._earlier_mistakes, state.corrections
        self.curves[Curve.MISTAKES].append(mistakes)
        if order is Order.PICKED:
            return None if self.count_wrong_points(state) else Ending(Outcome.CONVERGED)
        if len(self._experiment.data.test_rows):
            self.count_wrong_points(state)
        if mistakes == 0:
            return Ending(Outcome.CONVERGED)
        if order is Order.LISTED and self._cycle is None:
            earlier = self._epoch_beginning_with.setdefault(state.memory, epoch + 1)
            if earlier <= epoch:
                self._cycle = Ending(Outcome.CYCLE, repeats=earlier)
        return self._cycle

    def is_enough(self, epoch: int, state: State) -> bool:
        """Work is counted and not timed, so that a run is the same on every machine."""
        features = len(self._experiment.terms)
        work = state.corrections * (features + 4) / 6 + state.iterations * (features + 8) / 500
        if self._is_separable is None or work <= WORK_WITHOUT_A_LINE:
            return False
        is_separable, self._is_separable = self._is_separable, None  # it is asked once
        return not is_separable(self._experiment)
