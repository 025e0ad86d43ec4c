"""The examples, with the wrong ones marked."""

from functools import partial
from typing import Self

import numpy as np

from perceptron_gui.base.arrays import Flags, Indices
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.experiment import Order
from perceptron_gui.session.edits import deleting_point, flipping_point, presenting_point
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.pixels.subject import has_pictures
from perceptron_gui.ui.views.pixels.thumbnails import Thumbnails
from perceptron_gui.ui.views.point_edits import edit_selected
from perceptron_gui.ui.widgets.controls import DropDown, holding, icon_button, row
from perceptron_gui.ui.widgets.figure import Figure

ALL, WRONG, TEST, CELL = "all", "wrong", "test", "cell"


class Gallery(Figure):
    def __init__(self, session: Session) -> None:
        self._session, self._kind = session, ALL
        self.thumbnails = thumbnails = Thumbnails(_("Examples"))
        self.kinds = DropDown(_("Which examples"), self._choose)
        self._edits = [
            icon_button("flip", _("Flip the point's class"), partial(edit_selected, session, flipping_point)),
            icon_button("erase", _("Delete the point"), partial(edit_selected, session, deleting_point)),
        ]
        controls = holding(row(self.kinds, *self._edits, gap=2))
        super().__init__(_("Examples"), controls, row(thumbnails, thumbnails.scroll_bar, gap=0))
        self.controls = controls
        thumbnails.clicked.connect(self._take)
        thumbnails.reached.connect(session.select)
        thumbnails.double_clicked.connect(lambda _row: session.view(stage=""))
        follow(session, self, self._show, _what_is_shown, has_pictures)

    def take_view_of(self, other: Self) -> None:
        self._kind = other._kind

    def _choose(self, kind: str) -> None:
        if kind != CELL:
            self._kind = kind
            self._session.point_at(cell=None)
            self._show(self._session.frame)

    def _take(self, row: int) -> None:
        if self._session.experiment.order is Order.PICKED:
            self._session.edit(presenting_point(self._session.experiment.data, row))
        else:
            self._session.select(row)

    def _show(self, frame: Frame) -> None:
        data, names = frame.experiment.data, frame.notation.answers
        answers, truths = frame.model.answers(frame.kept), frame.experiment.true_classes
        is_wrong = frame.score.is_wrong & (not frame.conceals)
        kinds = _kinds(frame, answers, is_wrong)
        self.kinds.offer(
            (kind, f"{title} ({grouped(int(flags.sum()))})") for kind, (title, flags) in kinds.items()
        )
        kind = next(each for each in (CELL, self._kind, ALL) if each in kinds)
        self.kinds.select(kind)
        for control in self._edits:
            control.setEnabled(frame.pointer.row is not None)

        def labelled(row: int) -> tuple[str, str, str]:
            name, frame_role = frame.notation.class_name(int(data.labels[row])), "rule"
            if is_wrong[row]:
                name, frame_role = (
                    f"{name} → {names[answers[row]] if answers[row] != truths[row] else '?'}",
                    "warning",
                )
            return (
                name,
                "warning" if is_wrong[row] else "muted",
                "accent" if row == frame.pointer.row else frame_role,
            )

        self.thumbnails.set(data, np.flatnonzero(kinds[kind][1]), labelled)


def _what_is_shown(frame: Frame) -> object:
    return frame.model, frame.done.number, frame.ending, frame.conceals, frame.pointer.row, frame.pointer.cell


def _kinds(frame: Frame, answers: Indices, is_wrong: Flags) -> dict[str, tuple[str, Flags]]:
    """A cell of the matrix counts the test pictures, if there are any."""
    data, names, cell = frame.experiment.data, frame.notation.answers, frame.pointer.cell
    kinds = {ALL: (_("All examples"), np.ones(len(data), bool)), WRONG: (_("Wrong ones"), is_wrong)}
    if len(data.test_rows):
        kinds[TEST] = _("Kept for testing"), data.is_test
    if cell is not None and max(cell) < len(names):
        flags = (frame.experiment.true_classes == cell[0]) & (answers == cell[1])
        title = _("“{true}” taken for “{answer}”").format(true=names[cell[0]], answer=names[cell[1]])
        kinds[CELL] = title, flags & data.is_test if len(data.test_rows) else flags
    return kinds
