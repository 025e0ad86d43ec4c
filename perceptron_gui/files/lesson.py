"""A lesson: pages that each set up the simulator and say what to notice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from perceptron_gui.base.language import _
from perceptron_gui.files.document import Document
from perceptron_gui.notation.numerals import numeral


@dataclass(frozen=True)
class Task:
    text: str
    check: str  # a key of the table of checks
    value: float = 0  # the number that some checks compare with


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
    set_up: Callable[[], Document]
    play: str = "steps"  # what Page Down does before it turns the page: steps, run or finish
    steps: int = 0
    task: Task | None = None
    facts: Mapping[str, float] = field(default_factory=dict)  # numbers that the text names in braces


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    pages: tuple[Page, ...]
    key: str = ""  # of a built-in lesson, whose words are translated

    def words(self, text: str, page: Page | None = None) -> str:
        text = _(text) if self.key else text
        for name, number in page.facts.items() if page else ():
            text = text.replace(f"{{{name}}}", numeral(float(number)))
        return text

    def in_own_words(self) -> "Lesson":
        """A copy for a teacher to change: in today's language, and with its numbers written out."""
        pages = (
            replace(
                page,
                title=self.words(page.title),
                text=self.words(page.text, page),
                task=page.task and replace(page.task, text=self.words(page.task.text, page)),
                facts={},
            )
            for page in self.pages
        )
        return Lesson(self.words(self.title), tuple(pages))


@dataclass(frozen=True)
class Bookmark:
    lesson: Lesson
    number: int  # from 0

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]
