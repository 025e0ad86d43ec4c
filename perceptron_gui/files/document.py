"""What a window shows, and what a saved file, an undo step and a lesson page hold."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from pathlib import Path

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.analysis.separability import is_separable
from perceptron_gui.base.exact import Weights
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.learner import Outcome, Step
from perceptron_gui.learning.runs import Trainers
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.models.registry import model_of

EXPERIMENT_ENDING = ".perceptron"
LESSON_ENDING = ".perceptron-lesson"
RUN_NAMES = "ABCD"  # of runs that are compared
MOST_RUNS = len(RUN_NAMES)


@dataclass(frozen=True)
class Slopes:
    """The function view: a polynomial, where its tangent touches, and the limits of its area."""

    function: str = "x^2"
    x: float = 1.0
    lower: float = 0.0
    upper: float = 2.0


@dataclass(frozen=True)
class Anchor:
    """Gradient descent's weights around a saved step. They count for that very experiment only."""

    experiment: Experiment
    iteration: int
    before: Weights
    after: Weights


class Mode(StrEnum):
    PHASES = "phases"  # an iteration is revealed phase by phase
    ASK = "ask"  # its outcome is hidden until the next press
    PRACTICE = "practice"  # the pupil works it out
    CASE = "case"  # a new case is typed in
    EDIT = "edit"


HIDING_MODES = frozenset({Mode.PHASES, Mode.ASK, Mode.PRACTICE})


@dataclass(frozen=True)
class Switches:
    overlays: frozenset[str] = frozenset({"neurons"})
    modes: frozenset[Mode] = frozenset()
    snaps: bool = True
    tells_verdict: bool = True

    def with_overlay(self, key: str, is_on: bool) -> "Switches":
        return replace(self, overlays=self.overlays | {key} if is_on else self.overlays - {key})

    def with_mode(self, mode: Mode, is_on: bool) -> "Switches":
        """Practice and a new case need the same panel."""
        rivals = {Mode.PRACTICE, Mode.CASE} if mode in (Mode.PRACTICE, Mode.CASE) else set()
        return replace(self, modes=self.modes - rivals | {mode} if is_on else self.modes - {mode})


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a document came from. All its edits share this."""

    path: Path | None = None  # of its experiment file
    work: object = None  # as it can be had again from there


@dataclass(frozen=True)
class Document:
    experiments: tuple[Experiment, ...]  # on one timeline
    selected: int = 0
    position: int = 0  # iterations done
    switches: Switches = Switches()
    axes: tuple[int, int] = (0, 1)  # the inputs that the plot shows across and up
    stage: str = ""  # the picture beside the plot, or in its place
    tab: str = "errors"  # the panel under the arithmetic
    wiring: tuple[int, int, int] | None = None  # where the experiments are gates: those wired as a₁, a₂ and y
    parameters: tuple[int, int] = (0, 1)  # the weights that the surface, the cut and the chain rule are about
    slopes: Slopes = Slopes()
    zoom: Window | None = None  # what the plot of the points shows, unless that is all of them
    case: tuple[Fraction, ...] | None = None  # the inputs of the new case that is being tried
    revealed: int | None = None  # how many phases of the iteration are shown, unless all are
    answers: tuple[str, ...] = ()  # what the pupil has typed for it in practice
    note: str = ""
    anchor: Anchor | None = None
    origin: Origin = field(default_factory=Origin, compare=False)

    @property
    def experiment(self) -> Experiment:
        return self.experiments[self.selected]

    @property
    def is_comparing(self) -> bool:
        """Whether it holds pinned runs. Edits only change the selected one."""
        return len(self.experiments) > 1 and self.wiring is None

    @property
    def shown_axes(self) -> tuple[int, int]:
        return self.axes if max(self.axes) < len(self.experiment.inputs) else (0, 1)

    @property
    def work(self) -> object:
        """What an edit changes, as against a step or a switch."""
        return self.experiments, self.note, any(self.answers) and self.answers

    def as_given(self) -> "Document":
        """The same, with nothing to lose yet."""
        return replace(self, origin=Origin(work=self.work))

    def trainers(self) -> Trainers:
        """Fresh ones. They refuse what cannot be calculated."""
        anchor, trainers = self.anchor, Trainers()
        for experiment in self.experiments:
            is_anchored = anchor is not None and anchor.experiment == experiment
            anchors = (
                {anchor.iteration - 1: anchor.before, anchor.iteration: anchor.after}
                if anchor and is_anchored
                else {}
            )
            trainers.each.append(Trainer(model_of(experiment), anchors, is_separable))
            if self.wiring is not None:  # gates are compared over the same epochs, so none stops early
                trainers.each[-1].passed |= {Outcome.CONVERGED, Outcome.CYCLE}
        return trainers

    def anchored_at(self, step: Step) -> "Document":
        """Ready to be saved, with that step as the last that the selected run shows."""
        is_needed = step.number > 0 and not model_of(self.experiment).is_exact
        return replace(
            self, anchor=Anchor(self.experiment, step.number, step.before, step.after) if is_needed else None
        )

    def with_view_changed(self, before: "Document", after: "Document") -> "Document":
        """Takes over what the user switched while this one was being worked out."""
        names = ("switches", "stage", "tab", "axes", "parameters", "zoom")
        return replace(
            self, **{name: new for name in names if (new := getattr(after, name)) != getattr(before, name)}
        )

    def with_experiment(self, experiment: Experiment) -> "Document":
        """Replaces the selected experiment, and goes back to iteration 0."""
        experiments = (*self.experiments[: self.selected], experiment, *self.experiments[self.selected + 1 :])
        changed = replace(self, experiments=experiments, position=0, revealed=None, answers=())
        return (
            changed
            if _plotted(experiment) == _plotted(self.experiment)
            else replace(changed, zoom=None, case=None)
        )

    def revised(self, revision: Callable[[Experiment], Experiment]) -> "Document":
        """Revises the selected experiment or, since they share their settings, every gate of a circuit."""
        document = self.with_experiment(revision(self.experiment))
        return (
            document
            if self.wiring is None
            else replace(document, experiments=tuple(map(revision, self.experiments)))
        )


def _plotted(experiment: Experiment) -> object:
    return experiment.data.lineage, experiment.inputs, experiment.targets
