"""Small controls, made the same way everywhere.

The mouse gives none of them the keyboard, so the playback keys keep working after a click. So each of them
takes what is being typed before it acts.
"""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QMainWindow,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from perceptron_gui.base.exact import Number
from perceptron_gui.notation.numerals import as_typed, typed
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.text import as_caption, as_tooltip, elided, line_height, paragraph, width_of
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, font, px

TAB_ONLY = Qt.FocusPolicy.TabFocus
STRETCH = None


def label(text: str = "", tone: str = "", size: int = BODY, bold: bool = False, wrap: bool = True) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setFont(font(size, bold))
    made.setProperty("tone", tone)
    return made


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def button(text: str, pressed: Callable[[], object], kind: str = "", picture: str = "") -> QPushButton:
    made = QPushButton(as_caption(f" {text}" if picture and text else text), autoDefault=False)
    made.setFocusPolicy(TAB_ONLY)
    made.setAccessibleName(text)
    made.setProperty("kind", kind)
    made.setFont(font(bold=kind in ("loud", "fold")))
    if picture:
        set_icon(made, picture, "on_accent" if kind == "loud" else "ink")
    made.clicked.connect(lambda: take_typed_text() and pressed())
    return made


def icon_button(picture: str, name: str, pressed: Callable[[], object]) -> QPushButton:
    made = button("", pressed, "quiet", picture)
    made.setAccessibleName(name)
    made.setToolTip(as_tooltip(name))
    return made


def set_icon(target: QPushButton, picture: str, role: str | int = "ink") -> None:
    drawn = icon(picture, role)
    target.setIcon(drawn)
    target.setIconSize(drawn.availableSizes()[0])


