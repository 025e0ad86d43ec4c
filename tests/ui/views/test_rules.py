"""Several classes, kept weights, the margin, the dual form and runs side by side, in the window."""

import numpy as np
import pytest

from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.sources import table_document
from perceptron_gui.files.tables import choose, read_table
from perceptron_gui.learning.convention import PRESETS
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.playback.player import Player
from perceptron_gui.session.edits import opening, setting_values
from perceptron_gui.ui.widgets.controls import DropDown
from perceptron_gui.ui.widgets.theme import tint


@pytest.mark.parametrize("key", ["iris", "penguins"])
def test_a_plain_table_of_three_classes_gives_a_true_picture(lab, tmp_path, key):
    entry, path = catalogue()[key], tmp_path / "table.csv"
    rows = [[*entry.columns, "species"], *([*row[:-1], entry.classes[row[-1]]] for row in entry.rows)]
    path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
    lab.session.edit(opening(table_document(choose(read_table(path)))))
    lab.settle()
    lab.press("End")
    frame, plane = lab.frame, lab.plot.scene.plane
    assert frame.score.wrong <= 3
    regions = frame.model.decision_values(frame.kept, plane.features_at(plane.x, plane.y)).argmax(axis=1)
    assert np.mean(regions == frame.experiment.data.labels) > 0.9
    picture = lab.plot.view.viewport().grab().toImage()
    colours = {
        picture.pixel(x, y) for x in range(0, picture.width(), 9) for y in range(0, picture.height(), 9)
    }
    assert {tint(label).rgb() for label in range(3)} <= colours


def test_a_mistake_shows_one_class_gaining_and_one_losing(lab):
    lab.pick("three-animals")
    lab.choose("Picture", "vectors")
    lab.press("Right", "Right")
    bars = lab.find("The sum of each class")
    assert list(bars.sums) == [-18, 0, 18]
    assert bars.changes == {1: "+η·x", 2: "−η·x"}
    vectors = lab.find("Weights of each class").plot
    assert (vectors.new - vectors.old).tolist() == [[0, 0], [1, 4], [-1, -4]]


def test_variants_are_folded_away(lab):
    assert lab.find("Model", DropDown).values == [
        "perceptron",
        "multiclass",
        "adaline",
        "logistic",
        "network",
    ]
    lab.click("Convention")
    lab.choose("Preset", PRESETS["Dead zone (Fausett)"])
    assert (lab.frame.model.margin * 5, lab.frame.model.codes) == (1, (-1, 1))
    lab.choose("Rule", "hebb")
    assert lab.frame.experiment.model == "hebb"


def test_choosing_the_pocket_keeps_the_place_and_changes_the_answers(lab):
    lab.pick("plums")
    lab.press("End")
    position, wrong = lab.frame.position, lab.frame.score.wrong
    lab.click("Convention")
    lab.choose("Weights to answer with", Keep.BEST)
    assert (lab.frame.position, wrong, lab.frame.score.wrong) == (position, 30, 5)
    lab.trigger("dual")
    assert lab.frame.update_counts.sum() == lab.frame.step.updates


def test_a_cycle_offers_features_that_solve_xor(lab):
    lab.pick("xor")
    lab.press("End")
    assert lab.find("Try a network")
    lab.click("Add features")
    lab.press("End")
    assert lab.frame.score.wrong == 0


def test_runs_are_pinned_compared_saved_and_removed(lab, tmp_path):
    lab.press("End")
    first = lab.frame.step
    lab.press("K")
    lab.type("Learning rate η", "1")
    lab.press("End")
    rows = dict(lab.find("What differs, and how each run stands").rows)
    assert list(rows) == ["Learning rate η", "Ending", "Epochs", "Updates", "Wrong"]
    assert (rows["Learning rate η"], rows["Updates"][0]) == (["0.1", "1"], str(first.updates))
    assert lab.frame.of(0).weights == first.after != lab.frame.weights
    save_document(tmp_path / "both.perceptron", lab.session.snapshot())
    assert open_document(tmp_path / "both.perceptron").is_comparing
    lab.press("K", "K", "K")
    assert len(lab.frame.runs.each) == 4
    assert "At most 4" in lab.session.notice.text
    lab.click("A")
    lab.click("Remove the selected run")
    assert [each.rate for each in lab.frame.document.experiments] == [1, 1, 1]


def test_after_going_on_a_shorter_run_stands_where_its_file_has_it(lab):
    lab.pick("xor")
    lab.session.edit(setting_values(epochs=1))
    lab.press("K")
    lab.session.edit(setting_values(epochs=2))
    lab.press("End")
    assert [len(run) for run in lab.frame.runs.each] == [4, 8]
    for _ in range(2):
        lab.session.move(Player.go_on)
        lab.settle()
    length = lab.frame.length
    assert length > 8
    for position in range(length + 1):
        lab.session.seek(position)
        lab.wait_until(lambda position=position: lab.frame.position == position)
        reopened = lab.session.snapshot().trainers().reach(position).runs
        assert [lab.frame.of(at).step.number for at in (0, 1)] == [len(run) for run in reopened.each]


def test_a_step_past_the_end_lengthens_the_timeline_even_if_the_longest_run_has_converged(lab):
    lab.session.edit(setting_values(epochs=1))
    lab.press("K")
    lab.session.edit(setting_values(epochs=100, rate=1000))
    lab.press("End")
    end = lab.frame.position
    assert [run.ending.outcome for run in lab.frame.runs.each] == [Outcome.LIMIT, Outcome.CONVERGED]
    assert end >= 2 * len(lab.frame.runs[0])
    lab.press("Right")
    assert lab.frame.position == lab.frame.of(0).step.number == end + 1


def test_in_a_narrow_window_many_offers_become_one_menu(lab):
    lab.window.resize(800, 600)
    lab.pick("xor")
    lab.press("End")
    actions = {action.text(): action for action in lab.find("What now?").menu().actions()}
    actions["Try a network"].trigger()
    lab.settle()
    assert lab.frame.model.has_layers
