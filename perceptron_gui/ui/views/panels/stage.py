"""The middle of the window: how the run stands, and the pictures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.panels.pictures import Pictures
from perceptron_gui.ui.views.panels.progress import ProgressStrip
from perceptron_gui.ui.views.panels.status import Banner, StatusPanel
from perceptron_gui.ui.views.panels.tools import Tools
from perceptron_gui.ui.views.panels.view_table import STAGES
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import column, fill, holding


class Stage(QWidget):
    def __init__(self, session: Session, overlays: QMenu | None) -> None:
        """Without a menu of overlays there is no row of tools, as on the projector."""
        super().__init__()
        self.status = StatusPanel(session)
        self.pictures = Pictures(session)
        parts: list[QWidget] = [Banner(session, self), self.status]
        if overlays is not None:
            parts.append(Tools(session, STAGES, overlays, self.fit))
        layout = column(*parts, gap=2, margin=12 if overlays else 6)
        # Progress floats above the pictures, so that they keep still.
        strips = (ProgressStrip(work, self) for work in session.long_work)
        layers = QGridLayout()
        layers.addWidget(self.pictures, 0, 0)
        layers.addWidget(holding(column(*strips, gap=2)), 0, 0, Qt.AlignmentFlag.AlignTop)
        layout.addLayout(layers, 1)
        self.setLayout(layout)
        fill(self, "paper")

    def fit(self) -> None:
        for canvas in self.findChildren(Canvas):
            canvas.fit()

    def zoom(self, factor: float) -> None:
        self.pictures.figure.plot.zoom(factor)
