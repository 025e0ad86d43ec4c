"""Formulas as they are set."""

from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.learning.notation import ZERO, A, E, N, S, T, W, Y
from perceptron_gui.notation.formula import (
    Quantity,
    Row,
    Symbol,
    added,
    bracket,
    derivative,
    equation,
    minus,
    over,
    times,
)
from perceptron_gui.notation.numerals import numeral, value_of, worked
from perceptron_gui.ui.export.picture import paint_picture
from perceptron_gui.ui.widgets.theme import BODY, text_px
from perceptron_gui.ui.widgets.typeset import aligned, typeset
from tests.notation.test_formula import calculations

pytestmark = pytest.mark.usefixtures("qapp")

SUM = added(times(numeral(at + 0.25), numeral(at - 2)) for at in range(6))


def runs_of(formula):
    return {run.text: run for run in typeset(formula).runs}


def lines_of(set_text):
    return ["".join(run.text for run in line) for _y, line in groupby(set_text.runs, lambda run: run.y)]


def test_a_fraction_is_stacked_and_needs_no_brackets():
    runs = runs_of(over(minus(Y, T), N))
    assert runs.keys() == {"y", "−", "t", "", "n"}
    bar = runs[""]
    assert runs["y"].y < bar.y < runs["n"].y
    assert runs["n"].x + runs["n"].width / 2 == pytest.approx(bar.x + bar.width / 2)
    assert {run.style.pixels for run in runs.values()} == {text_px(BODY)}


def test_scripts_stand_over_one_another():
    runs = runs_of(Symbol("w", 11, "(2)"))
    assert runs["(2)"].x == runs["11"].x >= runs["w"].width
    assert runs["(2)"].y < runs["w"].y < runs["11"].y


def test_brackets_grow_with_a_fraction_only():
    assert runs_of(bracket(over(A, N)))["("].stretch > 1.5
    assert runs_of(bracket(Symbol("w", 11, "(2)")))["("].stretch == 1


@pytest.mark.parametrize("width", range(110, 320, 15))
def test_a_sum_breaks_only_between_terms_and_before_its_result(width):
    first, *others = lines_of(typeset(worked(S, SUM, 25.75), width))
    assert first.startswith("s=")
    assert others
    assert all(line[0] in "+−=" for line in others)


@pytest.mark.parametrize("width", range(90, 300, 7))
def test_equals_zero_never_stands_alone(width):
    assert not lines_of(typeset(equation(SUM, ZERO), width))[-1].startswith("=")


def test_equals_signs_are_aligned():
    long = worked(S, SUM, 25.75)
    lines = aligned([equation(derivative(E, W), A), long, equation(Symbol("w", 12), A)], typeset(long).width)
    signs = [indent + run.x for indent, line in lines for run in line.runs if run.text == "="]
    assert signs == pytest.approx([signs[0]] * 4)


@given(calculations, st.integers(120, 400))
def test_nothing_sticks_out_or_is_lost(formula, width):
    def digits(set_text):
        return [sign for run in set_text.runs for sign in run.text if sign.isdigit()]

    narrow = typeset(formula, width)
    assert narrow.width <= width
    assert digits(narrow) == digits(typeset(formula))
    assert all(0 < run.y <= narrow.height for run in narrow.runs)


@pytest.mark.parametrize(
    "words", ["<b>a & b</b> " * 9, "これは長い日本語の文です。" * 4, "x" * 90, "😀 a " * 30]
)
def test_words_of_any_kind_wrap_and_stay_as_typed(words):
    set_text = typeset(Row(words, equation(Y, A)), 150)
    assert set_text.width <= 150
    assert "".join(run.text for run in set_text.runs).replace(" ", "") == words.replace(" ", "") + "y=a"


def test_a_layout_is_kept_but_not_mistaken_for_one_that_reads_the_same():
    weight = Quantity("weight", 0)
    linked, plain = (times(value_of(symbol, 2), A) for symbol in (Symbol("w", quantity=weight), W))
    assert typeset(plain) is typeset(times(numeral(2), A))
    assert (len(typeset(linked).places_of(weight)), typeset(plain).places_of(weight)) == (1, [])


def test_an_svg_keeps_formulas_as_text(lab):
    lab.pick("five-points")
    lab.press("Right")
    svg = paint_picture(lab.working, lab.folder / "step.svg").decode()
    assert all(f">{text}</text>" in svg for text in ("∂", "20.875", "Slopes"))
    assert "<image" not in svg
