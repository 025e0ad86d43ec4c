"""A teacher's table in the window: rescaling, names, new cases and second tables."""

import csv
from fractions import Fraction

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.document import Switches
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.sources import table_document
from perceptron_gui.files.tables import TableChoice, choose, table_from_text
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.session.edits import opening
from perceptron_gui.ui.export import exporter
from perceptron_gui.ui.settings.classes_dialog import ClassesDialog
from perceptron_gui.ui.shell.files import second_table
from perceptron_gui.ui.views.panels.case import CasePanel
from perceptron_gui.ui.views.panels.practice import PracticePanel
from perceptron_gui.ui.views.plots.point_labels import names_at, shared_spots
from tests.experiments import SURVEY, experiment_of


@pytest.fixture
def survey(lab):
    (lab.folder / "survey.csv").write_text(SURVEY)
    lab.window.opener.open_source(str(lab.folder / "survey.csv"))
    lab.settle()
    return lab


def save_and_reopen(lab):
    lab.window.saver.save_to(lab.folder / "work.perceptron")
    lab.settle()
    lab.pick("xor")
    lab.window.opener.open_file(lab.folder / "work.perceptron")
    lab.settle()


def test_the_step_begins_with_u_and_the_line_is_given_in_both_units(survey):
    survey.press("Right", "Right")
    assert survey.frame.explanation.given == "Ben: x = (164, 38) is “no”, so t = 0"
    assert survey.working.lines[:3] == [
        "u₁ = (164 − 170)/10 = −0.6",
        "u₂ = (38 − 40)/2 = −1",
        "s = 0·(−0.6) + 0·(−1) + 0 = 0",
    ]
    assert "0.6·u₁ + 1·u₂ − 1 = 0" in survey.words()
    assert "In the data's own units: 0.06·x₁ + 0.5·x₂ − 31.2 = 0" in survey.words()
    assert survey.plot.mapping.window.left > 100
    survey.press("End")
    assert survey.frame.ending.outcome is Outcome.CONVERGED


def test_an_edit_does_not_move_the_rescaling_and_one_click_turns_it_off(survey):
    before = survey.session.experiment.rescaling
    QTest.keyClicks(survey.open_cell(0, 0), "900")
    survey.press("Return")
    assert (survey.session.experiment.data.cell(0, 0), survey.session.experiment.rescaling) == (900, before)
    survey.click("Rescale")
    survey.choose("Model", "logistic")
    assert survey.session.experiment.rescaling is None


