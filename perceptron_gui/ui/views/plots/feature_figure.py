"""Feature space, where the boundary is straight. The points glide over from where they were."""

from perceptron_gui.analysis.plane import Plane, feature_plane, input_plane
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.animation import animation, share_done
from perceptron_gui.ui.views.plots.hands_on import HandsOnPlot
from perceptron_gui.ui.views.plots.overlays import Geometry, overlays_on
from perceptron_gui.ui.views.plots.points_plot import home_of
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.text import aside

GLIDE_MS = 900
MOST_GLIDING = 3000


def has_feature_space(frame: Frame) -> bool:
    experiment = frame.experiment
    is_mapped = bool(experiment.features) or (experiment.is_scaled and frame.model.has_line)
    return is_mapped and len(experiment.terms) == 2 and experiment.classifies


def needs_feature_space(frame: Frame) -> bool:
    """Rescaling alone only relabels the axes, so then it is shown on request, or to draw w in."""
    is_only_rescaled = frame.experiment.rescaling is not None and not frame.experiment.features
    return not is_only_rescaled or any(isinstance(overlay, Geometry) for overlay in overlays_on(frame))


class FeaturePlot(HandsOnPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, _("Plot of feature space"), lambda frame: feature_plane(frame.experiment))
        self._map: object = None
        self._came_from: Plane | None = None
        self.moving = animation(self, GLIDE_MS, self.redraw_all)

    def show_frame(self, frame: Frame) -> None:
        earlier = self.scene.plane
        super().show_frame(frame)
        experiment = frame.experiment
        if (experiment.terms, experiment.is_scaled, experiment.data.lineage) != self._map:
            has_seen_them = self._map is not None and earlier.examples.data is experiment.data
            self._came_from = earlier if has_seen_them else input_plane(experiment, frame.axes)
            self._map = (experiment.terms, experiment.is_scaled, experiment.data.lineage)
            self.moving.stop()
            if 0 < len(experiment.data) <= MOST_GLIDING:
                self.moving.start()
        elif self.scene.plane is not earlier:
            self.moving.stop()

    def paint_still(self, sketch: Sketch) -> None:
        share, settled, source = share_done(self.moving), self.scene, self._came_from
        if share >= 1 or source is None:
            super().paint_still(sketch)
            return
        was, now = home_of(source), sketch.window
        x, y = _carried(source.x, was[:2], now[:2]), _carried(source.y, was[2:], now[2:])
        plane = settled.plane
        self.paint_points(sketch, x + share * (plane.x - x), y + share * (plane.y - y))

    def paint_passing(self, sketch: Sketch) -> None:
        if share_done(self.moving) >= 1:
            super().paint_passing(sketch)

    def paint_over(self, sketch: Sketch) -> None:
        if share_done(self.moving) >= 1:
            super().paint_over(sketch)
        else:
            self.paint_model(sketch)


def _carried(values: Floats, source: tuple[float, ...], target: tuple[float, ...]) -> Floats:
    """To the same share of another range."""
    return target[0] + (values - source[0]) / (source[1] - source[0]) * (target[1] - target[0])


class FeatureFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.plot = FeaturePlot(session)
        caption = aside(_("Feature space: the same points as the model gets them."))
        super().__init__(_("Feature space"), self.plot, caption)
        follow(session, self, self.plot.show_frame, when=has_feature_space)
