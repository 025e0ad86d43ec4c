"""Reading a table."""

import csv
import tempfile
from pathlib import Path

import numpy as np

from perceptron_gui.files.tables import choose, read_table
from tests.benchmarks.measuring import report_within, side_by_side, two_classes


def _write(path, size):
    np.savetxt(path, two_classes(size), fmt="%g", delimiter=",", header="a,b,t", comments="")


def _plain_reader(path, delimiter, number):
    with path.open(newline="", encoding="utf-8") as file:
        rows = csv.reader(file, delimiter=delimiter)
        next(rows)
        return [[number(cell) for cell in row] for row in rows]


def _compare_reading(name, path, delimiter, number):
    times = side_by_side(lambda: choose(read_table(path)), lambda: _plain_reader(path, delimiter, number))
    report_within(f"read 100,000 rows, {name} / csv.reader", *times, 2)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        _write(path, 100_000)
        _compare_reading("clean", path, ",", float)
        path.write_text(path.read_text().replace(",", ";").replace(".", ","))
        _compare_reading("decimal commas", path, ";", lambda cell: float(cell.replace(",", ".")))
