from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.models.descent import stopping
from tests.experiments import trained


def test_a_run_without_a_set_limit_ends_even_with_a_poor_fit(monkeypatch):
    spiral = builtin_document("spiral").experiment
    monkeypatch.setattr(stopping, "MOST_WORK", 30 * len(spiral.data) * spiral.weight_count)
    run = trained(spiral)
    assert (run.ending.outcome, run.last_step.epoch) == (Outcome.LIMIT, 30)
