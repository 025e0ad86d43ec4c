"""The picture for many inputs."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine

from perceptron_gui.base.exact import approximate
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.files.document import Mode
from perceptron_gui.files.options import switched_to
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.models.registry import default_settings
from tests.ui.screen_faults import Inspection


def opened(lab, loader, columns=None):
    table, path = loader(), lab.folder / "table.csv"
    targets = [f"kind {label}" for label in table.target]
    lines = [[*table.feature_names[:columns], "result"]]
    lines += [[*row[:columns], target] for row, target in zip(table.data.tolist(), targets, strict=True)]
    path.write_text("\n".join(",".join(map(str, line)) for line in lines))
    lab.window.opener.open_file(path, previews=False)
    lab.settle()


def played(lab, iterations):
    lab.session.move(lambda player: player.go_to(iterations))
    lab.settle()
    return lab.find("Plot of each point's sum")


@pytest.mark.parametrize("threshold", [False, True])
def test_wrong_points_are_exactly_those_on_the_wrong_side(lab, threshold):
    opened(lab, load_breast_cancer)
    experiment = lab.frame.experiment
    lab.load(replace(experiment, convention=replace(experiment.convention, threshold=threshold)))
    plot = played(lab, 700)
    fires = plot.sums >= plot.threshold
    assert np.array_equal(fires != lab.frame.experiment.should_fire, lab.frame.score.is_wrong)
    assert 0 < lab.frame.score.wrong < 200
    assert plot.threshold == (-approximate(lab.frame.kept[-1]) if threshold else 0)
    left, right, _bottom, _top = plot.mapping.window
    assert left < plot.sums.min() < plot.sums.max() < right

    bars = lab.find("The weights as bars")
    assert bars.names[:2] == ["mean radius", "mean texture"]
    assert bars.weights[0].tolist() == list(map(approximate, lab.frame.notation.shown(lab.frame.kept)))
    with Inspection() as inspection:
        assert inspection.faults(plot) == []

    lab.click_at(plot.spot(row := int(plot.sums.argmax())), plot)
    assert lab.frame.pointer.row == row


def test_with_several_classes_a_point_is_right_where_its_own_class_leads(lab):
    opened(lab, load_wine)
    plot = played(lab, 140)
    assert np.array_equal(plot.sums < 0, lab.frame.score.is_wrong)
    assert lab.frame.score.wrong > 0
    assert lab.find("The weights as bars").weights.shape == (3, 14)


def test_a_fit_puts_its_answers_against_the_targets(lab):
    table = load_diabetes(scaled=False)
    data = Dataset("diabetes", (*table.feature_names, "result"), np.column_stack([table.data, table.target]))
    lab.load(switched_to(Experiment(data, tuple(range(10)), default_settings(), 0, (10,)), "linear"))
    lab.press("End")
    plot = lab.find("Plot of each point's sum")
    x = np.column_stack([table.data, np.ones(len(table.data))])
    assert plot.heights.tolist() == table.target.tolist()
    assert plot.sums == pytest.approx(x @ np.linalg.lstsq(x, table.target)[0], abs=8)


def test_three_inputs_keep_the_plot_and_editing_brings_it_back(lab):
    opened(lab, load_breast_cancer, columns=3)
    assert lab.plot.isVisible()
    opened(lab, load_breast_cancer, columns=4)
    assert not lab.plot.isVisible()
    lab.session.toggle_mode(Mode.EDIT)
    assert lab.plot.isVisible()
