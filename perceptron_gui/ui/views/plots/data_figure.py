"""The main picture: the points and the line, with its equation and its legend."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis.plane import Plane, input_plane, sliced_through
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.notation import titled_text
from perceptron_gui.notation.formula import joined
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.teaching.status import LONGEST_EQUATION, class_equations, kept_name, units_words
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.views.plots.fit_overlays import NeuronLines
from perceptron_gui.ui.views.plots.hands_on import HandsOnPlot
from perceptron_gui.ui.views.plots.marks import (
    has_crosses,
    has_earlier_lines,
    has_rings,
    ringed_rows,
    shows_earlier_line,
)
from perceptron_gui.ui.views.plots.overlays import overlays_on
from perceptron_gui.ui.views.plots.pinned import pinned_keys
from perceptron_gui.ui.views.plots.points_plot import MOST_CROSSES, PointsPlot
from perceptron_gui.ui.widgets.controls import column, holding, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.panes import Pair
from perceptron_gui.ui.widgets.readout import Readout
from perceptron_gui.ui.widgets.text import Text, as_tooltip, width_of
from perceptron_gui.ui.widgets.theme import LARGE, SMALL, look, px
from perceptron_gui.ui.widgets.tips import explain_symbols

MOST_HELD = 4  # inputs whose values are written under a slice. More are in its tip
BETWEEN = ";   "  # read-outs that share a line on the projector


def plane_of(frame: Frame) -> Plane:
    plane = input_plane(frame.experiment, frame.axes)
    return plane if frame.document.case is None else sliced_through(plane, frame.document.case)


class DataFigure(Figure):
    def __init__(self, session: Session, companion: QWidget) -> None:
        self.plot = HandsOnPlot(session, _("Plot of the points and the line"), plane_of)
        self.equation = Text(LARGE, bold=True)
        self.slice = Text(SMALL, lines=2, role="muted")
        self.readout = Readout()
        self._words = holding(column(self.slice, self.readout, gap=2))
        self._companion, self.pair = companion, Pair(self.plot, companion)
        self._caption = row(self.equation)
        self._whole = column(self.pair, self._caption, self._words, gap=2)
        self._whole.setStretch(0, 1)
        super().__init__(_("Points and line"), self._whole)
        self._arranged_for: object = None
        self._equation_for: object = None
        self._session, self._shows_words, self._shares_a_row = session, True, False
        follow(session, self, self._show)
        link_numbers(session, self.equation)
        explain_symbols(self.equation)
        self.plot.zoomed.connect(lambda window: session.view(zoom=window))

    def show_words(self, is_shown: bool, has_readouts_beside: bool) -> None:
        self._shows_words = is_shown
        self._words.setVisible(is_shown)
        self.readout.setHidden(has_readouts_beside)
        self._arrange_caption()

    def show_crosses(self, is_shown: bool) -> None:
        self.plot.shows_crosses = is_shown
        self.plot.redraw()
        self._show_legend(self._session.frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_caption()

    def _arrange_caption(self) -> None:
        """The legend stands beside the equation if any equation of so many terms leaves it the room."""
        has_equation = self._shows_words and bool(self.equation.text)
        self.equation.setVisible(has_equation)
        terms = len(self._session.frame.experiment.terms)
        needed = width_of(" − 0.000·x₁" * terms + " − 0.000 = 0", LARGE)
        needed = max(needed, width_of(self.equation.text, LARGE, bold=True))
        legend = self.legend.width_in_one_line
        is_own_row = look.is_projected or self._companion.isHidden()  # else it would seem the companion's
        shares_a_row = has_equation and is_own_row and needed + legend + px(12) < self.width()
        self.legend.setMaximumWidth(legend if shares_a_row else self.width() + px(4000))
        self.legend.setMinimumWidth(legend if shares_a_row else 0)
        if shares_a_row != self._shares_a_row:
            self._shares_a_row = shares_a_row
            (self._caption if shares_a_row else self._whole).addWidget(self.legend)

    def _show(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        self.plot.show_zoom(frame.document.zoom)
        if (equation_for := (frame.model, frame.weights, frame.bookmark)) != self._equation_for:
            self._equation_for = equation_for
            self.equation.set(_equation(frame))
        held = self.plot.scene.plane.held
        is_crowded = look.is_projected and bool(held)  # its words would leave the plot no room
        self.slice.setVisible(bool(held) and not is_crowded)
        if self.plot.scene.plane.tilt:
            self.slice.set(
                _(
                    "A slice in which the other inputs follow the trend of the points. Crosses mark the true mistakes."
                )
            )
        elif held:
            notation = frame.notation
            values = "; ".join(
                named_value(notation.axis(at).replace("  ", " "), value) for at, value in held.items()
            )
            words = _("A slice at {values}. Points lie in front of it and behind it.").format(values=values)
            self.slice.setToolTip(as_tooltip(words))
            if len(held) > MOST_HELD:
                words = _("A slice through the other inputs. Points lie in front of it and behind it.")
            self.slice.set(words)
        lines = readouts(frame)
        self.readout.set([joined(BETWEEN, filter(None, lines))] if look.is_projected and lines else lines)
        self._show_legend(frame)

    def _show_legend(self, frame: Frame) -> None:
        self.legend.set(
            class_keys(frame)
            + _best_keys(frame)
            + ([] if look.is_projected else _mark_keys(frame, self.plot))
        )
        if (
            arranged_for := (frame.model, len(self.equation.text) // 12, self.legend.width_in_one_line)
        ) != self._arranged_for:
            self._arranged_for = arranged_for
            self._arrange_caption()


def overlay_readouts(frame: Frame) -> list[str]:
    return [line for overlay in overlays_on(frame) for line in overlay.readout(frame)]


def readouts(frame: Frame) -> list[str]:
    """The lines that go with the equation. On the projector, those of a slice would leave the plot no room."""
    overlays = overlay_readouts(frame)
    is_crowded = look.is_projected and bool(plane_of(frame).held)
    units = [] if _hides_rescaling(frame) else units_words(frame.model, frame.kept)
    own = [] if is_crowded else [*_weights_words(frame), *units]
    return own + ([""] * len(overlays) if frame.conceals else overlays)


def _hides_rescaling(frame: Frame) -> bool:
    """On the projector the equation is in the axes' units, unless a lesson is about the others."""
    return look.is_projected and frame.bookmark is None


