"""One moment of a run, which never changes. Every view is a function of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from perceptron_gui.analysis.dual import is_quick_to_count, update_counts
from perceptron_gui.analysis.pocket import Best
from perceptron_gui.analysis.proof import Proof
from perceptron_gui.analysis.scores import Score, score
from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.cached import cached_property
from perceptron_gui.base.exact import Weights
from perceptron_gui.files.document import RUN_NAMES, Document, Mode
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.explanation import Conclusion, Explanation
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Ending, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import Notation
from perceptron_gui.learning.runs import Runs
from perceptron_gui.learning.trainer import Run
from perceptron_gui.notation.emphasis import emphasising
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.playback.player import Activity

DUAL = "dual"  # the overlay that needs the run replayed
PROOF = "proof"  # the overlay that needs more than the verdict
DETAILS = "details"  # the switch for the arithmetic and the tabs, which pictures otherwise push aside


class Tool(Enum):
    POINT = auto()
    ADD = auto()
    FLIP = auto()
    DELETE = auto()


@dataclass(frozen=True)
class Pointer:
    """What the user points at, and with which tool. It is not saved."""

    row: int | None = None
    cell: tuple[int, int] | None = None  # of the confusion matrix: a true class and an answer
    pixel: int | None = None  # of a picture
    tool: Tool = Tool.POINT
    label: int = 0  # the class of added points
    quantity: Quantity | None = None  # the weight or input that every view lights. It may be out of range
    wants_all_digits: bool = False  # in the arithmetic
    has_practised: bool = False  # a whole iteration has been worked out without being shown


@dataclass(frozen=True, eq=False)
class Frame:
    document: Document
    runs: Runs
    position: int  # on screen, which lags behind the document's while a saved run is replayed
    length: int  # the furthest position so far
    activity: Activity = Activity.IDLE
    speed: float = 0  # of Run, in iterations a second
    pointer: Pointer = Pointer()
    bookmark: Bookmark | None = None  # the lesson's page that is open
    findings: Mapping[object, Any] = field(default_factory=dict)  # of slow analyses, by their questions

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def run(self) -> Run:
        return self.runs[self.document.selected]

    @property
    def model(self) -> Model:
        return self.run.model

    @property
    def notation(self) -> Notation:
        return self.model.notation

    @property
    def is_locked(self) -> bool:
        """Whether the points and the model cannot be changed, as a circuit is made of them."""
        return self.document.wiring is not None

    @property
    def is_fast(self) -> bool:
        """So fast that nobody can read along, and smooth motion matters more."""
        return self.activity is Activity.SKIPPING or (self.activity is Activity.RUNNING and self.speed > 100)

    def shows(self, overlay: str) -> bool:
        return overlay in self.document.switches.overlays

    def is_in(self, mode: Mode) -> bool:
        return mode in self.document.switches.modes

    @property
    def is_practising(self) -> bool:
        return self.is_in(Mode.PRACTICE) and self.model.can_be_practised

    @property
    def is_trying_a_case(self) -> bool:
        return self.is_in(Mode.CASE) and self.document.case is not None

    @property
    def is_editing(self) -> bool:
        return self.is_in(Mode.EDIT) and not self.is_locked

    @property
    def hides_details(self) -> bool:
        return self.experiment.grid is not None and self.bookmark is None and not self.shows(DETAILS)

    @property
    def has_no_threshold(self) -> bool:
        experiment = self.experiment
        return (
            self.model.has_line and experiment.convention.fixed_offset and experiment.first_weights[-1] == 0
        )

    @property
    def looks(self) -> object:
        """Changes whenever a switch or a picture does."""
        return self.document.switches, self.document.stage, self.document.tab

    @property
    def axes(self) -> tuple[int, int]:
        return self.document.shown_axes

    @property
    def parameters(self) -> tuple[int, int]:
        chosen = self.document.parameters
        return chosen if max(chosen) < len(self.step.before) else (0, 1)

    def named(self, text: str) -> str:
        """Among several runs, says which one a text is about."""
        if self.document.is_comparing:
            return f"{RUN_NAMES[self.document.selected]}: {text}"
        return f"{self.experiment.data.name}: {text}" if self.document.experiments[1:] else text

    def of(self, member: int) -> "Frame":
        """The same moment for another of the document's experiments."""
        return (
            self
            if member == self.document.selected
            else replace(self, document=replace(self.document, selected=member))
        )

    @cached_property
    def step(self) -> Step:
        """The iteration being presented, or the last of a run that has ended."""
        return self.run.history.step(self.runs.iteration(self.document.selected, self.position))

    @property
    def revealed(self) -> int | None:
        """How many phases of it are shown, unless all are."""
        return self.document.revealed if self.document.position == self.step.number else None

    @cached_property
    def done(self) -> Step:
        """The last iteration whose outcome may be shown."""
        return self.step if self.revealed is None else self.run.history.step(self.step.number - 1)

    @property
    def done_length(self) -> int:
        """How many iterations the timeline and the table may give away."""
        if self.revealed is not None:
            return self.done.number
        return self.runs.iteration(self.document.selected, self.length)

    @property
    def weights(self) -> Weights:
        """Those that the rule is working on."""
        return self.done.after

    @property
    def kept(self) -> Weights:
        """Those that answer: the same, unless the best or the average is kept."""
        return self.done.kept

    @property
    def keeps_other_weights(self) -> bool:
        return self.model.keep is not Keep.LAST

    @property
    def ending(self) -> Ending | None:
        return self.run.endings.get(self.step.number) if self.revealed is None else None

    @property
    def asks(self) -> bool:
        return self.is_in(Mode.ASK) or self.is_practising

    @property
    def conceals(self) -> bool:
        """Whether the class is being asked, so that marks and tint must not give the answer away."""
        return self.revealed is not None and self.asks

    def has_revealed(self, key: str, layer: int | None = None) -> bool:
        shown = self.explanation.phases[: self.revealed] if self.step.number else ()
        return any((phase.key, phase.layer) == (key, layer) for phase in shown)

    @cached_property
    def explanation(self) -> Explanation:
        with emphasising(self.pointer.pixel):
            return self.model.explain(self.step, self.parameters[0], self.pointer.row)

    @cached_property
    def score(self) -> Score:
        return score(self.model, self.kept)

    @cached_property
    def inputs_in_focus(self) -> tuple[Fraction, ...] | None:
        """Of the new case, else of the selected point, else of the one presented."""
        row = self.pointer.row
        if row is None and len(self.step.rows) == 1:
            row = int(self.step.rows[0])
        return self.document.case or (None if row is None else self.experiment.inputs_of(row))

    @property
    def features_in_focus(self) -> tuple[Fraction, ...] | None:
        inputs = self.inputs_in_focus
        return None if inputs is None else self.experiment.examples.features_exactly(inputs)

    @property
    def can_be_decided(self) -> bool:
        """Whether it makes sense to ask if a line exists."""
        experiment = self.experiment
        if experiment.grid and not (
            experiment.grid.is_small and self.model.has_line
        ):  # a proof would be slow
            return False
        return not self.model.has_layers and experiment.classifies and self.run.obstacle is None

    @cached_property
    def proof_question(self) -> object:
        """All that the proof depends on, or None if none is wanted."""
        experiment, convention, start = (
            self.experiment,
            self.experiment.convention,
            self.experiment.first_weights,
        )
        if not self.can_be_decided or not (self.document.switches.tells_verdict or self.shows(PROOF)):
            return None
        points = (
            experiment.data,
            experiment.inputs,
            experiment.terms,
            experiment.standardise,
            experiment.rescaling,
        )
        rules = (
            experiment.positive,
            experiment.model,
            convention.tie,
            start[len(experiment.terms) :: len(experiment.terms) + 1] if convention.fixed_offset else None,
        )
        return points, rules, (any(start), experiment.settings) if self.shows(PROOF) else None

    @cached_property
    def proof(self) -> Proof | None:
        """None while it is being worked out."""
        return self.findings.get(self.proof_question)

    @property
    def best_question(self) -> object:
        """Names the ending, if a rule that learns from mistakes has stopped here with points still wrong."""
        is_unsolved = (
            self.model.learns_from_mistakes and not self.is_locked and self.ending and self.score.wrong
        )
        return (self.model, self.step.number) if is_unsolved and not self.keeps_other_weights else None

    @property
    def best(self) -> Best | None:
        """At an unsolved ending, earlier weights that did better."""
        best: Best | None = self.findings.get(self.best_question)
        return best if best is not None and best.wrong < self.score.wrong else None

    @cached_property
    def counts_question(self) -> object:
        """Names the moment, if each point's updates are wanted and too many to count at once."""
        if not (self.shows(DUAL) and self.model.learns_from_mistakes) or is_quick_to_count(
            self.run, self.done.number
        ):
            return None
        return DUAL, self.model, self.run.history.state(self.done.number).corrections

    @cached_property
    def update_counts(self) -> Indices | None:
        """For each point. None while they are being counted."""
        if self.counts_question is None:
            return update_counts(self.run, self.done.number)
        return self.findings.get(self.counts_question)

    @cached_property
    def conclusion(self) -> Conclusion | None:
        """Or a warning, while the run is under way."""
        if self.ending is None:
            return self.model.warn(self.done)
        may_tell = self.proof is not None and self.document.switches.tells_verdict
        return self.model.conclude(
            self.ending, self.step, self.proof.verdict.separable if self.proof and may_tell else None
        )


def pair_with(pair: tuple[int, int], which: int, chosen: int) -> tuple[int, int]:
    """For axes and parameters, which must differ: choosing the other one swaps them."""
    other = pair[which] if pair[1 - which] == chosen else pair[1 - which]
    return (other, chosen) if which else (chosen, other)
