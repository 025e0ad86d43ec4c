import json

import pytest

from perceptron_gui.cli import main
from perceptron_gui.files.experiment_file import open_document

BIPOLAR_AND = "x1,x2,t\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,-1\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "and.csv").write_text(BIPOLAR_AND)
    return str(tmp_path / "and.csv")


def trained(capsys, *arguments):
    assert main(["train", *arguments, "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    return result["weights"], result["bias"], result["epochs"], result["wrong"]


def test_bipolar_and(table, capsys):
    assert trained(capsys, table, "--model", "hebb") == ([2, 2], -2, 1, 0)


def test_every_epoch_adds_the_same_again(table, capsys):
    assert trained(capsys, table, "--model=hebb", "--epochs=3", "--rate=0.1") == ([0.6, 0.6], -0.6, 3, 0)


def test_inputs_of_0_and_1_leave_a_point_wrong(capsys):
    assert trained(capsys, "and", "--model=hebb", "--weights=[0,0]", "--bias=0", "--rate=1") == (
        [0, 0],
        -2,
        1,
        1,
    )


def test_the_table_of_iterations(table, capsys):
    main(["train", table, "--model", "hebb", "--format", "csv"])
    rows = [line.split(",")[-3:] for line in capsys.readouterr().out.splitlines()[-4:]]
    assert rows == [["1", "1", "1"], ["0", "2", "0"], ["1", "1", "-1"], ["2", "2", "-2"]]


def test_a_file_reopens(table, tmp_path, capsys):
    path = tmp_path / "hebb.perceptron"
    main(["export", table, str(path), "--model", "hebb", "--iteration", "2"])
    document = open_document(path)
    assert (document.experiment.model, document.position) == ("hebb", 2)
    capsys.readouterr()
    assert trained(capsys, str(path)) == ([2, 2], -2, 1, 0)
