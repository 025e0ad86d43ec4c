"""The built-in data sets. Each is one TOML file in resources/datasets, with the fields of `Entry`."""

import json
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.base.language import N_
from perceptron_gui.base.resources import resource
from perceptron_gui.data.dataset import Dataset, Recipe
from perceptron_gui.data.grouping import Grouping
from perceptron_gui.data.picture_text import from_texts
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.data.shapes import generate
from perceptron_gui.models.registry import DEFAULT_MODEL

FIRST = "animals"
GROUPS = {
    "stories": N_("Small stories"),
    "gates": N_("Logic gates"),
    "real": N_("Real data"),
    "pictures": N_("Pictures"),
    "generated": N_("Generated"),
    "numbers": N_("Fitting a line"),
    "own": N_("Your own"),
}


@dataclass(frozen=True)
class Entry:
    key: str  # the file's name, and the data set's name on the command line
    group: str
    place: int  # within the group
    name: str
    story: str
    credit: str = ""
    headline: list[str] = field(default_factory=list)  # singular and plural, for what the points are
    columns: list[str] = field(default_factory=list)
    target: str = ""
    classes: list[str] = field(default_factory=list)  # without classes, the last column is fitted
    rows: list[list[float]] = field(default_factory=list)  # the columns, then the class's index
    rows_file: str = ""  # or many of them as JSON, which is read far faster
    names: list[str] = field(default_factory=list)  # one for each row
    groupings: list[dict[str, Any]] = field(default_factory=list)  # each a heading, names and labels
    recipe: dict[str, Any] | None = None  # in place of rows
    grid: PictureGrid | None = None  # in place of columns
    pictures: list[tuple[str, int]] = field(default_factory=list)  # in place of rows; see picture_text.py
    pictures_file: str = ""  # or many of them, as NumPy's arrays `tenths` and `labels`
    test_size: int = 0  # so many of the last points are kept for testing
    quadratics: bool = False  # a point (b, c) takes its class from the discriminant
    inputs: list[str] = field(default_factory=list)  # all columns, if none are named
    positive: str = ""  # the last class, if none is named
    model: str = DEFAULT_MODEL
    stays_raw: bool = False  # it is only rescaled on request
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by model; as on the command line
    members: list[str] = field(default_factory=list)  # in place of points: entries trained side by side
    wiring: list[str] = field(default_factory=list)

    def dataset(self, recipe: Recipe | None = None) -> Dataset:
        recipe = recipe or (Recipe(**self.recipe) if self.recipe else None)
        if recipe is not None:
            values, labels = generate(recipe)
        elif self.pictures_file:
            values, labels = _packed_pictures(self.pictures_file)
        elif self.grid is not None:
            values = from_texts([text for text, _label in self.pictures], self.grid)
            labels = np.array([label for _text, label in self.pictures], np.intp)
        else:
            width = len(self.columns)
            table = np.array(self.rows, float).reshape(-1, width + bool(self.classes))
            values, labels = table[:, :width], table[:, width:].astype(np.intp).ravel()
        columns, classes = tuple(self.columns), tuple(self.classes)
        return Dataset(
            self.name,
            columns,
            values,
            self.target,
            classes,
            labels,
            np.arange(len(values) - self.test_size, len(values)),
            builtin=self.key,
            recipe=recipe,
            names=tuple(self.names),
            grid=self.grid,
            groupings=tuple(
                Grouping(each["heading"], tuple(each["names"]), np.array(each["labels"], np.intp))
                for each in self.groupings
            ),
        )


@cache
def _packed_pictures(name: str) -> tuple[Floats, Indices]:
    with np.load(resource("datasets") / name) as arrays:
        return arrays["tenths"] / 10, arrays["labels"].astype(np.intp)


def _entry(path: Path) -> Entry:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    if "rows_file" in fields:
        fields["rows"] = json.loads(path.with_name(fields["rows_file"]).read_bytes())
    if "grid" in fields:
        grid = PictureGrid(**fields["grid"])
        fields |= {"grid": grid, "columns": list(grid.columns)}
    return Entry(key=path.stem, **fields)


@cache
def catalogue() -> dict[str, Entry]:
    """By key, in the picker's order."""
    entries = list(map(_entry, resource("datasets").glob("*.toml")))
    entries.sort(key=lambda entry: (list(GROUPS).index(entry.group), entry.place))
    return {entry.key: entry for entry in entries}


def entry_of(data: Dataset) -> Entry | None:
    return catalogue().get(data.builtin) if data.builtin else None


def holds_quadratics(data: Dataset) -> bool:
    entry = entry_of(data)
    return entry is not None and entry.quadratics