def check_box(text: str, toggled: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(as_caption(text))
    made.setFocusPolicy(TAB_ONLY)
    made.setAccessibleName(text)
    made.setFont(font())
    made.clicked.connect(lambda: _pass_on(made.isChecked(), toggled))
    return made


def _pass_on(value: Any, receiver: Callable[[Any], object]) -> None:
    """The value is read first, since taking the typed text may reset the control."""
    take_typed_text()
    receiver(value)


class DropDown(QComboBox):
    """A drop-down list of (value, text). A value of None is a heading."""

    def __init__(self, name: str, chosen: Callable[[Any], object], items: Iterable[tuple[Any, str]] = ()):
        super().__init__()
        self._items: list[tuple[Any, str]] = []
        self.setFont(font())
        self.setView(QListView(uniformItemSizes=True))
        self.setFocusPolicy(TAB_ONLY)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(32)
        self.activated.connect(lambda index: _pass_on(self._items[index][0], chosen))
        self.currentIndexChanged.connect(self._make_room)
        self.offer(items)

    @property
    def values(self) -> list[Any]:
        return [value for value, _ in self._items]

    def offer(self, items: Iterable[tuple[Any, str]]) -> None:
        items = list(items)
        if items == self._items:
            return
        self._items = items
        self.clear()
        self.addItems([text for _, text in items])
        model: Any = self.model()
        for index, value in enumerate(self.values):
            if value is None:
                model.item(index).setEnabled(False)

    def select(self, value: object) -> None:
        self.setCurrentIndex(self.values.index(value) if value in self.values else -1)

    def showPopup(self) -> None:
        take_typed_text()
        self.view().setMinimumWidth(
            round(max((width_of(text) for _, text in self._items[:200]), default=0)) + px(40)
        )
        super().showPopup()

    @property
    def _room(self) -> int:
        return self.width() - px(27)

    @property
    def is_wrapped(self) -> bool:
        """Whether its text needs two lines, and fits in them."""
        text = self.currentText()
        is_long = width_of(text, SMALL) > self._room > px(90)
        return is_long and paragraph(text, self._room, SMALL).height <= 2 * line_height(SMALL)

    def _make_room(self) -> None:
        self.setMinimumHeight(2 * line_height(SMALL) + px(6) if self.is_wrapped else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long name is set smaller, then in two lines. At last it ends in an ellipsis, not in half a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        text = self.currentText() or self.placeholderText()
        size = next((size for size in (BODY, SMALL) if width_of(text, size) <= self._room), SMALL - 1)
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            if self.is_wrapped:
                paragraph(text, self._room, SMALL).draw(painter, px(8), px(3))
                return
            option.currentText = elided(text, self._room, size)
            painter.setFont(font(size))
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a setting


class NumberField(QLineEdit):
    """Takes both decimal marks, and reports only what was typed, so no rounded value is ever written back.

    Whoever refuses the text says why, and gives the field the tone "warning".
    """

    left = Signal()
    keeps_keyboard = False  # after Enter. Such a field holds an answer, which no command hands in unfinished

    def __init__(self, name: str, entered: Callable[[str], object]) -> None:
        super().__init__()
        self._entered = entered
        self._settled = ""
        self.setFont(font())
        self.setAccessibleName(name)
        self.setMinimumWidth(px(40))
        self.returnPressed.connect(self.report)

    def text(self) -> str:
        return typed(super().text())

    def show_number(self, number: Number) -> None:
        self.show_text(as_typed(number))

    def show_text(self, text: str) -> None:
        self._settled = text
        is_being_typed_in = self.window().focusWidget() is self and self.isModified()
        if is_being_typed_in and not self.isReadOnly():
            return
        with QSignalBlocker(self):
            self.setText(text)
        self.setCursorPosition(0)
        set_tone(self, "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.show_text(self._settled)
        super().keyPressEvent(event)
        is_entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.keeps_keyboard
        if is_entered or event.key() == Qt.Key.Key_Escape:
            release_keyboard(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason):
            return  # the keyboard comes back, and the menu's command takes the text
        if not (self.keeps_keyboard and event.reason() is Qt.FocusReason.ActiveWindowFocusReason):
            self.report()
        self.left.emit()

    def report(self) -> bool:
        """Hands over what has been typed since the last time. False if that is refused."""
        if not self.isModified() or not self.isVisible():  # one that is being taken away has nobody to tell
            return True
        self.setModified(False)
        set_tone(self, "")
        self._entered(self.text())
        return bool(self.property("tone") != "warning")


def _table_edited_by(editor: QWidget) -> QAbstractItemView | None:
    viewport = editor.parentWidget()
    table = viewport.parentWidget() if viewport is not None else None
    return table if isinstance(table, QAbstractItemView) and table.viewport() is viewport else None


def open_editors() -> list[QWidget]:
    """The fields and table cells, in any window, whose text has not been handed over yet."""
    QApplication.inputMethod().commit()  # Japanese digits, say, that are still being composed
    # Not Qt's own pop-ups: PySide takes their children for deleted as soon as it lets go of them.
    windows = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow | QDialog))
    focused = dict.fromkeys(window.focusWidget() for window in windows)
    return [
        widget
        for widget in focused
        if widget is not None
        and widget.isVisible()
        and (
            _table_edited_by(widget) is not None
            or (isinstance(widget, NumberField) and widget.isModified() and not widget.keeps_keyboard)
        )
    ]


def take_typed_text() -> bool:
    """Does what Enter would do with the text that is being typed. False if a field refuses it."""
    is_taken = True
    for editor in open_editors():
        if (table := _table_edited_by(editor)) is not None:
            table.itemDelegate().commitData.emit(editor)
            table.itemDelegate().closeEditor.emit(editor)
        elif isinstance(editor, NumberField):
            is_taken &= editor.report()
    return is_taken


def release_keyboard(widget: QWidget) -> None:
    """Hands the keys back to the window, as a click on its background would."""
    window = widget.window()
    background = window.centralWidget() if isinstance(window, QMainWindow) else None
    background.setFocus() if background else widget.clearFocus()


Part = QWidget | QLayout | None


def row(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], gap: int, margin: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(px(gap))
    box.setContentsMargins(*[px(margin)] * 4)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def holding(layout: QLayout, background: str = "") -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    if background:
        fill(made, background)
    return made


def fill(widget: QWidget, background: str) -> None:
    palette = widget.palette()
    palette.setColor(widget.backgroundRole(), colour(background))
    widget.setPalette(palette)
    widget.setAutoFillBackground(True)


def put_away(widget: QWidget) -> None:
    """Hides it, without Qt passing its keyboard on to some button."""
    focused = QApplication.focusWidget()
    has_keyboard = focused is not None and (focused is widget or widget.isAncestorOf(focused))
    widget.hide()
    if has_keyboard:
        release_keyboard(widget)


def empty(layout: QLayout) -> None:
    """Takes everything out of a layout. Widgets die later, as one of them may be in mid-signal."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            put_away(widget)
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            empty(inner)


def rule() -> QWidget:
    made = QWidget()
    made.setFixedHeight(1)
    fill(made, "rule")
    return made


def scrolling(content: QWidget, sideways: bool = False) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
