"""Asks which worksheets to make, and shows how they will look."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QFrame, QLabel, QPlainTextEdit, QWidget

from perceptron_gui.base.language import _, say
from perceptron_gui.base.parsing import whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.class_list import names_in
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.problems import LEVELS, USUAL_LEVEL
from perceptron_gui.teaching.worksheet import (
    Worksheet,
    check_class,
    class_set,
    handed_out,
    worksheet_for,
)
from perceptron_gui.ui.export.exporter import Exporter
from perceptron_gui.ui.export.worksheet import key_pages, key_path, preview, save_worksheets, sheet_pages
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    NumberField,
    button,
    check_box,
    column,
    holding,
    label,
    row,
    set_tone,
)
from perceptron_gui.ui.widgets.theme import px

USUAL_CLASS = 30
PREVIEWED = 6  # pupils, on the key
PREVIEW_HEIGHT = 600
TYPING_PAUSE_MS = 150


def _text_field(name: str, example: str, height: int) -> QPlainTextEdit:
    field = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
    field.setAccessibleName(name)
    field.setMaximumHeight(px(height))
    return field


class WorksheetDialog(QDialog):
    def __init__(self, session: Session, exporter: Exporter, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Worksheets"))
        self._session, self._exporter = session, exporter
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._show)
        kinds = [(True, _("a different problem for each pupil")), (False, _("the current experiment"))]
        self.kind = DropDown(_("Make a worksheet of"), self._show, kinds)
        self.level = DropDown(_("Level"), self._show, ((at, _(level.title)) for at, level in LEVELS.items()))
        self.level.select(USUAL_LEVEL)
        self.pupils, self.seed = NumberField(_("Pupils"), str), NumberField(_("Seed"), str)
        self.pupils.show_number(USUAL_CLASS)
        self.seed.show_number(secrets.randbelow(1000))
        self.names = _text_field(_("Class list"), _("Paste the names, one on each line"), 110)
        self.question = _text_field(_("Your own question"), _("It is printed under the table"), 64)
        for field in (self.pupils, self.seed, self.names, self.question):
            field.textChanged.connect(lambda *text: self._pause.start())
        self.workings = check_box(_("Add each filled-in sheet to the key"), self._show)
        self.paper = DropDown(_("Paper"), self._show, [("a4", "A4"), ("letter", "Letter")])
        is_american = QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        self.paper.select("letter" if is_american else "a4")
        self.side = DropDown(_("Preview"), self._show, [(False, _("Worksheet")), (True, _("Answer key"))])
        self.page = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.page.setFrameShape(QFrame.Shape.StyledPanel)
        self.page.setAccessibleName(_("Preview"))
        self._page_height = min(px(PREVIEW_HEIGHT), self.screen().availableSize().height() - 90)
        self.page.setFixedSize(round(0.78 * self._page_height), self._page_height)
        self.message = label()
        self._class = holding(
            column(titled(self.level), row(titled(self.pupils), titled(self.seed)), self.workings)
        )
        form = holding(
            column(
                titled(self.kind),
                self._class,
                titled(self.names),
                titled(self.question),
                row(titled(self.paper), titled(self.side)),
                self.message,
                STRETCH,
                row(STRETCH, button(_("Cancel"), self.reject), button(_("Save as…"), self._save, "loud")),
                gap=8,
            )
        )
        form.setMinimumWidth(px(330))
        self.setLayout(row(form, self.page, gap=14, margin=14))
        self._show()

    @property
    def _is_fresh(self) -> bool:
        return self.kind.currentIndex() == 0

    @property
    def _paper(self) -> str:
        return str(self.paper.values[self.paper.currentIndex()])

    def _recipe(self, most: int | None = None) -> Callable[[], list[Worksheet]]:
        """Checks what is filled in. What it returns makes the sheets, or the first few, on any thread."""
        experiment, question = self._session.experiment, self.question.toPlainText()
        names = names_in(self.names.toPlainText())
        handed_out([], names, question)
        if not self._is_fresh:
            return partial(handed_out, [worksheet_for(experiment)], names[:most], question)
        seed, level = whole_number(self.seed.text()), self.level.values[self.level.currentIndex()]
        check_class(seed, pupils := len(names) or whole_number(self.pupils.text()))
        pupils = min(pupils, most or pupils)
        return lambda: handed_out(
            class_set(experiment.convention, seed, pupils, level), names[:most], question
        )

    def _show(self, _choice: object = None) -> None:
        self._class.setVisible(self._is_fresh)
        count = len(names_in(self.names.toPlainText()))
        self.pupils.setEnabled(not count)
        if count:
            self.pupils.show_number(count)
        is_key = self.side.currentIndex() == 1
        try:
            sheets = self._recipe(PREVIEWED if is_key else 2)()
        except Problem as problem:
            self.page.clear()
            self._tell(say(problem), "warning")
            return
        self._tell(_("The answer key is saved beside it, as a file of its own."), "muted")
        page, density = (key_pages if is_key else sheet_pages)(sheets)[0], self.devicePixelRatio()
        picture = QPixmap.fromImage(preview(page, self._paper, round(self._page_height * density)))
        picture.setDevicePixelRatio(density)
        self.page.setPixmap(picture)

    def _tell(self, text: str, tone: str) -> None:
        self.message.setText(text)
        set_tone(self.message, tone)

    def _file_name(self) -> str:
        if self._is_fresh:
            name = _("Worksheets level {level} seed {seed}")
            return name.format(level=self.level.currentIndex() + 1, seed=whole_number(self.seed.text()))
        return f"{_('Worksheet')} {self._session.saves.name_of(self._session.document)}"

    def _save(self) -> None:
        try:
            make = self._recipe()
        except Problem as problem:
            self._tell(say(problem), "warning")
            return
        exporter, in_window = self._exporter, self._session.background.in_window
        name, paper, with_workings = self._file_name(), self._paper, self.workings.isChecked()

        def write(path: Path, progress: Progress) -> None:
            save_worksheets(path, make(), paper, in_window, progress, with_workings)

        def start(path: Path) -> None:
            self.accept()  # not before, as the class list would be lost with a cancelled question for the file
            exporter.write(path, partial(write, path), key_path(path))

        exporter.ask(_("Worksheets"), {".pdf": "PDF"}, start, name=name)
