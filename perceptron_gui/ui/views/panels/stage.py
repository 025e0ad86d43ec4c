"""The middle of the window: how the run stands, and the pictures."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from perceptron_gui.files.lesson import Part
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.pictures import Pictures
from perceptron_gui.ui.views.panels.progress import ProgressStrip
from perceptron_gui.ui.views.panels.status import Banner, StatusPanel
from perceptron_gui.ui.views.panels.tools import Tools
from perceptron_gui.ui.views.panels.view_stack import ViewEntry
from perceptron_gui.ui.views.panels.view_table import PLOT_ONLY, STAGES, stage_of
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import column, fill, holding
from perceptron_gui.ui.widgets.theme import px


class Stage(QWidget):
    enlarged = Signal()  # or made small again

    def __init__(self, session: Session, overlays: QMenu | None) -> None:
        """Without a menu of overlays there is no row of tools, as on the projector."""
        super().__init__()
        self.status = StatusPanel(session)
        self.pictures = Pictures(session)
        parts: list[QWidget] = [Banner(session, self), self.status]
        self._session, figure = session, self.pictures.figure
        self.is_enlarged = False
        self.only: ViewEntry | None = None
        self.parts: dict[Part, QWidget] = {Part.STATUS: self.status, Part.EQUATION: figure.equation}
        if overlays is not None:
            self.parts[Part.TOOLS] = Tools(session, STAGES, overlays, self.fit, self._toggle)
            parts.append(self.parts[Part.TOOLS])
        layout = column(*parts, gap=1)
        layout.setContentsMargins(px(8), px(3), px(4), px(1))
        # Progress floats above the pictures, so that they keep still.
        strips = (ProgressStrip(work, self) for work in session.long_work)
        layers = QGridLayout()
        layers.addWidget(self.pictures, 0, 0)
        layers.addWidget(holding(column(*strips, gap=2)), 0, 0, Qt.AlignmentFlag.AlignTop)
        layout.addLayout(layers, 1)
        self.setLayout(layout)
        fill(self, "paper")
        follow(session, self, lambda _frame: self.enlarge(False), lambda frame: frame.bookmark)
        follow(session, self, lambda _frame: self.enlarge(self.is_enlarged), stage_of)

    def enlarge(self, is_on: bool, only: ViewEntry | None = None) -> None:
        """The panels at its sides give way. `only` is any one picture, in place of the stage's own."""
        if isinstance(tools := self.parts.get(Part.TOOLS), Tools):
            tools.show_enlarged(is_on, only is not None and only is not PLOT_ONLY)
        if (is_on, only) != (self.is_enlarged, self.only):
            self.is_enlarged, self.only = is_on, only
            self.enlarged.emit()

    def _toggle(self) -> None:
        self.enlarge(not self.is_enlarged)

    def hide_parts(self, hidden: frozenset[Part]) -> None:
        """And shows the others."""
        figure = self.pictures.figure
        for part in self.parts.keys() - {Part.EQUATION}:
            self.parts[part].setHidden(part in hidden and not (part is Part.TOOLS and self.is_enlarged))
        if figure.plot.shows_crosses == (Part.CROSSES in hidden):
            figure.show_crosses(Part.CROSSES not in hidden)

    @property
    def overhead(self) -> int:
        """The height of all but the pictures."""
        rows = (self.parts.get(part) for part in (Part.STATUS, Part.TOOLS))
        return (
            px(3) + px(1) + sum(row.sizeHint().height() + px(1) for row in rows if row and not row.isHidden())
        )

    def fit(self) -> None:
        for canvas in self.findChildren(Canvas):
            canvas.fit()

    def zoom(self, factor: float) -> None:
        self.pictures.figure.plot.zoom(factor)
