"""The pupil works out the next iteration, cell by cell."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_SEED
from perceptron_gui.files.document import Document, Mode
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.explanation import PracticeQuestion
from perceptron_gui.learning.notation import ETA, titled_text
from perceptron_gui.notation.formula import joined, sentence
from perceptron_gui.notation.numerals import named_value
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.problems import LEVELS, next_real_update, problems
from perceptron_gui.teaching.streak import GOAL, Streak
from perceptron_gui.teaching.worksheet import point_words
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.linked_numbers import link_numbers
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    NumberField,
    button,
    column,
    empty,
    holding,
    release_keyboard,
    row,
    set_tone,
)
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.readout import Readout
from perceptron_gui.ui.widgets.sketch import pen
from perceptron_gui.ui.widgets.text import RIGHT, Text, width_of
from perceptron_gui.ui.widgets.theme import LARGE, SMALL, colour, look, px
from perceptron_gui.ui.widgets.tips import explain_symbols

_streaks: WeakKeyDictionary[Session, Streak] = WeakKeyDictionary()  # they outlast the panels


def streak_of(session: Session) -> Streak:
    return _streaks.setdefault(session, Streak())


def _asking(document: Document, iteration: int) -> Document:
    switches = document.switches.with_mode(Mode.PRACTICE, True)
    return replace(document, switches=switches, position=iteration, revealed=0, answers=())


def new_problem(session: Session) -> None:
    """In the user's convention, at the pupil's level."""
    level = streak_of(session).level

    def edit(frame: Frame) -> Document:
        experiment = next(problems(frame.experiment.convention, secrets.randbelow(MAX_SEED), level))
        return _asking(Document((experiment,), switches=frame.document.switches), 1).as_given()

    session.edit(edit)


def toggle_practice(session: Session) -> None:
    frame = session.frame
    if frame.is_in(Mode.PRACTICE):
        session.toggle_mode(Mode.PRACTICE)
    elif not frame.model.can_be_practised or frame.run.obstacle is not None or session.player.at_end:
        new_problem(session)
    else:
        session.toggle_mode(Mode.PRACTICE)
        if frame.experiment.order is Order.PICKED:
            session.step()
        elif session.frame.revealed is None:
            session.edit(
                lambda now: _asking(now.document, next_real_update(now.experiment, now.document.position))
            )


def batch_points(frame: Frame) -> list[str]:
    """Where an iteration takes several points, the pupil needs each of them."""
    rows = sorted(frame.step.rows.tolist())
    return [point_words(frame.model, row) for row in rows] if len(rows) > 1 else []


class StreakDots(Painted):
    is_picture = False  # the words beside it say the same

    def __init__(self, streak: Streak) -> None:
        super().__init__()
        self._streak = streak
        self.setFixedSize(px(16 * GOAL), px(18))

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for at in range(GOAL):
            is_won = at < self._streak.length
            painter.setPen(pen("good" if is_won else "muted", 1.2))
            painter.setBrush(colour("good" if is_won else "paper"))
            painter.drawEllipse(QPointF(px(16 * at + 7), self.height() / 2), px(5), px(5))


class PracticePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._streak = session, streak_of(session)
        self.heading, self.given, self.weights = Text(LARGE, bold=True), Readout(), Text()
        self.feedback, self.rules = Text(lines=2), Readout(role="muted")
        self._grid = QGridLayout()
        self._grid.setSpacing(px(5))
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(3, 1)
        self.fields: list[NumberField] = []
        self._questions: list[PracticeQuestion] = []
        self._tries: list[int] = []
        self._solved: set[int] = set()
        self._next = button(_("Next iteration"), self._go_on, "loud")
        levels = ((number, _(level.title)) for number, level in LEVELS.items())
        self._level = DropDown(_("Level"), self._choose_level, levels)
        self._dots, self._goal = StreakDots(self._streak), Text(SMALL, role="muted")
        self._fresh = holding(
            row(self._level, button(_("New problem"), partial(new_problem, session), "quiet"))
        )
        given = column(self.heading, self.given, self.weights, gap=1)
        parts = (
            given,
            self._grid,
            self.feedback,
            self._next,
            row(self._dots, self._goal),
            self._fresh,
            self.rules,
        )
        self.setLayout(column(*parts, STRETCH, gap=5, margin=10))
        self._asked: object = None
        self._was_open = False
        follow(
            session,
            self,
            self._show_outcome,
            lambda frame: (frame.model, frame.step.number, frame.revealed, frame.bookmark is None),
            lambda frame: frame.is_practising,
        )
        link_numbers(session, self.weights)
        explain_symbols(self.weights)

    def _choose_level(self, level: int) -> None:
        self._streak.choose_level(level)
        new_problem(self._session)

    @property
    def _is_promoted(self) -> bool:
        is_free = self._session.frame.bookmark is None  # a lesson keeps its own problem
        return is_free and self._streak.is_reached and self._streak.level + 1 in LEVELS

    def _go_on(self) -> None:
        if self._session.frame.revealed is not None:
            self._session.step()
        elif self._is_promoted:
            self._choose_level(self._streak.level + 1)
        elif self._session.player.at_end:
            new_problem(self._session)
        else:
            self._session.step()

    def _ask(self, frame: Frame) -> None:
        notation, order = frame.notation, frame.model.written_order
        before = notation.shown(frame.step.before)
        known = [named_value(notation.weights[at], before[at]) for at in order]
        self.heading.set(frame.explanation.heading)
        self.given.set([frame.explanation.given, *batch_points(frame)])
        self.weights.set(joined(";  ", [*known, named_value(ETA, frame.experiment.rate)]))
        self._questions = frame.model.questions(frame.step) if frame.step.number else []
        self._tries, self._solved = [0] * len(self._questions), set()
        self._lay_out_cells(len(self._questions) - len(order))
        rules = [
            *(titled_text(phase.title, phase.formula) for phase in frame.explanation.phases),
            frame.model.offset_rule(),
        ]
        shows_rules = LEVELS[self._streak.level].shows_rules and not look.is_projected
        self.rules.set(list(filter(None, rules)) if shows_rules else [])
        self._tell("", "muted")
        if frame.revealed is not None:
            self._restore_answers()

    def _lay_out_cells(self, first_weight: int) -> None:
        """The new weights stand in a column of their own."""
        empty(self._grid)
        self.fields = [
            NumberField(question.symbol, partial(self._check, at))
            for at, question in enumerate(self._questions)
        ]
        for at, (field, question) in enumerate(zip(self.fields, self._questions, strict=True)):
            is_weight, name = at >= first_weight, Text()
            new = "{symbol} ←" if look.is_projected else _("new {symbol}") + " ="
            name.set(sentence(new if is_weight else "{symbol} =", symbol=question.symbol))
            explain_symbols(name)
            name.setFixedWidth(round(width_of(name.text)) + 2)
            line, place = (at - first_weight, 2) if is_weight else (at, 0)
            self._grid.addWidget(name, line, place, RIGHT)
            self._grid.addWidget(field, line, place + 1)
            field.keeps_keyboard = True
            field.textEdited.connect(self._keep_answers)
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            name.show()
            field.show()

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
        is_open = frame.revealed is not None
        if self._was_open and not is_open and (frame.experiment, frame.step.number) == self._asked:
            self._streak.miss(self._asked)  # which spares one that has been solved
        if (frame.experiment, frame.step.number) != self._asked:
            self._asked = (frame.experiment, frame.step.number)
            self._ask(frame)
        self._was_open = is_open
        words = _("New problem") if self._session.player.at_end else _("Next iteration")
        self._next.setText(
            _("Show the answer") if is_open else _("Next level") if self._is_promoted else words
        )
        self._next.setAccessibleName(self._next.text())
        self._fresh.setVisible(frame.bookmark is None)
        self.heading.setHidden(look.is_projected and frame.bookmark is not None)  # there is little room
        for part in (self._dots, self._goal):  # a lesson's page sets its own goal
            part.setHidden(frame.bookmark is not None)
        self._show_streak()
        for at, (field, question) in enumerate(zip(self.fields, self._questions, strict=True)):
            field.setReadOnly(not is_open or at in self._solved)
            if not is_open and at not in self._solved:
                field.show_number(question.answer)
        if is_open and self.fields:
            next((field for field in self.fields if not field.isReadOnly()), self.fields[0]).setFocus()
        elif len(self._solved) < len(self.fields):
            self._tell("", "muted")

    def _show_streak(self) -> None:
        streak = self._streak
        self._level.select(streak.level)
        self._dots.update()
        if streak.is_reached:
            self._goal.set(_("Goal reached: {count} in a row!").format(count=streak.length), "good")
        else:
            self._goal.set(_("Goal: {goal} in a row").format(goal=GOAL), "muted")
        self._dots.setAccessibleName(f"{min(streak.length, GOAL)}/{GOAL}")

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
            self._streak.miss(self._asked)
            self._show_streak()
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
            has_moved = self._session.frame.step.updated
            self._tell(
                _("Every cell is right. Watch the line.") if has_moved else _("Every cell is right."), "good"
            )
            self._streak.solve(self._asked)
            release_keyboard(field)
            self._session.point_at(has_practised=True)
            self._session.step()

    def _tell(self, text: str, tone: str) -> None:
        self.feedback.set(text, tone)
