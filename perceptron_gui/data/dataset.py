"""Points with named columns and classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import compress, count, islice
from typing import Any

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats, Indices
from perceptron_gui.base.exact import Number, exact
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.grouping import Grouping
from perceptron_gui.data.pictures import MAX_SIDE, PictureGrid

MAX_ROWS = 1_000_000
MAX_COLUMNS = MAX_SIDE**2 + 1  # the largest picture, and its class
MAX_SEED = 2**32 - 1
_new_serials = count(MAX_ROWS)


@dataclass(frozen=True)
class Recipe:
    """How generated points were made."""

    shape: str
    size: int
    noise: float
    seed: int


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table of points. An edit returns a new one; the arrays are never written to."""

    name: str
    columns: tuple[str, ...]
    values: Floats  # (points, columns)
    target: str = ""  # the heading above the classes
    classes: tuple[str, ...] = ()  # empty where there are only numbers to fit
    labels: Indices = field(default_factory=lambda: np.zeros(0, np.intp))  # (points,), into `classes`
    test_rows: Indices = field(default_factory=lambda: np.zeros(0, np.intp))  # ascending; never trained on
    fractions: Mapping[tuple[int, int], Fraction] = field(default_factory=dict)  # cells such as 2/3
    builtin: str = ""  # the catalogue's key. Our own names are translated, a user's never
    recipe: Recipe | None = None
    names: tuple[str, ...] = ()  # one for each point, which may be empty; or none at all
    name_heading: str = ""  # above the names
    grid: PictureGrid | None = None  # where the columns are the pixels of a picture
    groupings: tuple[Grouping, ...] = ()  # columns by which results can be split
    serials: Indices | None = (
        None  # ascending numbers that stay with the points through edits; at first, their rows
    )
    is_edited: bool = False  # since it came from the catalogue or a table
    lineage: object = field(default_factory=object)  # shared by all edits of one data set

    def __len__(self) -> int:
        return len(self.values)

    @property
    def is_test(self) -> Flags:
        flags = np.zeros(len(self), bool)
        flags[self.test_rows] = True
        return flags

    def cell(self, row: int, column: int) -> Fraction:
        return self.fractions.get((row, column)) or exact(self.values[row, column])

    def point(self, row: int) -> tuple[Fraction, ...]:
        return tuple(self.cell(row, column) for column in range(len(self.columns)))

    def with_point(self, row: int, point: Sequence[Number], label: int) -> "Dataset":
        """Replaces the point in `row`, or adds one for training if `row` is just past the end."""
        if row >= MAX_ROWS:
            raise Problem("A data set can have at most {limit} points.", limit=MAX_ROWS)
        values = np.vstack([self.values[:row], [float(number) for number in point], self.values[row + 1 :]])
        labels = np.r_[self.labels[:row], label, self.labels[row + 1 :]] if self.classes else self.labels
        fractions = {cell: value for cell, value in self.fractions.items() if cell[0] != row}
        for column, number in enumerate(point):
            if exact(number) != exact(float(number)):
                fractions[row, column] = exact(number)
        names = (*self.names, "") if self.names and row == len(self) else self.names
        serials = np.append(self._serials, next(_new_serials)) if row == len(self) else self.serials
        changes: dict[str, Any] = {"fractions": fractions, "names": names, "serials": serials}
        changes["groupings"] = tuple(each.extended(len(values) - len(self)) for each in self.groupings)
        return replace(self, values=values, labels=labels, is_edited=True, **changes)

    def keeping(self, keep: Flags) -> "Dataset":
        """Only the flagged points, each still in its training or test set."""
        new_row = np.cumsum(keep) - 1
        return replace(
            self,
            values=self.values[keep],
            labels=self.labels[keep] if self.classes else self.labels,
            test_rows=np.flatnonzero(self.is_test[keep]),
            fractions={(int(new_row[r]), c): value for (r, c), value in self.fractions.items() if keep[r]},
            serials=self._serials[keep],
            groupings=tuple(each.keeping(keep) for each in self.groupings),
            names=tuple(compress(self.names, keep.tolist())),
            is_edited=True,
        )

    @property
    def _serials(self) -> Indices:
        return np.arange(len(self)) if self.serials is None else self.serials

    def row_now(self, earlier: "Dataset", row: int) -> int | None:
        """Where a point of an earlier state of this data set is, unless it is gone."""
        if self is earlier:
            return row
        found = np.flatnonzero(self._serials == earlier._serials[row])
        return int(found[0]) if len(found) and self.lineage is earlier.lineage else None

    def name_of(self, row: int) -> str:
        return self.names[row] if self.names else ""

    def with_name(self, row: int, name: str) -> "Dataset":
        names = self.names or ("",) * len(self)
        return replace(self, names=(*names[:row], name, *names[row + 1 :]), is_edited=True)

    def with_last_in_nearest_groups(self) -> "Dataset":
        """The last point joins the groups of the point nearest to it."""
        if not self.groupings or len(self) < 2:
            return self
        nearest = np.abs(self.values[:-1] - self.values[-1]).sum(axis=1).argmin()
        rows = np.r_[: len(self) - 1, nearest]
        groupings = tuple(replace(each, labels=each.labels[rows]) for each in self.groupings)
        return replace(self, groupings=groupings)

    def with_last_in_group(self, points: int, name: str) -> "Dataset":
        """Puts that many of the last points into a group of the first grouping."""
        if not self.groupings:
            return self
        first, *others = self.groupings
        last = Grouping(first.heading, (name,), np.zeros(points, np.intp))
        earlier = first.keeping(np.arange(len(self)) < len(self) - points)
        return replace(self, groupings=(earlier.extended(points, last), *others))

    def with_classes(self, labels: Sequence[int]) -> "Dataset":
        """Only the points of those classes, as a data set of its own."""
        kept = sorted(set(labels))
        if len(kept) < 2:
            raise Problem("Keep at least two classes.")
        some = self.keeping(np.isin(self.labels, kept))
        classes = tuple(self.classes[label] for label in kept)
        return replace(some, classes=classes, labels=np.searchsorted(kept, some.labels), lineage=object())

    def with_class_names(self, names: Sequence[str]) -> "Dataset":
        """Renames the classes in order, adds new ones, and drops the last ones if they have no points."""
        if len(names) < 2:
            raise Problem("Name at least two classes.")
        if len(set(names)) < len(names):
            raise Problem("Two classes have the same name.")
        if (last := int(self.labels.max(initial=0))) >= len(names):
            raise Problem("The class “{name}” has examples, so it needs a name.", name=self.classes[last])
        return replace(self, classes=tuple(names), builtin="", is_edited=True)

    def with_test_points(self, test: "Dataset") -> "Dataset":
        """Adds another table, with the same columns and classes, as the test set."""
        if len(self) + len(test) > MAX_ROWS:
            raise Problem("A data set can have at most {limit} points.", limit=MAX_ROWS)
        names = (*(self.names or ("",) * len(self)), *(test.names or ("",) * len(test)))
        theirs = {each.heading.casefold(): each for each in test.groupings}
        return replace(
            self,
            values=np.vstack([self.values, test.values]),
            labels=np.r_[self.labels, test.labels] if self.classes else self.labels,
            test_rows=np.arange(len(self), len(self) + len(test)),
            names=names if self.names or test.names else (),
            name_heading=self.name_heading or test.name_heading,
            groupings=tuple(
                each.extended(len(test), theirs.get(each.heading.casefold())) for each in self.groupings
            ),
            serials=np.append(self._serials, list(islice(_new_serials, len(test)))),
            recipe=None,
            is_edited=True,
        )

    def split(self, test_share: float, seed: int) -> "Dataset":
        """Sets aside that share of every class for testing, leaving each at least one training point."""
        check_share(test_share)
        check_seed(seed)
        shuffled = np.random.RandomState(seed).permutation(len(self))
        groups = [shuffled]
        if self.classes:
            groups = [shuffled[self.labels[shuffled] == label] for label in range(len(self.classes))]
        chosen = [group[: min(int(len(group) * test_share + 0.5), len(group) - 1)] for group in groups]
        return replace(self, test_rows=np.sort(np.concatenate(chosen)))


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise Problem("The seed must be a whole number from 0 to {limit}.", limit=MAX_SEED)


def check_share(test_share: float) -> None:
    if not 0 <= test_share < 1:
        raise Problem("The test share must be at least 0 and less than 1.")
