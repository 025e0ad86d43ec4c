"""Finds what someone without a mouse, or with a screen reader, could not use."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTextEdit,
    QWidget,
)

from perceptron_gui.ui.widgets.figure import pictures_in

CONTROLS = (
    QAbstractButton | QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit
) | (QPlainTextEdit | QTextEdit)


def _is_part_of_a_table(widget):
    parent = widget.parentWidget()
    return parent is not None and (isinstance(parent, QAbstractItemView) or _is_part_of_a_table(parent))


def controls_in(window):
    """Qt's own kinds, and whatever else takes the keyboard."""
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and each.window() is window
        and (isinstance(each, CONTROLS) or each.focusPolicy().value & Qt.FocusPolicy.TabFocus.value)
        and not (isinstance(each, QScrollBar) or _is_part_of_a_table(each) or each.focusProxy())
    ]


def name_of(control):
    labels = (each.text() for each in control.window().findChildren(QLabel) if each.buddy() is control)
    own = control.text() if isinstance(control, QAbstractButton | QLabel) else ""
    return (control.accessibleName() or own or next(labels, "")).strip()


def tab_round(window):
    """Where the real key leads, until it has been round once."""
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QApplication.processEvents()
    assert QApplication.activeWindow() is window
    stops = []
    while True:
        QTest.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        if QApplication.focusWidget() in stops:
            return stops
        stops.append(QApplication.focusWidget())


def _called(widget):
    return f"{type(widget).__name__} {name_of(widget)!r} in {type(widget.parentWidget()).__name__}"


def faults_in(window):
    controls, pictures, stops = controls_in(window), pictures_in(window), tab_round(window)
    wanted = [each for each in dict.fromkeys([*controls, *pictures]) if each.isVisible()]
    return [
        *(f"no name: {_called(each)}" for each in wanted if not name_of(each)),
        *(f"no Tab: {_called(each)}" for each in wanted if each.isEnabled() and each not in stops),
        *(f"no description: {_called(each)}" for each in pictures if not each.accessibleDescription()),
    ]
