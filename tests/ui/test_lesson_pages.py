"""What a pupil finds on arriving at a page, on leaving it and on coming back."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.playback.player import Activity
from tests.pupils import lesson_named
from tests.ui.lessons.test_lessons import give, turn_to_own_lesson


def turn_to(lab, key, page):
    lab.window.guide.turn_to(Bookmark(lesson_named(key, "en"), page - 1))
    lab.settle()


def test_an_answer_is_typed_without_a_click_and_stays_in_view(lab):
    turn_to(lab, "learning", 2)
    give(lab, "3")
    lab.click("Next page")
    QTest.keyClicks(QApplication.focusWidget(), "-1\r")
    lab.settle()
    assert "✓ Right. Your answer: −1" in lab.words()


def test_next_page_ends_a_run_and_gives_its_verdict_before_it_turns(lab):
    turn_to(lab, "learning", 8)
    lab.window.guide.commit("0")
    lab.wait_until(lambda: lab.frame.activity is Activity.RUNNING)
    lab.click("Next page")
    assert (lab.frame.bookmark.number, "✓ Right." in lab.words()) == (7, True)
    lab.click("Next page")
    assert lab.frame.bookmark.number == 8


def test_an_answered_page_comes_back_as_its_explanation_describes_it(lab):
    turn_to(lab, "learning", 6)
    give(lab, "3")
    lab.click("Next page")
    lab.click("Previous page")
    assert "6 are wrong" in lab.words()
    assert lab.frame.score.wrong == 6


def test_a_projected_task_that_opens_at_the_end_of_its_run_is_not_explained_yet(lab):
    page = {
        "task": {"text": "Use another rate.", "condition": "rate = 1 and converged"},
        "explanation": "It learns all the same.",
        "play": "finish",
        "demonstration": {"options": {"rate": 1}},
        "set_up": {"source": "animals", "position": 48},
    }
    lab.press("F5")
    turn_to_own_lesson(lab, [page], 0)
    assert lab.session.player.at_end
    assert page["explanation"] not in lab.words()
    lab.press("PgDown")
    assert page["explanation"] in lab.words()
