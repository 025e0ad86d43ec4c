"""Marks answers. An attempt is text: a choice's or a point's number from 1, or exact numbers with ; between them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Number, exact
from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, part_of, unwatched
from perceptron_gui.files.document import Document
from perceptron_gui.files.lesson import Bookmark, Kind, Lesson, Question
from perceptron_gui.files.questions.checks import condition_of
from perceptron_gui.files.questions.expression import Undefined, Value, undefined
from perceptron_gui.files.questions.moment import Moment
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.files.soundness import require
from perceptron_gui.notation.numerals import about, numeral, typeable, vector
from perceptron_gui.teaching.markup import literal

MOST_POINTS = 2000  # for a question that is answered by clicking one
LONGEST_ANSWER = 1000  # characters


@dataclass(frozen=True)
class Answer:
    """What a pupil has done on one page."""

    attempts: tuple[str, ...] = ()
    was_shown: bool = False  # they asked for the answer, or for the demonstration
    is_done: bool = False  # the task
    start: Document | None = None  # unless the page began with its own set-up


class Mark(StrEnum):
    UNANSWERED = "unanswered"
    RIGHT = "right"  # at the first attempt
    RIGHT_LATER = "right later"
    WRONG = "wrong"
    SHOWN = "shown"
    WRITTEN = "written"  # words, which only the teacher can judge


class Feedback(NamedTuple):
    is_right: bool
    reply: str = ""


def attempt_of(*numbers: Number | int) -> str:
    return ";".join(typeable(exact(number)) for number in numbers)


def is_close(given: Fraction, right: Fraction, within: float = 0) -> bool:
    """A number that cannot be written in full may be rounded to two digits or more."""
    if abs(given - right) <= exact(within):
        return True
    if within or numeral(right, fractions=False).is_exact:
        return False
    is_rounding = given in (Fraction(f"{float(right):.{digits}g}") for digits in (2, 3))
    return is_rounding or abs(given - right) <= abs(right) / 200


class Marker:
    """For one question, in one situation."""

    def __init__(self, situation: Situation, question: Question) -> None:
        self.situation, self.question = situation, question
        self._verdicts: dict[str, Feedback] = {}

    def mark(self, answer: Answer) -> Mark:
        attempts = answer.attempts[: self.question.most_tries]
        if attempts and self.question.kind is Kind.TEXT:
            return Mark.WRITTEN
        rights = [self.verdict(attempt).is_right for attempt in attempts]
        if any(rights):
            return Mark.RIGHT if rights[0] else Mark.RIGHT_LATER
        return Mark.SHOWN if answer.was_shown else Mark.WRONG if attempts else Mark.UNANSWERED

    def is_settled(self, answer: Answer) -> bool:
        is_open = self.mark(answer) in (Mark.UNANSWERED, Mark.WRONG)
        return not is_open or len(answer.attempts) >= self.question.most_tries

    def verdict(self, attempt: str) -> Feedback:
        """Raises a `Problem` for an attempt that this question cannot get."""
        if attempt not in self._verdicts:
            self._verdicts[attempt] = self._judged(attempt)
        return self._verdicts[attempt]

    def _judged(self, attempt: str) -> Feedback:
        question, situation = self.question, self.situation
        if question.kind is Kind.TEXT:
            return Feedback(True)
        numbers = self.numbers_in(attempt)
        if question.kind is Kind.CHOICE:
            choice = question.choices[int(numbers[0]) - 1]
            return Feedback(situation.holds(str(choice.right)), choice.reply)
        moment, given = self._as_answered(numbers)

        def fits(expression: str) -> bool:
            with suppress(Undefined):
                value = situation.value(expression, moment, **given)
                if question.kind is Kind.NUMBER and isinstance(value, Fraction):
                    return is_close(numbers[0], value, question.within)
                return bool(value)
            return False

        if fits(self.condition):
            return Feedback(True)
        return Feedback(False, next((reply.text for reply in question.replies if fits(reply.when)), ""))

    @property
    def condition(self) -> str:
        return self.question.answer or ("wrong = 0" if self.question.kind is Kind.LINE else "")

    def numbers_in(self, attempt: str) -> tuple[Fraction, ...]:
        kind, experiment = self.question.kind, self.situation.document.experiment
        numbers = tuple(map(parse_number, attempt.split(";")))
        require(len(numbers) == {Kind.SPOT: 2, Kind.LINE: experiment.weight_count}.get(kind, 1), "attempts")
        if kind in (Kind.CHOICE, Kind.POINT):
            most = len(self.question.choices if kind is Kind.CHOICE else experiment.data)
            require(numbers[0].denominator == 1 and 1 <= numbers[0] <= most, "attempts")
        return numbers

    def _as_answered(self, numbers: tuple[Fraction, ...]) -> tuple[Moment, dict[str, Value]]:
        start = self.situation.start
        match self.question.kind:
            case Kind.POINT:
                return replace(start, row=int(numbers[0]) - 1), {}
            case Kind.LINE:
                return replace(start, placed=numbers), {}
            case Kind.SPOT:
                if start.experiment.classifies and len(start.experiment.inputs) == 2:
                    case = numbers if start.document.shown_axes == (0, 1) else numbers[::-1]
                    start = replace(start, document=replace(start.document, case=case), row=None)
                return start, {"across": numbers[0], "up": numbers[1]}
        return start, {"answer": numbers[0]}

    @cached_property
    def right_attempts(self) -> list[str]:
        """Every right choice or point, or else one right answer."""
        question, situation = self.question, self.situation
        match question.kind:
            case Kind.CHOICE:
                candidates = list(map(attempt_of, range(1, len(question.choices) + 1)))
            case Kind.POINT:
                points = min(len(situation.document.experiment.data), MOST_POINTS)
                candidates = list(map(attempt_of, range(1, points + 1)))
            case Kind.NUMBER:
                candidates = [attempt_of(self._number(question.answer))]
            case Kind.SPOT:
                candidates = (
                    [attempt_of(*map(self._number, question.spot))] if len(question.spot) == 2 else []
                )
            case Kind.LINE:
                candidates = [attempt_of(*situation.shown.weights), attempt_of(*situation.end.weights)]
            case Kind.TEXT:
                candidates = []
        rights = [attempt for attempt in candidates if self.verdict(attempt).is_right]
        return rights[:1] if question.kind is Kind.LINE else rights

    def _number(self, expression: str) -> Fraction:
        value = self.situation.value(expression)
        if isinstance(value, str):
            raise undefined(expression)
        return Fraction(value)

    def words_for(self, attempt: str) -> str:
        """An attempt as a person would say it, as a lesson's text."""
        if self.question.kind is Kind.TEXT:
            return literal(attempt)
        numbers, model = self.numbers_in(attempt), self.situation.start.model
        match self.question.kind:
            case Kind.CHOICE:
                return self.situation.words(self.question.choices[int(numbers[0]) - 1].text)
            case Kind.POINT:
                return literal(model.notation.point_title(int(numbers[0]) - 1))
            case Kind.LINE:
                return literal(model.notation.line(model.line_weights(numbers)))
        return literal(vector(numbers) if numbers[1:] else about(numbers[0], fractions=False))

    @property
    def right_words(self) -> str:
        rights = self.right_attempts
        words = ", ".join(map(self.words_for, rights[:8])) + (" …" if rights[8:] else "")
        is_example = self.question.kind in (Kind.LINE, Kind.SPOT)
        return _("for example {answer}").format(answer=words) if is_example and words else words


