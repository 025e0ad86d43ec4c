from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.analysis.solution_region import solution_region
from perceptron_gui.learning.convention import Tie
from tests.analysis.awkward_points import grids, ties, with_offset
from tests.experiments import AND, OR, XOR, experiment_of

WINDOW = (-5, 5, -4, 6)


def corners(polygon):
    return sorted(map(tuple, polygon.round(9).tolist()))


def inside(polygon, spots):
    """Which spots lie to the left of every edge."""
    edges, arms = np.roll(polygon, -1, axis=0) - polygon, spots[:, None] - polygon
    return (edges[:, 0] * arms[..., 1] > edges[:, 1] * arms[..., 0]).all(axis=1) & (len(polygon) > 0)


@pytest.mark.parametrize("scale", [1e-10, 1, 1e10])
def test_and_is_solved_in_a_triangle(scale):
    # w₁ < 3, w₂ < 3 and w₁ + w₂ ≥ 3
    experiment = experiment_of([(a * scale, b * scale, t) for a, b, t in AND])
    region = solution_region(experiment, -3, tuple(edge / scale for edge in WINDOW))
    assert corners(region * scale) == [(0, 3), (3, 0), (3, 3)]


def test_no_region():
    assert solution_region(experiment_of(XOR), -1, WINDOW).shape == (0, 2)
    assert solution_region(experiment_of(AND), 1, WINDOW).shape == (0, 2)
    assert solution_region(experiment_of(AND), -100, WINDOW).shape == (0, 2)
    assert solution_region(experiment_of(AND), 0, (0, 0, 0, 0)).shape == (0, 2)


def test_the_tie_rule_decides_a_point_at_the_origin():
    assert corners(solution_region(with_offset(OR, 0, Tie.RESTS), 0, WINDOW)) == [
        (0, 0),
        (0, 6),
        (5, 0),
        (5, 6),
    ]
    assert len(solution_region(with_offset(OR, 0, Tie.FIRES), 0, WINDOW)) == 0


def test_without_training_points_any_weights_will_do():
    xor = experiment_of(XOR)
    untrained = replace(xor, data=replace(xor.data, test_rows=np.arange(4)))
    assert corners(solution_region(untrained, 1, WINDOW)) == [(-5, -4), (-5, 6), (5, -4), (5, 6)]


@given(grids(features=[2]), st.sampled_from([0, 1, -2, 0.3]), ties)
def test_weights_are_inside_exactly_if_they_solve_it(rows, offset, tie):
    experiment = with_offset(rows, tie=tie)
    spots = np.random.RandomState(0).uniform((-5, -4), (5, 6), (100, 2))
    error = partial(is_mistake, experiment.convention)
    solves = [not any(error(w1 * a + w2 * b + offset, t) for a, b, t in rows) for w1, w2 in spots.tolist()]
    assert inside(solution_region(experiment, offset, WINDOW), spots).tolist() == solves


def test_a_round_class_is_right_to_within_a_pixel():
    # w·x + 4 ≥ 0 all round the unit circle means ‖w‖ ≤ 4.
    angles = np.linspace(0, 2 * np.pi, 5000)
    experiment = experiment_of(np.c_[np.cos(angles), np.sin(angles), np.ones(5000)])
    assert np.hypot(*solution_region(experiment, 4, WINDOW).T) == pytest.approx(4, abs=0.01)


def is_mistake(convention, total, should_fire):
    return (total > 0) != should_fire if total else convention.is_wrong_on_the_line(should_fire)
