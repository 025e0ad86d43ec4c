"""Version 1 of the experiment and lesson files. It is released, so nothing here may ever change."""

from typing import Annotated, Literal

from msgspec import Meta, field

from perceptron_gui.files.json_file import Strict

Count = Annotated[int, Meta(ge=0, le=2**62)]
ModelName = Literal["perceptron", "adaline", "logistic", "linear", "network"]
CodingName = Literal["01", "pm1"]
TieName = Literal["fires", "rests", "mistake"]
LossName = Literal["half-sum", "sum", "mean", "cross-entropy"]


class StoredRecipe(Strict):
    shape: str
    size: Count
    noise: float
    seed: Count


class StoredFraction(Strict):
    row: Count
    column: Count
    value: str


class StoredData(Strict):
    name: str
    columns: list[str]
    target: str = ""
    classes: list[str] = field(default_factory=list)
    builtin: str = ""
    recipe: StoredRecipe | None = None
    test_rows: list[Count] = field(default_factory=list)
    fractions: list[StoredFraction] = field(default_factory=list)
    rows: list[list[float]] = field(default_factory=list)  # the columns, then the class's index


class StoredTerm(Strict):
    factors: Annotated[list[Count], Meta(min_length=1)]
    sine: bool = False


class StoredExperiment(Strict, kw_only=True):
    model: ModelName = "perceptron"
    inputs: list[Count]
    positive: Count | None = 1
    targets: list[Count] = field(default_factory=list)
    features: list[StoredTerm] = field(default_factory=list)
    standardise: bool = False
    threshold: bool = False
    fixed_offset: bool = False
    coding: CodingName = "01"
    tie: TieName = "fires"
    batch: Count | None = None
    loss: LossName = "half-sum"
    hidden: list[Count] = field(default_factory=list)
    activation: str = "tanh"
    output: str = "linear"
    start: list[str] = field(default_factory=list)
    resume: list[str] = field(default_factory=list)
    rate: str = "1"
    order: Literal["listed", "shuffled", "picked"] = "listed"
    picks: list[Count] = field(default_factory=list)
    seed: Count = 0
    epochs: Count = 10_000
    test_share: Annotated[float, Meta(ge=0, lt=1)] = 0
    data: StoredData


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
    stage: str = ""
    tab: str = "errors"
    axes: tuple[Count, Count] = (0, 1)
    parameters: tuple[Count, Count] = (0, 1)
    wiring: tuple[Count, Count, Count] | None = None
    slopes: StoredSlopes = field(default_factory=StoredSlopes)


class _Headed(StoredView):
    """These come first in the file, as they are not keyword-only."""

    format: str = "perceptron-lab experiment"
    version: int = 1
    note: str = ""


class StoredDocument(_Headed, kw_only=True):
    step: StoredStep | None = None
    experiments: Annotated[list[StoredExperiment], Meta(min_length=1, max_length=4)]


class StoredTask(Strict):
    text: str
    check: Literal[
        "none-wrong", "converged", "diverged", "iterations", "loss-below", "points", "flat", "xor", "practice"
    ]
    value: float = 0


class StoredOptions(Strict):
    features: str | None = None
    model: ModelName | None = None
    weights: object = None
    bias: object = None
    threshold: float | None = None
    fixed_offset: bool | None = None
    rate: float | None = None
    coding: CodingName | None = None
    tie: TieName | None = None
    order: Literal["listed", "shuffled", "picked"] | None = None
    seed: Count | None = None
    epochs: Count | None = None
    batch: Count | Literal["all"] | None = None
    loss: LossName | None = None
    hidden: list[Count] | None = None
    activation: str | None = None
    output: str | None = None
    standardise: bool | None = None
    test_share: float | None = None


class StoredSetUp(StoredView):
    """A built-in data set with options as on the command line, which is short enough to write by hand."""

    source: str = ""
    noise: float | None = None
    options: StoredOptions = field(default_factory=StoredOptions)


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
    format: str = "perceptron-lab lesson"
    version: int = 1
    title: str
    pages: Annotated[list[StoredPage], Meta(min_length=1, max_length=200)]
