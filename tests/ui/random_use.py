"""Uses the window at random: any control, any command, any gesture, at any moment of a run."""

import random

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QSlider, QTableView

from perceptron_gui.base.exact import exact
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.models.registry import model_of
from perceptron_gui.notation.emphasis import emphasising
from perceptron_gui.notation.numerals import all_digits
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.ui.settings.data import OPEN
from perceptron_gui.ui.views.panels.iterations import IterationsPanel
from perceptron_gui.ui.views.panels.status import title_of
from perceptron_gui.ui.views.panels.timeline import Timeline
from perceptron_gui.ui.views.panels.working import WorkingPanel
from perceptron_gui.ui.views.pixels.board import Board
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import DropDown, NumberField
from perceptron_gui.ui.widgets.painted import Painted
from tests.ui.driver import LEFT, PLAIN

KEYS = ["Right"] * 4 + [
    "Left",
    "Space",
    "Space",
    "Home",
    "N",
    "E",
    "End",
    "PgDown",
    "PgDown",
    "PgUp",
    "Down",
    "Up",
    "B",
    "Ctrl+Z",
    "Ctrl+Y",
]
TYPED = ["0", "1", "2", "3", "7", "30", "-1", "0.1", "0,5", "1/3", "1e-9", "1e9", "1e300", "", "abc", "x^3-x"]
TYPED += ["1,250", "1.250", "2 000"]
ASKING = {
    "open",
    "save",
    "save-as",
    "animation",
    "iterations",
    "predictions",
    "quit",
    "note",
    "forget",
    "launcher",
}
ASKING |= {
    "worksheets",
    "figure",
    "gallery",
    "hand-in",
    "marks",
    "editor",
    "paste",
    "folder",
    "test-file",
    "answers",
}  # these wait for an answer, or reach outside the test's folder
SLOW = ("language", "theme", "larger", "smaller", "usual", "projector", "keys", "about", "copy")
LONGEST_REPLAY = 3000


def contents(document):
    """The work as plain values. A data set equals only itself, and a float stands for its shortest decimal."""
    experiments = [
        vars(each)
        | {
            "data": vars(each.data) | {"lineage": None, "is_edited": None, "serials": None}
        }  # these tell where it came from
        | {"rate": exact(each.rate), "start": [*map(exact, each.start)], "resume": [*map(exact, each.resume)]}
        for each in document.experiments
    ]
    view = document.slopes, document.zoom, document.case, document.revealed, document.answers
    return experiments, document.selected, document.position, document.note, view


