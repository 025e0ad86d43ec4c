"""Decides when a perceptron's run is over."""

from perceptron_gui.learning.experiment import SMALL_TABLE, Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Curve, Ending, Learner, Outcome, State
from perceptron_gui.learning.model import Model, SeparabilityTest
from perceptron_gui.learning.ratios import Ratios
from perceptron_gui.models.error_count import ErrorCount

WORK_WITHOUT_A_LINE = 80_000  # updates of two weights, which take about a tenth of a second
WORK_FOR_AN_AVERAGE = 5000  # which settles much sooner than the best weights turn up


class MistakeStopping(ErrorCount):
    """An epoch without a mistake is the end, and so is one that leads back to earlier weights."""

    def __init__(self, model: Model, learner: Learner) -> None:
        super().__init__(model, learner)
        self.experiment = experiment = model.experiment
        self._is_batch = learner.schedule.batch > 1
        self._repeats_itself = experiment.order is Order.LISTED or self._is_batch
        self._counts_wrong = len(experiment.data.test_rows) > 0 or model.keep is not Keep.LAST
        self._earlier = State(0, 0, 0, learner.start)
        self._epoch_beginning_with = {self._digest(self._earlier): 1}
        self._cycle: Ending | None = None
        self.mistakes = 0  # in the whole run

    def ending(self, epoch: int, state: State) -> Ending | None:
        mistakes, self._earlier = self._mistakes_until(state), state
        self.mistakes += mistakes
        self.curves[Curve.MISTAKES].append(mistakes)
        if self._counts_wrong:
            self.count_wrong_points(state)
        if self.experiment.order is Order.PICKED:
            return None if self._causes_at(state) else Ending(Outcome.CONVERGED)
        if mistakes == 0:
            return Ending(Outcome.CONVERGED)
        if self._repeats_itself and self._cycle is None:
            earlier = self._epoch_beginning_with.setdefault(self._digest(state), epoch + 1)
            if earlier <= epoch:
                self._cycle = Ending(Outcome.CYCLE, repeats=earlier)
        return self._cycle

    def _mistakes_until(self, state: State) -> int:
        return (
            self._causes_at(self._earlier)
            if self._is_batch
            else state.corrections - self._earlier.corrections
        )

    def _causes_at(self, state: State) -> int:
        return len(self.model.causes(self.learner.weights(state), self.experiment.examples.training))

    def _digest(self, state: State) -> bytes:
        return Ratios.of(self.learner.weights(state)).digest


class PerceptronStopping(MistakeStopping):
    def __init__(self, model: Model, learner: Learner, is_separable: SeparabilityTest | None) -> None:
        super().__init__(model, learner)
        self._points = len(self.experiment.examples.training)
        is_large = self._points > SMALL_TABLE and self.experiment.order is not Order.PICKED
        self._is_separable = is_separable if is_large else None

    def is_enough(self, epoch: int, state: State) -> bool:
        """Work is counted and not timed, so that a run is the same on every machine."""
        features = len(self.experiment.terms)
        passes = epoch + (state.corrections / 10 if self.model.keep is Keep.BEST else 0)
        work = self.mistakes * (features + 4) / 6 + passes * self._points * (features + 8) / 500
        enough = WORK_FOR_AN_AVERAGE if self.model.keep is Keep.AUTO else WORK_WITHOUT_A_LINE
        if self._is_separable is None or work <= enough:
            return False
        is_separable, self._is_separable = self._is_separable, None  # it is asked once
        return not is_separable(self.experiment)
