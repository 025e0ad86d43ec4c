"""Each class's weights as an arrow. At a mistake, one gains the point and another loses it."""

import numpy as np

from perceptron_gui.analysis.clipping import Spot
from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import _
from perceptron_gui.notation.formula import MINUS
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.axis import round_step
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import aside, elided
from perceptron_gui.ui.widgets.theme import SMALL, px


def has_class_vectors(frame: Frame) -> bool:
    return frame.model.has_class_weights and len(frame.experiment.terms) == 2


def _spots(weights: Floats) -> list[Spot]:
    return [(w1, w2) for w1, w2 in weights.tolist()]


class ClassVectors(Canvas):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Weights of each class"))
        self._frame, self._reach = session.frame, 0.0
        self.old = self.new = np.zeros((0, 2))

    def show_frame(self, frame: Frame) -> None:
        """The view only grows, and in round steps."""
        is_new, self._frame = frame.model is not self._frame.model, frame
        before = frame.step.before if frame.revealed is None else frame.weights
        self.old, self.new = (
            frame.model.class_weights(w)[:, :2].clip(-1e299, 1e299) for w in (before, frame.weights)
        )
        self._reach = max(
            0 if is_new else self._reach, round_step(float(np.abs([self.old, self.new]).max()) or 1)
        )
        ends = np.array([-self._reach, self._reach])
        self.set_titles(
            *(_("weight of {input}").format(input=feature) for feature in frame.notation.features)
        )
        self.set_home(around(ends, ends, 0.08), equal_scale=True, go=is_new or self.is_at_home)
        self.redraw()

    def paint_over(self, sketch: Sketch) -> None:
        frame = self._frame
        for label, (old, new) in enumerate(zip(_spots(self.old), _spots(self.new), strict=True)):
            if old != new:
                gains = label == frame.experiment.data.labels[frame.step.rows[0]]
                sketch.arrow((0, 0), old, pen(label, 1.2, dashed=True))
                sketch.arrow(old, new, pen("accent", 2))
                middle = old[0] / 2 + new[0] / 2, old[1] / 2 + new[1] / 2
                sketch.label(middle, f"{'+' if gains else MINUS}{frame.model.change_formula}", "accent")
            sketch.arrow((0, 0), new, pen(label, 3))
            name = elided(frame.notation.class_name(label), px(110), SMALL)
            sketch.label(new, name, towards=(0, 1 if new[1] >= 0 else -1))


class ClassVectorsFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.plot, caption = ClassVectors(session), aside()
        caption.set(
            _(
                "The point is added to the weights of its true class, and subtracted from those of the "
                "wrong answer."
            )
        )
        super().__init__(_("Weights of each class"), self.plot, caption)
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.model, frame.step.number, frame.revealed),
            has_class_vectors,
        )

    def _show(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        has_moved = bool((self.plot.old != self.plot.new).any())
        now = Key("line", "ink", _("now"), Word.WEIGHT, bool(self.plot.new.any()))
        self.legend.set([now, Key("dashed", "muted", _("before"), Word.UPDATE, has_moved)])
