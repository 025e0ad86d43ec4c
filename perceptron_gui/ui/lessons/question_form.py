"""The editor's fields for a page's question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from perceptron_gui.base.language import N_, _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.formats.version2_lesson import MOST_CHOICES, MOST_REPLIES, MOST_TRIES
from perceptron_gui.files.lesson import Choice, Kind, Question, Reply
from perceptron_gui.notation.numerals import as_typed
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    DropDown,
    button,
    check_box,
    column,
    empty,
    holding,
    icon_button,
    row,
    set_tone,
)

NO_QUESTION = ""
KINDS = {
    Kind.CHOICE: N_("a choice"),
    Kind.NUMBER: N_("a number"),
    Kind.POINT: N_("a click on a point"),
    Kind.SPOT: N_("a click in the plot"),
    Kind.LINE: N_("a line to place"),
    Kind.TEXT: N_("a short text"),
}
# Offered by name. Any other expression can be typed.
USUAL_NUMBERS = {
    "wrong": N_("wrong points at the start"),
    "end(wrong)": N_("wrong points once the page is played"),
    "end(test_wrong)": N_("wrong test points once the page is played"),
    "end(updates)": N_("updates once the page is played"),
    "s": N_("the sum for the ringed point"),
    "y": N_("the output for the ringed point"),
    "end(w1)": N_("the first weight once the page is played"),
    "loss": N_("the loss at the start"),
}
_FIRST_ANSWERS = {Kind.POINT: "is_wrong", Kind.LINE: "wrong = 0", Kind.SPOT: "abs(signed) < 0.3"}


def line_field(name: str, edited: Callable[[str], object], text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setCursorPosition(0)
    made.textEdited.connect(edited)
    return made


def number_menu(chosen: Callable[[str], object]) -> DropDown:
    def choose(expression: str) -> None:
        menu.select(None)
        chosen(expression)

    menu = DropDown(
        _("A number from the simulator"), choose, ((key, _(name)) for key, name in USUAL_NUMBERS.items())
    )
    menu.setPlaceholderText(menu.accessibleName())
    menu.select(None)
    return menu


class QuestionForm(QWidget):
    def __init__(self, changed: Callable[[Question | None], object]) -> None:
        super().__init__()
        self._changed, self._question = changed, Question(Kind.TEXT, "")
        kinds = [(NO_QUESTION, _("no question")), *((kind, _(name)) for kind, name in KINDS.items())]
        self.kind = DropDown(_("The pupil answers with"), self._choose_kind, kinds)
        self._fields = column()
        self.setLayout(column(titled(self.kind), self._fields))

    def show_question(self, question: Question | None) -> None:
        self.kind.select(question.kind if question else NO_QUESTION)
        self._question = question or Question(Kind.TEXT, "")
        empty(self._fields)
        if question is not None:
            for part in self._parts(question):
                self._fields.addWidget(part)

    def _choose_kind(self, kind: str) -> None:
        old = self._question
        if kind == NO_QUESTION:
            self._changed(None)
            empty(self._fields)  # its words come back with the next kind
        else:
            choices = old.choices or ((Choice("", True), Choice("")) if kind == Kind.CHOICE else ())
            answer = old.answer if kind == old.kind else _FIRST_ANSWERS.get(Kind(kind), "")
            self._rebuild(kind=Kind(kind), choices=choices, answer=answer)

    def _change(self, **changes: Any) -> None:
        self._question = replace(self._question, **changes)
        self._changed(self._question)

    def _rebuild(self, **changes: Any) -> None:
        self._change(**changes)
        self.show_question(self._question)

    def _parts(self, question: Question) -> list[QWidget]:
        kind = question.kind
        parts = [titled(line_field(_("Question"), lambda text: self._change(text=text), question.text))]
        if kind is Kind.TEXT:
            return parts
        if kind is Kind.CHOICE:
            parts += [self._choice_row(at, choice) for at, choice in enumerate(question.choices)]
            if len(question.choices) < MOST_CHOICES:
                parts.append(self._adder(_("Add a choice"), "choices", Choice("")))
        else:
            name = _("The right number") if kind is Kind.NUMBER else _("It is right if")
            parts.append(titled(line_field(name, lambda text: self._change(answer=text), question.answer)))
        if kind is Kind.NUMBER:
            within = line_field(
                _("It may be off by"), lambda text: self._take_within(within), as_typed(question.within)
            )
            parts += [number_menu(lambda expression: self._rebuild(answer=expression)), titled(within)]
        if kind is Kind.SPOT:
            name, spot = _("A right spot, as in 2; 3"), "; ".join(question.spot)
            parts.append(
                titled(line_field(name, lambda text: self._change(spot=tuple(text.split(";")[:2])), spot))
            )
        if kind is not Kind.CHOICE:
            parts += [self._reply_row(at) for at in range(len(question.replies))]
            if len(question.replies) < MOST_REPLIES:
                parts.append(self._adder(_("Add a likely wrong answer"), "replies", Reply("", "")))
        counts = [(count, str(count)) for count in range(1, MOST_TRIES + 1)]
        tries = DropDown(_("Attempts"), lambda count: self._change(tries=count), counts)
        tries.select(question.most_tries)
        guess = check_box(_("A guess, with no score"), lambda is_on: self._rebuild(guess=is_on))
        guess.setChecked(question.guess)
        return [*parts, titled(tries), guess]

    def _take_within(self, field: QLineEdit) -> None:
        try:
            self._change(within=abs(float(parse_number(field.text() or "0"))))
            set_tone(field, "")
        except Problem:
            set_tone(field, "warning")

    def _adder(self, text: str, name: str, new: Choice | Reply) -> QWidget:
        return button(text, lambda: self._rebuild(**{name: (*getattr(self._question, name), new)}), "link")

    def _change_item(self, name: str, at: int, field: str, value: object) -> None:
        items = list(getattr(self._question, name))
        items[at] = replace(items[at], **{field: value})
        self._change(**{name: tuple(items)})

    def _remover(self, name: str, at: int) -> QWidget:
        def remove() -> None:
            items = getattr(self._question, name)
            self._rebuild(**{name: (*items[:at], *items[at + 1 :])})

        return icon_button("erase", _("Remove"), remove)

    def _item_field(self, title: str, name: str, at: int, field: str) -> QLineEdit:
        made = line_field(
            title,
            partial(self._change_item, name, at, field),
            getattr(getattr(self._question, name)[at], field),
        )
        made.setPlaceholderText(title)
        return made

    def _choice_row(self, at: int, choice: Choice) -> QWidget:
        right: QCheckBox | QLineEdit
        if isinstance(choice.right, str):
            right = self._item_field(_("It is right if"), "choices", at, "right")
        else:
            right = check_box(_("right"), partial(self._change_item, "choices", at, "right"))
            right.setChecked(choice.right)
        text = self._item_field(_("Choice {number}").format(number=at + 1), "choices", at, "text")
        reply = self._item_field(_("Reply to it"), "choices", at, "reply")
        return holding(column(row(text, right, self._remover("choices", at), gap=4), reply, gap=2))

    def _reply_row(self, at: int) -> QWidget:
        title = _("The wrong number") if self._question.kind is Kind.NUMBER else _("If this holds")
        when = self._item_field(title, "replies", at, "when")
        text = self._item_field(_("Reply to it"), "replies", at, "text")
        return holding(column(row(when, self._remover("replies", at), gap=4), text, gap=2))
