from fractions import Fraction

import pytest
from hypothesis import given

from perceptron_gui.base.language import use_language
from perceptron_gui.base.resources import resource
from perceptron_gui.learning.notation import ETA, THETA, E, N, T, Y
from perceptron_gui.notation.formula import Row, Symbol, derivative, minus, over, power, related, times
from perceptron_gui.notation.latex import latex
from perceptron_gui.notation.numerals import about, numeral
from tests.notation.test_formula import calculations


@pytest.mark.parametrize(
    ("formula", "source"),
    [
        (Symbol("w", 12, "(2)"), r"$w^{(2)}_{12}$"),
        (over(minus(Y, T), N), r"$\frac{y - t}{n}$"),
        (derivative(E, THETA), r"$\frac{\partial E}{\partial \theta }$"),
        (power(minus(T, Y), 2), r"${(t - y)}^{2}$"),
        (related(Y, "≥", times(ETA, T)), r"$y \ge  \eta \cdot t$"),
        (numeral(Fraction(-2, 3)), r"$-\frac{2}{3}$"),
        (numeral(2.5e-9), r"$2.5\cdot 10^{-9}$"),
        (about(2 / 3), r"$\approx 0.6667$"),
    ],
)
def test_formulas(formula, source):
    assert latex(formula) == source


def test_a_decimal_comma_gets_no_space():
    use_language("de", resource("locale"))
    assert latex(numeral(1.5)) == "$1{,}5$"


def test_users_text_stays_text():
    assert latex(r"50% of a_b & \input{x}") == r"50\% of a\_b \& \textbackslash{}input\{x\}"
    assert latex(Row(Symbol("x", 1), ": ", "$cost")) == r"$x_{1}\mbox{: }\mbox{\$cost}$"


@given(calculations)
def test_any_calculation_is_ascii_with_matching_braces(formula):
    source = latex(formula)
    assert source.isascii()
    assert source.count("{") == source.count("}")
