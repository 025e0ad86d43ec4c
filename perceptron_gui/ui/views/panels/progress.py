"""Shows long work while it lasts, and lets the user cancel it."""

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.playback.background import Background
from perceptron_gui.ui.widgets.controls import button, fill, row
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import BODY, px

PATIENCE_MS = 100  # quicker work is not worth a flash


class ProgressStrip(QWidget):
    def __init__(self, background: Background, parent: QWidget) -> None:
        super().__init__(parent)
        self._background = background
        self._title = Text(BODY)  # it fits itself in, so a long name does not widen the window
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.setMinimumWidth(px(30))
        layout = row(self._title, self.bar, button(_("Cancel"), background.cancel), gap=12, margin=8)
        layout.setStretch(0, 3)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        fill(self, "accent_wash")
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._catch_up)
        background.started.connect(self._begin)
        background.progressed.connect(self._show_share)
        background.ended.connect(self._end)
        self._catch_up()

    @Slot()
    def _begin(self) -> None:
        self._show_share(0)
        if not self._patience.isActive():
            self._patience.start()

    @Slot(float)
    def _show_share(self, share: float) -> None:
        """Until there is one, the bar only shows that work goes on."""
        self.bar.setMaximum(1000 if share else 0)
        self.bar.setValue(round(1000 * share))

    @Slot()
    def _end(self) -> None:
        QTimer.singleShot(0, self, self._hide_if_idle)  # one job may lead straight to the next

    def _hide_if_idle(self) -> None:
        if not self._background.busy:
            self._patience.stop()
            self.hide()

    @Slot()
    def _catch_up(self) -> None:
        self._title.set(self._background.title)
        self.setVisible(self._background.busy)
