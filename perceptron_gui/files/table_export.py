"""The iterations and the points as CSV, LaTeX or Markdown. Users' text stays text in each."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.analysis.scores import outputs, predicted_classes, true_classes
from perceptron_gui.files.progress import Progress
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.files.spreadsheet import CsvMarks, plain_number, plain_text
from perceptron_gui.learning.exact import Weights
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.teaching.iteration_table import Cell, IterationTable
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation, own_words
from perceptron_gui.teaching.numerals import about

Row = Sequence[Cell | str]


@dataclass(frozen=True)
class Sheet:
    headings: list[str]
    rows: Iterable[Row]
    length: int


def iterations_sheet(trainer: Trainer, length: int, first: int = 0, with_names: bool = True) -> Sheet:
    """A point's name comes last, so that the other columns stand where they do without names."""
    table = IterationTable(trainer.experiment, with_names)
    steps = map(trainer.history.step, range(first, length + 1))
    if not table.name_heading:
        return Sheet(table.headings, map(table.row, steps), length + 1 - first)
    rows: Iterable[Row] = ([*table.row(step), table.name(step)] for step in steps)
    return Sheet([*table.headings, table.name_heading], rows, length + 1 - first)


def points_sheet(experiment: Experiment, weights: Weights) -> Sheet:
    data, notation = experiment.data, Notation(experiment)

    def words(names: Sequence[str], numbers: NDArray[Any]) -> NDArray[Any]:
        return np.array(names, dtype=object)[numbers.astype(np.intp)]

    columns = [
        (own_words(data, data.columns[column]), data.values[:, column]) for column in experiment.inputs
    ]
    if len(data.test_rows):
        columns.append((_("set"), words((_("training"), _("test")), data.is_test)))
    if experiment.classifies:
        classes = [notation.class_name(label) for label in range(len(data.classes))]
        answers = predicted_classes(experiment, weights)
        columns.append((own_words(data, data.target), words(classes, data.labels)))
        columns.append((_("prediction"), words(notation.answers, answers)))
        columns.append((_("result"), words((_("wrong"), _("right")), answers == true_classes(experiment))))
    else:
        for target, predicted in zip(
            experiment.targets, outputs(experiment, weights, examples_of(experiment).x).T, strict=True
        ):
            name = own_words(data, data.columns[target])
            columns += [
                (name, data.values[:, target]),
                (_("prediction of {name}").format(name=name), predicted),
            ]
    if data.names:
        columns.append(
            (notation.name_heading, np.array(list(map(notation.point_name, range(len(data)))), object))
        )
    return Sheet(
        [name for name, _values in columns],
        zip(*(values for _name, values in columns), strict=True),
        len(data),
    )


def write_sheet(path: Path, sheet: Sheet, marks: CsvMarks, progress: Progress) -> None:
    def rows() -> Iterator[Row]:
        for number, row in enumerate(sheet.rows):
            progress(number / sheet.length)
            yield row

    with replacing(path) as file:
        if path.suffix.lower() == ".csv":
            # Excel needs the byte order mark to see UTF-8.
            writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=marks.separator)
            writer.writerows(
                [
                    plain_text(cell)
                    if isinstance(cell, str)
                    else plain_number(cell).replace(".", marks.decimal)
                    for cell in row
                ]
                for row in chain([sheet.headings], rows())
            )
        else:
            lines = _latex if path.suffix.lower() == ".tex" else _markdown
            file.writelines(f"{line}\n".encode() for line in lines(sheet.headings, rows()))


def _shown(cell: Cell | str) -> str:
    if isinstance(cell, str):
        return " ".join(cell.splitlines())
    if cell is None:
        return ""
    return str(cell) if isinstance(cell, int) else about(cell, 6)


def _markdown(headings: list[str], rows: Iterable[Row]) -> Iterator[str]:
    def line(cells: Row) -> str:
        return (
            "| " + " | ".join(re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", _shown(cell)) for cell in cells) + " |"
        )

    yield line(headings)
    yield "|" + " ---: |" * len(headings)
    yield from map(line, rows)


_LATEX = {special: "\\" + special for special in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "−": "$-$",
    "·": r"$\cdot$",
    "≈": r"$\approx$",
    "θ": r"$\theta$",
}
_SMALL = re.compile("([₀-₉]+)|([⁰¹²³⁴-⁹⁻⁽⁾]+)")
_FULL_SIZE = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾", "01234567890123456789-()")


def _latex(headings: list[str], rows: Iterable[Row]) -> Iterator[str]:
    def text(cell: Cell | str) -> str:
        escaped = _shown(cell).translate(str.maketrans(_LATEX))
        return _SMALL.sub(
            lambda run: f"${'_' if run[1] else '^'}{{{run[0].translate(_FULL_SIZE)}}}$", escaped
        )

    yield r"% \usepackage{longtable}"
    yield rf"\begin{{longtable}}{{{'r' * len(headings)}}}"
    yield " & ".join(map(text, headings)) + r" \\ \hline \endhead"
    yield from (" & ".join(map(text, row)) + r" \\" for row in rows)
    yield r"\end{longtable}"
