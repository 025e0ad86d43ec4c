"""A setting is declared once, as a field. Its option, file field, lesson option and control follow from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any, ClassVar, Literal, Self

from perceptron_gui.base.exact import exact
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.notation.numerals import typeable


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class ValueKind:
    """How the values of a setting are typed and stored."""

    stored: Any  # their type in files
    parse: Callable[[str], Any] | None = None  # from typed text. A switch has none
    placeholder: str | None = None  # in the command line's help
    read: Callable[[Any], Any] = _same  # from a file
    write: Callable[[Any], Any] = _same
    choices: Mapping[Any, str] = field(default_factory=dict)  # each with its title


def read_exact(stored: str | float) -> Fraction:
    return parse_number(stored) if isinstance(stored, str) else exact(stored)


def one_of(choices: Mapping[Any, str]) -> ValueKind:
    by_name = {str(choice): choice for choice in choices}
    return ValueKind(Literal[tuple(by_name)], by_name.__getitem__, None, by_name.__getitem__, str, choices)


SWITCH = ValueKind(bool)
WHOLE = ValueKind(int, whole_number, "N")
BATCH = ValueKind(  # None is all points
    int | Literal["all"] | None,
    lambda text: None if text == "all" else whole_number(text),
    "all|N",
    lambda stored: None if stored == "all" else stored,
)
EXACT = ValueKind(str | float, parse_number, "X", read_exact, typeable)
EXACT_OR_NONE = ValueKind(
    str | float | None,
    lambda text: parse_number(text) if text.strip() else None,
    "X",
    lambda stored: None if stored is None else read_exact(stored),
    lambda value: None if value is None else typeable(value),
)


class Effect(Enum):
    """What a change does to a run that is under way."""

    RESTARTS = auto()
    RESUMES = auto()  # training goes on from the weights on screen
    KEEPS = auto()


@dataclass(frozen=True, eq=False)
class Setting:
    kind: ValueKind
    title: str  # of its control
    meaning: str  # of its option. Without one, it has no option
    fold: str = ""  # the title under which its control stands
    effect: Effect = Effect.RESTARTS
    applies: Callable[[Any], bool] = lambda model: True  # where it does not, its option is refused
    matters: Callable[[Any], bool] = lambda model: True  # where it does not, its control is absent
    offers: Callable[[Any, Any], bool] = lambda model, choice: True


def setting(default: Any, kind: ValueKind, title: str, meaning: str, fold: str = "", **more: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(kind, title, meaning, fold, **more)})


def declared_by(holder: type) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(holder) if each.metadata}


@dataclass(frozen=True)
class ModelSettings:
    """A model's own settings. Each model has its subclass, so they also say which model an experiment has."""

    model: ClassVar[str]  # its name in files and on the command line

    @property
    def hidden_layers(self) -> tuple[int, ...]:
        return ()

    @property
    def batch_size(self) -> int | None:
        """None takes all points at a time."""
        return 1

    @property
    def rescales_targets(self) -> bool:
        return False

    def least_unit(self, points: int) -> float:
        """Of a rescaled feature."""
        return 0.0

    def changed(self, **values: Any) -> Self:
        """With whatever has to follow from those values."""
        return replace(self, **values)
