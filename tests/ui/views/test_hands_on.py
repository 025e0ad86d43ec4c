"""Editing, geometry, features and proofs, with real mouse events."""

import threading
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.analysis import proof
from perceptron_gui.files.document import Switches
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.session.edits import presenting_point, restarting, setting_values
from perceptron_gui.ui.views.plots.overlays import OVERLAYS
from perceptron_gui.ui.views.point_edits import add_point
from perceptron_gui.ui.widgets.theme import colour
from tests.experiments import AND, XOR, experiment_of


def points(lab):
    data = lab.session.experiment.data
    return [(*spot, label) for spot, label in zip(data.values.tolist(), data.labels.tolist(), strict=True)]


def test_drawing_on_an_empty_sheet_and_undoing_it_all(lab):
    lab.press("E")
    before = lab.session.document
    lab.press("Ctrl+N")
    assert "no points to learn from" in lab.words()
    lab.click_at((-2.1, 3.05))
    assert "one class" in lab.words()
    lab.click("Add points of the class “A”")
    lab.click_at((3, 1))
    lab.click_at((4, -2))
    lab.drag((3, 1), (1.4, -2.9))
    lab.click_at((4, -2), button=Qt.MouseButton.RightButton)
    assert points(lab) == [(-2, 3, 1), (1.5, -3, 0), (4, -2, 1)]
    lab.press("Del", "End")
    assert (len(points(lab)), lab.frame.ending.outcome) == (2, Outcome.CONVERGED)
    end = lab.session.document
    lab.press(*["Ctrl+Z"] * 7)
    assert lab.session.document == before
    lab.press(*["Ctrl+Y"] * 7)
    assert lab.session.document == end


def test_an_edit_keeps_the_line_and_the_view(lab):
    lab.press("E")
    line, view = lab.frame.weights, lab.plot.mapping.window
    lab.drag((1, 4), (-1, 5))
    assert (lab.frame.weights, lab.frame.step.number, lab.plot.mapping.window) == (line, 0, view)
    lab.trigger("snap")
    lab.drag((-1, 5), (0.33, 3.27))
    assert points(lab)[2][:2] == pytest.approx((0.33, 3.27), abs=0.02)
    assert all((100 * value).denominator == 1 for value in lab.session.experiment.data.point(2))


def test_the_line_can_be_moved_and_turned(lab):
    lab.drag((5.5, 3), (3.5, 3))
    assert lab.frame.weights == (1, Fraction(-1, 2), -2)
    assert "0 of 12 animals" in lab.words()
    lab.drag((4.8, 5.6), (3.5, 5.6))
    w1, w2, bias = lab.frame.weights
    assert (w1 > 0, w2, float(-bias / w1)) == (True, 0, pytest.approx(3.5, abs=0.1))
    assert lab.session.undo_stack.count() == 2


def test_without_a_threshold_the_line_turns_about_the_origin_and_a_mistake_there_is_explained(lab):
    lab.pick("and")
    lab.trigger("no-threshold")
    lab.drag((0.6, 0.3), (0.5, -0.25))
    w1, w2, bias = lab.frame.weights
    assert (float(w1 / w2), bias) == (pytest.approx(0.5, abs=0.1), 0)
    lab.press("Right")
    assert "adds nothing to any weight" in lab.working.lines[-1]


def test_points_picked_by_hand(lab):
    lab.click("Order, limit and test")
    lab.choose("Points are presented", Order.PICKED)
    lab.click_at((3, 1))
    assert (lab.frame.step.rows.tolist(), lab.frame.weights) == (
        [5],
        tuple(map(Fraction, ("1.3", "-0.4", "-3.9"))),
    )
    lab.click_at((4, 2))
    lab.press("Ctrl+Z")
    assert lab.frame.step.number == 1


def test_a_probe_gives_sum_class_and_distance(lab):
    lab.trigger("distance")
    lab.click_at((7, 1))
    assert "Signed distance of (7, 1): (w·p + w₀)/‖w‖ ≈ 2.5/1.118 ≈ 2.236" in lab.words()


def test_typing_into_the_table_of_points(lab):
    lab.click("Points")
    lab.click("Add a point")
    QTest.keyClicks(QApplication.focusWidget(), "2/3")
    lab.press("Return")
    assert lab.session.experiment.data.cell(12, 0) == Fraction(2, 3)
    lab.press("Right")
    assert lab.frame.step.number == 1


@pytest.mark.parametrize("start", [(3, 4, -2), (1, 0, -1), (0, 1, 0), (0, 0, 0), (1e-200, 1e200, 5)])
def test_every_overlay_copes_with_every_line(lab, start):
    lab.load(experiment_of(AND, start=start))
    for stage in ("weights", "lifted"):
        lab.session.view(
            switches=Switches(frozenset(overlay.key for overlay in OVERLAYS)), stage=stage, tab="weights"
        )
        lab.window.grab()
        lab.press("N")
    assert "Hesse normal form" in lab.words()
    assert "nan" not in lab.words().lower()


