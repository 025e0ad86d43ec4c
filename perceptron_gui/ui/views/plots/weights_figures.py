"""Weight space: each weight over time, and the path in the plane (w₁, w₂)."""

from itertools import pairwise

import numpy as np

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.analysis.solution_region import solution_region
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.exact import approximate
from perceptron_gui.base.language import _
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.chart import Chart, Series
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import aside
from perceptron_gui.ui.widgets.theme import colour

MOST_STOPS = 160
MOST_CURVES = 6
ROLES: tuple[str | int, ...] = ("accent", 2, "ink", 4, 3, 5)


def path_of(frame: Frame, chosen: list[int], stop: int | None = None) -> tuple[Floats, Floats]:
    """Iterations (stops,) and the chosen weights (stops, chosen), from the start to now or to `stop`."""
    history, stop = frame.run.history, frame.done.number if stop is None else stop
    states = [*history.outline(stop, MOST_STOPS), history.state(stop)]
    weights = np.array([history.learner.floats(state)[chosen] for state in states])
    return np.array([state.iterations for state in states], float), weights.clip(-1e299, 1e299)


def paint_path(sketch: Sketch, trail: Floats) -> None:
    """(stops, 2), which ends where the run is now."""
    spots = [(x, y) for x, y in trail.tolist()]
    if len(spots) <= 40:
        for tail, tip in pairwise(spots):
            sketch.arrow(tail, tip, pen("accent", 1.5))
    else:
        sketch.curve(trail[:, 0], trail[:, 1], pen("accent", 1.5))
    sketch.ring(spots[0], 4, pen("accent", 1.5), colour("paper"))
    sketch.dot(spots[-1], "accent", 6)


class WeightsOverTime(Figure):
    def __init__(self, session: Session) -> None:
        self.chart = Chart(_("Weights over time"))
        super().__init__(_("Weights over time"), self.chart)
        follow(session, self, self._show, lambda frame: (frame.model, frame.done.number))

    def _show(self, frame: Frame) -> None:
        symbols = frame.notation.weights
        chosen = sorted({*range(min(len(symbols), MOST_CURVES - 1)), len(symbols) - 1})
        iterations, weights = path_of(frame, chosen)
        if frame.notation.uses_threshold:
            weights[:, -1] *= -1
        if frame.model.is_exact and len(iterations) < MOST_STOPS / 2:  # a weight rests until the next update
            iterations, weights = np.repeat(iterations, 2)[1:], np.repeat(weights, 2, axis=0)[:-1]
        self.chart.set_titles(_("iteration"), "")
        series = [
            Series(iterations, column, role, dotted=False)
            for column, role in zip(weights.T, ROLES, strict=False)
        ]
        self.chart.set_series(series, Window(0, 10, 0, 0))
        keys = [Key("line", role, symbols[index]) for index, role in zip(chosen, ROLES, strict=False)]
        rest = Key("none", "", _("and {count} more").format(count=len(symbols) - len(chosen)))
        self.legend.set(keys if len(chosen) == len(symbols) else [*keys, rest])


def has_weight_plane(frame: Frame) -> bool:
    return frame.model.has_step_function and len(frame.experiment.terms) == 2


class WeightPlane(Canvas):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Plot of weight space"))
        self._frame, self._trail = session.frame, np.zeros((1, 2))
        self.set_titles("w₁", "w₂")

    def show_frame(self, frame: Frame) -> None:
        """The view holds the origin, the whole path so far and any solution nearby, and grows in round steps."""
        is_new, self._frame = frame.model is not self._frame.model, frame
        self._trail = path_of(frame, [0, 1])[1]
        spots = np.vstack([path_of(frame, [0, 1], frame.done_length)[1], self._trail, [0, 0]])
        near = [
            spot for spot in self._a_solution() if max(map(abs, spot)) < 2 * (np.abs(spots).max() or np.inf)
        ]
        spots = np.vstack([spots, *near])
        step = round_step(float(np.ptp(spots, axis=0).max()) / 3 or 1)
        corners = np.array([np.floor(spots.min(axis=0) / step), np.ceil(spots.max(axis=0) / step)]) * step
        self.set_home(
            around(corners[:, 0], corners[:, 1], 0.15), equal_scale=True, go=is_new or self.is_at_home
        )
        self.redraw()

    def _a_solution(self) -> list[list[float]]:
        proof, offset = self._frame.proof, approximate(self._frame.weights[-1])
        if proof is None or not proof.verdict.separable:
            return []
        w1, w2, bias = map(approximate, proof.verdict.weights)
        return [[w1 * offset / bias, w2 * offset / bias]] if bias and 0 < offset / bias < 1e100 else []

    def region(self) -> Floats:
        return solution_region(
            self._frame.experiment, approximate(self._frame.weights[-1]), self.mapping.window
        )

    def paint_over(self, sketch: Sketch) -> None:
        if len(region := self.region()):
            sketch.polygon([(x, y) for x, y in region.tolist()], colour("good", 0.22), pen("good", 1))
        paint_path(sketch, self._trail)


class WeightSpaceFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.plot = WeightPlane(session)
        self.caption = aside()
        super().__init__(_("Weight space"), self.plot, self.caption)
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.model, frame.done.updates, frame.proof),
            has_weight_plane,
        )

    def _show(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        offset = named_value(frame.notation.weights[-1], frame.notation.shown(frame.weights)[-1])
        words = _("The green weights get every point right at {offset}.").format(offset=offset)
        none = _("With {offset}, no weights in view get every point right.").format(offset=offset)
        has_region = len(self.plot.region()) > 0
        self.caption.set(words if has_region else none)
        now = Key("dot", "accent", _("now"), Word.WEIGHT_SPACE)
        self.legend.set([now, Key("area", "good", _("solutions"), is_in_use=has_region)])
