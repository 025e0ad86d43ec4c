"""Four gates learning side by side, on common axes."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.base.language import _
from perceptron_gui.files.soundness import GATES
from perceptron_gui.learning.learner import Curve
from perceptron_gui.learning.notation import own_words
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.data_figure import plane_of
from perceptron_gui.ui.views.plots.errors_figure import epochs_done
from perceptron_gui.ui.views.plots.points_plot import PointsPlot
from perceptron_gui.ui.widgets.chart import Chart, Series, by_epoch
from perceptron_gui.ui.widgets.controls import button
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.theme import look, px


def has_gates(frame: Frame) -> bool:
    return frame.document.wiring is not None


def gate_names(frame: Frame) -> list[str]:
    return [own_words(each.data, each.data.name) for each in frame.document.experiments]


class GatesFigure(Figure):
    def __init__(self, session: Session) -> None:
        names = gate_names(session.frame)
        self.names = [
            button(name, partial(session.view, selected=gate), "quiet") for gate, name in enumerate(names)
        ]
        self.plots = [PointsPlot(session, name, plane_of, bare=True) for name in names]
        self.charts = [Chart(_("Error rate of {name}").format(name=name)) for name in names]
        grid = QGridLayout()
        grid.setSpacing(px(2))
        for gate, parts in enumerate(zip(self.names, self.plots, self.charts, strict=True)):
            parts[0].setCheckable(True)
            for line, part in enumerate(parts):
                grid.addWidget(part, line, gate)
            grid.setColumnStretch(gate, 1)
        grid.setRowStretch(1, 4)
        grid.setRowStretch(2, 5)
        super().__init__(_("Four gates"), grid)
        self.legend.set(
            [
                Key("marker", 1, "1"),
                Key("marker", 0, "0"),
                Key("line", "accent", _("error rate in each epoch, in %")),
            ]
        )
        follow(session, self, self._show, when=has_gates)

    def _show(self, frame: Frame) -> None:
        last = max(frame.experiment.epochs, epochs_done(frame))
        for gate, (name, plot, chart) in enumerate(zip(self.names, self.plots, self.charts, strict=True)):
            own = frame.of(gate)
            name.setChecked(gate == frame.document.selected)
            plot.show_frame(own)
            epochs, mistakes = by_epoch(own.run.curves.get(Curve.MISTAKES, ()), epochs_done(frame))
            chart.set_titles("" if look.is_projected else _("epoch"), "")
            chart.set_series(
                [Series(epochs, 100 * mistakes / len(own.experiment.data))], Window(0, min(last, 1e6), 0, 100)
            )


def gates_status(frame: Frame) -> tuple[str, str]:
    learned = sum(frame.of(gate).score.wrong == 0 for gate in range(GATES))
    detail = _(
        "The error rate counts the mistakes made during each epoch. Click a gate's name to follow its arithmetic."
    )
    return _("Gates with no wrong point: {learned} of 4").format(learned=learned), detail
