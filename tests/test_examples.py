"""Worked examples from textbooks, course notes and rational arithmetic, through `perceptron train`."""

import json

import numpy as np
import pytest

from perceptron_gui.cli import main

# Table, options, right result, tolerance.
EXAMPLES = {
    # Computed in rational arithmetic. Plain float64 ends at (0.2, 0.1) after 4 epochs.
    "and-fixed-threshold": (
        "x1,x2,t 0,0,0 0,1,0 1,0,0 1,1,1",
        "--rate=0.1 --weights=[0.3,-0.1] --threshold=0.2 --fixed-offset",
        {"outcome": "converged", "epochs": 5, "updates": 6, "weights": [0.1, 0.1], "bias": -0.2},
        1e-12,
    ),
    # Computed in rational arithmetic. Plain float64 stops after 8 updates at a bias of
    # -0.20000000000000004.
    "and-tie-at-zero": (
        "x1,x2,t 0,0,0 0,1,0 1,0,0 1,1,1",
        "--rate=0.1",
        {"outcome": "converged", "epochs": 6, "updates": 11, "weights": [0.2, 0.1], "bias": -0.3},
        1e-12,
    ),
    # Published: J. Brownlee, Machine Learning Mastery, the perceptron from scratch.
    "brownlee-perceptron": (
        "x1,x2,t 2.7810836,2.550537003,0 1.465489372,2.362125076,0 3.396561688,4.400293529,0 "
        "1.38807019,1.850220317,0 3.06407232,3.005305973,0 7.627531214,2.759262235,1 "
        "5.332441248,2.088626775,1 6.922596716,1.77106367,1 8.675418651,-0.242068655,1 "
        "7.673756466,3.508563011,1",
        "--weights=[0,0] --bias=0 --rate=0.1",
        {"mistakes_per_epoch": [2, 1, 0], "weights": [0.2065364014, -0.2341811771], "bias": -0.1},
        1e-12,
    ),
    # Published: J. Brownlee, Machine Learning Mastery, linear regression by gradient descent.
    "brownlee-regression": (
        "x1,t 1,1 2,3 4,3 3,2 5,5",
        "--model=linear --batch=1 --loss=half-sum --epochs=4 --weights=[0] --bias=0 --rate=0.01",
        {"iterations": 20, "weights": [0.7904386102], "bias": 0.230897491},
        1e-09,
    ),
    # Published: Goodfellow, Bengio and Courville, Deep Learning, section 6.1.
    "goodfellow-xor": (
        "x1,x2,t 0,0,0 0,1,1 1,0,1 1,1,0",
        "--model=network --hidden=2 --activation=relu --output=linear --loss=half-sum --epochs=0 "
        "--weights=[[[1,1],[1,1]],[[1,-2]]] --bias=[[0,-1],[0]]",
        {"wrong": 0, "loss": 0},
        1e-12,
    ),
    # Published: Li Hang, Statistical Learning Methods, example 2.1, as the Datawhale solutions manual
    # gives it.
    "li-hang": (
        "x1,x2,t 3,3,1 4,3,1 1,1,-1",
        "--weights=[0,0] --bias=0 --rate=1 --coding=pm1 --tie=mistake",
        {"outcome": "converged", "updates": 7, "weights": [1, 1], "bias": -3},
        1e-12,
    ),
    # Published: M. Mazur, A Step by Step Backpropagation Example. Its biases are not learned.
    "mazur-backpropagation": (
        "x1,x2,t1,t2 0.05,0.1,0.01,0.99",
        "--model=network --hidden=2 --activation=sigmoid --output=sigmoid --numeric-target "
        "--target=t1,t2 --fixed-offset --batch=1 --loss=half-sum --epochs=1 "
        "--weights=[[[0.15,0.2],[0.25,0.3]],[[0.4,0.45],[0.5,0.55]]] --bias=[[0.35,0.35],[0.6,0.6]] "
        "--rate=0.5",
        {
            "weights": [
                [[0.149780716, 0.19956143], [0.24975114, 0.29950229]],
                [[0.35891648, 0.408666186], [0.51130127, 0.561370121]],
            ]
        },
        1e-08,
    ),
    # Computed in rational arithmetic. Separable, though a limit of 100 epochs would hide it.
    "one-input-slow": (
        "x,t 20,0 21,1",
        "--rate=1",
        {"outcome": "converged", "epochs": 443, "updates": 863, "weights": [1.0], "bias": -21.0},
        1e-12,
    ),
    # Computed. Rates below 0.001426 are stable here.
    "regression-diverges": (
        "x,t 10,1 20,2 30,3",
        "--model=linear --batch=all --loss=half-sum --rate=0.01",
        {"outcome": "diverged"},
        1e-12,
    ),
    # Computed in rational arithmetic. Points from the aimat.dk lesson on roots: t = 1 where x^2 + bx + c
    # has none. (5, 7) is 5/29 (2, 1) + 21/29 (5, 6) + 3/29 (10, 24).
    "roots-plain": (
        "b,c,t 10,26,1 10,24,-1 5,6,-1 5,7,1 2,1,-1 2,2,1",
        "--coding=pm1 --weights=[-3,2] --bias=1",
        {"outcome": "cycle", "separable": False},
        1e-12,
    ),
    # Computed in rational arithmetic. The same points with the features b^2 and c.
    "roots-squared": (
        "b,c,t 10,26,1 10,24,-1 5,6,-1 5,7,1 2,1,-1 2,2,1",
        "--coding=pm1 --weights=[-3,2] --bias=1 --features=b^2,c",
        {
            "outcome": "converged",
            "epochs": 410,
            "updates": 1092,
            "weights": [-445.0, 1710.0],
            "bias": 69.0,
            "separable": True,
        },
        1e-12,
    ),
    # Computed in rational arithmetic. It starts with no line and ends with w2 = 0.
    "vertical-line": (
        "x1,x2,t -1,0,0 1,0,1",
        "",
        {"outcome": "converged", "epochs": 2, "updates": 1, "weights": [1.0, 0.0], "bias": -1.0},
        1e-12,
    ),
    # Published: aimat.dk, the note on perceptrons (4 decimals).
    "voting-adaline": (
        "x1,x2,t 2,1,1 -1,1,-1 -1,-1,-1 1,1,1 2,2,1 -2,-1,-1",
        "--model=adaline --coding=pm1 --batch=all --loss=half-sum --epochs=150 --weights=[0.5,0.5] "
        "--bias=0.5 --rate=0.05",
        {"weights": [0.641, -0.0598], "bias": -0.0769},
        5e-05,
    ),
    # Published: aimat.dk, the note on perceptrons.
    "voting-perceptron": (
        "x1,x2,t 2,1,1 -1,1,-1 -1,-1,-1 1,1,1 2,2,1 -2,-1,-1",
        "--weights=[0.5,0.5] --bias=0.5 --rate=0.5 --coding=pm1",
        {"outcome": "converged", "updates": 1, "weights": [1.5, -0.5], "bias": -0.5},
        1e-12,
    ),
    # Computed in rational arithmetic.
    "xor-cycles": ("x1,x2,t 0,0,0 0,1,1 1,0,1 1,1,0", "", {"outcome": "cycle"}, 1e-12),
}


@pytest.mark.parametrize(("table", "options", "expected", "tolerance"), EXAMPLES.values(), ids=EXAMPLES)
def test_example(table, options, expected, tolerance, tmp_path, capsys):
    path = tmp_path / "table.csv"
    path.write_text(table.replace(" ", "\n"))
    assert main(["train", str(path), "--format=json", *options.split()]) == 0
    result = json.loads(capsys.readouterr().out)
    for key, value in expected.items():
        if isinstance(value, str | bool):
            assert result[key] == value
        else:
            np.testing.assert_allclose(result[key], value, rtol=0, atol=tolerance, err_msg=key)
