"""Edits to the points, the line and the model, wherever in the window they come from. Each can be undone."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from perceptron_gui.analysis.plane import round_mean
from perceptron_gui.analysis.polynomial import discriminant
from perceptron_gui.files.catalogue import holds_quadratics
from perceptron_gui.files.options import switched_to
from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.exact import Number, Weights, exact
from perceptron_gui.learning.experiment import MAX_SEED, Experiment, Model
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.revise import fresh_start, rescaled, resumed, with_rate
from perceptron_gui.teaching.language import _
from perceptron_gui.ui.session import Session, Then, nothing

_POINTS = "points"  # edits that leave every point in its row


def put_point(
    session: Session,
    row: int | None,
    cells: Mapping[int, Number],
    label: int | None = None,
    gesture: Hashable = None,
    then: Then = nothing,
) -> None:
    """Changes some of a point's cells or its class or, without a row, adds a point. It ends up selected.

    `then` follows once a point is added.
    """

    def put() -> None:
        data = session.experiment.data
        place = len(data) if row is None else row

        def with_point(data: Dataset) -> Dataset:
            return data.with_point(place, *_changed_point(data, row, cells, label))

        def select_added() -> None:
            session.point_at(row=place, probe=None)
            then()

        if row is None:
            _change_points(session, _("Add a point"), with_point, then=select_added)
        elif _changed_point(data, row, cells, label) != (data.point(row), _label(data, row)):
            _change_points(session, _("Change a point"), with_point, gesture)

    session.preparer.in_turn(put, _POINTS, gesture)
    if row is not None:  # now, since the user may have moved on by the time that it is done
        session.point_at(row=row, probe=None)


def _changed_point(
    data: Dataset, row: int | None, cells: Mapping[int, Number], label: int | None
) -> tuple[tuple[Fraction, ...], int]:
    old: Iterable[Number] = map(round_mean, data.values.T) if row is None else data.point(row)
    point = tuple(exact(cells.get(column, value)) for column, value in enumerate(old))
    if not holds_quadratics(data):
        return point, _label(data, row) if label is None and row is not None else label or 0
    if label is not None and row is not None:
        raise Problem("Here the discriminant decides the class: b² − 4c ≥ 0 has a root.")
    return point, int(discriminant(*point) >= 0)


def _change_points(
    session: Session,
    description: str,
    change: Callable[[Dataset], Dataset],
    gesture: Hashable = None,
    then: Then = nothing,
) -> None:
    """The line stays where it is."""
    weights = session.frame.weights
    if session.frame.is_single:
        session.revise(description, lambda now: resumed(now, weights, data=change(now.data)), gesture, then)
    else:
        session.restart_with(description, data=change(session.experiment.data))
        then()


def rename_point(session: Session, row: int, name: str) -> None:
    session.preparer.in_turn(
        lambda: _change_points(session, _("Name a point"), lambda data: data.with_name(row, name)), _POINTS
    )


def _label(data: Dataset, row: int) -> int:
    return int(data.labels[row]) if data.classes else 0


def flip_point(session: Session, row: int) -> None:
    """To the other class or, of several, to the next."""

    def flip() -> None:
        data = session.experiment.data
        if data.classes:
            put_point(session, row, {}, (_label(data, row) + 1) % len(data.classes))

    session.preparer.in_turn(flip, _POINTS)


def delete_point(session: Session, row: int) -> None:
    _change_points(session, _("Delete a point"), lambda data: data.keeping(np.arange(len(data)) != row))


def move_line(session: Session, weights: Weights, gesture: Hashable = None) -> None:
    """Before the first iteration this sets the start. Later, training goes on from the new line."""
    frame, experiment = session.frame, session.experiment
    if weights == frame.weights:
        return
    if frame.step.number == 0 and not experiment.resume:
        moved = replace(experiment, start=weights, picks=())
    else:
        moved = resumed(experiment, weights)
    session.edit(_("Change the weights"), session.document.with_experiment(moved), gesture)


def present(session: Session, row: int) -> None:
    """In the order that is picked by hand. Picks after the current position give way."""
    experiment, position = session.experiment, session.frame.step.number
    if row in experiment.data.test_rows:
        raise Problem("That is a test point, and test points are never trained on.")
    picked = replace(experiment, picks=(*experiment.picks[:position], row))
    session.edit(
        _("Present a point"), replace(session.document.with_experiment(picked), position=position + 1)
    )
    session.hide_phases(position + 1, 0)
    session.refresh()


def standardise(session: Session, is_on: bool = True) -> None:
    session.restart_with(_("Standardise"), standardise=is_on)


def rescale(session: Session, is_on: bool = True) -> None:
    session.revise_each(_("Rescale"), partial(rescaled, is_on=is_on))


def switch_model(session: Session, model: Model) -> None:
    if model is not session.experiment.model:
        session.revise(_("Change the model"), partial(switched_to, model=model))


def start_from(session: Session, weights: Weights) -> None:
    session.edit(
        _("Change the start weights"), session.document.with_experiment(_from(session.experiment, weights))
    )


def start_at_random(session: Session) -> None:
    seed = secrets.randbelow(MAX_SEED)
    session.revise(
        _("Change the start weights"), lambda experiment: _from(experiment, fresh_start(experiment, seed))
    )


def _from(experiment: Experiment, start: Weights) -> Experiment:
    return replace(experiment, start=start, resume=(), picks=())


def restart_at_rate(session: Session, rate: Fraction) -> None:
    calmer = replace(with_rate(session.experiment, rate), resume=())
    session.edit(_("Change the rate"), session.document.with_experiment(calmer))
