"""Shows a table and its plot before it is opened, and lets the user say how it is to be read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QProgressBar, QTableView, QWidget

from perceptron_gui.base.language import _, grouped, ngettext, say
from perceptron_gui.base.problem import Problem
from perceptron_gui.files import tables
from perceptron_gui.files.tables import ENCODINGS, Reading, Table, choose, with_defaults
from perceptron_gui.files.tables.pixels import widths_for
from perceptron_gui.learning.experiment import MAX_CLASSES
from perceptron_gui.playback.background import Background
from perceptron_gui.ui.settings.section import titled
from perceptron_gui.ui.shell.files.preview_views import CellsModel, ReadingFigure, ReadingPictures
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    DropDown,
    button,
    check_box,
    column,
    empty,
    holding,
    label,
    row,
    scrolling,
)
from perceptron_gui.ui.widgets.theme import font, px

TableSource = Callable[..., Table]  # takes the progress, and sheet, encoding and decimal_mark
MOST_MEASURED = 100  # columns. Fitting more to their cells would hold the window up


def _encoding_title(encoding: str) -> str:
    western, central, cyrillic = _("Western European"), _("Central European"), _("Cyrillic")
    japanese = _("Japanese")
    titles = {
        "cp1252": f"Windows, {western}",
        "cp1250": f"Windows, {central}",
        "cp1251": f"Windows, {cyrillic}",
        "cp932": f"{japanese} (Shift JIS)",
        "mac-roman": f"Mac, {western}",
        "mac-latin2": f"Mac, {central}",
        "mac-cyrillic": f"Mac, {cyrillic}",
    }
    return titles.get(encoding, f"Unicode ({encoding.upper()})")


class Preview(QDialog):
    def __init__(
        self, source: TableSource, table: Table, take: Callable[[Reading], None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Open {name}").format(name=table.name))
        self._source, self._table, self._take = source, table, take
        self._options: dict[str, str | None] = {}
        self._choice = tables.TableChoice()
        self.reading: Reading | None = None
        self._background = Background(self)
        self._background.failed.connect(self._refuse)
        self.finished.connect(self._background.shut_down)

        self.sheet = DropDown(_("Sheet"), partial(self._read_with, "sheet"))
        self.encoding = DropDown(_("Encoding"), partial(self._read_with, "encoding"))
        marks = [("", _("as the file shows")), (".", _("point: 2.5")), (",", _("comma: 2,5"))]
        self.mark = DropDown(_("Decimal mark"), partial(self._read_with, "decimal_mark"), marks)
        self.target = DropDown(_("Target column"), self._choose_target)
        kinds = [(False, _("classes to tell apart")), (True, _("numbers to fit"))]
        self.kind = DropDown(
            _("The target holds"), lambda numeric: self._choose(numeric_target=numeric, positive=None), kinds
        )
        self.positive = DropDown(_("Class that fires"), lambda name: self._choose(positive=name or None))
        self.names = DropDown(_("Names"), lambda heading: self._choose(names=heading))
        self.pixels = DropDown(_("The inputs are"), lambda width: self._choose(picture_width=width))
        choices = (
            self.sheet,
            self.encoding,
            self.mark,
            self.target,
            self.kind,
            self.positive,
            self.names,
            self.pixels,
        )
        self._rows = {each: titled(each) for each in choices}
        self.inputs: dict[str, QCheckBox] = {}
        self._input_list = column(gap=3)
        self._lay_out()
        self._show_table(table)

    def _lay_out(self) -> None:
        self.cells, self.figure, self.message = QTableView(), ReadingFigure(), label()
        self.summary, self.pictures = label(bold=True), ReadingPictures()
        self.pictures.hide()
        self.message.setProperty("tone", "warning")
        headings = self.cells.horizontalHeader()
        headings.setResizeContentsPrecision(0)  # measures only the visible rows
        headings.setMaximumSectionSize(px(200))
        headings.setStretchLastSection(True)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.cells.setAccessibleName(_("The table as it was read"))
        self.cells.setFont(font())
        self.cells.setTabKeyNavigation(False)
        progress = QProgressBar(textVisible=False, maximum=100)
        self._background.progressed.connect(lambda share: progress.setValue(round(100 * share)))
        self._background.ended.connect(progress.reset)
        self.open_button = button(_("Open"), self._open, "loud")
        self.open_button.setDefault(True)
        self._inputs = titled(holding(self._input_list), _("Inputs"))
        rows = list(self._rows.values())
        self._columns = holding(column(*rows[3:], self._inputs, gap=8))
        settings = scrolling(holding(column(*rows[:3], self._columns, STRETCH, gap=8, margin=2)))
        settings.setFixedWidth(px(210))
        views = row(settings, self.cells, self.figure, self.pictures, gap=12)
        for view in (1, 2, 3):
            views.setStretch(view, 1)
        messages = scrolling(holding(column(self.summary, self.message, STRETCH, gap=2)))
        messages.setFixedHeight(px(92))
        self.setLayout(
            column(
                views, progress, row(messages, button(_("Cancel"), self.reject), self.open_button), margin=12
            )
        )
        self.resize(QSize(px(980), px(590)).boundedTo(self.screen().availableSize()))

    def _read_with(self, option: str, value: str) -> None:
        self._options[option] = value or None
        if option != "decimal_mark":
            self._choice = tables.TableChoice()
        for control in (self.open_button, self._columns):  # until there is a table that they are about
            control.setEnabled(False)
        self.cells.setModel(None)
        self._background.start(partial(self._source, **self._options), self._show_table)

    def _show_table(self, table: Table) -> None:
        self._table = table
        self._columns.setEnabled(True)
        modes, is_wide = QHeaderView.ResizeMode, len(table.headings) > MOST_MEASURED
        self.cells.horizontalHeader().setSectionResizeMode(modes.Fixed if is_wide else modes.ResizeToContents)
        self.cells.setModel(CellsModel(table, self.cells))
        encodings = dict.fromkeys(filter(None, (*ENCODINGS, table.encoding)))
        self.sheet.offer((name, name) for name in table.sheets)
        self.encoding.offer((name, _encoding_title(name)) for name in encodings)
        for choice, chosen in ((self.sheet, table.sheet), (self.encoding, table.encoding)):
            choice.select(chosen)
            self._rows[choice].setVisible(chosen is not None)
        self.target.offer((heading, heading) for heading in table.headings)
        self.names.offer([("", _("no names")), *((heading, heading) for heading in table.headings)])
        empty(self._input_list)
        self.inputs = {}
        chosen_headings = {*(self._choice.inputs or ()), *(self._choice.targets or ()), self._choice.names}
        if not chosen_headings <= {*table.headings, None, ""}:
            self._choice = tables.TableChoice()
        self._choose()

    def _choose_target(self, heading: str) -> None:
        inputs = tuple(name for name in self._choice.inputs or () if name != heading)
        self._choose(targets=(heading,), inputs=inputs or None, positive=None, numeric_target=None)

    def _choose_inputs(self, _is_on: bool) -> None:
        inputs = tuple(name for name, box in self.inputs.items() if box.isChecked())
        self._choose(inputs=inputs, targets=(self.target.currentText(),))  # or the default target could move

    def _choose(self, **changes: Any) -> None:
        self._choice = choice = replace(self._choice, **changes)
        table = self._table
        self.open_button.setEnabled(False)
        self._background.start(lambda progress: choose(table, choice), self._show_reading)

    def _show_reading(self, reading: Reading) -> None:
        self.reading, points = reading, len(reading.data)
        self._show_choice(reading.choice)
        each = [("", _("each has its own output"))] if 2 < len(reading.data.classes) <= MAX_CLASSES else []
        self.positive.offer([*each, *((name, name) for name in reading.data.classes)])
        self.positive.select(reading.choice.positive or "")
        summary = ngettext("{count} point will be opened.", "{count} points will be opened.", points)
        target = _("The target is “{column}”.").format(column=", ".join(reading.choice.targets or ()))
        self.summary.setText(f"{summary.format(count=grouped(points))} {target}")
        self.message.setText("\n".join(map(say, reversed(reading.notes))))  # rows before columns
        self.figure.show_reading(None if reading.data.grid else reading)
        self.pictures.show_data(reading.data)
        self.open_button.setEnabled(True)

    @Slot(object)
    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, Problem):
            raise error
        self.reading = None
        self._show_choice(with_defaults(self._table, self._choice))
        self.message.setText(say(error))
        self.summary.clear()
        self.figure.show_reading(None)

    def _show_choice(self, choice: tables.TableChoice) -> None:
        (target,) = choice.targets or ()
        self.target.select(target)
        self.kind.select(choice.numeric_target)
        self.names.select(choice.names)
        self._rows[self.positive].setVisible(self.reading is not None and not choice.numeric_target)
        self._show_pixels(choice)
        if not (self.inputs or choice.picture_width):
            self.inputs = {
                heading: check_box(heading, self._choose_inputs) for heading in self._table.headings
            }
            for box in self.inputs.values():
                box.setMinimumWidth(1)
                self._input_list.addWidget(box)
        for heading, box in self.inputs.items():
            box.setVisible(heading != target)
            box.setChecked(heading in (choice.inputs or ()))

    def _show_pixels(self, choice: tables.TableChoice) -> None:
        count, has_pictures = len(choice.inputs or ()), bool(choice.picture_width)
        widths = [] if choice.numeric_target else widths_for(count)
        title = _("pictures of {width} × {height}")
        sizes = ((width, title.format(width=width, height=count // width)) for width in widths)
        self.pixels.offer([(0, _("separate numbers")), *sizes])
        self.pixels.select(choice.picture_width)
        self._rows[self.pixels].setVisible(bool(widths))
        self.pictures.setVisible(has_pictures and self.reading is not None)
        for part in (self.figure, self._inputs):
            part.setHidden(has_pictures)

    def _open(self) -> None:
        if self.reading is not None:
            try:
                self._take(self.reading)
            except Problem as problem:
                self._refuse(problem)
            else:
                self.accept()
