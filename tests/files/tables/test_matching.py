from fractions import Fraction

import pytest

from perceptron_gui.base.language import _, use_language
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.resources import resource
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.tables import TableChoice, choose, match_table, read_case, table_from_text

PUPILS = """name,height,sex,eyes,plays
Ann,182,f,blue,yes
Bo,,m,grey,no
Cy,178,m,brown,yes
Di,160,f,grey,no
"""


def reading(text=PUPILS, **choice):
    return choose(table_from_text(text, "first"), TableChoice(**choice))


def matched(text, first=None, with_answers=False):
    first = first or reading(inputs=("height", "sex", "eyes"))
    return match_table(table_from_text(text, "second"), first.data, first.inputs, first.targets, with_answers)


def test_names_stay_with_the_rows_that_are_kept():
    result = reading()
    assert (result.data.name_heading, result.data.names) == ("name", ("Ann", "Cy", "Di"))
    assert not any("“name”" in str(note) for note in result.notes)


def test_the_names_can_be_chosen():
    assert reading(names="EYES").data.names == ("blue", "brown", "grey")
    without = reading(names="")
    assert without.data.names == ()
    assert any("“name” is left out" in str(note) for note in without.notes)
    assert reading("code,a,t\n17,1.5,0\n12,2.5,1\n", names="code").data.columns == ("a",)


def test_remarks_and_repeated_words_are_no_names():
    assert reading("a,kind,t,Remarks\n5,p,0,late\n2,p,1,ill\n3,q,0,new\n").data.names == ()


def test_columns_are_matched_by_name_and_words_made_into_the_same_inputs():
    first = reading(inputs=("height", "sex", "eyes"))
    second = matched("EYES;Sex;who;Height\nGrey;M;Ed;170,5\nblue;f;Flo;\nblue;f;Gil;150\n")
    assert second.data.columns == first.data.columns
    assert second.data.values.tolist() == [[170.5, 1, 0, 0, 1], [150, 0, 1, 0, 0]]
    assert (second.data.names, second.rows.tolist()) == (("Ed", "Gil"), [0, 2])
    assert (second.data.classes, second.data.labels.tolist()) == (("no", "yes"), [0, 0])
    assert "line 3" in str(*second.notes)


@pytest.mark.parametrize(
    "text", ["height,sex,eyes\n170,m,blue", "170,m,blue", "170,m,blue,no", "Ed,170,m,blue", "170 1 blue yes"]
)
def test_one_row_with_or_without_headings(text):
    assert matched(text).data.values.tolist() == [[170, 1, 1, 0, 0]]


def test_a_table_without_headings_is_read_like_a_first_one_without():
    first = reading("a 1.5 7\na 2.5 8\nb 3.5 9\nb 4.5 3\n")
    assert matched("b 5 6\n", first, with_answers=True).data.labels.tolist() == [1]
    assert matched("b 5 6\n", first).data.values.tolist() == [[5, 6]]
    assert matched("5 6\n", first).data.values.tolist() == [[5, 6]]


def test_answers_are_matched_by_name_and_unknown_ones_left_out():
    second = matched("plays,height\nYES,1\nperhaps,2\nno,3\n", reading(), with_answers=True)
    assert (second.data.labels.tolist(), second.rows.tolist()) == ([1, 0], [0, 2])
    assert "line 3" in str(*second.notes)


def test_numbers_to_fit_are_read_only_as_answers():
    first = reading("x,y\n1,2.5\n2,4.5\n")
    assert matched("y,x\n7,3\n", first, with_answers=True).data.values.tolist() == [[3, 7]]
    assert matched("y,x\nunknown,3\n", first).data.values.tolist() == [[3, 0]]
    assert matched("x\n3\n", first).data.values.tolist() == [[3, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("height,eyes,plays\n1,blue,no\n", "no column “sex”"),
        ("height,sex,eyes\n1,f,blue\n", "no column “plays”"),
        ("height,sex,eyes,plays\n1,x,blue,no\n", "“x” .line 2.*f, m"),
        ("height,sex,eyes,plays\n1,f,green,no\n", "“green” .line 2.*blue, brown, grey"),
        ("height,sex,eyes,plays\n1,f,blue,no\n1O,f,blue,no\n", "“1O” .line 3"),
        ("height,sex,eyes,plays\n1,f,blue,often\n", "none of the classes no, yes"),
        ("1,2\n", "no headings.*height, sex, eyes"),
    ],
)
def test_a_table_that_does_not_match_is_refused(text, message):
    with pytest.raises(Problem, match=message):
        matched(text, with_answers=True)


def test_a_built_in_set_is_matched_in_the_users_language_too():
    use_language("de", resource("locale"))
    try:
        text = f"{_('roundness')};redness;{_('fruit')}\n1;2;{_('apple')}\n3;4;pear\n"
        second = match_table(table_from_text(text, ""), catalogue()["fruit"].dataset(), (0, 1), (), True)
    finally:
        use_language("en", resource("locale"))
    assert "apple" not in text
    assert (second.data.values.tolist(), second.data.labels.tolist()) == ([[2, 1], [4, 3]], [1, 0])


def test_a_typed_case_is_exact_and_takes_words():
    first = reading(inputs=("height", "sex", "eyes"))
    case = read_case(["1/3", "M", "grey", "0", "grey"], first.data, first.inputs)
    assert case == (Fraction(1, 3), 1, 0, 0, 1)
    with pytest.raises(Problem, match=r"each input .5.: height, sex"):
        read_case(["1"], first.data, first.inputs)
    with pytest.raises(Problem, match=r"“x”.*f, m"):
        read_case(["1", "x", "0", "0", "1"], first.data, first.inputs)


def test_a_bad_cell_in_the_first_of_few_rows_does_not_make_it_the_headings():
    table = table_from_text("name,height,mass,sex\nAda,#DIV/0!,64.5,f\nBo,160.5,80,m\nCy,190.5,90,m\n", "new")
    assert list(table.headings) == ["name", "height", "mass", "sex"]
