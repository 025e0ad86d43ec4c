"""Two windows on one file, work that is set aside, and disks that refuse it."""

import os
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PureWindowsPath

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.formats.version2_lesson import MOST_PAGES
from perceptron_gui.files.lesson_file import open_lesson
from perceptron_gui.ui.lessons import editor
from perceptron_gui.ui.shell.files import recovery
from perceptron_gui.ui.shell.files.set_aside import SetAsideDialog, caption_of, file_name_for
from tests.ui.driver import LEFT, Driver


@pytest.fixture
def other(lab):
    """A second window of the same user."""
    driver = Driver(lab.folder)
    lab.activate()
    yield driver
    driver.dispose()


@contextmanager
def answering(caption):
    """Presses that button in each question that is asked. Yields the questions."""
    questions, timer = [], QTimer(interval=1)

    def answer():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            questions.append(f"{box.text()} {box.informativeText()}")
            buttons = {button.text().replace("&", ""): button for button in box.buttons()}
            standard = QMessageBox.StandardButton.__members__.get(caption)
            QTest.mouseClick(box.button(standard) if standard else buttons[caption], LEFT)

    timer.timeout.connect(answer)
    timer.start()
    try:
        yield questions
    finally:
        timer.stop()


def open_in_both(lab, other):
    path = lab.folder / "class.perceptron"
    save_document(path, lab.session.document)
    for each in (lab, other):
        each.window.opener.open_file(path)
        each.settle()
    return path


def save_with_rate(lab, rate):
    lab.activate()
    lab.type("Learning rate η", rate)
    lab.press("Ctrl+S")


def rates_in(folder):
    return {path.stem: open_document(path).experiment.rate for path in folder.glob("*.perceptron")}


@pytest.mark.parametrize(
    ("answer", "rates"),
    [("Keep both", {"class": 2, "class (2)": 3}), ("Replace", {"class": 3}), ("Cancel", {"class": 2})],
)
def test_the_second_window_to_save_a_file_is_asked(lab, other, answer, rates):
    open_in_both(lab, other)
    with answering(answer) as questions:
        save_with_rate(other, "2")
        assert not questions
        save_with_rate(lab, "3")
    assert len(questions) == 1
    assert rates_in(lab.folder) == rates
    assert (lab.session.experiment.rate, lab.window.isWindowModified()) == (3, answer == "Cancel")


def test_after_keeping_both_each_window_saves_its_own_file_unasked(lab, other):
    open_in_both(lab, other)
    with answering("Keep both") as questions:
        for window, rate in ((other, "2"), (lab, "3"), (other, "4"), (lab, "5")):
            save_with_rate(window, rate)
    assert (len(questions), rates_in(lab.folder)) == (1, {"class": 4, "class (2)": 5})


def test_a_conflict_that_is_cancelled_while_closing_leaves_the_window_open(lab, other, monkeypatch):
    monkeypatch.setattr(
        "perceptron_gui.ui.shell.files.saver.ask_about_saving", lambda *_: QMessageBox.StandardButton.Save
    )
    open_in_both(lab, other)
    save_with_rate(other, "2")
    lab.activate()
    lab.type("Learning rate η", "3")
    with answering("Cancel") as questions:
        lab.window.close()
        lab.settle()
    assert (len(questions), lab.window.isVisible(), rates_in(lab.folder)) == (1, True, {"class": 2})


# Set aside


def test_setting_work_aside_says_so_and_leads_back(lab):
    lab.drag((1, 4), (1, 5))
    lab.pick("or")
    assert "Your unsaved work on “Animals” is kept under File ▸ Set aside." in lab.words()
    lab.click("Go back to it")
    assert lab.session.experiment.data.values[2].tolist() == [1, 5]


def test_all_that_can_be_deleted_can_be_seen_and_opened(lab):
    folder, net = lab.folder / "set aside", lab.window.recovery
    folder.mkdir()
    for number in range(35):
        path = folder / f"2020-01-01 10.{number:02} 0 pupil {number:02}.perceptron"
        save_document(path, replace(lab.session.document, note=str(number)))
    caption, show_all = net.entries()[-1]
    show_all()
    dialog = lab.window.findChild(SetAsideDialog)
    assert (caption, dialog.list.count()) == ("Show all 35…", 35)
    QTest.keyClicks(dialog.search, "pupil 01")
    with answering("Yes"):
        lab.click("Delete…")
    assert len(list(folder.iterdir())) == 34
    dialog.search.clear()
    QTest.keyClicks(dialog.search, "pupil 00")
    lab.click("Open")
    assert lab.session.document.note == "0"
    with answering("No") as questions:
        lab.trigger("forget")
    assert "Delete 34 experiments" in questions[0]
    assert len(list(folder.iterdir())) == 34


@pytest.mark.parametrize("name", ["Измерения " * 20, "測定" * 100, "🦊" * 100, 'a/\\:*?"<>|%41' * 20])
def test_a_name_under_set_aside_fits_a_windows_path(name):
    folder = PureWindowsPath("C:/Users", "u" * 64, "AppData/Local/Perceptron Lab/set aside")
    path = folder / file_name_for(name)
    assert len(str(path).encode("utf-16-le")) // 2 < 260
    assert (path.parent, set(path.name) & set('/\\:*?"<>|')) == (folder, set())
    assert caption_of(path).startswith(name[:14])


