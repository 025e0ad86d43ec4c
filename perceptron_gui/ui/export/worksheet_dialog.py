"""Asks which worksheets to make."""

import secrets
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.worksheet import class_set, worksheet_for
from perceptron_gui.ui.export.exporter import Exporter
from perceptron_gui.ui.export.worksheet import key_path, save_worksheets
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    NumberField,
    button,
    column,
    holding,
    label,
    row,
    set_tone,
)
from perceptron_gui.ui.widgets.theme import px

USUAL_CLASS = 30


class WorksheetDialog(QDialog):
    def __init__(self, session: Session, exporter: Exporter, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Worksheets"))
        self._session, self._exporter = session, exporter
        kinds = [(True, _("a different problem for each pupil")), (False, _("the current experiment"))]
        self.kind = DropDown(
            _("Make a worksheet of"), lambda is_fresh: self._class.setVisible(is_fresh), kinds
        )
        self.pupils, self.seed = NumberField(_("Pupils"), str), NumberField(_("Seed"), str)
        self.pupils.show_number(USUAL_CLASS)
        self.seed.show_number(secrets.randbelow(1000))
        self._class = holding(row(titled(self.pupils), titled(self.seed)))
        self.paper = DropDown(_("Paper"), str, [("a4", "A4"), ("letter", "Letter")])
        self.paper.select(
            "letter"
            if QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
            else "a4"
        )
        self.message = label(_("The answer key is saved beside it, as a file of its own."), "muted")
        buttons = row(STRETCH, button(_("Cancel"), self.reject), button(_("Save as…"), self._save, "loud"))
        self.setLayout(
            column(
                titled(self.kind), self._class, titled(self.paper), self.message, buttons, gap=10, margin=14
            )
        )
        self.setMinimumWidth(px(380))

    def _save(self) -> None:
        experiment = self._session.experiment
        try:
            if self.kind.currentIndex() == 0:
                sheets = class_set(
                    experiment.convention, whole_number(self.seed.text()), whole_number(self.pupils.text())
                )
            else:
                sheets = [worksheet_for(experiment)]
        except Problem as problem:
            self.message.setText(say(problem))
            set_tone(self.message, "warning")
            return
        exporter, in_window, paper = (
            self._exporter,
            self._session.background.in_window,
            self.paper.values[self.paper.currentIndex()],
        )
        self.accept()
        exporter.ask(
            _("Worksheets"),
            {".pdf": "PDF"},
            lambda path: exporter.write(
                path, partial(save_worksheets, path, sheets, paper, in_window), key_path(path)
            ),
        )
