"""Version 2 of the experiment file, field by field. docs/files.md describes it.

Released files must always decode, so these types only ever change with a new version. The fields of settings
follow from their declarations, and a test holds them against tests/files/schemas.
Numbers that must be exact are text, such as "0.1" or "2/3".
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, defstruct, field

from perceptron_gui.files.document import Mode
from perceptron_gui.files.json_file import Strict
from perceptron_gui.learning.experiment import Automatic
from perceptron_gui.models.registry import DEFAULT_MODEL, MODELS, SETTINGS

EXPERIMENT_FORMAT, VERSION = "perceptron-lab experiment", 2

Count = Annotated[int, Meta(ge=0, le=2**62)]
ModelName: Any = Literal[tuple(MODELS)]


def with_settings(base: type[Strict], names: Iterable[str], *last: Any) -> Any:
    """Adds a field for each of those settings. One that is left out has its default."""
    settings = [(name, SETTINGS[name].kind.stored | UnsetType, UNSET) for name in names]
    return defstruct(base.__name__, [*settings, *last], bases=(base,), kw_only=True)


class StoredRecipe(Strict):
    shape: str
    size: Count
    noise: float
    seed: Count


class StoredFraction(Strict):
    row: Count
    column: Count
    value: str


class StoredGrid(Strict):
    width: Count
    height: Count
    centres: bool = False
    paper: float = 0
    ink: float = 1
    straightens: bool = False


class StoredGrouping(Strict):
    heading: str
    names: Annotated[list[str], Meta(min_length=1, max_length=1000)]
    labels: list[Annotated[int, Meta(ge=-1, lt=1000)]]  # for each point; −1 is no group


class StoredData(Strict):
    name: str
    columns: list[str]
    target: str = ""
    classes: list[str] = field(default_factory=list)
    builtin: str = ""
    recipe: StoredRecipe | None = None
    test_rows: list[Count] = field(default_factory=list)
    fractions: list[StoredFraction] = field(default_factory=list)
    name_heading: str = ""
    names: list[str] = field(default_factory=list)
    groupings: list[StoredGrouping] = field(default_factory=list)
    grid: StoredGrid | None = None
    pictures: list[tuple[str, Count]] = field(default_factory=list)  # in place of rows: shades and class
    rows: list[list[float]] = field(default_factory=list)  # the columns, then the class's index


class StoredTerm(Strict):
    factors: Annotated[list[Count], Meta(min_length=1)]
    sine: bool = False


class StoredScale(Strict):
    centre: str
    unit: str


class StoredRescaling(Strict):
    features: list[StoredScale]
    targets: list[StoredScale] = field(default_factory=list)


class StoredExperiment(Strict, kw_only=True):
    model: ModelName = DEFAULT_MODEL
    inputs: list[Count]
    positive: Count | None = 1
    targets: list[Count] = field(default_factory=list)
    features: list[StoredTerm] = field(default_factory=list)
    rescaling: StoredRescaling | None = None
    start: list[str] = field(default_factory=list)
    resume: list[str] = field(default_factory=list)
    picks: list[Count] = field(default_factory=list)
    automatic: list[Automatic] = field(default_factory=list)


WholeExperiment = with_settings(StoredExperiment, SETTINGS, ("data", StoredData))


class StoredStep(Strict):
    """Gradient descent's weights at the saved position. They only count while the experiment is unchanged."""

    iteration: Annotated[int, Meta(ge=1, le=2**62)]
    before: list[float]
    after: list[float]
    experiment_sha256: str


class StoredSlopes(Strict):
    function: str = "x^2"
    x: Annotated[float, Meta(ge=-1e6, le=1e6)] = 1
    lower: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0
    upper: Annotated[float, Meta(ge=-1e6, le=1e6)] = 2


class StoredView(Strict, kw_only=True):
    position: Count = 0
    selected: Count = 0
    overlays: list[str] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    snap: bool = True
    verdict: bool = True
    stage: str = ""
    tab: str = "errors"
    axes: tuple[Count, Count] = (0, 1)
    parameters: tuple[Count, Count] = (0, 1)
    wiring: tuple[Count, Count, Count] | None = None
    slopes: StoredSlopes = field(default_factory=StoredSlopes)
    zoom: tuple[float, float, float, float] | None = None  # left, right, bottom, top
    case: list[str] | None = None
    revealed: Count | None = None
    answers: list[str] = field(default_factory=list)


class _Headed(StoredView):
    """These come first in the file, as they are not keyword-only."""

    format: str = EXPERIMENT_FORMAT
    version: int = VERSION
    note: str = ""


class StoredDocument(_Headed, kw_only=True):
    step: StoredStep | None = None
    experiments: Annotated[list[WholeExperiment], Meta(min_length=1)]  # type: ignore[valid-type]
