"""Panes whose borders can be dragged."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from perceptron_gui.ui.widgets.theme import px

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Panes(QSplitter):
    """What the user has dragged stays, until other sizes are proposed."""

    def __init__(self, orientation: Qt.Orientation, *panes: QWidget) -> None:
        super().__init__(orientation, handleWidth=1, childrenCollapsible=False)
        self._proposed: object = None
        for pane in panes:
            self.addWidget(pane)

    def propose(self, sizes: Sequence[float], orientation: Qt.Orientation | None = None) -> None:
        are_hidden = [pane.isHidden() for pane in map(self.widget, range(self.count())) if pane is not None]
        if (proposed := (list(sizes), orientation, are_hidden)) != self._proposed:
            self._proposed = proposed
            self.setOrientation(orientation or self.orientation())
            self.setSizes([max(round(size), 1) for size in sizes])


class Pair(Panes):
    """Two pictures side by side or, where that would make them narrow, one above the other."""

    def __init__(self, first: QWidget, second: QWidget) -> None:
        super().__init__(ACROSS, first, second)
        self.setObjectName("pair")
        self.setHandleWidth(px(9))
        self._shares = (1, 1)
        for picture in (self, first, second):
            picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def share(self, first: int, second: int) -> None:
        self._shares = (first, second)
        is_narrow = self.width() < (1.1 if second > first else 0.9) * self.height()
        self.propose([10_000 * first, 10_000 * second], DOWN if is_narrow else ACROSS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share(*self._shares)