class RandomUser:
    def __init__(self, lab, seed):
        self.lab, self.random = lab, random.Random(seed)
        self._fresh = (None, None)
        self.replays = self.saves = 0
        self._habits = {
            self.press_key: 30,
            self.click_button: 16,
            self.choose: 12,
            self.command: 12,
            self.gesture: 14,
            self.type: 6,
            self.wait: 4,
            self.save_what_is_typed: 3,
            self.pick: 2,
            self.draw: 3,
            self.turn_to_lesson: 0.7,
            self.file: 0.5,
            self.resize: 0.3,
        }

    def act(self):
        self.random.choices(list(self._habits), list(self._habits.values()))[0]()
        self.lab.wait_until(lambda: True)
        for dialog in self.lab.window.findChildren(
            QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly
        ):
            dialog.close()
            self.lab.activate()

    def check(self):
        """What is shown equals a fresh replay of the experiment."""
        frame = self.lab.frame
        document = frame.document
        headline = self.lab.workspace.stage.status.headline  # a lesson's page may hide it
        assert not headline.isVisible() or headline.text == title_of(frame)
        assert not self.lab.plot.isVisible() or self.lab.plot.scene.frame is frame
        if self._fresh[0] is not frame.model:
            self._fresh = (frame.model, document.trainers())
        trainers = self._fresh[1]
        runs = trainers.reach(min(frame.position, trainers.length + LONGEST_REPLAY)).runs
        if runs.length < frame.position:  # a long run is caught up with over the next actions
            return
        self.replays += 1
        step = runs[document.selected].history.step(frame.step.number)
        assert (step.before, step.after, step.updates) == (
            frame.step.before,
            frame.step.after,
            frame.step.updates,
        )
        with all_digits(frame.pointer.wants_all_digits), emphasising(frame.pointer.pixel):
            explanation = model_of(frame.experiment).explain(step, frame.parameters[0], frame.pointer.row)
        phases = explanation.phases[: frame.revealed]
        for panel in self._visible(WorkingPanel) if frame.model.has_line or not frame.is_fast else ():
            assert panel.lines == [line for phase in phases for line in phase.lines]

    def _visible(self, kind):
        return [
            widget
            for widget in self.lab.workspace.findChildren(kind)
            if widget.isVisible() and widget.isEnabled()
        ]

    def _any(self, *kinds):
        found = [widget for kind in kinds for widget in self._visible(kind)]
        return self.random.choice(found) if found else None

    def _spot_in(self, widget):
        return QPoint(
            self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1))
        )

    def press_key(self):
        self.lab.tap(self.random.choice(KEYS))

    def click_button(self):
        button = self._any(QAbstractButton)
        if button is not None and not (hasattr(button, "menu") and button.menu()):
            button.click()

    def choose(self):
        if (choice := self._any(DropDown)) is not None:
            usable = [at for at, value in enumerate(choice.values) if value not in (None, OPEN)]
            choice.setCurrentIndex(self.random.choice(usable))
            choice.activated.emit(choice.currentIndex())

    def command(self):
        key, action = self.random.choice(list(self.lab.window.menus.actions.items()))
        if (
            key not in ASKING
            and action.isVisible()
            and (not key.startswith(SLOW) or self.random.random() < 0.15)
        ):
            action.trigger()

    def type(self):
        if (field := self._begin_typing()) is not None and self.random.random() < 0.7:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _begin_typing(self):
        """In a field or a cell, which is returned."""
        field = self._any(NumberField, QTableView, QTableView)
        if isinstance(field, QTableView):
            table, rows = field, field.model().rowCount()
            if rows == 0:
                return None
            table.setFocus()
            table.setCurrentIndex(table.model().index(self.random.randrange(rows), 0))
            QTest.keyClick(table, Qt.Key.Key_F2)
            field = table.indexWidget(table.currentIndex())
        if field is not None:
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(TYPED))
        return field

    def save_what_is_typed(self):
        """What was on screen is what reopens, even if nobody pressed Enter."""
        lab, path = self.lab, self.lab.folder / f"typed-{self.saves}.perceptron"
        self._stand_still()
        lab.window.saver.save_to(path)
        self._stand_still()
        field = self._begin_typing()
        is_answer = getattr(field, "keeps_keyboard", False)
        lab.window.menus.actions["save"].trigger()
        self._stand_still()
        if lab.session.notice is not None and lab.session.notice.tone == "warning":
            return  # the text was refused, and the screen says so
        if field is not None and QApplication.focusWidget() is field and not is_answer:
            lab.tap("Return")  # which must have nothing left to do
            self._stand_still()
        np.testing.assert_equal(contents(open_document(path)), contents(lab.session.document))
        self.saves += 1

    def _stand_still(self):
        """A pause in the middle of an edit's replay would itself change the position."""
        self.lab.wait_until(lambda: self.lab.player.activity is not Activity.RESTORING)
        self.lab.session.move(Player.pause)
        self.lab.settle()

    def gesture(self):
        target = self._any(Canvas, Canvas, Canvas, Timeline, IterationsPanel, QSlider, Painted)
        widget = (
            target.view.viewport()
            if isinstance(target, Canvas)
            else getattr(target, "viewport", lambda: target)()
        )
        start, end, kind = self._spot_in(widget), self._spot_in(widget), self.random.random()
        scene = getattr(target, "scene", None)
        if scene is not None and len(scene.plane.x) and self.random.random() < 0.5:
            start = target.pixel_in_view(scene.spot(self.random.randrange(len(scene.plane.x)))).toPoint()
        if kind < 0.1:
            turn = (QPoint(), QPoint(0, self.random.choice([-600, 600])), Qt.MouseButton.NoButton, PLAIN)
            QApplication.sendEvent(
                widget,
                QWheelEvent(QPointF(start), QPointF(start), *turn, Qt.ScrollPhase.NoScrollPhase, False),
            )
        elif kind < 0.6:
            QTest.mouseClick(widget, LEFT if kind < 0.5 else Qt.MouseButton.RightButton, PLAIN, start)
        else:
            QTest.mousePress(widget, LEFT, PLAIN, start)
            QTest.mouseMove(widget, (start + end) / 2)
            QTest.mouseMove(widget, end)
            QTest.mouseRelease(widget, LEFT, PLAIN, end)

    def draw(self):
        if (board := self._any(Board)) is None:
            return
        if board.pad.tile is None:
            self.lab.tap("T")
            return
        box = board.pad.tile.box
        first, *others = (
            QPointF(
                self.random.uniform(box.left(), box.right()), self.random.uniform(box.top(), box.bottom())
            ).toPoint()
            for _ in range(4)
        )
        QTest.mousePress(board, LEFT, PLAIN, first)
        for spot in others:
            QTest.mouseMove(board, spot)
        QTest.mouseRelease(board, LEFT, PLAIN, others[-1])

    def wait(self):
        QTest.qWait(self.random.choice([2, 10, 30]))

    def pick(self):
        self.lab.session.attempt(lambda: self.lab.window.opener.pick(self.random.choice(list(catalogue()))))

    def turn_to_lesson(self):
        lesson = self.random.choice(builtin_lessons())
        bookmark = Bookmark(lesson, self.random.randrange(len(lesson.pages)))
        self.lab.session.attempt(lambda: self.lab.window.guide.turn_to(bookmark))

    def file(self):
        window, path = self.lab.window, self.lab.folder / "work.perceptron"
        exporter = window.exporter
        self.random.choice(
            [
                lambda: window.saver.save_to(path),
                lambda: window.saver.save_to(path),
                lambda: window.opener.open_file(path),
                lambda: window.opener.open_file(path),
                lambda: exporter.picture(self.random.choice(exporter.pictures()), path.with_suffix(".svg")),
                lambda: exporter.iterations(path.with_suffix(".csv")),
                lambda: exporter.points(path.with_suffix(".csv")),
                lambda: exporter.animation(path.with_suffix(".gif")),
            ]
        )()
        window.recovery.delete_set_aside()

    def resize(self):
        self.lab.window.resize(self.random.randrange(900, 1500), self.random.randrange(600, 900))
