"""The results, split by a column of groups."""

from typing import Self

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.groups import GroupScore, group_scores, groupings_of
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.notation import own_words
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import DropDown, holding, label, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import SMALL, colour, look, px

Bar = tuple[str, int, int]  # a group, and so many of so many


def has_groups(frame: Frame) -> bool:
    return frame.experiment.classifies and not frame.is_locked


class GroupBars(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Results by group"))
        self.setMinimumHeight(px(60))
        self.charts: dict[str, list[Bar]] = {}  # by caption, the most telling first

    def draw(self, painter: QPainter) -> None:
        line, top = line_height(SMALL), 0.0
        for place, (caption, bars) in enumerate(self.charts.items()):
            if place and top + (len(bars) + 1) * line > self.height():
                break
            lines = sum(len(each) + 1.4 for each in self.charts.values())
            height = min(max(self.height() / lines, line), 2 * line, self.height() / (len(bars) + 1))
            words = elided(caption, self.width(), SMALL, bold=True)
            write(painter, QRectF(0, top, self.width(), height), words, "ink", SMALL, LEFT, bold=True)
            for at, bar in enumerate(bars, start=1):
                self._draw_bar(painter, QRectF(0, top + at * height, self.width(), height), bar, place == 0)
            top += (len(bars) + 1.4) * height

    def _draw_bar(self, painter: QPainter, box: QRectF, bar: Bar, is_first: bool) -> None:
        name, part, whole = bar
        widest = max(width_of(each[0], SMALL) for bars in self.charts.values() for each in bars)
        side, figures = min(widest + 1, 0.45 * box.width()), width_of("000 / 000", SMALL)
        track = box.adjusted(side + px(6), box.height() * 0.2, -figures, -box.height() * 0.2)
        write(
            painter, box.adjusted(0, 0, side - box.width(), 0), elided(name, side, SMALL), "ink", SMALL, RIGHT
        )
        painter.fillRect(track, colour("grid"))
        track.setWidth(track.width() * part / max(whole, 1))
        painter.fillRect(track, colour("accent" if is_first else "muted"))
        write(painter, box, f"{grouped(part)} / {grouped(whole)}", "ink", SMALL, RIGHT)


class GroupsFigure(Figure):
    def __init__(self, session: Session) -> None:
        self._session, self._heading = session, ""
        self.column, self.bars = DropDown(_("Split by"), self._choose), GroupBars()
        self.controls = holding(row(label(_("Split by"), "muted", wrap=False), self.column))
        super().__init__(_("Results by group"), self.controls, self.bars)
        self.controls.setHidden(look.is_projected)
        self.bars.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        follow(session, self, self._show, lambda frame: (frame.experiment, frame.kept), has_groups)

    def take_view_of(self, other: Self) -> None:
        self._heading = other._heading

    def _choose(self, heading: str) -> None:
        self._heading = heading
        self._show(self._session.frame)

    def _show(self, frame: Frame) -> None:
        data, groupings = (
            frame.experiment.data,
            {each.heading: each for each in groupings_of(frame.experiment)},
        )
        grouping = groupings.get(self._heading) or next(iter(groupings.values()))
        self.column.offer((heading, own_words(data, heading)) for heading in groupings)
        self.column.select(grouping.heading)
        self.bars.charts = _charts(frame, group_scores(frame.model, frame.kept, grouping))
        self.bars.update()


def _charts(frame: Frame, scores: list[GroupScore]) -> dict[str, list[Bar]]:
    data, total = frame.experiment.data, frame.score.total
    named = [(own_words(data, score.name) if score.name else _("no group"), score) for score in scores]
    tested = [(name, score) for name, score in named if score.test_total]
    charts: dict[str, list[Bar]] = {}
    if tested:
        charts[_("Wrong in the test")] = [(name, each.test_wrong, each.test_total) for name, each in tested]
    else:
        charts[_("Wrong in training")] = [(name, each.wrong, each.total) for name, each in named]
    if frame.experiment.positive is not None:
        caption = _("Answered “{name}”").format(name=frame.notation.side_name(True))
        charts[caption] = [
            (name, each.fires, each.test_total or each.total) for name, each in tested or named
        ]
    charts[_("Share of the training points")] = [(name, each.total, total) for name, each in named]
    return charts
