"""The points as a table to type in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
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

from perceptron_gui.learning.dataset import Dataset
from perceptron_gui.learning.exact import parse_number
from perceptron_gui.learning.experiment import Order
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import own_words
from perceptron_gui.teaching.numerals import as_typed, typed
from perceptron_gui.ui.controls import STRETCH, TAB_ONLY, button, column, icon_button, row
from perceptron_gui.ui.editing import delete_point, flip_point, present, put_point, rename_point
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.panels.name_finder import NameFinder
from perceptron_gui.ui.session import Session
from perceptron_gui.ui.text import LEFT, RIGHT, line_height
from perceptron_gui.ui.theme import BODY, font, px

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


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
        session, number = self._session, index.row()
        if value == self.data(index):
            return False
        if index.column() == self.name_column:
            session.attempt(lambda: rename_point(session, number, value.strip()))
        elif self.is_class(index):
            session.attempt(lambda: put_point(session, number, {}, self.class_names.index(value)))
        else:
            session.attempt(lambda: put_point(session, number, {index.column(): parse_number(typed(value))}))
        return True


class _CellEditors(QStyledItemDelegate):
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
        table.horizontalHeader().setMinimumSectionSize(px(64))
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.selectionModel().currentRowChanged.connect(self._row_chosen)
        self._present = button(_("Present"), self._on_selected(present), "quiet", "step")
        self._flip = icon_button("flip", _("Flip the point's class"), self._on_selected(flip_point))
        self._delete = icon_button("erase", _("Delete the point"), self._on_selected(delete_point))
        self.finder = NameFinder(session)
        add = button(_("Add a point"), self._add, "quiet", "plus")
        self.setLayout(
            column(
                table, row(add, STRETCH, self.finder, self._present, self._flip, self._delete, gap=0), gap=2
            )
        )
        session.follow(self, self._show, lambda frame: (frame.experiment, frame.pointer.row))

    def _on_selected(self, edit: Callable[[Session, int], None]) -> Callable[[], None]:
        return lambda: self._session.attempt(lambda: edit(self._session, self._session.pointer.row or 0))

    def _show(self, frame: Frame) -> None:
        self.model.take(frame)
        self._put_names_first()
        self.finder.setVisible(bool(self.model.points.names))
        selected, current = frame.pointer.row, self.table.currentIndex()
        for control in (self._present, self._flip, self._delete):
            control.setEnabled(selected is not None)
        self._present.setVisible(frame.experiment.order is Order.PICKED)
        self._flip.setVisible(frame.experiment.classifies)
        if selected is not None and selected != current.row():
            self.table.setCurrentIndex(self.model.index(selected, max(current.column(), 0)))

    def _put_names_first(self) -> None:
        header, names = self.table.horizontalHeader(), self.model.name_column
        for place, section in enumerate(sorted(range(header.count()), key=lambda section: section != names)):
            header.moveSection(header.visualIndex(section), place)

    def _row_chosen(self, current: QModelIndex) -> None:
        if current.isValid() and current.row() != self._session.pointer.row:
            self._session.point_at(row=current.row(), probe=None)

    def _add(self) -> None:
        self._session.attempt(lambda: put_point(self._session, None, {}, then=self._edit_last))

    def _edit_last(self) -> None:
        if isValid(self):  # the panels may have been rebuilt in the meantime
            first_cell = self.model.index(self.model.rowCount() - 1, 0)
            self.table.setCurrentIndex(first_cell)
            self.table.edit(first_cell)
