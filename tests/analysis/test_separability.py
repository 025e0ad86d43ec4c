import math
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from perceptron_gui.analysis import deadline, float_solver
from perceptron_gui.analysis.separability import Verdict, decide
from perceptron_gui.data.features import parse_features
from perceptron_gui.learning.convention import Convention, Tie
from perceptron_gui.models.registry import model_of
from tests.analysis.awkward_points import distorted, dot, grids, offsets, signed_points, ties, with_offset
from tests.experiments import AND, OR, XOR, experiment_of

HALF = Fraction(1, 2)
ROOTS = [(10, 26, 1), (10, 24, -1), (5, 6, -1), (5, 7, 1), (2, 1, -1), (2, 2, 1)]


def is_strict(sign, tie):
    return tie is not (Tie.FIRES if sign > 0 else Tie.RESTS)


def proven(experiment):
    """The verdict, after checking its proof in plain fractions."""
    verdict, points, tie = decide(experiment), signed_points(experiment), experiment.convention.tie
    offset = experiment.first_weights[-1] if experiment.convention.fixed_offset else None
    assert verdict.separable is not None
    if verdict.separable:
        assert all(isinstance(weight, Fraction) for weight in verdict.weights)
        assert offset in (None, verdict.weights[-1])
        for sign, x in points.values():
            total = sign * dot(verdict.weights, (*x, 1))
            assert total > 0 if is_strict(sign, tie) else total >= 0
        return verdict

    terms = [(multiplier, *points[row]) for row, multiplier in verdict.witness]
    assert 0 < len(terms) <= len(experiment.terms) + 2
    assert all(multiplier > 0 for multiplier, _, _ in terms)
    assert not any(sum(m * sign * x[i] for m, sign, x in terms) for i in range(len(experiment.terms)))
    if offset is None:
        assert [sum(m for m, sign, _ in terms if sign == side) for side in (-1, 1)] == [1, 1]
    else:
        assert all(m.denominator == 1 for m, _, _ in terms)
        assert math.gcd(*(int(m) for m, _, _ in terms)) == 1
        total = sum(m * sign * offset for m, sign, _ in terms)
        assert total < 0 or (total == 0 and any(is_strict(sign, tie) for _, sign, _ in terms))
    return verdict


def scipy_separates(rows, offset, tie):
    """Maximises the room left by the strict inequalities, written just as the tie rule states them."""
    signs = [1 if row[-1] else -1 for row in rows]
    a = [[*(-s * v for v in row[:-1]), -s, is_strict(s, tie)] for s, row in zip(signs, rows, strict=True)]
    bias = (None, None) if offset is None else (np.sign(float(offset)),) * 2
    free = [(None, None)] * (len(rows[0]) - 1)
    best = linprog([0] * len(rows[0]) + [-1], a, [0] * len(rows), bounds=[*free, bias, (0, 1)])
    return bool(best.success and best.x[-1] > 1e-6)


def test_gates_get_weights_fit_for_the_blackboard():
    assert decide(experiment_of(AND)) == Verdict(True, (1, 1, Fraction(-3, 2)))
    assert decide(experiment_of(OR)) == Verdict(True, (1, 1, -HALF))


def test_the_diagonals_of_xor_cross():
    assert decide(experiment_of(XOR)) == Verdict(False, witness=tuple((row, HALF) for row in range(4)))


def test_xor_yields_to_a_product():
    assert proven(experiment_of(XOR, features=parse_features("a, b, a*b", "ab"))).separable


def test_roots_need_the_square():
    assert not proven(experiment_of(ROOTS)).separable
    assert proven(experiment_of(ROOTS, features=parse_features("b^2, c", "bc"))).separable


def test_a_quadratic_without_roots_lies_among_three_with_roots():
    witness = (0, Fraction(3, 29)), (1, Fraction(21, 29)), (2, 1), (3, Fraction(5, 29))
    assert decide(experiment_of(ROOTS[1:5])).witness == witness


def test_without_a_threshold_or_depends_on_the_tie_rule():
    assert decide(with_offset(OR, 0, Tie.RESTS)) == Verdict(True, (1, 1, 0))
    assert decide(with_offset(OR, 0, Tie.FIRES)).witness == ((0, 1),)
    assert decide(with_offset(OR, 0, Tie.MISTAKE)).witness == ((0, 1),)


def test_without_a_threshold_and_is_impossible():
    # w₂ ≤ 0 and w₁ ≤ 0, but w₁ + w₂ > 0
    assert decide(with_offset(AND, 0, Tie.RESTS)).witness == ((1, 1), (2, 1), (3, 1))


