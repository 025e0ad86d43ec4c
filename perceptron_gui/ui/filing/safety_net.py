"""Keeps unsaved work on the disk: in case the program dies, and when the user turns to other data."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from PySide6.QtCore import QLockFile, QObject, QTimer, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.files.document import EXPERIMENT_ENDING, Document, Origin
from perceptron_gui.files.progress import Progress, unwatched
from perceptron_gui.learning.problem import Problem
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.own_process import read
from perceptron_gui.teaching.language import _
from perceptron_gui.ui.filing.dialogs import confirm
from perceptron_gui.ui.filing.saver import name_of
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.notice import Notice, Offer
from perceptron_gui.ui.session import Session

PAUSE_MS = 700  # after an edit, before the copy is written


def _write(path: Path, document: Document, progress: Progress = unwatched) -> None:
    from perceptron_gui.files.experiment_file import save_document

    with suppress(OSError):  # the write below says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    save_document(path, document, progress)


class SafetyNet(QObject):
    """Each window has a copy of its own, under a lock that dies with it."""

    def __init__(self, session: Session, folder: Path, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._session, self._recovery, self._aside = session, folder / "recovery", folder / "set aside"
        self._copy = self._recovery / f"{secrets.token_hex(8)}{EXPERIMENT_ENDING}"
        self._lock = lock_of(self._copy)
        self._frame = session.frame
        self._copied: object = None
        self._waiting: dict[Path, Document] = {}  # to be set aside
        self._unwritable: set[Path] = set()  # these stay in memory, and are tried again at the end
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._catch_up)
        self.background = Background(self)
        self.background.failed.connect(self._warn)
        self._has_warned = False
        session.shown.connect(self._watch)

    @Slot(object)
    def _watch(self, frame: Frame) -> None:
        earlier, self._frame = self._frame.document, frame
        document = frame.document
        is_left = (
            earlier.origin is not document.origin
            or earlier.experiment.data.lineage is not document.experiment.data.lineage
        )
        if is_left and earlier.is_unsaved and (len(earlier.experiment.data) or earlier.note):
            self._set_aside(earlier)
        if (
            self._waiting.keys() - self._unwritable
            or (document.work if document.is_unsaved else None) != self._copied
        ):
            self._copied = document.work if document.is_unsaved else None
            if not self._timer.isActive():
                self._timer.start()

    def _set_aside(self, document: Document) -> None:
        work, path = document.origin.set_aside or (None, self._aside)
        if work != document.work or not (path in self._waiting or path.exists()):
            path = self._aside_path(name_of(document))
            document.origin.set_aside, self._waiting[path] = (document.work, path), document

    def _aside_path(self, name: str) -> Path:
        # Quoted, it must still fit a file's name.
        name = name.encode(errors="replace")[:60].decode(errors="ignore")
        return (
            self._aside
            / f"{datetime.now():%Y-%m-%d %H.%M} {secrets.token_hex(4)} {quote(name, safe='')}{EXPERIMENT_ENDING}"
        )

    @Slot()
    def _catch_up(self) -> None:
        if self.background.busy:
            self._timer.start()
            return
        files = {path: each for path, each in self._waiting.items() if path not in self._unwritable}
        document = self._session.snapshot()
        if document.is_unsaved and not self._lock.isLocked():
            with suppress(OSError):
                self._recovery.mkdir(parents=True, exist_ok=True)
            self._lock.tryLock(0)

        def write(progress: Progress) -> dict[Path, Problem]:
            """One file that fails does not keep the others from being written."""
            failures = {}
            if not document.is_unsaved:
                self._drop_copy()
            for path, each in (({self._copy: document} if document.is_unsaved else {}) | files).items():
                try:
                    _write(path, each, progress)
                except Problem as problem:
                    failures[path] = problem
            return failures

        def written(failures: dict[Path, Problem]) -> None:
            for path in files.keys() - failures.keys():
                self._waiting.pop(path, None)
            self._unwritable |= failures.keys()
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

    def close(self) -> None:
        """At a clean exit the user has settled what happens to the open work."""
        self._timer.stop()
        self.background.shut_down()
        for path, document in self._waiting.items():
            with suppress(Problem):
                _write(path, document)
        self._drop_copy()
        self._lock.unlock()

    # Getting work back

    def offer_recovery(self) -> None:
        """Copies whose window has died join the work that was set aside, so none is lost if the offer is ignored."""
        found = []
        for copy in self._recovery.glob(f"*{EXPERIMENT_ENDING}"):
            if (lock := lock_of(copy)).tryLock(0):
                with suppress(OSError):
                    self._aside.mkdir(parents=True, exist_ok=True)
                    found.append((copy.stat().st_mtime, copy.rename(self._aside_path(_("Recovered")))))
                lock.unlock()
        if found:
            text = _(
                "The program was not closed properly. Its unsaved work is kept, also under File ▸ Set aside."
            )
            offer = Offer(_("Restore it"), partial(self.restore, max(found)[1]))
            self._session.notify(Notice(text, "accent", (offer,)))

    def set_aside(self) -> list[tuple[str, Path]]:
        """A name for each, the newest first."""
        paths = sorted({*self._aside.glob(f"*-*-* * * *{EXPERIMENT_ENDING}"), *self._waiting}, reverse=True)
        parts = ((path.stem.split(" ", 3), path) for path in paths)
        return [
            (f"{unquote(name)}   {day} {time.replace('.', ':')}", path)
            for (day, time, _token, name), path in parts
        ]

    def entries(self) -> list[tuple[str, partial[None]]]:
        """For the menu."""
        return [(name, partial(self.restore, path)) for name, path in self.set_aside()]

    def ask_to_delete(self) -> None:
        if confirm(self._window, _("Delete all the work that was set aside? This cannot be undone.")):
            self.delete_set_aside()

    def delete_set_aside(self) -> None:
        for _name, path in self.set_aside():
            self._waiting.pop(path, None)
            with suppress(OSError):
                path.unlink()

    def restore(self, path: Path) -> None:
        from perceptron_gui.files.experiment_file import open_document

        waiting = self._waiting.get(path)

        def take(document: Document) -> None:
            self._session.edit(
                _("Open"), replace(document, origin=Origin(kept=None, set_aside=(document.work, path)))
            )

        title = _("Reading {name}…").format(name=path.name)
        self._session.work(title, lambda progress: waiting or read(open_document, path, progress), take)


def lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # however old, a lock holds for as long as its process lives
    return lock
