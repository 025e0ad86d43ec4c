"""Brings data into the session: from the catalogue, a file or the clipboard."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.catalogue import catalogue, entry_of
from perceptron_gui.files.document import EXPERIMENT_ENDING, LESSON_ENDING, Document, Mode
from perceptron_gui.files.sources import builtin_document, builtin_named, table_document
from perceptron_gui.models.registry import DEFAULT_MODEL, MODEL_FOR_CLASSES
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.drawing import ready_to_draw
from perceptron_gui.session.edits import Edit, opening
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session, Then, nothing
from perceptron_gui.ui.widgets.dialogs import ask_to_open

if TYPE_CHECKING:  # the readers are imported at first use, so that the window opens sooner
    from perceptron_gui.files.tables import Reading
    from perceptron_gui.ui.shell.files.data_reader import DataReader
    from perceptron_gui.ui.shell.files.folder_preview import FolderPreview
    from perceptron_gui.ui.shell.files.preview import Preview


class Opener(QObject):
    lesson_chosen = Signal(object)  # a Path

    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._preferences, self._window = session, preferences, window

    @cached_property
    def _reader(self) -> "DataReader":
        from perceptron_gui.ui.shell.files.data_reader import DataReader

        return DataReader(self._session, self._window, self._take_reading)

    @property
    def preview(self) -> "Preview | FolderPreview | None":
        return self._reader.preview

    def open_source(self, source: str) -> None:
        if (entry := builtin_named(source)) is None:
            self.open_file(Path(source), previews=False)
        else:
            self.pick(entry.key)

    def pick(self, key: str) -> None:
        """A model that the user chose stays. Otherwise a data set opens with its own."""

        def document_for(frame: Frame) -> Document:
            experiment, entry = frame.experiment, entry_of(frame.experiment.data)
            has_several = len(experiment.data.classes) > 2
            usual = [DEFAULT_MODEL, MODEL_FOR_CLASSES] if has_several else [DEFAULT_MODEL]
            was_chosen = experiment.model not in ([entry.model] if entry else usual)
            fits = bool(catalogue()[key].classes) and experiment.classifies and frame.model.is_for_classes
            is_alike = bool(catalogue()[key].grid) == bool(experiment.data.grid)
            return builtin_document(key, experiment.model if was_chosen and fits and is_alike else None)

        self._take(document_for)

    def ask_to_open(self) -> None:
        from perceptron_gui.files.tables import EXTENSIONS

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
        from perceptron_gui.files.picture_files import is_picture
        from perceptron_gui.files.picture_folder import is_folder

        title = _("Reading {name}…").format(name=path.name)
        if is_folder(path):
            self._reader.folder(title, path)
        elif is_picture(path):
            self._reader.picture(title, path)
        elif path.suffix.lower() == LESSON_ENDING:
            self.lesson_chosen.emit(path)
        elif path.suffix.lower() == EXPERIMENT_ENDING:
            from perceptron_gui.files.experiment_file import open_document

            self._session.work(title, partial(read, open_document, path), partial(self._take_saved, path))
        else:
            self._reader.table(title, path, previews)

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
        self._reader.text(text)

    def _take_reading(self, path: Path | None, reading: "Reading") -> None:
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