@pytest.mark.parametrize("answer", ["Cancel", "Discard", "Save"])
def test_closing_asks_about_work_that_could_not_be_set_aside(lab, monkeypatch, answer):
    path = lab.folder / "rescued.perceptron"
    monkeypatch.setattr(recovery, "ask_to_save", lambda *_: path)
    (lab.folder / "set aside").write_text("a file in the folder's place")
    lab.drag((1, 4), (1, 5))
    lab.pick("or")
    lab.wait_for_safety_copy()
    lab.settle()
    assert "No safety copy can be kept" in lab.words()
    with answering(answer) as questions:
        lab.window.close()
        lab.wait_until(lambda: not lab.session.saves.busy)
    assert len(questions) == 1
    assert (lab.window.isVisible(), path.exists()) == (answer == "Cancel", answer == "Save")
    assert answer != "Save" or open_document(path).experiment.data.values[2].tolist() == [1, 5]


def test_the_next_launch_removes_what_a_killed_export_left(lab):
    (exports := lab.folder / "exports").mkdir()
    (left := exports / ".0123456789ab.part").touch()
    os.utime(left, (0, 0))
    lab.window.preferences.set("folder", str(exports))
    lab.window.recovery.offer_recovery()
    lab.settle()
    assert not left.exists()


# The lesson editor


def begin_lesson(lab, title=""):
    lab.activate()
    lab.trigger("editor")
    made = lab.window.findChild(editor.LessonEditor)
    assert QTest.qWaitForWindowActive(made)
    lab.click("Add the current state as a page")
    QTest.keyClicks(made.title, title)
    return made


def draft_of(lab):
    return open_lesson(lab.folder / "draft 1.perceptron-lesson")


LEAVINGS = {
    "save": lambda lab, made: lab.click("Save as…"),
    "try": lambda lab, made: lab.click("Try this page"),
    "add": lambda lab, made: lab.click("Add the current state as a page"),
    "turn": lambda lab, made: made.list.setCurrentRow(1),
    "move": lambda lab, made: lab.click("Move the page down"),
    "close": lambda lab, made: made.close(),
    "quit": lambda lab, made: lab.window.close(),
}


@pytest.mark.parametrize("leaving", LEAVINGS)
@pytest.mark.parametrize(("field", "numbers"), [("Value", (7, 0)), ("Steps", (0, 7))])
def test_a_number_typed_in_the_editor_needs_no_enter(lab, monkeypatch, leaving, field, numbers):
    path = lab.folder / "mine.perceptron-lesson"
    monkeypatch.setattr(editor, "ask_to_save", lambda *_: path)
    made = begin_lesson(lab)
    lab.click("Add the current state as a page")
    made.list.setCurrentRow(0)
    lab.choose("The task is done when", "iterations")
    lab.choose("Page Down plays", "steps")
    lab.begin_typing(field, "7")
    LEAVINGS[leaving](lab, made)
    lab.wait_until(lambda: leaving != "quit" or not lab.window.isVisible())
    lab.settle()
    lesson = open_lesson(path) if leaving == "save" else draft_of(lab)
    assert [(page.task.value, page.steps) for page in lesson.pages if page.task] == [numbers]


def test_a_lesson_is_not_saved_while_a_number_is_refused(lab, monkeypatch):
    path = lab.folder / "mine.perceptron-lesson"
    monkeypatch.setattr(editor, "ask_to_save", lambda *_: path)
    made = begin_lesson(lab)
    lab.choose("The task is done when", "iterations")
    lab.begin_typing("Value", "seven")
    for _attempt in range(2):
        lab.click("Save as…")
        assert ("seven" in made.message.text(), path.exists()) == (True, False)


def test_a_second_windows_draft_is_offered_again(lab, other):
    for made in [begin_lesson(lab, "First"), begin_lesson(other, "Second")]:
        made.close()
    lab.settle()
    lab.trigger("editor")
    made = lab.window.findChild(editor.LessonEditor)
    titles = {made.title.text()}
    (draft,) = made.other_drafts.values
    lab.choose("Other drafts", draft)
    assert titles | {made.title.text()} == {"First", "Second"}


def test_a_full_lesson_refuses_a_page_and_keeps_later_edits(lab):
    made = begin_lesson(lab)
    for _page in range(MOST_PAGES - 1):
        made.add_page()
    lab.click("Add the current state as a page")
    assert "This lesson is full" in lab.words()
    QTest.keyClicks(made.title, "Long")
    made.close()
    draft = draft_of(lab)
    assert (draft.title, len(draft.pages)) == ("Long", MOST_PAGES)


def test_two_people_who_edit_one_lesson_can_keep_both(lab, other, monkeypatch):
    path = lab.folder / "shared.perceptron-lesson"
    monkeypatch.setattr(editor, "ask_to_save", lambda *_: path)
    first = begin_lesson(lab, "First")
    lab.click("Save as…")
    other.window.opener.open_file(path)
    other.settle()
    second = begin_lesson(other)
    with answering("Yes"):
        other.click("Edit the open lesson")
    with answering("Keep both") as questions:
        for window, made, text in ((lab, first, "mine"), (other, second, "theirs")):
            QTest.keyClicks(made.form.text, text)
            window.click("Save as…")
    texts = {each.stem: open_lesson(each).pages[0].text for each in lab.folder.glob("shared*")}
    assert (len(questions), texts) == (1, {"shared": "mine", "shared (2)": "theirs"})


@pytest.mark.parametrize("answer", ["Cancel", "Discard"])
def test_closing_asks_about_a_draft_that_could_not_be_written(lab, answer):
    lab.trigger("editor")
    (lab.folder / "draft 1.perceptron-lesson").mkdir()
    begin_lesson(lab, "Mine")
    with answering(answer) as questions:
        lab.window.close()
    assert (len(questions), lab.window.isVisible()) == (1, answer == "Cancel")
