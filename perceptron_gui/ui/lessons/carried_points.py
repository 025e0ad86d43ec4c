"""Points that were added or changed on one page of a lesson go on to its other pages with the same data."""

from dataclasses import dataclass, field, replace

import numpy as np

from perceptron_gui.base.progress import Progress
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.files.document import Document
from perceptron_gui.files.lesson import Bookmark, Lesson, Page
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.runs import Runs, Trainers
from perceptron_gui.learning.trainer import FOR_EVER
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.lessons.facts import measured

ITERATIONS_AT_A_TIME = 500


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


@dataclass(frozen=True)
class Start:
    """How a page begins, which depends on its points."""

    position: int
    facts: dict[str, float] = field(default_factory=dict)  # in place of the page's own
    extra_points: int = 0
    has_carried_points: bool = False


def set_up_with(bookmark: Bookmark, source: Experiment, progress: Progress) -> tuple[Document, Start]:
    """The page's settings with the points of `source`. A page that shows the end of its run still does."""
    page, own = bookmark.page, bookmark.page.set_up()
    document = own.with_experiment(_with_points(own.experiment, source))
    trainers = document.trainers()
    if (
        own.position
        and _trained(own.trainers(), own.position, progress, past_endings=True)[0].ending is not None
    ):
        runs = _trained(trainers, FOR_EVER, progress)
    else:
        runs = _trained(trainers, own.position, progress, past_endings=True)
    document = replace(document, position=runs.length, anchor=None)
    facts = _facts(page, document, trainers, progress) if bookmark.lesson.key else {}
    extra_points = _distinct_points(source.data) - _distinct_points(own.experiment.data)
    return document, Start(document.position, facts, extra_points, has_carried_points=True)


def _distinct_points(data: Dataset) -> int:
    return len(np.unique(data.values, axis=0))


def _with_points(own: Experiment, source: Experiment) -> Experiment:
    data = replace(source.data, lineage=own.data.lineage)
    if own.test_share != source.test_share or (own.test_share and own.seed != source.seed):
        data = data.split(own.test_share, own.seed)
    picks_fit = len(data) >= len(own.data) and not data.is_test[list(own.picks)].any()
    return replace(own, data=data, picks=own.picks if picks_fit else ())


def _trained(trainers: Trainers, stop: int, progress: Progress, past_endings: bool = False) -> Runs:
    advance = trainers.reach if past_endings else trainers.train
    while (done := trainers.length) < stop and advance(min(stop, done + ITERATIONS_AT_A_TIME)).length > done:
        progress(0)
    return trainers.runs


def _facts(page: Page, document: Document, trainers: Trainers, progress: Progress) -> dict[str, float]:
    stop = document.position + page.steps if page.play == "steps" else FOR_EVER
    runs = _trained(trainers, stop if any(name.startswith("end_") for name in page.facts) else 0, progress)
    first, last = (
        Frame(document, runs, position, runs.length) for position in (document.position, runs.length)
    )
    return {name: measured(name, last if name.startswith("end_") else first) for name in page.facts}
