"""Several read-outs, beside the picture. Under it they would flatten it."""

from PySide6.QtGui import QPainter

from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.view_table import shows_points
from perceptron_gui.ui.views.plots.data_figure import overlay_readouts, readouts
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import paragraph
from perceptron_gui.ui.widgets.theme import px
from perceptron_gui.ui.widgets.typeset import Typeset

MARGIN, GAP = 10, 5


def readout_count(frame: Frame) -> int:
    """Of the overlays that are on."""
    return len(overlay_readouts(frame)) if shows_points(frame) else 0


class Readouts(Painted):
    is_picture = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.lines: list[str] = []
        follow(session, self, self._show)

    def _show(self, frame: Frame) -> None:
        self.lines = readouts(frame)
        self.setAccessibleName(" ".join(self.lines))
        self.update()
        if self.height_for(self.width()) > self.height():
            self.updateGeometry()

    def height_for(self, width: int) -> int:
        lines = filter(None, self.lines if self.isVisible() else readouts(self._session.frame))
        return px(MARGIN) + sum(paragraph(line, width - 2 * px(MARGIN)).height + px(GAP) for line in lines)

    def draw(self, painter: QPainter) -> None:
        top = px(MARGIN)
        for line in filter(None, self.lines):
            text = paragraph(line, self.width() - 2 * px(MARGIN))
            if isinstance(text, Typeset):
                text.draw(painter, px(MARGIN), top, is_linked=True)
            else:
                text.draw(painter, px(MARGIN), top)
            top += text.height + px(GAP)
