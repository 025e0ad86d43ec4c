"""The player and its model thread, without a window."""

import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt

from perceptron_gui.files.document import Document
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.playback.player import FULL_SPEED, Activity, Player
from tests.experiments import AND, XOR, experiment_of, trained


@pytest.fixture
def playing(qtbot):
    player = Player()

    def do(*commands):
        for command in commands:
            command()
        qtbot.waitUntil(
            lambda: player.activity is Activity.IDLE and player.position == player.destination, timeout=60_000
        )
        return player.position

    def load(*experiments, position=0):
        return do(lambda: player.load(Document(experiments).trainers(), position))

    yield SimpleNamespace(player=player, do=do, load=load)
    player.shut_down()


def test_steps_asked_for_at_once_add_up(playing):
    playing.load(experiment_of(AND))
    assert playing.do(*[playing.player.step] * 5) == 5


def test_each_command_lands_where_it_says(playing):
    player, do = playing.player, playing.do
    playing.load(experiment_of(AND))
    moves = [player.step, player.next_epoch, player.next_mistake, player.back, player.finish]
    assert [do(move) for move in moves] == [1, 4, 5, 4, 24]
    assert player.at_end


def test_seeking_stays_within_what_was_seen_and_going_to_trains_on(playing):
    player = playing.player
    playing.load(experiment_of(AND), position=6)
    assert [playing.do(lambda to=to: player.seek(to)) for to in (-3, 100)] == [0, 6]
    assert [playing.do(lambda to=to: player.go_to(to)) for to in (9, 100)] == [9, 24]


def test_a_stored_position_past_a_cycle_is_restored(playing):
    assert len(trained(experiment_of(XOR))) < 30
    assert playing.load(experiment_of(XOR), position=30) == 30


def test_a_run_that_has_ended_waits_for_the_others(playing):
    quick, slow = experiment_of(AND, start=(2, 1, -3)), experiment_of(AND)
    playing.load(quick, slow)
    assert playing.do(playing.player.finish) == 24
    assert [(len(run), run.ending.outcome) for run in playing.player.runs.each] == [
        (4, Outcome.CONVERGED),
        (24, Outcome.CONVERGED),
    ]


def test_what_is_reported_for_earlier_trainers_is_dropped(playing):
    player, other = playing.player, experiment_of(XOR)
    playing.load(experiment_of(AND))
    assert playing.do(player.finish, lambda: player.load(Document((other,)).trainers(), 0), player.step) == 1
    assert player.runs[0].experiment is other


def test_run_signals_each_iteration_from_another_thread(playing):
    player, heard = playing.player, []
    player.model_thread.iterated.connect(
        lambda _command, number: heard.append(
            (number, threading.current_thread() is threading.main_thread())
        ),
        Qt.ConnectionType.DirectConnection,
    )
    playing.load(experiment_of(AND))
    player.choose_speed(FULL_SPEED)
    playing.do(player.run)
    assert heard == [(number, False) for number in range(1, 25)]


def test_the_fit_is_judged_before_the_window_asks(playing, monkeypatch):
    playing.load(experiment_of(XOR, model="adaline", rate=0.1, epochs=3))
    model, threads = playing.player.runs[0].model, []
    monkeypatch.setattr(model, "conclude", lambda *_ending: threads.append(threading.current_thread()))
    playing.do(playing.player.finish)
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()
