"""Tables of the kinds that courses hand out."""

import pytest

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables import TableChoice, choose, table_from_text

AND = [[0, 0], [0, 1], [1, 0], [1, 1]]
SURVEY = "name,height,shoe size,basketball\nP1,182,44,yes\nP2,165,38,no\nP3,178,43,yes\nP4,160,37,no\n"
AGES = "age,price\n1,20\n2,18\n3,15\n4,12\n5,10\n6,7\n"
HOUSES = (
    "area,rooms,price\n87,3,373000\n190,5,715000\n122,4,521000\n187,5,716000\n90,3,370000\n129,4,506000\n"
)
WINES = "1,14.2,1065\n1,13.2,1050\n1,13.7,1185\n2,12.3,520\n2,12.6,680\n2,12.1,450\n3,12.9,630\n3,13.4,575\n"
TICKETS = """PassengerId,Survived,Age,Ticket,Fare,Port
1,0,22,B/7 100,7.25,S
2,1,38,1001,71.3,C
3,1,26,1002,7.9,S
4,0,35,1003,8.05,S
5,1,27,QX 9,11.1,C
6,0,54,1004,51.9,S
"""


def reading(text, **choice):
    return choose(table_from_text(text, "pasted"), TableChoice(**choice))


def notes_of(result):
    return " ".join(map(str, result.notes))


@pytest.mark.parametrize(
    "text",
    [
        "[0, 0, 0],\n[0, 1, 0],\n[1, 0, 0],\n[1, 1, 1],\n",
        "data = [\n    (0,0,0),\n    (0,1,0),  # false\n    (1,0,0),\n    (1,1,1)\n]\n",
        "X = np.array([[0, 0, 0],\n  [0, 1, 0],\n  [1, 0, 0],\n  [1, 1, 1]])",
        "[[0 0 0]\n [0 1 0]\n [1 0 0]\n [1 1 1]]",
        "[([0, 0], 'no'), ([0, 1], 'no'), ([1, 0], 'no'), ([1, 1], 'yes')]",
        "{{0,0,0},{0,1,0},{1,0,0},{1,1,1}};",
        "[False, False, False],\n[False, True, False],\n[True, False, False],\n[True, True, True]",
        "0 0\t0\n0 1\t0\n1 0\t0\n1 1\t1\n",
        "a b\tt\n0 0\t0\n0 1\t0\n1 0\t0\n1 1\t1\n",
        "0\t0\t0\n0\t\t1\t0\n1\t0\t\t0\n1 \t 1\t1\n",
        "first input\tsecond input\tt\n0\t0\t0\n0\t\t1\t0\n1  0\t0\n1\t1\t1\n",
        "A,B,out\nFALSE,FALSE,FALSE\nFALSE,TRUE,FALSE\nTRUE,FALSE,FALSE\nTRUE,TRUE,TRUE\n",
        "A,B,C\nF,F,F\nF,T,F\nT,F,F\nT,T,T\n",
        "sky,air,swim\ngrey,cold,no\ngrey,warm,no\nsunny,cold,no\nsunny,warm,yes\n",
        "a,late,t\n0,no,0\n0,yes,0\n1,no,0\n1,yes,1\n",
        "y,x1,x2\n0,0,0\n0,0,1\n0,1,0\n1,1,1\n",
        "No.,Class,a,b\n1,0,0,0\n2,0,0,1\n3,0,1,0\n4,1,1,1\n",
        "a,b,t,who\n0,0,0,Al\n0,1,0,Bo\n1,0,0,Cy\n1,1,1,Di\n",
        "| Example | x1 | x2 | t |\n|---|---|---|---|\n| 1 | 0 | 0 | 0 |\n| 2 | 0 | 1 | 0 |\n"
        "| 3 | 1 | 0 | 0 |\n| 4 | 1 | 1 | 1 |\n",
        "4,2,cat,dog\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n",
        "4 3\n0 0 0\n0 1 0\n1 0 0\n1 1 1\n",
    ],
)
def test_the_truth_table_of_and_in_many_forms(text):
    result = reading(text)
    assert result.data.values.tolist() == AND
    assert (result.data.labels == result.positive).tolist() == [False, False, False, True]


def test_tabs_around_an_empty_cell_or_a_grouped_number_keep_their_meaning():
    result = reading("a\tb\tt\n1 500\t2\t0\n2 500\t\t1\n3 500\t4\t1\n")
    assert result.data.values.tolist() == [[1500, 2], [3500, 4]]


def test_a_survey_has_names_and_needs_no_note():
    result = reading(SURVEY)
    assert (result.data.names[1], result.data.target, result.notes) == ("P2", "basketball", ())


