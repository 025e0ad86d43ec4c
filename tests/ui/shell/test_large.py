"""Large files and large edits are worked out away from the window, and come to the same as small ones."""

import multiprocessing
import os
import threading
import time
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QCheckBox

from perceptron_gui.analysis.clipping import Window
from perceptron_gui.analysis.deadline import Deadline
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.resources import resource
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.files.lesson import Lesson, Page, Ready
from perceptron_gui.files.lesson_file import save_lesson
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.files.tables import choose, read_table
from perceptron_gui.playback import own_process
from perceptron_gui.playback.background import Cancelled
from perceptron_gui.session import edit_queue, findings, session, undo
from perceptron_gui.session.edits import (
    changing_point,
    deleting_point,
    opening,
    restarting,
    setting_values,
    switching_model,
)
from perceptron_gui.ui.settings.data import DataSection
from perceptron_gui.ui.views.point_edits import add_point
from perceptron_gui.ui.views.weight_slider import changing_weight
from perceptron_gui.ui.widgets.markers import draw_points
from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.theme import colour
from tests.experiments import AND, experiment_of


@pytest.fixture
def all_is_large(monkeypatch):
    monkeypatch.setattr(own_process, "LARGE_BYTES", 0)
    monkeypatch.setattr(edit_queue, "WAIT_SECONDS", 0)


@pytest.fixture
def gate(lab, all_is_large, monkeypatch):
    """While it is cleared, no edit gets worked out."""
    gate, prepared = threading.Event(), session._prepared

    def held_up(*documents):
        gate.wait()
        return prepared(*documents)

    gate.set()
    monkeypatch.setattr(session, "_prepared", held_up)
    yield gate
    gate.set()


def test_every_kind_of_file_opens_through_its_own_process(lab, all_is_large):
    table, saved, lesson = (lab.folder / f"größe.{end}" for end in ("csv", "perceptron", "perceptron-lesson"))
    rows = "".join(f"{n};{n / 8};{'ja' if n % 3 else 'nein'}\n" for n in range(30_000))
    table.write_bytes(f"Titel\nGröße;b;t\n{rows}".replace(".", ",").encode("cp1252"))
    for path in (resource("datasets/self-test.xlsx"), table):
        lab.window.opener.open_source(str(path))
        lab.settle()
        expected, data = choose(read_table(path)).data, lab.frame.experiment.data
        assert (data.columns, data.classes) == (expected.columns, expected.classes)
        assert np.array_equal(data.values, expected.values)
        assert np.array_equal(data.labels, expected.labels)
    assert "Left out, as a title" in lab.words()

    lab.press("Right", "Right")
    weights = lab.frame.weights
    lab.window.saver.save_to(saved)
    save_lesson(lesson, Lesson("Mine", (Page("First", "", Ready(lab.session.snapshot())),)))
    for path in (saved, lesson):
        lab.pick("and")
        lab.window.opener.open_file(path)
        lab.settle()
        assert (lab.frame.weights, lab.window.isWindowModified()) == (weights, False)
        assert np.array_equal(lab.frame.experiment.data.values, expected.values)


def test_a_large_paste_goes_through_the_preview(lab, all_is_large):
    lab.window.opener.take_text("a\tt\n1.500\t0\n2.500\t1\n")
    lab.settle()
    preview = lab.window.opener.preview
    assert "ambiguous" in preview.message.text()
    lab.choose("Decimal mark", ",")
    preview.open_button.click()
    lab.settle()
    assert lab.frame.experiment.data.values.tolist() == [[1500], [2500]]


def test_a_refusal_comes_back_from_the_process_with_its_cause(lab, all_is_large):
    (path := lab.folder / "{a}.perceptron").write_text('{"format": "perceptron-lab experiment", ')
    lab.window.opener.open_file(path)
    lab.settle()
    assert "“{a}.perceptron” is damaged" in lab.words()


def _never_returns(progress):
    progress(0.5)
    time.sleep(1000)


def _dies(progress):
    os._exit(1)


