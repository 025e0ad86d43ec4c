import csv
import json
import subprocess
import sys

import pytest

from perceptron_gui.cli import main
from perceptron_gui.files.catalogue import catalogue

AND = "x1,x2,t\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"


@pytest.fixture
def train(tmp_path, capsys):
    def run(source, *options, code=0):
        if "\n" in source:
            (tmp_path / "table.csv").write_text(source, encoding="utf-8")
            source = str(tmp_path / "table.csv")
        assert main(["train", source, *options]) == code
        captured = capsys.readouterr()
        if code:
            assert (captured.out, captured.err.count("\n")) == ("", 1)
            return captured.err
        return json.loads(captured.out) if "--format=json" in options else captured.out

    return run


def test_the_json_object(train):
    assert train(AND, "--format=json") == {
        "outcome": "converged",
        "epochs": 6,
        "iterations": 24,
        "updates": 11,
        "weights": [2, 1],
        "bias": -3,
        "mistakes_per_epoch": [2, 3, 3, 2, 1, 0],
        "wrong": 0,
        "separable": True,
        "rows": 4,
        "inputs": ["x1", "x2"],
        "target": "t",
        "classes": ["0", "1"],
    }


def test_csv_has_one_exact_row_for_each_iteration(train):
    rows = list(csv.DictReader(train(AND, "--rate=0.1", "--format=csv").splitlines()))
    assert [row["iteration"] for row in rows] == [str(n) for n in range(1, 25)]
    assert [rows[-1][name] for name in ("w1", "w2", "w0")] == ["0.2", "0.1", "-0.3"]


def test_text_says_how_it_ended_and_which_class_fires(train):
    text = train("xor")
    assert "go round for ever" in text
    assert "Fires for: 1" in text
    assert "θ = 3" in train(AND, "--threshold=0")


def test_zero_epochs_only_evaluate(train):
    result = train(AND, "--epochs=0", "--weights=[1,1]", "--threshold=1", "--format=json")
    assert (result["iterations"], result["weights"], result["bias"], result["wrong"]) == (0, [1, 1], -1, 2)


def test_columns_and_class_of_a_built_in_set_can_be_chosen(train):
    options = ["--inputs=Sepal Width,petal length,petal width", "--positive=VIRGINICA", "--epochs=3"]
    result = train("iris", *options, "--format=json")
    assert result["inputs"] == ["sepal width", "petal length", "petal width"]
    assert (result["classes"][-1], result["outcome"], len(result["weights"])) == ("virginica", "limit", 3)


def test_huge_weights_are_never_infinity(train):
    result = train("x,t\n1e308,1\n-1e308,0\n", "--rate=1e300", "--format=json")
    assert result["weights"] == [10**608]


@pytest.mark.parametrize("key", [key for key, entry in catalogue().items() if entry.rows or entry.recipe])
def test_every_data_set_starts_wrong(train, key):
    result = train(key, "--epochs=0", "--format=json")
    assert result["wrong"] >= result["rows"] / 5 if result["classes"] else result["loss"] > 1


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("x1,x2,t\n", [], "no rows"),
        ("x,t\n1,1\n2,1\n", [], "class"),
        ("x,y,t\n1,2,0\n3,fuor,1\n5,6,1\n", [], "fuor"),
        (AND, ["--rate=0"], "positive number"),
        (AND, ["--rate=-1"], "positive number"),
        (AND, ["--rate=nan"], "positive number"),
        (AND, ["--weights=[1,2,3]"], "2 in all"),
        (AND, ["--weights=[1,true]"], "2 in all"),
        (AND, ["--weights=[1,NaN]"], "not a number"),
        (AND, ["--weights=1;2"], "not JSON"),
        (AND, ["--bias=1", "--threshold=1"], "not both"),
        (AND, ["--epochs=-1"], "negative"),
        (AND, ["--seed=-1"], "seed"),
        (AND, ["--tie=maybe"], "--tie"),
        (AND, ["--hidden=2"], "does not apply"),
        (AND, ["--features=x1^7"], "1 to 6"),
        (AND, ["--features=__import__('os')"], "There is no"),
        (AND, ["--test-share=1"], "test share"),
        (AND, ["--model=network", "--hidden=33"], "32"),
        (AND, ["--model=network", "--weights=[1,2]"], "[layer][to][from]"),
        (AND, ["--epochs=1e19"], "too large"),
        ("and", ["--inputs=x1,x1"], "twice"),
        ("gates", ["--model=adaline"], "one gate"),
        ("cars", ["--model=perceptron"], "(--model linear)"),
        ("x" * 300, [], "built-in"),
        ("andd", [], "built-in"),
        ("missing.csv", [], "missing.csv"),
        ("empty", [], "no points"),
        ("iris", ["--positive=rose"], "rose"),
    ],
)
def test_bad_input_is_one_message_that_names_the_cause(train, source, options, cause):
    assert cause in train(source, *options, code=2)


@pytest.mark.parametrize(("source", "case"), [("cars", "2,5"), ("animals", "2,5,4")])
def test_a_case_with_a_decimal_comma_is_told_a_form_that_works(capsys, source, case):
    assert main(["predict", source, "--case", case]) == 2
    example = capsys.readouterr().err.split('"')[1]
    assert main(["predict", source, "--case", example, "--format=csv"]) == 0
    assert "1500.5" in capsys.readouterr().out


def test_train_loads_no_qt():
    script = (
        "import sys; from perceptron_gui.cli import main; main(['train', 'xor']); print(sorted(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert b"numpy" in printed
    assert b"PySide6" not in printed


def test_it_says_once_which_weights_answer(train):
    assert train("plums", "--keep=average").count("It answers with the average weights.") == 1


def test_a_converged_run_whose_average_is_wrong_says_so(train):
    table = "x,t\n1,0\n2,0\n3,1\n"
    result = train(table, "--keep=average", "--format=json")
    assert (result["outcome"], result["wrong"] > 0) == ("converged", True)
    assert "the average weights still do" in train(table, "--keep=average")
    assert "average" not in train(table, "--keep=auto")


@pytest.mark.parametrize("options", [["bars"], ["bars", "--order=shuffled", "--epochs=7"], ["letters"]])
def test_pictures_are_not_called_points(train, options):
    text = train(*options)
    assert "picture" in text.splitlines()[-1]
    assert "point" not in text


@pytest.mark.parametrize(("options", "overfits"), [([], True), (["--l2=0.1"], False)])
def test_an_overfit_is_named(options, overfits, capsys):
    assert main(["train", "hill", "--features=x,x^2,x^3,x^4,x^5,x^6", *options]) == 0
    text = capsys.readouterr().out
    assert ("far better than the test points" in text, "Test: Loss" in text) == (overfits, True)