def test_the_weight_vector_points_into_the_firing_side(lab):
    lab.load(experiment_of(AND, start=(0.3, 0, -0.15)))
    lab.trigger("vector")
    assert lab.pixel((0.62, 0.5)) == colour("accent") != lab.pixel((0.38, 0.5))


def test_roots_yield_to_b_squared_and_a_typed_quadratic_keeps_its_root(lab):
    lab.pick("roots")
    assert "No line separates the classes." in lab.words()
    for name in ("Features", "b²", "b", "Parabola"):
        lab.click(name)
    assert lab.find("Plot of feature space")
    for name, value in zip("abc", "961", strict=True):
        lab.type(name, value)
    lab.click("Add")
    data = lab.session.experiment.data
    assert (data.point(14), data.labels[14]) == ((Fraction(2, 3), Fraction(1, 9)), 1)
    assert "b² − 4c = 0: one root" in lab.words()
    lab.drag((1, -2), (1, 3))
    assert points(lab)[8] == (1, 3, 0)
    lab.press("End")
    assert lab.frame.ending.outcome is Outcome.CONVERGED
    lab.type("a", "0")
    lab.click("Add")
    assert "no quadratic" in lab.words()


def test_xor_is_proved_impossible_and_the_pocket_is_offered(lab):
    lab.load(experiment_of(XOR, start=(1, 1, -2)))
    lab.click("Show why")
    assert "0.5·(0, 1) + 0.5·(1, 0) = (0.5, 0.5)" in lab.words()
    lab.press("End")
    lab.click("Best so far")
    assert "The best weights so far" in lab.words()
    lab.trigger("proof")
    lab.trigger("verdict")
    assert "No line" not in lab.words()


def test_the_verdict_follows_the_offset_and_the_tie(lab):
    lab.pick("or")
    lab.trigger("no-threshold")
    lab.click("Show why")
    assert "Added up, they say 0 > 0, which is false." in lab.words()
    lab.click("Convention")
    lab.choose("On the line itself, the neuron", Tie.RESTS)
    assert "A line that separates the classes exists." in lab.words()


def test_the_limit_with_a_line_says_so_and_novikoff_holds(lab):
    lab.load(experiment_of(AND, epochs=2))
    lab.click("Show why")
    lab.press("End")
    assert "a solution exists" in lab.words()
    lab.click("Go on")
    assert "here 51. So far: 10." in lab.words()


def test_the_verdict_on_many_points_is_reached_off_the_windows_thread(lab, monkeypatch):
    threads, decide = [], proof.decide
    monkeypatch.setattr(proof, "decide", lambda e: threads.append(threading.get_ident()) or decide(e))
    x = np.random.RandomState(0).randn(100_000, 2).round(3)
    lab.load(experiment_of(np.column_stack([x, x[:, 0] > x[:, 1]])))
    assert "A line that separates the classes exists." in lab.words()
    assert len(threads) == 1
    assert threads != [threading.get_ident()]


def test_a_test_split_shows_both_curves_and_the_matrix(lab):
    lab.pick("iris")
    lab.click("Order, limit and test")
    lab.type("Kept for testing, in %", "20")
    lab.press("End")
    assert "Wrong: 0 of 120 in training" in lab.words()
    assert [series.y[-1] for series in lab.workspace.inspector.tabs.views["errors"].chart.series] == [0, 0]
    lab.click("Matrix")
    assert lab.find("Confusion matrix").matrix.tolist() == [[20, 0], [0, 10]]


def test_an_edit_keeps_a_standardised_line_where_it_is(lab):
    lab.session.edit(restarting(standardise=True))
    lab.press("E")
    lab.finish_gliding()
    line = lab.plot.scene.line
    add_point(lab.session, {0: 9, 1: 9}, 0)
    assert lab.plot.scene.line == pytest.approx(line)


def test_large_inputs_at_the_limit_are_offered_rescaling(lab):
    lab.load(experiment_of([(2020, 0), (2021, 0), (2023, 1)], epochs=20))
    lab.press("End")
    assert "rescale them." in lab.words()
    lab.click("Rescale")
    lab.press("End")
    assert lab.frame.ending.outcome is Outcome.CONVERGED


def test_picking_the_same_point_again_hides_its_phases_again(lab):
    lab.load(experiment_of(AND, order=Order.PICKED))
    lab.session.edit(presenting_point(lab.session.experiment.data, 0))
    lab.settle()
    lab.press("Left", "P")
    lab.session.edit(presenting_point(lab.session.experiment.data, 0))
    lab.settle()
    assert (lab.frame.step.number, lab.frame.revealed) == (1, 0)


def test_the_table_of_an_empty_sheet_can_be_split_without_a_warning(lab):
    lab.pick("empty")
    lab.session.view(tab="points")
    lab.session.edit(setting_values(test_share=0.3))
    assert lab.find("Table of points").model().points is lab.frame.experiment.data
