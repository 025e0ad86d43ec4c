"""Pointing at numbers, sliding weights, and the arithmetic's forms."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from perceptron_gui.learning.convention import Convention
from perceptron_gui.notation.formula import Quantity
from perceptron_gui.ui.widgets.theme import SMALL, text_px
from tests.experiments import AND, experiment_of
from tests.ui.driver import LEFT, PLAIN


def texts_of(panel):
    return ["".join(run.text for run in each.text.runs) for each in panel.page.placed]


@pytest.mark.parametrize("quantity", [Quantity("weight", 1), Quantity("weight", 2), Quantity("input", 0)])
def test_pointing_at_a_number_lights_it_in_the_formula_the_neuron_and_the_plot(lab, quantity):
    lab.press("Right")
    lab.finish_gliding()
    views = lab.working, lab.find("The neuron"), lab.plot
    before = [view.grab().toImage() for view in views]
    line = next(each for each in lab.working.page.placed if each.text.places_of(quantity))
    spot = line.text.places_of(quantity)[0].center() + QPointF(line.left, line.top)
    QTest.mouseMove(lab.working, spot.toPoint())
    lab.settle()
    assert lab.frame.pointer.quantity == quantity
    assert all(view.grab().toImage() != image for view, image in zip(views, before, strict=True))
    QTest.mouseMove(lab.working, QPoint(2, 2))
    lab.settle()
    assert [view.grab().toImage() for view in views] == before


def test_a_drag_of_a_weight_moves_the_line_and_is_one_step_to_undo(lab):
    start, slider = lab.frame.weights, lab.find("Slider for w₂")
    QTest.mousePress(slider, LEFT, PLAIN, slider.place_of(start[1]).toPoint())
    for value in (0.5, 1):
        QTest.mouseMove(slider, slider.place_of(value).toPoint())
        lab.settle()
        assert lab.frame.weights == (start[0], pytest.approx(value, abs=0.06), start[2])
    QTest.mouseRelease(slider, LEFT, PLAIN, slider.place_of(1).toPoint())
    lab.finish_gliding()
    assert lab.is_ink((1, 3 / float(lab.frame.weights[1])))
    lab.press("Ctrl+Z")
    assert lab.frame.weights == start


def test_the_arrow_keys_slide_the_threshold(lab):
    lab.load(experiment_of(AND, start=(1, 1, Fraction(-3, 2)), convention=Convention(threshold=True)))
    lab.find("Slider for w₂").setFocus()
    lab.press("Tab", "Right", "Right")
    assert (lab.find("Slider for θ").value, lab.frame.weights[2]) == (Fraction(17, 10), Fraction(-17, 10))
    assert lab.frame.step.number == 0


def test_every_weight_of_many_can_be_reached(lab):
    lab.load(experiment_of([(*[0] * 9, 0), (*[1] * 9, 1)]))
    lab.click("Later inputs")
    lab.click("Later inputs")
    assert lab.find("Slider for w₉").index == 8
    lab.session.point_at(quantity=Quantity("input", 1))
    assert lab.find("Slider for w₂").index == 1


def test_all_digits_on_request(lab):
    lab.pick("spiral")
    lab.press("Right")
    short = lab.working.lines[1]
    lab.click("All digits")
    assert len(short.split()[-1].lstrip("−0.")) <= 4 < 12 <= len(lab.working.lines[1].split()[-1])


def test_the_projector_shows_the_current_phase_large_and_earlier_ones_as_results(lab):
    lab.press("P", "Right", "Right", "Right")
    lab.window.appearance.project(768)
    lab.window.resize(1024, 768)
    lab.settle()
    texts, sizes = texts_of(lab.working), [each.text.runs[0].style.pixels for each in lab.working.page.placed]
    assert "s=−0.5" in texts
    assert not any("·" in text for text in texts)
    assert sizes[texts.index("−0.5<0, so y=0")] > sizes[texts.index("s=−0.5")] >= text_px(SMALL)