def _equation(frame: Frame) -> str:
    experiment = frame.experiment
    if not frame.model.has_line or len(experiment.terms) > LONGEST_EQUATION:
        return ""
    if experiment.is_scaled and _hides_rescaling(frame) and any(frame.weights[:-1]):
        return units_words(frame.model, frame.weights)[1]
    if not experiment.classifies:
        return frame.notation.prediction(frame.weights)
    if not any(frame.weights[:-1]):
        return _("No line: every input has the weight 0")
    return frame.notation.line(frame.model.line_weights(frame.weights))


def class_keys(frame: Frame) -> list[Key]:
    experiment, notation = frame.experiment, frame.notation
    if not experiment.classifies:
        keys = []
    elif experiment.positive is None:
        keys = [
            Key("marker", label, notation.class_name(label)) for label in range(len(experiment.data.classes))
        ]
    else:
        fires = _("{name} (fires)").format(name=notation.side_name(True))
        keys = [Key("marker", 1, fires, Word.FIRES), Key("marker", 0, notation.side_name(False))]
    return (
        [*keys, Key("hollow", 1 if keys else 0, _("test point"), Word.TEST)]
        if len(experiment.data.test_rows)
        else keys
    )


def _weights_words(frame: Frame) -> list[str]:
    """Each class's sum where they are few and short, or the line that is kept."""
    model, (features, *_hidden, outputs) = frame.model, frame.experiment.layer_sizes
    if model.has_class_weights and features <= 2 and outputs <= 4:
        return class_equations(model, frame.kept)
    if model.has_line and frame.keeps_other_weights and features <= LONGEST_EQUATION:
        return [titled_text(kept_name(model.keep), frame.notation.line(frame.kept))]
    return []


def _best_keys(frame: Frame) -> list[Key]:
    """Of the lines beside the present one."""
    keys = pinned_keys(frame)
    if frame.keeps_other_weights:
        keys.append(
            Key(
                "line",
                "accent",
                kept_name(frame.model.keep),
                Word.POCKET if frame.model.keep is Keep.BEST else None,
            )
        )
    if frame.best is not None:
        keys.append(
            Key(
                "line",
                "accent",
                _("best so far: {count} wrong").format(count=grouped(frame.best.wrong)),
                Word.POCKET,
            )
        )
    if frame.model.margin:
        keys.append(Key("area", "muted", _("margin"), Word.MARGIN))
    return keys


def _mark_keys(frame: Frame, plot: PointsPlot) -> list[Key]:
    """Those that come and go are last, so that the others keep their places."""
    experiment, has_points = frame.experiment, len(frame.experiment.data) > 0
    keys = []
    if experiment.classifies and frame.model.has_layers:
        keys.append(Key("area", 1, _("deeper colour: surer")))
    if not experiment.classifies:
        keys.append(Key("line", 1, _("residual"), Word.RESIDUAL, has_points))
    if frame.shows(NeuronLines.key) and NeuronLines().applies(frame):
        keys.append(Key("line", "accent", _("a first-layer neuron's line"), Word.HIDDEN))
    if not frame.model.has_layers:
        name = _("now") if frame.keeps_other_weights else _("boundary")
        boundary = Key("line", "ink", name, Word.BOUNDARY, any(frame.weights[:-1]))
        keys.append(boundary if experiment.classifies else Key("line", "ink", _("prediction"), Word.OUTPUT))
    if experiment.classifies:
        wrong = _("wrong") if len(experiment.data) <= MOST_CROSSES else _("wrong (up to {count} marked)")
        is_drawn = plot.shows_crosses and has_crosses(frame)
        keys.append(Key("cross", "ink", wrong.format(count=MOST_CROSSES), Word.MISTAKE, is_drawn))
    if has_rings(frame):
        keys.append(Key("ring", "accent", _("current point"), Word.CURRENT, bool(ringed_rows(frame))))
    if has_earlier_lines(frame):
        keys.append(Key("dashed", "muted", _("before"), Word.UPDATE, shows_earlier_line(frame)))
    return keys
