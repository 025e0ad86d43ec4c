"""Faults that random use has found, each by its shortest way."""

import pytest
import shiboken6
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget, QWidgetItem

from perceptron_gui.base.language import _
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.session.edits import adding_point
from perceptron_gui.ui.lessons.editor import LessonEditor
from perceptron_gui.ui.shell.actions import to_enlarge
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, ViewStack
from perceptron_gui.ui.widgets.controls import open_editors
from perceptron_gui.ui.widgets.dialogs import confirm
from perceptron_gui.ui.widgets.sketch import Sketch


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


def test_an_enlarged_table_is_no_picture_to_copy(lab):
    dict(to_enlarge(lab.window))["Table"]()
    lab.settle()
    for command in ("figure", "copy"):
        lab.session.notify(None)
        lab.trigger(command)
        assert lab.session.notice.text.startswith("No picture is on screen")
    lab.press("Esc", "Ctrl+C")
    assert lab.session.notice.text == "The picture is on the clipboard."


def test_the_lesson_editor_follows_a_change_of_language_with_its_draft(lab):
    lab.trigger("editor")
    lab.click("Add the current state as a page")
    QTest.keyClicks(lab.find("Text of the page"), "Look!")
    lab.trigger("language de")
    [editor] = lab.window.findChildren(LessonEditor)
    assert editor.windowTitle() == _("Make a lesson") != "Make a lesson"
    assert [page.text for page in editor.pages] == ["Look!"]


def test_a_command_works_after_a_cell_has_shown_its_list_of_classes(lab):
    chooser = lab.open_cell(0, 2)
    chooser.showPopup()
    chooser.hidePopup()
    assert open_editors() == [chooser]


@pytest.mark.parametrize("far", ["30", "1e20", "1e300"])
def test_a_zoomed_plot_follows_a_typed_case_however_far_and_is_saved_so(lab, far):
    lab.pick("and")
    path = lab.folder / "far.perceptron"
    lab.window.saver.save_to(path)
    lab.press("+", "T")
    lab.begin_typing("x₁", far)
    lab.press("Ctrl+S")
    lab.window.grab()
    left, right, *_up = lab.plot.mapping.window
    assert left < right
    assert left <= min(float(far), 1e299) <= right
    assert open_document(path).zoom == lab.session.document.zoom


def test_an_error_in_painting_a_plot_is_reported_and_ends_nothing(lab, qtbot, monkeypatch):
    with qtbot.capture_exceptions() as errors, monkeypatch.context() as broken:
        broken.setattr(Sketch, "segment", lambda *_arguments: 1 / 0)
        lab.plot.redraw_all()
        lab.window.grab()
    assert {kind for kind, *_rest in errors} == {ZeroDivisionError}
    lab.press("Right")
    assert lab.frame.position == 1


def test_a_border_cannot_be_dragged_over_the_arithmetic(lab):
    lab.window.resize(1024, 768)
    lab.press("Right")
    columns = lab.workspace.stage.parentWidget()
    columns.moveSplitter(1, 1)
    lab.settle()
    assert columns.widget(0).width() >= lab.workspace.inspector.width() > 0


def test_a_hidden_tab_does_not_come_back_for_data_that_it_cannot_show(lab):
    lab.pick("iris")
    lab.choose("Model", "network")
    lab.session.view(tab="matrix")
    lab.settle()
    matrix = lab.find("Confusion matrix")
    lab.press("Z")
    lab.window.opener.pick("cars")
    lab.settle()
    lab.press("Esc")
    assert not matrix.isVisible()
    lab.press("Ctrl+Z")
    assert matrix.isVisible()


def test_of_two_turns_of_a_stack_the_one_within_the_other_counts(lab, qtbot):
    stack = ViewStack(lab.session)
    qtbot.addWidget(stack)
    older, newer = (ViewEntry(key, "", lambda session: QWidget()) for key in ("older", "newer"))

    turns = [newer]

    class Turning(QWidget):
        def hideEvent(self, event):
            if turns:
                stack.turn_to(turns.pop())

    stack.turn_to(ViewEntry("first", "", lambda session: Turning()))
    stack.turn_to(older)
    assert [key for key, view in stack.views.items() if view.isVisible()] == ["newer"]


def test_an_enlarged_tab_gives_way_for_data_that_it_cannot_show(lab):
    lab.pick("iris")
    lab.choose("Model", "multiclass")
    lab.session.view(tab="matrix", stage="plot")
    lab.settle()
    lab.click("Enlarge this panel")
    matrix = lab.find("Confusion matrix")
    lab.window.opener.pick("cars")
    lab.settle()
    assert (matrix.isVisible(), lab.plot.isVisible()) == (False, True)