def prepared(situation: Situation) -> Marker | None:
    """Works out all that the page will need, so that showing it is quick. A `Problem` says what is amiss."""
    page = situation.page
    for text in situation.texts():
        situation.words(text)
    if page.question is None:
        if page.task is not None:
            situation.holds(condition_of(page.task), situation.start)
        return None
    marker = Marker(situation, page.question)
    can_drag_line = situation.start.model.has_line and situation.start.experiment.classifies
    if page.question.kind is Kind.LINE and not can_drag_line:
        raise Problem("Its question has no right answer.")
    if not marker.right_attempts and page.question.kind is not Kind.TEXT:
        raise Problem("Its question has no right answer.")
    for reply in page.question.replies:
        situation.holds(reply.when, answer=Fraction(0), across=Fraction(0), up=Fraction(0))
    _ready = situation.shown
    return marker


def check_page(bookmark: Bookmark, progress: Progress = unwatched) -> None:
    page = bookmark.page
    try:
        require(page.task is None or page.question is None, "task")
        require((page.point or 0) <= len(page.set_up().experiment.data), "point")
        changes = (page.reveal, page.demonstration)
        if page.question or page.task or any(changes):
            situation = Situation(bookmark, None, progress)
            prepared(situation)
            _ready = any(changes) and situation.shown
    except Problem as problem:
        raise Problem("Page {number}: {cause}", number=bookmark.number + 1, cause=problem) from None


def check_lesson(lesson: Lesson, progress: Progress = unwatched) -> None:
    count = len(lesson.pages)
    for number in range(count):
        check_page(Bookmark(lesson, number), part_of(progress, number / count, (number + 1) / count))
