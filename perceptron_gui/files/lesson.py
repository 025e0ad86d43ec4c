"""A lesson: pages that each set up the simulator, ask, and explain. docs/lessons.md describes every field."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from hashlib import sha256
from typing import Any

from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.language import _
from perceptron_gui.files.document import Document

# The fields that hold words for people, wherever in a lesson they stand.
WORDS = frozenset({"title", "text", "goal", "assumes", "summary", "explanation", "note", "reply"})


class Part(StrEnum):
    """The parts of the window that a page can ask for. The picture is always there."""

    SETTINGS = "settings"
    STATUS = "status"
    TOOLS = "tools"
    EQUATION = "equation"
    CROSSES = "crosses"
    ARITHMETIC = "arithmetic"
    TABS = "tabs"
    CONTROLS = "controls"


class Kind(StrEnum):
    CHOICE = "choice"
    NUMBER = "number"
    POINT = "point"  # a click on one of the points
    SPOT = "spot"  # a click anywhere in the plot
    LINE = "line"
    TEXT = "text"


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool | str = False  # or the condition under which it is
    reply: str = ""


@dataclass(frozen=True)
class Reply:
    when: str  # a condition or, for a number, the wrong answer itself
    text: str


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    answer: str = ""  # the number; for a click or a line, the condition that a right one meets
    choices: tuple[Choice, ...] = ()
    replies: tuple[Reply, ...] = ()
    within: float = 0
    spot: tuple[str, ...] = ()  # a right one, across and up
    tries: int = 0  # 0 leaves it to the kind
    guess: bool = False  # a prediction, which does not count towards the score

    @property
    def most_tries(self) -> int:
        return self.tries or (1 if self.guess or self.kind in (Kind.CHOICE, Kind.TEXT) else 3)

    @property
    def is_scored(self) -> bool:
        return not self.guess and self.kind is not Kind.TEXT


@dataclass(frozen=True)
class Task:
    text: str
    check: str  # a key of the table of checks
    value: float = 0  # the number that some checks compare with
    condition: str = ""  # for the check "condition"


@dataclass(frozen=True)
class Change:
    """What is done to a document. Whatever is not named stays."""

    document: Document | None = None  # in its place
    options: Mapping[str, Any] = field(default_factory=dict)  # as they are stored
    view: Mapping[str, Any] = field(default_factory=dict)
    inputs: tuple[str, ...] = ()
    add: tuple[tuple[float, ...], ...] = ()  # points: the columns, then the class's index
    group: str = ""  # of the added points
    remove: tuple[int, ...] = ()  # points, counted from 1
    pin: bool = False  # the run stays, to be compared with a copy that takes the other changes


@dataclass(frozen=True)
class Ready:
    """A page's set-up that is worked out already."""

    document: Document

    def __call__(self) -> Document:
        return self.document


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    text: str
    set_up: Callable[[], Document]  # where it carries on, for a pupil who has changed nothing
    play: str = "steps"  # what Page Down does before it turns the page: steps, run or finish
    steps: int = 0
    task: Task | None = None
    question: Question | None = None
    explanation: str = ""  # shown once the question is settled, the task done or the page played
    shows: tuple[Part, ...] | None = None  # None is all
    withholds: tuple[Part, ...] = ()  # until the question is settled
    points_at: tuple[str, ...] = ()
    point: int | None = None  # the one that the page is about, counted from 1
    carry_on: Change | None = None  # what it does to the document of the page before
    reveal: Change | None = None  # once the question is settled
    demonstration: Change | None = None  # what solves the task, or places the line
    numbers: Mapping[str, str] = field(default_factory=dict)  # its own names for expressions
    claims: tuple[str, ...] = ()  # conditions that its words rely on
    note: str = ""  # for the teacher
    minutes: float = 0

    @property
    def plays(self) -> bool:
        return self.steps > 0 or self.play != "steps"

    @property
    def last_phase(self) -> int | None:
        """Where the page ends within an iteration, so that later pages can ask about the rest."""
        return None if self.reveal is None or self.plays else self.reveal.view.get("revealed")


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    pages: tuple[Page, ...]
    key: str = ""  # of a built-in lesson, whose words are translated
    notation: str = ""  # the language whose notation its pages use, unless that is the standard one
    goal: str = ""
    assumes: str = ""
    summary: str = ""
    cover: int = 1  # the page whose picture stands for it

    def words(self, text: str) -> str:
        return _(text) if self.key and has_words(text) else text

    @property
    def minutes(self) -> int:
        return round(sum(page.minutes for page in self.pages))

    @cached_property
    def page_keys(self) -> tuple[str, ...]:
        """What answers are filed under. They outlast a change of order, or a corrected right answer."""
        keys, seen = [], Counter[str]()
        for page in self.pages:
            asked = [page.task.text] if page.task else []
            if (question := page.question) is not None:
                asked = [question.kind, question.text, *(choice.text for choice in question.choices)]
            seen[wording := "\n".join([page.title, *asked])] += 1
            keys.append(sha256(f"{wording}\n{seen[wording]}".encode()).hexdigest()[:12])
        return tuple(keys)

    @property
    def questions(self) -> list[tuple["Bookmark", Question]]:
        return [(Bookmark(self, at), page.question) for at, page in enumerate(self.pages) if page.question]

    def in_own_words(self) -> "Lesson":
        """A copy for a teacher to change, in today's language."""
        lesson: Lesson = _reworded(self, self.words)
        return replace(lesson, key="", notation="")


def has_words(text: str) -> bool:
    """False for numbers and formulas alone, which need no translation."""
    return any(map(str.isalpha, re.sub(r"\{[^{}]*\}|\$[^$]*\$", "", text)))


def _reworded(part: Any, words: Callable[[str], str]) -> Any:
    if isinstance(part, tuple):
        return tuple(_reworded(each, words) for each in part)
    if type(part) not in (Lesson, Page, Task, Question, Choice, Reply):
        return part
    values = ((each.name, getattr(part, each.name)) for each in fields(part))
    return replace(
        part, **{name: words(value) if name in WORDS else _reworded(value, words) for name, value in values}
    )


@dataclass(frozen=True)
class Bookmark:
    lesson: Lesson
    number: int  # from 0

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def key(self) -> str:
        return self.lesson.page_keys[self.number]
