"""A second table beside the one that is learned: as the test set, or as new cases to answer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Document
from perceptron_gui.files.predictions import Predictions, predict
from perceptron_gui.files.sources import with_test_table
from perceptron_gui.files.tables import EXTENSIONS, Table, match_table, read_table
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.export.exporter import Exporter
from perceptron_gui.ui.widgets.dialogs import ask_to_open


def _ask_for_table(window: QWidget, preferences: Preferences, title: str) -> Path | None:
    return ask_to_open(window, preferences, title, {_("Tables"): EXTENSIONS, _("All files"): ("",)})


def _tell(session: Session, notes: Sequence[Problem]) -> None:
    if notes:
        session.notify(Notice("\n".join(map(say, notes))))


def open_test_table(session: Session, preferences: Preferences, window: QWidget) -> None:
    path, notes = _ask_for_table(window, preferences, _("Open a test table")), list[Problem]()
    if path is None:
        return

    def take(table: Table) -> None:
        def edit(frame: Frame) -> Document:
            """Unless points go back into training, the run is the same, and stays where it is."""
            revised, notes[:] = with_test_table(frame.experiment, table)
            position = 0 if frame.experiment.test_share else frame.document.position
            return replace(frame.document.with_experiment(revised), position=position)

        session.edit(edit, then=lambda: _tell(session, notes))

    session.work(_("Reading {name}…").format(name=path.name), partial(read, read_table, path), take)


def answer_a_table(session: Session, preferences: Preferences, exporter: Exporter, window: QWidget) -> None:
    """With the weights on screen."""
    experiment, weights = session.experiment, session.frame.kept
    path = _ask_for_table(window, preferences, _("Open a table of new cases"))
    if path is None:
        return

    def job(progress: Progress) -> tuple[Predictions, Sequence[Problem]]:
        table = read(read_table, path, progress)
        cases = match_table(table, experiment.data, experiment.inputs, experiment.targets, with_answers=False)
        return predict(experiment, weights, cases), cases.notes

    def save(predictions: Predictions, notes: Sequence[Problem]) -> None:
        exporter.ask_for_answers(predictions.sheet, *map(say, notes))

    session.work(_("Reading {name}…").format(name=path.name), job, lambda result: save(*result))
