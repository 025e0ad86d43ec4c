from dataclasses import replace

from perceptron_gui.models.registry import model_of
from perceptron_gui.teaching.comparison import differences
from tests.experiments import AND, experiment_of


def between(*experiments):
    return dict(differences(list(map(model_of, experiments))))


def test_starts_differ_even_where_their_abridged_lists_do_not():
    first, second = (experiment_of([(1, 2, 3, 4, 5, 1)], start=(1, 1, 1, 1, 1, bias)) for bias in (1, 2))
    assert between(first, second, first)["Start weights"] == [
        "(1, 1, 1, 1 …)",
        "(1, 1, 1, 1 …)′",
        "(1, 1, 1, 1 …)",
    ]


def test_zero_weights_are_the_same_start_for_any_model():
    assert "Start weights" not in between(experiment_of(AND), experiment_of([(1, 0)]))


def test_other_test_points_are_a_difference():
    experiment = experiment_of(AND)
    assert between(experiment, replace(experiment, data=experiment.data.split(0.25, 0))) == {
        "Points": ["4", "4′"]
    }
