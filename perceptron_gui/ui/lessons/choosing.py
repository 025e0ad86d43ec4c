"""The lessons that there are to choose from: the built-in ones, and the user's own files."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from perceptron_gui.base.language import _
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.file_version import FileVersion, version_of
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.playback.own_process import read
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide

MOST_OWN_LESSONS = 30


def lesson_entries(
    guide: Guide, session: Session, preferences: Preferences
) -> Iterator[tuple[str, partial[None]]]:
    """For the menu."""
    from perceptron_gui.files.lesson_file import builtin_lessons

    for number, lesson in enumerate(builtin_lessons(), start=1):
        yield f"{number}  {lesson.words(lesson.title)}", partial(guide.begin, lesson)
    last = preferences.get("lesson").partition("/")[0]
    remembered = (guide.place_in(each) for each in builtin_lessons() if each.key == last)
    bookmark = guide.left_at or next(remembered, None)
    if bookmark is not None and session.frame.bookmark is None:
        text = _("Go back to “{title}”, page {number}")
        yield (
            text.format(title=bookmark.lesson.words(bookmark.lesson.title), number=bookmark.number + 1),
            partial(guide.turn_with_changes, bookmark),
        )


def own_lesson_files(preferences: Preferences) -> list[Path]:
    """Those that were opened or saved here, the newest first."""
    return [Path(line) for line in preferences.get("own lessons").splitlines()]


def remember_lesson_file(preferences: Preferences, path: Path) -> None:
    preferences.remember(path)
    paths = list(dict.fromkeys([path.absolute(), *own_lesson_files(preferences)]))[:MOST_OWN_LESSONS]
    preferences.set("own lessons", "\n".join(map(str, paths)))


def open_lesson_file(guide: Guide, session: Session, preferences: Preferences, path: Path) -> None:
    from perceptron_gui.files.lesson_file import open_lesson

    def job(progress: Progress) -> tuple[FileVersion, Lesson]:
        return version_of(path), read(open_lesson, path, progress)

    def begin(version: FileVersion, lesson: Lesson) -> None:
        guide.files[lesson] = version
        guide.begin(lesson)
        remember_lesson_file(preferences, path)

    session.work(_("Reading {name}…").format(name=path.name), job, lambda result: begin(*result))
