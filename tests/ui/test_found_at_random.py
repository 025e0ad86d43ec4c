"""Faults that random use has found, each by its shortest way."""

import shiboken6
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidgetItem

from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.session.edits import adding_point
from perceptron_gui.ui.widgets.dialogs import confirm


def turn_to_a_question(lab, kind):
    questions = (each for lesson in builtin_lessons() for each in lesson.questions)
    lab.window.guide.turn_to(next(bookmark for bookmark, question in questions if question.kind is kind))
    lab.settle()


def test_a_half_typed_answer_is_not_read_before_it_is_checked(lab):
    turn_to_a_question(lab, Kind.NUMBER)
    field = lab.begin_typing("Your answer", "-")
    lab.window.guide.show_everything(True)
    lab.settle()
    assert field.text() == "-"


def test_a_dialog_that_was_answered_is_gone(lab, monkeypatch):
    for kind in (QFileDialog, QMessageBox):
        monkeypatch.setattr(kind, "exec", lambda dialog: 0)
    confirm(lab.window, "Really?")
    lab.trigger("save-as")
    assert lab.window.findChildren(QFileDialog) == lab.window.findChildren(QMessageBox) == []


def test_a_cell_that_was_entered_stays_when_another_edit_lands_at_once(lab):
    QTest.keyClicks(lab.open_cell(0, 0), "77")
    lab.tap("Return")
    lab.session.edit(adding_point({}))
    lab.settle()
    assert lab.frame.experiment.data.values[0, 0] == 77


def test_the_four_gates_refuse_what_their_file_could_not_hold(lab):
    lab.pick("gates")
    before = lab.session.document.experiments
    lab.session.edit(adding_point({}))
    lab.settle()
    assert lab.session.document.experiments == before
    assert "four gates" in lab.session.notice.text


def test_tab_leaves_no_wrappers_of_layout_items(lab):
    """One that outlives its item is taken for the next object at that address, which corrupts the heap."""
    lab.window.guide.preview(Bookmark(builtin_lessons()[0], 1))
    lab.settle()
    lab.press("Tab", "Tab")
    assert not [each for each in shiboken6.getAllValidWrappers() if isinstance(each, QWidgetItem)]
