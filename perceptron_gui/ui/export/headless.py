"""Exports for the command line, which need no display."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import unwatched
from perceptron_gui.data.features import position_of
from perceptron_gui.files.document import EXPERIMENT_ENDING, Document
from perceptron_gui.files.experiment_file import save_document
from perceptron_gui.files.spreadsheet import length_warning
from perceptron_gui.files.table_export import iterations_sheet, points_sheet, write_sheet
from perceptron_gui.files.terminal import train_with_progress
from perceptron_gui.session.findings import find_counts, find_proof
from perceptron_gui.session.frame import PROOF, Frame
from perceptron_gui.ui.export.exporter import spreadsheet_marks
from perceptron_gui.ui.export.offscreen import OffscreenView, frames_of, save_animation
from perceptron_gui.ui.export.picture import paint_picture, write_picture
from perceptron_gui.ui.views.panels.view_table import STAGES
from perceptron_gui.ui.views.plots.overlays import OVERLAYS

FIGURES, TABLES = (".png", ".svg", ".pdf", ".gif"), (".csv", ".tex", ".md")
ENDINGS = (*FIGURES, *TABLES, EXPERIMENT_ENDING)


def start_qt() -> None:
    if QApplication.instance() is None:
        os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false;qt.qpa.*=false")
        # Windows always has a desktop, and only its own platform finds the system's fonts.
        QApplication(["perceptron", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])


def export(
    document: Document,
    path: Path,
    what: str,
    picture: str | None,
    overlays: tuple[str, ...],
    iteration: int | None,
) -> None:
    """Unless an iteration is named, a saved experiment is shown where it was left, and a fresh one at its end."""
    ending, trainers = path.suffix.lower(), document.trainers()
    if (obstacle := trainers.runs[document.selected].obstacle) is not None and ending != EXPERIMENT_ENDING:
        raise obstacle
    if iteration is None and (document.origin.path is not None or ending == EXPERIMENT_ENDING):
        iteration = document.position
    runs = trainers.reach(iteration or 0).runs
    if iteration is None or iteration < 0 or ending == ".gif" or (ending in TABLES and what == "iterations"):
        runs = train_with_progress(trainers)
    if iteration is not None and not 0 <= iteration <= runs.length:
        raise Problem("This run has the iterations 0 to {last}.", last=runs.length)
    position = runs.length if iteration is None else iteration
    switches = replace(document.switches, overlays=document.switches.overlays | {*overlays})
    document = replace(document, position=position, stage=picture or document.stage, switches=switches)
    frame = Frame(document, runs, position, runs.length)
    if ending == EXPERIMENT_ENDING:
        save_document(path, document.anchored_at(frame.step))
    elif ending in TABLES:
        if what == "iterations" and (warning := length_warning(len(frame.run))):
            print(f"perceptron: {warning}", file=sys.stderr, flush=True)
        sheet = (
            iterations_sheet(frame.run, len(frame.run))
            if what == "iterations"
            else points_sheet(frame.model, frame.step.kept)
        )
        write_sheet(path, sheet, spreadsheet_marks(), unwatched)
    else:
        for wanted, known in (((picture,) if picture else (), STAGES), (overlays, OVERLAYS)):
            for key in wanted:
                position_of(key, [each.key for each in known if each.applies(frame)])
        _export_figure(frame, path)


def _export_figure(frame: Frame, path: Path) -> None:
    if frame.shows(PROOF) and frame.proof_question is not None:
        frame = replace(frame, findings={frame.proof_question: find_proof(frame, unwatched)})
    if frame.counts_question is not None:
        frame = replace(
            frame, findings={**frame.findings, frame.counts_question: find_counts(frame, unwatched)}
        )
    start_qt()
    view = OffscreenView(frame)
    try:
        if path.suffix.lower() == ".gif":
            save_animation(path, frames_of(frame.run, frame.length), view.still, unwatched)
        else:
            view.turn_to(frame.position)
            write_picture(path, paint_picture(view, path))
    finally:
        view.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
