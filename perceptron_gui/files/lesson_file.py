"""Saves a lesson as a .perceptron-lesson file, and opens it again."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Literal

import msgspec

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.base.resources import resource
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.document import LESSON_ENDING, Document
from perceptron_gui.files.experiment_file import restored, stored, with_view
from perceptron_gui.files.formats.migrations import LESSON_FILE
from perceptron_gui.files.formats.version2_lesson import (
    MOST_PAGES,
    StoredLesson,
    StoredPage,
    StoredSetUp,
    StoredTask,
)
from perceptron_gui.files.json_file import damaged, read_json, write_json
from perceptron_gui.files.lesson import Lesson, Page, Ready, Task
from perceptron_gui.files.options import for_new_data, read_options, with_options
from perceptron_gui.files.soundness import check_document, require
from perceptron_gui.files.sources import builtin_document


@cache
def builtin_lessons() -> tuple[Lesson, ...]:
    paths = sorted(resource("lessons").glob(f"*{LESSON_ENDING}"))
    return tuple(replace(_lesson(read_json(path, LESSON_FILE)), key=path.stem) for path in paths)


def open_lesson(path: Path, progress: Progress = unwatched) -> Lesson:
    """Every page is tried now, so that none fails in front of the class."""
    lesson = _lesson(read_json(path, LESSON_FILE))
    pages = []
    try:
        for number, page in enumerate(lesson.pages):
            progress(number / len(lesson.pages))
            pages.append(replace(page, set_up=Ready(page.set_up())))
    except Problem as problem:
        raise damaged(path, problem) from None
    return replace(lesson, pages=tuple(pages))


def save_lesson(path: Path, lesson: Lesson, progress: Progress = unwatched) -> None:
    if not 1 <= len(lesson.pages) <= MOST_PAGES:
        raise Problem("A lesson needs from 1 to {limit} pages.", limit=MOST_PAGES)
    pages = [
        StoredPage(
            title=page.title,
            text=page.text,
            task=msgspec.convert(page.task, StoredTask | None, from_attributes=True),
            play=msgspec.convert(page.play, Literal["steps", "run", "finish"]),
            steps=page.steps,
            document=stored(page.set_up()),
        )
        for page in lesson.pages
    ]
    write_json(path, StoredLesson(title=lesson.title, pages=pages), progress)


def _lesson(content: StoredLesson) -> Lesson:
    pages = (
        Page(
            page.title,
            page.text,
            cache(partial(_document_of, page))
            if page.document is None
            else cache(partial(restored, page.document)),
            page.play,
            page.steps,
            Task(page.task.text, page.task.check, page.task.value) if page.task else None,
            page.facts,
        )
        for page in content.pages
    )
    return Lesson(content.title, tuple(pages))


def _document_of(page: StoredPage) -> Document:
    set_up = page.set_up or StoredSetUp()
    require(set_up.source in catalogue(), "source")
    given = msgspec.structs.asdict(set_up.options).items()
    options = for_new_data(read_options({name: value for name, value in given if value is not msgspec.UNSET}))
    document = builtin_document(set_up.source)
    if set_up.noise is not None and (recipe := document.experiment.data.recipe) is not None:
        data = catalogue()[set_up.source].dataset(replace(recipe, noise=set_up.noise))
        document = document.with_experiment(replace(document.experiment, data=data))
    experiments = tuple(with_options(each, options) for each in document.experiments)
    document = with_view(replace(document, experiments=experiments), set_up)
    check_document(document)
    return document
