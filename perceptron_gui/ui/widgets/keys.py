"""Who gets a key press: the playback keys win, except where a control really needs them."""

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from perceptron_gui.ui.widgets.controls import release_keyboard
from perceptron_gui.ui.widgets.theme import look

Key = Qt.Key
_ARROWS = {Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End}
_NEEDED: dict[type[QWidget], set[Qt.Key]] = {
    QAbstractButton: {Key.Key_Space},
    QComboBox: {Key.Key_Space},
    QAbstractSlider: _ARROWS,
    QAbstractScrollArea: _ARROWS,
}
# The same keys on a Russian keyboard. On macOS, Qt looks for the Latin letter only while ⌘ is held.
_LATIN = dict(zip(map(ord, "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬЮ"), "QWERTYUIOPASDFGHJKLZXCVBNM.", strict=True))


def take_arrow_keys(widget: QWidget, is_on: bool = True) -> None:
    """For a widget of our own that the arrow keys work, once Tab has reached it."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setProperty("arrows", is_on)


def arrow_of(event: QKeyEvent) -> tuple[int, int]:
    """How far to the right and down. Any other key gives (0, 0)."""
    key = event.key()
    return (key == Key.Key_Right) - (key == Key.Key_Left), (key == Key.Key_Down) - (key == Key.Key_Up)


def _needs(widget: QObject, key: int) -> bool:
    needed = (keys for kind, keys in _NEEDED.items() if isinstance(widget, kind))
    return key in (_ARROWS if widget.property("arrows") else next(needed, ()))


def _is_from_clicker(field: QLineEdit | QPlainTextEdit, key: int) -> bool:
    """On the projector, the arrows belong to a field only while something is being typed in it."""
    if key in (Key.Key_PageUp, Key.Key_PageDown):
        return True
    if not look.is_projected or not isinstance(field, QLineEdit):
        return False
    return key in (Key.Key_Up, Key.Key_Down) or (
        key in (Key.Key_Left, Key.Key_Right) and not field.isModified()
    )


class KeyRouter(QObject):
    """Watches whichever widget has the keyboard."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._reached_by_tab = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @Slot(QWidget, QWidget)
    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and new.window() is self._window:
            new.installEventFilter(self)
            self._window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind is QEvent.Type.MouseButtonPress:
            self._reached_by_tab = False
        elif kind is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and watched.isWidgetType():
            return self._settle(watched, event)
        elif kind is QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and watched is self._window:
            self._press_as_latin(event)
        return False

    def _press_as_latin(self, event: QKeyEvent) -> None:
        """For a key that no shortcut and no control has taken."""
        if event.key() in _LATIN and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            for action in self._window.actions():
                if QKeySequence(_LATIN[event.key()]) in action.shortcuts():
                    action.trigger()

    def _settle(self, widget: QObject, event: QKeyEvent) -> bool:
        key = event.key()
        if key in (Key.Key_Tab, Key.Key_Backtab):
            self._reached_by_tab = True
        elif isinstance(widget, QLineEdit | QPlainTextEdit):
            if _is_from_clicker(widget, key):
                release_keyboard(widget)  # what was typed counts, and then the key does its job
                return True
            if key == Key.Key_Escape:
                event.accept()
                return True
        elif self._reached_by_tab and _needs(widget, key):
            event.accept()
            return True
        return False
