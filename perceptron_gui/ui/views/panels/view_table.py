"""Every view that can be turned to. Where a document names none, the first that applies is shown."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import N_
from perceptron_gui.session.edits import COMPARISON
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.panels.confusion import ConfusionPanel
from perceptron_gui.ui.views.panels.groups import GroupsFigure, has_groups
from perceptron_gui.ui.views.panels.iterations import IterationsPanel
from perceptron_gui.ui.views.panels.neuron import NeuronDiagram
from perceptron_gui.ui.views.panels.points import PointsPanel
from perceptron_gui.ui.views.panels.sums import SumBars
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, chosen_view
from perceptron_gui.ui.views.pixels.subject import has_pictures
from perceptron_gui.ui.views.plots.circuit import CircuitFigure
from perceptron_gui.ui.views.plots.circuit_parts import circuit_status
from perceptron_gui.ui.views.plots.class_vectors import ClassVectorsFigure, has_class_vectors
from perceptron_gui.ui.views.plots.comparison import ComparisonFigure, is_comparing
from perceptron_gui.ui.views.plots.cut import CutFigure
from perceptron_gui.ui.views.plots.errors_figure import ErrorsFigure
from perceptron_gui.ui.views.plots.feature_figure import FeatureFigure, has_feature_space, needs_feature_space
from perceptron_gui.ui.views.plots.gates import GatesFigure, gates_status, has_gates
from perceptron_gui.ui.views.plots.hidden import HiddenFigure, has_hidden_plane
from perceptron_gui.ui.views.plots.lifted import LiftedFigure
from perceptron_gui.ui.views.plots.parabola import ParabolaFigure, has_parabola
from perceptron_gui.ui.views.plots.slopes import SlopesFigure, slopes_status
from perceptron_gui.ui.views.plots.sums_figure import SumsFigure, has_sums, needs_sums
from perceptron_gui.ui.views.plots.surface import SurfaceFigure, descends
from perceptron_gui.ui.views.plots.weights_figures import WeightsOverTime, WeightSpaceFigure, has_weight_plane
from perceptron_gui.ui.widgets.theme import px


def _is_network(frame: Frame) -> bool:
    return frame.model.has_layers


def _has_matrix(frame: Frame) -> bool:
    experiment = frame.experiment
    return experiment.classifies and (len(experiment.data.test_rows) > 0 or experiment.positive is None)


def has_short_rows(frame: Frame) -> bool:
    return frame.experiment.grid is None or frame.experiment.grid.is_small


def _without_pictures(entry: ViewEntry) -> ViewEntry:
    return replace(entry, applies=lambda frame: not has_pictures(frame) and entry.applies(frame))


# The largest views are imported when they are first shown.


def _pixels(session: Session) -> QWidget:
    from perceptron_gui.ui.views.pixels.figure import PixelsFigure

    return PixelsFigure(session)


def _gallery(session: Session) -> QWidget:
    from perceptron_gui.ui.views.pixels.gallery import Gallery

    return Gallery(session)


def _network(session: Session) -> QWidget:
    from perceptron_gui.ui.views.plots.network_figure import NetworkFigure

    return NetworkFigure(session)


def _small_network(session: Session) -> QWidget:
    from perceptron_gui.ui.views.plots.network_diagram import NetworkDiagram

    diagram = NetworkDiagram(session)
    diagram.setFixedHeight(px(150))
    return diagram


PLOT_ONLY = ViewEntry(
    "plot", N_("Points and line"), lambda session: QWidget(), lambda frame: not has_pictures(frame)
)

SUMS = ViewEntry(
    "sums",
    N_("Sums and weights"),
    SumsFigure,
    lambda frame: has_sums(frame) and not has_pictures(frame),
    needs_sums,
    alone=True,
)

_OF_POINTS = (
    ViewEntry("gates", N_("Four gates"), GatesFigure, has_gates, alone=True, status=gates_status),
    ViewEntry(
        "circuit", N_("XOR from three gates"), CircuitFigure, has_gates, alone=True, status=circuit_status
    ),
    ViewEntry(COMPARISON, N_("Compare runs"), ComparisonFigure, is_comparing, share=3),
    ViewEntry("features", N_("Feature space"), FeatureFigure, has_feature_space, needs_feature_space),
    ViewEntry("network", N_("Network"), _network, _is_network, share=3),
    SUMS,
    PLOT_ONLY,
    ViewEntry("hidden", N_("Hidden space"), HiddenFigure, has_hidden_plane),
    ViewEntry("surface", N_("Error surface"), SurfaceFigure, descends),
    ViewEntry("cut", N_("Cut along one weight"), CutFigure, descends),
    ViewEntry("weights", N_("Weight space"), WeightSpaceFigure, has_weight_plane),
    ViewEntry("vectors", N_("Weights of each class"), ClassVectorsFigure, has_class_vectors),
    ViewEntry("lifted", N_("Threshold in 3-D"), LiftedFigure, has_weight_plane, share=3),
    ViewEntry("parabola", N_("Parabola"), ParabolaFigure, has_parabola),
    ViewEntry("groups", N_("Results by group"), GroupsFigure, has_groups, lambda frame: False),
    ViewEntry("errors", N_("Learning curve"), ErrorsFigure),
    ViewEntry(
        "slopes", N_("Slopes and areas"), SlopesFigure, alone=True, is_of_the_run=False, status=slopes_status
    ),
)

_OF_PICTURES = (
    ViewEntry("pixels", N_("Picture × weights"), _pixels, has_pictures, alone=True),
    ViewEntry(
        "layers",
        N_("Network"),
        _network,
        lambda frame: has_pictures(frame) and _is_network(frame),
        alone=True,
    ),
    ViewEntry("gallery", N_("Examples"), _gallery, has_pictures, alone=True),
    ViewEntry("matrix", N_("Confusion matrix"), ConfusionPanel, has_pictures, alone=True),
    ViewEntry("curve", N_("Learning curve"), ErrorsFigure, has_pictures, alone=True),
)
# In the middle, beside the points or in their place.
STAGES = (
    *(entry if entry in (PLOT_ONLY, SUMS) else _without_pictures(entry) for entry in _OF_POINTS),
    *_OF_PICTURES,
)

_stages: WeakKeyDictionary[Frame, ViewEntry] = WeakKeyDictionary()  # many views ask in each frame


def stage_of(frame: Frame) -> ViewEntry:
    if (entry := _stages.get(frame)) is None:
        entry = _stages[frame] = chosen_view(STAGES, frame.document.stage, frame)
    return entry


def shows_points(frame: Frame) -> bool:
    """With many inputs, the sums take their place beside a second picture too."""
    entry = stage_of(frame)
    return entry is PLOT_ONLY or not (entry.alone or (SUMS.applies(frame) and SUMS.is_usual(frame)))


# Above the arithmetic.
DIAGRAMS = (
    ViewEntry("pixels", "", lambda session: QWidget(), has_pictures),
    ViewEntry("case", "", lambda session: QWidget(), lambda frame: frame.is_trying_a_case),
    ViewEntry("neuron", "", NeuronDiagram, lambda frame: frame.model.has_line),
    ViewEntry(
        "network",
        "",
        _small_network,
        lambda frame: _is_network(frame) and stage_of(frame).key != "network",
    ),
    ViewEntry("sums", "", SumBars, lambda frame: frame.model.has_class_weights),
    ViewEntry("none", "", lambda session: QWidget()),
)

# Below the arithmetic.
TABS = (
    ViewEntry("errors", N_("Errors"), ErrorsFigure),
    ViewEntry("table", N_("Table"), IterationsPanel, has_short_rows),
    _without_pictures(ViewEntry("weights", N_("Weights"), WeightsOverTime)),
    _without_pictures(ViewEntry("points", N_("Points"), PointsPanel, lambda frame: not frame.is_locked)),
    ViewEntry("gallery", N_("Examples"), _gallery, has_pictures),
    _without_pictures(ViewEntry("cut", N_("Slope"), CutFigure, descends)),
    ViewEntry("matrix", N_("Matrix"), ConfusionPanel, _has_matrix),
    ViewEntry("parabola", N_("Parabola"), ParabolaFigure, has_parabola),
)


def tabs_for(frame: Frame) -> list[ViewEntry]:
    """Not the one that the stage shows already."""
    shown = stage_of(frame).build
    return [entry for entry in TABS if entry.applies(frame) and entry.build is not shown]


def tab_of(frame: Frame) -> ViewEntry:
    return chosen_view(tabs_for(frame), frame.document.tab, frame)


def enlargeable(tab: ViewEntry) -> ViewEntry:
    """Under a key that no picture of the stage has."""
    return replace(tab, key=f"tab {tab.key}")
