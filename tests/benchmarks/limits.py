"""The same actions at the limits of table size, from reading the file on."""

import time
from dataclasses import replace

import numpy as np
import openpyxl

from perceptron_gui.files.options import switched_to
from tests.benchmarks.actions import everything, longest_standstill, report_standstills
from tests.benchmarks.features import reading
from tests.benchmarks.measuring import report_figure, timed, two_classes
from tests.benchmarks.windows import Frames, opened


def _write_table(path, size, inputs):
    others = np.random.RandomState(0).uniform(-1, 1, (size, inputs - 2)).round(3)
    points = two_classes(size, flipped=0.02)
    rows = np.column_stack([points[:, :2], others, points[:, 2]])
    headings = [*(f"größe {number}" for number in range(inputs)), "t"]
    if path.suffix == ".csv":
        np.savetxt(
            path, rows, fmt="%g", delimiter=",", header=",".join(headings), comments="", encoding="utf-8"
        )
    else:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in (headings, *rows.tolist()):
            sheet.append(row)
        book.save(path)
    return path


def _cancelling(lab, path):
    """The longest that the next file has to wait, after Cancel at any moment."""
    waits, work = [], lab.session.background
    for seconds in (0.2, 0.5, 0.8, 1.1, 1.4, 1.7):
        lab.window.opener.open_file(path)
        moment = time.monotonic() + seconds
        lab.wait_until(lambda moment=moment: time.monotonic() > moment)
        assert work.busy
        work.cancel()
        lab.session.work("", lambda progress: None, lambda nothing: None)
        waits.append(timed(lambda: lab.wait_until(lambda: not work.busy)))
    return max(waits)


def measure():
    cases = {
        "1,000,000 rows": (1_000_000, 2, "perceptron"),
        "1,000,000 rows, network": (1_000_000, 2, "network"),
        "150,000 rows of 100": (150_000, 99, "perceptron"),
    }
    for name, (size, inputs, model) in cases.items():
        with opened() as lab:
            path = _write_table(lab.folder / "table.csv", size, inputs)
            times = {action: longest_standstill(lab, run) for action, run in reading(lab, path)}
            experiment = replace(switched_to(lab.session.experiment, model), epochs=1)
            lab.load(experiment)
            idle = Frames(lab).step(8)
            times |= {action: longest_standstill(lab, run) for action, run in everything(lab, experiment)}
        report_standstills(name, times, max(0.1, 6 * idle))

    with opened() as lab:
        path = _write_table(lab.folder / "book.xlsx", 300_000, 4)
        wait = _cancelling(lab, path)
        report_figure(
            "cancelling a workbook of 1,500,000 cells", f"{1000 * wait:.0f} ms", "≤ 100 ms", wait <= 0.1
        )
        times = {action: longest_standstill(lab, run) for action, run in reading(lab, path)}
        report_standstills("that workbook", times)
