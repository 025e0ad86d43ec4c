"""The middle of the window: how the run stands, and the pictures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from perceptron_gui.files.lesson import Part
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
        figure = self.pictures.figure
        self.parts: dict[Part, QWidget] = {Part.STATUS: self.status, Part.EQUATION: figure.equation}
        if overlays is not None:
            self.parts[Part.TOOLS] = Tools(session, STAGES, overlays, self.fit)
            parts.append(self.parts[Part.TOOLS])
        layout = column(*parts, gap=2, margin=12 if overlays else 6)
        # Progress floats above the pictures, so that they keep still.
        strips = (ProgressStrip(work, self) for work in session.long_work)
        layers = QGridLayout()
        layers.addWidget(self.pictures, 0, 0)
        layers.addWidget(holding(column(*strips, gap=2)), 0, 0, Qt.AlignmentFlag.AlignTop)
        layout.addLayout(layers, 1)
        self.setLayout(layout)
        fill(self, "paper")

    def hide_parts(self, hidden: frozenset[Part]) -> None:
        """And shows the others."""
        figure = self.pictures.figure
        for part in self.parts.keys() - {Part.EQUATION}:
            self.parts[part].setHidden(part in hidden)
        if (words := figure.equation.parentWidget()) is not None:  # with the read-outs
            words.setHidden(Part.EQUATION in hidden or figure.plot.isHidden())
        figure.plot.shows_crosses = Part.CROSSES not in hidden
        figure.plot.redraw()

    def fit(self) -> None:
        for canvas in self.findChildren(Canvas):
            canvas.fit()

    def zoom(self, factor: float) -> None:
        self.pictures.figure.plot.zoom(factor)
