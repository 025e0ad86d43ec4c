"""What each picture shows, in words, for screen readers and for the alternative text of exports."""

from collections.abc import Iterable, Iterator
from functools import singledispatch

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis.circuit import INPUTS
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.notation import S, Y, Z, titled_text
from perceptron_gui.notation.formula import shortened
from perceptron_gui.notation.numerals import about, named_value, vector
from perceptron_gui.session.frame import Frame
from perceptron_gui.teaching.geometry import polynomial_text
from perceptron_gui.teaching.status import wrong_count
from perceptron_gui.ui.views.panels.confusion import ConfusionPanel
from perceptron_gui.ui.views.panels.groups import GroupBars
from perceptron_gui.ui.views.panels.neuron import NeuronDiagram
from perceptron_gui.ui.views.panels.sums import SumBars
from perceptron_gui.ui.views.pixels.board import Board
from perceptron_gui.ui.views.pixels.thumbnails import Thumbnails
from perceptron_gui.ui.views.plots.circuit import BandPlot, HiddenPlane
from perceptron_gui.ui.views.plots.circuit_parts import SignalDiagram, TruthTable, circuit_of, row_of
from perceptron_gui.ui.views.plots.class_vectors import ClassVectors
from perceptron_gui.ui.views.plots.comparison import ComparisonTable
from perceptron_gui.ui.views.plots.function_plot import FunctionPlot
from perceptron_gui.ui.views.plots.hidden import HiddenPlot
from perceptron_gui.ui.views.plots.lifted import LiftedSketch
from perceptron_gui.ui.views.plots.marks import ringed_rows
from perceptron_gui.ui.views.plots.network_diagram import NetworkDiagram
from perceptron_gui.ui.views.plots.network_flow import flow_of
from perceptron_gui.ui.views.plots.points_plot import PointsPlot
from perceptron_gui.ui.views.plots.sums_plot import SumsPlot
from perceptron_gui.ui.views.plots.surface import SurfacePlot
from perceptron_gui.ui.views.plots.weight_bars import WeightBars
from perceptron_gui.ui.views.plots.weights_figures import WeightPlane
from perceptron_gui.ui.views.weight_slider import WeightSlider
from perceptron_gui.ui.widgets.axis import tick_text
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.chart import Chart
from perceptron_gui.ui.widgets.figure import Figure, figure_around
from perceptron_gui.ui.widgets.text import Text

MOST_LISTED = 8


def description_of(picture: QWidget, frame: Frame) -> str:
    """Its state, the words that stand with it, and its axes. A few pictures keep their own description."""
    figure = figure_around(picture)
    texts = [] if figure is None or isinstance(picture, WeightSlider) else _texts_in(figure)
    parts = [*state_of(picture, frame), *texts, *(_axes(picture) if isinstance(picture, Canvas) else ())]
    sentences = (" ".join(part.split()).rstrip(".。") for part in parts if part)
    return ". ".join(sentences) or picture.accessibleDescription()


def _texts_in(figure: Figure) -> list[str]:
    own = (text for text in figure.findChildren(Text) if figure_around(text) is figure)
    return [text.text for text in own if text.isVisible()]


def _axes(plot: Canvas) -> Iterator[str]:
    mapping = plot.mapping
    left, right, bottom, top = mapping.window
    for words, axis, span in (
        (_("Across: {title}, from {low} to {high}"), plot.across, (left, right, mapping.width)),
        (_("Up: {title}, from {low} to {high}"), plot.up, (bottom, top, mapping.height)),
    ):
        if axis.title and (ticks := axis.ticks(*span)):
            low, high = (tick_text(tick, axis.step(*span)) for tick in (ticks[0], ticks[-1]))
            yield words.format(title=axis.title, low=low, high=high)


def _listed(parts: Iterable[str]) -> str:
    return "; ".join(shortened(list(parts), MOST_LISTED))


