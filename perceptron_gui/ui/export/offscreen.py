"""A run's pictures at any iteration, painted off screen, so that the window does not change."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QSize, Qt, QVariantAnimation
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from perceptron_gui.base.progress import Progress
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.learning.trainer import Run
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.status import counters
from perceptron_gui.ui.export.picture import apply_layouts, as_pillow, image_of, page_of
from perceptron_gui.ui.views.panels.pictures import Pictures
from perceptron_gui.ui.views.panels.status import title_of
from perceptron_gui.ui.widgets.controls import column
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, px

MOST_FRAMES = 60
FRAME_MS, LAST_FRAME_MS, WHOLE_MS = 700, 2500, 9000


class OffscreenView(QWidget):
    """It shows the runs of a frame, and never trains."""

    def __init__(self, frame: Frame, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._frame, self.session = frame, Session(replace(frame.document, position=0), self, analyses=False)
        self.session.show_recorded(frame, 0)
        self._headline, self._counters = Text(HEADLINE, bold=True), Text(BODY, role="muted")
        self.pictures = Pictures(self.session)
        layout = column(self._headline, self._counters, gap=2)
        layout.addWidget(self.pictures, 1)
        self.setLayout(layout)
        self.setAccessibleName(self.pictures.figure.accessibleName())
        self.resize(QSize(px(800), px(600)))
        self.show()

    def turn_to(self, position: int) -> None:
        self.session.show_recorded(self._frame, position)
        self._headline.set(title_of(self.session.frame))
        self._counters.set(counters(self.session.frame.step))
        apply_layouts()
        for animation in self.findChildren(QVariantAnimation):
            animation.stop()

    def still(self, position: int) -> QImage:
        self.turn_to(position)
        return image_of(self, page_of(self).size())


def frames_of(run: Run, length: int) -> list[int]:
    """Every update if they are few. Otherwise iterations at growing intervals, as most changes come early."""
    history, length = run.history, min(length, len(run))
    if history.state(length).corrections < MOST_FRAMES - 1:
        return sorted({0, *(state.iterations for state in history.replay(history.state(0), length)), length})
    return sorted(
        {0, *(round(length**share) for share in np.linspace(0, 1, MOST_FRAMES - 1)[:-1].tolist()), length}
    )


def save_animation(
    path: Path, positions: list[int], still: Callable[[int], QImage], progress: Progress
) -> None:
    from PIL import Image

    frames: list[Any] = []
    for position in positions:
        progress(len(frames) / len(positions))
        pixels = as_pillow(still(position))
        frames.append(pixels.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))
    durations = [min(FRAME_MS, WHOLE_MS // len(frames))] * (len(frames) - 1) + [LAST_FRAME_MS]
    with replacing(path) as file:
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
