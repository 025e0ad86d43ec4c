"""Save, Save As, and the question before closing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.files.document import EXPERIMENT_ENDING, Document, Origin
from perceptron_gui.files.file_version import FileVersion, unknown_version, version_of
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import own_words
from perceptron_gui.ui.filing.dialogs import TITLE, Button, ask_about_saving, ask_to_save
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.notice import Notice
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.session import Session, Then, nothing


def name_of(document: Document) -> str:
    data, path = document.experiment.data, document.origin.path
    return path.stem if path else own_words(data, data.name)


class Saver(QObject):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._preferences, self._window = session, preferences, window
        self._versions: WeakKeyDictionary[Origin, FileVersion] = WeakKeyDictionary()  # as opened or saved
        session.saves.overwritten.connect(self._mark_unsaved)
        session.shown.connect(self._note_version)
        session.shown.connect(self._show_title)
        self._note_version(session.frame)
        self._show_title(session.frame)

    def save(self, then: Then = nothing) -> None:
        newest = self._begin()

        def to_its_file() -> None:
            path = newest().origin.path  # which an earlier Save As may have changed
            self._ask(newest, then) if path is None else self._write(path, newest, then)

        self._session.saves.in_turn(to_its_file)

    def save_as(self, then: Then = nothing) -> None:
        self._ask(self._begin(), then)

    def save_to(self, path: Path, then: Then = nothing) -> None:
        self._session.saves.in_turn(partial(self._write, path, self._begin(), then))

    def _begin(self) -> Callable[[], Document]:
        """What is to be saved: the open work with any later edits, but never other work opened meanwhile."""
        self._session.notify(None)
        asked_for = self._session.snapshot()
        return lambda: (
            self._session.snapshot() if self._session.document.origin is asked_for.origin else asked_for
        )

    def _ask(self, newest: Callable[[], Document], then: Then) -> None:
        name, kinds = name_of(newest()), {EXPERIMENT_ENDING: _("Experiment")}
        if (path := ask_to_save(self._window, self._preferences, _("Save as"), name, kinds)) is not None:
            self._session.saves.in_turn(partial(self._write, path, newest, then))

    def _write(self, path: Path, newest: Callable[[], Document], then: Then) -> None:
        from perceptron_gui.files.experiment_file import save_document

        document = newest()

        def saved(written: Path, version: FileVersion) -> None:
            document.origin.path, document.origin.kept = written, document.work
            self._versions[document.origin] = version
            self._preferences.remember(written)
            if written != path:
                self._session.notify(Notice(_("Saved as {path}").format(path=written), "good"))
            self._session.refresh()
            then()

        known = self._versions.get(document.origin)
        self._session.saves.write(
            path, lambda to, progress: save_document(to, document, progress), known, saved
        )

    @Slot(object)
    def _note_version(self, frame: Frame) -> None:
        """Of a file that has just been opened."""
        origin, saves = frame.document.origin, self._session.saves
        if (path := origin.path) is None or origin in self._versions:
            return
        self._versions[origin] = unknown_version(path)
        note, title = partial(self._versions.__setitem__, origin), _("Reading {name}…").format(name=path.name)
        saves.in_turn(partial(saves.background.start, lambda progress: version_of(path), note, title=title))

    @Slot(object)
    def _mark_unsaved(self, path: Path) -> None:
        """All work that was opened from this file, which may have been opened more than once."""
        for origin, version in self._versions.items():
            if version.path == unknown_version(path).path:
                origin.kept = None
        self._show_title(self._session.frame)

    def may_close(self) -> bool:
        """If the user chooses to save, the window closes by itself once that has worked."""
        document, saves = self._session.document, self._session.saves
        if saves.busy:
            QTimer.singleShot(50, self._window, self._window.close)
            return False
        if document.is_unsaved:
            answer = ask_about_saving(self._window, name_of(document))
            if answer == Button.Save:
                self.save(self._window.close)
            if answer != Button.Discard:
                return False
        return all(check() for check in saves.close_checks.copy())

    @Slot(object)
    def _show_title(self, frame: Frame) -> None:
        document, title = frame.document, TITLE
        is_unsaved = document.is_unsaved
        if is_unsaved or document.origin.path is not None:
            title = f"{name_of(document).replace('[*]', '[*][*]')}[*] – {TITLE}"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if is_unsaved != self._window.isWindowModified():
            self._window.setWindowModified(is_unsaved)