def test_the_only_column_that_can_hold_classes_is_the_target():
    result = reading(WINES)
    assert (result.data.target, result.data.columns) == ("x1", ("x2", "x3"))
    assert "To predict “x3”" in notes_of(result)
    assert reading(WINES, numeric_target=True).choice.targets == ("x3",)
    assert reading(HOUSES, numeric_target=False).data.target == "rooms"


def test_another_possible_target_is_named_and_can_be_chosen():
    text = "sex,height,plays\nf,170,yes\nm,180,no\nf,165,no\nm,175,yes\n"
    assert "The target is “plays”. You could as well choose (--target): sex." in notes_of(reading(text))
    assert reading(text, targets=("sex",)).data.classes == ("f", "m")


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("x,y,kind\n0,0,0\n0,1,0\n1,0,1\n1,1,1\n", "kind"),
        ("t,speed\n0,1.5\n1,2.5\n2,3.25\n", "speed"),
        ("class,height,passed\n7a,150,yes\n7b,160,no\n7a,155,no\n7b,158,yes\n", "passed"),
        ("target,sex,age\n151,1,59\n75,2,48\n141,2,72\n206,1,24\n", "target"),
        (HOUSES, "price"),
    ],
)
def test_the_default_target(text, target):
    assert reading(text).choice.targets == (target,)


@pytest.mark.parametrize("text", [AGES, "area,price\n87,373000\n190,715000\n122,521000\n"])
def test_a_few_different_prices_are_numbers_to_fit(text):
    assert (reading(text).inputs, reading(text).targets) == ((0,), (1,))
    with pytest.raises(Problem, match="--numeric-target"):
        reading(text, numeric_target=False)
    assert reading(text, numeric_target=True).targets == (1,)


def test_codes_among_numbers_are_no_input():
    result = reading(TICKETS, targets=("Survived",))
    assert (len(result.data), result.data.columns) == (6, ("Age", "Fare"))
    assert "“Ticket” is left out, as it holds codes" in notes_of(result)
    assert reading(TICKETS, targets=("Survived",), inputs=("Ticket",)).data.columns[0] == "Ticket = 1001"


def test_row_numbers_are_left_out_under_any_heading_but_a_variable():
    rows = "\n1,5,0\n2,3,1\n3,8,0\n4,1,1\n"
    assert "“Example” is left out" in notes_of(reading("Example,size,t" + rows))
    assert reading("Example,size,t" + rows, inputs=("Example",)).data.columns == ("Example",)
    for headings in ("x1,x2,t", "a,b,t", "x,y,t", ""):
        assert len(reading(headings + rows).inputs) == 2


def test_classes_from_savetxt_have_short_names():
    rows = "".join(f"{x:.18e} {x / 2:.18e} {t:.18e}\n" for x, t in ((1.5, 0), (2, 0), (4, 1), (5, 1)))
    data = reading("# len wid kind\n" + rows).data
    assert (data.columns, data.classes) == (("len", "wid"), ("0", "1"))


def test_a_line_of_counts_is_named_and_left_out():
    result = reading("4,4,cat,dog,owl\n1.5,2,1,1,0\n2,1.5,1,2,0\n4,4.5,3,3,1\n7,8,5,6,2\n")
    assert (len(result.data), result.data.columns) == (4, ("x1", "x2", "x3", "x4"))
    assert "line 1" in notes_of(result)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("+1 1:0.5 2:1 3:1\n-1 1:0.2 2:-1 3:-1\n+1 1:0.7 3:1\n", "LibSVM"),
        ("@relation shapes\n\n@attribute len numeric\n@attribute kind {a,b}\n@data\n1,a\n2,b\n", "ARFF"),
        ("x1\t0\t0\t1\t1\nx2\t0\t1\t0\t1\ny\t0\t0\t0\t1\n", "one column for each point"),
        ("pupil,Al,Bo,Cy,Di\nheight,150,160,170,180\nplays,no,no,yes,yes\n", "one column for each point"),
    ],
)
def test_another_form_is_refused_by_name(text, form):
    with pytest.raises(Problem, match=form):
        reading(text)


def test_wide_rows_with_names_are_read_once_they_have_headings():
    assert len(reading("who,a,b,c,t\nAl,0,0,1,0\nBo,0,1,0,1\n").data) == 2


@pytest.mark.parametrize(
    ("label", "classes", "fires"),
    [
        ("1", ("0", "1"), True),
        ("0", ("0", "1"), False),
        ("-1", ("-1", "1"), False),
        ("+1", ("-1", "1"), True),
        ("yes", ("no", "yes"), True),
        ("FALSE", ("FALSE", "TRUE"), False),
        ("ja", ("ja", "nein"), True),
    ],
)
@pytest.mark.parametrize("headings", ["a,b,t\n", ""])
def test_one_point_gets_both_classes(headings, label, classes, fires):
    result = reading(f"{headings}0,1,{label}\n")
    assert (result.data.values.tolist(), result.data.classes) == ([[0, 1]], classes)
    assert (result.data.labels == result.positive).tolist() == [fires]


