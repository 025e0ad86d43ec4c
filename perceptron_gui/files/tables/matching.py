"""Reads new cases, from a second table or typed, in the same way as a data set's own points."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.files.tables.cells import CellKind, distinct, folded
from perceptron_gui.files.tables.classes import find_class
from perceptron_gui.files.tables.defaults import default_names
from perceptron_gui.files.tables.groupings import groupings_in
from perceptron_gui.files.tables.places import cut_short, listed
from perceptron_gui.files.tables.rows import complete_rows, numbers_in, quoted_cell
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.words import WordInput, word_input
from perceptron_gui.learning.notation import own_words


@dataclass(frozen=True)
class Matched:
    data: Dataset  # with the columns and classes of the first data set
    rows: Indices  # those of the table that were kept
    notes: tuple[Problem, ...]


def match_table(
    table: Table, data: Dataset, inputs: tuple[int, ...], targets: tuple[int, ...], with_answers: bool
) -> Matched:
    """Without answers, the labels are 0. So is any column that is not needed and is absent."""
    places = _places(table, data, inputs, targets)
    needed = [*inputs, *(targets if with_answers else ())]
    has_classes = with_answers and not targets
    names = [data.columns[column] for column in needed] + ([data.target] if has_classes else [])
    if missing := [name for name in names if name not in places]:
        raise _missing(table, data, missing)
    words = {column: _words_of(table, data, column, places) for column in needed}
    numeric = [places[data.columns[column]] for column in needed if words[column] is None]
    rows, notes = complete_rows(table, [places[name] for name in names], numeric)

    labels = np.zeros(len(table), np.intp)
    if has_classes:
        labels = _labels(table, places[data.target], data)
        if (unknown := rows & (labels < 0)).any():
            rows &= ~unknown
            notes.append(_unknown_classes(table, data, unknown))
            if not rows.any():
                raise notes[-1]

    values = np.zeros((np.count_nonzero(rows), len(data.columns)))
    for column, name in enumerate(data.columns):
        if made := words.get(column):
            values[:, column] = _zeros_and_ones(table, places[name], rows, made)
        elif column in needed:
            values[:, column] = numbers_in(table, places[name], rows)
        elif name in places and column not in targets:
            cells = table.columns[places[name]]
            values[:, column] = np.where(cells.kinds == CellKind.NUMBER, cells.values, 0)[rows]

    named = _find(table, data, data.name_heading) if data.name_heading else None
    if named is None:
        named = default_names(table, list(places.values()))
    matched = Dataset(
        table.name,
        data.columns,
        values,
        data.target,
        data.classes,
        labels[rows] if data.classes else labels[:0],
        names=() if named is None else table.columns[named].texts(rows),
        name_heading="" if named is None else table.headings[named],
        groupings=groupings_in(table, rows, numeric) if has_classes and data.groupings else (),
    )
    return Matched(matched, np.flatnonzero(rows), (*table.notes, *notes))


def read_case(texts: Sequence[str], data: Dataset, inputs: tuple[int, ...]) -> tuple[Fraction, ...]:
    """One typed value for each input. An input that was made from words takes those too."""
    names = [data.columns[column] for column in inputs]
    if len(texts) != len(names):
        miscount = Problem(
            "A case needs one value for each input ({count}): {names}.",
            count=len(names),
            names=listed([own_words(data, name) for name in names]),
        )
        if len(texts) < len(names) or any("," in text for text in texts):
            raise miscount
        raise Problem(
            "{cause} With decimal commas, end each value with a semicolon: {example}",
            cause=miscount,
            example='--case "1500,5;"' if len(names) == 1 else '--case "1500,5;41;"',
        )
    return tuple(
        _typed_value(text, word_input(name, data.columns)) for text, name in zip(texts, names, strict=True)
    )


def _typed_value(text: str, made: WordInput | None) -> Fraction:
    if made is None:
        return parse_number(text)
    if (word := find_class(made.words, text)) is not None:
        return Fraction(word == made.one)
    try:
        return parse_number(text)
    except Problem:
        raise _unknown_word(Problem("“{text}”", text=cut_short(text.strip())), made) from None


def _places(table: Table, data: Dataset, inputs: Sequence[int], targets: Sequence[int]) -> dict[str, int]:
    """Where the table has the data set's columns and its target, by their names."""
    headings = {name: _heading_for(data, name) for name in data.columns} | {data.target: data.target}
    found = {name: _find(table, data, name, heading) for name, heading in headings.items() if name}
    places = {name: place for name, place in found.items() if place is not None}
    given = [data.columns[column] for column in inputs]
    answers = [data.columns[column] for column in targets] or [data.target]
    if table.has_headings or places.keys() >= {*given, *answers}:  # both tables may be headed x1, x2, …
        return places
    in_order = list(dict.fromkeys(headings[name] for name in given))
    start = int(not table.is_numeric(0) and in_order[0] == given[0])  # names stand first
    if len(table.headings) - start == len(in_order) + len(answers):
        in_order += answers
    if len(table.headings) - start != len(in_order):
        raise Problem(
            "The table has no headings, and its columns do not fit the inputs. "
            "Add a first row with the headings: {names}.",
            names=listed([own_words(data, heading) for heading in in_order]),
        )
    return {
        name: start + in_order.index(heading) for name, heading in headings.items() if heading in in_order
    }


