"""A folder with a subfolder of pictures for each class, as a data set."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.data.pictures import MAX_SIDE, MIN_SIDE, PictureGrid
from perceptron_gui.files.picture_files import Scan, printable, read_pictures
from perceptron_gui.files.tables import Reading, TableChoice
from perceptron_gui.files.tables.classes import firing_class
from perceptron_gui.files.tables.places import listed
from perceptron_gui.learning.experiment import MAX_CLASSES

MAX_PICTURES = 10_000
USUAL_SIDE = 16
SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True, eq=False)
class PictureFolder:
    name: str
    scans: tuple[Scan, ...]
    classes: tuple[str, ...]
    labels: tuple[int, ...]
    notes: tuple[Problem, ...]  # on what was left out

    @property
    def usual_grid(self) -> PictureGrid:
        """Small pictures of one size stay as they are."""
        (width, height), *others = {scan.size for scan in self.scans}
        if others or min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
            width = height = USUAL_SIDE
        return PictureGrid(width, height, self.suits_centring(PictureGrid(width, height)))

    def suits_centring(self, grid: PictureGrid) -> bool:
        """Drawings do, unless the grid is small. Photographs do not."""
        are_drawings = 4 * sum(scan.has_even_ground for scan in self.scans) > 3 * len(self.scans)
        return are_drawings and not grid.is_small

    def reading(self, grid: PictureGrid, progress: Progress = unwatched) -> Reading:
        """The classes take turns, as a run of one class after another is learned badly."""
        labels = np.array(self.labels, np.intp)
        turn = (np.arange(len(labels)) - np.searchsorted(labels, labels)) / np.bincount(labels)[labels]
        order = np.argsort(turn, kind="stable")
        values = np.zeros((len(order), grid.size))
        for row, place in enumerate(order):
            progress(row / len(order))
            values[row] = self.scans[place].values(grid)
        names = tuple(self.scans[place].name for place in order)
        data = Dataset(
            self.name, grid.columns, values, "class", self.classes, labels[order], names=names, grid=grid
        )
        positive = None if 2 < len(self.classes) <= MAX_CLASSES else firing_class(self.classes)
        return Reading(data, tuple(range(grid.size)), positive, (), TableChoice(), self.notes)


def is_folder(path: Path | str) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path raises where the name is too long)


def read_folder(folder: Path, progress: Progress = unwatched) -> PictureFolder:
    entries = _entries(folder)
    subfolders = [entry for entry in entries if entry.is_dir()]
    paths = list(islice(_files_in(subfolders), MAX_PICTURES + 1))
    if len(paths) > MAX_PICTURES:
        raise Problem(
            "The folder has more files than the limit of {limit}. Take a part of them.", limit=MAX_PICTURES
        )
    scans, notes = read_pictures(paths, folder, progress)
    found = [paths[place].parent for place in scans]
    classes = list(dict.fromkeys(found))
    name = printable(folder.resolve().name)
    if len(classes) < 2:
        raise Problem(
            "“{name}” needs a subfolder of PNG or JPEG pictures for each class, and at least two classes.",
            name=name,
        )
    if unused := [printable(entry.name) for entry in entries if entry not in classes]:
        notes += (Problem("Left out, as no subfolder with pictures: {names}.", names=listed(unused)),)
    names = tuple(printable(each.name) for each in classes)
    return PictureFolder(name, tuple(scans.values()), names, tuple(map(classes.index, found)), notes)


def _files_in(subfolders: list[Path]) -> Iterator[Path]:
    for subfolder in subfolders:
        yield from _entries(subfolder)


def _entries(folder: Path) -> list[Path]:
    """Without hidden files, and with 2 before 10."""
    try:
        entries = list(folder.iterdir())
    except OSError as error:
        raise Problem(
            "The folder “{path}” cannot be read: {reason}.",
            path=printable(str(folder)),
            reason=error.strerror,
        ) from None
    shown = (
        each for each in entries if not each.name.startswith(".") and each.name.lower() not in SYSTEM_FILES
    )
    return sorted(
        shown, key=lambda each: (re.sub(r"\d+", lambda n: n[0].zfill(20), each.name.casefold()), each.name)
    )
