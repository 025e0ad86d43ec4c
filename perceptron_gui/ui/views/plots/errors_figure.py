"""The learning curve."""

from functools import lru_cache

import numpy as np

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.analysis.scores import Score, score
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Curve
from perceptron_gui.learning.model import Model
from perceptron_gui.notation.numerals import about
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.teaching.status import kept_name
from perceptron_gui.ui.views.follower import follow, now_and_then
from perceptron_gui.ui.widgets.chart import Chart, Series, by_epoch
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import SMALL


def epochs_done(frame: Frame) -> int:
    return frame.done.number // frame.run.per_epoch


def _what_is_drawn(frame: Frame) -> object:
    """Between mistakes, nothing changes here."""
    return (
        frame.model,
        epochs_done(frame),
        frame.done.epoch,
        frame.model.learns_from_mistakes and frame.done.mistakes_in_epoch,
    )


class ErrorsFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.caption = Text(SMALL, role="muted")
        self.chart = Chart(_("Learning curve"))
        super().__init__(_("Learning curve"), self.caption, self.chart)
        follow(session, self, self._show, now_and_then(_what_is_drawn))

    def _show(self, frame: Frame) -> None:
        if frame.model.has_loss:
            self._show_loss(frame)
            return
        if (
            len(frame.experiment.data.test_rows)
            or not frame.model.learns_from_mistakes
            or frame.keeps_other_weights
        ):
            self._show_both_errors(frame)
            return
        by_hand, step = frame.experiment.order is Order.PICKED, frame.done
        x, y = by_epoch(frame.run.curves.get(Curve.MISTAKES, ()), epochs_done(frame))
        under_way = step.number % frame.run.per_epoch > 0
        if under_way:
            x, y = np.append(x, step.epoch), np.append(y, step.mistakes_in_epoch)
        mistakes = step.mistakes_in_epoch if under_way or not len(y) else int(y[-1])  # a batch may have many
        self.caption.set(
            _("1 where the point that you picked was answered wrongly")
            if by_hand
            else _("Mistakes in this epoch: {count}").format(count=grouped(mistakes))
        )
        self.chart.up.whole = True
        self.chart.set_titles(_("iteration") if by_hand else _("epoch"), _("mistakes"))
        self.chart.set_series([Series(x, y, ends_open=under_way)], Window(0, 5, 0, 4))
        self.legend.set([])

    def _show_both_errors(self, frame: Frame) -> None:
        curves, epochs, series = frame.run.curves, epochs_done(frame), []
        start = _first_score(frame.model)
        wrong, kept = start.wrong / max(start.total, 1), kept_name(frame.model.keep)
        drawn: list[tuple[Curve, float, str | int, str]] = [(Curve.WRONG, wrong, "accent", _("training"))]
        if frame.keeps_other_weights:
            drawn = [
                (Curve.LAST_WRONG, wrong, "muted", _("last weights")),
                (Curve.WRONG, wrong, "accent", kept),
            ]
        if start.test_total:
            name = f"{kept}: {_('test')}" if frame.keeps_other_weights else _("test")
            drawn.append((Curve.TEST_WRONG, start.test_wrong / start.test_total, 2, name))
        for curve, first, role, _name in drawn:
            x, y = by_epoch(curves.get(curve, ()), epochs)
            series.append(
                Series(np.append(0, x), 100 * np.append(first, y), role, dashed=curve is Curve.TEST_WRONG)
            )
        self.caption.set(_("Points on the wrong side at the end of each epoch"))
        self.chart.set_titles(_("epoch"), "%")
        self.chart.set_series(series, Window(0, 5, 0, 10))
        keys = [
            Key("line", role, name, Word.TEST if curve is Curve.TEST_WRONG else Word.TRAINING)
            for curve, _first, role, name in drawn
        ]
        self.legend.set(keys if keys[1:] else [])

    def _show_loss(self, frame: Frame) -> None:
        curves, epochs = frame.run.curves, epochs_done(frame)
        x, y = by_epoch(curves.get(Curve.LOSS, ()), epochs)
        series = [Series(np.append(0, x), np.append(_first_loss(frame.model), y))]
        keys = []
        if len(frame.experiment.data.test_rows):
            series.append(Series(*by_epoch(curves.get(Curve.TEST_LOSS, ()), epochs), role=2, dashed=True))
            keys = [Key("line", "accent", _("training"), Word.TRAINING), Key("line", 2, _("test"), Word.TEST)]
        self.caption.set(
            _("Loss after epoch {epoch}: {loss}").format(
                epoch=grouped(epochs), loss=about(float(series[0].y[-1]))
            )
        )
        self.chart.up.whole = False
        self.chart.set_titles(_("epoch"), _("loss"))
        self.chart.set_series(series, Window(0, 5, 0, 0))
        self.legend.set(keys)


@lru_cache(maxsize=1)
def _first_score(model: Model) -> Score:
    return score(model, model.experiment.first_weights)


@lru_cache(maxsize=1)
def _first_loss(model: Model) -> float:
    return model.network.loss(model.experiment.first_weights)