def test_the_only_line_may_pass_through_points():
    rows = [(3, 7, 1), (-3, -7, 1), (1, 0, 0)]
    assert proven(with_offset(rows, 0, Tie.FIRES)).weights == (-7, 3, 0)
    assert not proven(with_offset(rows, 0, Tie.RESTS)).separable


def test_the_offset_is_fixed_where_the_run_resumes():
    experiment = with_offset(AND, 1)
    assert not proven(experiment).separable
    assert proven(replace(experiment, resume=(Fraction(0), Fraction(0), Fraction(-5)))).separable


def test_test_points_do_not_count():
    xor = experiment_of(XOR)
    assert proven(replace(xor, data=replace(xor.data, test_rows=np.array([0])))).separable
    longer = experiment_of([(9, 9, 1), *XOR])
    verdict = proven(replace(longer, data=replace(longer.data, test_rows=np.array([0]))))
    assert [row for row, _ in verdict.witness] == [1, 2, 3, 4]


@pytest.mark.parametrize("fixed", [False, True])
def test_an_empty_sheet_is_separable(fixed):
    assert proven(experiment_of(np.zeros((0, 3)), convention=Convention(fixed_offset=fixed))).separable


def test_two_thirds_is_not_its_nearest_float():
    assert proven(experiment_of([(Fraction(2, 3), 1), (2 / 3, 0)])).separable
    assert not proven(experiment_of([(0, 0, 1), (3, 1, 1), (2, Fraction(2, 3), 0)])).separable
    assert proven(experiment_of([(0, 0, 1), (3, 1, 1), (2, 2 / 3, 0)])).separable


def test_a_fraction_stands_out_in_a_crowd_of_equal_floats():
    rows = [(2 / 3, 0)] * 1500 + [(Fraction(2, 3), 0), (Fraction(2, 3), 1)] + [(2 / 3, 0)] * 10
    assert proven(experiment_of(rows)).witness == ((1500, 1), (1501, 1))


@pytest.mark.parametrize("scale", [5e-324, 1e-300, 1e-10, 1e10, 1.7e308])
@pytest.mark.parametrize("offset", [None, -1])
def test_gates_at_any_scale(scale, offset):
    for gate in AND, XOR:
        rows = [(a * scale, b * scale, t) for a, b, t in gate]
        assert proven(with_offset(rows, offset)).separable == (gate is AND)


@settings(max_examples=300)
@given(grids(), offsets, ties, st.data())
def test_the_verdict_agrees_with_scipy_in_any_units(rows, offset, tie, data):
    stretched = data.draw(distorted(rows, shift=offset is None))
    assert proven(with_offset(stretched, offset, tie)).separable == scipy_separates(rows, offset, tie)


@settings(max_examples=150)
@given(grids(), offsets, ties, st.booleans(), st.data())
def test_every_verdict_has_a_proof(rows, offset, tie, standardise, data):
    proven(with_offset(data.draw(distorted(rows, shift=True)), offset, tie, standardise=standardise))


@settings(max_examples=150)
@given(grids(), offsets, ties, st.data())
def test_a_bad_suggestion_is_never_believed(rows, offset, tie, data):
    weights = data.draw(st.tuples(*[st.sampled_from([0, 0, 1, -2])] * len(rows[0])))
    deciding = data.draw(st.lists(st.integers(0, len(rows) - 1), unique=True))
    with patch.object(float_solver, "any_line", return_value=(weights, deciding)):
        assert proven(with_offset(rows, offset, tie)).separable == scipy_separates(rows, offset, tie)


@pytest.mark.parametrize("separable", [False, True])
def test_a_hundred_features(separable):
    random = np.random.RandomState(1)
    x = random.randint(-9, 10, (300, 100))
    labels = x @ random.randn(100) > 1 if separable else random.rand(300) < 0.5
    assert proven(experiment_of(np.c_[x, labels])).separable == separable


def test_one_point_among_a_hundred_thousand_decides():
    x = np.random.RandomState(2).uniform(-1, 1, (100_000, 2))
    rows = np.c_[x, x @ [2, 3] > 0.5]
    experiment = experiment_of(rows)
    assert not model_of(experiment).wrong_points(decide(experiment).weights).any()
    rows[54_321] = 0.5, 0.5, 0
    assert 54_321 in dict(decide(experiment_of(rows)).witness)


def test_out_of_time_it_does_not_guess(monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS", 0)
    assert decide(experiment_of(AND)) == Verdict(None)
