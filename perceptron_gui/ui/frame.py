"""One moment of a run. Every view is a function of it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from perceptron_gui.analysis.pocket import Best
from perceptron_gui.analysis.proof import Proof
from perceptron_gui.analysis.scores import Score, score
from perceptron_gui.files.document import Document
from perceptron_gui.learning.exact import Weights
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.learner import Ending, Step
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.playback.player import Activity
from perceptron_gui.playback.team import Team
from perceptron_gui.teaching.endings import Conclusion, conclude
from perceptron_gui.teaching.notation import Notation
from perceptron_gui.teaching.practice import can_be_practised
from perceptron_gui.teaching.steps import explain
from perceptron_gui.teaching.working import Explanation

PHASES = "phases"  # overlay keys: reveal an iteration phase by phase
ASK = "ask"  # hide an iteration's outcome until the next press


PRACTICE = "practice"  # the pupil works each iteration out
EDIT = "edit"
NO_SNAP = "no-snap"
PROOF = "proof"
NO_VERDICT = "no-verdict"
CASE = "case"  # a new case is typed in


class Tool(Enum):
    POINT = auto()
    ADD = auto()
    FLIP = auto()
    DELETE = auto()


@dataclass(frozen=True)
class Pointer:
    """What the user points at, and with which tool. It is not saved."""

    row: int | None = None
    probe: tuple[Fraction, ...] | None = None  # a value for each input
    tool: Tool = Tool.POINT
    label: int = 0  # the class of added points
    has_practised: bool = False  # a whole iteration has been worked out without being shown


@dataclass(frozen=True, eq=False)
class Frame:
    document: Document
    team: Team
    length: int  # the furthest iteration so far
    activity: Activity
    revealed: int | None = None  # how many phases of this iteration are shown, unless all are
    pointer: Pointer = field(default_factory=Pointer)
    is_racing: bool = False  # so fast that nobody can read along, and smooth motion matters more
    answer: tuple[object, Proof] | None = None  # the newest proof, and the question that it answers
    found_best: tuple[object, Best] | None = None  # the newest best weights, and the ending that they are for

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def trainer(self) -> Trainer:
        return self.team.trainers[self.document.selected]

    @property
    def is_perceptron(self) -> bool:
        return self.experiment.model is Model.PERCEPTRON

    @property
    def is_single(self) -> bool:
        return len(self.document.experiments) == 1

    @property
    def is_neuron(self) -> bool:
        return self.experiment.model is not Model.NETWORK

    @property
    def is_practising(self) -> bool:
        return self.shows(PRACTICE) and can_be_practised(self.experiment)

    @property
    def is_trying_a_case(self) -> bool:
        return self.shows(CASE) and self.pointer.probe is not None

    @property
    def is_editing(self) -> bool:
        return self.shows(EDIT) and self.is_single

    @property
    def has_no_threshold(self) -> bool:
        return (
            self.is_neuron
            and self.experiment.convention.fixed_offset
            and self.experiment.first_weights[-1] == 0
        )

    @property
    def looks(self) -> object:
        """Changes whenever a switch or a picture does."""
        return self.document.overlays, self.document.stage, self.document.tab

    @property
    def axes(self) -> tuple[int, int]:
        return self.document.shown_axes

    @property
    def parameters(self) -> tuple[int, int]:
        chosen = self.document.parameters
        return chosen if max(chosen) < len(self.step.before) else (0, 1)

    def named(self, text: str) -> str:
        """Among the four gates, says which one a text is about."""
        return text if self.is_single else f"{self.experiment.data.name}: {text}"

    def of(self, member: int) -> "Frame":
        """The same moment for another of the document's experiments."""
        return (
            self
            if member == self.document.selected
            else replace(self, document=replace(self.document, selected=member))
        )

    def shows(self, overlay: str) -> bool:
        return overlay in self.document.overlays

    @cached_property
    def step(self) -> Step:
        """The iteration being presented."""
        return self.trainer.history.step(self.document.position)

    @cached_property
    def done(self) -> Step:
        """The last iteration whose outcome may be shown."""
        return self.step if self.revealed is None else self.trainer.history.step(self.step.number - 1)

    @property
    def done_length(self) -> int:
        """How many iterations the timeline and the table may give away."""
        return self.length if self.revealed is None else self.done.number

    @property
    def weights(self) -> Weights:
        return self.done.after

    @property
    def ending(self) -> Ending | None:
        return self.trainer.endings.get(self.step.number) if self.revealed is None else None

    @property
    def conceals(self) -> bool:
        """Whether the class is being asked, so that marks and tint must not give the answer away."""
        return self.revealed is not None and (self.shows(ASK) or self.is_practising)

    def has_revealed(self, phase: str) -> bool:
        return self.step.number > 0 and any(
            shown.key == phase for shown in self.explanation.phases[: self.revealed]
        )

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.experiment)

    @cached_property
    def explanation(self) -> Explanation:
        return explain(self.experiment, self.step, self.parameters[0], self.pointer.row)

    @cached_property
    def score(self) -> Score:
        return score(self.experiment, self.weights)

    @cached_property
    def inputs_in_focus(self) -> tuple[Fraction, ...] | None:
        """Of the probe, else of the selected point, else of the one presented."""
        row = self.pointer.row
        if row is None and len(self.step.rows) == 1:
            row = int(self.step.rows[0])
        if self.pointer.probe is not None or row is None:
            return self.pointer.probe
        return tuple(self.experiment.data.cell(row, column) for column in self.experiment.inputs)

    @property
    def features_in_focus(self) -> tuple[Fraction, ...] | None:
        inputs = self.inputs_in_focus
        return None if inputs is None else examples_of(self.experiment).features_exactly(inputs)

    @property
    def can_be_decided(self) -> bool:
        """Whether it makes sense to ask if a line exists."""
        return self.is_neuron and self.experiment.classifies and self.trainer.obstacle is None

    @cached_property
    def question(self) -> object:
        """All that the proof depends on, or None if none is wanted."""
        experiment = self.experiment
        if not self.can_be_decided or (self.shows(NO_VERDICT) and not self.shows(PROOF)):
            return None
        convention, start = experiment.convention, experiment.first_weights
        points = (
            experiment.data,
            experiment.inputs,
            experiment.terms,
            experiment.standardise,
            experiment.rescaling,
            experiment.positive,
        )
        rules = (experiment.model, convention.tie, start[-1] if convention.fixed_offset else None)
        return points, rules, (any(start),) if self.shows(PROOF) else None

    @property
    def proof(self) -> Proof | None:
        """None while it is being worked out."""
        return self.answer[1] if self.answer is not None and self.answer[0] == self.question else None

    @property
    def separable(self) -> bool | None:
        """The verdict, if it is known and may be told."""
        return None if self.proof is None or self.shows(NO_VERDICT) else self.proof.verdict.separable

    @property
    def unsolved_ending(self) -> object:
        """Names the ending, if a perceptron has stopped here with points still wrong."""
        is_unsolved = self.is_perceptron and self.is_single and self.ending is not None and self.score.wrong
        return (self.trainer, self.step.number) if is_unsolved else None

    @property
    def best(self) -> Best | None:
        """At an unsolved ending, earlier weights that did better."""
        if self.found_best is None or self.found_best[0] != self.unsolved_ending:
            return None
        return self.found_best[1] if self.found_best[1].wrong < self.score.wrong else None

    @cached_property
    def conclusion(self) -> Conclusion | None:
        return conclude(self.experiment, self.ending, self.step, self.separable) if self.ending else None


def pair_with(pair: tuple[int, int], which: int, chosen: int) -> tuple[int, int]:
    """For axes and parameters, which must differ: choosing the other one swaps them."""
    other = pair[which] if pair[1 - which] == chosen else pair[1 - which]
    return (other, chosen) if which else (chosen, other)
