"""Saves, one after another. No other work can cancel them, and closing the window waits for them."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, Signal, Slot

from perceptron_gui.base.language import _
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Document, Origin
from perceptron_gui.files.file_version import FileVersion, unknown_version, version_of
from perceptron_gui.files.safe_write import ChangedMeanwhile
from perceptron_gui.learning.notation import own_words
from perceptron_gui.playback.background import Background
from perceptron_gui.session.edit_queue import EditQueue


@dataclass
class SaveState:
    """What saving has changed since a document was opened. All its edits share this."""

    path: Path | None  # of its experiment file
    work: object  # as it can be had again from there
    version: FileVersion | None = None  # of that file, as it was opened or saved
    set_aside: tuple[object, Path] | None = None  # the work as it was last set aside, and where


class Saves(QObject):
    overwritten = Signal(object)  # the path of a file that may no longer hold what was opened from it

    def __init__(self, edits: EditQueue, parent: QObject) -> None:
        super().__init__(parent)
        self._edits, self.background = edits, Background(self)
        for ending in (self.background.ended, edits.settled):
            ending.connect(self._go_on, Qt.ConnectionType.QueuedConnection)  # after what follows from it
        self.background.cancelled.connect(self._report_cancelled)
        self.close_checks: list[Callable[[], bool]] = []  # the window closes only if all of them agree
        self._waiting: deque[Callable[[], object]] = deque()
        self._written: dict[Path, FileVersion] = {}  # by this window, last
        self._path = Path()
        self._is_asking = False
        self.states: WeakKeyDictionary[Origin, SaveState] = WeakKeyDictionary()

    def state_of(self, document: Document) -> SaveState:
        return self.states.setdefault(document.origin, SaveState(document.origin.path, document.origin.work))

    def name_of(self, document: Document) -> str:
        data, path = document.experiment.data, self.state_of(document).path
        return path.stem if path else own_words(data, data.name)

    def is_unsaved(self, document: Document) -> bool:
        """Trying out settings on a built-in data set is not work to be asked about."""
        data, state = document.experiment.data, self.state_of(document)
        is_own = state.path is not None or bool(document.note) or data.is_edited or not data.builtin
        return is_own and document.work != state.work

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._must_wait

    @property
    def _must_wait(self) -> bool:
        return self.background.busy or self._edits.busy or self._is_asking

    def in_turn(self, save: Callable[[], object]) -> None:
        """Calls it once the saves and the edit that were asked for before are done. It may then `write`."""
        self._waiting.append(save)
        self._go_on()

    def write(
        self,
        path: Path,
        save: Callable[[Path, Progress], None],
        known: FileVersion | None,
        then: Callable[[Path, FileVersion], object],
        ask_about_conflict: Callable[[Path], Path | None],
    ) -> None:
        """`known` is the file that the work was opened from or last saved to.

        If that is to be overwritten and has changed since, the user is asked, and may choose another path.
        """

        def job(progress: Progress) -> FileVersion | None:
            if known is not None and self._has_changed(path, known):
                return None
            try:
                save(path, progress)
            except ChangedMeanwhile:
                return None
            version = version_of(path)
            self._written[version.path] = version
            return version

        def done(version: FileVersion | None) -> None:
            self.overwritten.emit(path)
            if version is not None:
                then(path, version)
            elif (chosen := self._ask(ask_about_conflict, path)) is not None:
                self.write(
                    chosen,
                    save,
                    None if chosen == path else unknown_version(chosen),
                    then,
                    ask_about_conflict,
                )
            self._go_on()

        self._path = path
        self.background.start(job, done, title=_("Writing {name}…").format(name=path.name))

    def _has_changed(self, path: Path, known: FileVersion) -> bool:
        if unknown_version(path).path != known.path:  # another file, about which the file dialog has asked
            return False
        now = version_of(path)
        return bool(now.digest) and now not in (known, self._written.get(now.path))

    def _ask(self, ask: Callable[[Path], Path | None], path: Path) -> Path | None:
        self._is_asking = True
        try:
            return ask(path)
        finally:
            self._is_asking = False

    @Slot()
    def _go_on(self) -> None:
        while self._waiting and not self._must_wait:
            self._waiting.popleft()()

    @Slot()
    def _report_cancelled(self) -> None:
        """A cancelled save may have been written all the same."""
        self.overwritten.emit(self._path)
