"""What every overlay has."""

from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch


class Overlay:
    key: str  # in saved files, so it never changes
    title: str

    def applies(self, frame: Frame) -> bool:
        return True

    def readout(self, frame: Frame) -> list[str]:
        """Its live numbers, under the plot. Keep the count of lines steady, so that the plot keeps still."""
        return []

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        """Over the points."""
