"""The layout for the back row: the pictures, the arithmetic and a slim bar."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.blank_screen import BlankScreen
from perceptron_gui.ui.controls import column, fill, row, rule
from perceptron_gui.ui.frame import ASK, PHASES, Frame
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.page import PagePanel
from perceptron_gui.ui.menus import Menus
from perceptron_gui.ui.panels.arithmetic import Arithmetic
from perceptron_gui.ui.panels.cards import PLOT_ONLY, STAGES
from perceptron_gui.ui.panels.deck import chosen_card
from perceptron_gui.ui.panels.stage import Stage
from perceptron_gui.ui.panels.transport import Transport
from perceptron_gui.ui.plots.overlays import overlays_on
from perceptron_gui.ui.session import Session


def _arrangement(frame: Frame) -> tuple[bool, bool, bool]:
    """Whether the page, the points and the arithmetic are shown.

    At this size there is room for two things side by side. The arithmetic gives way to a second picture or
    to several read-outs, unless it is being revealed step by step.
    """
    card = chosen_card(STAGES, frame.document.stage, frame)
    is_revealing = frame.shows(PHASES) or frame.shows(ASK) or frame.is_practising or frame.is_trying_a_case
    has_room = card is PLOT_ONLY and sum(len(overlay.readout(frame)) for overlay in overlays_on(frame)) < 2
    arithmetic = not card.alone and (is_revealing or has_room)
    return frame.document.bookmark is not None, card is PLOT_ONLY or not arithmetic, arithmetic


class Projector(QWidget):
    stage: Stage
    transport: Transport

    def __init__(self, session: Session, guide: Guide, menus: Menus) -> None:
        super().__init__()
        self.page = PagePanel(session, guide)
        self.stage = Stage(session, None)
        self.arithmetic = Arithmetic(session)
        self.transport = Transport(session, menus.actions, slim=True)
        middle = row(self.stage, self.arithmetic, gap=0)
        middle.setStretch(0, 13)
        middle.setStretch(1, 11)
        layout = column(self.page, middle, rule(), self.transport, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        fill(self, "window")
        self.blank_screen = BlankScreen(self)
        session.follow(self, self._show, _arrangement)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank_screen.resize(event.size())

    def _show(self, frame: Frame) -> None:
        page, points, arithmetic = _arrangement(frame)
        self.page.setVisible(page)
        self.stage.status.detail_row.setVisible(not page)
        self.stage.pictures.figure.show_points(points)
        self.arithmetic.setVisible(arithmetic)