def test_cancelling_ends_a_reader_that_would_never_look_up():
    def cancel(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        own_process.in_own_process(_never_returns, cancel)
    assert not multiprocessing.active_children()


def test_a_reader_that_dies_is_reported():
    with pytest.raises(Problem, match="Reading broke off"):
        own_process.in_own_process(_dies, lambda share: None)


def test_a_slow_edit_shows_progress_and_can_be_cancelled(lab, gate):
    lab.pick("penguins")
    before, box = lab.session.document, lab.find("Rescale", QCheckBox)
    gate.clear()
    box.click()
    lab.wait_until(lambda: "Working out the change…" in lab.words())
    assert not box.isChecked()
    lab.click("Cancel")
    assert (lab.session.document, box.isChecked()) == (before, True)
    assert "Working out" not in lab.words()


def test_edits_wait_their_turn_and_mean_the_points_that_were_seen(lab, gate):
    names = lab.frame.experiment.data.names
    gate.clear()
    lab.session.edit(deleting_point(lab.session.experiment.data, 0))
    lab.session.view(tab="table")
    lab.wait_until(lambda: "Working out the change…" in lab.words())
    lab.session.toggle("vector")
    for row in (2, 0):
        lab.session.edit(deleting_point(lab.session.experiment.data, row))
    lab.session.edit(switching_model("adaline"))
    gate.set()
    lab.settle()
    assert (lab.frame.experiment.data.names, lab.frame.experiment.model) == (
        (names[1], *names[3:]),
        "adaline",
    )
    assert (lab.frame.document.tab, lab.frame.shows("vector")) == ("table", True)


@pytest.mark.parametrize("last", [(0, 0), (3, 4)])
def test_a_drag_ends_at_its_last_move_and_is_one_step_to_undo(lab, gate, last):
    lab.load(experiment_of(AND))
    gate.clear()
    for spot in ((5, 5), (6, 7), last):
        lab.session.edit(
            changing_point(lab.session.experiment.data, 0, dict(enumerate(map(Fraction, spot)))),
            gesture="drag",
        )
    gate.set()
    lab.settle()
    assert lab.frame.experiment.data.point(0) == last
    lab.press("Ctrl+Z")
    assert lab.frame.experiment.data.point(0) == (0, 0)
    lab.press("Ctrl+Y")
    assert lab.frame.experiment.data.point(0) == last


def test_typing_goes_to_the_added_point(lab, all_is_large):
    count = len(lab.frame.experiment.data)
    lab.session.view(tab="points")
    lab.click("Add a point")
    table = lab.find("Table of points")
    assert (table.currentIndex().row(), table.state()) == (count, QAbstractItemView.State.EditingState)


def test_a_cancelled_save_leaves_the_old_file_whole(lab):
    path = lab.folder / "work" / "a.perceptron"
    path.parent.mkdir()
    lab.window.saver.save_to(path)
    lab.settle()
    old, saves = path.read_bytes(), lab.session.saves.background
    lab.session.edit(
        opening(replace(lab.session.document, experiments=(experiment_of(np.tile(AND, (100_000, 1))),)))
    )
    lab.settle()
    saves.progressed.connect(saves.cancel)
    lab.window.saver.save_to(path)
    lab.settle()
    saves.stop()
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], old)
    assert lab.window.isWindowModified()


def test_a_save_follows_the_save_as_before_it(lab):
    old, new = lab.folder / "old.perceptron", lab.folder / "new.perceptron"
    lab.window.saver.save_to(old)
    lab.settle()
    lab.session.edit(opening(replace(lab.session.document, note="changed")))
    lab.window.saver.save_to(new)
    lab.tap("Ctrl+S")
    lab.settle()
    assert [open_document(path).note for path in (old, new)] == ["", "changed"]
    assert lab.session.saves.state_of(lab.frame.document).path == new


def test_a_waiting_save_keeps_to_its_work_and_leaves_a_failure_in_sight(lab):
    path, name = lab.folder / "a.perceptron", lab.frame.experiment.data.name
    lab.window.saver.save_to(lab.folder)
    lab.window.saver.save_to(path)
    lab.window.opener.pick("xor")
    lab.settle()
    assert open_document(path).experiment.data.name == name
    assert "could not be written" in lab.words()


def test_saving_and_closing_wait_for_the_edit_before_them(lab, gate):
    lab.load(experiment_of(AND))
    lab.window.saver.save_to(path := lab.folder / "a.perceptron")
    lab.settle()
    gate.clear()
    lab.session.edit(changing_point(lab.session.experiment.data, 0, {0: Fraction(7)}))
    assert not lab.window.close()
    lab.tap("Ctrl+S")
    gate.set()
    lab.wait_until(lambda: not lab.window.isVisible())
    assert open_document(path).experiment.data.point(0) == (7, 0)


def test_typing_down_the_table_is_not_disturbed_by_the_edits_that_land(lab, gate):
    lab.load(experiment_of(AND))
    lab.session.view(tab="points")
    table = lab.find("Table of points")
    gate.clear()
    for row, text in enumerate(("5", "6", "0.2")):
        table.setCurrentIndex(table.model().index(row, 0))
        table.edit(table.currentIndex())
        QTest.keyClicks(QApplication.focusWidget(), text)
        if row < 2:
            lab.tap("Return")
            lab.wait_until(lambda: table.state() != QAbstractItemView.State.EditingState)
    gate.set()
    lab.settle()
    QTest.keyClicks(QApplication.focusWidget(), "5")
    lab.press("Return")
    assert lab.frame.experiment.data.values[:, 0].tolist() == [5, 6, 0.25, 1]


def test_an_edit_that_lands_leaves_a_field_that_is_being_typed_in(lab, gate):
    gate.clear()
    lab.session.edit(deleting_point(lab.session.experiment.data, 0))
    field = lab.find("Learning rate η")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.")
    gate.set()
    lab.settle()
    QTest.keyClicks(field, "3")
    lab.press("Return")
    assert lab.frame.experiment.rate == Fraction(3, 10)


