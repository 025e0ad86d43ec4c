import openpyxl
import pytest

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.class_list import names_in, read_class_list

NAMES = ["Åse Møller", "Ben Ott"]


@pytest.mark.parametrize(
    "text",
    [
        "Åse Møller, Ben Ott",
        "Åse\tMøller\nBen\tOtt\n",
        "Åse;Møller;\nBen;Ott;\n",
        '"Åse Møller"\n"Ben Ott"\n',
        "Åse Møller,\nBen Ott,\n",
        "Name\nÅse Møller\nBen Ott\n",
        "sep=;\nClass 7b\n\nNr;Fornavn;Efternavn;Mail\n1;Åse;Møller;a@b\n2;Ben;Ott;\n",
        '"Name","Remarks"\n"Åse Møller","late, twice"\n"Ben Ott",""\n',
    ],
)
def test_only_the_names_are_read(text):
    assert names_in(text) == NAMES


def test_a_comma_within_a_name_stays():
    assert (
        names_in("Name\nMøller, Åse\nOtt, Ben")
        == names_in('"Møller, Åse"\nOtt, Ben')
        == ["Møller, Åse", "Ott, Ben"]
    )


def test_a_workbook_is_read_too(tmp_path):
    book = openpyxl.Workbook()
    for row in (["No.", "Name"], *enumerate(NAMES)):
        book.active.append(row)
    book.save(tmp_path / "7b.xlsx")
    assert read_class_list(tmp_path / "7b.xlsx") == NAMES


def test_a_list_without_names_is_refused(tmp_path):
    (tmp_path / "7b.csv").write_text("")
    with pytest.raises(Problem, match="no names"):
        read_class_list(tmp_path / "7b.csv")
