"""The picture for many inputs: each point's sum, and the weights that make it."""

from perceptron_gui.base.language import _, grouped
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.views.plots.data_figure import class_keys
from perceptron_gui.ui.views.plots.marks import has_crosses, ringed_rows
from perceptron_gui.ui.views.plots.overlays import overlays_on
from perceptron_gui.ui.views.plots.sums_plot import MOST_POINTS, SumsPlot, shows_leads
from perceptron_gui.ui.views.plots.weight_bars import WeightBars
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.panes import Pair
from perceptron_gui.ui.widgets.theme import look

MANY_INPUTS = 4
MANY_INPUTS_FOR_CLASSES = 6  # their slice leans to follow the points, so it stays true for longer


def has_sums(frame: Frame) -> bool:
    return frame.run.obstacle is None and not frame.is_locked


def needs_sums(frame: Frame) -> bool:
    """Unless the user asks for something that only the plot of the points has."""
    wants_points = frame.is_editing or any(overlay.key != "neurons" for overlay in overlays_on(frame))
    many = (
        MANY_INPUTS_FOR_CLASSES
        if frame.experiment.classifies and frame.experiment.positive is None
        else MANY_INPUTS
    )
    return len(frame.experiment.inputs) >= many and not wants_points


class SumsFigure(Figure):
    def __init__(self, session: Session, has_bars: bool = True) -> None:
        self.plot, self.bars, self._has_bars = SumsPlot(session), WeightBars(), has_bars
        self._pair = Pair(self.plot, self.bars)
        super().__init__(_("Sums and weights"), self._pair)
        follow(session, self, self._show, when=has_sums)
        link_numbers(session, self.bars)

    def _show(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        has_bars = self._has_bars and len(frame.experiment.layer_sizes) == 2
        self.bars.setVisible(has_bars)
        self._pair.share(*((1, 1) if shows_leads(frame) else (4, 3)))
        if has_bars:
            self.bars.show_frame(frame)
        self.legend.set(_keys(frame))


def _keys(frame: Frame) -> list[Key]:
    keys, count = class_keys(frame), len(frame.experiment.data)
    if not frame.experiment.classifies:
        keys.append(Key("line", "ink", _("where the answer equals the target")))
    elif not look.is_projected:
        keys.append(Key("cross", "ink", _("wrong"), Word.MISTAKE, has_crosses(frame)))
    if frame.experiment.settings.batch_size == 1 and not look.is_projected:
        keys.append(Key("ring", "accent", _("current point"), Word.CURRENT, bool(ringed_rows(frame))))
    if count > MOST_POINTS:
        words = _("about {shown} of {count} points").format(shown=grouped(MOST_POINTS), count=grouped(count))
        keys.append(Key("none", "", words))
    return keys
