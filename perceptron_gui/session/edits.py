"""The edits, wherever in the window they come from."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from perceptron_gui.analysis.plane import round_mean
from perceptron_gui.analysis.polynomial import discriminant
from perceptron_gui.base.exact import Number, Weights, exact
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_SEED, Dataset
from perceptron_gui.files.catalogue import holds_quadratics
from perceptron_gui.files.document import MOST_RUNS, Document, Mode
from perceptron_gui.files.options import switched_to
from perceptron_gui.learning.experiment import Automatic, Experiment
from perceptron_gui.learning.learner import Ending, Outcome
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.setting import Effect
from perceptron_gui.models.revise import changes_for, rescaled, restarted, resumed
from perceptron_gui.session.frame import Frame

# Gives the next document from the frame as it stands when its turn has come. It runs on another thread.
Edit = Callable[[Frame], Document]


def opening(document: Document) -> Edit:
    return lambda frame: document


def revising(revision: Callable[[Experiment], Experiment], **view: Any) -> Edit:
    return lambda frame: replace(frame.document.revised(revision), **view)


def restarting(**changes: Any) -> Edit:
    return revising(partial(restarted, **changes))


def _while_same(aspect: Callable[[Experiment], object], seen: Experiment, edit: Edit) -> Edit:
    """An edit goes by what the user has `seen`, and lapses if earlier edits have replaced that meanwhile."""
    return lambda frame: edit(frame) if aspect(frame.experiment) == aspect(seen) else frame.document


def for_data_of(seen: Experiment, edit: Edit) -> Edit:
    """For one that names a class or a column by its number."""
    return _while_same(lambda each: (each.data.lineage, each.data.classes), seen, edit)


def for_weights_of(seen: Experiment, edit: Edit) -> Edit:
    """For one that gives weights, or names one by its number."""
    return _while_same(
        lambda each: (each.data.lineage, each.inputs, each.terms, each.layer_sizes, each.is_scaled),
        seen,
        edit,
    )


def reset(frame: Frame) -> Document:
    """Back to the original start, without what an edit in mid-run has resumed from."""
    experiments = tuple(
        replace(each, resume=(), picks=()) if each.resume or each.picks else each
        for each in frame.document.experiments
    )
    return replace(
        frame.document, experiments=experiments, position=0, anchor=None, revealed=None, answers=()
    )


# Comparing runs

COMPARISON = "compare"  # its picture


def pin_run(frame: Frame) -> Document:
    """The run stays as it is, and a copy of it takes the edits from now on."""
    document = frame.document
    if len(document.experiments) >= MOST_RUNS:
        raise Problem("At most {limit} runs can be compared. Remove one first.", limit=MOST_RUNS)
    experiments = (*document.experiments, frame.experiment)
    return replace(document, experiments=experiments, selected=len(experiments) - 1, stage=COMPARISON)


def removing_run(seen: Experiment, index: int) -> Edit:
    def edit(frame: Frame) -> Document:
        document = frame.document
        if not document.is_comparing or document.experiments[index : index + 1] != (seen,):
            return document
        experiments = (*document.experiments[:index], *document.experiments[index + 1 :])
        longest = max(len(run) for at, run in enumerate(frame.runs.each) if at != index)
        selected = max(document.selected - (index <= document.selected), 0)
        return replace(
            document, experiments=experiments, selected=selected, position=min(document.position, longest)
        )

    return edit


# Settings


def setting_values(**values: Any) -> Edit:
    """The run keeps its place, resumes from its line or restarts, as the settings that change demand."""

    def edit(frame: Frame) -> Document:
        effects = {
            declaration.effect
            for name, declaration, value in frame.experiment.declared()
            if values.get(name, value) != value
        }
        can_resume = not frame.document.experiments[1:] and frame.ending != Ending(Outcome.DIVERGED)

        def revision(experiment: Experiment) -> Experiment:
            changes = changes_for(experiment, values)
            if effects <= {Effect.KEEPS}:
                changes.pop("data", None)
                return replace(experiment, **changes)
            if Effect.RESTARTS in effects or "data" in changes or not can_resume:
                return restarted(experiment, **changes)
            return resumed(experiment, frame.weights, **changes)

        document = frame.document.revised(revision)
        if not effects <= {Effect.KEEPS}:
            return document
        position = (
            min(frame.document.position, values["epochs"] * frame.run.per_epoch)
            if "epochs" in values
            else frame.document.position
        )
        return replace(frame.document, experiments=document.experiments, position=position)

    return edit


def choose_rate_again(frame: Frame) -> Document:
    document = setting_values(rate=frame.model.stable_rate() or Fraction(1))(frame)
    experiments = tuple(
        replace(each, automatic=each.automatic | {Automatic.RATE}) if each is not old else old
        for each, old in zip(document.experiments, frame.document.experiments, strict=True)
    )
    return replace(document, experiments=experiments)


def restarting_at_rate(rate: Fraction) -> Edit:
    return revising(lambda experiment: restarted(experiment, **changes_for(experiment, {"rate": rate})))


def rescaling(is_on: bool) -> Edit:
    return revising(partial(rescaled, is_on=is_on))


def switching_model(name: str) -> Edit:
    return lambda frame: (
        frame.document
        if name == frame.experiment.model
        else frame.document.revised(partial(switched_to, name=name))
    )


def drop_threshold(frame: Frame) -> Document:
    """Fixes the offset at 0."""

    def revision(experiment: Experiment) -> Experiment:
        fixed = restarted(experiment, convention=replace(experiment.convention, fixed_offset=True))
        return replace(fixed, start=(*experiment.start_weights[:-1], Fraction(0)))

    return frame.document.revised(revision)


# Weights


def starting_from(start_of: Callable[[Model], Weights]) -> Edit:
    return lambda frame: frame.document.with_experiment(
        replace(frame.experiment, start=start_of(frame.model), resume=(), picks=())
    )


def start_at_random(frame: Frame) -> Document:
    return starting_from(lambda model: model.random_start(secrets.randbelow(MAX_SEED)))(frame)


def moving_line(weights: Weights) -> Edit:
    """Before the first iteration this sets the start. Later, training goes on from the new line."""

    def edit(frame: Frame) -> Document:
        experiment = frame.experiment
        if weights == frame.weights:
            return frame.document
        is_at_start = frame.step.number == 0 and not experiment.resume
        return frame.document.with_experiment(
            replace(experiment, start=tuple(weights), picks=())
            if is_at_start
            else resumed(experiment, weights)
        )

    return edit


# Points. A row is one of the data that the user has `seen`, which earlier edits may have changed since.


def _at_point(seen: Dataset, row: int, change: Callable[[Dataset, int], Dataset]) -> Edit:
    def edit(frame: Frame) -> Document:
        data = frame.experiment.data
        now = data.row_now(seen, row)
        return _with_points(frame, data if now is None else change(data, now))

    return edit


def _with_points(frame: Frame, data: Dataset) -> Document:
    """The line stays where it is."""
    if data is frame.experiment.data:
        return frame.document
    return frame.document.with_experiment(resumed(frame.experiment, frame.weights, data=data))


def _put(data: Dataset, row: int, cells: Mapping[int, Number], label: int | None) -> Dataset:
    is_new = row == len(data)
    old: Iterable[Number] = map(round_mean, data.values.T) if is_new else data.point(row)
    old_label = int(data.labels[row]) if data.classes and not is_new else 0
    point = tuple(exact(cells.get(column, value)) for column, value in enumerate(old))
    if holds_quadratics(data):
        if label is not None and not is_new:
            raise Problem("Here the discriminant decides the class: b² − 4c ≥ 0 has a root.")
        label = int(discriminant(*point) >= 0)
    label = old_label if label is None else label
    return data.with_point(row, point, label) if is_new or (point, label) != (old, old_label) else data


def adding_point(cells: Mapping[int, Number], label: int | None = None) -> Edit:
    """Only in a lesson is its group guessed."""

    def edit(frame: Frame) -> Document:
        data = _put(frame.experiment.data, len(frame.experiment.data), cells, label)
        return _with_points(frame, data if frame.bookmark is None else data.with_last_in_nearest_groups())

    return edit


def changing_point(seen: Dataset, row: int, cells: Mapping[int, Number], label: int | None = None) -> Edit:
    return _at_point(seen, row, lambda data, row: _put(data, row, cells, label))


def flipping_point(seen: Dataset, row: int) -> Edit:
    """To the other class or, of several, to the next."""
    return _at_point(
        seen,
        row,
        lambda data, row: (
            _put(data, row, {}, (int(data.labels[row]) + 1) % len(data.classes)) if data.classes else data
        ),
    )


def naming_point(seen: Dataset, row: int, name: str) -> Edit:
    return _at_point(seen, row, lambda data, row: data.with_name(row, name))


def deleting_point(seen: Dataset, row: int) -> Edit:
    return _at_point(seen, row, lambda data, row: data.keeping(np.arange(len(data)) != row))


def presenting_point(seen: Dataset, row: int) -> Edit:
    """In the order that is picked by hand. Picks after the current position give way."""

    def edit(frame: Frame) -> Document:
        experiment, position = frame.experiment, frame.document.position
        if (now := experiment.data.row_now(seen, row)) is None:
            return frame.document
        if now in experiment.data.test_rows:
            raise Problem("That is a test point, and test points are never trained on.")
        picked = frame.document.with_experiment(
            replace(experiment, picks=(*experiment.picks[:position], now))
        )
        return replace(
            picked, position=position + 1, revealed=0 if frame.asks or frame.is_in(Mode.PHASES) else None
        )

    return edit
