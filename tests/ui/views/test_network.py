"""The network as the main picture."""

import math
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtTest import QTest

from perceptron_gui.ui.views.plots.network_layout import lay_out
from perceptron_gui.ui.views.plots.network_tint import confidence_tints
from perceptron_gui.ui.widgets.theme import colour
from tests.ui.driver import LEFT, PLAIN


@pytest.fixture
def diagram(lab):
    lab.pick("xor")
    lab.choose("Model", "network")
    return lab.workspace.stage.pictures.view("network").diagram


def test_it_stands_beside_the_points_unasked(lab, diagram):
    assert (diagram.isVisible(), lab.plot.isVisible()) == (True, True)
    assert min(column.size for column in diagram.picture.layout.columns) >= 40


def test_the_signal_flows_forward_and_delta_back(lab, diagram):
    lab.press("P")
    seen = []
    for _phase in range(6):
        lab.press("Right")
        flow = diagram.picture.flow
        seen.append("".join("-+"[each is not None] for each in (*flow.activations, *flow.deltas[::-1])))
    assert seen == ["----", "+---", "++--", "++--", "+++-", "++++"]


def test_the_arithmetic_is_about_the_neuron_that_is_clicked(lab, diagram):
    lab.press("Right")
    QTest.mouseClick(diagram, LEFT, PLAIN, diagram.picture.layout.columns[1].node(2).center().toPoint())
    lab.settle()
    names = [line.split()[0] for line in lab.working.lines]
    assert {"a₃", "δ⁽¹⁾₃", "w⁽¹⁾₃₁"} <= {*names}
    assert not {"a₁", "δ⁽¹⁾₁", "w⁽¹⁾₁₁"} & {*names}


def test_keys_reach_every_weight_and_its_factors_give_its_slope(lab, diagram):
    lab.press("Right")
    lab.find("Value of the weight").setFocus()
    lab.press("Tab")
    frame, reached = lab.frame, set()
    gradient = frame.model.network.work_out(frame.step.before, frame.step.rows[-1:]).gradient
    for key in (["Down"] * 4 + ["Right"]) * 5:
        lab.press(key)
        picture = diagram.picture
        layer, neuron, source = picture.chosen
        reached.add(lab.frame.parameters[0])
        product = math.prod(float(factor.value.value) for factor in picture.flow.factors)
        assert product == pytest.approx(gradient[layer][neuron, source] / 4, rel=2e-3)
        places = [picture.place_of(factor).x() for factor in picture.flow.factors]
        assert places == sorted(places, reverse=True)
    assert reached == {*range(17)}


def test_a_surer_answer_has_a_deeper_tint(lab, diagram):
    sums = np.array([0, 0.5, 2, 9, -9.0]).reshape(1, -1, 1)
    unsure, *tints, other = confidence_tints(lab.frame.model, sums)[0].tolist()
    assert unsure == colour("paper").rgb()
    assert unsure > tints[0] > tints[1] > tints[2] != other


@pytest.mark.parametrize("sizes", [(2, 8, 2, 1), (784, 32, 10), (35, 64, 64, 26), (20, 1, 26)])
def test_large_layers_fit_without_touching(sizes):
    layout = lay_out(sizes, 420, 300, 1, 16, 28 if sizes[0] > 100 else 0)
    boxes = [column.box for column in layout.columns]
    assert all(
        box.left() >= 0 and box.right() <= 420 and box.top() >= 0 and box.bottom() <= 300 for box in boxes
    )
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert layout.columns[-1].size >= 16


def test_a_network_for_pictures_shows_each_phase(lab):
    lab.pick("letters")
    lab.choose("Model", "network")
    lab.choose("Picture", "layers")
    lab.press("P")
    for _phase in range(8):
        lab.press("Right")
        lab.window.grab()
    assert len(lab.find("The network").picture.wires) < 60
