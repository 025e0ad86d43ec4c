"""Does ten times the input cost about ten times the time and memory? It goes through the command line's own code."""

import io
import tempfile
import time
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from perceptron_gui.cli import main
from tests.benchmarks.inputs import write_hand_ins, write_named_table, write_pixel_table
from tests.benchmarks.measuring import report_figure, report_within
from tests.handwriting import write_folder

ALLOWED = 13
EPOCHS = "--epochs=2"  # the same at both sizes, as a run may otherwise stop sooner at one of them


def _run(arguments):
    with redirect_stdout(io.StringIO()), redirect_stderr(complaints := io.StringIO()):
        began = time.process_time()
        assert main(list(map(str, arguments))) == 0, complaints.getvalue()
        return time.process_time() - began


def _peak_megabytes(arguments):
    tracemalloc.start()
    try:
        _run(arguments)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _on_tables(folder, name, small, large, *rules):
    """`small` and `large` are rows, inputs and classes."""
    paths = [write_named_table(folder / f"{name} {at}.csv", *size) for at, size in enumerate((small, large))]
    for options in rules:
        yield f"{name}, train {' '.join(options)}", [("train", path, EPOCHS, *options) for path in paths]
    yield f"{name}, predict", [("predict", path, path, EPOCHS, "--format=csv") for path in paths]
    yield f"{name}, save", [("export", path, folder / "a.perceptron") for path in paths]


def cases(folder):
    rules = [(), ("--keep=best",), ("--margin=1",), ("--batch=all",), ("--model=hebb",), ("--model=network",)]
    yield from _on_tables(folder, "rows", (3000, 2, 2), (30_000, 2, 2), *rules)
    yield from _on_tables(folder, "columns", (600, 30, 2), (600, 300, 2), *rules)
    of_several = [("--model=multiclass",), ("--model=multiclass", "--keep=best"), ("--model=network",)]
    yield from _on_tables(folder, "classes", (1000, 10, 2), (1000, 10, 20), *of_several)
    tables = [write_pixel_table(folder / f"{count}.csv", count) for count in (200, 2000)]
    yield "pictures in a table, train", [("train", path, EPOCHS) for path in tables]
    folders = [write_folder(folder / str(each), range(10), each) for each in (2, 20)]
    yield "pictures in a folder, train", [("train", path, EPOCHS) for path in folders]
    yield "pictures, predict", [("predict", folders[0], *path.glob("*/*"), EPOCHS) for path in folders]
    yield "hand-ins, marks", [("marks", write_hand_ins(folder / f"of {n}", n)) for n in (100, 1000)]


def measure():
    with tempfile.TemporaryDirectory() as folder:
        for name, (small, large) in cases(Path(folder)):
            _run(small)  # which loads what it needs
            report_within(f"10× {name}", _run(large), _run(small), ALLOWED)
            ratio = _peak_megabytes(large) / _peak_megabytes(small)
            report_figure("  memory", f"{ratio:.1f}×", f"≤ {ALLOWED}×", ratio <= ALLOWED)
