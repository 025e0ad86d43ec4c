"""Applies what a page does to a document."""

from dataclasses import replace
from functools import partial

import numpy as np

from perceptron_gui.files.document import Document
from perceptron_gui.files.lesson import Change
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.files.soundness import check_document, require
from perceptron_gui.files.sources import with_columns
from perceptron_gui.learning.experiment import Experiment


def changed(document: Document, change: Change | None) -> Document:
    """Another experiment starts at iteration 0, unless the change names a position."""
    if change is None:
        return document
    if change.document is not None:
        return _in_place_of(document, change.document)
    if change.pin:
        experiments = (*document.experiments, document.experiment)
        document = replace(document, experiments=experiments, selected=len(experiments) - 1)
    if change.options or change.inputs or change.add or change.remove:
        document = document.revised(partial(_revised, change))
    if change.view:
        from msgspec import structs

        from perceptron_gui.files.experiment_file import stored, with_view

        view = {"revealed": None, **change.view} if "position" in change.view else change.view
        document = with_view(document, structs.replace(stored(document), **view))
    check_document(document)
    return document


def _in_place_of(old: Document, new: Document) -> Document:
    """Data of the same name and columns counts as an edit of the page's own."""
    experiments = list(new.experiments)
    for at, (before, after) in enumerate(zip(old.experiments, new.experiments, strict=False)):
        if (before.data.name, before.data.columns) == (after.data.name, after.data.columns):
            experiments[at] = replace(after, data=replace(after.data, lineage=before.data.lineage))
    return replace(new, experiments=tuple(experiments), origin=old.origin)


def _revised(change: Change, experiment: Experiment) -> Experiment:
    data, width = experiment.data, len(experiment.data.columns)
    if change.remove:
        data = data.keeping(~np.isin(np.arange(len(data)) + 1, change.remove))
    for point in change.add:
        require(len(point) == width + bool(data.classes), "add")
        require(not data.classes or point[-1] in range(len(data.classes)), "add")
        data = data.with_point(len(data), point[:width], int(point[-1]))
    if change.group:
        data = data.with_last_in_group(len(change.add), change.group)
    if data is not experiment.data:
        experiment = replace(experiment, data=data, picks=())
    if change.inputs:
        from perceptron_gui.files.tables import TableChoice

        experiment = with_columns(experiment, TableChoice(change.inputs), None)
    return with_options(experiment, read_options(change.options))
