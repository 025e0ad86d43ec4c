"""The editor's fields for what a page shows, points at and does to the simulator, and for the teacher's page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from perceptron_gui.base.language import N_, _
from perceptron_gui.files.lesson import Change, Page, Part
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.question_form import line_field
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import DropDown, check_box, column, label, row

PARTS = {
    Part.SETTINGS: N_("the settings"),
    Part.STATUS: N_("the headline"),
    Part.TOOLS: N_("the tools"),
    Part.EQUATION: N_("the equation"),
    Part.CROSSES: N_("the crosses"),
    Part.ARITHMETIC: N_("the arithmetic"),
    Part.TABS: N_("the tabs"),
    Part.CONTROLS: N_("Step and Run"),
}
_STATES = {"shown": N_("shown"), "withheld": N_("after the answer"), "hidden": N_("not shown")}
_CHANGES = {
    "demonstration": N_("The current state is the solution"),
    "reveal": N_("The current state follows the answer"),
}
MINUTES = (0, 0.5, 1, 1.5, 2, 3, 4, 5, 10, 15)


class StagingForm(QWidget):
    def __init__(self, session: Session, change: Callable[..., object]) -> None:
        super().__init__()
        self._session, self._change = session, change
        states = [(key, _(name)) for key, name in _STATES.items()]
        self.parts = {part: DropDown(_(name), self._choose_parts, states) for part, name in PARTS.items()}
        self.boxes: dict[str, QCheckBox] = {
            name: check_box(_(text), partial(self._take_state, name)) for name, text in _CHANGES.items()
        }
        self.boxes["carry_on"] = check_box(
            _("It carries on from the page before"),
            lambda is_on: change(carry_on=Change() if is_on else None),
        )
        self.boxes["point"] = check_box(_("It is about the selected point"), self._take_point)
        targets = [
            ("", _("nothing")),
            ("line", _("the line")),
            *((part, _(name)) for part, name in PARTS.items() if part is not Part.CROSSES),
        ]
        self.target = DropDown(
            _("It points at"), lambda target: change(points_at=(target,) if target else ()), targets
        )
        self.minutes = DropDown(_("Minutes"), lambda minutes: change(minutes=minutes))
        self.note = line_field(_("Note for the teacher"), lambda text: change(note=text))
        lines = [row(label(menu.accessibleName()), menu) for menu in self.parts.values()]
        for line in lines:
            line.setStretch(0, 1)
            line.setStretch(1, 1)
        self.setLayout(
            column(
                *lines,
                titled(self.target),
                *self.boxes.values(),
                titled(self.minutes),
                titled(self.note),
                gap=4,
            )
        )

    def show_page(self, page: Page) -> None:
        for part, menu in self.parts.items():
            is_shown = page.shows is None or part in page.shows
            menu.select("hidden" if not is_shown else "withheld" if part in page.withholds else "shown")
        for name, box in self.boxes.items():
            box.setChecked(getattr(page, name) is not None)
        self.target.select(page.points_at[0] if page.points_at else "")
        self.minutes.offer((each, f"{each:g}") for each in sorted({*MINUTES, page.minutes}))
        self.minutes.select(page.minutes)
        self.note.setText(page.note)

    def _choose_parts(self, _state: Any) -> None:
        states = {part: menu.values[menu.currentIndex()] for part, menu in self.parts.items()}
        shows = tuple(part for part, state in states.items() if state != "hidden")
        withholds = tuple(part for part, state in states.items() if state == "withheld")
        self._change(shows=None if len(shows) == len(states) else shows, withholds=withholds)

    def _take_state(self, name: str, is_on: bool) -> None:
        self._change(**{name: Change(self._session.snapshot()) if is_on else None})

    def _take_point(self, is_on: bool) -> None:
        row = self._session.pointer.row if is_on else None
        self.boxes["point"].setChecked(row is not None)
        self._change(point=None if row is None else row + 1)
