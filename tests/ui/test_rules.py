"""Several classes, kept weights, the margin, the dual form and runs side by side, in the window."""

import numpy as np
import pytest

from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.sources import table_document
from perceptron_gui.files.tables import choose, read_table
from perceptron_gui.learning.convention import PRESETS
from perceptron_gui.learning.keep import Keep
from perceptron_gui.session.edits import opening
from perceptron_gui.ui.widgets.controls import DropDown
from perceptron_gui.ui.widgets.theme import tint


@pytest.mark.parametrize("key", ["iris", "penguins"])
def test_a_plain_table_of_three_classes_gives_a_true_picture(app, tmp_path, key):
    entry, path = catalogue()[key], tmp_path / "table.csv"
    rows = [[*entry.columns, "species"], *([*row[:-1], entry.classes[row[-1]]] for row in entry.rows)]
    path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
    app.session.edit(opening(table_document(choose(read_table(path)))))
    app.settle()
    app.press("End")
    frame, plane = app.frame, app.plot.scene.plane
    assert frame.score.wrong <= 3
    regions = frame.model.decision_values(frame.kept, plane.features_at(plane.x, plane.y)).argmax(axis=1)
    assert np.mean(regions == frame.experiment.data.labels) > 0.9
    picture = app.plot.view.viewport().grab().toImage()
    colours = {
        picture.pixel(x, y) for x in range(0, picture.width(), 9) for y in range(0, picture.height(), 9)
    }
    assert {tint(label).rgb() for label in range(3)} <= colours


def test_a_mistake_shows_one_class_gaining_and_one_losing(app):
    app.pick("three-animals")
    app.choose("Picture", "vectors")
    app.press("Right", "Right")
    bars = app.find("The sum of each class")
    assert list(bars.sums) == [-13, 13, 0]
    assert bars.changes == {2: "+η·x", 1: "−η·x"}
    vectors = app.find("Weights of each class").plot
    assert (vectors.new - vectors.old).tolist() == [[0, 0], [-1, -4], [1, 4]]


def test_variants_are_folded_away(app):
    assert app.find("Model", DropDown).values == [
        "perceptron",
        "multiclass",
        "adaline",
        "logistic",
        "network",
    ]
    app.click("Convention")
    app.choose("Preset", PRESETS["Dead zone (Fausett)"])
    assert (app.frame.model.margin * 5, app.frame.model.codes) == (1, (-1, 1))
    app.choose("Rule", "hebb")
    assert app.frame.experiment.model == "hebb"


def test_choosing_the_pocket_keeps_the_place_and_changes_the_answers(app):
    app.pick("plums")
    app.press("End")
    position, wrong = app.frame.position, app.frame.score.wrong
    app.click("Convention")
    app.choose("The weights that answer are", Keep.BEST)
    assert (app.frame.position, wrong, app.frame.score.wrong) == (position, 28, 5)
    app.trigger("dual")
    assert app.frame.update_counts.sum() == app.frame.step.updates


def test_a_cycle_offers_features_that_solve_xor(app):
    app.pick("xor")
    app.press("End")
    assert app.find("Try a network")
    app.click("Add features")
    app.press("End")
    assert app.frame.score.wrong == 0


def test_runs_are_pinned_compared_saved_and_removed(app, tmp_path):
    app.press("End")
    first = app.frame.step
    app.press("K")
    app.type("Learning rate η", "1")
    app.press("End")
    rows = dict(app.find("What differs, and how each run stands").rows)
    assert list(rows) == ["Learning rate η", "Ending", "Epochs", "Updates", "Wrong"]
    assert (rows["Learning rate η"], rows["Updates"][0]) == (["0.1", "1"], str(first.updates))
    assert app.frame.of(0).weights == first.after != app.frame.weights
    save_document(tmp_path / "both.perceptron", app.session.snapshot())
    assert open_document(tmp_path / "both.perceptron").is_comparing
    app.press("K", "K", "K")
    assert len(app.frame.runs.each) == 4
    assert "At most 4" in app.session.notice.text
    app.click("A")
    app.click("Remove the selected run")
    assert [each.rate for each in app.frame.document.experiments] == [1, 1, 1]
