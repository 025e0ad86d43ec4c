"""What all parts of the settings panel share."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from perceptron_gui.learning.problem import Problem
from perceptron_gui.teaching.language import say
from perceptron_gui.ui.controls import (
    Choice,
    NumberField,
    button,
    check_box,
    column,
    holding,
    label,
    set_icon,
    set_tone,
)
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.preparer import TooSoon
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.theme import SMALL


class Section(QWidget):
    """Controls that edit the experiment and mirror it. What they refuse is explained right below them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.body = column(gap=8)
        self.complaint = label(tone="warning", size=SMALL)
        self.complaint.hide()
        self.setLayout(column(self.body, self.complaint))
        self._has_mirrored = False
        session.follow(self, self._mirror, lambda frame: (frame.experiment, frame.axes))
        session.preparer.settled.connect(self._catch_up)

    def mirror(self, frame: Frame) -> None:
        """Makes the controls show the frame's experiment."""
        raise NotImplementedError

    def _mirror(self, frame: Frame) -> None:
        """While slow edits are under way, the controls go on showing what the user asked for."""
        if not (self._has_mirrored and self.session.preparer.busy):
            self._has_mirrored = True
            self.complaint.hide()
            self.mirror(frame)

    @Slot()
    def _catch_up(self) -> None:
        self._mirror(self.session.frame)

    def attempt(self, edit: Callable[[], object], field: QWidget | None = None) -> None:
        """A refused field keeps what was typed, so that it can be mended."""
        try:
            edit()
        except TooSoon as problem:
            self.session.fail(problem)
        except Problem as problem:
            self.complaint.setText(say(problem))
            self.complaint.show()
            if field is None:
                self.mirror(self.session.frame)
            else:
                set_tone(field, "warning")
        else:
            self._catch_up()

    def field(self, name: str, entered: Callable[[str], object]) -> NumberField:
        made: NumberField = NumberField(name, lambda text: self.attempt(lambda: entered(text), made))
        return made

    def choice(
        self, name: str, chosen: Callable[[Any], object], items: Iterable[tuple[Any, str]] = ()
    ) -> Choice:
        return Choice(name, lambda value: self.attempt(lambda: chosen(value)), items)

    def tick(self, text: str, toggled: Callable[[bool], object]) -> QCheckBox:
        return check_box(text, lambda is_on: self.attempt(lambda: toggled(is_on)))

    def add(self, *parts: QWidget | QLayout) -> None:
        for part in parts:
            if isinstance(part, QWidget):
                self.body.addWidget(part)
            else:
                self.body.addLayout(part)


def titled(control: QWidget, title: str = "") -> QWidget:
    """A control under its name."""
    return holding(column(label(title or control.accessibleName(), "muted", SMALL), control, gap=2))


class Fold(QWidget):
    """A section behind its heading. It is built when it is first opened."""

    def __init__(self, title: str, build: Callable[[], Section]) -> None:
        super().__init__()
        self._build = build
        self.section: Section | None = None
        self.heading = button(title, self.toggle, "fold", "forward")
        self._layout = column(self.heading, gap=4)
        self.setLayout(self._layout)

    def toggle(self) -> None:
        opens = self.section is None or self.section.isHidden()
        if self.section is None:
            self.section = self._build()
            self._layout.addWidget(self.section)
        self.section.setVisible(opens)
        set_icon(self.heading, "open" if opens else "forward")
