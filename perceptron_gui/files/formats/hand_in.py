"""Version 1 of the hand-in, field by field. A pupil's progress is kept in the same form."""

from typing import Annotated

from msgspec import Meta, field

from perceptron_gui.files.formats.version2 import StoredDocument
from perceptron_gui.files.formats.version2_lesson import MOST_PAGES, MOST_TRIES
from perceptron_gui.files.json_file import Format, Strict

HAND_IN_FORMAT = "perceptron-lab hand-in"
LONGEST_NAME, LONGEST_ATTEMPT = 100, 10_000


class StoredAnswer(Strict):
    page: Annotated[str, Meta(max_length=64)]
    attempts: Annotated[list[Annotated[str, Meta(max_length=LONGEST_ATTEMPT)]], Meta(max_length=MOST_TRIES)]
    shown: bool = False
    done: bool = False
    start: StoredDocument | None = None


class StoredHandIn(Strict, kw_only=True):
    format: str = HAND_IN_FORMAT
    version: int = 1
    pupil: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    lesson: str  # its title
    builtin: str = ""
    notation: str = ""
    place: Annotated[int, Meta(ge=0, lt=MOST_PAGES)] = 0
    finished: bool = False
    answers: Annotated[list[StoredAnswer], Meta(max_length=MOST_PAGES)] = field(default_factory=list)


HAND_IN_FILE = Format(HAND_IN_FORMAT, StoredHandIn, ())
