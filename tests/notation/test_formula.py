"""A formula's plain text means what its tree means."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.learning.notation import A, E, N, S, T, W, X, Y
from perceptron_gui.notation.formula import (
    Quantity,
    Symbol,
    added,
    derivative,
    equation,
    giving,
    minus,
    negative,
    outcome_of,
    over,
    power,
    quantities_in,
    related,
    result_of,
    sentence,
    shortened,
    times,
)
from perceptron_gui.notation.numerals import all_digits, named_value, numeral, value_of, worked
from tests.models.test_steps import value_of as read

numerals = st.fractions(-9, 9, max_denominator=6).map(numeral)


def combined(parts):
    several = st.lists(parts, min_size=2, max_size=3)
    return st.one_of(
        several.map(added),
        several.map(lambda factors: times(*factors)),
        st.builds(minus, parts, parts),
        st.builds(over, parts, parts.filter(lambda below: below.value != 0)),
        st.builds(power, parts, st.just(2)),
        parts.map(negative),
    )


calculations = st.recursive(numerals, combined, max_leaves=8)


@given(calculations)
def test_the_text_has_the_value_of_the_tree(formula):
    assert read(formula) == formula.value


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (added([A, numeral(-2)]), "a − 2"),
        (times(numeral(-2), numeral(-3)), "−2·(−3)"),
        (minus(T, added([Y, N])), "t − (y + n)"),
        (over(minus(Y, T), times(N, Y)), "(y − t)/(n·y)"),
        (power(numeral(-1), 2), "(−1)²"),
        (derivative(E, Symbol("w", 12, "(2)")), "∂E/∂w⁽²⁾₁₂"),
        (added([]), "0"),
        (added(shortened([X] * 7)), "x + x + … + x"),
    ],
)
def test_plain_text(formula, text):
    assert formula == text


def test_the_sign_is_equals_only_where_the_printed_numbers_make_it_true():
    third = numeral(1 / 3)
    assert giving(times(numeral(3), numeral(Fraction(1, 3))), numeral(1)) == "3·(1/3) = 1"
    assert worked(S, times(numeral(3), third), 1) == "s ≈ 3·0.3333 ≈ 1"
    assert equation(S, third) == "s ≈ 0.3333"


def test_all_digits_come_on_request_and_go_again():
    with all_digits():
        assert named_value(W, 0.123456789) == "w = 0.123456789"
        assert named_value(W, Fraction(1, 2**30), 3) == "w ≈ 9.3132257461547851563·10⁻¹⁰"
    assert named_value(W, 0.123456789) == "w ≈ 0.1235"


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        (worked(S, added([numeral(2), numeral(3)]), 5), "s = 5"),
        (worked(S, times(numeral(2), numeral(1 / 3)), 2 / 3), "s ≈ 0.6667"),
        (related(W, "←", giving(minus(numeral(1), numeral(0.5)), numeral(0.5))), "w = 0.5"),
        (sentence("{test}, so {y}", test=related(numeral(1), "≥", numeral(0)), y=named_value(Y, 1)), "y = 1"),
        (giving(minus(numeral(1), numeral(0)), numeral(1)), "1 − 0 = 1"),
        ("Nothing changes.", "Nothing changes."),
    ],
)
def test_a_line_without_its_working(line, outcome):
    assert outcome_of(line) == outcome


def test_a_number_stands_for_its_weight_even_when_its_sign_becomes_the_sums():
    weight = Quantity("weight", 1)
    line = worked(
        S, added([numeral(1), times(value_of(Symbol("w", 2, quantity=weight), -2), numeral(3))]), -5
    )
    assert (line, result_of(line)) == ("s = 1 − 2·3 = −5", "−5")
    assert [each for each in quantities_in(line) if each] == [weight]
