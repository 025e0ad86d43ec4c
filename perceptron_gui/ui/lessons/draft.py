"""The lesson that is being made, kept on the disk as it grows."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from perceptron_gui.files.document import LESSON_ENDING
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import open_lesson, save_lesson
from perceptron_gui.files.progress import Progress, unwatched
from perceptron_gui.learning.problem import Problem
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.own_process import read
from perceptron_gui.ui.filing.safety_net import lock_of

PAUSE_MS = 500
MOST_WINDOWS = 20


class Draft(QObject):
    """Two windows each get a draft of their own."""

    failed = Signal(object)

    def __init__(self, folder: Path, newest: Callable[[], Lesson], parent: QObject) -> None:
        super().__init__(parent)
        self._newest = newest
        self._background = Background(self)
        self._background.failed.connect(self.failed)
        self._is_behind = False
        with suppress(OSError):  # the first write says what is wrong
            folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, MOST_WINDOWS):
            self._path = folder / f"draft {number}{LESSON_ENDING}"
            self._lock = lock_of(self._path)
            if self._lock.tryLock(0):
                break

    def load(self, take: Callable[[Lesson], None]) -> None:
        self._background.start(self._read, take)

    def _read(self, progress: Progress) -> Lesson:
        if not self._path.exists():
            return Lesson("", ())
        try:
            return read(open_lesson, self._path, progress)
        except Problem as problem:  # it is put out of harm's way
            kept = self._path.rename(self._path.with_stem(f"unreadable {secrets.token_hex(4)}"))
            raise Problem("{cause} It is kept as {path}", cause=problem, path=str(kept)) from None

    def keep_soon(self) -> None:
        lesson, self._is_behind = self._newest(), True

        def kept(_nothing: None) -> None:
            self._is_behind = False

        self._background.start(partial(self._write, lesson), kept, PAUSE_MS)

    def _write(self, lesson: Lesson, progress: Progress = unwatched) -> None:
        save_lesson(self._path, lesson, progress) if lesson.pages else self._path.unlink(missing_ok=True)

    def close(self) -> None:
        self._background.shut_down()
        if self._is_behind:
            with suppress(Problem, OSError):
                self._write(self._newest())
        self._lock.unlock()