def test_ticks_and_undos_in_quick_succession_all_count(lab, gate):
    lab.load(experiment_of([(*row[:2], 1, 2, 3, row[2]) for row in AND]))
    gate.clear()
    for name in ("x5", "x4", "x1"):
        lab.find(name, QCheckBox).click()
    gate.set()
    lab.settle()
    assert lab.frame.experiment.inputs == (1, 2)
    lab.tap("Ctrl+Z")
    lab.press("Ctrl+Z")
    assert [lab.find(f"x{n}", QCheckBox).isChecked() for n in range(1, 6)] == [True] * 4 + [False]


def test_closing_does_not_wait_for_the_verdict(lab, monkeypatch):
    begun, endings = threading.Event(), []

    def hard_case(experiment, in_full):
        deadline = Deadline()
        begun.set()
        try:
            while True:
                deadline.check()
        except BaseException as ending:
            endings.append(type(ending))
            raise

    monkeypatch.setattr(findings, "prove", hard_case)
    lab.window.opener.pick("xor")
    lab.wait_until(begun.is_set)
    lab.window.shut_down()
    assert endings == [Cancelled]


def test_undo_forgets_the_oldest_copies_of_a_large_table(lab, monkeypatch):
    lab.load(experiment_of(AND))
    monkeypatch.setattr(undo, "MOST_BYTES", 3 * lab.frame.experiment.data.values.nbytes)
    for across in range(2, 9):
        lab.session.edit(changing_point(lab.session.experiment.data, 0, {0: Fraction(across)}))
    lab.session.edit(setting_values(rate=Fraction(2)))
    lab.press(*["Ctrl+Z"] * 9)
    assert (lab.frame.experiment.data.point(0), lab.frame.experiment.rate) == ((6, 0), 1)
    lab.press(*["Ctrl+Y"] * 9)
    assert (lab.frame.experiment.data.point(0), lab.frame.experiment.rate) == ((8, 0), 2)


@pytest.mark.parametrize("is_vector", [False, True])
def test_a_lone_point_beside_a_crowd_is_drawn(qapp, monkeypatch, is_vector):
    monkeypatch.setattr(Sketch, "is_vector", is_vector)
    crowd = np.random.RandomState(0).uniform(0, 1, (120_000, 2)).round(3)
    rows = np.column_stack([np.vstack([[2.3, 0.7], crowd]), np.r_[1, np.zeros(len(crowd))]])
    image = QImage(300, 100, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        sketch = Sketch(painter, Window(0.5, 3.5, 0, 1), 300, 100)
        draw_points(sketch, rows[:, 0], rows[:, 1], rows[:, 2].astype(int), np.zeros(len(rows), bool))
    assert [image.pixelColor(*pixel).name() for pixel in ((180, 30), (100, 50))] == [
        colour(1).name(),
        "#000000",
    ]
    covered = np.mean([image.pixelColor(across, 50 + down).blue() > 0 for across, down in np.ndindex(45, 45)])
    assert covered > (0.6 if is_vector else 0.95)


def test_a_long_name_in_the_progress_strip_does_not_widen_the_window(lab):
    def endless(progress):
        while True:
            progress(0.5)

    width = lab.window.width()
    lab.session.work("Reading " + "a long name " * 30, endless, print)
    lab.wait_until(lambda: "Reading a long" in lab.words())
    assert lab.window.minimumSizeHint().width() <= 1024 < width == lab.window.width()
    lab.click("Cancel")


@pytest.mark.parametrize("later", ["penguins", "and"])
def test_a_class_chosen_while_other_data_is_on_its_way_is_not_taken_for_that(lab, gate, later):
    lab.pick("iris")
    lab.choose("Model", "perceptron")
    gate.clear()
    lab.window.opener.pick(later)
    fires = lab.workspace.findChild(DataSection).positive
    fires.setCurrentIndex(fires.values.index(0 if later == "penguins" else 2))
    fires.activated.emit(fires.currentIndex())
    gate.set()
    lab.settle()
    assert lab.frame.experiment.positive == builtin_document(later).experiment.positive
    assert lab.session.notice is None


def test_an_edit_that_could_not_be_opened_again_is_not_made(lab):
    before = lab.frame.experiment
    lab.session.edit(restarting(positive=2))
    lab.settle()
    assert lab.frame.experiment is before
    assert lab.session.notice.tone == "warning"


@pytest.mark.parametrize("later", ["cars", "or"])
def test_a_weight_set_while_other_data_is_on_its_way_is_not_taken_for_that(lab, gate, later):
    seen = lab.frame.experiment
    gate.clear()
    lab.window.opener.pick(later)
    lab.session.edit(changing_weight(seen, 2, lambda old: 7))
    gate.set()
    lab.settle()
    assert lab.frame.weights == builtin_document(later).experiment.start_weights


def test_a_point_added_while_an_empty_sheet_is_on_its_way_selects_nothing(lab, gate):
    gate.clear()
    lab.window.opener.pick("empty")
    add_point(lab.session, {0: 1, 1: 1}, 0)
    gate.set()
    lab.settle()
    assert (len(lab.frame.experiment.data), lab.frame.pointer.row) == (0, None)
