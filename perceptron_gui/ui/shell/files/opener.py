"""Brings data into the session: from the catalogue, a file or the clipboard."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.catalogue import catalogue, entry_of
from perceptron_gui.files.document import EXPERIMENT_ENDING, LESSON_ENDING, Document, Mode, Switches
from perceptron_gui.files.picture_files import is_picture
from perceptron_gui.files.picture_folder import PictureFolder, is_folder, read_folder
from perceptron_gui.files.predictions import picture_cases
from perceptron_gui.files.sources import builtin_document, builtin_named, table_document
from perceptron_gui.files.tables import (
    EXTENSIONS,
    Matched,
    Reading,
    Table,
    choose,
    read_table,
    table_from_text,
)
from perceptron_gui.models.registry import DEFAULT_MODEL
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.drawing import ready_to_draw
from perceptron_gui.session.edits import Edit, opening
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session, Then, nothing
from perceptron_gui.ui.shell.files.folder_preview import FolderPreview
from perceptron_gui.ui.shell.files.preview import Preview, TableSource
from perceptron_gui.ui.widgets.dialogs import ask_to_open


class Opener(QObject):
    lesson_chosen = Signal(object)  # a Path

    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._preferences, self._window = session, preferences, window
        self.preview: Preview | FolderPreview | None = None

    def open_source(self, source: str) -> None:
        if (entry := builtin_named(source)) is None:
            self.open_file(Path(source), previews=False)
        else:
            self.pick(entry.key)

    def pick(self, key: str) -> None:
        """A model that the user chose stays. Otherwise a data set opens with its own."""

        def document_for(frame: Frame) -> Document:
            experiment, entry = frame.experiment, entry_of(frame.experiment.data)
            was_chosen = experiment.model != (entry.model if entry else DEFAULT_MODEL)
            fits = bool(catalogue()[key].classes) and experiment.classifies and frame.model.is_for_classes
            is_alike = bool(catalogue()[key].grid) == bool(experiment.data.grid)
            return builtin_document(key, experiment.model if was_chosen and fits and is_alike else None)

        self._take(document_for)

    def ask_to_open(self) -> None:
        kinds = {
            _("Tables, experiments and lessons"): (*EXTENSIONS, EXPERIMENT_ENDING, LESSON_ENDING),
            _("All files"): ("",),
        }
        if (path := ask_to_open(self._window, self._preferences, _("Open"), kinds)) is not None:
            self.open_file(path)

    def ask_for_folder(self) -> None:
        title, start = _("Open a folder with a subfolder for each class"), self._preferences.get("folder", "")
        if name := QFileDialog.getExistingDirectory(self._window, title, start):
            self.open_file(Path(name))

    def open_file(self, path: Path, previews: bool = True) -> None:
        title = _("Reading {name}…").format(name=path.name)
        if is_folder(path):
            self._session.work(title, partial(read_folder, path), partial(self._offer_folder, path))
        elif is_picture(path):
            self._session.work(
                title, partial(picture_cases, self._session.experiment, [path]), self._try_picture
            )
        elif path.suffix.lower() == LESSON_ENDING:
            self.lesson_chosen.emit(path)
        elif path.suffix.lower() == EXPERIMENT_ENDING:
            from perceptron_gui.files.experiment_file import open_document

            self._session.work(title, partial(read, open_document, path), partial(self._take_saved, path))
        else:
            self._read_table(title, partial(read, read_table, path), path, previews)

    def paste(self) -> None:
        """Cells from a spreadsheet, or a file from a file manager."""
        content = QApplication.clipboard().mimeData()
        if content is not None and content.hasUrls() and content.urls()[0].isLocalFile():
            self.open_file(Path(content.urls()[0].toLocalFile()))
        else:
            self.take_text(QApplication.clipboard().text())

    def take_text(self, text: str) -> None:
        if not text.strip():
            raise Problem("There is no table on the clipboard. Copy the cells in your spreadsheet first.")
        name = _("Pasted table")
        source = partial(read, table_from_text, text, name=name)
        self._read_table(_("Reading {name}…").format(name=name), source, None, True)

    def _read_table(self, title: str, source: TableSource, path: Path | None, previews: bool) -> None:
        """A file that the program was started with skips the preview, unless there is something to settle."""

        def job(progress: Progress) -> tuple[Table, Reading | None]:
            table = source(progress)
            with suppress(Problem):
                return table, None if previews else choose(table)
            return table, None

        def offer(table: Table, reading: Reading | None) -> None:
            with suppress(Problem):
                if reading is not None:
                    self._take_reading(path, reading)
                    return
            self.preview = Preview(source, table, partial(self._take_reading, path), self._window)
            self.preview.open()

        self._session.work(title, job, lambda result: offer(*result))

    def _offer_folder(self, path: Path, folder: PictureFolder) -> None:
        self.preview = FolderPreview(folder, partial(self._take_reading, path), self._window)
        self.preview.open()

    def _try_picture(self, cases: Matched) -> None:
        """It goes onto the pad."""
        if cases.data.grid == self._session.experiment.grid:
            self._session.select(case=cases.data.point(0))
            self._session.switch(partial(Switches.with_mode, mode=Mode.CASE, is_on=True))
            self._session.view(stage="")

    def _take_reading(self, path: Path | None, reading: Reading) -> None:
        def conclude() -> None:
            if path is not None:
                self._preferences.remember(path)
            if reading.notes:
                self._session.notify(Notice("\n".join(map(say, reading.notes))))

        self._take(lambda frame: table_document(reading), path is not None, conclude)

    def _take_saved(self, path: Path, document: Document) -> None:
        self._session.edit(opening(document), then=partial(self._preferences.remember, path), page=None)

    def _take(self, document_for: Edit, is_on_disk: bool = True, then: Then = nothing) -> None:
        """The course's convention and the user's own switches carry over to the new data."""
        own = self._session.own_switches

        def edit(frame: Frame) -> Document:
            document, earlier = document_for(frame), frame.document
            convention = replace(earlier.experiment.convention, fixed_offset=False)
            switches = replace(own, modes=own.modes - {Mode.ASK, Mode.PRACTICE, Mode.CASE})
            document = replace(
                document.revised(partial(replace, convention=convention)),
                switches=switches if len(document.experiment.data) else switches.with_mode(Mode.EDIT, True),
                stage="" if document.wiring or earlier.stage == "slopes" else earlier.stage,
                tab=earlier.tab,
            )
            if document.experiment.grid and not len(document.experiment.data):
                document = ready_to_draw(replace(document, switches=switches), document.experiment.grid)
            return document.as_given() if is_on_disk else document

        self._session.edit(edit, then=then)
