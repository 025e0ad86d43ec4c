"""The confusion matrix: true classes against the model's answers."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.scores import confusion
from perceptron_gui.base.language import _, grouped
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.keys import arrow_of, take_arrow_keys
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, elided, line_height, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, px
from perceptron_gui.ui.widgets.tips import Tip, TipLayer

MOST_WITH_ZEROS = 6  # classes


class ConfusionPanel(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("Confusion matrix"))
        self.setMinimumHeight(px(110))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._session = session
        self.matrix = np.zeros((0, 0), np.intp)
        self._names: list[str] = []
        self.caption = ""
        self._reached = (0, 0)  # by the arrow keys
        TipLayer(self, self._tips)
        follow(session, self, self._show, lambda frame: (frame.experiment, frame.kept))

    def _show(self, frame: Frame) -> None:
        experiment = frame.experiment
        is_split = len(experiment.data.test_rows) > 0
        rows = experiment.data.test_rows if is_split else experiment.examples.training
        self.matrix = confusion(frame.model, frame.kept, rows)
        self._names = frame.notation.answers
        self.caption = (
            _("Test points, by the model's answer")
            if is_split
            else _("Training points, by the model's answer")
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor if experiment.grid else Qt.CursorShape.ArrowCursor)
        take_arrow_keys(self, experiment.grid is not None)
        self._reached = self._inside(*self._reached)
        self.update()

    def _tips(self) -> list[Tip]:
        return [Tip(QRectF(0, 0, width_of(self.caption, SMALL), line_height(SMALL)), (Word.CONFUSION,))]

    @property
    def _corner_cell(self) -> QRectF:
        size, line = max(len(self.matrix), 1), line_height(SMALL)
        widest = max(width_of(name, SMALL) for name in (_("true class"), *self._names))
        side = min(self.width() * 0.28, widest + px(8))
        return QRectF(
            side, 2.4 * line, (self.width() - side) / size, min((self.height() - 2.4 * line) / size, px(56))
        )

    def cell(self, true: int, answer: int) -> QRectF:
        corner = self._corner_cell
        return corner.translated(answer * corner.width(), true * corner.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for true, answer in np.ndindex(self.matrix.shape):
            if self.cell(true, answer).contains(event.position()):
                self._open_pictures(true, answer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (right, down), (true, answer) = arrow_of(event), self._reached
        if right or down:
            self._reached = self._inside(true + down, answer + right)
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_pictures(true, answer)
        else:
            super().keyPressEvent(event)

    def _inside(self, true: int, answer: int) -> tuple[int, int]:
        last = len(self.matrix) - 1
        return max(min(true, last), 0), max(min(answer, last), 0)

    def _open_pictures(self, true: int, answer: int) -> None:
        if self._session.experiment.grid:
            self._session.point_at(cell=(true, answer))
            self._session.view(stage="gallery")

    def draw(self, painter: QPainter) -> None:
        line, side = line_height(SMALL), self._corner_cell.left() - px(6)
        caption = elided(self.caption, self.width(), SMALL)
        write(painter, QRectF(0, 0, self.width(), line), caption, "muted", SMALL, LEFT)
        write(
            painter,
            QRectF(0, 1.3 * line, side, line),
            elided(_("true class"), side, SMALL),
            "muted",
            SMALL,
            RIGHT,
        )
        for true, name in enumerate(self._names):
            diagonal = self.cell(true, true)
            above = QRectF(diagonal.left(), 1.3 * line, diagonal.width(), line)
            write(painter, above, elided(name, above.width(), SMALL), size=SMALL)
            write(
                painter,
                QRectF(0, diagonal.top(), side, diagonal.height()),
                elided(name, side, SMALL),
                "ink",
                SMALL,
                RIGHT,
            )
            size = BODY if diagonal.height() > line_height(BODY) else SMALL
            for answer, points in enumerate(self.matrix[true].tolist()):
                cell, tone = (
                    self.cell(true, answer).adjusted(1, 1, -1, -1),
                    "good" if answer == true else "warning",
                )
                painter.fillRect(cell, colour(f"{tone}_wash" if points else "window"))
                if points or len(self.matrix) <= MOST_WITH_ZEROS:
                    write(painter, cell, grouped(points), tone if points else "muted", size, bold=points > 0)
                if (true, answer) == self._reached and self.hasFocus() and self._session.experiment.grid:
                    painter.setPen(pen("accent", 2))
                    painter.drawRect(cell)
