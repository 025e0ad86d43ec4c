"""Checks that what is on screen is what a file gives back: the experiment, a pupil's answers, a lesson's draft."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction

import numpy as np
from shiboken6 import isValid

from perceptron_gui.base.exact import exact
from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.homework.progress import ProgressStore
from perceptron_gui.files.lesson_file import open_lesson, save_lesson
from perceptron_gui.models.registry import model_of
from perceptron_gui.notation.emphasis import emphasising
from perceptron_gui.notation.numerals import all_digits
from perceptron_gui.ui.lessons.editor import LessonEditor
from perceptron_gui.ui.views.panels.status import title_of
from perceptron_gui.ui.views.panels.working import WorkingPanel

LONGEST_REPLAY = 3000
# These tell where something came from, or only speed its replay up.
NOT_COMPARED = {"lineage", "is_edited", "serials", "origin", "anchor"}


def differences(shown, reopened, place=""):
    """A data set equals only itself, so its fields are compared. A float stands for its shortest decimal."""
    if isinstance(shown, np.ndarray):
        if not np.array_equal(shown, reopened):
            yield place
    elif shown == reopened:
        return
    elif callable(shown):  # a page's set-up
        yield from differences(shown(), reopened(), place)
    elif is_dataclass(shown) and type(shown) is type(reopened):
        for name in (field.name for field in fields(shown) if field.name not in NOT_COMPARED):
            yield from differences(getattr(shown, name), getattr(reopened, name), f"{place}.{name}")
    elif isinstance(shown, Mapping) and shown.keys() == reopened.keys():
        for key in shown:
            yield from differences(shown[key], reopened[key], f"{place}[{key}]")
    elif isinstance(shown, tuple) and isinstance(reopened, tuple) and len(shown) == len(reopened):
        for at, pair in enumerate(zip(shown, reopened, strict=True)):
            yield from differences(*pair, f"{place}[{at}]")
    elif not (isinstance(shown, float) and isinstance(reopened, Fraction) and exact(shown) == reopened):
        yield f"{place}: {shown!r:.200} came back as {reopened!r:.200}"


def assert_same(shown, reopened):
    assert list(differences(shown, reopened)) == []


class Reopening:
    """It saves whatever has changed since the last time."""

    def __init__(self, lab):
        self.lab, self.folder = lab, lab.folder / "reopened"
        self.folder.mkdir()
        self.replays = 0
        self._saved = self._reopened = self._work = None
        self._lesson, self._replayed, self._found = None, (None, None), (None, [])

    def check(self):
        self._check_document()
        self._check_screen()
        self._check_answers()
        self._check_draft()

    def _check_document(self):
        document, path = self.lab.session.snapshot(), self.folder / "work.perceptron"
        if document != self._saved:
            save_document(path, document)
            self._saved, self._reopened = document, open_document(path)
            assert_same(document, self._reopened)

    def _trainers(self, frame):
        """Of the reopened file, but without its last step's weights, so that they are worked out too."""
        if self._replayed[0] is not frame.model:
            anchor, experiments = frame.document.anchor, frame.document.experiments
            if anchor is not None and anchor.experiment in experiments:  # the run on screen began from a file
                same = self._reopened.experiments[experiments.index(anchor.experiment)]
                anchor = replace(anchor, experiment=same)
            self._replayed = frame.model, replace(self._reopened, anchor=anchor).trainers()
        return self._replayed[1]

    def _check_screen(self):
        """What is shown equals a fresh replay of the file."""
        lab, frame = self.lab, self.lab.frame
        headline = lab.workspace.stage.status.headline  # a lesson's page may hide it
        assert not headline.isVisible() or headline.text == title_of(frame)
        assert not lab.plot.isVisible() or lab.plot.scene.frame is frame
        trainers = self._trainers(frame)
        runs = trainers.reach(min(frame.position, trainers.length + LONGEST_REPLAY)).runs
        if runs.length < frame.position:  # a long run is caught up with over the next actions
            return
        self.replays += 1
        step, shown = runs[frame.document.selected].history.step(frame.step.number), frame.step
        assert (step.before, step.after, step.kept) == (shown.before, shown.after, shown.kept)
        assert step.updates == shown.updates
        panels = [panel for panel in self._panels(frame) if isValid(panel) and panel.isVisible()]
        if panels and not frame.is_fast:  # in a race, the lines are renewed only now and then
            with all_digits(frame.pointer.wants_all_digits), emphasising(frame.pointer.pixel):
                explanation = model_of(frame.experiment).explain(step, frame.parameters[0], frame.pointer.row)
            lines = [line for phase in explanation.phases[: frame.revealed] for line in phase.lines]
            assert all(panel.lines == lines for panel in panels)

    def _panels(self, frame):
        """Only a new frame brings new ones, and the search takes long."""
        if self._found[0] is not frame:
            self._found = frame, self.lab.workspace.findChildren(WorkingPanel)
        return self._found[1]

    def _check_answers(self):
        if (bookmark := self.lab.frame.bookmark) is not None:
            lesson = bookmark.lesson
            if (work := self.lab.window.guide.progress.work_on(lesson).of(lesson)) != self._work:
                self._work = work
                assert_same(work, ProgressStore(self.lab.folder / "progress").work_on(lesson).of(lesson))

    def _check_draft(self):
        editors = [each for each in self.lab.window.children() if isinstance(each, LessonEditor)]
        if not (editors and editors[0].is_open and editors[0].pages):
            return
        lesson, earlier, path = editors[0].lesson(), self._lesson, self.folder / "draft.perceptron-lesson"
        if earlier is None or vars(lesson) != vars(earlier):
            self._lesson = lesson
            changed = tuple(page for page in lesson.pages if earlier is None or page not in earlier.pages)
            part = replace(lesson, pages=changed or lesson.pages[:1])
            save_lesson(path, part)
            assert_same(part, open_lesson(path, is_draft=True))
