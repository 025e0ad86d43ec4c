"""Saves a document as a .perceptron file, and opens it again."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.parsing import parse_number, parse_rational
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.data.dataset import MAX_COLUMNS, MAX_ROWS, Dataset, Recipe
from perceptron_gui.data.features import Term
from perceptron_gui.data.grouping import Grouping
from perceptron_gui.data.picture_text import as_texts, from_texts
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.data.rescaling import Rescaling, Scale
from perceptron_gui.data.shapes import SHAPES
from perceptron_gui.files.catalogue import Entry, catalogue
from perceptron_gui.files.document import Anchor, Document, Origin, Slopes, Switches
from perceptron_gui.files.formats.fingerprint import fingerprint
from perceptron_gui.files.formats.migrations import EXPERIMENT_FILE
from perceptron_gui.files.formats.version2 import (
    StoredData,
    StoredDocument,
    StoredFraction,
    StoredGrid,
    StoredGrouping,
    StoredRecipe,
    StoredRescaling,
    StoredScale,
    StoredSlopes,
    StoredStep,
    StoredTerm,
    StoredView,
    WholeExperiment,
)
from perceptron_gui.files.json_file import damaged, read_json, write_json
from perceptron_gui.files.soundness import check_document, require
from perceptron_gui.files.tables.limits import too_many_columns, too_many_rows
from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.setting import declared_by
from perceptron_gui.models.registry import MODELS
from perceptron_gui.notation.numerals import typeable


def save_document(path: Path, document: Document, progress: Progress = unwatched) -> None:
    write_json(path, stored(document), progress)


def open_document(path: Path, progress: Progress = unwatched) -> Document:
    content = read_json(path, EXPERIMENT_FILE)
    progress(0.5)
    try:
        document = restored(content)
    except Problem as problem:
        raise damaged(path, problem) from None
    return replace(document, origin=Origin(path, document.work))


def stored(document: Document) -> StoredDocument:
    experiments, anchor, step = list(map(_stored_experiment, document.experiments)), document.anchor, None
    if anchor is not None and anchor.experiment == document.experiment:
        before, after = (
            [approximate(weight) for weight in weights] for weights in (anchor.before, anchor.after)
        )
        step = StoredStep(anchor.iteration, before, after, fingerprint(experiments[document.selected]))
    return StoredDocument(
        note=document.note,
        position=document.position,
        selected=document.selected,
        overlays=sorted(document.switches.overlays),
        modes=sorted(document.switches.modes),
        snap=document.switches.snaps,
        verdict=document.switches.tells_verdict,
        stage=document.stage,
        tab=document.tab,
        axes=document.axes,
        parameters=document.parameters,
        wiring=document.wiring,
        slopes=StoredSlopes(**asdict(document.slopes)),
        zoom=document.zoom,
        case=None if document.case is None else list(map(typeable, document.case)),
        revealed=document.revealed,
        answers=list(document.answers),
        step=step,
        experiments=experiments,
    )


def with_view(document: Document, view: StoredView) -> Document:
    require(view.selected < len(document.experiments), "selected")
    return replace(
        document,
        selected=view.selected,
        position=view.position,
        switches=Switches(frozenset(view.overlays), frozenset(view.modes), view.snap, view.verdict),
        axes=view.axes,
        stage=view.stage,
        tab=view.tab,
        wiring=view.wiring or document.wiring,
        parameters=view.parameters,
        slopes=Slopes(**msgspec.structs.asdict(view.slopes)),
        zoom=view.zoom and Window(*view.zoom),
        case=None if view.case is None else tuple(map(parse_number, view.case)),
        revealed=view.revealed,
        answers=tuple(view.answers),
    )


def restored(content: StoredDocument) -> Document:
    document = with_view(Document(tuple(map(_experiment, content.experiments)), note=content.note), content)
    step = content.step
    if step is not None and step.experiment_sha256 == fingerprint(content.experiments[content.selected]):
        anchor = Anchor(document.experiment, step.iteration, tuple(step.before), tuple(step.after))
        document = replace(document, anchor=anchor)
    check_document(document)
    return document


def _stored_experiment(experiment: Experiment) -> Any:
    return WholeExperiment(
        model=experiment.model,
        inputs=list(experiment.inputs),
        positive=experiment.positive,
        targets=list(experiment.targets),
        features=[StoredTerm(list(term.factors), term.sine) for term in experiment.features],
        rescaling=_stored_rescaling(experiment.rescaling) if experiment.rescaling else None,
        start=list(map(typeable, experiment.start)),
        resume=list(map(typeable, experiment.resume)),
        picks=list(experiment.picks),
        automatic=sorted(experiment.automatic),
        data=_stored_data(experiment.data),
        **{name: declaration.kind.write(value) for name, declaration, value in experiment.declared()},
    )


def _experiment(content: Any) -> Experiment:
    def settings_of(holder: type) -> dict[str, Any]:
        stored = (
            (name, declaration, getattr(content, name)) for name, declaration in declared_by(holder).items()
        )
        return {
            name: declaration.kind.read(value)
            for name, declaration, value in stored
            if value is not msgspec.UNSET
        }

    own = MODELS[content.model].settings_type
    return Experiment(
        data=_dataset(content.data),
        inputs=tuple(content.inputs),
        settings=own(**settings_of(own)),
        positive=content.positive,
        targets=tuple(content.targets),
        features=tuple(Term(tuple(sorted(term.factors)), term.sine) for term in content.features),
        rescaling=_rescaling(content.rescaling) if content.rescaling else None,
        convention=Convention(**settings_of(Convention)),
        start=tuple(map(parse_rational, content.start)),
        resume=tuple(map(parse_rational, content.resume)),
        picks=tuple(content.picks),
        automatic=frozenset(content.automatic),
        **settings_of(Experiment),
    )


def _stored_rescaling(rescaling: Rescaling) -> StoredRescaling:
    features, targets = (
        [StoredScale(typeable(scale.centre), typeable(scale.unit)) for scale in scales]
        for scales in (rescaling.features, rescaling.targets)
    )
    return StoredRescaling(features, targets)


def _rescaling(content: StoredRescaling) -> Rescaling:
    features, targets = (
        tuple(Scale(parse_rational(scale.centre), parse_number(scale.unit)) for scale in scales)
        for scales in (content.features, content.targets)
    )
    return Rescaling(features, targets)


def _stored_data(data: Dataset) -> StoredData:
    texts = as_texts(data.values, data.grid) if data.grid and data.classes else None
    # It stays an array: a Python object for each number would take ten times the memory.
    table: Any = np.column_stack([data.values, data.labels] if data.classes else [data.values])
    table += 0.0  # which turns −0 into 0
    recipe = msgspec.convert(data.recipe, StoredRecipe | None, from_attributes=True)
    return StoredData(
        name=data.name,
        columns=list(data.columns),
        target=data.target,
        classes=list(data.classes),
        builtin=data.builtin,
        recipe=recipe,
        test_rows=data.test_rows.tolist(),
        fractions=[StoredFraction(*cell, typeable(value)) for cell, value in sorted(data.fractions.items())],
        name_heading=data.name_heading,
        names=list(data.names),
        groupings=[
            StoredGrouping(each.heading, list(each.names), each.labels.tolist()) for each in data.groupings
        ],
        grid=msgspec.convert(data.grid, StoredGrid | None, from_attributes=True),
        pictures=list(zip(texts, data.labels.tolist(), strict=True)) if texts else [],
        rows=table[:0] if texts else table,
    )


def _dataset(content: StoredData) -> Dataset:
    width, classes = len(content.columns), len(content.classes)
    if len(content.rows) + len(content.pictures) > MAX_ROWS:
        raise too_many_rows()
    if width > MAX_COLUMNS:
        raise too_many_columns()
    require(width > 0 and set(map(len, content.rows)) <= {width + bool(classes)}, "rows")
    table = np.array(content.rows, float).reshape(-1, width + bool(classes))
    grid = PictureGrid(**msgspec.structs.asdict(content.grid)) if content.grid else None
    require(grid is None or (grid.size == width and 0 < abs(grid.ink - grid.paper) < np.inf), "grid")
    if content.pictures:
        require(grid is not None and classes > 0 and not content.rows, "pictures")
    if grid is not None and content.pictures:
        texts, labels = zip(*content.pictures, strict=True)
        table = np.column_stack([from_texts(texts, grid), labels])
    require(bool(np.isin(table[:, width:], range(classes)).all()), "rows")
    # Only an unchanged built-in set keeps its story and translations.
    entry = catalogue().get(content.builtin)
    is_builtin = entry is not None and _could_be(entry, content)
    recipe = Recipe(**msgspec.structs.asdict(content.recipe)) if content.recipe else None
    require(recipe is None or recipe.shape in SHAPES, "recipe")
    data = Dataset(
        content.name,
        tuple(content.columns),
        np.ascontiguousarray(table[:, :width]),
        content.target,
        tuple(content.classes),
        table[:, width:].astype(np.intp).ravel(),
        np.unique(np.array(content.test_rows, np.intp)),
        {(cell.row, cell.column): parse_number(cell.value) for cell in content.fractions},
        content.builtin if is_builtin else "",
        recipe if is_builtin else None,
        tuple(content.names),
        content.name_heading,
        grid,
        tuple(_grouping(each, len(table)) for each in content.groupings),
    )
    if entry is None or not is_builtin:
        return data
    pristine = entry.dataset(data.recipe)
    is_same = np.array_equal(pristine.values, data.values) and np.array_equal(pristine.labels, data.labels)
    return replace(data, is_edited=not is_same or data.names not in ((), pristine.names))


def _grouping(content: StoredGrouping, points: int) -> Grouping:
    require(
        len(content.labels) == points and max(content.labels, default=0) < len(content.names), "groupings"
    )
    return Grouping(content.heading, tuple(content.names), np.array(content.labels, np.intp))


def _could_be(entry: Entry, content: StoredData) -> bool:
    """It may have lost some of its classes."""
    classes = [name for name in entry.classes if name in content.classes] or entry.classes
    return (entry.columns, classes) == (content.columns, content.classes)
