"""A new case: its inputs to type, the sum worked out, and the answer. The training data is not touched."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from perceptron_gui.analysis.plane import round_mean
from perceptron_gui.files.tables import read_case
from perceptron_gui.learning.exact import exact
from perceptron_gui.learning.problem import Problem
from perceptron_gui.teaching.case import answer_for, case_lines
from perceptron_gui.teaching.language import _, say
from perceptron_gui.ui.controls import (
    STRETCH,
    NumberField,
    column,
    empty,
    icon_button,
    label,
    row,
    set_tone,
)
from perceptron_gui.ui.frame import CASE, Frame
from perceptron_gui.ui.panels.readout import Readout
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.text import Text, as_tooltip
from perceptron_gui.ui.theme import HEADLINE, LARGE, SMALL, px

FEW_INPUTS = 6  # more would push the answer out of sight, so it then stands above them


def toggle_case(session: Session) -> None:
    """It begins at the point in focus, or in the middle of the data."""
    frame, experiment = session.frame, session.experiment
    if frame.is_trying_a_case:
        session.point_at(probe=None)
        session.toggle(CASE)
        return
    middle = (exact(round_mean(experiment.data.values[:, column])) for column in experiment.inputs)
    is_pointing = frame.pointer.row is not None or frame.pointer.probe is not None
    session.point_at(row=None, probe=frame.inputs_in_focus if is_pointing else tuple(middle))
    if not frame.shows(CASE):
        session.toggle(CASE)


class CasePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.fields: list[NumberField] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(px(8))
        self._grid.setVerticalSpacing(px(2))
        self.answer = Text(HEADLINE, role="accent", bold=True)
        self.working = Readout()
        self.complaint = label(tone="warning", size=SMALL)
        self.complaint.hide()
        close = icon_button("close", _("Put the new case away"), partial(toggle_case, session))
        heading = row(label(_("A new case"), size=LARGE, bold=True, wrap=False), STRETCH, close)
        self._layout = column(
            heading, self._grid, self.complaint, self.working, self.answer, STRETCH, margin=12
        )
        self.setLayout(self._layout)
        session.follow(
            self,
            self._show,
            lambda frame: (frame.trainer, frame.done.number, frame.pointer.probe),
            lambda frame: frame.is_trying_a_case,
        )

    def _lay_out(self, frame: Frame) -> None:
        empty(self._grid)
        names = frame.notation.input_names
        self.fields = [NumberField(name, partial(self._take, at)) for at, name in enumerate(names)]
        for at, field in enumerate(self.fields):
            line, place = divmod(at, 2)
            title = Text(SMALL, role="muted")
            title.set(frame.notation.axis(at))
            field.setToolTip(as_tooltip(names[at]))
            self._grid.addWidget(title, 2 * line, place)
            self._grid.addWidget(field, 2 * line + 1, place)
            self._grid.setColumnStretch(place, 1)
            title.show()
            field.show()
        for earlier, later in zip(self.fields, self.fields[1:], strict=False):
            self.setTabOrder(earlier, later)
        self._layout.removeWidget(self.answer)
        self._layout.insertWidget(4 if len(names) <= FEW_INPUTS else 1, self.answer)

    def _show(self, frame: Frame) -> None:
        inputs = frame.pointer.probe or ()
        if [field.accessibleName() for field in self.fields] != frame.notation.input_names:
            self._lay_out(frame)
        for field, value in zip(self.fields, inputs, strict=True):
            field.show_number(value)
        self.complaint.hide()
        self.working.set(case_lines(frame.notation, frame.weights, inputs))
        self.answer.set(
            _("Answer: {answer}").format(answer=answer_for(frame.notation, frame.weights, inputs))
        )

    def _take(self, at: int, text: str) -> None:
        experiment, inputs = self._session.experiment, list(self._session.pointer.probe or ())
        try:
            inputs[at : at + 1] = read_case([text], experiment.data, experiment.inputs[at : at + 1])
        except Problem as problem:
            self.complaint.setText(say(problem))
            self.complaint.show()
            set_tone(self.fields[at], "warning")
        else:
            self.complaint.hide()
            self._session.point_at(row=None, probe=tuple(inputs))
