"""What a window shows, and what a saved file, an undo step and a lesson page hold."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.learning.exact import Weights
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.learner import Step

EXPERIMENT_ENDING = ".perceptron"
LESSON_ENDING = ".perceptron-lesson"
GATES = 4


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


@dataclass(eq=False)
class Origin:
    """Where a document came from. All its edits share this, and saving changes it."""

    path: Path | None = None  # of its experiment file
    kept: object = None  # the work as it can be had again from there
    set_aside: tuple[object, Path] | None = None  # the work as the safety net last kept it, and where


@dataclass(frozen=True)
class Document:
    experiments: tuple[Experiment, ...]  # one, or the four gates on one timeline
    selected: int = 0
    position: int = 0  # iterations done
    overlays: frozenset[str] = frozenset({"neurons"})  # the keys of the switches that are on
    axes: tuple[int, int] = (0, 1)  # the inputs that the plot shows across and up
    stage: str = ""  # the picture beside the plot, or in its place
    tab: str = "errors"  # the panel under the arithmetic
    wiring: tuple[int, int, int] = (0, 0, 0)  # the experiments wired as a₁, a₂ and output of a circuit
    parameters: tuple[int, int] = (0, 1)  # the weights that the surface, the cut and the chain rule are about
    slopes: Slopes = Slopes()
    zoom: Window | None = None  # what the plot of the points shows, unless that is all of them
    case: tuple[Fraction, ...] | None = None  # the inputs of the new case that is being tried
    revealed: int | None = None  # how many phases of the iteration are shown, unless all are
    answers: tuple[str, ...] = ()  # what the pupil has typed for it in practice
    note: str = ""
    anchor: Anchor | None = None
    bookmark: Bookmark | None = None  # the lesson's page that is open
    origin: Origin = field(default_factory=Origin, compare=False)

    @property
    def experiment(self) -> Experiment:
        return self.experiments[self.selected]

    @property
    def shown_axes(self) -> tuple[int, int]:
        return self.axes if max(self.axes) < len(self.experiment.inputs) else (0, 1)

    @property
    def work(self) -> object:
        """What an edit changes, as against a step or a switch."""
        return self.experiments, self.note

    @property
    def is_unsaved(self) -> bool:
        """Trying out settings on a built-in data set is not work to be asked about."""
        data = self.experiment.data
        is_own = self.origin.path is not None or bool(self.note) or data.is_edited or not data.builtin
        return is_own and self.work != self.origin.kept

    def as_given(self) -> "Document":
        """The same, with nothing to lose yet."""
        return replace(self, origin=Origin(kept=self.work))

    def anchors_for(self, experiment: Experiment) -> dict[int, Weights]:
        anchor = self.anchor
        if anchor is None or anchor.experiment != experiment:
            return {}
        return {anchor.iteration - 1: anchor.before, anchor.iteration: anchor.after}

    def anchored_at(self, step: Step) -> "Document":
        """At that step, ready to be saved. The perceptron is exact, and needs no anchor."""
        is_needed = step.number > 0 and self.experiment.model is not Model.PERCEPTRON
        anchor = Anchor(self.experiment, step.number, step.before, step.after) if is_needed else None
        return replace(self, position=step.number, anchor=anchor)

    def with_switches_changed(self, before: "Document", after: "Document") -> "Document":
        """Takes over what the user switched while this one was being worked out."""
        names = ("overlays", "stage", "tab", "axes", "parameters", "zoom")
        return replace(
            self, **{name: new for name in names if (new := getattr(after, name)) != getattr(before, name)}
        )

    def with_experiment(self, experiment: Experiment) -> "Document":
        """Replaces the selected experiment, and goes back to iteration 0."""
        experiments = (*self.experiments[: self.selected], experiment, *self.experiments[self.selected + 1 :])
        zoom = self.zoom if _plotted(experiment) == _plotted(self.experiment) else None
        return replace(
            self, experiments=experiments, position=0, zoom=zoom, case=None, revealed=None, answers=()
        )


def _plotted(experiment: Experiment) -> object:
    return experiment.data.lineage, experiment.inputs, experiment.targets
