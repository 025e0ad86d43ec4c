"""The points as a table to type in."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)
from shiboken6 import isValid

from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.notation import own_words
from perceptron_gui.notation.numerals import as_typed, typed
from perceptron_gui.session.edits import (
    Edit,
    changing_point,
    deleting_point,
    flipping_point,
    naming_point,
    presenting_point,
)
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.name_finder import NameFinder
from perceptron_gui.ui.views.point_edits import add_point, edit_selected
from perceptron_gui.ui.widgets.controls import STRETCH, TAB_ONLY, button, column, icon_button, row
from perceptron_gui.ui.widgets.table_model import ROOT, Index, Role
from perceptron_gui.ui.widgets.text import LEFT, RIGHT, as_tooltip, line_height
from perceptron_gui.ui.widgets.theme import BODY, font, px

WIDEST_COLUMN = 260


def _layout_of(data: Dataset) -> object:
    return data.values.shape, data.lineage, bool(data.names)


class PointsModel(QAbstractTableModel):
    """The columns of the data, then the class, then the name if points have one."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.points = session.experiment.data

    def take(self, frame: Frame) -> None:
        data = frame.experiment.data
        if data is self.points:
            return
        if len(data) and _layout_of(data) == _layout_of(self.points):
            self.points = data
            self.dataChanged.emit(self.index(0, 0), self.index(len(data) - 1, self.columnCount() - 1))
        else:
            self.beginResetModel()
            self.points = data
            self.endResetModel()

    @property
    def class_names(self) -> list[str]:
        return [own_words(self.points, name) for name in self.points.classes]

    def is_class(self, index: Index) -> bool:
        return bool(self.points.classes) and index.column() == len(self.points.columns)

    @property
    def name_column(self) -> int:
        return len(self.points.columns) + bool(self.points.classes)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.points)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.name_column + bool(self.points.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole:
            return as_tooltip(self.headerData(section, orientation))
        if role != Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Horizontal and section == self.name_column:
            return self.points.name_heading or _("name")
        if orientation is Qt.Orientation.Horizontal:
            return own_words(self.points, (*self.points.columns, self.points.target)[section])
        return (
            _("{number} (test)").format(number=section + 1)
            if section in self.points.test_rows
            else str(section + 1)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return LEFT if index.column() == self.name_column else RIGHT
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        if index.column() == self.name_column:
            return own_words(self.points, self.points.names[index.row()])
        if self.is_class(index):
            return own_words(self.points, self.points.classes[self.points.labels[index.row()]])
        return as_typed(self.points.cell(index.row(), index.column()))

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value == self.data(index):
            return False
        self._session.attempt(lambda: self._session.edit(self._edit_for(index, value)))
        return True

    def _edit_for(self, index: Index, text: str) -> Edit:
        if index.column() == self.name_column:
            return naming_point(self.points, index.row(), text.strip())
        if self.is_class(index):
            return changing_point(self.points, index.row(), {}, self.class_names.index(text))
        return changing_point(self.points, index.row(), {index.column(): parse_number(typed(text))})


class _CellEditors(QStyledItemDelegate):
    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Qt takes Enter a moment later, when an earlier edit may have reset the table."""
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.type() is QEvent.Type.KeyPress and isinstance(editor, QLineEdit):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)
            return True
        return super().eventFilter(editor, event)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not (isinstance(editor, QLineEdit) and editor.isModified()):  # an earlier edit may land meanwhile
            super().setEditorData(editor, index)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        if isinstance(model, PointsModel) and model.is_class(index):
            chooser = QComboBox(parent)
            chooser.addItems(model.class_names)
            chooser.activated.connect(lambda: self.commitData.emit(chooser))
            return chooser
        return super().createEditor(parent, option, index)


class PointsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.model = PointsModel(session, self)
        self._headings: list[str] = []
        self.model.modelReset.connect(self._headings.clear)
        self.table = table = QTableView()
        table.setAccessibleName(_("Table of points"))
        table.setFont(font())
        table.setFocusPolicy(TAB_ONLY)
        table.setTabKeyNavigation(False)
        table.setModel(self.model)
        table.setItemDelegate(_CellEditors(table))
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setEditTriggers(table.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(line_height(BODY) + px(8))
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        table.horizontalHeader().setStretchLastSection(True)
        table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self._present = button(
            _("Present"), partial(edit_selected, session, presenting_point), "quiet", "step"
        )
        self._flip = icon_button(
            "flip", _("Flip the point's class"), partial(edit_selected, session, flipping_point)
        )
        self._delete = icon_button(
            "erase", _("Delete the point"), partial(edit_selected, session, deleting_point)
        )
        self.finder = NameFinder(session)
        add = button(_("Add a point"), self._add, "quiet", "plus")
        self.setLayout(
            column(
                table, row(add, STRETCH, self.finder, self._present, self._flip, self._delete, gap=0), gap=2
            )
        )
        follow(session, self, self._show, lambda frame: (frame.experiment, frame.pointer.row))

    def _show(self, frame: Frame) -> None:
        self.model.take(frame)
        self._put_names_first()
        self._fit_columns()
        self.finder.setVisible(bool(self.model.points.names))
        selected, current = frame.pointer.row, self.table.currentIndex()
        for control in (self._present, self._flip, self._delete):
            control.setEnabled(selected is not None)
        self._present.setVisible(frame.experiment.order is Order.PICKED)
        self._flip.setVisible(frame.experiment.classifies)
        if selected is not None and selected != current.row():
            self.table.setCurrentIndex(self.model.index(selected, max(current.column(), 0)))

    def _fit_columns(self) -> None:
        """Each is as wide as its heading, and the table scrolls sideways rather than cut one."""
        header, sections = self.table.horizontalHeader(), range(self.model.columnCount())
        headings = [self.model.headerData(section, Qt.Orientation.Horizontal) for section in sections]
        if headings != self._headings:
            self._headings[:] = headings
            for section in sections:
                least = px(64 if section < len(self.model.points.columns) else 96)
                header.resizeSection(
                    section, min(max(header.sectionSizeHint(section), least), px(WIDEST_COLUMN))
                )

    def _put_names_first(self) -> None:
        header, names = self.table.horizontalHeader(), self.model.name_column
        for place, section in enumerate(sorted(range(header.count()), key=lambda section: section != names)):
            header.moveSection(header.visualIndex(section), place)

    def _row_chosen(self, current: QModelIndex) -> None:
        if current.isValid() and current.row() != self._session.pointer.row:
            self._session.select(current.row())

    def _add(self) -> None:
        add_point(self._session, {}, then=self._edit_last)

    def _edit_last(self) -> None:
        if isValid(self):  # the panels may have been rebuilt in the meantime
            first_cell = self.model.index(self.model.rowCount() - 1, 0)
            self.table.setCurrentIndex(first_cell)
            self.table.edit(first_cell)
