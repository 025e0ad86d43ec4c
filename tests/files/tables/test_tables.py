import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.tables import TableChoice, choose, class_named, read_table, table_from_text
from tests.files.tables.workbooks import workbook

POINTS = [[1.125, -2], [0.5, 3], [4, 1.5], [2, 0.25]]
CLEAN = "a,b,t\n1.125,-2,1\n0.5,3,0\n4,1.5,1\n2,0.25,0\n"
BODY = CLEAN.partition("\n")[2]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [["Title"], [], ["a", "b", "t"], *([*point, 1 - row % 2] for row, point in enumerate(POINTS))]


def reading(text, **choice):
    return choose(table_from_text(text, "pasted"), TableChoice(**choice))


def labelled(labels):
    return "a,t\n" + "".join(f"{row}.5,{label}\n" for row, label in enumerate(labels.split()))


def assert_clean(result):
    assert result.data.values.tolist() == POINTS
    assert (result.data.labels == result.positive).tolist() == [True, False, True, False]


CELLS = {(row, column): value for row, values in enumerate(ROWS) for column, value in enumerate(values)}
WORKBOOKS = {kind: workbook(kind, CELLS) for kind in ("xlsx", "xls", "ods")}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table"

    def read(content, **options):
        path.write_bytes(content)
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        BODY,
        SEMICOLONS,
        SEMICOLONS.partition("\n")[2],
        SEMICOLONS.replace(";", "\t"),
        SEMICOLONS.replace(";", " "),
        SEMICOLONS.replace(";", " ").partition("\n")[2],
        SEMICOLONS.replace(";", "; "),
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",,\r\n,,,,\r\n"),
        CLEAN.replace("-", "−").replace("4", "４"),
        CLEAN.replace(",1\n", ",Ja\n").replace(",0\n", ",nein\n").replace("Ja", " JA ", 1),
        CLEAN.replace(",1\n", ",+\n").replace(",0\n", ",-\n"),
        CLEAN.replace(",1\n", ",+1.0\n", 1),
        CLEAN.replace(",1\n", ",ja.\n", 1).replace(",1\n", ",ja\n").replace(",0\n", ",nein\n"),
        "My animals\nRows:,4\n\n" + CLEAN,
        "size,size,\na,b,t\ncm,cm,\n" + BODY,
        "0,1,2\n" + BODY,
        "0,1,target\n" + BODY,
        CLEAN.replace(",1\n", ",J\n").replace(",0\n", ",N\n"),
        CLEAN.replace(",1\n", ",〇\n", 1).replace(",1\n", ",○\n").replace(",0\n", ",×\n"),
        CLEAN.replace("t\n", "t,Bemerkungen\n").replace("3,0", "3,0,late"),
        CLEAN.replace("\n", "\r") + "\x1a",
        "   a  b  t\n" + "".join(f"{n}  {x}\n" for n, x in enumerate(BODY.replace(",", "  ").splitlines())),
        CLEAN + "Total,2.75,2\nSource: the zoo\n",
        ',name,a,b,t\n0,"Rex,\nII",1.125,-2,1\n1,Bo,0.5,3,0\n2,Al,4,1.5,1\n3,Jo,2,0.25,0\n',
        '"a" "b" "t"\n'
        + "".join(f'"{n}" {x}\n' for n, x in enumerate(BODY.replace(",", " ").splitlines(), 1)),
    ],
)
def test_a_table_as_people_write_it_reads_like_a_clean_one(text):
    assert_clean(reading(text))


@pytest.mark.parametrize(
    ("encoding", "heading"),
    [
        ("utf-8-sig", "Größe"),
        ("utf-16", "вес"),
        ("cp1252", "Augengröße"),
        ("cp1250", "šířka křídla"),
        ("cp1251", "длина зуба"),
        ("cp932", "歯の大きさ"),
        ("mac-roman", "Augengröße"),
        ("mac-latin2", "šířka křídla"),
        ("mac-cyrillic", "Длина Зуба"),
    ],
)
def test_encodings(read, encoding, heading):
    assert read(CLEAN.replace("a", heading).encode(encoding)).headings[0] == heading


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_workbooks(read, kind):
    found = read(WORKBOOKS[kind], decimal_mark=",")
    assert (found.sheets, found.sheet, str(found.place_of([0]))) == (("Sheet", "Data"), "Data", "row 4")
    assert_clean(choose(found))
    with pytest.raises(Problem, match="no rows"):
        read(WORKBOOKS[kind], sheet="sheet")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("a,b,t\n", "no rows"),
        ("a,t\n1,0\n2,0\n", "second class"),
        (CLEAN.replace("0.5", "O.5"), "“O.5” .line 3, column “a”. is not a number"),
        (CLEAN.replace("3,0", "3,o"), "“o” .line 3"),
        *((CLEAN.replace("0.5", cell), "line 3.*finite") for cell in ("nan", "-inf", "1e999", "1e-999")),
        (labelled("yes no no yse"), "“yse” .line 5, column “t”. looks like a typing error"),
        (labelled("0 1 11 0 1"), "“11” .line 4.*typing error"),
        ("a;t\n1,234;0\n2;1\n", "ambiguous"),
        (CLEAN.replace("0.5", '"0.5'), "line 3 has unmatched"),
        ("a,t\n1,5,0\n2,5,1\n", "fewer headings"),
        ("a,t\n" + "".join(f"{n},{n}.5\n" for n in range(30)), "numeric-target"),
        (("1," * 1025 + "0\n") * 3, "limit of 1025"),
    ],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(Problem, match=message):
        reading(text, numeric_target=False)