def _weights(frame: Frame, places: Iterable[int]) -> str:
    values = frame.notation.shown(frame.weights)
    return _listed(named_value(frame.notation.weights[at], values[at]) for at in places)


def _score(frame: Frame) -> Iterator[str]:
    """Not while the class is being asked."""
    if frame.experiment.classifies and not frame.conceals:
        yield wrong_count(frame.score.wrong, frame.score.total)
    elif not frame.experiment.classifies:
        yield titled_text(_("Points"), grouped(len(frame.experiment.data)))


@singledispatch
def state_of(picture: QWidget, frame: Frame) -> Iterable[str]:
    """Nothing, where the captions of its figure say it all."""
    return ()


@state_of.register
def _points(plot: PointsPlot, frame: Frame) -> Iterator[str]:
    frame = plot.scene.frame  # each of the four gates has its own
    notation, experiment = frame.notation, frame.experiment

    def point(row: int) -> str:
        kind = notation.class_name(int(experiment.data.labels[row])) if experiment.classifies else ""
        return f"{notation.point_title(row)} {vector(plot.scene.spot(row))} {kind}".strip()

    if frame.pointer.row is not None and frame.pointer.row < len(experiment.data):
        yield titled_text(_("Selected point"), point(frame.pointer.row))
    yield from _score(frame)
    if experiment.classifies and plot.shows_crosses and not frame.conceals:
        wrong = np.flatnonzero(frame.score.is_wrong).tolist()
        if 0 < len(wrong) <= MOST_LISTED:
            yield titled_text(_("Wrong points"), _listed(map(point, wrong)))
    if len(rows := ringed_rows(frame)) == 1:
        yield titled_text(_("Current point"), point(rows[0]))


@state_of.register
def _hidden_points(plot: HiddenPlot, frame: Frame) -> Iterator[str]:
    yield from _score(frame)
    if len(plot.spots) <= MOST_LISTED:
        yield titled_text(_("Points"), _listed(map(vector, plot.spots.tolist())))


@state_of.register
def _curves(chart: Chart, frame: Frame) -> Iterator[str]:
    figure = figure_around(chart)
    names = {key.role: key.text for key in (figure.legend.keys if figure else ())}
    for series in chart.series:
        words = _("{name}: {first} at the start, {last} now")
        name = names.get(series.role) or chart.up.title or chart.accessibleName()
        yield words.format(name=name, first=about(float(series.y[0])), last=about(float(series.y[-1])))
    if not chart.series:
        yield _("Nothing yet")


@state_of.register
def _graphs(plot: FunctionPlot, frame: Frame) -> Iterator[str]:
    for polynomial, _role in plot.graphs:
        yield _("The graph of {function}").format(function=polynomial_text(polynomial))


@state_of.register
def _weight_plane(plot: WeightPlane, frame: Frame) -> Iterator[str]:
    yield _weights(frame, (0, 1))


@state_of.register
def _surface(plot: SurfacePlot, frame: Frame) -> Iterator[str]:
    yield _weights(frame, frame.parameters)
    yield _("Loss: {loss}").format(loss=about(frame.model.network.loss(frame.weights)))


@state_of.register
def _class_vectors(plot: ClassVectors, frame: Frame) -> Iterator[str]:
    yield _listed(map(titled_text, frame.notation.answers, map(vector, plot.new.tolist())))


@state_of.register
def _slider(slider: WeightSlider, frame: Frame) -> Iterator[str]:
    yield _weights(frame, [slider.index])


@state_of.register
def _neuron(diagram: NeuronDiagram, frame: Frame) -> Iterator[str]:
    reading, total = diagram.reading, S if frame.model.has_step_function else Z
    yield _listed(map(named_value, frame.notation.features, (reading.x or ())[:MOST_LISTED]))
    yield _weights(frame, range(min(len(frame.weights), MOST_LISTED)))
    for symbol, value in ((total, reading.total), (Y, reading.y)):
        yield "" if value is None else named_value(symbol, value)


