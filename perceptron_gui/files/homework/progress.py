"""Keeps a pupil's work on each lesson as they go."""

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.homework.work import Work, open_work, save_work
from perceptron_gui.files.lesson import Lesson


class ProgressStore:
    def __init__(self, folder: Path | None = None) -> None:
        """Without a folder, it forgets everything in the end."""
        self._folder = folder
        self._known: dict[str, tuple[object, Work]] = {}  # with the state of its file

    def work_on(self, lesson: Lesson) -> Work:
        """The file is read again if another window has written it."""
        name = _name_of(lesson)
        seen, work = self._known.get(name, (None, Work.on(lesson)))
        if self._folder is not None and (state := _state_of(path := self._folder / name)) not in (None, seen):
            try:
                work = open_work(path)
            except Problem:
                with suppress(OSError):  # renamed, so that the next write does not replace it
                    path.rename(path.with_stem(f"unreadable {secrets.token_hex(4)}"))
            self._known[name] = state, work
        return work

    def keep(self, lesson: Lesson, work: Work) -> None:
        """If the file cannot be written, the work is still remembered while the program runs."""
        name = _name_of(lesson)
        self._known[name] = self._known.get(name, (None,))[0], work
        if self._folder is not None:
            with suppress(OSError):  # writing will say what is wrong
                self._folder.mkdir(parents=True, exist_ok=True)
            save_work(self._folder / name, work.of(lesson))
            self._known[name] = _state_of(self._folder / name), work


def _name_of(lesson: Lesson) -> str:
    """Two of a teacher's lessons may share a title, but then hardly their first page too."""
    own = sha256(f"{lesson.title}\n{lesson.page_keys[0]}".encode()).hexdigest()[:16]
    return f"{lesson.key or own} {lesson.notation}".strip() + ".json"


def _state_of(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
