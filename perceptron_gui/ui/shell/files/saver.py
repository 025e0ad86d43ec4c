"""Save, Save As, and the question before closing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.document import EXPERIMENT_ENDING, Document
from perceptron_gui.files.file_version import FileVersion, unknown_version, version_of
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.notice import Notice
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session, Then, nothing
from perceptron_gui.ui.widgets.dialogs import TITLE, Button, ask_about_conflict, ask_about_saving, ask_to_save


class Saver(QObject):
    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._preferences, self._window = session, preferences, window
        self._saves = session.saves
        session.saves.overwritten.connect(self._mark_unsaved)
        session.shown.connect(self._note_version)
        session.shown.connect(self._show_title)
        self._note_version(session.frame)
        self._show_title(session.frame)

    def save(self, then: Then = nothing) -> None:
        newest = self._begin()

        def to_its_file() -> None:
            path = self._saves.state_of(newest()).path  # which an earlier Save As may have changed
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
        name, kinds = self._saves.name_of(newest()), {EXPERIMENT_ENDING: _("Experiment")}
        if (path := ask_to_save(self._window, self._preferences, _("Save as"), name, kinds)) is not None:
            self._session.saves.in_turn(partial(self._write, path, newest, then))

    def _write(self, path: Path, newest: Callable[[], Document], then: Then) -> None:
        from perceptron_gui.files.experiment_file import save_document

        document = newest()
        state = self._saves.state_of(document)

        def saved(written: Path, version: FileVersion) -> None:
            state.path, state.work, state.version = written, document.work, version
            self._preferences.remember(written)
            if written != path:
                self._session.notify(Notice(_("Saved as {path}").format(path=written), "good"))
            self._session.refresh()
            then()

        self._session.saves.write(
            path,
            lambda to, progress: save_document(to, document, progress),
            state.version,
            saved,
            ask_about_conflict,
        )

    @Slot(object)
    def _note_version(self, frame: Frame) -> None:
        """Of a file that has just been opened."""
        saves, state = self._saves, self._saves.state_of(frame.document)
        if (path := state.path) is None or state.version is not None:
            return
        state.version = unknown_version(path)
        note, title = partial(setattr, state, "version"), _("Reading {name}…").format(name=path.name)
        saves.in_turn(partial(saves.background.start, lambda progress: version_of(path), note, title=title))

    @Slot(object)
    def _mark_unsaved(self, path: Path) -> None:
        """All work that was opened from this file, which may have been opened more than once."""
        for state in self._saves.states.values():
            if state.version is not None and state.version.path == unknown_version(path).path:
                state.work = None
        self._show_title(self._session.frame)

    def may_close(self) -> bool:
        """If the user chooses to save, the window closes by itself once that has worked."""
        document, saves = self._session.document, self._session.saves
        if saves.busy:
            QTimer.singleShot(50, self._window, self._window.close)
            return False
        if self._saves.is_unsaved(document):
            answer = ask_about_saving(self._window, self._saves.name_of(document))
            if answer == Button.Save:
                self.save(self._window.close)
            if answer != Button.Discard:
                return False
        return all(check() for check in saves.close_checks.copy())

    @Slot(object)
    def _show_title(self, frame: Frame) -> None:
        document, title = frame.document, TITLE
        is_unsaved = self._saves.is_unsaved(document)
        if is_unsaved or self._saves.state_of(document).path is not None:
            title = f"{self._saves.name_of(document).replace('[*]', '[*][*]')}[*] – {TITLE}"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if is_unsaved != self._window.isWindowModified():
            self._window.setWindowModified(is_unsaved)