def test_the_file_or_the_user_settles_an_ambiguous_mark():
    assert reading("a;b;t\n1.234;0,5;0\n2;1;1\n").data.values[0, 0] == 1234
    assert reading("a;b;t\n1,234;0,5;0\n2;1;1\n").data.values[0, 0] == 1.234
    assert choose(table_from_text("a;t\n1,234;0\n2;1\n", "", decimal_mark=".")).data.values[0, 0] == 1234


def test_many_incomplete_rows_make_one_note():
    result = reading(CLEAN + "1,,0\n2,NA,1\n3,3,0\n" * 25_000)
    (note,) = result.notes
    assert len(result.data) == 25_004
    assert "line 6–7, 9–10" in str(note)
    assert "50000 in all" in str(note)


@pytest.mark.parametrize(
    ("labels", "named"),
    [
        ("0 1 0 2 1", "2 (line 5)"),
        ("yes no maybe yes no", "maybe (line 4)"),
        ("apple pear apple paer pear", "paer (line 5)"),
        ("apple apple aple apple", "aple (line 4)"),
        ("aple aple " + "apple pear " * 6, "aple (line 2–3)"),
    ],
)
def test_a_class_that_may_be_a_typing_error_is_named(labels, named):
    (note,) = reading(labelled(labels)).notes
    assert named in str(note)


@pytest.mark.parametrize(
    "labels", ["0 0 0 1", "a b c", "-1 0 1 -1 0 1", "yes no none " * 2, "gesund " * 6 + "ungesund " * 2]
)
def test_real_classes_pass_without_a_note(labels):
    assert not reading(labelled(labels)).notes


def test_pandas_row_and_column_numbers_are_no_data():
    joined = ",a,t\n" + "".join(f"{row % 4},{row}.5,{row % 2}\n" for row in range(8))
    assert reading(joined).data.columns == ("a",)
    unnamed = "0,1,2\n" + "".join(f"{row}.0,0.5,{row}.25\n" for row in range(5))
    assert len(reading(unnamed, numeric_target=True).data) == 5


def test_a_cover_sheet_is_passed_over(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, [["Class", 7], ["Year", 2024]]), (book.create_sheet(), ROWS)):
        for row in rows:
            sheet.append(row)
    book.save(file)
    assert_clean(choose(read(file.getvalue())))


@pytest.mark.parametrize("padding", range(5))
def test_a_line_end_may_straddle_two_pieces_of_a_long_text(padding):
    found = table_from_text("a" * padding + ",t\r\n" + "1,0\r\n" * 30_000, "")
    assert (len(found), found.row_numbers[-1]) == (30_000, 30_001)


def test_choices():
    text = "size,colour,t\n1,red,10\n2,Blue,9\n3,RED,10\n"
    result = reading(text, inputs=("COLOUR",), positive="9.0")
    assert result.data.columns == ("colour (Blue = 0, red = 1)",)
    assert result.data.values.tolist() == [[1], [0], [1]]
    assert (result.data.classes, result.choice) == (
        ("9", "10"),
        TableChoice(("colour",), ("t",), "9", False, "", 0),
    )
    fitted = reading("x,y\n1,2.5\n", numeric_target=True)
    assert (fitted.inputs, fitted.targets, fitted.data.classes) == ((0,), (1,), ())
    assert class_named(["no", "yes"], " YES") == 1


@pytest.mark.parametrize("content", [CLEAN.encode(), WORKBOOKS["xlsx"]], ids=["csv", "xlsx"])
def test_progress_rises_and_cancels(read, content):
    shares = []
    read(content, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, pytest.approx(1))
    with pytest.raises(ZeroDivisionError):
        read(content, progress=lambda share: share and 1 / 0)


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(["-", "−"]))
def test_numbers_are_correctly_rounded(number, minus):
    cell = repr(number).replace(".", ",").replace("-", minus)
    assert reading(f"a;t\n0,5;0\n{cell};1\n").data.values[1, 0] == number


@given(st.text('01a,;\t\n\n"-. e#\0\ud800', max_size=60), st.booleans())
def test_any_text_gives_a_reading_or_a_problem(text, numeric_target):
    with suppress(Problem):
        reading(text, numeric_target=numeric_target)


@given(st.sampled_from([CLEAN.encode(), *WORKBOOKS.values()]), st.floats(0, 1), st.binary(max_size=4))
def test_a_damaged_file_gives_a_reading_or_a_problem(read, content, share, damage):
    at = int(share * len(content))
    for damaged in (content[:at], content[:at] + damage + content[at + len(damage) :]):
        with suppress(Problem):
            choose(read(damaged))


@pytest.mark.parametrize("rule", ["|---|---|---|", "| :-- | --: | :-: |"])
def test_the_rule_of_a_markdown_table_needs_no_note(rule):
    heading, *rows = (f"| {line.replace(',', ' | ')} |" for line in CLEAN.split())
    text = "\n".join([heading, rule, *rows])
    assert_clean(reading(text))
    assert table_from_text(text, "pasted").notes == ()
    assert len(table_from_text(f"Results\n{text}", "pasted").notes) == 1
