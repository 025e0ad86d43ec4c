"""What a model says about its work, as data, for the panels, exports and worksheets to render."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from perceptron_gui.base.exact import Number
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.learner import Step
from perceptron_gui.notation.formula import Formula, Numeral, outcome_of, sentence
from perceptron_gui.notation.numerals import numeral


@dataclass(frozen=True)
class Factor:
    """One link of a chain rule, and where in the network it arises."""

    name: Formula
    value: Numeral
    layer: int  # one past the last is the error
    is_wire: bool  # on the way into that layer, and not in its neuron


@dataclass(frozen=True)
class Phase:
    """What one key press reveals."""

    key: str  # for views that follow the phases, such as "sum" or "update"
    title: str
    formula: str
    lines: tuple[str, ...] = ()  # the formula with numbers in it
    layer: int | None = None  # of a network, if it is about one
    neuron: int = 0  # of that layer, which the lines are about
    factors: tuple[Factor, ...] = ()  # of a chain rule, from the error back to the weight

    @property
    def outcomes(self) -> list[str]:
        """Its lines without their working. Of a network's layer, only what it passes on."""
        return list(map(outcome_of, self.lines if self.layer is None else self.lines[-1:]))


@dataclass(frozen=True)
class Explanation:
    heading: str
    given: str  # the point and its target
    phases: tuple[Phase, ...]  # the weights change in the last one


def heading_of(step: Step) -> str:
    if step.number == 0:
        return _("Before the first iteration")
    return _("Iteration {number}").format(number=grouped(step.number))


@dataclass(frozen=True)
class NeuronValues:
    """One point on its way through a single neuron."""

    x: tuple[Number, ...]
    total: Number
    y: Number


@dataclass(frozen=True)
class Case:
    """The answer for a new case."""

    lines: list[str]  # from its inputs to the answer
    output: str  # the number that decides, unless the answer is a number itself
    answer: str


class Remedy(Enum):
    GO_ON = auto()
    RESCALE = auto()
    OTHER_RATE = auto()
    NEW_START = auto()
    BEST_SO_FAR = auto()
    FEATURES = auto()
    NETWORK = auto()


@dataclass(frozen=True)
class Conclusion:
    """One sentence from a run's ending, its fit and the verdict, with what can be done about it."""

    text: str  # it names options as a `Problem` does
    tone: str = "warning"
    remedies: tuple[Remedy, ...] = ()
    rate: Fraction = Fraction(1)  # the other rate


def all_right_at_limit(step: Step) -> Conclusion:
    text = _("Stopped at the limit, after epoch {epoch}, with every training point right.")
    return Conclusion(text.format(epoch=grouped(step.epoch)), "good", (Remedy.GO_ON,))


def try_rescaling(step: Step, *remedies: Remedy) -> Conclusion:
    text = _("Stopped after epoch {epoch}, with no solution yet. Rescaling the inputs may help (--rescale).")
    return Conclusion(text.format(epoch=grouped(step.epoch)), remedies=(Remedy.RESCALE, *remedies))


Slip = tuple[Fraction | int, str]  # a wrong answer, and the hint that it calls for


@dataclass(frozen=True)
class PracticeQuestion:
    symbol: str
    answer: Fraction | int
    slips: tuple[Slip, ...]
    hint: str  # for any other wrong answer
    solution: str

    def is_right(self, given: Fraction) -> bool:
        """An answer that cannot be written in full may be rounded as the program shows it."""
        return given in (self.answer, numeral(self.answer, fractions=False).value)

    def feedback(self, given: Fraction, earlier_tries: int) -> str:
        """For a wrong answer: a hint first, and the solution after that."""
        if earlier_tries:
            return sentence(_("It goes like this: {solution}"), solution=self.solution)
        return next((hint for value, hint in self.slips if value == given), self.hint)
