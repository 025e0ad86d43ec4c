"""The main view of pictures, with the buttons for drawing."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import _
from perceptron_gui.data.pictures import shifted, with_noise
from perceptron_gui.session.drawing import add_drawing, drawn_values
from perceptron_gui.session.frame import PROOF, Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.pixels.board import Board
from perceptron_gui.ui.views.pixels.class_names import ClassNamesDialog
from perceptron_gui.ui.views.pixels.marks import AGAINST, FOR
from perceptron_gui.ui.views.pixels.subject import has_pictures
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    button,
    column,
    empty,
    holding,
    icon_button,
    label,
    row,
)
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.text import as_tooltip, elided
from perceptron_gui.ui.widgets.theme import look, px

MOST_BUTTONS = 10  # more classes are chosen from a list
ROOM_FOR_ONE_LINE = 560


class PixelsFigure(Figure):
    def __init__(self, session: Session) -> None:
        self.board = Board(session)
        super().__init__(_("Picture × weights"), self.board)
        self._session = session
        self._random = np.random.RandomState()
        shifts = (
            icon_button(picture, name, partial(self._change, partial(shifted, right=right, down=down)))
            for picture, name, right, down in (
                ("back", _("Shift left"), -1, 0),
                ("up", _("Shift up"), 0, -1),
                ("open", _("Shift down"), 0, 1),
                ("forward", _("Shift right"), 1, 0),
            )
        )
        noise = button(_("Noise"), partial(self._change, partial(with_noise, random=self._random)), "quiet")
        clear = button(_("Clear"), self.board.pad.clear, "quiet", "erase")
        self._classes = row(gap=3)
        name = icon_button(
            "pencil", _("Name the classes…"), lambda: ClassNamesDialog(session, self.window()).open()
        )
        tools, adding = (
            row(clear, *shifts, noise, STRETCH, gap=0),
            row(label(_("Add it as"), wrap=False), self._classes, name),
        )
        self._lines = column(tools, adding, gap=4)
        self._lines.setStretch(1, 100)
        self.controls = self._controls = holding(self._lines)
        self.controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.layout().addWidget(self.controls)  # type: ignore[union-attr]
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.model, frame.is_trying_a_case, frame.shows(PROOF)),
            has_pictures,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > px(ROOM_FOR_ONE_LINE)
        self._lines.setSpacing(px(18 if is_wide else 4))
        self._lines.setDirection(
            QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom
        )

    def _show(self, frame: Frame) -> None:
        is_drawing = frame.is_trying_a_case
        self._controls.setVisible(is_drawing)
        keys = [
            Key("area", FOR, _("positive: speaks for")),
            Key("area", AGAINST, _("negative: speaks against")),
        ]
        self.legend.set([] if is_drawing or look.is_projected or frame.shows(PROOF) else keys)
        empty(self._classes)
        if not is_drawing:
            return
        names = list(map(frame.notation.class_name, range(len(frame.experiment.data.classes))))
        if len(names) > MOST_BUTTONS:
            self._classes.addWidget(DropDown(_("Add it as"), self._add, enumerate(names)))
        else:
            for at, name in enumerate(names):
                self._classes.addWidget(self._class_button(at, name, len(names)), 1)

    def _class_button(self, label: int, name: str, count: int) -> QPushButton:
        made = button(elided(name, max(px(420) / count, px(36))), partial(self._add, label))
        made.setAccessibleName(_("Add it as “{name}”").format(name=name))
        made.setToolTip(as_tooltip(made.accessibleName()))
        made.setStyleSheet("padding-left: 0; padding-right: 0")
        made.setMinimumWidth(px(16))
        return made

    def _add(self, label: int) -> None:
        self.board.pad.finish()
        self._session.attempt(partial(add_drawing, self._session, label))

    def _change(self, change: Callable[[Floats], Floats]) -> None:
        """It is the model's picture that changes, as centring would undo a shift of the strokes."""
        frame = self._session.frame
        if (grid := frame.experiment.grid) is not None and frame.is_trying_a_case:
            self.board.pad.show(change(grid.ink_of(drawn_values(frame))))
