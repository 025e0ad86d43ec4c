"""From a table in natural units to a model, with default settings, as a whole process."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.measuring import output_of, report_faster, report_figure, side_by_side

SCIKIT_LEARN = """
import sys
import numpy as np
from sklearn.linear_model import {model}
from sklearn.preprocessing import scale
rows = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
x, t = scale(rows[:, :-1]), rows[:, -1]
print(({model}().fit(x, t).predict(x) != t).sum())
"""
CASES = {  # rows, inputs, classes, our options, scikit-learn's model
    "1,000 noisy rows": (1000, 4, 2, (), "Perceptron"),
    "100,000 noisy rows": (100_000, 6, 2, (), "Perceptron"),
    "logistic on 10,000 rows": (10_000, 10, 2, ("--model=logistic",), "LogisticRegression"),
    "ten classes of 64 inputs": (5000, 64, 10, (), "Perceptron"),
}


def write_natural_table(path, rows, inputs, classes, seed):
    """Correlated columns of assorted sizes and units. The classes overlap, so no weights get all right."""
    random = np.random.RandomState(seed)
    hidden = random.randn(rows, inputs)
    sums = hidden @ random.randn(inputs, classes) / inputs**0.5 + 0.25 * random.randn(rows, classes)
    x = hidden @ (np.eye(inputs) + random.randn(inputs, inputs) * 0.5 / inputs**0.5)
    x = ((x + random.uniform(0, 12, inputs)) * 10 ** random.uniform(-0.5, 2.5, inputs)).round(2)
    header = ",".join([*(f"measure {number}" for number in range(inputs)), "class"])
    np.savetxt(path, np.column_stack([x, sums.argmax(1)]), "%.10g", ",", header=header, comments="")


def _compare(name, path, rows, options, model):
    ours = (Path(sys.executable).with_name("perceptron"), "train", path, "--format=json", *options)
    theirs = (sys.executable, "-c", SCIKIT_LEARN.format(model=model), path)
    times = side_by_side(lambda: output_of(*ours), lambda: output_of(*theirs), 3)
    report_faster(f"{name} / scikit-learn", *times, 2)
    our_share, their_share = json.loads(output_of(*ours))["wrong"] / rows, int(output_of(*theirs)) / rows
    target = f"≤ {their_share:.1%} + 1 %"
    report_figure("  points wrong", f"{our_share:.1%}", target, our_share <= their_share + 0.01)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, (rows, inputs, classes, options, model) in CASES.items():
            for seed in (11, 12):
                write_natural_table(path, rows, inputs, classes, seed)
                _compare(name, path, rows, options, model)
