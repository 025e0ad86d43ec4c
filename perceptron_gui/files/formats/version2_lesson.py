"""Version 2 of the lesson file, field by field. Like the experiment file's, it changes only with a new version."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from perceptron_gui.files.formats.version2 import ModelName, StoredDocument, StoredView, with_settings
from perceptron_gui.files.json_file import Strict
from perceptron_gui.models.registry import OPTION_SETTINGS

LESSON_FORMAT, VERSION = "perceptron-lab lesson", 2
MOST_PAGES = 200


class StoredTask(Strict):
    text: str
    check: Literal[
        "none-wrong", "converged", "diverged", "iterations", "loss-below", "points", "flat", "xor", "practice"
    ]
    value: float = 0


class StoredOptions(Strict, kw_only=True):
    features: str | UnsetType = UNSET
    model: ModelName | UnsetType = UNSET
    weights: Any = UNSET
    bias: Any = UNSET
    threshold: float | UnsetType = UNSET
    rescale: bool | UnsetType = UNSET


WholeOptions = with_settings(StoredOptions, OPTION_SETTINGS)


class StoredSetUp(StoredView):
    """A built-in data set with options as on the command line, which is short enough to write by hand."""

    source: str = ""
    noise: float | None = None
    options: WholeOptions = field(default_factory=WholeOptions)  # type: ignore[valid-type]


class StoredPage(Strict):
    title: str
    text: str
    facts: dict[str, float] = field(default_factory=dict)
    task: StoredTask | None = None
    play: Literal["steps", "run", "finish"] = "steps"
    steps: Annotated[int, Meta(ge=0, le=10**6)] = 0
    set_up: StoredSetUp | None = None
    document: StoredDocument | None = None


class StoredLesson(Strict, kw_only=True):
    format: str = LESSON_FORMAT
    version: int = VERSION
    title: str
    pages: Annotated[list[StoredPage], Meta(min_length=1, max_length=MOST_PAGES)]
