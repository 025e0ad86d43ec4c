"""The main picture: the points and the line, with its equation and its legend."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from perceptron_gui.analysis.plane import Plane, input_plane, sliced_through
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.notation import titled_text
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
from perceptron_gui.ui.views.plots.network_diagram import is_network
from perceptron_gui.ui.views.plots.overlays import overlays_on
from perceptron_gui.ui.views.plots.pinned import pinned_keys
from perceptron_gui.ui.views.plots.points_plot import MOST_CROSSES, PointsPlot
from perceptron_gui.ui.widgets.controls import STRETCH, column, holding, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.readout import Readout
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import LARGE, SMALL, look


def plane_of(frame: Frame) -> Plane:
    plane = input_plane(frame.experiment, frame.axes)
    return plane if frame.document.case is None else sliced_through(plane, frame.document.case)


class DataFigure(Figure):
    def __init__(self, session: Session, companion: QWidget) -> None:
        self.plot = HandsOnPlot(session, _("Plot of the points and the line"), plane_of)
        self.equation = Text(LARGE, bold=True)
        self.slice = Text(SMALL, lines=2, role="muted")
        self.readout = Readout()
        self._words = holding(column(self.equation, self.slice, self.readout, STRETCH, gap=2))
        self._companion = companion
        self._pair = row(gap=10)
        for picture in (self.plot, companion):
            picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._pair.addWidget(picture, 1)
        self._whole = column(self._pair, self._words, gap=4)
        super().__init__(_("Points and line"), self._whole)
        follow(session, self, self._show)
        link_numbers(session, self.equation)
        self.plot.zoomed.connect(lambda window: session.view(zoom=window))

    def show_points(self, is_shown: bool) -> None:
        """Without them, the companion has all the room."""
        for part in (self.plot, self._words, self.legend):
            part.setVisible(is_shown)

    def share_room(self, own: int, companion: int) -> None:
        self._pair.setStretch(0, own)
        self._pair.setStretch(1, companion)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """On the projector, several read-outs stand beside the plot, as under it they would flatten it."""
        is_beside = (
            look.is_projected
            and self.readout.count > 1
            and self._companion.isHidden()
            and self.width() > 1.4 * self.height()
        )
        self._whole.setDirection(
            QBoxLayout.Direction.LeftToRight if is_beside else QBoxLayout.Direction.TopToBottom
        )
        self._whole.setStretch(0, 1)
        self._whole.setStretch(1, is_beside)
        companion_is_wide = self._pair.stretch(1) > self._pair.stretch(0)
        is_narrow = self.width() < (1.1 if companion_is_wide else 0.9) * self.height()
        self._pair.setDirection(
            QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight
        )

    def _show(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        self.plot.show_zoom(frame.document.zoom)
        self.equation.set(_equation(frame))
        self.equation.setVisible(frame.model.has_line)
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
            self.slice.set(
                _("A slice at {values}. Points lie in front of it and behind it.").format(values=values)
            )
        overlays = [line for overlay in overlays_on(frame) for line in overlay.readout(frame)]
        self.readout.set(
            ([] if is_crowded else [*_weights_words(frame), *units_words(frame.model, frame.kept)])
            + ([""] * len(overlays) if frame.conceals else overlays)
        )
        if look.is_projected:
            self._arrange()
        self.legend.set(
            class_keys(frame)
            + _best_keys(frame)
            + ([] if look.is_projected else _mark_keys(frame, self.plot))
        )


def _equation(frame: Frame) -> str:
    experiment = frame.experiment
    if not frame.model.has_line or len(experiment.terms) > LONGEST_EQUATION:
        return ""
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
    if experiment.classifies and is_network(frame):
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
