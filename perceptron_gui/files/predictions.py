"""A trained model's answers for new cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.data.rescaling import Rescaling
from perceptron_gui.files.picture_files import read_pictures
from perceptron_gui.files.table_export import Sheet
from perceptron_gui.files.tables import Matched
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.notation import Notation, own_words
from perceptron_gui.learning.scaling import feature_scales
from perceptron_gui.models.registry import model_of


@dataclass(frozen=True)
class Predictions:
    experiment: Experiment  # with the new cases as its data
    rows: Indices  # where each stood in its table
    answers: Sequence[Any]  # for each case a class, None if that is undecided, or a value for each target

    def sheet(self) -> Sheet:
        experiment, notation = self.experiment, Notation(self.experiment)
        data = experiment.data
        targets = [own_words(data, data.columns[column]) for column in experiment.targets]
        headings = [_("prediction of {name}").format(name=name) for name in targets] or [_("prediction")]
        shown = () if experiment.grid else experiment.inputs  # pixels would bury the answer
        inputs = data.values[:, shown]

        def rows() -> Iterator[list[Any]]:
            for at, (row, answer) in enumerate(zip(self.rows.tolist(), self.answers, strict=True)):
                name = [notation.point_name(at)] if data.names else []
                yield [
                    row + 1,
                    *name,
                    *inputs[at].tolist(),
                    *(answer if targets else [answer or _("undecided")]),
                ]

        name_heading = [notation.name_heading] if data.names else []
        return Sheet(
            [_("row"), *name_heading, *notation.input_names[: len(shown)], *headings], rows(), len(data)
        )

    def records(self) -> Iterator[dict[str, Any]]:
        experiment, data = self.experiment, self.experiment.data
        columns = [data.columns[column] for column in experiment.inputs]
        inputs = data.values[:, experiment.inputs]
        for at, (row, answer) in enumerate(zip(self.rows.tolist(), self.answers, strict=True)):
            yield {
                "row": row + 1,
                **({"name": data.names[at]} if data.names else {}),
                "inputs": dict(zip(columns, inputs[at].tolist(), strict=True)),
                "prediction": answer[0] if len(experiment.targets) == 1 else answer,
            }


def predict(experiment: Experiment, weights: Weights, cases: Matched) -> Predictions:
    """The cases are scaled as the training points were."""
    rescaling = (
        Rescaling(feature_scales(experiment), experiment.target_scales) if experiment.is_scaled else None
    )
    data = replace(cases.data, builtin=experiment.data.builtin, grid=experiment.data.grid)
    asked = replace(experiment, data=data, standardise=False, rescaling=rescaling, picks=())
    model = model_of(asked)
    if not asked.classifies:
        return Predictions(asked, cases.rows, model.outputs(weights, asked.examples.x).tolist())
    answers = np.array(model.notation.answers, dtype=object)[model.answers(weights)]
    answers[model.undecided_points(weights)] = None
    return Predictions(asked, cases.rows, answers.tolist())


def typed_cases(experiment: Experiment, cases: Sequence[Sequence[Fraction]]) -> Matched:
    like = experiment.data
    data = Dataset(like.name, like.columns, np.zeros((0, len(like.columns))), like.target, like.classes)
    for row, case in enumerate(cases):
        given = dict(zip(experiment.inputs, case, strict=True))
        data = data.with_point(row, [given.get(column, 0) for column in range(len(like.columns))], 0)
    return Matched(data, np.arange(len(data)), ())


def picture_cases(experiment: Experiment, paths: Sequence[Path], progress: Progress = unwatched) -> Matched:
    """Each file is brought onto the data set's grid."""
    like = experiment.data
    if like.grid is None:
        raise Problem(
            "“{name}” is a picture, but this model has not learned from pictures.", name=paths[0].name
        )
    scans, notes = read_pictures(paths, progress=progress)
    blank = [place for place, scan in scans.items() if like.grid.centres and not scan.shape.any()]
    for place in blank:
        cause = Problem("Nothing is drawn on it.")
        notes += (Problem("“{name}” is left out: {cause}", name=scans.pop(place).name, cause=cause),)
    if not scans:
        raise notes[0]
    values = np.array([scan.values(like.grid) for scan in scans.values()])
    labels, names = np.zeros(len(values), np.intp), tuple(scan.name for scan in scans.values())
    data = Dataset(
        like.name, like.columns, values, like.target, like.classes, labels, names=names, grid=like.grid
    )
    return Matched(data, np.array(list(scans)), notes)
