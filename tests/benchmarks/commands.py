"""Each feature of the command line as a whole process, beside plain training on the same source."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.inputs import write_hand_ins, write_named_table, write_pixel_table
from tests.benchmarks.measuring import output_of, report_within, timed
from tests.handwriting import write_folder

ALLOWED = 5
RULES = ("--no-rescale", "--keep=best", "--keep=last", "--margin=1", "--batch=all")
RULES += ("--model=hebb", "--model=multiclass", "--model=adaline", "--model=network")


def _on_a_table(table):
    yield from (("train", table, option) for option in RULES)
    yield "train", table, "--model=logistic", "--l2=0.01"
    yield "train", table, "--test-file", table
    yield "predict", table, "--case=150,150"
    yield "predict", table, table, "--format=csv"
    yield "export", table, table.with_suffix(".png")
    yield "export", table, table.with_suffix(".svg"), "--picture=groups"
    yield "export", table, table.with_name("points.csv"), "--what=points"
    yield "export", table, table.with_suffix(".perceptron")


def _on_pictures(source, picture):
    yield "train", source, "--model=network"
    yield "train", source, "--classes=0,1"
    yield "predict", source, picture
    yield "export", source, picture.parents[2] / "weights.png"


def cases(folder):
    """Each source with its commands."""
    for rows in (100, 100_000):
        table = write_named_table(folder / f"{rows} rows.csv", rows)
        yield table, _on_a_table(table)
    pictures = write_folder(folder, range(10), 10)
    for source in (pictures, Path("digits"), write_pixel_table(folder / "784 pixels.csv", 4000)):
        yield source, _on_pictures(source, pictures / "1" / "0.png")
    marks = (("marks", write_hand_ins(folder / f"{count} hand-ins", count)) for count in (30, 1000))
    yield Path("animals"), (*marks, ("worksheet", folder / "sheets.pdf", "--pupils=30"))


def _seconds(arguments):
    return timed(partial(output_of, Path(sys.executable).with_name("perceptron"), *arguments))


def measure():
    with tempfile.TemporaryDirectory() as folder:
        for source, commands in cases(Path(folder)):
            plain = min(_seconds(("train", source)) for _ in range(2))
            for arguments in commands:
                name = " ".join(each.name if isinstance(each, Path) else each for each in arguments)
                report_within(name[:57], _seconds(arguments), plain, ALLOWED)
