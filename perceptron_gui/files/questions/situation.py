"""A page with the document that it began with, and so with all its numbers."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from perceptron_gui.analysis.pocket import pocket
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.files.document import Document, Origin
from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.questions.changes import changed
from perceptron_gui.files.questions.expression import (
    Undefined,
    Value,
    evaluate,
    not_understood,
    number,
    parsed,
)
from perceptron_gui.files.questions.moment import Moment
from perceptron_gui.files.questions.quantities import QUANTITIES
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.teaching.markup import filled_in

MOST_NESTED = 8  # names that stand for other names


class Situation:
    def __init__(
        self, bookmark: Bookmark, start: Document | None = None, progress: Progress = unwatched
    ) -> None:
        """Without `start`, the page begins with its own set-up."""
        self.bookmark, self.page, self.is_own = bookmark, bookmark.page, start is None
        self.document = replace(start or self.page.set_up(), origin=Origin())
        self.progress = progress
        self._values: dict[str, Value] = {}
        self._others: dict[int, Situation] = {}

    def _moment(self, document: Document) -> Moment:
        moment = Moment.of(document, lambda share: self.progress(share))  # whoever is waiting by then
        return replace(moment, row=None if self.page.point is None else self.page.point - 1)

    @cached_property
    def start(self) -> Moment:
        return self._moment(self.document)

    @cached_property
    def shown(self) -> Moment:
        """After the demonstration and the reveal, before the page is played."""
        document = changed(self.document, self.page.demonstration)
        question, task = self.page.question, self.page.task
        wants_line = (
            question.kind is Kind.LINE if question else task is not None and task.check == "none-wrong"
        )
        if wants_line and self.page.demonstration is None and not self.page.plays:
            learned = self.start.after().weights
            document = document.with_experiment(
                replace(document.experiment, start=learned, resume=(), picks=())
            )
        document = changed(document, self.page.reveal)
        return self.start if document is self.document else self._moment(document)

    @cached_property
    def end(self) -> Moment:
        if self.page.last_phase is not None:
            return self.shown
        return self.shown.after(self.page.steps) if self.page.play == "steps" else self.shown.after()

    def of_page(self, index: int) -> "Situation":
        """As the lesson sets it up."""
        if self.is_own and index == self.bookmark.number:
            return self
        if index not in self._others:
            bookmark = replace(self.bookmark, number=range(len(self.bookmark.lesson.pages)).index(index))
            self._others[index] = Situation(bookmark, None, lambda share: self.progress(share))
        return self._others[index]

    def value(self, text: str, moment: Moment | None = None, **given: Value) -> Value:
        """At the start, or at a moment of the pupil's."""
        if moment is not None or given:
            return evaluate(parsed(text), Scope(self, moment or self.start, moment, given))
        if text not in self._values:
            self._values[text] = evaluate(parsed(text), Scope(self, self.start))
        return self._values[text]

    def holds(self, condition: str, moment: Moment | None = None, **given: Value) -> bool:
        try:
            return bool(self.value(condition, moment, **given))
        except Undefined:
            return False

    def words(self, text: str, now: Moment | None = None) -> str:
        """Translated, and with its numbers. Braces that name nothing stay as they are."""

        def value_of(text: str) -> tuple[str, bool] | None:
            try:
                if now is not None and "now(" in text:
                    return printed(evaluate(parsed(text), Scope(self, self.start, now)))
                return printed(self.value(text))
            except Undefined:
                return "—", True
            except Problem:
                return None

        return filled_in(self.bookmark.lesson.words(text), value_of)

    def texts(self) -> Iterator[str]:
        page = self.page
        yield from (page.text, page.explanation, page.task.text if page.task else "", page.note)
        if (question := page.question) is not None:
            yield question.text
            yield from (text for choice in question.choices for text in (choice.text, choice.reply))
            yield from (reply.text for reply in question.replies)


def printed(value: Value) -> tuple[str, bool]:
    """With whether that is exact."""
    if isinstance(value, str):
        return value, True
    written = numeral(Fraction(value), fractions=False)
    return written, written.is_exact


@dataclass(frozen=True)
class Scope:
    """What the names in an expression mean."""

    situation: Situation
    moment: Moment
    now: Moment | None = None
    given: Mapping[str, Value] = field(default_factory=dict)
    depth: int = 0

    def value_of(self, name: str, arguments: Sequence[ast.expr]) -> Value:
        if name in self.given:
            return self.given[name]
        if name in (own := self.situation.page.numbers) and not arguments and self.depth < MOST_NESTED:
            return evaluate(parsed(own[name]), replace(self, depth=self.depth + 1))
        if name == "page":
            other = self.situation.of_page(self._ordinal(arguments[0]) - 1)
            return evaluate(arguments[1], Scope(other, other.start, self.now, self.given, self.depth + 1))
        if name in MOMENTS:
            moment = MOMENTS[name](self, *(number(each, self) for each in arguments[:-1]))
            return evaluate(arguments[-1], replace(self, moment=moment))
        if name not in QUANTITIES:
            raise not_understood(name)
        value: Value = QUANTITIES[name](self.moment, *map(self._ordinal, arguments))
        return value

    def _ordinal(self, node: ast.expr) -> int:
        return _ordinal(number(node, self))


def _ordinal(value: Fraction) -> int:
    if value < 1 or value.denominator != 1:
        raise IndexError
    return int(value)


def _now(scope: Scope) -> Moment:
    if scope.now is None:
        raise LookupError
    return scope.now


def _best(scope: Scope) -> Moment:
    final = scope.moment.after()
    return final.after(pocket(final.run, len(final.run)).iteration - final.document.position)


def _at(scope: Scope, *inputs: Fraction) -> Moment:
    return replace(scope.moment, document=replace(scope.moment.document, case=inputs), row=None)


# Each takes the expression that it is to work out as its last argument.
MOMENTS: dict[str, Callable[..., Moment]] = {
    "start": lambda scope: scope.situation.start,
    "shown": lambda scope: scope.situation.shown,
    "end": lambda scope: scope.situation.end,
    "own": lambda scope: scope.situation.of_page(scope.situation.bookmark.number).start,
    "now": _now,
    "after": lambda scope, iterations: scope.moment.after(int(iterations)),
    "final": lambda scope: scope.moment.after(),
    "best": _best,
    "run": lambda scope, member: scope.moment.member(_ordinal(member) - 1),
    "at": _at,
    "at_point": lambda scope, point: replace(scope.moment, row=_ordinal(point) - 1),
}
