"""Saves a lesson as a .perceptron-lesson file, and opens it again."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from perceptron_gui.base.language import current
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of, unwatched
from perceptron_gui.base.resources import resource
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.document import LESSON_ENDING, Document
from perceptron_gui.files.experiment_file import restored, stored, with_view
from perceptron_gui.files.formats.migrations import LESSON_FILE
from perceptron_gui.files.formats.version2 import StoredView
from perceptron_gui.files.formats.version2_lesson import (
    MOST_PAGES,
    Play,
    StoredChange,
    StoredLesson,
    StoredPage,
    StoredQuestion,
    StoredSetUp,
    StoredTask,
)
from perceptron_gui.files.json_file import damaged, read_json, write_json
from perceptron_gui.files.lesson import Bookmark, Change, Lesson, Page, Question, Ready, Task
from perceptron_gui.files.options import for_new_data
from perceptron_gui.files.questions.changes import changed
from perceptron_gui.files.questions.marking import check_lesson
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.files.soundness import require
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.convention import Coding
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.models.registry import model_of

# By language: where its schools differ from the standard convention.
NOTATIONS: dict[str, dict[str, Any]] = {"de": {"threshold": True}, "da": {"coding": Coding.PLUS_MINUS}}
_PLAIN_FIELDS = ("title", "text", "explanation", "steps", "point", "numbers", "note", "minutes")
_LESSON_FIELDS = ("title", "goal", "assumes", "summary", "cover")


def builtin_lessons(language: str | None = None) -> tuple[Lesson, ...]:
    """In the notation of that language, or of today's."""
    language = current.code if language is None else language
    return tuple(
        _builtin(key, language if content.local_notation and language in NOTATIONS else "")
        for key, content in _builtin_files().items()
    )


@cache
def _builtin_files() -> dict[str, StoredLesson]:
    paths = resource("lessons").glob(f"*{LESSON_ENDING}")
    in_order = sorted(paths, key=lambda path: int(path.stem.partition("-")[0]))
    return {path.stem.partition("-")[2]: read_json(path, LESSON_FILE) for path in in_order}


@cache
def _builtin(key: str, notation: str) -> Lesson:
    return replace(_lesson(_builtin_files()[key], notation), key=key, notation=notation)


def open_lesson(path: Path, progress: Progress = unwatched, is_draft: bool = False) -> Lesson:
    """Every page is tried now, so that none fails in front of the class. A draft may have unfinished questions."""
    content, pages = read_json(path, LESSON_FILE), []
    try:
        lesson = _lesson(content)
        for number, page in enumerate(lesson.pages):
            progress(number / len(lesson.pages) / 2)
            pages.append(replace(page, set_up=Ready(page.set_up())))
        lesson = replace(lesson, pages=tuple(pages))
        if not is_draft:
            check_lesson(lesson, part_of(progress, 0.5, 1))
    except Problem as problem:
        raise damaged(path, problem) from None
    return lesson


def save_lesson(path: Path, lesson: Lesson, progress: Progress = unwatched) -> None:
    if not 1 <= len(lesson.pages) <= MOST_PAGES:
        raise Problem("A lesson needs from 1 to {limit} pages.", limit=MOST_PAGES)
    pages = list(map(_stored_page, lesson.pages))
    write_json(path, StoredLesson(pages=pages, **_fields(lesson, _LESSON_FIELDS)), progress)


def _fields(holder: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in names}


def _converted(value: object, kind: Any) -> Any:
    return msgspec.convert(value, kind, from_attributes=True)


def _stored_page(page: Page) -> StoredPage:
    return StoredPage(
        question=_converted(page.question, StoredQuestion | None),
        task=_converted(page.task, StoredTask | None),
        play=_converted(page.play, Play),
        shows=None if page.shows is None else list(page.shows),
        withholds=list(page.withholds),
        points_at=list(page.points_at),
        claims=list(page.claims),
        carry_on=_stored_change(page.carry_on),
        reveal=_stored_change(page.reveal),
        demonstration=_stored_change(page.demonstration),
        document=stored(page.set_up()),
        **_fields(page, _PLAIN_FIELDS),
    )


def _stored_change(change: Change | None) -> StoredChange | None:
    if change is None:
        return None
    options = {"options": change.options} if change.options else {}
    given = {**change.view, **options, **_fields(change, ("inputs", "add", "group", "remove", "pin"))}
    content: StoredChange = _converted(given, StoredChange)
    content.document = stored(change.document) if change.document else None
    return content


def _lesson(content: StoredLesson, notation: str = "") -> Lesson:
    pages: list[Page] = []
    for page in content.pages:
        carry_on = page.carry_on and _change(page.carry_on)
        set_up: Callable[[], Document] = partial(_document_of, page.set_up or StoredSetUp(), notation)
        if page.document is not None:
            set_up = partial(restored, page.document)
        elif carry_on is not None and pages:
            set_up = partial(_carried_on, Bookmark(Lesson("", tuple(pages)), len(pages) - 1), carry_on)
        pages.append(
            Page(
                set_up=cache(set_up),
                play=page.play,
                task=_converted(page.task, Task | None),
                question=_converted(page.question, Question | None),
                shows=None if page.shows is None else tuple(page.shows),
                withholds=tuple(page.withholds),
                points_at=tuple(page.points_at),
                claims=tuple(page.claims),
                carry_on=carry_on,
                reveal=page.reveal and _change(page.reveal),
                demonstration=page.demonstration and _change(page.demonstration),
                **_fields(page, _PLAIN_FIELDS),
            )
        )
    return Lesson(pages=tuple(pages), **_fields(content, _LESSON_FIELDS))


def _given(content: Any) -> dict[str, Any]:
    return {name: value for name, value in asdict(content).items() if value is not msgspec.UNSET}


def _change(content: StoredChange) -> Change:
    return Change(
        restored(content.document) if content.document else None,
        {} if content.options is msgspec.UNSET else _given(content.options),
        {name: value for name, value in _given(content).items() if name in StoredView.__struct_fields__},
        tuple(content.inputs),
        tuple(map(tuple, content.add)),
        content.group,
        tuple(content.remove),
        content.pin,
    )


def _carried_on(before: Bookmark, change: Change) -> Document:
    return changed(Situation(before).end.document, change)


def _document_of(set_up: StoredSetUp, notation: str) -> Document:
    require(set_up.source in catalogue(), "source")
    document = builtin_document(set_up.source)
    if set_up.noise is not None and (recipe := document.experiment.data.recipe) is not None:
        data = catalogue()[set_up.source].dataset(replace(recipe, noise=set_up.noise))
        document = document.with_experiment(replace(document.experiment, data=data))
    change = _change(set_up)
    change = replace(change, options=for_new_data(change.options))
    document = changed(with_view(document, StoredView()), change)
    local = {name: value for name, value in NOTATIONS.get(notation, {}).items() if name not in change.options}
    return replace(document, experiments=tuple(_written(each, local) for each in document.experiments))


def _written(experiment: Experiment, convention: dict[str, Any]) -> Experiment:
    if not (convention and model_of(experiment).has_step_function):
        return experiment
    return replace(experiment, convention=replace(experiment.convention, **convention))