def test_bipolar_or():
    result = reading("a,b,t\n1,1,1\n1,-1,1\n-1,1,1\n-1,-1,-1\n")
    assert (result.data.classes, result.data.labels.tolist(), result.notes) == (("-1", "1"), [1, 1, 1, 0], ())


def test_too_many_words_are_not_advised_as_an_input():
    text = "who,town,a,t\n" + "".join(f"P{n},T{n // 2},{n}.5,{n % 2}\n" for n in range(240))
    assert notes_of(reading(text)) == "The column “town” is left out, as it holds words."


def test_a_doubled_tab_is_one_gap():
    result = reading("1.5\t2\t1\n2\t\t1.5\t1\n4\t4.5\t2\n5\t4\t\t2\n1\t1\t1\n6\t6\t2\n")
    assert result.data.values.tolist() == [[1.5, 2], [2, 1.5], [4, 4.5], [5, 4], [1, 1], [6, 6]]


def test_spaces_between_the_inputs_and_a_tab_before_the_class():
    data = reading("0.9 0.1\t1\n0.7 0.2\t1\n0.2 0.8\t-1\n0.1 0.6\t-1\n").data
    assert (len(data), data.columns, data.classes) == (4, ("x1", "x2"), ("-1", "1"))


def test_words_are_the_classes_before_years():
    text = "species,bill,year\n" + "".join(f"{'AG'[n % 2]},{n}.5,{2007 + n % 3}\n" for n in range(12))
    assert reading(text).data.target == "species"
    assert "(--target): year." in notes_of(reading(text))


def test_measurements_that_repeat_are_classes_only_on_request():
    text = "flow,acid\n" + "".join(f"{n}.5,{80 + n % 8}\n" for n in range(24))
    assert reading(text).targets == (1,)
    assert len(reading(text, numeric_target=False).data.classes) == 8


def test_a_count_is_named_beside_numbers_to_fit():
    assert notes_of(reading(HOUSES)) == "The target is “price”. You could as well choose (--target): rooms."


def test_a_column_of_very_many_words_is_neither_the_target_nor_offered():
    text = "day,a,b,colour\n" + "".join(f"D{n // 2},{n}.5,{n}.25,C{n}\n" for n in range(240))
    result = reading(text)
    assert result.choice.targets == ("b",)
    assert "--target" not in notes_of(result)


@pytest.mark.parametrize("cells", [("4", "f", "r"), ("0", "1", "2", "3+")])
def test_a_recurring_word_among_a_few_numbers_is_a_code(cells):
    result = reading("a,b,t\n" + "".join(f"{n}.5,{cells[n % len(cells)]},{n % 2}\n" for n in range(12)))
    assert (len(result.data), result.data.columns) == (12, ("a",))
    assert "“b” is left out, as it holds codes" in notes_of(result)


def test_an_index_further_in_is_a_measurement():
    result = reading("pupil no,price index,votes no,t\n17,104,31,0\n12,99,12,1\n45,120,55,0\n")
    assert result.data.columns == ("price index", "votes no")


@pytest.mark.parametrize("cell", ["about 87", "#DIV/0!"])
def test_a_faulty_first_row_does_not_become_the_headings(cell):
    with pytest.raises(Problem, match="line 2, column “area”"):
        reading(f"area,price\n{cell},373000\n190,715000\n122,521000\n187,716000\n")


def test_a_wide_table_with_years_as_headings_and_spaces_in_its_cells():
    years = tuple(map(str, range(1960, 2010)))
    rows = (
        f'Land {n},"Rate, in all",' + ",".join(str((n + 1) / (k + 3)) for k in range(50)) for n in range(30)
    )
    table = table_from_text("\n".join([",".join(["Country name", "What it is", *years]), *rows]), "pasted")
    assert (len(table), table.headings[2:]) == (30, years)


def test_headings_lose_their_single_quotes():
    assert reading("'age' 'vote'\n20 0\n30 1\n").data.target == "vote"


def test_a_small_class_in_a_large_table_is_no_typing_error():
    weather = ["sun"] * 200 + ["rain"] * 200 + ["snow"] * 8
    assert reading("wind,sky\n" + "".join(f"{n}.5,{sky}\n" for n, sky in enumerate(weather))).notes == ()


def test_a_column_of_classes_that_is_still_empty_is_named():
    with pytest.raises(Problem, match="“basketball” is empty"):
        reading(SURVEY.replace("yes", "").replace("no\n", "\n"), numeric_target=False)
