"""A page's question or task: the means to answer it, and the reply."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.lesson import Kind
from perceptron_gui.files.questions.marking import LONGEST_ANSWER, Answer, Mark, Marker, attempt_of
from perceptron_gui.learning.notation import titled_text
from perceptron_gui.notation.numerals import typed
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.markup import as_plain, literal
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.open_page import OpenPage, moment_of
from perceptron_gui.ui.lessons.rich_text import RichButton, RichText
from perceptron_gui.ui.widgets.button_grid import ButtonGrid
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    button,
    column,
    holding,
    label,
    put_away,
    release_keyboard,
    row,
    set_tone,
)
from perceptron_gui.ui.widgets.theme import BODY, LARGE, font, look, px

_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def _headed(heading: str, text: str) -> str:
    return f"**{heading}** {text}"


def _own_words(marker: Marker, answer: Answer) -> str:
    return titled_text(_("Your answer"), marker.words_for(answer.attempts[-1]))


class _AnswerField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Until something is typed, Undo and Redo are the window's, so that a page can be turned back."""
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_untouched = not (self.isUndoAvailable() or self.isRedoAvailable())
            if is_untouched and any(map(event.matches, _UNDO_KEYS)):
                return False
        return super().event(event)


class Asking(QWidget):
    def __init__(self, session: Session, guide: Guide) -> None:
        super().__init__()
        self._session, self._guide = session, guide
        size = BODY if look.is_projected else LARGE
        self.prompt, self.verdict, self.explanation = (
            RichText(size, bold=True),
            RichText(size),
            RichText(size),
        )
        self.choices: list[RichButton] = []
        self._options, self._built_for = ButtonGrid(px(4)), object()
        self.field = _AnswerField(maxLength=LONGEST_ANSWER)
        self.field.setFont(font())
        self.field.setAccessibleName(_("Your answer"))
        self.field.setPlaceholderText(_("Your answer"))
        self.field.textEdited.connect(self._note)
        self.field.returnPressed.connect(self._check)
        self._how = label(tone="muted")
        self._check_button = button(_("Check"), self._check, "bright")
        self._show_button = button(_("Show the answer"), partial(session.attempt, guide.show_answer), "quiet")
        self._means_row = row(self.field, self._check_button, self._show_button, STRETCH)
        self._means_row.setStretch(0, 4)
        self._means = holding(column(self._how, self._means_row))
        parts = (self.prompt, self._options, self._means, self.verdict, self.explanation)
        self._parts = column(*parts, gap=10)
        self.setLayout(self._parts)

    def set_gap(self, gap: int) -> None:
        self._parts.setSpacing(px(gap))

    def show_page(self, page: OpenPage) -> None:
        situation, answer, now = page.situation, self._guide.answer, moment_of(self._session.frame)
        content, marker, waits = situation.page, page.marker, self._guide.waits
        if is_new := page is not self._built_for:
            self._built_for = page
            self._build(page)
        self.explanation.set(situation.words(content.explanation, now) if page.is_explained else "")
        if marker is None:
            self._show_task(page)
            return
        kind, is_projected = marker.question.kind, look.is_projected
        self.prompt.set(situation.words(marker.question.text), "accent" if waits else "")
        self._options.setVisible(kind is Kind.CHOICE and (waits or not is_projected))
        self._mark_choices(page, marker, answer)
        is_typed = kind in (Kind.NUMBER, Kind.TEXT)
        self.field.setVisible(is_typed)
        self.field.setMaximumWidth(px(180) if kind is Kind.NUMBER else px(4000))
        self._how.setText("" if is_typed else self._instruction(marker))
        self._how.setVisible(not is_typed and kind is not Kind.CHOICE)
        self._check_button.setVisible(kind is not Kind.CHOICE)
        self._show_button.setVisible(bool(answer.attempts))
        has_means = waits and not is_projected and (kind is not Kind.CHOICE or bool(answer.attempts))
        self._means.show() if has_means else put_away(self._means)
        if is_new and has_means and is_typed:
            self.field.setFocus()
        self.verdict.set(*self._verdict(page, marker, answer))

    def _show_task(self, page: OpenPage) -> None:
        situation, task = page.situation, page.situation.page.task
        if task is not None:
            template = _("✓ Done: {task}") if page.is_solved else _("Your turn: {task}")
            words = situation.words(task.text, moment_of(self._session.frame))
            self.prompt.set(template.format(task=words), "good" if page.is_solved else "accent")
        else:
            is_due = situation.page.plays and not page.is_explained and not look.is_projected
            self.prompt.set(_("Page Down plays this page.") if is_due else "", "accent")
        self.verdict.set("")
        for unused in (self._options, self.field, self._how, self._check_button):
            put_away(unused)
        self._show_button.show()
        self._means.setVisible(page.can_be_demonstrated and not page.is_solved and not look.is_projected)

    def _build(self, page: OpenPage) -> None:
        question = page.situation.page.question
        texts = [page.situation.words(each.text) for each in question.choices] if question else []
        self.choices = [
            RichButton(f"**{letter}**\xa0 {text}")
            for letter, text in zip(ascii_uppercase, texts, strict=False)
        ]
        for number, choice in enumerate(self.choices, start=1):
            choice.clicked.connect(partial(self._choose, number))
        self._options.hold(self.choices)
        self.field.setText(self._guide.unsent.get(page.situation.bookmark, ""))

    def _mark_choices(self, page: OpenPage, marker: Marker, answer: Answer) -> None:
        for number, choice in enumerate(self.choices, start=1):
            attempt, tone = attempt_of(number), ""
            if page.is_explained and attempt in marker.right_attempts:
                tone = "good"
            elif attempt in answer.attempts:
                tone = "warning" if page.is_explained or self._guide.waits else "accent"
            set_tone(choice, tone)
            choice.setEnabled(self._guide.waits and not tone)

    def _instruction(self, marker: Marker) -> str:
        if marker.question.kind is Kind.LINE:
            return _("Drag the line by its middle to move it, or near an end to turn it.")
        if clicked := self._guide.unsent.get(marker.situation.bookmark):
            return titled_text(_("Your answer"), as_plain(marker.words_for(clicked)))
        return _("Click in the plot.")

    def _verdict(self, page: OpenPage, marker: Marker, answer: Answer) -> tuple[str, str]:
        mark, question = marker.mark(answer), marker.question
        reply = marker.situation.words(marker.verdict(answer.attempts[-1]).reply) if answer.attempts else ""
        if self._guide.waits and mark is Mark.UNANSWERED:
            return _("Hands up! The next press shows what happens.") if look.is_projected else "", "muted"
        if self._guide.waits:
            return _headed(_("Not yet."), reply or _("Try again.")), "warning"
        if not page.is_explained:
            return _("Page Down plays this page.") if self._session.frame.revealed is not None else _(
                "Watch…"
            ), "muted"
        if mark is Mark.WRITTEN:
            return _own_words(marker, answer), "muted"
        if mark in (Mark.RIGHT, Mark.RIGHT_LATER):
            number = _own_words(marker, answer) if question.kind is Kind.NUMBER else ""
            return _headed("✓ " + _("Right."), reply or number), "good"
        solution = _("The answer: {answer}").format(answer=marker.right_words) if marker.right_words else ""
        if mark is Mark.SHOWN:
            return solution, "good"
        opening = _headed(_("It turned out otherwise.") if question.guess else _("Not quite."), reply)
        return opening if question.kind is Kind.CHOICE else f"{opening} {solution}", "warning"

    def _note(self, text: str) -> None:
        if (bookmark := self._session.frame.bookmark) is not None:
            self._guide.unsent[bookmark] = text

    def _choose(self, number: int) -> None:
        release_keyboard(self)
        self._session.attempt(partial(self._guide.commit, attempt_of(number)))

    def _check(self) -> None:
        page = self._guide.page
        if page is None or page.marker is None:
            return
        attempt = self._guide.unsent.get(page.situation.bookmark, "").strip()
        try:
            match page.marker.question.kind:
                case Kind.LINE:
                    attempt = attempt_of(*self._session.frame.weights)
                case Kind.NUMBER | Kind.TEXT:
                    attempt = self.field.text().strip()
            if attempt and page.marker.question.kind is Kind.NUMBER:
                unit = "%" if "%" in page.situation.words(page.marker.question.text) else ""
                attempt = attempt_of(parse_number(typed(attempt.removesuffix(unit))))
            if not attempt:
                raise Problem("Answer first.")
            if attempt not in self._guide.answer.attempts:  # a second press of Enter costs no attempt
                self._guide.commit(attempt)
            self.field.selectAll()
        except Problem as problem:
            self.verdict.set(literal(say(problem)), "warning")
