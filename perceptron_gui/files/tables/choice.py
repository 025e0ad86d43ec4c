"""Makes a data set of the chosen columns of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_COLUMNS, Dataset
from perceptron_gui.data.features import position_of
from perceptron_gui.files.tables.classes import class_named, classes_in, firing_class
from perceptron_gui.files.tables.defaults import default_inputs, default_names, why_left_out
from perceptron_gui.files.tables.groupings import groupings_in
from perceptron_gui.files.tables.limits import MAX_WORDS
from perceptron_gui.files.tables.pixels import class_column, grid_for, pixel_columns, usual_width, widths_for
from perceptron_gui.files.tables.places import listed
from perceptron_gui.files.tables.rows import complete_rows, numbers_in
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.target import (
    default_target,
    holds_measurements,
    notes_on_default_target,
    notes_on_typos,
    target_classes,
)
from perceptron_gui.files.tables.words import inputs_from
from perceptron_gui.learning.experiment import MAX_CLASSES


@dataclass(frozen=True)
class TableChoice:
    """By heading. None asks for the default."""

    inputs: tuple[str, ...] | None = None
    targets: tuple[str, ...] | None = None
    positive: str | None = None
    numeric_target: bool | None = None  # by default, if the target holds numbers that are no classes
    names: str | None = None  # "" for none
    picture_width: int | None = None  # 0 where the inputs are no pixels


@dataclass(frozen=True)
class Reading:
    data: Dataset
    inputs: tuple[int, ...]  # these three are as in an Experiment
    positive: int | None
    targets: tuple[int, ...]
    choice: TableChoice  # with the defaults filled in
    notes: tuple[Problem, ...]  # what was left out and why, and what to check


def choose(table: Table, choice: TableChoice = TableChoice()) -> Reading:
    asked, choice = choice, with_defaults(table, choice)
    inputs, targets = _positions(table, choice.inputs), _positions(table, choice.targets)
    _check_columns(table, asked, inputs, targets)
    numeric = [column for column in inputs if table.is_numeric(column)]
    numeric += targets if choice.numeric_target else []
    rows, row_notes = complete_rows(table, [*targets, *inputs], numeric)
    notes = (*table.notes, *_notes_on_columns(table, asked, choice), *row_notes)

    named = [pair for column in inputs for pair in _as_numbers(table, column, rows)]
    input_count = len(named)
    if choice.numeric_target:
        named += [(table.headings[column], numbers_in(table, column, rows)) for column in targets]
    if len(named) > MAX_COLUMNS:
        raise Problem(
            "With a column for each word, there are more columns than the limit of {limit}. "
            "Choose fewer inputs.",
            limit=MAX_COLUMNS,
        )
    headings, values = zip(*named, strict=True)
    data = Dataset(table.name, headings, np.column_stack(values).astype(float, copy=False))
    if choice.names:
        names = table.columns[table.headings.index(choice.names)].texts(rows)
        data = replace(data, names=names, name_heading=choice.names)
    positions = tuple(range(len(named)))
    if choice.numeric_target:
        choice = replace(choice, positive=None)
        return Reading(data, positions[:input_count], None, positions[input_count:], choice, notes)

    if choice.picture_width:
        data = replace(data, grid=grid_for(data.values, choice.picture_width))
    data = replace(data, groupings=groupings_in(table, rows, {*targets, *numeric}))
    classes = target_classes(table, targets[0], rows)
    notes += notes_on_typos(table, targets[0], rows, classes)
    data = replace(data, target=table.headings[targets[0]], classes=classes.names, labels=classes.labels)
    if choice.positive is None and 2 < len(data.classes) <= MAX_CLASSES:
        return Reading(data, positions, None, (), choice, notes)
    positive = (
        firing_class(data.classes) if choice.positive is None else class_named(data.classes, choice.positive)
    )
    return Reading(data, positions, positive, (), replace(choice, positive=data.classes[positive]), notes)


def with_defaults(table: Table, choice: TableChoice) -> TableChoice:
    """Fills in the columns and the kind of target, and spells the headings as the table does."""
    choice = _as_pictures(table, choice)
    inputs = _positions(table, choice.inputs)
    names = _positions(table, [choice.names] if choice.names else [])
    targets = _positions(table, choice.targets) or [
        default_target(table, choice.numeric_target, inputs + names)
    ]
    numeric_target = choice.numeric_target
    if numeric_target is None:
        numeric_target = len(targets) > 1 or holds_measurements(table, targets[0])
    if choice.inputs is None:
        inputs = default_inputs(table, targets + names)
    if choice.names is None and (default := default_names(table, inputs + targets)) is not None:
        names = [default]
    width = usual_width(table, inputs) if choice.picture_width is None else choice.picture_width
    can_be_pictures = not numeric_target and all(map(table.is_numeric, inputs))
    return TableChoice(
        tuple(table.headings[column] for column in inputs),
        tuple(table.headings[column] for column in targets),
        choice.positive,
        numeric_target,
        table.headings[names[0]] if names else "",
        width if can_be_pictures and width in widths_for(len(inputs)) else 0,
    )


def _as_pictures(table: Table, choice: TableChoice) -> TableChoice:
    """In a table of pixels, every one of them is an input, whatever it looks like by itself."""
    if choice.inputs is not None or choice.numeric_target or (column := class_column(table)) is None:
        return choice
    if choice.targets and _positions(table, choice.targets) != [column]:
        return choice
    inputs = tuple(table.headings[at] for at in pixel_columns(table, column))
    return replace(choice, inputs=inputs, targets=(table.headings[column],), numeric_target=False)


def _check_columns(table: Table, asked: TableChoice, inputs: list[int], targets: list[int]) -> None:
    if len(table.headings) < 2:
        raise Problem(
            "The table has only one column. It needs inputs and a target, "
            "with commas, semicolons, tabs or spaces between them."
        )
    words = [column for column in targets if table.columns[column].filled and not table.is_numeric(column)]
    if words and (asked.numeric_target or len(targets) > 1):
        raise Problem(
            "The column “{column}” holds words, which can be classes but not numbers to fit.",
            column=table.headings[words[0]],
        )
    if len(targets) > 1 and asked.numeric_target is False:
        raise Problem(
            "Only one column can hold the classes. "
            "Choose one, or treat the target as numbers to fit (--numeric-target)."
        )
    if not inputs and asked.inputs is None:
        raise Problem(
            "Besides the target, no column holds measurements. The columns are: {names}.",
            names=listed(table.headings),
        )
    if not inputs:
        raise Problem("Choose at least one input.")
    chosen = [*inputs, *targets]
    for column in chosen:
        heading = table.headings[column]
        if chosen.count(column) > 1:
            raise Problem(
                "The column “{column}” is chosen twice. "
                "Use it once, as an input or as the target (--target).",
                column=heading,
            )
        if not table.columns[column].filled:
            raise Problem("The column “{column}” is empty. Fill it in, or choose another.", column=heading)


def _notes_on_columns(table: Table, asked: TableChoice, choice: TableChoice) -> list[Problem]:
    """What the defaults have left out, and what else could be the target."""
    notes = []
    if asked.inputs is None:
        used = {*(choice.inputs or ()), *(choice.targets or ()), choice.names}
        notes += [why_left_out(table, at) for at, heading in enumerate(table.headings) if heading not in used]
    if not (asked.targets or asked.numeric_target or choice.picture_width):
        (target,) = _positions(table, choice.targets)
        notes += notes_on_default_target(table, target, _positions(table, asked.inputs))
    return notes


def _positions(table: Table, names: Sequence[str] | None) -> list[int]:
    return [position_of(" ".join(name.split()), table.headings) for name in names or ()]


def _as_numbers(table: Table, position: int, rows: Flags) -> Sequence[tuple[str, Floats | Flags]]:
    """Named columns for the data set: the column itself, or its words as 0 and 1."""
    heading, column = table.headings[position], table.columns[position]
    if column.is_numeric:
        return [(heading, numbers_in(table, position, rows))]
    words = classes_in(column, rows)
    if words is None:
        raise Problem(
            "The column “{column}” has more different words than the limit of {limit}. Choose other inputs.",
            column=heading,
            limit=MAX_WORDS,
        )
    return inputs_from(heading, words)
