"""One pupil's work on one lesson, and its file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.questions.marking import Answer

HAND_IN_ENDING = ".perceptron-answers"
MOST_MEGABYTES = 20


@dataclass(frozen=True)
class Work:
    title: str
    builtin: str = ""
    notation: str = ""
    pupil: str = ""
    place: int = 0  # the page, from 0
    is_finished: bool = False
    answers: Mapping[str, Answer] = field(default_factory=dict)  # by the lesson's page keys

    @staticmethod
    def on(lesson: Lesson) -> "Work":
        return Work(lesson.title, lesson.key, lesson.notation)

    def answer_to(self, key: str) -> Answer:
        return self.answers.get(key, Answer())

    def with_answer(self, key: str, answer: Answer) -> "Work":
        return replace(self, answers={**self.answers, key: answer})

    def answered(self, lesson: Lesson) -> int:
        return sum(bool(self.answer_to(bookmark.key).attempts) for bookmark, _question in lesson.questions)

    def of(self, lesson: Lesson) -> "Work":
        """Without answers to questions that the lesson no longer has."""
        answers = {key: answer for key, answer in self.answers.items() if key in lesson.page_keys}
        return replace(self, answers=answers, place=min(self.place, len(lesson.pages) - 1))


def save_work(path: Path, work: Work, progress: Progress = unwatched) -> None:
    from perceptron_gui.files.experiment_file import stored
    from perceptron_gui.files.formats.hand_in import StoredAnswer, StoredHandIn
    from perceptron_gui.files.json_file import write_json

    answers = [
        StoredAnswer(
            key, list(each.attempts), each.was_shown, each.is_done, stored(each.start) if each.start else None
        )
        for key, each in work.answers.items()
    ]
    content = StoredHandIn(
        pupil=work.pupil,
        lesson=work.title,
        builtin=work.builtin,
        notation=work.notation,
        place=work.place,
        finished=work.is_finished,
        answers=answers,
    )
    write_json(path, content, progress)


def open_work(path: Path) -> Work:
    from perceptron_gui.files.experiment_file import restored
    from perceptron_gui.files.formats.hand_in import HAND_IN_FILE
    from perceptron_gui.files.json_file import damaged, read_json

    with suppress(OSError):  # reading it will say what is wrong
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise Problem(
                "“{name}” is larger than the limit of {limit} MB.", name=path.name, limit=MOST_MEGABYTES
            )
    content = read_json(path, HAND_IN_FILE)
    try:
        answers = {
            each.page: Answer(
                tuple(each.attempts), each.shown, each.done, restored(each.start) if each.start else None
            )
            for each in content.answers
        }
    except Problem as problem:
        raise damaged(path, problem) from None
    return Work(
        content.lesson,
        content.builtin,
        content.notation,
        content.pupil,
        content.place,
        content.finished,
        answers,
    )
