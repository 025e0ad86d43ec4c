from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.features import Term, parse_features
from tests.experiments import experiment_of, trained


def split_experiment(seed=0):
    experiment = experiment_of([(n, n % 7, n % 4 == 0) for n in range(40)], epochs=3)
    return replace(experiment, data=experiment.data.split(0.3, seed))


def test_the_split_is_seeded_and_stratified():
    data = split_experiment().data
    assert np.bincount(data.labels[data.test_rows]).tolist() == [9, 3]
    assert (
        data.test_rows.tolist()
        == split_experiment().data.test_rows.tolist()
        != split_experiment(1).data.test_rows.tolist()
    )


def test_test_points_are_never_trained_on():
    experiment = split_experiment()
    alone = replace(experiment, data=experiment.data.keeping(~experiment.data.is_test))
    assert trained(experiment).last_step.after == trained(alone).last_step.after


def test_points_keep_their_set_and_their_fractions_through_edits():
    data = split_experiment().data
    tested = set(data.values[data.test_rows, 0]) - {0}
    edited = data.with_point(40, (Fraction(2, 3), 1), 1).keeping(np.arange(41) != 0)
    assert set(edited.values[edited.test_rows, 0]) == tested
    assert edited.point(39) == (Fraction(2, 3), 1)


def test_features():
    assert parse_features("B^2, c, b*c, sin(b), b²·c", ["b", "c"]) == (
        Term((0, 0)),
        Term((1,)),
        Term((0, 1)),
        Term((0,), sine=True),
        Term((0, 0, 1)),
    )


@given(st.text("bc^*(), sin0123456789-²._") | st.text())
def test_damaged_features_and_numbers_raise_only_our_own_error(text):
    for parse, kind in (
        (lambda: parse_features(text, ["b", "c"]), tuple),
        (lambda: parse_number(text), Fraction),
    ):
        try:
            result = parse()
        except Problem:
            continue
        assert isinstance(result, kind)


@pytest.mark.parametrize(
    ("text", "number"), [("0,5", 0.5), ("−2", -2), ("1e3", 1000), (" 1/4 ", 0.25), (".5", 0.5)]
)
def test_numbers_as_people_type_them(text, number):
    assert parse_number(text) == number
