"""Every view that can be turned to. Where a document names none, the first that applies is shown."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.teaching.language import N_
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.panels.circuit import circuit_status
from perceptron_gui.ui.panels.confusion import ConfusionPanel
from perceptron_gui.ui.panels.deck import Card
from perceptron_gui.ui.panels.iterations import IterationsPanel
from perceptron_gui.ui.panels.neuron import NeuronDiagram
from perceptron_gui.ui.panels.points import PointsPanel
from perceptron_gui.ui.plots.circuit import CircuitFigure
from perceptron_gui.ui.plots.cut import CutFigure
from perceptron_gui.ui.plots.errors_figure import ErrorsFigure
from perceptron_gui.ui.plots.feature_figure import FeatureFigure, has_feature_space, needs_feature_space
from perceptron_gui.ui.plots.gates import GatesFigure, gates_status, has_gates
from perceptron_gui.ui.plots.hidden import HiddenFigure, has_hidden_plane
from perceptron_gui.ui.plots.lifted import LiftedFigure
from perceptron_gui.ui.plots.network_diagram import NetworkDiagram
from perceptron_gui.ui.plots.network_figure import NetworkFigure
from perceptron_gui.ui.plots.parabola import ParabolaFigure, has_parabola
from perceptron_gui.ui.plots.slopes import SlopesFigure, slopes_status
from perceptron_gui.ui.plots.surface import SurfaceFigure, descends
from perceptron_gui.ui.plots.weights_figures import WeightsOverTime, WeightSpaceFigure, has_weight_plane
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.theme import px


def _has_matrix(frame: Frame) -> bool:
    experiment = frame.experiment
    return experiment.classifies and (len(experiment.data.test_rows) > 0 or experiment.positive is None)


def _small_network(session: Session) -> QWidget:
    diagram = NetworkDiagram(session)
    diagram.setFixedHeight(px(150))
    return diagram


PLOT_ONLY = Card("plot", N_("Points and line"), lambda session: QWidget())

# In the middle, beside the points or in their place.
STAGES = (
    Card("gates", N_("Four gates"), GatesFigure, has_gates, alone=True, status=gates_status),
    Card("circuit", N_("XOR from three gates"), CircuitFigure, has_gates, alone=True, status=circuit_status),
    Card("features", N_("Feature space"), FeatureFigure, has_feature_space, needs_feature_space),
    PLOT_ONLY,
    Card("network", N_("Network"), NetworkFigure, lambda frame: not frame.is_neuron, share=3),
    Card("hidden", N_("Hidden space"), HiddenFigure, has_hidden_plane),
    Card("surface", N_("Error surface"), SurfaceFigure, descends),
    Card("cut", N_("Cut along one weight"), CutFigure, descends),
    Card("weights", N_("Weight space"), WeightSpaceFigure, has_weight_plane),
    Card("lifted", N_("Threshold in 3-D"), LiftedFigure, has_weight_plane, share=3),
    Card("parabola", N_("Parabola"), ParabolaFigure, has_parabola),
    Card("errors", N_("Learning curve"), ErrorsFigure),
    Card("slopes", N_("Slopes and areas"), SlopesFigure, alone=True, status=slopes_status),
)

# Above the arithmetic.
DIAGRAMS = (
    Card("case", "", lambda session: QWidget(), lambda frame: frame.is_trying_a_case),
    Card(
        "neuron",
        "",
        NeuronDiagram,
        lambda frame: frame.is_neuron and frame.trainer.history.learner.schedule.batch == 1,
    ),
    Card(
        "network", "", _small_network, lambda frame: not frame.is_neuron and frame.document.stage != "network"
    ),
    Card("none", "", lambda session: QWidget()),
)

# Below the arithmetic.
TABS = (
    Card("errors", N_("Errors"), ErrorsFigure),
    Card("table", N_("Table"), IterationsPanel),
    Card("weights", N_("Weights"), WeightsOverTime),
    Card("points", N_("Points"), PointsPanel, lambda frame: frame.is_single),
    Card("cut", N_("Slope"), CutFigure, descends),
    Card("matrix", N_("Matrix"), ConfusionPanel, _has_matrix),
    Card("parabola", N_("Parabola"), ParabolaFigure, has_parabola),
)
