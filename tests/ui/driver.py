"""Uses the window as a person would: with keys, clicks and drags."""

import time
import warnings

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QWidget

from perceptron_gui.files.catalogue import FIRST
from perceptron_gui.files.document import Document
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.playback.background import Background
from perceptron_gui.playback.player import Activity
from perceptron_gui.session.edits import opening
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.ui.shell.window import MainWindow
from perceptron_gui.ui.widgets.controls import DropDown
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import Look, colour, look

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, folder, size=(1280, 800)):
        self.folder = folder
        preferences = Preferences(folder)
        preferences.set("language", preferences.get("language", "en"))
        self.window = MainWindow(builtin_document(FIRST), preferences)
        self.window.resize(*size)
        self.window.rebuild()
        self.window.show()
        self.activate()
        self.session, self.player = self.window.session, self.window.session.player
        self.settle()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    def dispose(self):
        self.window.shut_down()
        self.window.recovery.close()
        self.window.hide()
        vars(look).update(vars(Look()))
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def frame(self):
        return self.session.frame

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def plot(self):
        return self.workspace.stage.pictures.figure.plot

    @property
    def working(self):
        return self.find("The iteration, worked out")

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.0005)

    def settle(self):
        """Until no thread has anything left to do, and the screen shows it."""
        self.wait_until(
            lambda: (
                self.player.activity is self.frame.activity is Activity.IDLE
                and self.frame.document.position == self.player.destination
                and not any(work.busy for work in self.window.findChildren(Background))
                and not self.session.saves.busy
            )
        )
        QApplication.processEvents()

    def wait_for_the_model_thread(self):
        """Until all that it had left to report has been heard."""
        self.wait_until(lambda: not self.player._burst_under_way)
        self.settle()

    def wait_for_safety_copy(self):
        net = self.window.recovery
        self.wait_until(lambda: not (net._timer.isActive() or net.background.busy))

    def finish_gliding(self):
        self.wait_until(lambda: self.plot.scene.weights == self.frame.weights)

    def tap(self, keys):
        combination = QKeySequence(keys)[0]
        QTest.keyClick(
            QApplication.focusWidget() or self.window, combination.key(), combination.keyboardModifiers()
        )

    def press(self, *keys):
        for each in keys:
            self.tap(each)
            self.settle()

    def load(self, experiment):
        self.session.edit(opening(Document((experiment,)).as_given()))
        self.settle()

    def find(self, name, kind=QWidget):
        """The visible control that a screen reader would call `name`."""
        found = [w for w in self.window.findChildren(kind) if w.accessibleName() == name and w.isVisible()]
        assert found, f"nothing on screen is called {name!r}"
        return found[0]

    def click(self, name):
        button = self.find(name, QAbstractButton)
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def choose(self, name, value):
        choice = self.find(name, DropDown)
        choice.setCurrentIndex(choice.values.index(value))
        choice.activated.emit(choice.currentIndex())
        self.settle()

    def pick(self, key):
        self.choose("Data set", key)

    def type(self, name, text):
        self.begin_typing(name, text)
        self.press("Return")

    def begin_typing(self, name, text):
        field = self.find(name, QLineEdit)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text) if text.isascii() else field.insert(text)  # QTest has only ASCII keys
        return field

    def open_cell(self, row, column):
        """Returns the editor of that cell in the table of points."""
        self.session.view(tab="points")
        self.settle()
        table = self.find("Table of points")
        table.setCurrentIndex(table.model().index(row, column))
        table.edit(table.currentIndex())
        return QApplication.focusWidget()

    def trigger(self, command):
        self.window.menus.actions[command].trigger()
        self.settle()

    def click_at(self, spot, plot=None, button=LEFT):
        plot = plot or self.plot
        QTest.mouseClick(plot.view.viewport(), button, PLAIN, plot.pixel_in_view(spot).toPoint())
        self.settle()

    def drag(self, start, end, plot=None):
        plot = plot or self.plot
        viewport = plot.view.viewport()
        first, last = plot.pixel_in_view(start).toPoint(), plot.pixel_in_view(end).toPoint()
        QTest.mousePress(viewport, LEFT, PLAIN, first)
        for share in (0.3, 0.6, 1):
            QTest.qWait(12)  # pyqtgraph drops mouse moves that come faster
            QTest.mouseMove(viewport, first + (last - first) * share)
        QTest.mouseRelease(viewport, LEFT, PLAIN, last)
        self.settle()

    def drop(self, content):
        for kind in (QDragEnterEvent, QDropEvent):
            with warnings.catch_warnings(
                action="ignore", category=DeprecationWarning
            ):  # Qt 6.10 needs a QPoint
                event = kind(QPoint(9, 9), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
            QApplication.sendEvent(self.window, event)

    def pixel(self, spot, plot=None):
        plot = plot or self.plot
        picture = plot.view.viewport().grab().toImage()
        return picture.pixelColor((plot.pixel_in_view(spot) * picture.devicePixelRatio()).toPoint())

    def is_ink(self, spot, plot=None):
        return self.pixel(spot, plot).lightness() < 110

    def shows_both_classes(self):
        picture = self.plot.view.viewport().grab().toImage()
        return {colour(0).rgb(), colour(1).rgb()} <= set(
            np.unique(np.frombuffer(picture.constBits(), np.uint32))
        )

    def words(self):
        """All plain text on screen."""
        texts = [label.text() for label in self.window.findChildren(QLabel) if label.isVisible()]
        return "\n".join(texts + [text.text for text in self.window.findChildren(Text) if text.isVisible()])
