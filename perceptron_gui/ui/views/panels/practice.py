"""The pupil works out the next iteration, cell by cell."""

import secrets
from contextlib import suppress
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_SEED
from perceptron_gui.files.document import Document, Mode
from perceptron_gui.learning.explanation import Question
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.problems import problems
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    NumberField,
    button,
    column,
    empty,
    label,
    release_keyboard,
    set_tone,
)
from perceptron_gui.ui.widgets.text import RIGHT
from perceptron_gui.ui.widgets.theme import LARGE, px


def new_problem(session: Session) -> None:
    """In the user's convention."""

    def edit(frame: Frame) -> Document:
        experiment = next(problems(frame.experiment.convention, secrets.randbelow(MAX_SEED)))
        switches = frame.document.switches.with_mode(Mode.PRACTICE, True)
        return Document((experiment,), switches=switches).as_given()

    session.edit(edit, then=session.step)


def toggle_practice(session: Session) -> None:
    if session.frame.is_in(Mode.PRACTICE):
        session.toggle_mode(Mode.PRACTICE)
    elif (
        session.frame.model.can_be_practised
        and session.frame.run.obstacle is None
        and not session.player.at_end
    ):
        session.toggle_mode(Mode.PRACTICE)
        if session.frame.revealed is None:
            session.step()
    else:
        new_problem(session)


class PracticePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.heading, self.given, self.feedback = label(size=LARGE, bold=True), label(), label()
        self._grid = QGridLayout()
        self._grid.setSpacing(px(5))
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(3, 1)
        self.fields: list[NumberField] = []
        self._questions: list[Question] = []
        self._tries: list[int] = []
        self._solved: set[int] = set()
        self._next = button(_("Next iteration"), session.step, "loud")
        buttons = column(
            self._next,
            button(_("New problem"), partial(new_problem, session), "quiet"),
            gap=2,
        )
        self.setLayout(
            column(self.heading, self.given, self._grid, self.feedback, buttons, STRETCH, margin=10)
        )
        self._asked: object = None
        follow(
            session,
            self,
            self._show_outcome,
            lambda frame: (frame.model, frame.step.number, frame.revealed),
            lambda frame: frame.is_practising,
        )

    def _ask(self, frame: Frame) -> None:
        notation = frame.notation
        weights = ";  ".join(
            map(
                named_value,
                [*notation.weights, "η"],
                [*notation.shown(frame.step.before), frame.experiment.rate],
            )
        )
        self.heading.setText(frame.explanation.heading)
        self.given.setText(f"{frame.explanation.given}\n{weights}")
        self._questions = frame.model.questions(frame.step) if frame.step.number else []
        self._tries, self._solved = [0] * len(self._questions), set()
        first_weight = len(self._questions) - len(frame.weights)
        empty(self._grid)
        self.fields = [
            NumberField(question.symbol, partial(self._check, at))
            for at, question in enumerate(self._questions)
        ]
        for at, field in enumerate(self.fields):
            is_weight = at >= first_weight
            name = _("new {symbol}") if is_weight else "{symbol}"
            line, place = (at - first_weight, 2) if is_weight else (at, 0)
            self._grid.addWidget(
                label(name.format(symbol=field.accessibleName()) + " =", wrap=False), line, place, RIGHT
            )
            self._grid.addWidget(field, line, place + 1)
            field.keeps_keyboard = True
            field.textEdited.connect(self._keep_answers)
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            field.show()
        for earlier, later in pairwise([*self.fields, self._next]):
            self.setTabOrder(earlier, later)
        self._tell(f"{frame.explanation.phases[-1].formula}\n{frame.model.offset_rule()}", "muted")
        if frame.revealed is not None:
            self._restore_answers()

    def _keep_answers(self) -> None:
        self._session.view(answers=tuple(field.text() for field in self.fields))

    def _restore_answers(self) -> None:
        for at, (field, text) in enumerate(zip(self.fields, self._session.document.answers, strict=False)):
            field.show_text(text)
            with suppress(Problem):
                if self._questions[at].is_right(parse_number(text)):
                    self._solved.add(at)
                    set_tone(field, "good")

    def _show_outcome(self, frame: Frame) -> None:
        if (frame.model, frame.step.number) != self._asked:
            self._asked = (frame.model, frame.step.number)
            self._ask(frame)
        is_open = frame.revealed is not None
        self._next.setText(_("Show the answer") if is_open else _("Next iteration"))
        self._next.setAccessibleName(self._next.text())
        self._next.setEnabled(is_open or not self._session.player.at_end)
        for at, (field, question) in enumerate(zip(self.fields, self._questions, strict=True)):
            field.setReadOnly(not is_open or at in self._solved)
            if not is_open and at not in self._solved:
                field.show_number(question.answer)
        if is_open and self.fields:
            next((field for field in self.fields if not field.isReadOnly()), self.fields[0]).setFocus()
        elif len(self._solved) < len(self.fields):
            self._tell("", "")

    def _check(self, at: int, text: str) -> None:
        question, field = self._questions[at], self.fields[at]
        try:
            given = parse_number(text)
        except Problem as problem:
            self._tell(say(problem), "warning")
            return
        if not question.is_right(given):
            self._tell(question.feedback(given, self._tries[at]), "warning")
            self._tries[at] += 1
            set_tone(field, "warning")
            field.selectAll()
            return
        self._solved.add(at)
        set_tone(field, "good")
        field.setReadOnly(True)
        if waiting := [each for each in self.fields if not each.isReadOnly()]:
            self._tell(_("Right."), "good")
            waiting[0].setFocus()
        else:
            self._tell(_("Every cell is right. Watch the line."), "good")
            release_keyboard(field)
            self._session.point_at(has_practised=True)
            self._session.step()

    def _tell(self, text: str, tone: str) -> None:
        self.feedback.setText(text)
        set_tone(self.feedback, tone)
