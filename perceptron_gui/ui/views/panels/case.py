"""A new case: its inputs to type, the sum worked out, and the answer. The training data is not touched."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from perceptron_gui.analysis.plane import round_mean
from perceptron_gui.base.exact import exact
from perceptron_gui.base.language import _, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.document import Mode, Switches
from perceptron_gui.notation.emphasis import emphasising
from perceptron_gui.notation.formula import sentence
from perceptron_gui.session.drawing import toggle_drawing
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    NumberField,
    column,
    empty,
    icon_button,
    label,
    row,
    set_tone,
)
from perceptron_gui.ui.widgets.readout import Readout
from perceptron_gui.ui.widgets.text import Text, as_tooltip
from perceptron_gui.ui.widgets.theme import HEADLINE, LARGE, SMALL, px


def toggle_case(session: Session) -> None:
    """It begins at the point in focus, or in the middle of the data, and takes the keyboard."""
    frame, experiment = session.frame, session.experiment
    if experiment.grid:
        toggle_drawing(session)
        return
    middle = (exact(round_mean(experiment.data.values[:, column])) for column in experiment.inputs)
    is_pointing = frame.pointer.row is not None or frame.document.case is not None
    session.select(
        case=None if frame.is_trying_a_case else frame.inputs_in_focus if is_pointing else tuple(middle)
    )
    session.switch(partial(Switches.with_mode, mode=Mode.CASE, is_on=not frame.is_trying_a_case))
    window = QApplication.activeWindow()
    for panel in window.findChildren(CasePanel) if window and not frame.is_trying_a_case else ():
        if panel.isVisible():
            panel.fields[0].setFocus(Qt.FocusReason.TabFocusReason)


def _typed_inputs(frame: Frame) -> list[str]:
    """Pixels are drawn."""
    return [] if frame.experiment.grid else frame.notation.input_names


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
            heading, self.answer, self._grid, self.complaint, self.working, STRETCH, margin=12
        )
        self.setLayout(self._layout)
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.model, frame.done.number, frame.document.case, frame.pointer.pixel),
            lambda frame: frame.is_trying_a_case,
        )

    def _lay_out(self, frame: Frame) -> None:
        empty(self._grid)
        names = _typed_inputs(frame)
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

    def _show(self, frame: Frame) -> None:
        inputs = frame.document.case or ()
        if [field.accessibleName() for field in self.fields] != _typed_inputs(frame):
            self._lay_out(frame)
        for field, value in zip(self.fields, inputs, strict=False):
            field.show_number(value)
        self.complaint.hide()
        with emphasising(frame.pointer.pixel):
            case = frame.model.case(frame.kept, inputs)
        self.working.set(case.lines)
        self.answer.set(sentence(_("Answer: {answer}"), answer=case.answer))

    def _take(self, at: int, text: str) -> None:
        from perceptron_gui.files.tables import read_case

        experiment, inputs = self._session.experiment, list(self._session.document.case or ())
        try:
            inputs[at : at + 1] = read_case([text], experiment.data, experiment.inputs[at : at + 1])
        except Problem as problem:
            self.complaint.setText(say(problem))
            self.complaint.show()
            set_tone(self.fields[at], "warning")
        else:
            self.complaint.hide()
            self._session.select(case=tuple(inputs))
