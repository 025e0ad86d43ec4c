"""Version 2 of the lesson file, field by field. Like the experiment file's, it changes only with a new version."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, defstruct, field
from msgspec.structs import fields

from perceptron_gui.files.formats.version2 import ModelName, StoredDocument, StoredView, with_settings
from perceptron_gui.files.json_file import Strict
from perceptron_gui.files.lesson import Kind, Part
from perceptron_gui.models.registry import OPTION_SETTINGS

LESSON_FORMAT, VERSION = "perceptron-lab lesson", 2
MOST_PAGES, MOST_CHOICES, MOST_REPLIES, MOST_TRIES, MOST_MINUTES = 200, 6, 12, 9, 600

Ordinal = Annotated[int, Meta(ge=1, le=10**6)]
Play = Literal["steps", "run", "finish"]


class StoredTask(Strict):
    text: str
    check: Literal[
        "none-wrong",
        "converged",
        "diverged",
        "iterations",
        "loss-below",
        "points",
        "flat",
        "xor",
        "practice",
        "condition",
    ] = "condition"
    value: float = 0
    condition: str = ""


class StoredChoice(Strict):
    text: str
    right: bool | str = False
    reply: str = ""


class StoredReply(Strict):
    when: str
    text: str


class StoredQuestion(Strict):
    kind: Kind
    text: str
    answer: str = ""
    choices: Annotated[list[StoredChoice], Meta(max_length=MOST_CHOICES)] = field(default_factory=list)
    replies: Annotated[list[StoredReply], Meta(max_length=MOST_REPLIES)] = field(default_factory=list)
    within: Annotated[float, Meta(ge=0)] = 0
    spot: Annotated[list[str], Meta(max_length=2)] = field(default_factory=list)
    tries: Annotated[int, Meta(ge=0, le=MOST_TRIES)] = 0
    guess: bool = False


class StoredOptions(Strict, kw_only=True):
    features: str | UnsetType = UNSET
    model: ModelName | UnsetType = UNSET
    weights: Any = UNSET
    bias: Any = UNSET
    threshold: float | UnsetType = UNSET
    rescale: bool | UnsetType = UNSET


WholeOptions = with_settings(StoredOptions, OPTION_SETTINGS)
_ViewChange = defstruct(
    "ViewChange",
    [(each.name, each.type | UnsetType, UNSET) for each in fields(StoredView)],
    bases=(Strict,),
    kw_only=True,
)


class StoredChange(_ViewChange, kw_only=True):  # type: ignore[misc,valid-type,call-arg]
    """Any of an experiment file's view fields, options as on the command line, and points."""

    options: WholeOptions | UnsetType = UNSET  # type: ignore[valid-type]
    inputs: list[str] = field(default_factory=list)
    add: Annotated[list[list[float]], Meta(max_length=1000)] = field(default_factory=list)
    group: str = ""
    pin: bool = False
    remove: list[Ordinal] = field(default_factory=list)
    document: StoredDocument | None = None


class StoredSetUp(StoredChange, kw_only=True):  # type: ignore[call-arg]
    """A built-in data set with changes, which is short enough to write by hand."""

    source: str = ""
    noise: float | None = None


class StoredPage(Strict):
    title: str
    text: str
    question: StoredQuestion | None = None
    task: StoredTask | None = None
    explanation: str = ""
    play: Play = "steps"
    steps: Annotated[int, Meta(ge=0, le=10**6)] = 0
    shows: list[Part] | None = None
    withholds: list[Part] = field(default_factory=list)
    points_at: list[str] = field(default_factory=list)
    point: Ordinal | None = None
    numbers: dict[str, str] = field(default_factory=dict)
    claims: list[str] = field(default_factory=list)
    note: str = ""
    minutes: Annotated[float, Meta(ge=0, le=MOST_MINUTES)] = 0
    carry_on: StoredChange | None = None
    reveal: StoredChange | None = None
    demonstration: StoredChange | None = None
    set_up: StoredSetUp | None = None
    document: StoredDocument | None = None


class StoredLesson(Strict, kw_only=True):
    format: str = LESSON_FORMAT
    version: int = VERSION
    title: str
    goal: str = ""
    assumes: str = ""
    summary: str = ""
    cover: Ordinal = 1
    local_notation: bool = False
    pages: Annotated[list[StoredPage], Meta(min_length=1, max_length=MOST_PAGES)]
