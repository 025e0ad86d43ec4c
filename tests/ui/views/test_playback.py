"""The window and the model thread together."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.playback.model_thread import MAX_UNACKNOWLEDGED
from perceptron_gui.playback.player import FULL_SPEED, Activity
from tests.experiments import AND, XOR, experiment_of, trained
from tests.ui.driver import LEFT, PLAIN


def endless():
    random = np.random.RandomState(0)
    rows = np.column_stack([random.randn(3000, 2).round(2), random.rand(3000) < 0.5])
    return experiment_of(rows, order=Order.SHUFFLED, epochs=10**6)


def record_signals(lab):
    heard = []
    lab.player.model_thread.iterated.connect(
        lambda _run, number: heard.append((number, threading.get_ident())),
        Qt.ConnectionType.DirectConnection,
    )
    return heard


@pytest.mark.parametrize("speed", [200, FULL_SPEED])
def test_run_emits_one_signal_for_each_iteration_in_order_from_the_model_thread(lab, speed):
    heard = record_signals(lab)
    lab.session.choose_speed(speed)
    lab.press("Space")
    assert [number for number, _ in heard] == list(range(1, 49))
    assert threading.get_ident() not in {thread for _, thread in heard}
    assert "Converged: epoch 4 had no mistake" in lab.words()
    assert "0 of 12 animals are on the wrong side" in lab.words()


def test_quick_presses_are_not_lost(lab):
    heard = record_signals(lab)
    for _ in range(7):
        lab.tap("Right")
    lab.settle()
    assert [number for number, _ in heard] == list(range(1, 8))
    assert lab.frame.step.number == 7


def test_the_thread_waits_for_a_window_that_does_not_answer(lab):
    lab.load(endless())
    heard = record_signals(lab)
    lab.session.choose_speed(FULL_SPEED)
    rested = threading.Event()
    lab.player.model_thread.rested.connect(lambda *_: rested.set(), Qt.ConnectionType.DirectConnection)
    lab.player.run()
    rested.wait()
    assert lab.player.model_thread._executor.submit(len, heard).result() == len(heard)  # no burst followed
    assert 0 < len(heard) <= MAX_UNACKNOWLEDGED


@pytest.mark.parametrize("key", ["Space", "End"])
def test_pause_stops_at_what_is_on_screen(lab, key):
    lab.load(endless())
    lab.session.choose_speed(FULL_SPEED)
    lab.tap(key)
    lab.wait_until(lambda: lab.frame.step.number > 500)
    shown = lab.frame.step.number
    lab.press("Space")
    lab.wait_for_the_model_thread()
    assert lab.frame.step.number == shown


@pytest.mark.parametrize("key", ["Space", "End"])
@pytest.mark.parametrize("interrupt", [lambda lab: lab.tap("Home"), lambda lab: lab.window.opener.pick("or")])
def test_reset_or_other_data_in_mid_run_never_shows_a_stale_step(lab, key, interrupt):
    lab.load(endless())
    lab.session.choose_speed(FULL_SPEED)
    lab.tap(key)
    lab.wait_until(lambda: lab.frame.step.number > 500)
    seen = []
    lab.session.shown.connect(lambda frame: seen.append(frame.step.number))
    interrupt(lab)
    lab.wait_for_the_model_thread()
    assert set(seen) == {0}
    assert lab.player.activity is Activity.IDLE


@pytest.mark.parametrize("key", ["Space", "End"])
def test_closing_in_mid_run_ends_the_thread(lab, key):
    lab.window.opener.pick("spiral")
    lab.session.choose_speed(FULL_SPEED)
    lab.tap(key)
    lab.wait_until(lambda: lab.frame.step.number > 0)
    assert lab.window.close()
    assert not any(thread.name.startswith("model") for thread in threading.enumerate())


def test_every_way_of_moving_shows_the_trainers_step(lab):
    history = trained(lab.session.experiment).history
    moves = [
        ("N", 1),
        ("N", 4),
        ("E", 12),
        ("PgDown", 13),
        ("Left", 12),
        ("PgUp", 11),
        ("End", 48),
        ("Home", 0),
    ]
    for key, number in moves:
        lab.press(key)
        assert (lab.frame.step.number, lab.frame.weights) == (number, history.step(number).after)


def test_a_cycle_is_named_and_can_be_passed(lab):
    lab.load(experiment_of(XOR))
    lab.press("End")
    assert "epoch 3 began with, so it will go round for ever" in lab.words()
    lab.press("End", "Right")
    assert lab.frame.step.number == 13


def test_going_on_after_the_limit(lab):
    lab.load(experiment_of(AND, epochs=4))
    lab.trigger("verdict")
    lab.press("End")
    assert "no solution yet. One may still exist" in lab.words()
    lab.click("Go on")
    assert lab.frame.ending.outcome is Outcome.CONVERGED


def test_the_timeline_marks_updates_and_scrubs(lab):
    lab.press("End")
    timeline, history = lab.workspace.transport.timeline, lab.frame.run.history
    updates = [number for number in range(1, 49) if history.step(number).updated]
    assert [mark.x1() for mark in timeline.update_marks()] == pytest.approx(list(map(timeline.x_of, updates)))
    QTest.mouseClick(timeline, LEFT, PLAIN, QPoint(round(timeline.x_of(17)), 10))
    lab.settle()
    assert lab.frame.step.number == 17
    assert "epoch 2 · iteration 17" in lab.words()


def test_a_click_in_the_table_jumps_there(lab):
    lab.click("Table")
    lab.press("Right", "Right", "Right")
    table = lab.find("Table of iterations")
    assert table.texts(1) == (["1", "1", "tiger", "6", "5", "1", "−0.5", "0", "1", "1.6", "0", "−3.9"], True)
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, QPoint(30, 50))
    lab.settle()
    assert lab.frame.step.number == 1


def test_iterations_past_32_bits(lab):
    """The weights are a solution, so nothing happens on the way there, and the run can be moved ahead."""
    lab.load(experiment_of(AND, start=(2, 1, -3), epochs=2**40))
    trainers = lab.session.document.trainers()
    recorder = trainers.each[0]._recorder
    recorder.newest = recorder.newest._replace(iterations=2**33)
    lab.click("Table")
    lab.player.load(trainers, 2**33)
    lab.settle()
    lab.press("Right", "Left", "Left")
    assert "iteration 8,589,934,591" in lab.words()
    assert lab.find("Table of iterations").first > 2**32
    assert lab.shows_both_classes()


def test_phases_are_revealed_one_at_a_time_and_the_line_waits_for_the_last(lab):
    working, start = lab.working, lab.frame.weights
    lab.press("P", "PgDown")
    assert (working.lines, lab.frame.weights) == ([], start)
    assert "before the update" in lab.words()
    lab.press("PgDown", "PgDown", "PgDown")
    assert working.lines == ["s = 1·6 − 0.5·5 − 4 = −0.5", "−0.5 < 0, so y = 0", "1 − 0 = 1"]
    assert lab.frame.weights == start
    lab.press("PgDown")
    assert working.lines[3:] == [
        "w₁ ← 1 + 0.1·1·6 = 1.6",
        "w₂ ← −0.5 + 0.1·1·5 = 0",
        "w₀ ← −4 + 0.1·1 = −3.9",
    ]
    assert lab.frame.weights != start
    lab.press("PgUp")
    assert len(working.lines) == 3
