"""Projector mode with any clicker, on any screen."""

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.ui.widgets.theme import SMALL, text_px
from tests.ui.driver import LEFT


def places(lab, page, keys, answer=None):
    """Where each key leaves the lesson."""
    lab.window.guide.forget_answers(page.lesson)
    lab.window.guide.turn_to(page)
    lab.settle()
    if answer is not None:
        lab.window.guide.commit(answer)
        lab.settle()
    seen = []
    for key in keys:
        lab.session.choose_speed(float("inf"))
        lab.press(key)
        seen.append((lab.frame.bookmark.number, lab.frame.step.number, lab.frame.revealed))
    return seen


@pytest.mark.parametrize(("on", "back"), [("Right", "Left"), ("Down", "Up")])
def test_arrows_lead_through_a_projected_lesson_as_page_down_and_up_do(lab, on, back):
    lab.press("F5")
    page = Bookmark(builtin_lessons()[0], 0)
    expected = places(lab, page, ["PgDown"] * 12 + ["PgUp"] * 6)
    assert places(lab, page, [on] * 12 + [back] * 6) == expected
    assert expected[11][0] > 0
    assert expected[-1] != expected[11]


def test_in_the_window_the_right_arrow_steps_and_stays_on_the_page(lab):
    lab.press("F5", "Esc")
    seen = places(lab, Bookmark(builtin_lessons()[0], 0), ["Right"] * 12, answer="1")
    assert {page for page, _step, _revealed in seen} == {0}
    assert lab.frame.step.number > 0


@pytest.mark.parametrize("key", ["Right", "Down"])
def test_a_field_that_waits_for_an_answer_does_not_stop_the_clicker(lab, key):
    lab.press("F5", "Ctrl+T")
    before = (lab.frame.step.number, lab.frame.revealed)
    lab.press(key)
    assert (lab.frame.step.number, lab.frame.revealed) != before


def test_the_arrows_move_the_cursor_in_an_answer_that_is_being_typed(lab):
    lab.press("F5", "Ctrl+T", "2", "Left", "1")
    assert QApplication.focusWidget().text() == "12"


def is_black(lab):
    picture = lab.window.grab().toImage().scaled(20, 20)
    return {picture.pixelColor(x, y).name() for x in range(20) for y in range(20)} == {"#000000"}


@pytest.mark.parametrize("key", ["B", "."])
@pytest.mark.parametrize("again", ["B", ".", "Right", "PgDown", "Esc", "Tab", "click"])
def test_the_screen_is_blank_until_the_next_press_which_does_nothing_else(lab, key, again):
    lab.press("F5", "Right", key)
    assert is_black(lab)
    if again == "click":
        QTest.mouseClick(lab.window.windowHandle(), LEFT)
    else:
        lab.press(again)
    assert (is_black(lab), lab.frame.step.number, lab.window.isFullScreen()) == (False, 1, True)
    lab.press("Right")
    assert lab.frame.step.number == 2


def test_only_the_projector_is_blanked(lab):
    lab.press("B")
    assert not is_black(lab)


@pytest.mark.parametrize("change", ["resolution", "screen"])
def test_the_projector_follows_the_screen(lab, monkeypatch, change):
    def change_to(height):
        screen = lab.window.screen()
        monkeypatch.setattr(QScreen, "size", lambda _screen: QSize(height * 4 // 3, height))
        if change == "resolution":
            screen.geometryChanged.emit(screen.geometry())
        else:
            lab.window.windowHandle().screenChanged.emit(screen)
        lab.settle()
        return text_px(SMALL)

    lab.press("Right", "F5")
    assert (change_to(1600), change_to(768), lab.frame.step.number) == (50, 24, 1)
    lab.press("Esc")
    assert change_to(1600) == SMALL


@pytest.mark.parametrize(("screen", "is_maximised"), [((1920, 1080), False), ((1024, 768), True)])
def test_after_projecting_the_window_is_on_the_screen(lab, monkeypatch, screen, is_maximised):
    lab.press("F5")
    monkeypatch.setattr(QScreen, "geometry", lambda _screen: QRect(0, 0, *screen))
    lab.press("Esc")
    assert (lab.window.isFullScreen(), lab.window.isMaximized()) == (False, is_maximised)
