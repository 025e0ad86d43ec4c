"""Every control has a name and is reached by Tab, and every picture says what it shows."""

import re
from dataclasses import replace
from itertools import zip_longest

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.ui.lessons.editor import LessonEditor
from perceptron_gui.ui.shell.files import homework
from perceptron_gui.ui.views.descriptions import state_of
from perceptron_gui.ui.views.panels.view_table import STAGES, TABS
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.controls import DropDown
from perceptron_gui.ui.widgets.figure import figure_around, pictures_in
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import colour
from tests.handwriting import write_folder
from tests.tools.catalogues import ROOT
from tests.ui.access import faults_in, name_of, tab_round

SITUATIONS = [
    ("animals", None),
    ("empty", None),
    ("gates", None),
    ("roots", None),
    ("cars", None),
    ("xor", "network"),
    ("iris", None),
    ("three-animals", None),
    ("voices", "logistic"),
    ("crosses", None),
    ("letters", "network"),
]


def check(lab):
    lab.settle()
    lab.window.describer.describe()
    assert faults_in(lab.window) == []
    for plot in (each for each in pictures_in(lab.window) if isinstance(each, Canvas)):
        figure = figure_around(plot)
        has_caption = figure is not None and any(text.text for text in figure.findChildren(Text))
        assert has_caption or any(state_of(plot, lab.frame)), (
            f"only the axes of {name_of(plot)} are described"
        )
    lab.window.centralWidget().setFocus()


def toggle_folds(lab):
    for fold in lab.workspace.settings.folds.values():
        fold.toggle()


def begin(lab, key, model):
    lab.pick(key)
    if model:
        lab.choose("Model", model)


@pytest.mark.parametrize(("key", "model"), SITUATIONS)
def test_every_picture_and_tab(lab, key, model):
    begin(lab, key, model)
    toggle_folds(lab)
    check(lab)
    toggle_folds(lab)
    lab.press("Right", "Right")
    stages, tabs = ([entry.key for entry in views if entry.applies(lab.frame)] for views in (STAGES, TABS))
    for stage, tab in zip_longest(stages, tabs, fillvalue=""):
        lab.session.view(stage=stage, tab=tab)
        check(lab)


@pytest.mark.parametrize("key", ["animals", "crosses"])
@pytest.mark.parametrize(
    "command", ["edit", "case", "phases", "ask", "practice", "pin", "proof", "projector"]
)
def test_every_mode(lab, key, command):
    lab.pick(key)
    lab.trigger(command)
    check(lab)
    lab.press("Right")
    check(lab)


@pytest.mark.parametrize("lesson", builtin_lessons(), ids=lambda lesson: lesson.key)
def test_every_page_of_the_lessons(lab, lesson):
    for number in range(len(lesson.pages)):
        lab.window.guide.turn_to(Bookmark(lesson, number))
        check(lab)


def _hand_in_and_mark(lab, monkeypatch):
    lab.window.guide.turn_to(Bookmark(builtin_lessons()[0], 0))
    lab.settle()
    monkeypatch.setattr(homework.QInputDialog, "getText", lambda *_: ("Ada", True))
    monkeypatch.setattr(homework, "ask_to_save", lambda *given: lab.folder / f"a{next(iter(given[-1]))}")
    lab.trigger("hand-in")
    lab.window.homework.mark(lab.folder)


def _open_table(lab, monkeypatch):
    (lab.folder / "a.csv").write_text("a,b,c,t\n1,2,3,x\n3,1,1,y\n2,2,5,x\n", encoding="utf-8")
    lab.window.opener.open_file(lab.folder / "a.csv")


def _after_picking(key, command):
    return lambda lab, monkeypatch: (lab.pick(key), lab.trigger(command))


DIALOGS = {
    "Preview": _open_table,
    "FolderPreview": lambda lab, _: lab.window.opener.open_file(write_folder(lab.folder / "in", (0, 1), 2)),
    "ClassDialog": _hand_in_and_mark,
    "ClassNamesDialog": lambda lab, _: (lab.pick("drawings"), lab.click("Name the classes…")),
    "ClassesDialog": _after_picking("iris", "classes"),
    "SetAsideDialog": lambda lab, _: lab.window.recovery._show_all(),
    "LessonGallery": _after_picking("animals", "gallery"),
    "Glossary": _after_picking("animals", "glossary"),
    "SlideDialog": _after_picking("animals", "figure"),
    "WorksheetDialog": _after_picking("animals", "worksheets"),
    **{command: _after_picking("animals", command) for command in ("keys", "rule", "about")},
}


def shown_dialog(lab):
    lab.settle()
    [dialog] = [each for each in lab.window.findChildren(QDialog) if each.isVisible()]
    return dialog


@pytest.mark.parametrize("name", DIALOGS)
def test_every_dialog(lab, monkeypatch, name):
    DIALOGS[name](lab, monkeypatch)
    dialog = shown_dialog(lab)
    assert type(dialog).__name__ in (name, "QDialog")
    assert dialog.windowTitle()
    assert faults_in(dialog) == []
    dialog.close()


def test_no_dialog_is_missing_above():
    sources = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("perceptron_gui/**/*.py"))
    assert set(re.findall(r"class (\w+)\(QDialog\)", sources)) <= DIALOGS.keys()