def test_a_point_is_found_by_name_and_keeps_it(survey):
    survey.press("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "kir")
    assert survey.session.pointer.row == 6
    survey.press("Return")
    survey.session.point_at(row=0)
    survey.press("Del")
    save_and_reopen(survey)
    assert survey.frame.notation.point_name(5) == "Kira"


def test_names_are_drawn_on_request_and_on_hover(survey):
    plain = survey.plot.grab().toImage()
    survey.trigger("names")
    assert survey.plot.grab().toImage() != plain
    survey.trigger("names")
    assert survey.plot.grab().toImage() == plain
    survey.plot.hovered(survey.plot.mapping.at(180, 41))
    assert survey.plot.grab().toImage() != plain


def test_points_that_coincide_are_counted(lab):
    lab.load(experiment_of([(1, 1, 0), (2, 2, 1), (1, 1, 1), (1, 1, 0)]))
    plane = lab.plot.scene.plane
    assert (shared_spots(plane), names_at(lab.frame.notation, plane, 0)) == (
        {0: 3},
        "Point 1, Point 3, Point 4",
    )


@pytest.mark.parametrize("model", ["perceptron", "adaline", "logistic", "network"])
def test_a_new_case_is_answered_without_snapping_or_training(survey, model):
    survey.choose("Model", model)
    survey.press("End")
    experiment = survey.session.experiment
    survey.click("New case")
    survey.type("height", "207.3")
    survey.type("shoe size", "45")
    assert survey.session.document.case == (Fraction("207.3"), 45)
    assert all(text in survey.words() for text in ("u₁ = (207.3 − 170)/10 = 3.73", "Answer: yes"))
    assert survey.plot.mapping.window.right > 207.3
    assert survey.session.experiment is experiment
    save_and_reopen(survey)
    assert [field.text() for field in survey.window.findChild(CasePanel).fields] == ["207.3", "45"]


def test_a_case_lies_on_the_side_that_answers_for_it(lab):
    lab.load(experiment_of([(0, 0, 0, 0), (1, 1, 8, 1)], start=(1, 1, 1, -5)))
    lab.press("T")
    lab.type("x3", "40")
    assert lab.plot.scene.plane.held == {2: 40}


def test_a_test_table_replaces_the_one_before_and_a_table_is_answered(survey, monkeypatch):
    path, out = survey.folder / "new.csv", survey.folder / "answers.csv"
    path.write_text("name,shoe size,height,team\nOla,45,190,yes\nPia,35,150,yes\n")
    monkeypatch.setattr(second_table, "ask_to_open", lambda *arguments: path)
    monkeypatch.setattr(exporter, "ask_to_save", lambda *arguments: out)
    survey.trigger("test-file")
    survey.trigger("test-file")
    survey.press("End")
    assert "Wrong: 0 of 10 in training, 1 of 2 in the test" in survey.words()
    survey.trigger("answers")
    rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
    assert [(row["name"], row["prediction"]) for row in rows] == [("Ola", "yes"), ("Pia", "no")]


def test_some_classes_are_kept(lab):
    lab.pick("iris")
    lab.click("Keep some classes…")
    dialog = lab.window.findChild(ClassesDialog)
    dialog.boxes[0].click()
    lab.click("Keep these")
    save_and_reopen(lab)
    data = lab.session.experiment.data
    assert (len(data), data.classes, data.builtin) == (100, ("versicolor", "virginica"), "iris")


def test_the_best_line_stands_beside_the_last_even_without_the_verdict(lab):
    lab.pick("xor")
    lab.trigger("verdict")
    lab.press("End")
    assert (lab.frame.score.wrong, lab.frame.best.wrong) == (2, 1)
    assert "best so far: 1 wrong" in [key.text for key in lab.workspace.stage.pictures.figure.legend.keys]
    lab.click("Best so far")
    assert lab.frame.score.wrong == 1


def test_hiding_the_verdict_does_not_hide_the_remedy(lab):
    lab.load(experiment_of([(2020, 0), (2021, 0), (2023, 1)], epochs=20))
    lab.trigger("verdict")
    lab.press("End")
    assert "a solution exists" not in lab.words()
    lab.click("Rescale")
    lab.press("End")
    assert lab.frame.ending.outcome is Outcome.CONVERGED


def test_the_zoom_is_saved(lab):
    lab.press("+", "+")
    zoomed = lab.plot.mapping.window
    lab.window.saver.save_to(lab.folder / "work.perceptron")
    lab.press("F")
    assert lab.plot.mapping.window != pytest.approx(zoomed)
    lab.window.opener.open_file(lab.folder / "work.perceptron")
    lab.settle()
    assert lab.plot.mapping.window == pytest.approx(zoomed)


def test_only_a_rate_that_the_program_chose_follows_the_data(lab):
    lab.pick("five-points")
    lab.type("Learning rate η", "0.005")
    lab.click("Batch and loss")
    lab.choose("Each step takes", 1)
    lab.click("Order, limit and test")
    lab.type("Kept for testing, in %", "20")
    assert lab.session.experiment.rate == Fraction("0.005")
    lab.find("Learning rate η").setFocus()
    lab.press("Ctrl+A", "Backspace", "Return")
    chosen = lab.session.experiment.rate
    lab.choose("Loss", "sum")
    assert Fraction("0.005") != chosen > lab.session.experiment.rate


def test_a_lessons_switches_stay_in_the_lesson(lab):
    lab.trigger("forms")
    lab.window.guide.turn_to(Bookmark(builtin_lessons()[0], 2))
    lab.window.guide.leave()
    lab.pick("and")
    assert lab.session.document.switches == Switches(frozenset({"forms", "neurons"}))
    assert "A line that separates the classes exists." in lab.words()


def test_unfinished_practice_reopens_as_it_was_left(lab):
    lab.pick("practice")
    lab.press("Ctrl+T")
    lab.type("s", "-1")
    lab.begin_typing("y", "7")
    save_and_reopen(lab)
    fields = lab.window.findChild(PracticePanel).fields
    assert [field.text() for field in fields] == ["-1", "7", "", "", "", ""]
    assert [field.isReadOnly() for field in fields[:2]] == [True, False]
    assert (lab.frame.step.number, lab.frame.weights) == (1, lab.session.experiment.start_weights)


def test_the_two_values_of_the_loss_are_told_apart(lab):
    lab.pick("five-points")
    lab.press("Right")
    assert lab.frame.explanation.phases[1].formula == "E = ½·Σ(t − y)², before the update"


def test_a_slice_passes_through_points_that_lie_far_from_zero(lab):
    lab.load(experiment_of([(0, 0, 1_000_203, 0), (1, 1, 1_000_207, 1)]))
    assert lab.plot.scene.plane.held == {2: 1_000_205}


def test_keeping_some_classes_is_an_edit_and_sets_nothing_aside(lab):
    lab.pick("iris")
    lab.type("Learning rate η", "0.25")
    lab.session.select(0)
    lab.press("Del")
    lab.trigger("classes")
    lab.click("virginica")
    lab.click("Keep these")
    lab.activate()
    assert len(lab.frame.experiment.data.classes) == 2
    lab.settle()
    assert lab.session.notice is None
    lab.press("Ctrl+Z")
    lab.wait_for_safety_copy()
    assert (lab.session.notice, list(lab.window.recovery.entries())) == (None, [])


def test_the_model_that_a_table_of_three_classes_got_by_itself_does_not_follow_to_other_data(lab):
    table = table_from_text("a,b,t\n0,0,x\n0,1,y\n1,0,z\n1,1,z\n", "pasted")
    lab.session.edit(opening(table_document(choose(table, TableChoice()))))
    lab.settle()
    assert lab.frame.experiment.model == "multiclass"
    lab.pick("and")
    assert lab.frame.experiment.model == "perceptron"
