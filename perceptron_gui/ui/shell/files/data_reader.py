"""Reads the user's own tables and pictures, and shows a preview where there is something to settle."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Mode, Switches
from perceptron_gui.files.picture_folder import PictureFolder, read_folder
from perceptron_gui.files.predictions import picture_cases
from perceptron_gui.files.tables import Matched, Reading, Table, choose, read_table, table_from_text
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.session import Session
from perceptron_gui.ui.shell.files.folder_preview import FolderPreview
from perceptron_gui.ui.shell.files.preview import Preview, TableSource


class DataReader:
    def __init__(
        self, session: Session, window: QWidget, take: Callable[[Path | None, Reading], None]
    ) -> None:
        self._session, self._window, self._take = session, window, take
        self.preview: Preview | FolderPreview | None = None

    def folder(self, title: str, path: Path) -> None:
        self._session.work(title, partial(read_folder, path), partial(self._offer_folder, path))

    def picture(self, title: str, path: Path) -> None:
        self._session.work(title, partial(picture_cases, self._session.experiment, [path]), self._try_picture)

    def table(self, title: str, path: Path, previews: bool) -> None:
        self._read_table(title, partial(read, read_table, path), path, previews)

    def text(self, text: str) -> None:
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
                    self._take(path, reading)
                    return
            self.preview = Preview(source, table, partial(self._take, path), self._window)
            self.preview.open()

        self._session.work(title, job, lambda result: offer(*result))

    def _offer_folder(self, path: Path, folder: PictureFolder) -> None:
        self.preview = FolderPreview(folder, partial(self._take, path), self._window)
        self.preview.open()

    def _try_picture(self, cases: Matched) -> None:
        """It goes onto the pad."""
        if cases.data.grid == self._session.experiment.grid:
            self._session.select(case=cases.data.point(0))
            self._session.switch(partial(Switches.with_mode, mode=Mode.CASE, is_on=True))
            self._session.view(stage="")
