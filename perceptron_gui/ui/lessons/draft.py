"""The lesson that is being made, kept on the disk after each change."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain, count
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile, QObject, Signal

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.document import LESSON_ENDING
from perceptron_gui.files.file_version import FileVersion
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import open_lesson, save_lesson
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.locks import lock_of
from perceptron_gui.session.preferences import Preferences

PAUSE_MS = 500


class _Heading(msgspec.Struct):
    title: str


def _claim(path: Path) -> QLockFile | None:
    """None if another editor has that draft. Where no lock can be made at all, the first write says why."""
    lock = lock_of(path)
    return lock if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError else None


def free_drafts(folder: Path) -> dict[Path, datetime]:
    """Those that no editor has open, with the time of their last change, the newest first."""
    found = []
    for path in folder.glob(f"draft *{LESSON_ENDING}"):
        if (lock := _claim(path)) is not None:
            lock.unlock()
            with suppress(OSError):
                found.append((datetime.fromtimestamp(path.stat().st_mtime), path))
    return {path: changed for changed, path in sorted(found, reverse=True)}


def title_of(draft: Path) -> str:
    try:
        return msgspec.json.decode(draft.read_bytes(), type=_Heading).title
    except (OSError, ValueError, msgspec.MsgspecError):  # opening it will say what is wrong
        return draft.stem


def source_of(preferences: Preferences, draft: Path) -> FileVersion | None:
    """The lesson file that a draft was taken from or last saved to, also in an earlier launch."""
    digest, _space, path = preferences.get(draft.stem).partition(" ")
    return FileVersion(Path(path), digest) if path else None


def remember_source(preferences: Preferences, draft: Path, version: FileVersion | None) -> None:
    preferences.set(draft.stem, f"{version.digest} {version.path}" if version else "")


class Draft(QObject):
    """Each open editor has a file of its own."""

    failed = Signal(object)

    def __init__(self, preferences: Preferences, newest: Callable[[], Lesson], parent: QObject) -> None:
        super().__init__(parent)
        self._preferences, self._newest = preferences, newest
        self._background = Background(self)
        self._background.failed.connect(self.failed)
        self._has_unwritten_changes = False
        self.path = Path()
        self._lock: QLockFile | None = None

    def load(self, take: Callable[[Lesson], None], wanted: Path | None = None) -> None:
        """The wanted draft, else the newest that is free, else an empty one."""
        self.close()
        folder = self._preferences.folder
        with suppress(OSError):  # the first write says what is wrong
            folder.mkdir(parents=True, exist_ok=True)
        numbered = (folder / f"draft {number}{LESSON_ENDING}" for number in count(1))
        for path in chain([wanted] if wanted else [], free_drafts(folder), numbered):
            self.path, self._lock = path, _claim(path)
            if self._lock is not None:
                break
        self._background.start(self._read, take)

    def _read(self, progress: Progress) -> Lesson:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path raises where the folder may not be read)
            return Lesson("", ())
        try:
            return read(open_lesson, self.path, progress, is_draft=True)
        except Problem as problem:
            kept = self.path
            with suppress(OSError):  # renamed, so that the next write does not replace it
                kept = kept.rename(kept.with_stem(f"unreadable {secrets.token_hex(4)}"))
            raise Problem("{cause} It is kept as {path}", cause=problem, path=str(kept)) from None

    def write_soon(self) -> None:
        lesson, self._has_unwritten_changes = self._newest(), True

        def written(_nothing: None) -> None:
            self._has_unwritten_changes = False

        self._background.start(partial(self._write, lesson), written, PAUSE_MS)

    def write_now(self) -> bool:
        """Whether the file now holds every change."""
        self._background.stop()
        if self._has_unwritten_changes:
            with suppress(Problem):
                self._write(self._newest())
                self._has_unwritten_changes = False
        return not self._has_unwritten_changes

    def _write(self, lesson: Lesson, progress: Progress = unwatched) -> None:
        if lesson.pages:
            save_lesson(self.path, lesson, progress)
        else:
            with suppress(OSError):
                self.path.unlink()

    def close(self) -> None:
        self._background.stop()
        self._has_unwritten_changes = False
        if self._lock is not None:
            self._lock.unlock()
