"""Practice and the worksheet dialog, in the window."""

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.notation.numerals import typeable
from perceptron_gui.teaching.problems import LEVELS
from perceptron_gui.ui.export import exporter
from perceptron_gui.ui.export.worksheet_dialog import WorksheetDialog
from perceptron_gui.ui.views.panels.practice import streak_of


def solve(lab):
    for question in lab.frame.model.questions(lab.frame.step):
        lab.type(question.symbol, typeable(question.answer))


def test_practice_passes_over_ties_to_a_real_update(lab):
    lab.pick("or")
    lab.click("Zero")
    lab.press("Ctrl+T")
    step, total = lab.frame.step, lab.frame.model.questions(lab.frame.step)[0].answer
    assert (step.updated, total != 0, lab.frame.conceals) == (True, True, True)


def test_five_in_a_row_lead_to_the_next_level(lab):
    lab.trigger("problem")
    for _iteration in range(4):
        solve(lab)
        lab.click("Next iteration")
    solve(lab)
    assert "Goal reached: 5 in a row!" in lab.words()
    lab.click("Next level")
    assert (lab.frame.experiment.rate, streak_of(lab.session).length) == (LEVELS[2].rate, 0)


@pytest.mark.parametrize("slip", [lambda lab: lab.type("s", "99"), lambda lab: lab.click("Show the answer")])
def test_a_slip_or_a_peek_ends_the_row(lab, slip):
    lab.trigger("problem")
    solve(lab)
    lab.click("Next iteration")
    assert streak_of(lab.session).length == 1
    slip(lab)
    if lab.frame.conceals:
        solve(lab)
    assert streak_of(lab.session).length == 0


def test_the_last_level_keeps_the_rules_to_itself(lab):
    lab.trigger("problem")
    assert "w₁·x₁" in lab.words()
    lab.choose("Level", 3)
    assert "w₁·x₁" not in lab.words()


def test_several_classes_can_be_practised(lab):
    lab.pick("three-animals")
    lab.press("Ctrl+T")
    solve(lab)
    assert (lab.frame.conceals, lab.frame.pointer.has_practised) == (False, True)


def test_a_class_list_gives_a_sheet_each_and_survives_a_cancelled_save(lab, monkeypatch):
    offered, answers = [], [lab.folder / "class.pdf", None]
    monkeypatch.setattr(exporter, "ask_to_save", lambda *given: offered.append(given[3]) or answers.pop())
    lab.trigger("worksheets")
    dialog = lab.window.findChild(WorksheetDialog)
    blank = dialog.page.pixmap().toImage()
    lab.find("Class list", QPlainTextEdit).setPlainText("Ada\n\nBen\nCem\n")
    lab.wait_until(lambda: dialog.page.pixmap().toImage() != blank)
    lab.begin_typing("Seed", "7")
    lab.click("Save as…")
    lab.click("Save as…")
    pages = {path.name: path.read_bytes().count(b"/Type /Page\n") for path in lab.folder.glob("*.pdf")}
    assert (pages, offered[0]) == ({"class.pdf": 3, "class-key.pdf": 1}, "Worksheets level 2 seed 7")


def test_a_batch_lists_its_points(lab):
    lab.load(with_options(builtin_document("and").experiment, read_options({"batch": "all"})))
    lab.press("Ctrl+T")
    assert "Point 4: x = (1, 1), t = 1" in lab.words()
    solve(lab)
    assert lab.frame.pointer.has_practised
