"""What all parts of the settings panel share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget
from shiboken6 import isValid

from perceptron_gui.base.language import say
from perceptron_gui.base.problem import Problem
from perceptron_gui.session.edits import Edit
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import (
    DropDown,
    NumberField,
    button,
    check_box,
    column,
    holding,
    label,
    set_icon,
    set_tone,
)
from perceptron_gui.ui.widgets.text import width_of
from perceptron_gui.ui.widgets.theme import SMALL, font, px
from perceptron_gui.ui.widgets.tips import explain


class Section(QWidget):
    """Controls that edit the experiment and mirror it. What they refuse is explained right below them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.body = column(gap=8)
        self.complaint = label(tone="warning", size=SMALL)
        self.complaint.hide()
        self.setLayout(column(self.body, self.complaint))
        follow(session, self, self._mirror, lambda frame: (frame.experiment, frame.axes, frame.looks))

    def mirror(self, frame: Frame) -> None:
        """Makes the controls show the frame's experiment."""
        raise NotImplementedError

    def _mirror(self, frame: Frame) -> None:
        self.complaint.hide()
        self.mirror(frame)

    def hand_over(self, edit_for: Callable[[], Edit | None], field: QWidget | None = None) -> None:
        """`edit_for` may only change the view, and give None."""

        def ended(problem: Problem | None = None) -> None:
            if not isValid(self):  # the panels have been rebuilt
                if problem is not None:
                    self.session.fail(problem)
                return
            if (
                problem is None or field is None
            ):  # a refused field keeps what was typed, so that it can be mended
                self._mirror(self.session.frame)
            if problem is not None:
                self.complaint.setText(say(problem))
                self.complaint.show()
            if problem is not None and field is not None and isValid(field):
                set_tone(field, "warning")

        try:
            edit = edit_for()
        except Problem as problem:
            ended(problem)
        else:
            ended() if edit is None else self.session.edit(edit, then=ended, failed=ended)

    def field(self, name: str, edit_for: Callable[[str], Edit]) -> NumberField:
        made: NumberField = NumberField(name, lambda text: self.hand_over(partial(edit_for, text), made))
        return made

    def choice(
        self, name: str, edit_for: Callable[[Any], Edit | None], items: Iterable[tuple[Any, str]] = ()
    ) -> DropDown:
        return DropDown(name, lambda value: self.hand_over(partial(edit_for, value)), items)

    def tick(self, text: str, edit_for: Callable[[bool], Edit | None], *words: Word) -> QCheckBox:
        made = check_box(text, lambda is_on: self.hand_over(partial(edit_for, is_on)))
        explain(made, words)
        return made

    def add(self, *parts: QWidget | QLayout) -> None:
        for part in parts:
            if isinstance(part, QWidget):
                self.body.addWidget(part)
            else:
                self.body.addLayout(part)


def titled(control: QWidget, title: str = "", words: tuple[Word, ...] = ()) -> QWidget:
    """A control under its name, which has a tip that explains `words`."""
    caption = label(title or control.accessibleName(), "muted", SMALL)
    explain(caption, words, control)
    if isinstance(control, DropDown):  # on Linux, Qt tells a screen reader a list's name only by its label
        caption.setBuddy(control)
    return holding(column(caption, control, gap=2))


LONGEST_HEADING = 150  # pixels, in the narrowest column of settings


class Fold(QWidget):
    """A section behind its heading. It is built when it is first opened."""

    def __init__(self, title: str, build: Callable[[], Section]) -> None:
        super().__init__()
        self._build = build
        self.section: Section | None = None
        self.heading = button(title, self.toggle, "fold", "forward")
        if width_of(title, bold=True) > px(LONGEST_HEADING):
            self.heading.setFont(font(SMALL, bold=True))
        self._layout = column(self.heading, gap=4)
        self.setLayout(self._layout)

    def toggle(self) -> None:
        opens = self.section is None or self.section.isHidden()
        if self.section is None:
            self.section = self._build()
            self._layout.addWidget(self.section)
        self.section.setVisible(opens)
        set_icon(self.heading, "open" if opens else "forward")
