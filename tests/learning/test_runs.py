"""Several runs on one timeline."""

import pytest

from perceptron_gui.learning.runs import Trainers
from tests.experiments import experiment_of, trainer_of

XOR = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]


@pytest.mark.timeout(10)
def test_a_run_that_cannot_begin_is_not_told_to_go_on_for_ever():
    one_class = experiment_of([(0, 0, 1), (0, 1, 1)], epochs=0)
    runs = Trainers([trainer_of(one_class)]).reach(5).runs
    assert (runs.length, runs.can_go_on) == (0, False)


def test_a_position_shows_the_same_iterations_however_far_the_runs_went_afterwards():
    def trainers():
        return Trainers(trainer_of(experiment_of(XOR, epochs=epochs)) for epochs in (0, 1, 3, 50))

    far = trainers().reach(90).runs
    assert far.length == 90
    for position in range(91):
        lengths = [len(run) for run in trainers().reach(position).runs.each]
        assert [far.iteration(index, position) for index in range(4)] == lengths
