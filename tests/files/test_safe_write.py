"""Writers that are killed, and writers that meet."""

import os
import subprocess
import sys

import pytest

from perceptron_gui.files.safe_write import ChangedMeanwhile, replacing

WRITER = """
import pathlib, sys
from perceptron_gui.files.safe_write import replacing
with replacing(pathlib.Path(sys.argv[1])):
    print("writing", flush=True)
    sys.stdin.read()
"""


def write(path, content):
    with replacing(path) as file:
        file.write(content)


def test_a_temporary_file_is_removed_only_once_its_writer_is_killed(tmp_path):
    (download := tmp_path / "film.part").touch()
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / "a"], stdin=pipe, stdout=pipe) as writer:
        writer.stdout.readline()
        (temporary,) = tmp_path.glob(".*.part")
        for path in (temporary, download):
            os.utime(path, (0, 0))
        write(tmp_path / "b", b"")
        assert temporary.exists()
        writer.kill()
    write(tmp_path / "b", b"")
    assert {path.name for path in tmp_path.iterdir()} == {"b", "film.part"}


def test_a_save_that_finishes_during_another_is_not_overwritten(tmp_path):
    path = tmp_path / "a"
    with pytest.raises(ChangedMeanwhile), replacing(path):
        write(path, b"theirs")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"theirs"]
