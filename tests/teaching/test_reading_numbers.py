"""What the program prints it reads back, in each language."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.base.language import LANGUAGES, grouped, use_language
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.resources import resource
from perceptron_gui.notation.numerals import as_typed, numeral, typeable, typed

DECIMALS = st.builds(
    lambda digits, power: digits * Fraction(10) ** power,
    st.integers(-(10**6), 10**6),
    st.just(-3) | st.integers(-20, 20),
)


@pytest.mark.parametrize("code", LANGUAGES)
@given(count=st.integers(0, 10**6) | st.integers(0, 10**12), number=DECIMALS | st.fractions(-99, 99))
def test_printed_numbers_are_read_back(code, count, number):
    use_language(code, resource("locale"))
    assert whole_number(typed(grouped(count))) == whole_number(grouped(count)) == count
    assert parse_number(typed(as_typed(number))) == number
    assert parse_number(typed(numeral(number))) == numeral(number).value
    assert parse_number(typeable(number)) == number  # as in a file, whatever the language


@pytest.mark.parametrize("mark", ",.'’ \u00a0\u202f\u2009\u3000，")
def test_any_mark_sets_off_the_thousands_of_a_whole_number(mark):
    assert (whole_number(f"20{mark}000"), whole_number(f"1{mark}250{mark}000")) == (20_000, 1_250_000)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0,125", "0.125"),
        ("0.125", "0.125"),
        ("０，１２５", "0.125"),
        ("1,25", "1.25"),
        ("1.2500", "1.25"),
        ("1250,125", "1250.125"),
        ("1,250.5", "1250.5"),
        ("−1.250,5", "-1250.5"),
        ("1 250,125", "1250.125"),
        ("1 / 1 000", "0.001"),
    ],
)
def test_a_number_with_one_reading_is_taken(code, text, number):
    use_language(code, resource("locale"))
    assert parse_number(typed(text)) == Fraction(number)


@pytest.mark.parametrize(
    ("code", "text", "readings"),
    [
        ("en", "1,250", "1250 or 1.25"),
        ("ja", "-20,000", "-20000 or -20"),
        ("de", "1.125", "1125 or 1,125"),
        ("da", "1/1.000", "1000 or 1"),
    ],
)
def test_a_number_with_two_readings_is_asked_about(code, text, readings):
    use_language(code, resource("locale"))
    with pytest.raises(Problem, match=rf" {readings}\?"):
        parse_number(typed(text))


@pytest.mark.parametrize(
    "text", ["1 25", "1,25,000", "1,250,5", "1.250 000", "0 500", "10²", "2·103", "1/2/3"]
)
@pytest.mark.parametrize("parse", [parse_number, whole_number])
def test_misplaced_marks_are_refused(parse, text):
    with pytest.raises(Problem, match="not a number"):
        parse(text)
