"""Pixels, since a plot's tests would otherwise pass on a blank one."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.theme import colour, tint
from tests.experiments import AND, experiment_of
from tests.ui.driver import PLAIN


@pytest.fixture
def remarks(monkeypatch):
    said, remark = [], Sketch.remark
    monkeypatch.setattr(Sketch, "remark", lambda sketch, text: (said.append(text), remark(sketch, text)))
    return said


def test_line_tints_and_points_are_where_they_should_be(lab):
    assert all(lab.is_ink((4 + y / 2, y)) for y in (0.5, 1.5, 3.3))  # x₁ − 0.5·x₂ − 4 = 0
    assert (lab.pixel((5.7, 0.6)), lab.pixel((1.6, 2.7))) == (tint(1), tint(0))
    assert (lab.pixel((4, 2)), lab.pixel((2, 5))) == (colour(1), colour(0))


def test_the_line_glides_to_its_new_place_and_the_axes_keep_still(lab):
    window, start = lab.plot.mapping.window, lab.frame.weights
    lab.press("Right")
    lab.wait_until(lambda: lab.plot.scene.weights != start)
    assert 1 <= lab.plot.scene.weights[0] <= 1.6
    lab.finish_gliding()
    assert all(lab.is_ink((3.9 / 1.6, y)) for y in (0.5, 2.5, 5.5))  # vertical
    assert "1.6·x₁ + 0·x₂ − 3.9 = 0" in lab.words()
    lab.press("End")
    assert lab.plot.mapping.window == window
    assert lab.plot.mapping.x_scale == pytest.approx(lab.plot.mapping.y_scale)


@pytest.mark.parametrize(("start", "words"), [((0, 0, 0), "No line"), ((1, 1, 50), "outside this view")])
def test_a_missing_line_is_explained(lab, remarks, start, words):
    lab.load(experiment_of(AND, start=start))
    assert lab.pixel((0.43, 0.57)) == tint(1)
    assert words in " ".join([*remarks, lab.words()])


def test_one_input_is_a_number_line(lab):
    lab.pick("not")
    assert not lab.plot.up.isVisible()
    assert lab.is_ink((0.25, 0.4))


def test_three_inputs_name_their_slice(lab):
    lab.pick("iris")
    lab.click("sepal width")
    assert "A slice at sepal width (x₃) = 3.057" in lab.words()
    lab.choose("Up", 2)
    assert "A slice at petal width (x₂) = 1.199" in lab.words()


def test_zoom_pan_and_fit(lab):
    home, viewport = lab.plot.mapping.window, lab.plot.view.viewport()
    at = QPointF(viewport.rect().center())
    turn = (QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(viewport, QWheelEvent(at, viewport.mapToGlobal(at), *turn))
    zoomed = lab.plot.mapping.window
    assert zoomed.right - zoomed.left < 0.8 * (home.right - home.left)
    lab.drag((2.5, 3), (3.5, 3))
    assert lab.plot.mapping.window.left == pytest.approx(zoomed.left - 1, abs=0.05)
    lab.press("F")
    assert lab.plot.mapping.window == pytest.approx(home)


@pytest.mark.parametrize("scale", [1e-300, 1e-10, 1e10, 1e307])
def test_any_scale_is_drawn(lab, scale):
    lab.load(experiment_of([(-scale, -scale, 0), (scale, scale, 1), (scale, -scale / 2, 1)], start=(1, 0, 0)))
    lab.window.grab()
    lab.press("End")
    assert "Converged" in lab.words()
    assert lab.is_ink((0, 0.5 * lab.plot.mapping.window.top))
    assert lab.shows_both_classes() == (1e-290 < scale < 1e299)  # the view ends there


def test_a_crowd_of_points_is_drawn(lab):
    x = np.random.RandomState(0).uniform(-1, 1, (50_000, 2)).round(3)
    lab.load(experiment_of(np.column_stack([x, x[:, 0] >= 0]), start=(1, 0, 0)))
    hues = [lab.pixel((side * 0.5, y)) for side in (-1, 1) for y in np.linspace(-0.9, 0.9, 12)]
    assert sum(hue.saturation() > 150 and hue.blue() > hue.red() for hue in hues[:12]) > 4
    assert sum(hue.saturation() > 150 and hue.blue() < hue.red() for hue in hues[12:]) > 4


def test_painting_only_what_a_step_changes_leaves_nothing_behind(lab):
    def on_screen():
        lab.finish_gliding()
        lab.settle()
        image = lab.window.screen().grabWindow(lab.window.winId()).toImage()
        return np.frombuffer(image.constBits(), np.uint8).astype(int)

    for _step in range(14):
        lab.press("Right")
        partly = on_screen()
        lab.plot.redraw_all()
        lab.window.repaint()
        assert np.abs(on_screen() - partly).max() < 90  # edges are smoothed a little otherwise
