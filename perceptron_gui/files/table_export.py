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

from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import _
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.files.spreadsheet import CsvMarks, plain_number, plain_text
from perceptron_gui.learning.model import Cell, Model
from perceptron_gui.learning.notation import own_words
from perceptron_gui.learning.trainer import Run
from perceptron_gui.notation.formula import MINUS, Formula
from perceptron_gui.notation.latex import latex
from perceptron_gui.notation.numerals import about
from perceptron_gui.teaching.iteration_table import IterationTable

SheetRow = Sequence[Cell | str]


@dataclass(frozen=True)
class Sheet:
    headings: list[str]
    rows: Iterable[SheetRow]
    length: int


def iterations_sheet(run: Run, length: int, first: int = 0, with_names: bool = True) -> Sheet:
    """A point's name comes last, so that the other columns stand where they do without names."""
    table = IterationTable(run.model, with_names)
    steps = map(run.history.step, range(first, length + 1))
    if not table.name_heading:
        return Sheet(table.headings, map(table.row, steps), length + 1 - first)
    rows: Iterable[SheetRow] = ([*table.row(step), table.name(step)] for step in steps)
    return Sheet([*table.headings, table.name_heading], rows, length + 1 - first)


def points_sheet(model: Model, weights: Weights) -> Sheet:
    experiment, data, notation = model.experiment, model.experiment.data, model.notation

    def words(names: Sequence[str], numbers: NDArray[Any]) -> NDArray[Any]:
        return np.array(names, dtype=object)[numbers.astype(np.intp)]

    columns = [
        (own_words(data, data.columns[column]), data.values[:, column]) for column in experiment.inputs
    ]
    if len(data.test_rows):
        columns.append((_("set"), words((_("training"), _("test")), data.is_test)))
    if experiment.classifies:
        classes = [notation.class_name(label) for label in range(len(data.classes))]
        answers = model.answers(weights)
        columns.append((own_words(data, data.target), words(classes, data.labels)))
        columns.append((_("prediction"), words(notation.answers, answers)))
        columns.append((_("result"), words((_("wrong"), _("right")), answers == experiment.true_classes)))
    else:
        for target, predicted in zip(
            experiment.targets, model.outputs(weights, experiment.examples.x).T, strict=True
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
    def rows() -> Iterator[SheetRow]:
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
        return cell if isinstance(cell, Formula) else " ".join(cell.splitlines())
    if cell is None:
        return ""
    return str(cell).replace("-", MINUS) if isinstance(cell, int) else about(cell, 6)


def _markdown(headings: list[str], rows: Iterable[SheetRow]) -> Iterator[str]:
    def line(cells: SheetRow) -> str:
        return (
            "| " + " | ".join(re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", _shown(cell)) for cell in cells) + " |"
        )

    yield line(headings)
    yield "|" + " ---: |" * len(headings)
    yield from map(line, rows)


def _latex(headings: list[str], rows: Iterable[SheetRow]) -> Iterator[str]:
    def text(cell: Cell | str) -> str:
        return latex(_shown(cell))

    yield r"% \usepackage{longtable}"
    yield rf"\begin{{longtable}}{{{'r' * len(headings)}}}"
    yield " & ".join(map(text, headings)) + r" \\ \hline \endhead"
    yield from (" & ".join(map(text, row)) + r" \\" for row in rows)
    yield r"\end{longtable}"
