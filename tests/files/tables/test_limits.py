"""Each limit is refused by a process that has too little memory and time to read on past it."""

import subprocess
import sys
import zipfile

import pytest

from tests.files.tables.workbooks import workbook

pytest.importorskip("resource")

# The caps come after the imports, whose appetite differs from one machine to the next.
CAPPED_READER = """
import pathlib, resource, sys, time
import chardet, clevercsv, python_calamine
from perceptron_gui.files.tables import read_table
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.language import say

resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 10,) * 2)
if sys.platform == "linux":  # macOS has no cap on memory that works
    in_use = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + 300 * 2**20,) * 2)
try:
    read_table(pathlib.Path(sys.argv[1]))
except Problem as problem:
    print(say(problem))
"""


def refusal(path):
    run = subprocess.run([sys.executable, "-c", CAPPED_READER, path], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table"


@pytest.mark.parametrize("rows", [1_000_001, 10_000_000])
def test_rows(path, rows):
    path.write_bytes(b"1,0\n" * rows)
    assert "more rows than the limit of 1,000,000" in refusal(path)


@pytest.mark.parametrize("columns", [1026, 5_000_000])
def test_columns(path, columns):
    path.write_bytes((b"1," * (columns - 1) + b"0\n") * 3)
    assert "more columns than the limit of 1025" in refusal(path)


def test_bytes(path):
    with path.open("wb") as file:
        file.truncate(2**30)
    assert "100 MB" in refusal(path)


def test_unpacked_size(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("bomb", "w") as part:
        for _ in range(101):
            part.write(bytes(2**20))
    assert "100 MB" in refusal(path)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_far_away_cell(path, kind):
    path.write_bytes(workbook(kind, {(0, 0): 1, (65_000, 250): 1}))
    assert "row 65001 and column 251" in refusal(path)