@state_of.register
def _sums(bars: SumBars, frame: Frame) -> Iterator[str]:
    sums = (named_value(frame.notation.class_sum(at), total) for at, total in enumerate(bars.sums))
    yield "; ".join(map(titled_text, frame.notation.answers, sums)) or _("Nothing yet")


@state_of.register
def _network(diagram: NetworkDiagram, frame: Frame) -> Iterator[str]:
    inputs, *layers = frame.experiment.layer_sizes
    yield titled_text(_("Inputs"), grouped(inputs))
    yield titled_text(_("Neurons in each layer"), ", ".join(map(grouped, layers)))
    yield _weights(frame, frame.parameters[:1])
    flow = flow_of(frame)
    for layer, values in enumerate(flow.activations if flow else ()):
        if values is not None:
            names = (frame.notation.neuron("a", layer, neuron) for neuron in range(len(values)))
            yield _listed(map(named_value, names, values.tolist()))


@state_of.register
def _truth_table(table: TruthTable, frame: Frame) -> Iterator[str]:
    return (_listed(map(named_value, table.HEADINGS, cells)) for cells in table.rows)


@state_of.register
def _signal(picture: SignalDiagram | BandPlot | HiddenPlane, frame: Frame) -> Iterator[str]:
    circuit, x = circuit_of(frame), INPUTS[row_of(frame)]
    yield _listed(map(named_value, TruthTable.HEADINGS, (*x, *circuit.hidden(x), circuit.output(x))))


@state_of.register
def _matrix(panel: ConfusionPanel, frame: Frame) -> Iterator[str]:
    yield panel.caption
    for name, counts in zip(frame.notation.answers, panel.matrix.tolist(), strict=False):
        answers = zip(frame.notation.answers, counts, strict=False)
        given = ", ".join(f"{grouped(count)} × {answer}" for answer, count in answers if count)
        yield _("“{name}” was taken for: {answers}").format(name=name, answers=given) if given else ""


@state_of.register
def _groups(bars: GroupBars, frame: Frame) -> Iterator[str]:
    for caption, groups in bars.charts.items():
        yield titled_text(caption, _listed(f"{name} {part} / {whole}" for name, part, whole in groups))


@state_of.register
def _comparison(table: ComparisonTable, frame: Frame) -> Iterator[str]:
    return (titled_text(title, "; ".join(cells)) for title, cells in table.rows)


@state_of.register
def _board(board: Board, frame: Frame) -> Iterator[str]:
    if (subject := board.subject) is not None:
        size = _("A picture of {width} × {height} pixels")
        yield size.format(width=subject.grid.width, height=subject.grid.height)
        if subject.truth is not None:
            yield titled_text(_("true class"), frame.notation.answers[subject.truth])
        if subject.answer is not None:
            yield _("Answer: {answer}").format(answer=frame.notation.answers[subject.answer])


@state_of.register
def _thumbnails(thumbnails: Thumbnails, frame: Frame) -> Iterator[str]:
    yield titled_text(_("Pictures"), grouped(len(thumbnails.rows)))
    yield _listed(thumbnails.labeller(row)[0] for row, _place in thumbnails.places())


@state_of.register
def _sums_of_points(plot: SumsPlot, frame: Frame) -> Iterator[str]:
    if (row := frame.pointer.row) is not None and row in plot.rows:
        yield titled_text(
            _("Selected point"), f"{frame.notation.point_title(row)}, {about(plot.spot(row)[0])}"
        )
    yield from _score(frame)


@state_of.register
def _weight_bars(bars: WeightBars, frame: Frame) -> Iterator[str]:
    for place in bars.shown():
        yield titled_text(bars.names[place], _listed(map(about, bars.weights[:, place].tolist())))


@state_of.register
def _lifted(sketch: LiftedSketch, frame: Frame) -> Iterator[str]:
    yield _weights(frame, range(len(frame.weights)))
