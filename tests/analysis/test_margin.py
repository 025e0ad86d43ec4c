import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import nnls

from perceptron_gui.analysis import deadline, margin
from perceptron_gui.analysis.margin import novikoff, widest_margin
from perceptron_gui.analysis.separability import decide
from perceptron_gui.learning.convention import Convention, Tie
from perceptron_gui.learning.experiment import Order
from tests.analysis.awkward_points import SCALES, SHIFTS, codings, grids, ties, with_offset
from tests.experiments import AND, OR, XOR, experiment_of, trained

ROOT_HALF = math.sqrt(0.5)


def close_to(expected, share=1e-12):
    return pytest.approx(expected, rel=share, abs=0)


def distance_to_hull(points):
    """From the origin, by SciPy's non-negative least squares."""
    y, _ = nnls(np.vstack([points.T, np.ones(len(points))]), np.r_[np.zeros(points.shape[1]), 1])
    return np.linalg.norm(y @ points / y.sum())


def test_the_widest_line_for_and():
    found = widest_margin(experiment_of(AND))
    assert found.weights == close_to((ROOT_HALF, ROOT_HALF, -1.5 * ROOT_HALF))
    assert found.width == close_to(ROOT_HALF / 2)
    assert found.support == (1, 2, 3)


def test_features_of_very_different_size():
    found = widest_margin(experiment_of([(a * 1e10, b * 1e-10, t) for a, b, t in AND]))
    assert found.weights == close_to((1e-20, 1, -1.5e-10))
    assert found.width == close_to(0.5e-10)


@pytest.mark.parametrize("rows", [XOR, AND[:3], np.zeros((0, 3)), [(1, 1, 0), (1, 1, 1)]])
def test_no_margin_without_two_separate_classes(rows):
    assert widest_margin(experiment_of(rows)) is None


def test_a_line_through_the_origin():
    found = widest_margin(with_offset([(1, 0, 0), (0, 1, 1), (0, 5, 1)], 0))
    assert found.weights == close_to((-ROOT_HALF, ROOT_HALF, 0))
    assert (found.width, found.support) == (close_to(ROOT_HALF), (0, 1))
    assert widest_margin(with_offset(OR, 0, Tie.RESTS)) is None  # the origin is on every such line


def test_a_fixed_offset_decides_the_side_of_the_origin():
    assert widest_margin(with_offset(AND, -7)) == widest_margin(experiment_of(AND))
    assert widest_margin(with_offset(AND, 7)) is None
    assert widest_margin(with_offset([(-1, 0), (5, 1)], 1)) is None


@given(grids(), st.sampled_from(SCALES), st.sampled_from(SHIFTS))
def test_the_width_is_half_the_distance_between_the_hulls(rows, unit, shift):
    table = np.array(rows, float)
    x, fires = table[:, :-1], table[:, -1] > 0
    found = widest_margin(experiment_of([(*(Fraction(v + shift) * unit for v in p), t) for *p, t in rows]))
    differences = (x[fires][:, None] - x[~fires]).reshape(-1, x.shape[1])
    if len(differences) == 0 or (distance := distance_to_hull(differences)) < 1e-9:
        assert found is None
        return
    assert found.width == close_to(distance / 2 * float(unit), 1e-9)
    along = x @ found.weights[:-1]
    edges = np.where(fires, along[fires].min(), along[~fires].max())
    assert np.ptp(edges) == close_to(distance, 1e-9)
    assert found.support == tuple(np.flatnonzero(abs(along - edges) < 1e-9))


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-10, 0), (1e10, 0), (1, 2024), (1, 1.7e9)])
def test_with_many_features_floats_find_what_the_exact_solver_does(monkeypatch, unit, shift):
    random = np.random.RandomState(3)
    x = random.randint(-9, 10, (60, margin.FEW_FEATURES + 2))
    experiment = experiment_of(np.c_[x * unit + shift, x @ random.randn(x.shape[1]) > 3])
    rounded, rounded_bound = widest_margin(experiment), novikoff(experiment)
    monkeypatch.setattr(margin, "FEW_FEATURES", 100)
    best = widest_margin(experiment)
    assert (rounded.width, rounded.support) == (close_to(best.width, 1e-6), best.support)
    assert rounded_bound.gamma == close_to(novikoff(experiment).gamma, 1e-6)


def test_many_features_without_a_line():
    random = np.random.RandomState(4)
    experiment = experiment_of(random.randint(0, 2, (200, 21)))
    assert (widest_margin(experiment), novikoff(experiment)) == (None, None)


def test_the_bound_for_and():
    # (2, 2, −3) gives every point a sum of at least ±1, and has the length √17.
    found = novikoff(experiment_of(AND))
    assert (found.radius, found.gamma, found.bound) == (close_to(3**0.5), close_to(17**-0.5), 51)


def test_the_theorem_has_conditions():
    assert novikoff(experiment_of(XOR)) is None
    assert novikoff(experiment_of(np.zeros((0, 3)))) is None
    assert novikoff(experiment_of(AND, start=(1, 0, 0))) is None
    assert novikoff(experiment_of(AND, resume=(0, 0, 1))) is None
    assert novikoff(with_offset(OR, 0, Tie.RESTS)) is None


@given(grids(), ties, codings, st.sampled_from([Order.LISTED, Order.SHUFFLED]))
def test_the_updates_never_exceed_the_bound(rows, tie, coding, order):
    experiment = experiment_of(rows, convention=Convention(coding=coding, tie=tie), order=order)
    found = novikoff(experiment)
    assert (found is not None) == decide(experiment).separable
    if found:
        signed = np.array([(*x, 1) for *x, _ in rows]) * [[1 if t else -1] for *_, t in rows]
        assert found.radius == close_to(np.linalg.norm(signed, axis=1).max())
        assert found.gamma == close_to(distance_to_hull(signed), 1e-9)
        assert trained(replace(experiment, rate=Fraction(1, 10))).last_step.updates <= found.bound


@pytest.mark.parametrize("scale", [1e-300, 1e300])
@pytest.mark.parametrize("padding", [0, margin.FEW_FEATURES])
def test_extreme_numbers_stay_finite(scale, padding):
    experiment = experiment_of([(a * scale, b * scale, *[0] * padding, t) for a, b, t in AND])
    assert widest_margin(experiment).width == close_to(scale * ROOT_HALF / 2, 1e-6)
    assert novikoff(experiment).radius == close_to(math.hypot(1, scale, scale))


def test_out_of_time_there_is_no_answer(monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS", 0)
    assert (widest_margin(experiment_of(AND)), novikoff(experiment_of(AND))) == (None, None)
