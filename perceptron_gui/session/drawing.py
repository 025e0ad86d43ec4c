"""Drawing a picture. It is the document's new case, until it is added as an example."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import exact
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.files.document import Document, Mode, Switches
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.notation import own_words
from perceptron_gui.models.registry import MODELS
from perceptron_gui.models.revise import restarted
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edits import Edit, adding_point, for_data_of, revising
from perceptron_gui.session.frame import DETAILS, Frame
from perceptron_gui.session.session import Session, nothing

MOST_NAMED_CLASSES = 10
_shade = lru_cache(maxsize=512)(exact)


def case_of(ink: Floats, grid: PictureGrid) -> tuple[Fraction, ...]:
    return tuple(map(_shade, grid.values_of(ink).tolist()))


def blank_case(grid: PictureGrid) -> tuple[Fraction, ...]:
    return case_of(np.zeros(grid.shape), grid)


def drawn_values(frame: Frame) -> Floats:
    """(pixels,)"""
    return np.array(frame.document.case, float)


def ready_to_draw(document: Document, grid: PictureGrid) -> Document:
    """With the examples beside the pad."""
    switches = document.switches.with_mode(Mode.CASE, True).with_overlay(DETAILS, True)
    return replace(document, case=blank_case(grid), stage="", tab="gallery", switches=switches)


def toggle_drawing(session: Session) -> None:
    """It begins with the selected picture, or with bare paper."""
    frame = session.frame
    if (grid := frame.experiment.grid) is None:
        return
    begins, row = not frame.is_trying_a_case, frame.pointer.row
    first = blank_case(grid) if row is None else frame.experiment.inputs_of(row)
    session.select(case=first if begins else None)
    session.switch(partial(Switches.with_mode, mode=Mode.CASE, is_on=begins))
    session.view(stage="")


def add_drawing(session: Session, label: int) -> None:
    """Training goes on if it has begun. Before that, the pad is cleared for the next example."""
    frame = session.frame
    grid, case = frame.experiment.grid, frame.document.case
    if grid is None or case is None:
        return
    if case == blank_case(grid):
        raise Problem("Draw something first.")
    has_begun = frame.position > 0
    go_on = Player.run if frame.activity is Activity.RUNNING else Player.finish
    then = partial(session.move, go_on) if has_begun else nothing
    session.edit(for_data_of(frame.experiment, adding_point(dict(enumerate(case)), label)), then=then)
    if not has_begun:
        session.select(case=blank_case(grid))


def naming_classes(names: Sequence[str]) -> Edit:
    """New names leave the run as it is. With more or fewer classes, it starts again."""

    def revision(experiment: Experiment) -> Experiment:
        old = experiment.data
        if len(names) > max(MOST_NAMED_CLASSES, len(old.classes)):
            raise Problem("Name at most {limit} classes.", limit=MOST_NAMED_CLASSES)
        data = replace(
            old.with_class_names(names), name=own_words(old, old.name), target=own_words(old, old.target)
        )
        if len(names) == len(old.classes):
            return replace(experiment, data=data)
        is_open = experiment.positive is None or MODELS[experiment.model].has_output_per_class
        return restarted(
            experiment, data=data, positive=None if is_open else min(experiment.positive or 0, len(names) - 1)
        )

    def edit(frame: Frame) -> Document:
        document = revising(revision)(frame)
        has_same_run = len(names) == len(frame.experiment.data.classes)
        return replace(document, position=frame.document.position) if has_same_run else document

    return edit
