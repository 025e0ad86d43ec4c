"""Keeps unsaved work on the disk: in case the program crashes, and when the user turns to other data."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_gui.base.language import _, grouped, ngettext
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.document import EXPERIMENT_ENDING, Document, Origin
from perceptron_gui.files.safe_write import remove_abandoned_files
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.edits import opening
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.locks import lock_of
from perceptron_gui.session.notice import Notice, Offer
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.saves import Saves
from perceptron_gui.session.session import Session
from perceptron_gui.ui.shell.files.set_aside import FILE_NAMES, SetAsideDialog, caption_of, file_name_for
from perceptron_gui.ui.widgets.dialogs import (
    Button,
    ask_about_conflict,
    ask_about_missing_copy,
    ask_to_save,
    confirm,
)
from perceptron_gui.ui.widgets.theme import look

PAUSE_MS = 700  # after an edit, before the copy is written
MOST_IN_MENU = 12


def _write(path: Path, document: Document, progress: Progress = unwatched) -> None:
    from perceptron_gui.files.experiment_file import save_document

    with suppress(OSError):  # the write below says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    save_document(path, document, progress)


def _is_left(before: Frame, now: Frame, saves: Saves) -> bool:
    """Whether other work is open now, and not an edit of that before or a page that its points went on to."""
    earlier, document, old, new = before.document, now.document, before.experiment.data, now.experiment.data
    if earlier.origin is document.origin:
        fewer, more = sorted((set(old.classes), set(new.classes)), key=len)
        keeps_some_classes = old.columns == new.columns and fewer < more  # or that is undone
        return old.lineage is not new.lineage and not keeps_some_classes
    has_only_points = saves.state_of(earlier).path is None and earlier.note in ("", document.note)
    is_next_page = before.bookmark is not None and now.bookmark is not None
    return not (is_next_page and has_only_points and saves.is_unsaved(document) and old.values is new.values)


class Recovery(QObject):
    """Each window has a copy of its own, under a lock that ends with its process."""

    def __init__(self, session: Session, folder: Path, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._preferences = window, Preferences(folder)
        self._session, self._recovery, self._aside = session, folder / "recovery", folder / "set aside"
        self._copy = self._recovery / f"{secrets.token_hex(8)}{EXPERIMENT_ENDING}"
        self._lock = lock_of(self._copy)
        self._frame, self._saves = session.frame, session.saves
        self._copied: object = None
        self._waiting: dict[Path, Document] = {}  # to be set aside
        self._unwritable: set[Path] = set()  # these stay in memory, and are tried again at the end
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._write_pending)
        self.background = Background(self)
        self.background.failed.connect(self._warn)
        self._has_warned = False
        session.shown.connect(self._watch)
        session.saves.close_checks.append(self._may_close)

    @Slot(object)
    def _watch(self, frame: Frame) -> None:
        before, self._frame = self._frame, frame
        earlier, document = before.document, frame.document
        if (
            _is_left(before, frame, self._saves)
            and self._saves.is_unsaved(earlier)
            and (len(earlier.experiment.data) or earlier.note)
        ):
            self._set_aside(earlier)
            QTimer.singleShot(0, self, partial(self._announce, earlier))  # after the edit's own notice
        if (
            self._waiting.keys() - self._unwritable
            or (document.work if self._saves.is_unsaved(document) else None) != self._copied
        ):
            self._copied = document.work if self._saves.is_unsaved(document) else None
            if not self._timer.isActive():
                self._timer.start()

    def _set_aside(self, document: Document) -> None:
        work, path = self._saves.state_of(document).set_aside or (None, self._aside)
        if work != document.work or not (path in self._waiting or path.exists()):
            path = self._aside / file_name_for(self._saves.name_of(document))
            self._saves.state_of(document).set_aside, self._waiting[path] = (document.work, path), document

    def _announce(self, document: Document) -> None:
        """Adds to any notice that is showing, such as the notes on a table."""
        session = self._session
        if look.is_projected or session.document.work == document.work:
            return
        text = _("Your unsaved work on “{name}” is kept under File ▸ Set aside.").format(
            name=self._saves.name_of(document)
        )
        offer = Offer(_("Go back to it"), partial(session.edit, opening(document)))
        other = session.notice
        if other is None or any(each.text == offer.text for each in other.offers):
            session.notify(Notice(text, "accent", (offer,)))
        else:
            session.notify(Notice(f"{other.text}\n{text}", other.tone, (*other.offers, offer)))

    @Slot()
    def _write_pending(self) -> None:
        if self.background.busy:
            self._timer.start()
            return
        files = {path: each for path, each in self._waiting.items() if path not in self._unwritable}
        document = self._session.snapshot()
        is_unsaved = self._saves.is_unsaved(document)
        if is_unsaved and not self._lock.isLocked():
            with suppress(OSError):
                self._recovery.mkdir(parents=True, exist_ok=True)
            self._lock.tryLock(0)

        def write(progress: Progress) -> dict[Path, Problem]:
            """One file that fails does not keep the others from being written."""
            failures = {}
            if not is_unsaved:
                self._drop_copy()
            for path, each in (({self._copy: document} if is_unsaved else {}) | files).items():
                try:
                    _write(path, each, progress)
                except Problem as problem:
                    failures[path] = problem
            return failures

        def written(failures: dict[Path, Problem]) -> None:
            for path in files.keys() - failures.keys():
                self._waiting.pop(path, None)
            self._unwritable |= failures.keys()
            if files.keys() & failures.keys():  # the notice that this work is kept must not stay
                self._has_warned = False
            for problem in failures.values():
                self._warn(problem)

        self.background.start(write, written)

    def _drop_copy(self) -> None:
        with suppress(OSError):
            self._copy.unlink()

    @Slot(object)
    def _warn(self, error: Exception) -> None:
        if not self._has_warned:
            self._has_warned = True
            is_ours = isinstance(error, Problem)
            self._session.fail(
                Problem("No safety copy can be kept, so save often. {cause}", cause=error)
                if is_ours
                else error
            )

    def _write_waiting(self) -> None:
        """At once, on this thread. What cannot be written stays waiting."""
        self.background.stop()
        for path, document in list(self._waiting.items()):
            with suppress(Problem):
                _write(path, document)
                del self._waiting[path]

    def _may_close(self) -> bool:
        """Asks about work that was set aside, but is still only in memory."""
        self._write_waiting()
        self._timer.start()  # the open work's copy was interrupted, and the window may stay open
        for path, document in list(self._waiting.items()):
            answer = ask_about_missing_copy(self._window, self._saves.name_of(document))
            if answer == Button.Save:
                self._save_and_close(path, document)
            if answer != Button.Discard:
                return False
            self._waiting.pop(path, None)
        return True

    def _save_and_close(self, waiting: Path, document: Document) -> None:
        def saved(path: Path, _version: object) -> None:
            self._waiting.pop(waiting, None)
            self._preferences.remember(path)
            self._window.close()

        kinds, saves = {EXPERIMENT_ENDING: _("Experiment")}, self._session.saves
        if path := ask_to_save(
            self._window, self._preferences, _("Save as"), self._saves.name_of(document), kinds
        ):
            saves.in_turn(
                partial(
                    saves.write,
                    path,
                    lambda to, progress: _write(to, document, progress),
                    None,
                    saved,
                    ask_about_conflict,
                )
            )

    def close(self) -> None:
        """At a clean exit the user has decided what happens to the open work."""
        self._timer.stop()
        self._write_waiting()
        self._drop_copy()
        self._lock.unlock()

    # Getting work back

    def offer_recovery(self) -> None:
        """Sets aside the copies of windows that were killed, so that none is lost if the offer is ignored."""
        self._remove_abandoned_files()
        found = []
        for copy in self._recovery.glob(f"*{EXPERIMENT_ENDING}"):
            if (lock := lock_of(copy)).tryLock(0):
                with suppress(OSError):
                    self._aside.mkdir(parents=True, exist_ok=True)
                    found.append(
                        (copy.stat().st_mtime, copy.rename(self._aside / file_name_for(_("Recovered"))))
                    )
                lock.unlock()
        if found:
            text = _(
                "The program was not closed properly. Its unsaved work is kept, also under File ▸ Set aside."
            )
            offer = Offer(_("Restore it"), partial(self.restore, max(found)[1]))
            self._session.notify(Notice(text, "accent", (offer,)))

    def _remove_abandoned_files(self) -> None:
        """A killed save or export was in one of our folders, or in the one that the user chose last."""
        folders = [self._preferences.folder, self._recovery, self._aside]
        if last := self._preferences.get("folder"):
            folders.append(Path(last))
        if not self.background.busy:
            self.background.start(
                lambda progress: list(map(remove_abandoned_files, folders)), lambda _done: None
            )

    def set_aside(self) -> list[tuple[str, Path]]:
        """A caption for each, the newest first."""
        return [(caption_of(path), path) for path in self._paths()]

    def _paths(self) -> list[Path]:
        return sorted({*self._aside.glob(FILE_NAMES), *self._waiting}, reverse=True)

    def entries(self) -> list[tuple[str, Callable[[], None]]]:
        """For the menu: the newest, and a way to the rest."""
        every = self.set_aside()
        newest = [(caption, partial(self.restore, path)) for caption, path in every[:MOST_IN_MENU]]
        rest = [(_("Show all {count}…").format(count=grouped(len(every))), self._show_all)]
        return [*newest, *(rest if len(every) > MOST_IN_MENU else [])]

    def _show_all(self) -> None:
        SetAsideDialog(self.set_aside, self.restore, self.ask_to_delete, self._window).open()

    def ask_to_delete(self, paths: list[Path] | None = None) -> None:
        """These, or all. What another window sets aside while the question is open stays."""
        paths = self._paths() if paths is None else paths
        question = ngettext(
            "Delete {count} experiment that was set aside? This cannot be undone.",
            "Delete {count} experiments that were set aside? This cannot be undone.",
            len(paths),
        )
        parent = QApplication.activeWindow() or self._window
        if paths and confirm(parent, question.format(count=grouped(len(paths)))):
            self.delete_set_aside(paths)

    def delete_set_aside(self, paths: list[Path] | None = None) -> None:
        for path in self._paths() if paths is None else paths:
            self._waiting.pop(path, None)
            with suppress(OSError):
                path.unlink()

    def restore(self, path: Path) -> None:
        from perceptron_gui.files.experiment_file import open_document

        waiting = self._waiting.get(path)

        def take(document: Document) -> None:
            document = replace(document, origin=Origin())
            self._saves.state_of(document).set_aside = (document.work, path)
            self._session.edit(opening(document), page=None)

        title = _("Reading {name}…").format(name=caption_of(path))
        self._session.work(title, lambda progress: waiting or read(open_document, path, progress), take)
