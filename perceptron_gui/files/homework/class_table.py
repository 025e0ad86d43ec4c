"""Marks a folder of hand-ins afresh, against the teacher's own copy of each lesson."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.document import LESSON_ENDING
from perceptron_gui.files.homework.work import Work, open_work
from perceptron_gui.files.json_file import damaged
from perceptron_gui.files.lesson import Bookmark, Lesson, Question
from perceptron_gui.files.lesson_file import builtin_lessons, open_lesson
from perceptron_gui.files.questions.marking import Mark, Marker
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.teaching.markup import as_plain

MOST_FILES = 1000


@dataclass(frozen=True)
class Marked:
    mark: Mark
    attempts: tuple[str, ...]  # in plain words


@dataclass(frozen=True)
class Pupil:
    name: str
    file: str
    answers: tuple[Marked, ...]  # one for each question
    score: int  # questions that count, and were right at the first attempt


@dataclass(frozen=True)
class Missed:
    question: int  # from 0
    pupils: int  # who tried it, and were not right at once
    commonest: str  # of their first attempts
    gave_it: int


@dataclass
class ClassTable:
    lesson: Lesson
    questions: list[str]  # in plain words
    pupils: list[Pupil] = field(default_factory=list)

    @property
    def most_score(self) -> int:
        return sum(question.is_scored for _bookmark, question in self.lesson.questions)

    @property
    def missed(self) -> list[Missed]:
        """The most missed first."""
        found = []
        for at in range(len(self.questions)):
            answers = (pupil.answers[at] for pupil in self.pupils)
            firsts = Counter(
                each.attempts[0]
                for each in answers
                if each.attempts and each.mark not in (Mark.RIGHT, Mark.WRITTEN)
            )
            if firsts:
                found.append(Missed(at, firsts.total(), *firsts.most_common(1)[0]))
        return sorted(found, key=lambda missed: -missed.pupils)


@dataclass(frozen=True)
class Marks:
    tables: list[ClassTable]  # one for each lesson
    notes: list[Problem]  # on files that were passed over, wholly or in part


def mark_folder(
    folder: Path, given: Iterable[Path] = (), remembered: Iterable[Path] = (), progress: Progress = unwatched
) -> Marks:
    """A teacher's own lesson is taken from the `given` files, else from the folder, else from the `remembered`."""
    paths, notes = _files_in(folder), list[Problem]()
    lessons: dict[str, Lesson] = {}
    in_folder = [path for path in paths if path.suffix.lower() == LESSON_ENDING]
    # A pupil's folder may hold their copy of the lesson, which must not decide what is right.
    named = [*given, *(path for path in in_folder if path.parent == folder)]
    for path in dict.fromkeys([*named, *remembered]):
        try:
            lesson = open_lesson(path, lambda _share: progress(0))
            if lessons.setdefault(lesson.title, lesson) is not lesson:
                raise Problem(
                    "“{name}” is passed over, as another lesson file has the same title.", name=path.name
                )
        except Problem as problem:
            notes += [problem] if path in named else []
    teacher, tables = _Teacher(lambda _share: progress(0)), dict[tuple[str, str], ClassTable]()
    for done, path in enumerate(paths):
        progress(done / len(paths))
        if path in in_folder:
            continue
        try:
            work = open_work(path)
            lesson = _lesson_for(work, lessons, path)
            pupil = teacher.marked(work, lesson, path, str(path.relative_to(folder)))
        except Problem as problem:
            notes.append(problem)
            continue
        if work.answers.keys() - lesson.page_keys:
            notes.append(
                Problem("“{name}” also answers questions that the lesson no longer has.", name=path.name)
            )
        if (key := (lesson.key, lesson.title)) not in tables:
            tables[key] = ClassTable(lesson, teacher.questions_of(lesson))
        tables[key].pupils.append(pupil)
    for table in tables.values():
        table.pupils.sort(key=lambda pupil: unicodedata.normalize("NFKD", pupil.name).casefold())
    return Marks(list(tables.values()), notes)


def _files_in(folder: Path) -> list[Path]:
    """Also those one folder down, where a school's platform puts each pupil's."""
    try:
        paths = [
            path for entry in folder.iterdir() for path in (entry.glob("*") if entry.is_dir() else [entry])
        ]
        paths = sorted(path for path in paths if path.is_file() and not path.name.startswith("."))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Problem(
            "The folder “{path}” cannot be read: {reason}.", path=str(folder), reason=reason
        ) from None
    if len(paths) > MOST_FILES:
        raise Problem("The folder has more files than the limit of {limit}.", limit=MOST_FILES)
    return paths


def _lesson_for(work: Work, own: dict[str, Lesson], path: Path) -> Lesson:
    builtin = {lesson.key: lesson for lesson in builtin_lessons(work.notation)}
    if (lesson := builtin.get(work.builtin) if work.builtin else own.get(work.title)) is None:
        raise Problem(
            "“{name}” answers the lesson “{title}”. Put that lesson's file into the folder.",
            name=path.name,
            title=one_line(work.title)[:80],
        )
    return lesson


def one_line(text: str) -> str:
    """Without the characters that would steer a terminal, or turn the text around."""
    kept = (
        c if unicodedata.category(c) not in ("Cc", "Cs") and not "\u202a" <= c <= "\u202e" else " "
        for c in text
    )
    return " ".join("".join(kept).split())


class _Teacher:
    """Works each question out once for the whole class, unless a pupil had points of their own."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._markers: dict[Bookmark, Marker] = {}

    def _marker(self, bookmark: Bookmark, question: Question) -> Marker:
        if bookmark not in self._markers:
            self._markers[bookmark] = Marker(Situation(bookmark, None, self._progress), question)
        return self._markers[bookmark]

    def questions_of(self, lesson: Lesson) -> list[str]:
        titled = _("{title}: {text}")
        return [
            titled.format(
                title=one_line(lesson.words(bookmark.page.title)),
                text=one_line(as_plain(self._marker(bookmark, question).situation.words(question.text))),
            )
            for bookmark, question in lesson.questions
        ]

    def marked(self, work: Work, lesson: Lesson, path: Path, file: str) -> Pupil:
        answers, score = [], 0
        for bookmark, question in lesson.questions:
            answer, marker = work.answer_to(bookmark.key), self._marker(bookmark, question)
            if answer.start is not None and bookmark.page.carry_on is not None:
                marker = Marker(Situation(bookmark, answer.start, self._progress), question)
            try:
                words = tuple(one_line(as_plain(marker.words_for(each))) for each in answer.attempts)
                answers.append(Marked(marker.mark(answer), words))
            except Problem as problem:
                raise damaged(path, problem) from None
            score += question.is_scored and answers[-1].mark is Mark.RIGHT
        return Pupil(one_line(work.pupil) or one_line(path.stem), one_line(file), tuple(answers), score)
