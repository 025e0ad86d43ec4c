"""Uses the window at random: any control, any command, any gesture, at any moment of a run."""

import random
from collections import Counter, deque
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QSplitterHandle,
    QTabBar,
    QTableView,
)

from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.files.homework.class_table import mark_folder
from perceptron_gui.files.homework.work import open_work
from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edits import revising
from perceptron_gui.ui.lessons.asking import Asking
from perceptron_gui.ui.lessons.editor import LessonEditor
from perceptron_gui.ui.views.panels.iterations import IterationsPanel
from perceptron_gui.ui.views.panels.timeline import Timeline
from perceptron_gui.ui.views.panels.view_table import stage_of
from perceptron_gui.ui.views.pixels.board import Board
from perceptron_gui.ui.views.weight_slider import WeightSlider
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import DropDown, NumberField, take_typed_text
from perceptron_gui.ui.widgets.painted import Painted
from tests.ui.driver import LEFT, PLAIN
from tests.ui.random_files import TABLES, WORDS, OwnFiles
from tests.ui.reopening import assert_same

KEYS = [
    *["Right"] * 4,
    *["Space", "PgDown", "Tab"] * 2,
    "Left",
    "Home",
    "N",
    "E",
    "End",
    "PgUp",
    "Down",
    "Up",
]
KEYS += ["B", "Ctrl+Z", "Ctrl+Y", "Return", "Esc"]
TYPED = ["0", "1", "2", "3", "7", "30", "-1", "0.1", "0,5", "1/3", "1e-9", "1e9", "1e300", "", "abc", "x^3-x"]
TYPED += ["1,250", "1.250", "2 000"]
LEFT_OUT = {"quit", "launcher"}  # these end the test, or reach outside its folder
# Of the commands that take long, only some are carried out.
SLOW = ("language", "theme", "larger", "smaller", "usual", "projector", "keys", "about", "copy", "glossary")
SLOW += ("animation", "iterations", "worksheets", "gallery", "figure")
RULES = [
    {"model": "multiclass"},
    {"model": "multiclass", "keep": "average"},
    {"model": "hebb"},
    {"model": "perceptron", "keep": "best"},
    {"model": "perceptron", "keep": "average"},
    {"model": "perceptron", "margin": "1"},
    {"model": "perceptron", "batch": "all"},
    {"model": "adaline", "loss": "half-mean", "l2": "0.1"},
    {"model": "logistic", "l1": "0.01"},
    {"model": "network", "hidden": [3]},
    {"rescale": True},
]
DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class RandomUser:
    def __init__(self, lab, seed, monkeypatch):
        self.lab, self.random = lab, random.Random(seed)
        self.files = OwnFiles(lab.folder, self.random, monkeypatch)
        lab.window.preferences.set("folder", str(self.files.folder))
        (lab.folder / "typed").mkdir()
        self.reached = Counter()
        self.trail = deque(maxlen=30)  # threads make each run another, so a failure must tell what led to it
        self._turns = {}
        self._in_dialog = {
            self.click_button: 6,
            self.choose: 4,
            self.type: 2,
            self.write: 2,
            self.gesture: 1,
            self.wait: 1,
            self.leave_dialog: 3,
        }
        self._in_window = {
            self.press_key: 28,
            self.click_button: 16,
            self.choose: 11,
            self.command: 14,
            self.gesture: 14,
            self.type: 6,
            self.write: 2,
            self.hover: 3,
            self.slide: 2,
            self.wait: 3,
            self.save_what_is_typed: 1.5,
            self.pick: 2,
            self.pin: 0.5,
            self.open_dialog: 0.4,
            self.change_rule: 2,
            self.draw: 3,
            self.answer: 3,
            self.choose_from_menu: 1,
            self.drag_border: 1,
            self.turn_to_lesson: 1,
            self.hand_in: 0.5,
            self.edit_lesson: 1,
            self.open_own: 0.7,
            self.file: 0.5,
            self.resize: 0.3,
        }

    def act(self):
        """Returns the habit that it has followed."""
        habits = self._in_window if self._place is self.lab.window else self._in_dialog
        [habit] = self.random.choices(list(habits), list(habits.values()))
        frame = self.lab.frame
        self.trail.append(
            f"\n{frame.experiment.data.name} {frame.position} {frame.activity.name}: {habit.__name__}"
        )
        habit()
        self.lab.wait_until(lambda: True)
        if self._place is self.lab.window and not self.lab.window.isActiveWindow():
            self.lab.activate()
        self.reached.update(self._on_screen())
        return habit

    def _on_screen(self):
        frame, place = self.lab.frame, self._place
        experiment, document = frame.experiment, frame.document
        yield from (type(place).__name__, f"picture {stage_of(frame).key}", *document.switches.modes)
        if frame.step.number:
            yield from (frame.model.rule_module.__name__.split(".", 2)[2], f"keep {frame.model.keep}")
        states = {
            "rescaling": experiment.rescaling,
            "names": experiment.data.names,
            "comparing": document.is_comparing,
            "own pictures": experiment.grid and not experiment.data.builtin,
            "enlarged": self.lab.workspace.stage.is_enlarged,
        }
        yield from (name for name, holds in states.items() if holds)

    @property
    def _place(self):
        """The uppermost dialog, or the window."""
        shown = [
            each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()
        ]
        return QApplication.activeModalWidget() or (shown[0] if shown else self.lab.window)

    def _in_turn(self, name, choices):
        """At random, but each comes once before any comes again."""
        if not self._turns.get(name):
            self._turns[name] = self.random.sample(list(choices), len(choices))
        return self._turns[name].pop()

    def _any(self, *kinds, within=None):
        """A kind that is named twice is twice as likely."""
        place = within or self._place
        for kind in self.random.sample(kinds, len(kinds)):
            if found := [each for each in place.findChildren(kind) if each.isVisible() and each.isEnabled()]:
                chosen = self.random.choice(found)
                self.trail.append(f"{type(chosen).__name__} {chosen.accessibleName()!r}")
                return chosen
        return None

    def _spot_in(self, widget):
        return QPoint(
            self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1))
        )

    def press_key(self):
        self.trail.append(key := self.random.choice(KEYS))
        self.lab.tap(key)

    def leave_dialog(self):
        self._place.close()

    def click_button(self, within=None):
        if (button := self._any(QAbstractButton, within=within)) is None:
            return
        if menu := hasattr(button, "menu") and button.menu():
            self._choose_from(menu)
        else:
            button.click()

    def _choose_from(self, menu, only_entries=False):
        menu.aboutToShow.emit()
        usable = [each for each in menu.actions() if each.isVisible() and (each.data() or not only_entries)]
        if usable:
            self.random.choice(usable).trigger()

    def choose_from_menu(self):
        """Of those that are filled as they open: lessons, recent files, work set aside, pictures to enlarge."""
        for menu in self.random.sample(self.lab.window.findChildren(QMenu, options=DIRECT), 3):
            self._choose_from(menu, only_entries=True)

    def choose(self, within=None):
        if (choice := self._any(DropDown, within=within)) is None:
            return
        if usable := [at for at, value in enumerate(choice.values) if value is not None]:
            choice.setCurrentIndex(self.random.choice(usable))
            choice.activated.emit(choice.currentIndex())

    def command(self):
        """One that has not been tried yet goes first, as some seldom apply."""
        actions = self.lab.window.menus.actions
        untried = (key for key in actions if key not in LEFT_OUT and not self.reached[f"command {key}"])
        if usable := [key for key in untried if actions[key].isVisible() and actions[key].isEnabled()]:
            self._trigger(self.random.choice(usable))
            return
        key = self._in_turn("commands", sorted(actions.keys() - LEFT_OUT))
        if not key.startswith(SLOW) or self.random.random() < 0.1:
            self._trigger(key)

    def _trigger(self, key):
        if key == "paste":
            QApplication.clipboard().setText(self.random.choice([*TABLES.values(), "a"]))
        if key in ("flip", "delete") and (points := len(self.lab.frame.experiment.data)):
            self.lab.session.select(self.random.randrange(points))
        if (action := self.lab.window.menus.actions[key]).isVisible() and action.isEnabled():
            self.reached[f"command {key}"] += 1
            self.trail.append(key)
            action.trigger()

    def type(self):
        if (field := self._begin_typing()) is not None and self.random.random() < 0.7:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _begin_typing(self):
        """In a field or a cell, which is returned."""
        field = self._any(NumberField, QTableView, QTableView)
        if isinstance(field, QTableView):
            table, model = field, field.model()
            if model is None or not (rows := model.rowCount()) or not (columns := model.columnCount()):
                return None
            table.setFocus()
            table.setCurrentIndex(table.model().index(*map(self.random.randrange, (rows, columns))))
            QTest.keyClick(table, Qt.Key.Key_F2)
            field = table.indexWidget(table.currentIndex())
        if not isinstance(field, QLineEdit) or field.isReadOnly():  # there, letters are commands
            return None
        field.setFocus()
        field.selectAll()
        self.trail.append(text := self.random.choice(TYPED))
        QTest.keyClicks(field, text)
        return field

    def write(self, within=None):
        """Words, in any field."""
        if (
            field := self._any(QLineEdit, QPlainTextEdit, within=within)
        ) is not None and not field.isReadOnly():
            field.setFocus()
            field.selectAll()
            (field.insert if isinstance(field, QLineEdit) else field.insertPlainText)(
                self.random.choice(WORDS)
            )

    def save_what_is_typed(self):
        """What was on screen is what reopens, even if nobody pressed Enter."""
        lab, path = self.lab, self.lab.folder / "typed" / f"{self.random.getrandbits(64)}.perceptron"
        take_typed_text()
        self._stand_still()
        lab.window.saver.save_to(path)
        self._stand_still()
        if self._place is not lab.window:  # a file had been under way, and its preview has opened
            return
        field = self._begin_typing()
        is_answer = getattr(field, "keeps_keyboard", False)
        is_editors = self._editor is not None and field is not None and self._editor.isAncestorOf(field)
        lab.window.menus.actions["save"].trigger()
        if lab.player.activity is Activity.SKIPPING:
            return  # it trains on to a typed iteration, and the file has the moment of saving
        self._stand_still()
        if lab.session.notice is not None and lab.session.notice.tone == "warning":
            return  # the text was refused, and the screen says so
        if field is not None and QApplication.focusWidget() is field and not (is_answer or is_editors):
            lab.tap("Return")  # which must have nothing left to do
            self._stand_still()
        assert_same(lab.session.document, open_document(path))
        path.unlink()
        self.reached["typed and saved"] += 1

    def _stand_still(self):
        """A pause in the middle of an edit's replay would itself change the position."""
        lab = self.lab
        lab.wait_until(lambda: not any(work.busy for work in lab.session.long_work))
        lab.wait_until(lambda: lab.player.activity is not Activity.RESTORING)
        lab.session.move(Player.pause)
        lab.settle()

    def gesture(self, target=None):
        kinds = (
            Canvas,
            Canvas,
            Canvas,
            Timeline,
            IterationsPanel,
            QSlider,
            Painted,
            QTabBar,
            QAbstractItemView,
        )
        if (target := target or self._any(*kinds)) is None:
            return
        widget = (
            target.view.viewport()
            if isinstance(target, Canvas)
            else getattr(target, "viewport", lambda: target)()
        )
        start, end, kind = self._spot_in(widget), self._spot_in(widget), self.random.random()
        scene = getattr(target, "scene", None)
        if (
            isinstance(target, Canvas)
            and scene is not None
            and len(scene.plane.x)
            and self.random.random() < 0.5
        ):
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

    def hover(self):
        if (target := self._any(Painted, Canvas)) is not None:
            widget = target.view.viewport() if isinstance(target, Canvas) else target
            QTest.mouseMove(widget, self._spot_in(widget))

    def slide(self):
        if (slider := self._any(WeightSlider)) is not None:
            self.reached["slider"] += 1
            self.gesture(slider)

    def drag_border(self):
        if (border := self._any(QSplitterHandle)) is not None:
            self.reached["border"] += 1
            start = border.rect().center()
            end = start + QPoint(self.random.randint(-400, 400), self.random.randint(-300, 300))
            QTest.mousePress(border, LEFT, PLAIN, start)
            QTest.mouseMove(border, end)
            QTest.mouseRelease(border, LEFT, PLAIN, end)

    def draw(self):
        lab = self.lab
        if lab.frame.experiment.grid is None and self.random.random() < 0.1:
            lab.window.opener.pick(
                self._in_turn("pictures", [key for key, each in catalogue().items() if each.grid])
            )
        if lab.frame.experiment.grid is None:
            return
        if not lab.frame.is_trying_a_case:
            self._trigger("case")
        lab.wait_until(lambda: True)
        if (board := self._any(Board)) is None or board.pad.tile is None:
            return
        self.reached["pad"] += 1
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
        self.lab.session.attempt(partial(self.lab.window.opener.pick, self._in_turn("data", catalogue())))

    def pin(self):
        self._trigger("pin")

    def open_dialog(self):
        self._trigger(self._in_turn("dialogs", ("figure", "gallery", "classes", "worksheets", "projector")))

    def change_rule(self):
        """Most variants are behind a fold, where clicks at random seldom arrive."""
        if not self.lab.frame.is_locked:
            options = read_options(self._in_turn("rules", RULES))
            self.lab.session.edit(
                revising(partial(with_options, options=options)), then=self.lab.session.step
            )

    def turn_to_lesson(self):
        lesson = self._in_turn("lessons", builtin_lessons())
        bookmark = Bookmark(lesson, self.random.randrange(len(lesson.pages)))
        self.lab.session.attempt(lambda: self.lab.window.guide.turn_to(bookmark))

    def turn_to_question(self):
        guide, lesson = self.lab.window.guide, self._in_turn("lessons", builtin_lessons())
        guide.forget_answers(lesson)
        self.lab.session.attempt(partial(guide.turn_to, self.random.choice(lesson.questions)[0]))
        self.lab.wait_until(lambda: True)

    def answer(self):
        guide = self.lab.window.guide
        if not guide.waits and self.random.random() < 0.2:
            self.turn_to_question()
        if not guide.waits or (asking := self._any(Asking)) is None:
            return
        kind, earlier = guide.page.marker.question.kind, len(guide.answer.attempts)
        if kind in (Kind.NUMBER, Kind.TEXT):
            asking.field.selectAll()
            asking.field.insert(self.random.choice(TYPED if kind is Kind.NUMBER else WORDS))
        elif kind is not Kind.CHOICE:
            self.gesture(self.lab.plot)
        self.click_button(within=asking)
        self.reached["answer"] += len(guide.answer.attempts) > earlier

    def hand_in(self):
        """The file holds the pupil's answers, and the teacher can mark it."""
        files, bookmark = self.files, self.lab.frame.bookmark
        if bookmark is None or self.lab.session.edits.busy:
            return
        files.last_saved, lesson = None, bookmark.lesson
        self._trigger("hand-in")
        if files.last_saved is not None:
            self.reached["hand-in"] += 1
            work = self.lab.window.guide.progress.work_on(lesson).of(lesson)
            assert_same(work.answers, open_work(files.last_saved).answers)
            marked = {pupil.file for table in mark_folder(files.hand_ins).tables for pupil in table.pupils}
            assert files.last_saved.name in marked or not lesson.key
            self._trigger("marks")

    @property
    def _editor(self):
        return next(
            (
                each
                for each in self.lab.window.children()
                if isinstance(each, LessonEditor) and each.isVisible()
            ),
            None,
        )

    def edit_lesson(self):
        if (editor := self._editor) is None:
            self._trigger("editor")
        elif self.random.random() < 0.3:
            editor.close()
        elif editor.isEnabled():
            self.reached["editor"] += 1
            self.random.choice([editor.add_page, partial(self.choose, editor), partial(self.write, editor)])()

    def open_own(self):
        lab = self.lab
        lab.window.opener.open_file(self._in_turn("files", [*self.files.tables, self.files.pictures]))
        lab.wait_until(lambda: not lab.session.background.busy)
        if (preview := self._place) is lab.window.opener.preview and self.random.random() < 0.7:
            self._stand_still()
            preview.open_button.click()

    def file(self):
        window, path = self.lab.window, self.files.folder / "work.perceptron"
        exporter, shown = window.exporter, window.exporter.pictures()
        self.random.choice(
            [
                lambda: window.saver.save_to(path),
                lambda: window.saver.save_to(path),
                lambda: window.opener.open_file(path),
                lambda: window.opener.open_file(path),
                lambda: [
                    exporter.picture(each, path.with_suffix(".svg"))
                    for each in self.random.sample(shown, len(shown))[:1]
                ],
                lambda: exporter.iterations(path.with_suffix(".csv")),
                lambda: exporter.points(path.with_suffix(".csv")),
                lambda: exporter.animation(path.with_suffix(".gif")),
            ]
        )()
        window.recovery.delete_set_aside()

    def resize(self):
        self.lab.window.resize(self.random.randrange(900, 1500), self.random.randrange(600, 900))