def _heading_for(data: Dataset, name: str) -> str:
    made = word_input(name, data.columns)
    return made.heading if made else name


def _find(table: Table, data: Dataset, *names: str) -> int | None:
    """The first of the names that is a heading. The exact spelling wins."""
    for name in names:
        if name in table.headings:
            return table.headings.index(name)
        for position, heading in enumerate(table.headings):
            is_another = heading in (*data.columns, data.target) and not data.builtin  # “X” beside “x”
            if folded(heading) in (folded(name), folded(own_words(data, name))) and not is_another:
                return position
    return None


def _words_of(table: Table, data: Dataset, column: int, places: dict[str, int]) -> WordInput | None:
    """None where the table has the numbers themselves."""
    name = data.columns[column]
    is_made = _find(table, data, name) is not None and table.is_numeric(places[name])
    return None if is_made else word_input(name, data.columns)


def _positions_among(table: Table, position: int, *spellings: Sequence[str]) -> Indices:
    """For each row, where its cell stands in the first of the lists that has it, or −1."""

    def find(cell: str) -> int:
        return next((at for names in spellings if (at := find_class(names, cell)) is not None), -1)

    blocks = map(distinct, table.columns[position].cells_by_block())
    return np.concatenate([np.array(list(map(find, cells)), np.intp)[which] for cells, which in blocks])


def _labels(table: Table, position: int, data: Dataset) -> Indices:
    return _positions_among(table, position, data.classes, [own_words(data, name) for name in data.classes])


def _zeros_and_ones(table: Table, position: int, rows: Flags, made: WordInput) -> Floats:
    digits = ("0", "1") if made.one == 1 and len(made.words) == 2 else ()
    words = _positions_among(table, position, made.words, digits)
    if (unknown := rows & (words < 0)).any():
        raise _unknown_word(quoted_cell(table, int(unknown.argmax()), position), made)
    return np.equal(words[rows], made.one).astype(float)


def _unknown_word(cell: Problem, made: WordInput) -> Problem:
    return Problem(
        "{cell} is not among the words that were learned. Use one of: {names}.",
        cell=cell,
        names=listed(made.words),
    )


def _unknown_classes(table: Table, data: Dataset, rows: Flags) -> Problem:
    return Problem(
        "Left out, for having none of the classes {names}: {place}.",
        names=listed([own_words(data, name) for name in data.classes]),
        place=table.place_of(np.flatnonzero(rows)),
    )


def _missing(table: Table, data: Dataset, names: Sequence[str]) -> Problem:
    return Problem(
        "The table “{name}” has no column “{column}”. Its columns are: {names}.",
        name=table.name,
        column=own_words(data, _heading_for(data, names[0]) if names[0] in data.columns else names[0]),
        names=listed(table.headings),
    )
