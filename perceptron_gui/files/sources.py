"""Turns a built-in name or a table into a document."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perceptron_gui.analysis.axes import telling_axes
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.features import position_of
from perceptron_gui.files.catalogue import Entry, catalogue
from perceptron_gui.files.document import Document
from perceptron_gui.files.options import read_options, switched_to, with_options
from perceptron_gui.learning.experiment import MAX_CLASSES, Automatic, Experiment
from perceptron_gui.models.registry import MODEL_FOR_CLASSES, MODELS, default_settings, first_model
from perceptron_gui.models.revise import restarted

if TYPE_CHECKING:  # the readers of tables are imported at first use, since a built-in data set needs none
    from perceptron_gui.files.tables import Reading, Table, TableChoice


def builtin_named(source: str) -> Entry | None:
    """None for a file. A file of that name wins over a built-in data set, and that over a folder."""
    path = Path(source)
    if os.path.isfile(path):  # noqa: PTH113 (Path raises where the name is too long)
        return None
    entry = catalogue().get(source.casefold())
    if entry is None and not path.suffix and not os.path.exists(path):  # noqa: PTH110
        raise Problem(
            "“{name}” is neither a file nor a built-in data set. Those are: {names}.",
            name=source,
            names=", ".join(catalogue()),
        )
    return entry


def builtin_document(key: str, model: str | None = None) -> Document:
    entry = catalogue()[key]
    if not entry.members:
        return Document((_builtin_experiment(entry, model or entry.model),))
    first, second, output = map(entry.members.index, entry.wiring)
    members = (_builtin_experiment(catalogue()[member], entry.model) for member in entry.members)
    options = read_options(entry.options[entry.model])
    return Document(
        tuple(with_options(member, options) for member in members), wiring=(first, second, output)
    )


def _builtin_experiment(entry: Entry, model: str) -> Experiment:
    data = entry.dataset()
    targets = () if entry.classes else (len(entry.columns) - 1,)
    inputs = tuple(map(entry.columns.index, entry.inputs or entry.columns[: -1 if targets else None]))
    experiment = Experiment(data, inputs, default_settings(), None if targets else 1, targets)
    if entry.positive:
        experiment = replace(experiment, positive=entry.classes.index(entry.positive))
    if entry.stays_raw:
        experiment = experiment.setting_by_hand(Automatic.RESCALING)
    return switched_to(experiment, model)


def table_document(reading: "Reading", model: str | None = None) -> Document:
    """Unless a class is named to fire, three or more classes each get their own weights."""
    from perceptron_gui.files.tables.classes import firing_class

    data, positive = reading.data, reading.positive
    usual = first_model(lambda each: each.most_targets >= len(reading.targets))
    if positive is None and not reading.targets:
        usual, positive = MODEL_FOR_CLASSES, firing_class(data.classes)
    experiment = Experiment(data, reading.inputs, default_settings(), positive or 0, reading.targets)
    experiment = switched_to(experiment, model or usual)
    return Document((experiment,), axes=telling_axes(experiment))


def with_columns(experiment: Experiment, choice: "TableChoice", model: str | None) -> Experiment:
    """Other inputs, targets or another firing class for points that are already read, and another model."""
    from perceptron_gui.files.tables import class_named

    data, changes = experiment.data, dict[str, Any]()
    if choice.targets and [name.casefold() for name in choice.targets] != [data.target.casefold()]:
        targets = tuple(position_of(name, data.columns) for name in choice.targets)
        if targets != experiment.targets and not choice.numeric_target:
            raise Problem(
                "To fit a column of numbers, choose linear regression (--model linear), "
                "or a network with a numeric target (--numeric-target)."
            )
        changes = {"targets": targets, "inputs": tuple(i for i in experiment.inputs if i not in targets)}
    if choice.inputs:
        changes["inputs"] = tuple(position_of(name, data.columns) for name in choice.inputs)
    if any(getattr(experiment, name) != value for name, value in changes.items()):
        experiment = switched_to(restarted(experiment, features=(), **changes), model or experiment.model)
    elif model not in (None, experiment.model):
        experiment = switched_to(experiment, model or experiment.model)
    if choice.positive is not None:
        positive = class_named(data.classes, choice.positive)
        return experiment if positive == experiment.positive else restarted(experiment, positive=positive)
    if (
        model
        and MODELS[model].has_output_per_class
        and experiment.classifies
        and len(data.classes) > MAX_CLASSES
    ):
        return replace(experiment, positive=None)  # refused, with the limit named
    return experiment


def with_classes(experiment: Experiment, labels: Sequence[int]) -> Experiment:
    """Only the points of those classes. The class that fires stays, if it is among them."""
    from perceptron_gui.files.tables.classes import firing_class

    old = experiment.data
    if not experiment.classifies:
        raise Problem("These points have no classes. Choose a column of numbers to fit.")
    data = old.with_classes(labels)
    if data.classes == old.classes:
        return experiment
    positive: int | None = firing_class(data.classes)
    if experiment.positive is None and len(data.classes) > 2:
        positive = None
    elif experiment.positive in labels:
        positive = data.classes.index(old.classes[experiment.positive or 0])
    return restarted(experiment, data=data, positive=positive)


def with_test_table(experiment: Experiment, table: "Table") -> tuple[Experiment, tuple[Problem, ...]]:
    """With that table as the test set, in place of an earlier one, and notes on what was left out of it."""
    from perceptron_gui.files.tables import match_table

    data = experiment.data
    test = match_table(table, data, experiment.inputs, experiment.targets, with_answers=True)
    if not experiment.test_share:  # a share of its own points goes back into training
        data = data.keeping(~data.is_test)
    data = data.with_test_points(test.data)
    has_same_run = not experiment.test_share
    return replace(experiment, data=data) if has_same_run else restarted(
        experiment, data=data, test_share=0.0
    ), test.notes
