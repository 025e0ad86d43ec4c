"""The layout for the back row: the pictures, the arithmetic and a slim bar."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.files.document import Mode
from perceptron_gui.files.lesson import Part
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.page import PagePanel
from perceptron_gui.ui.lessons.spotlight import Spotlight
from perceptron_gui.ui.shell.blank_screen import BlankScreen
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.arithmetic import Arithmetic
from perceptron_gui.ui.views.panels.stage import Stage
from perceptron_gui.ui.views.panels.transport import Transport
from perceptron_gui.ui.views.panels.view_stack import chosen_view
from perceptron_gui.ui.views.panels.view_table import PLOT_ONLY, STAGES
from perceptron_gui.ui.views.plots.overlays import overlays_on
from perceptron_gui.ui.widgets.controls import column, fill, row, rule


def _arrangement(frame: Frame, hidden: frozenset[Part]) -> tuple[bool, bool, bool]:
    """Whether the page, the points and the arithmetic are shown.

    At this size there is room for two things side by side. The arithmetic gives way to a second picture or
    to several read-outs, unless it is being revealed step by step.
    """
    entry = chosen_view(STAGES, frame.document.stage, frame)
    is_revealing = (
        frame.is_in(Mode.PHASES) or frame.is_in(Mode.ASK) or frame.is_practising or frame.is_trying_a_case
    )
    has_room = entry is PLOT_ONLY and sum(len(overlay.readout(frame)) for overlay in overlays_on(frame)) < 2
    arithmetic = not entry.alone and (is_revealing or has_room) and Part.ARITHMETIC not in hidden
    return frame.bookmark is not None, entry is PLOT_ONLY or not arithmetic, arithmetic


class Projector(QWidget):
    stage: Stage
    transport: Transport

    def __init__(self, session: Session, guide: Guide, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.page = PagePanel(session, guide)
        self.stage = Stage(session, None)
        self.arithmetic = Arithmetic(session)
        self.transport = Transport(session, actions, slim=True)
        middle = row(self.stage, self.arithmetic, gap=0)
        middle.setStretch(0, 13)
        middle.setStretch(1, 11)
        layout = column(self.page, middle, rule(), self.transport, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        fill(self, "window")
        self.blank_screen = BlankScreen(self)
        self._guide = guide
        parts = self.stage.parts | {Part.ARITHMETIC: self.arithmetic, Part.CONTROLS: self.transport}
        self.spotlight = Spotlight(session, guide, self.stage.pictures.figure.plot, parts, self)
        self.page.pointed.connect(self.spotlight.point_at)
        follow(
            session,
            self,
            self._show,
            lambda frame: (hidden := guide.hidden_parts, _arrangement(frame, hidden)),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank_screen.resize(event.size())

    def _show(self, frame: Frame) -> None:
        hidden = self._guide.hidden_parts
        page, points, arithmetic = _arrangement(frame, hidden)
        self.page.setVisible(page)
        self.stage.status.detail_row.setVisible(not page)
        self.stage.pictures.figure.show_points(points)
        self.arithmetic.setVisible(arithmetic)
        self.stage.hide_parts(hidden)
        self.transport.setHidden(Part.CONTROLS in hidden)
