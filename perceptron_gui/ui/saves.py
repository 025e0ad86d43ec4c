"""Saves, one after another. No other work can cancel them, and closing the window waits for them."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal, Slot

from perceptron_gui.files.file_version import FileVersion, unknown_version, version_of
from perceptron_gui.files.progress import Progress
from perceptron_gui.files.safe_write import ChangedMeanwhile
from perceptron_gui.playback.background import Background
from perceptron_gui.teaching.language import _
from perceptron_gui.ui.filing.dialogs import ask_about_conflict
from perceptron_gui.ui.preparer import Preparer


class Saves(QObject):
    overwritten = Signal(object)  # the path of a file that may no longer hold what was opened from it

    def __init__(self, preparer: Preparer, parent: QObject) -> None:
        super().__init__(parent)
        self._preparer, self.background = preparer, Background(self)
        for ending in (self.background.ended, preparer.settled):
            ending.connect(self._go_on, Qt.ConnectionType.QueuedConnection)  # after what follows from it
        self.background.cancelled.connect(self._report_cancelled)
        self.close_checks: list[Callable[[], bool]] = []  # the window closes only if all of them agree
        self._waiting: deque[Callable[[], object]] = deque()
        self._written: dict[Path, FileVersion] = {}  # by this window, last
        self._path = Path()
        self._is_asking = False

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._must_wait

    @property
    def _must_wait(self) -> bool:
        return self.background.busy or self._preparer.busy or self._is_asking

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
            elif (chosen := self._ask(path)) is not None:
                self.write(chosen, save, None if chosen == path else unknown_version(chosen), then)
            self._go_on()

        self._path = path
        self.background.start(job, done, title=_("Writing {name}…").format(name=path.name))

    def _has_changed(self, path: Path, known: FileVersion) -> bool:
        if unknown_version(path).path != known.path:  # another file, about which the file dialog has asked
            return False
        now = version_of(path)
        return bool(now.digest) and now not in (known, self._written.get(now.path))

    def _ask(self, path: Path) -> Path | None:
        self._is_asking = True
        try:
            return ask_about_conflict(path)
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
