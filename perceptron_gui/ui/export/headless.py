"""Exports for the command line, which need no display."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.analysis.proof import prove
from perceptron_gui.files.document import EXPERIMENT_ENDING, Document
from perceptron_gui.files.experiment_file import save_document
from perceptron_gui.files.spreadsheet import length_warning
from perceptron_gui.files.table_export import iterations_sheet, points_sheet, write_sheet
from perceptron_gui.files.terminal import train_with_progress
from perceptron_gui.learning.features import position_of
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.trainer import FOR_EVER
from perceptron_gui.playback.team import Team
from perceptron_gui.ui.export.exporter import spreadsheet_marks
from perceptron_gui.ui.export.picture import paint_picture, write_picture
from perceptron_gui.ui.export.poster import Poster, frames_of, save_animation
from perceptron_gui.ui.frame import PROOF
from perceptron_gui.ui.panels.cards import STAGES
from perceptron_gui.ui.plots.overlays import OVERLAYS

FIGURES, TABLES = (".png", ".svg", ".pdf", ".gif"), (".csv", ".tex", ".md")
ENDINGS = (*FIGURES, *TABLES, EXPERIMENT_ENDING)


def start_qt() -> None:
    if QApplication.instance() is None:
        os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false;qt.qpa.*=false")
        # Windows always has a desktop, and only its own platform finds the system's fonts.
        QApplication(["perceptron", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])


@contextmanager
def _poster(document: Document, team: Team, length: int) -> Iterator[Poster]:
    start_qt()
    poster = Poster(document, team, length)
    try:
        frame = poster.session.frame
        if frame.shows(PROOF) and frame.question is not None:
            poster.session.answer = (frame.question, prove(frame.experiment, in_full=True))
        yield poster
    finally:
        poster.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def export(
    document: Document,
    path: Path,
    what: str,
    picture: str | None,
    overlays: tuple[str, ...],
    iteration: int | None,
) -> None:
    """Unless an iteration is named, a saved experiment is shown where it was left, and a fresh one at its end."""
    ending, team = path.suffix.lower(), Team(document)
    trainer = team.trainers[document.selected]
    if trainer.obstacle is not None and ending != EXPERIMENT_ENDING:
        raise trainer.obstacle
    is_placed = document.origin.path is not None or ending == EXPERIMENT_ENDING
    if iteration is None and is_placed:
        iteration = document.position
    team.reach(iteration or 0)
    if iteration is None or iteration < 0 or ending == ".gif" or (ending in TABLES and what == "iterations"):
        if len(team.trainers) == 1:
            train_with_progress(trainer)
        team.train(FOR_EVER)
    if iteration is not None and not 0 <= iteration <= len(team):
        raise Problem("This run has the iterations 0 to {last}.", last=len(team))
    step = trainer.history.step(len(team) if iteration is None else iteration)
    document = replace(
        document.anchored_at(step), stage=picture or document.stage, overlays=document.overlays | {*overlays}
    )
    if ending == EXPERIMENT_ENDING:
        save_document(path, document)
    elif ending in TABLES:
        if what == "iterations" and (warning := length_warning(len(team))):
            print(f"perceptron: {warning}", file=sys.stderr, flush=True)
        sheet = (
            iterations_sheet(trainer, len(team))
            if what == "iterations"
            else points_sheet(document.experiment, step.after)
        )
        write_sheet(path, sheet, spreadsheet_marks(), lambda share: None)
    else:
        _export_figure(document, team, path, picture, overlays)


def _export_figure(
    document: Document, team: Team, path: Path, picture: str | None, overlays: tuple[str, ...]
) -> None:
    with _poster(document, team, len(team)) as poster:
        frame = poster.session.frame
        for wanted, known in (((picture,) if picture else (), STAGES), (overlays, OVERLAYS)):
            for key in wanted:
                position_of(key, [each.key for each in known if each.applies(frame)])
        if path.suffix.lower() == ".gif":
            save_animation(path, frames_of(frame.trainer, len(team)), poster.still, lambda share: None)
        else:
            poster.turn_to(document.position)
            write_picture(path, paint_picture(poster, path))
