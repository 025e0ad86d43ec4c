"""Worked examples from textbooks."""

import json
from fractions import Fraction

import pytest

from perceptron_gui.analysis.dual import update_counts
from perceptron_gui.cli import main
from perceptron_gui.learning.convention import PRESETS, Convention, Tie
from perceptron_gui.teaching.dual import dual_words
from perceptron_gui.teaching.iteration_table import IterationTable
from tests.experiments import AND, experiment_of, trained


@pytest.mark.parametrize(("rate", "expected"), [("1", ([2, 3], -4, 10)), ("0.1", ([0.6, 0.7], -1, 23))])
def test_fausetts_dead_zone(tmp_path, capsys, rate, expected):
    (path := tmp_path / "and.csv").write_text("x1,x2,t\n1,1,1\n1,0,-1\n0,1,-1\n0,0,-1\n")
    assert main(["train", str(path), "--margin=0.2", f"--rate={rate}", "--format=json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["weights"], result["bias"], result["epochs"]) == expected


def test_li_hangs_dual_form():
    run = trained(experiment_of([(3, 3, 1), (4, 3, 1), (1, 1, 0)], convention=Convention(tie=Tie.MISTAKE)))
    counts = update_counts(run, len(run))
    assert counts.tolist() == [2, 0, 5]
    assert dual_words(run.model, counts, run.last_step.after)[1:] == [
        "w = 2·(3, 3) − 5·(1, 1) = (1, 1)",
        "w₀ = 2 − 5 = −3",
    ]


def test_the_danish_preset_writes_the_bias_first():
    start = tuple(map(Fraction, (1, 2, 3)))
    run = trained(experiment_of(AND, convention=PRESETS["±1 (Danish schools)"].convention, start=start))
    total, *_others, update = run.model.explain(run.history.step(1)).phases
    assert (total.formula, total.lines[0]) == ("s = w₀ + w₁·x₁ + w₂·x₂", "s = 3 + 1·0 + 2·0 = 3")
    assert update.lines[0].startswith("w₀ ← 3")
    table = IterationTable(run.model)
    assert (table.headings[-3:], table.row(run.history.step(0))[-3:]) == (["w₀", "w₁", "w₂"], [3, 1, 2])


@pytest.mark.parametrize("ending", [".md", ".tex"])
def test_a_table_has_one_kind_of_minus_sign(tmp_path, ending):
    assert main(["export", "and", str(path := tmp_path / f"table{ending}"), "--coding=pm1"]) == 0
    assert " -1 " not in path.read_text(encoding="utf-8")