def test_every_form_of_the_lesson_editor(lab):
    lab.trigger("editor")
    editor = lab.window.findChild(LessonEditor)
    lab.click("Add the current state as a page")
    lab.window.describer.describe()
    for tabs in editor.findChildren(QTabWidget):
        for tab in range(tabs.count()):
            tabs.setCurrentIndex(tab)
            assert faults_in(editor.window()) == []
            for choice in (each for each in tabs.findChildren(DropDown) if each.isVisible()):
                if choice.accessibleName() == "The pupil answers with":
                    for value in choice.values:
                        lab.choose(choice.accessibleName(), value)
                        assert faults_in(editor.window()) == []


def test_the_note_dialog(lab):
    found = []

    def inspect():
        found.append(faults_in(dialog := QApplication.activeModalWidget()))
        dialog.reject()

    QTimer.singleShot(0, inspect)
    lab.trigger("note")
    assert found == [[]]


def test_the_walk_finds_each_kind_of_fault(lab):
    lab.window.describer.describe()
    lab.find("Step").setFocusPolicy(Qt.FocusPolicy.NoFocus)
    lab.find("Speed").setAccessibleName("")
    lab.working.setAccessibleDescription("")
    assert [fault.partition(":")[0] for fault in faults_in(lab.window)] == [
        "no name",
        "no Tab",
        "no description",
    ]


def test_tab_follows_the_layout_and_not_the_order_of_making(lab):
    lab.click("Convention")
    lab.click("Features")
    lab.window.centralWidget().setFocus()
    names = list(map(name_of, tab_round(lab.window)))
    wanted = [
        "Data set",
        "Learning rate η",
        "w₁",
        "Random",
        "Features",
        "Standardise",
        "Convention",
        "Preset",
    ]
    wanted += ["Edit points", "Plot of the points and the line", "The iteration, worked out", "Step"]
    assert [name for name in names if name in wanted] == wanted


def tab_to(lab, widget):
    while QApplication.focusWidget() is not widget:
        lab.tap("Tab")


def test_the_arrow_keys_select_points_and_the_description_follows(lab):
    tab_to(lab, lab.plot)
    lab.press("Right", "Right")
    assert (lab.frame.position, lab.frame.notation.point_name(lab.frame.pointer.row)) == (0, "rabbit")
    lab.wait_until(lambda: "Selected point: rabbit (1, 4) harmless" in lab.plot.accessibleDescription())
    lab.press("C")
    lab.wait_until(lambda: "rabbit (1, 4) dangerous" in lab.plot.accessibleDescription())
    assert "Across: tooth size (x₁)" in lab.plot.accessibleDescription()


def test_a_description_gives_nothing_away_while_the_class_is_asked(lab):
    lab.window.describer.describe()
    assert "on the wrong side" in lab.plot.accessibleDescription()
    lab.press("A")
    lab.window.describer.describe()
    assert "rong" not in lab.plot.accessibleDescription()
    assert "y =" not in lab.find("The neuron").accessibleDescription()


def test_the_arrow_keys_go_through_the_examples(lab):
    lab.pick("letters")
    lab.session.view(stage="gallery")
    lab.settle()
    tab_to(lab, next(each for each in pictures_in(lab.window) if name_of(each) == "Examples"))
    lab.press("Right", "Right", "Right", "Left")
    assert (lab.frame.position, lab.frame.pointer.row) == (0, 1)


def test_a_picture_can_be_drawn_with_the_keys(lab):
    lab.pick("crosses")
    lab.press("T")
    lab.click("Clear")
    tab_to(lab, lab.find("The picture and the weights"))
    lab.press("Right", "Return", "Right", "Down", "Return", "Down", "Return", "Return")
    assert lab.frame.document.case == (1, 0, 0, 0, 1, 0, 0, 0, 0)


@pytest.mark.parametrize("kind", [Kind.POINT, Kind.SPOT])
def test_a_question_that_asks_for_a_click_can_be_answered_with_the_keys(lab, kind):
    lesson, guide = builtin_lessons()[0], lab.window.guide
    page = lesson.pages[0]
    if kind is Kind.SPOT:
        page = replace(
            page, question=replace(page.question, kind=kind, answer="1 > 0", replies=(), spot=("1", "1"))
        )
    guide.turn_to(Bookmark(replace(lesson, pages=(page,)), 0))
    lab.settle()
    tab_to(lab, lab.plot)
    attempts = []
    for key in ("Right", "Right", "Right", "Left"):
        lab.press(key)
        attempts.append(guide.unsent[lab.frame.bookmark])
    assert (len(set(attempts)), attempts[1], lab.frame.pointer.row) == (3, attempts[3], None)
    tab_to(lab, lab.find("Check"))
    lab.press("Space")
    assert guide.answer.attempts == (attempts[-1],)


def test_a_picture_shows_that_it_has_the_keyboard(lab):
    def edge():
        return lab.plot.grab().toImage().pixelColor(lab.plot.width() // 2, 0)

    tab_to(lab, lab.plot)
    assert edge() == colour("accent")
    lab.press("Tab")
    assert edge() == colour("paper")
