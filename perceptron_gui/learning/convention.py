"""The points on which courses disagree."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from perceptron_gui.base.language import N_
from perceptron_gui.learning.setting import SWITCH, Effect, ValueKind, one_of, setting


class Coding(StrEnum):
    ZERO_ONE = "01"
    PLUS_MINUS = "pm1"


class Tie(StrEnum):
    """What a sum of exactly 0 means."""

    FIRES = "fires"
    RESTS = "rests"
    MISTAKE = "mistake"


CONVENTION = N_("Convention")


@dataclass(frozen=True)
class Convention:
    # θ = −w₀ in place of the bias. It changes no decision.
    threshold: bool = setting(
        False,
        ValueKind(bool, choices={False: N_("bias w₀"), True: N_("threshold θ = −w₀")}),
        N_("The neuron is written with a"),
        "",
        CONVENTION,
        effect=Effect.KEEPS,
        matters=lambda model: model.has_step_function,
    )
    fixed_offset: bool = setting(
        False, SWITCH, N_("The bias or threshold is"), N_("the bias or threshold is not learned"), CONVENTION
    )
    coding: Coding = setting(
        Coding.ZERO_ONE,
        one_of({Coding.ZERO_ONE: N_("0 and 1"), Coding.PLUS_MINUS: N_("−1 and +1")}),
        N_("Classes are coded as"),
        N_("how the classes are coded"),
        CONVENTION,
        matters=lambda model: model.has_choice_of_coding,
    )
    tie: Tie = setting(
        Tie.FIRES,
        one_of({Tie.FIRES: N_("fires (≥)"), Tie.RESTS: N_("rests (>)"), Tie.MISTAKE: N_("is always wrong")}),
        N_("On the line itself, the neuron"),
        N_("what a sum of exactly 0 means"),
        CONVENTION,
        applies=lambda model: model.has_step_function,
    )
    bias_first: bool = setting(
        False,
        SWITCH,
        N_("Write w₀ first"),
        "",
        CONVENTION,
        effect=Effect.KEEPS,
        matters=lambda model: model.has_step_function and not model.notation.uses_threshold,
    )

    @property
    def writes_bias_first(self) -> bool:
        return self.bias_first and not self.threshold

    def code(self, fires: bool) -> int:
        """A class as the number t or y. The rule w += η·t·x only works with ±1."""
        if fires:
            return 1
        return -1 if self.coding is Coding.PLUS_MINUS or self.tie is Tie.MISTAKE else 0

    @property
    def on_the_line(self) -> int:
        """y for a sum of exactly 0. Where that is always a mistake it is 0, which is neither class."""
        return 0 if self.tie is Tie.MISTAKE else self.code(self.tie is Tie.FIRES)

    def is_wrong_on_the_line(self, should_fire: bool) -> bool:
        return self.on_the_line != self.code(should_fire)


@dataclass(frozen=True)
class Preset:
    convention: Convention
    margin: Fraction | None = None
    remark: str = field(default="", compare=False)


_SIGNED = Convention(coding=Coding.PLUS_MINUS, tie=Tie.MISTAKE)
PRESETS = {
    N_("Standard"): Preset(Convention()),
    N_("Threshold θ (German schools)"): Preset(Convention(threshold=True)),
    N_("±1 (Danish schools)"): Preset(Convention(coding=Coding.PLUS_MINUS, bias_first=True)),
    N_("Rosenblatt–Novikoff"): Preset(
        _SIGNED,
        remark=N_("As in scikit-learn, whose rounding may decide otherwise for a point exactly on the line."),
    ),
    N_("Dead zone (Fausett)"): Preset(
        _SIGNED, Fraction(1, 5), N_("The book's threshold θ is the margin M here.")
    ),
}
