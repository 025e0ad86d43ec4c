"""The confusion matrix: true classes against the model's answers."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.analysis.scores import confusion
from perceptron_gui.base.language import _, grouped
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, elided, line_height, write
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, px


class ConfusionPanel(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("Confusion matrix"))
        self.setMinimumHeight(px(110))
        self.matrix = np.zeros((0, 0), np.intp)
        self._names: list[str] = []
        self._caption = ""
        follow(session, self, self._show, lambda frame: (frame.experiment, frame.kept))

    def _show(self, frame: Frame) -> None:
        experiment = frame.experiment
        is_split = len(experiment.data.test_rows) > 0
        rows = experiment.data.test_rows if is_split else experiment.examples.training
        self.matrix = confusion(frame.model, frame.kept, rows)
        self._names = frame.notation.answers
        self._caption = (
            _("Test points, by the model's answer")
            if is_split
            else _("Training points, by the model's answer")
        )
        self.setAccessibleDescription(str(self.matrix.tolist()))
        self.update()

    def draw(self, painter: QPainter) -> None:
        size, line, side = max(len(self.matrix), 1), line_height(SMALL), self.width() * 0.28
        width, height = (self.width() - side) / size, min((self.height() - 2.4 * line) / size, px(56))
        write(
            painter,
            QRectF(0, 0, self.width(), line),
            elided(self._caption, self.width(), SMALL),
            "muted",
            SMALL,
            LEFT,
        )
        write(painter, QRectF(0, 1.3 * line, side - px(6), line), _("true class"), "muted", SMALL, RIGHT)
        for true, name in enumerate(self._names):
            top = 2.4 * line + true * height
            write(
                painter,
                QRectF(side + true * width, 1.3 * line, width, line),
                elided(name, width, SMALL),
                size=SMALL,
            )
            write(
                painter,
                QRectF(0, top, side - px(6), height),
                elided(name, side - px(6), SMALL),
                "ink",
                SMALL,
                RIGHT,
            )
            for answer, points in enumerate(self.matrix[true].tolist()):
                cell = QRectF(side + answer * width, top, width, height).adjusted(1, 1, -1, -1)
                tone = "good" if answer == true else "warning"
                painter.fillRect(cell, colour(f"{tone}_wash" if points else "window"))
                write(painter, cell, grouped(points), tone if points else "muted", BODY, bold=points > 0)
