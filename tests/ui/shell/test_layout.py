"""The layout follows the subject. Shares and clipped text are in test_screens.py."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.text import Text, write
from tests.ui.driver import LEFT
from tests.ui.screen_faults import Inspection


def is_shown(lab):
    workspace = lab.workspace
    return [part.isVisible() for part in (workspace.left, workspace.inspector, workspace.transport)]


def test_on_a_small_screen_the_settings_and_the_details_take_turns_and_the_plot_keeps_still(lab):
    lab.window.resize(1024, 768)
    lab.settle()
    size = lab.plot.size()
    assert is_shown(lab) == [True, False, True]
    lab.press("Right")
    assert (is_shown(lab), lab.plot.size()) == ([False, True, True], size)
    lab.press("Home")
    assert is_shown(lab) == [False, True, True]
    lab.click("Data and model")
    assert is_shown(lab) == [True, False, True]
    lab.press("F9")
    assert is_shown(lab) == [False, True, True]
    lab.window.resize(1280, 800)
    lab.settle()
    assert is_shown(lab) == [True, True, True]


def test_slopes_have_no_settings_arithmetic_or_controls_beside_them(lab):
    lab.choose("Picture", "slopes")
    assert is_shown(lab) == [False, False, False]
    lab.choose("Picture", "errors")
    assert is_shown(lab) == [True, True, True]
    assert not lab.workspace.inspector.buttons["errors"].isVisible()


def test_the_picture_and_any_panel_can_be_enlarged(lab):
    width = lab.plot.width()
    lab.press("Z")
    assert lab.plot.width() > 0.95 * lab.window.width()
    lab.press("Esc")
    assert (lab.plot.width(), is_shown(lab)) == (width, [True, True, True])
    lab.click("Table")
    lab.click("Enlarge this panel")
    lab.press("Right")
    assert lab.find("Table of iterations").width() > 0.95 * lab.window.width()
    lab.click("Back to the usual size")
    assert (lab.plot.isVisible(), lab.plot.width()) == (True, width)


def test_a_dragged_border_stays_where_it_was_put(lab):
    lab.choose("Picture", "weights")
    handle, width = lab.workspace.stage.pictures.figure.pair.handle(1), lab.plot.width()
    QTest.mousePress(handle, LEFT, pos=QPoint(3, 50))
    QTest.mouseMove(handle, QPoint(103, 50))
    QTest.mouseRelease(handle, LEFT, pos=QPoint(3, 50))
    lab.press("Right", "End")
    assert lab.plot.width() == pytest.approx(width + 100, abs=3)


def test_the_projector_shows_arithmetic_only_while_there_is_a_step_to_follow(lab):
    lab.press("F5")
    shown = [lab.workspace.arithmetic.isVisible()]
    for key in ("Right", "End"):
        lab.press(key)
        shown.append(lab.workspace.arithmetic.isVisible())
    assert shown == [False, True, False]


def test_long_headings_of_the_table_of_points_are_whole(lab):
    lab.trigger("language de")
    lab.window.opener.pick("iris")
    lab.session.view(tab="points")
    lab.settle()
    with Inspection() as inspection:
        assert inspection.faults(lab.workspace.inspector) == []


def test_the_inspection_finds_each_kind_of_fault(lab, monkeypatch):
    def on_a_point(sketch: Sketch):
        spot = sketch.at(*lab.plot.scene.spot(0))
        for words in ("one", "two"):
            write(sketch.painter, sketch.box.translated(spot - sketch.box.center()), words)
        write(sketch.painter, sketch.box.translated(sketch.width / 2, 0), "at the edge")

    monkeypatch.setattr(lab.plot, "paint_over", on_a_point)
    label, text = QLabel("a long label", lab.workspace), Text()
    text.setParent(lab.workspace)
    text.set("a text in too little room")
    for at, widget in enumerate((label, text)):
        widget.setGeometry(40, 560 + 40 * at, 30, 18)
        widget.show()
    with Inspection() as inspection:
        faults = inspection.faults(lab.window)
    expected = [
        "over a point or an arrow: one",
        "overlap: one | two",
        "cut: at the edge",
        "cut: a long label",
    ]
    assert {*expected, "cut: a text in too little room"} <= set(faults)
