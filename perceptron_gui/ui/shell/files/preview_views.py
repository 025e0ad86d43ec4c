"""The cells of a table that is being opened, and the plot of its chosen columns."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import _, grouped
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.files.tables import Reading, Table
from perceptron_gui.learning.experiment import MAX_CLASSES
from perceptron_gui.learning.notation import titled_text
from perceptron_gui.ui.views.pixels.thumbnails import Thumbnails
from perceptron_gui.ui.widgets.canvas import Canvas, around
from perceptron_gui.ui.widgets.controls import row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.markers import draw_points
from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.table_model import ROOT, Index, Role


class CellsModel(QAbstractTableModel):
    def __init__(self, table: Table, parent: QObject) -> None:
        super().__init__(parent)
        self._table = table

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._table)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._table.headings)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self._table.cell(index.row(), index.column()) if role == Role.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        is_heading = orientation is Qt.Orientation.Horizontal
        return self._table.headings[section] if is_heading else str(self._table.row_numbers[section])


class _ReadingPlot(Canvas):
    spots: tuple[Floats, Floats] = (np.zeros(0), np.zeros(0))
    labels = np.zeros(0, np.intp)

    def paint_still(self, sketch: Sketch) -> None:
        draw_points(sketch, *self.spots, self.labels, np.zeros(len(self.labels), bool))


class ReadingFigure(Figure):
    def __init__(self) -> None:
        self.plot = _ReadingPlot(_("Plot of the first two columns"))
        super().__init__(_("Plot of the first two columns"), self.plot)

    def show_reading(self, reading: Reading | None) -> None:
        self.plot.labels, self.plot.spots, keys = np.zeros(0, np.intp), (np.zeros(0), np.zeros(0)), []
        if reading is not None:
            data = reading.data
            across, *up = (reading.inputs[0], *(reading.targets or reading.inputs[1:])[:1])
            x, y = data.values[:, across], data.values[:, up[0]] if up else np.zeros(len(data))
            self.plot.spots, self.plot.labels = (x, y), np.zeros(len(data), np.intp)
            if data.classes and reading.positive is None:
                self.plot.labels = data.labels
                keys = [Key("marker", label, name) for label, name in enumerate(data.classes)]
            elif data.classes:
                self.plot.labels = np.equal(data.labels, reading.positive or 0).astype(np.intp)
                rest = [name for label, name in enumerate(data.classes) if label != reading.positive]
                fires = _("{name} (fires)").format(name=reading.choice.positive)
                keys = [Key("marker", 1, fires), Key("marker", 0, ", ".join(rest[:MAX_CLASSES]))]
            self.plot.set_titles(data.columns[across], data.columns[up[0]] if up else None)
            self.plot.set_home(around(x, y))
        self.legend.set(keys)
        counts = np.bincount(self.plot.labels, minlength=len(keys))
        groups = [titled_text(key.text, grouped(int(counts[int(key.role)]))) for key in keys]
        self.plot.setAccessibleDescription(
            "; ".join([titled_text(_("Points"), grouped(len(self.plot.labels))), *groups])
        )
        self.plot.redraw_all()


class ReadingPictures(Figure):
    def __init__(self) -> None:
        self.thumbnails = Thumbnails(_("Examples"))
        super().__init__(_("Examples"), row(self.thumbnails, self.thumbnails.scroll_bar, gap=0))

    def show_data(self, data: Dataset) -> None:
        counts = map(grouped, np.bincount(data.labels, minlength=len(data.classes)).tolist())
        self.thumbnails.setAccessibleDescription("; ".join(map(titled_text, data.classes, counts)))
        self.thumbnails.set(
            data, np.arange(len(data)), lambda at: (data.classes[data.labels[at]], "muted", "rule")
        )
