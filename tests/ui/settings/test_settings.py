from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.learning.convention import Convention, Preset
from tests.ui.driver import LEFT


def test_every_data_set_opens_steps_and_fits_a_small_screen(lab):
    for key in catalogue():
        lab.pick(key)
        lab.press("Right", "E")
        picture = lab.workspace.stage.pictures.grab().toImage()
        assert len(np.unique(np.frombuffer(picture.constBits(), np.uint32))) > 50
        assert lab.frame.step.number > 0 or catalogue()[key].group == "own"
        assert lab.window.minimumSizeHint().width() <= 1024
        assert lab.window.minimumSizeHint().height() <= 700


def test_a_new_rate_keeps_the_line_and_reset_and_undo_go_back(lab):
    start = lab.frame.weights
    lab.press("N", "N")
    line = lab.frame.weights
    lab.type("Learning rate η", "0,25")
    assert (lab.session.experiment.rate, lab.frame.weights, lab.frame.step.number) == (
        Fraction(1, 4),
        line,
        0,
    )
    lab.press("Home")
    assert lab.frame.weights == start
    lab.press("Ctrl+Z", "Ctrl+Z")
    assert (lab.session.experiment.rate, lab.frame.weights, lab.frame.step.number) == (
        Fraction(1, 10),
        line,
        4,
    )


@pytest.mark.parametrize(("text", "cause"), [("0", "positive number"), ("fast", "“fast” is not a number")])
def test_a_bad_rate_is_explained_and_loses_nothing(lab, text, cause):
    lab.press("E")
    before = lab.session.document
    lab.type("Learning rate η", text)
    assert cause in lab.words()
    assert lab.session.document == before


def test_threshold_notation_keeps_the_run_and_turns_the_sign(lab):
    lab.press("Right")
    lab.click("Convention")
    lab.choose("Preset", Preset(Convention(threshold=True)))
    assert lab.working.lines[:2] == ["s = 1·6 − 0.5·5 = 3.5", "3.5 < 4, so y = 0"]
    assert lab.working.lines[-1] == "θ ← 4 − 0.1·1 = 3.9"
    lab.type("θ", "1/3")
    assert lab.frame.weights[-1] == Fraction(-1, 3)
    lab.pick("and")
    assert lab.session.experiment.convention.threshold


def test_random_start_weights_are_short_and_cut_through_the_points(lab):
    start = lab.frame.weights
    lab.click("Random")
    assert lab.frame.weights != start
    assert all((10 * weight).denominator == 1 for weight in lab.frame.weights)


def test_generated_data_follows_size_noise_and_seed(lab):
    lab.pick("clouds")
    lab.type("Points", "31")
    first = lab.session.experiment.data.values
    lab.type("Seed", "2")
    assert first.shape == lab.session.experiment.data.values.shape == (31, 2)
    assert (first != lab.session.experiment.data.values).any()
    lab.type("Points", "2000000")
    assert "from 2 to 1,000,000" in lab.words()


def test_the_class_that_fires_can_be_chosen(lab):
    lab.pick("iris")
    lab.choose("Class that fires", 2)
    assert [key.text for key in lab.workspace.stage.pictures.figure.legend.keys[:2]] == [
        "virginica (fires)",
        "not virginica",
    ]


def test_keys_work_after_any_click_but_not_in_a_field_or_on_a_tabbed_button(lab):
    for name in ("Table", "Convention", "Step"):
        lab.click(name)
    QTest.mouseClick(lab.workspace.transport.speed, LEFT)
    lab.press("Right")
    assert lab.frame.step.number == 2
    lab.find("Learning rate η").setFocus()
    lab.press("Right", "Home", "End")
    assert lab.frame.step.number == 2
    lab.press("PgDown", "Right")
    assert lab.frame.step.number == 4
    while QApplication.focusWidget().accessibleName() != "Back":
        lab.tap("Tab")
    lab.press("Space")
    assert lab.frame.step.number == 3
