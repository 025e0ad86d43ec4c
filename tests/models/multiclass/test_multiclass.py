import csv
import itertools
import json
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron_gui.analysis.separability import decide
from perceptron_gui.cli import main
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.learning.convention import Convention
from tests.experiments import trained
from tests.models.test_variants import with_classes


@pytest.fixture
def run(tmp_path, capsys):
    def run(rows, *options, command="train", code=0):
        path = tmp_path / "table.csv"
        headings = [*(f"x{at}" for at in range(1, len(rows[0]))), "class"]
        path.write_text("\n".join(",".join(map(str, row)) for row in [headings, *rows]))
        assert main([command, str(path), *options, *["--format=json"] * (command != "export")]) == code
        out, err = capsys.readouterr()
        return err if code else out and json.loads(out)

    return run


THREE = [(4, 2, "b"), (1, 4, "c"), (1, 1, "a"), (3, 1, "b"), (1, 3, "c"), (2, 1, "a")]


def test_the_published_update():
    start = tuple(map(Fraction, (1, 2, -2, 0, 3, -2, -1, 0, -1, 2, 4, 0)))
    options = {"start": start, "epochs": 1, "convention": Convention(fixed_offset=True)}
    run = trained(with_classes([(1, -0.5, 3, 1)], 3, **options))
    assert run.last_step.after == (1, 2, -2, 0, 4, -2.5, 2, 0, -2, 2.5, 1, 0)
    assert (
        "w₂ ← (3, −2, −1) + 1·(1, −0.5, 3) = (4, −2.5, 2)"
        in run.model.explain(run.last_step).phases[-1].lines
    )


def test_it_is_the_default_for_three_classes(run):
    result = run(THREE)
    assert (result["weights"], result["bias"]) == ([[0, 1], [4, -5], [-4, 4]], [2, -1, -1])
    assert (result["classes"], result["wrong"], result["separable"]) == (["a", "b", "c"], 0, True)
    assert run(THREE, "--case=5,1", command="predict")[0]["prediction"] == "b"


@pytest.mark.parametrize("option", ["--positive=c", "--weights=[1,0]", "--bias=1", "--tie=rests"])
def test_options_of_one_neuron_ask_for_one_class_against_the_rest(run, option):
    assert np.shape(run(THREE, option)["weights"]) == (2,)


def test_what_does_not_fit_is_refused(run):
    assert "each of the 3 classes" in run(THREE, "--model=multiclass", "--weights=[1,2]", code=2)
    assert "does not apply" in run(THREE, "--model=multiclass", "--positive=a", code=2)
    assert "at most 26" in run([(at, f"c{at % 27}") for at in range(54)], "--model=multiclass", code=2)


@pytest.mark.parametrize("model", ["multiclass", "network"])
def test_26_classes(run, model):
    rows = [(at % 26, at % 5, chr(97 + at % 26)) for at in range(78)]
    assert len(run(rows, f"--model={model}", "--epochs=2")["classes"]) == 26


def test_a_file_keeps_its_kept_weights(run, tmp_path):
    path = tmp_path / "saved.perceptron"
    run(THREE, str(path), "--keep=average", "--iteration=2", command="export")
    step = open_document(path).trainers().reach(2).runs[0].last_step
    assert step.kept == (-4, -2, -1, 3.5, 0, 0.5, 0.5, 2, 0.5)


def test_a_noisy_sorted_table_stops_by_itself_with_a_good_result(run):
    random, labels = np.random.RandomState(0), np.repeat(range(5), 300)
    centres = random.randn(5, 4) * 1.3
    x = centres[labels] + random.randn(len(labels), 4)
    by_true_centres = np.count_nonzero(np.square(x[:, None] - centres).sum(axis=2).argmin(axis=1) != labels)
    rows = [(*point, "abcde"[label]) for point, label in zip((20 * x + 100).round(1), labels, strict=True)]
    result = run(rows)
    assert (result["keep"], result["separable"]) == ("auto", False)
    assert result["epochs"] < 200
    assert result["wrong"] <= 1.1 * by_true_centres
    assert "keep" not in run(rows, "--epochs=1")


@pytest.mark.parametrize("is_fixed", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_the_verdict_agrees_with_a_linear_program(seed, is_fixed):
    random = np.random.RandomState(seed)
    rows = [(*random.randint(-3, 4, 2).tolist(), at % 3) for at in range(random.randint(4, 8))]
    demands, bars = [], []
    for (*x, t), rival in itertools.product(rows, range(3)):
        if rival != t:
            demands.append(np.outer(np.eye(3)[rival] - np.eye(3)[t], [*x, not is_fixed]).ravel())
            bars.append(-(rival < t))
    expected = linprog(np.zeros(9), demands, bars, bounds=(None, None)).status == 0
    assert decide(with_classes(rows, 3, convention=Convention(fixed_offset=is_fixed))).separable is expected


def test_classes_named_from_0_keep_their_numbers(tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text("a,b,class\n4,2,2\n1,4,1\n1,1,0\n3,1,2\n1,3,1\n2,1,0\n")
    assert main(["train", str(path), "--model=multiclass", "--format=csv"]) == 0
    first = next(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [first[heading] for heading in ("t", "s0", "y", "w21", "w01")] == ["2", "0", "0", "4", "-4"]
