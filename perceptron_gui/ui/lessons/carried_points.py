"""Points that were added or changed on one page of a lesson go on to its other pages with the same data."""

from dataclasses import replace

import numpy as np

from perceptron_gui.base.progress import Progress
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.files.document import Document
from perceptron_gui.files.lesson import Bookmark, Lesson, Page
from perceptron_gui.files.questions.moment import Moment, Replay
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.trainer import FOR_EVER


def _have_same_points(first: Dataset, second: Dataset) -> bool:
    """By content, as each page has its own copy. The test set is a setting of the page."""
    return first is second or (
        (first.columns, first.classes, first.fractions) == (second.columns, second.classes, second.fractions)
        and first.names == second.names
        and np.array_equal(first.labels, second.labels)
        and np.array_equal(first.values, second.values)
    )


class CarriedPoints:
    """For the lesson that was open last."""

    def __init__(self) -> None:
        self._lesson: Lesson | None = None
        self._newest: dict[Dataset, Experiment] = {}  # by the data that a page sets up

    def forget(self) -> None:
        self._newest.clear()

    def remember(self, bookmark: Bookmark, experiment: Experiment) -> None:
        if bookmark.lesson is not self._lesson:
            self._lesson, self._newest = bookmark.lesson, {}
        own = bookmark.page.set_up().experiment.data
        others = {data: each for data, each in self._newest.items() if not _have_same_points(data, own)}
        self._newest = others if _have_same_points(own, experiment.data) else others | {own: experiment}

    def for_page(self, bookmark: Bookmark) -> Experiment | None:
        """The experiment whose points replace the page's own, if any do. The four gates keep theirs."""
        own = bookmark.page.set_up()
        if bookmark.lesson is not self._lesson or len(own.experiments) > 1:
            return None
        found = (each for data, each in self._newest.items() if _have_same_points(data, own.experiment.data))
        return next(found, None)


def set_up_with(page: Page, source: Experiment, progress: Progress) -> Document:
    """The page's settings with the points of `source`. A page that shows the end of its run still does."""
    own = page.set_up()
    document = replace(own.with_experiment(_with_points(own.experiment, source)), anchor=None)
    replay = Replay(document, progress)
    if own.position and Moment.of(own, progress).runs[0].ending is not None:
        return replace(document, position=replay.runs_to(FOR_EVER).length)
    position = replay.runs_to(own.position, past_endings=True).length
    return replace(document, position=position, revealed=own.revealed if position == own.position else None)


def _with_points(own: Experiment, source: Experiment) -> Experiment:
    data = replace(source.data, lineage=own.data.lineage)
    if own.test_share != source.test_share or (own.test_share and own.seed != source.seed):
        data = data.split(own.test_share, own.seed)
    picks_fit = len(data) >= len(own.data) and not data.is_test[list(own.picks)].any()
    return replace(own, data=data, picks=own.picks if picks_fit else ())
