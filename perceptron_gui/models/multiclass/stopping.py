"""Ends a run that nobody has set a limit for, once more epochs are unlikely to help."""

from perceptron_gui.learning.experiment import SMALL_TABLE, Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Curve, State
from perceptron_gui.models.perceptron.stopping import MistakeStopping

# Work is counted and not timed, so that a run is the same on every machine. Its unit is about a microsecond.
SOME_WORK, MOST_WORK = 150_000, 800_000
PROGRESS = 0.7  # the fewest mistakes in the later half of the epochs, against those in the earlier half


class MulticlassStopping(MistakeStopping):
    def is_enough(self, epoch: int, state: State) -> bool:
        points, weights = len(self.experiment.examples.training), self.experiment.weight_count
        passes = epoch + {Keep.LAST: 0, Keep.BEST: state.corrections}.get(self.model.keep, 2 * epoch)
        work = state.corrections * (15 + weights / 200) + passes * (30 + points * (weights + 200) / 10_000)
        if work < SOME_WORK or self.experiment.order is Order.PICKED:
            return False
        return work > MOST_WORK or (points > SMALL_TABLE and not self._is_improving(epoch))

    def _is_improving(self, epoch: int) -> bool:
        mistakes = self.curves[Curve.MISTAKES]
        return epoch < 2 or min(mistakes[epoch // 2 :]) < PROGRESS * min(mistakes[: epoch // 2])
