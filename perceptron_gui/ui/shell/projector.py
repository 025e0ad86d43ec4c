"""The layout for the back row: the picture first, and beside it only what is being worked out."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.files.document import Mode
from perceptron_gui.files.lesson import Part
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.spotlight import Spotlight
from perceptron_gui.ui.shell.blank_screen import BlankScreen
from perceptron_gui.ui.shell.layout import Layout
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.arithmetic import Arithmetic, has_arithmetic
from perceptron_gui.ui.views.panels.readouts import readout_count
from perceptron_gui.ui.views.panels.stage import Stage
from perceptron_gui.ui.views.panels.transport import Transport
from perceptron_gui.ui.views.panels.view_table import PLOT_ONLY, SUMS, stage_of
from perceptron_gui.ui.widgets.controls import column, fill, holding, put_away, rule
from perceptron_gui.ui.widgets.panes import ACROSS, DOWN, Panes
from perceptron_gui.ui.widgets.theme import px

# The picture's least part of the screen, with a little to spare: alone, and beside a step or read-outs.
SHARE, SHARE_BESIDE_WORK = 0.555, 0.405
WIDEST_WORK, NARROWEST_WORK, WIDEST_PAGE = 0.42, 0.33, 0.35  # of the screen's width
WIDE_SCREEN = 1.5  # from this shape on, a page stands beside the picture


def _wants_arithmetic(frame: Frame) -> bool:
    """Whenever it is revealed bit by bit or a page names it. Else only while single steps can be followed."""
    entry = stage_of(frame)
    if not has_arithmetic(frame) or (entry.alone and entry is not SUMS):
        return False
    if frame.is_in(Mode.PHASES) or frame.asks or frame.is_trying_a_case:
        return True
    if frame.bookmark is not None and frame.bookmark.page.shows is not None:
        return Part.ARITHMETIC in frame.bookmark.page.shows
    is_under_way = frame.ending is None and not frame.is_fast
    return entry is PLOT_ONLY and is_under_way and not readout_count(frame)


class Projector(Layout):
    def __init__(self, session: Session, guide: Guide, actions: Mapping[str, QAction]) -> None:
        super().__init__(session, guide, Stage(session, None), Transport(session, actions, slim=True))
        self.arithmetic = Arithmetic(session)
        self._work = Panes(DOWN, self.readouts, self.arithmetic)
        self._middle = Panes(ACROSS, self.stage, self._work)
        self._outer = Panes(DOWN, self.page, self._middle)
        for pane in (self.page, self.stage, self._work, self._middle, self._outer):
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bar = holding(column(rule(), self.transport, gap=0))
        layout = column(self._outer, self._bar, gap=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        fill(self, "window")
        self.blank_screen = BlankScreen(self)
        parts = self.stage.parts | {Part.ARITHMETIC: self.arithmetic, Part.CONTROLS: self.transport}
        self.spotlight = Spotlight(session, guide, self.stage.pictures.figure.plot, parts, self)
        follow(session, self, lambda _frame: self.arrange(), self._seen_in)

    def _seen_in(self, frame: Frame) -> object:
        parts = (self._guide.hidden_parts, _wants_arithmetic(frame), readout_count(frame))
        return frame.bookmark, stage_of(frame), parts

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank_screen.resize(event.size())

    def show_parts(self, frame: Frame) -> None:
        """There is room for two things side by side, so beside a step a second picture stands alone."""
        hidden, entry, is_enlarged = self.hidden_parts, stage_of(frame), self.stage.is_enlarged
        has_step = _wants_arithmetic(frame) and Part.ARITHMETIC not in hidden and not is_enlarged
        has_words = Part.EQUATION not in hidden
        has_readouts = has_words and readout_count(frame) > 2 and entry is PLOT_ONLY and not has_step
        for part, is_shown in ((self.arithmetic, has_step), (self.readouts, has_readouts)):
            part.show() if is_shown else put_away(part)
        self._work.setVisible(has_step or has_readouts)
        self.stage.status.detail_row.setVisible(frame.bookmark is None)
        self.stage.pictures.show_only(self.stage.only or (entry if has_step else None))
        self.stage.pictures.show_words(has_words, has_readouts or has_step)

    def share_room(self) -> None:
        """A long page takes the room of the bar, whose job the keys do too."""
        if self.page_panel is not None:
            self.page_panel.set_gap(7 if self.width() > WIDE_SCREEN * self.height() else 2)
        has_bar = Part.CONTROLS not in self.hidden_parts
        bar = self._bar.sizeHint().height()
        if not (has_bar and self._try_height(self.height() - bar)):
            has_bar = False
            self._try_height(self.height(), must_fit=False)
        self._bar.setVisible(has_bar)

    def _try_height(self, height: int, must_fit: bool = True) -> bool:
        """Whether the picture gets its share within this height. If so, or if it need not, it is arranged."""
        width, has_work = self.width(), not self._work.isHidden()
        area = (SHARE_BESIDE_WORK if has_work else SHARE) * width * self.height()

        def spare_width(stage_height: int) -> int:
            return int(width - px(12) - 1 - area / max(stage_height - self.stage.overhead, 1))

        top = self.page_height(width)
        spare, side = spare_width(height - top), min(spare_width(height), int(WIDEST_PAGE * width))
        fits_above = spare >= (NARROWEST_WORK * width if has_work else 0)
        is_single = stage_of(self._session.frame) is PLOT_ONLY  # other pictures want the whole width
        prefers_side = not fits_above or (is_single and width > WIDE_SCREEN * self.height())
        if top and not has_work and prefers_side and side > width / 4 and self.page_height(side) <= height:
            self._outer.propose([side, width - side - 1], ACROSS)
            return True
        if must_fit and top and not fits_above:
            return False
        top = min(top, height // 2)
        work = int(min(max(spare, NARROWEST_WORK * width), WIDEST_WORK * width))
        self._outer.propose([top, height - top - 1], DOWN)
        self._middle.propose([width - work - 1, work])
        return True
