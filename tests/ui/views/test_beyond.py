"""Gates, slopes, descent and networks in the window."""

from fractions import Fraction

import pytest
from PySide6.QtTest import QTest

from perceptron_gui.learning.learner import Outcome
from tests.ui.driver import LEFT, PLAIN


def test_only_xor_never_reaches_zero_and_three_trained_gates_make_it(lab):
    lab.pick("gates")
    lab.choose("Picture", "circuit")
    assert "Not every wired gate has learned" in lab.words()
    lab.press("End")
    assert lab.find("Truth table").rows == [
        (0, 0, 1, 0, 0, 0),
        (0, 1, 1, 1, 1, 1),
        (1, 0, 1, 1, 1, 1),
        (1, 1, 0, 1, 0, 0),
    ]
    assert "nobody gives us targets for a hidden layer" in lab.words()
    lab.choose("Gate for y", 0)
    assert "gets 2 of XOR's 4 rows right" in lab.words()
    lab.choose("Picture", "gates")
    rates = [chart.series[0].y for chart in lab.workspace.stage.pictures.view("gates").charts]
    assert [(len(rate), rate.min() == 0) for rate in rates] == [
        (10, True),
        (10, True),
        (10, True),
        (10, False),
    ]


def test_tangent_and_area(lab):
    lab.choose("Picture", "slopes")
    plot = lab.workspace.stage.pictures.view("slopes").plot
    lab.drag((1, 1), (-1.5, 3), plot)
    assert "f′(−1.5) = −3:  falling" in lab.words()
    lab.click_at((0, 4), plot)
    assert "flat, at a minimum" in lab.words()
    lab.type("Polynomial", "4x + 1")
    lab.click("Area")
    assert "F(b) − F(a) = 10 − 0 = 10" in lab.words()


def test_regression_ends_at_the_true_minimum_and_a_click_sets_the_start(lab):
    lab.pick("five-points")
    lab.choose("Picture", "surface")
    lab.click("Slope")
    assert "∂E/∂a = −39.5: falling, so a should grow" in lab.words()
    lab.click_at((2, -1), lab.workspace.stage.pictures.view("surface").plot)
    assert lab.frame.weights == (2, -1)
    lab.press("End")
    assert lab.frame.weights == pytest.approx((1.2, 0.4), abs=1e-4)
    assert lab.is_ink((2.5, 3.4))


@pytest.mark.parametrize("rate", ["0.1", "1e300"])
def test_a_diverged_run_says_why_stays_inspectable_and_offers_a_rate(lab, rate):
    lab.pick("five-points")
    lab.type("Learning rate η", rate)
    lab.session.view(stage="surface", tab="cut")
    lab.press("End")
    lab.window.grab()
    assert "Diverged: the rate is too large" in lab.words()
    lab.click("Table")
    lab.press("Left", "End")
    assert "nan" not in (lab.words() + " ".join(lab.working.lines)).lower()
    lab.click("Use η = 0.01")
    lab.press("End")
    assert lab.frame.ending.outcome is Outcome.CONVERGED


def test_a_crawl_is_named_and_rescaling_ends_it(lab):
    lab.pick("cars-by-year")
    lab.press("End")
    assert "but could be ≈4.541" in lab.words()
    lab.click("Rescale")
    lab.press("End")
    assert lab.frame.ending.outcome is Outcome.CONVERGED
    assert "In the data's own units: y ≈ 2.09" in lab.words()


def test_adaline_cuts_midway(lab):
    lab.pick("or")
    lab.choose("Model", "adaline")
    lab.press("End")
    lab.finish_gliding()
    assert lab.frame.weights == pytest.approx((0.5, 0.5, 0.25), abs=1e-4)
    assert lab.is_ink((0.25, 0.25))


@pytest.mark.parametrize("key", ["circle", "moons", "spiral"])
def test_shapes_open_with_a_network_that_solves_them(lab, key):
    lab.pick(key)
    lab.choose("Picture", "hidden")
    lab.press("End")
    assert (lab.session.experiment.model, lab.frame.score.wrong) == ("network", 0)
    assert lab.shows_both_classes()


def test_a_stuck_network_says_so_and_offers_a_new_start(lab):
    lab.pick("xor")
    lab.choose("Model", "network")
    lab.click("Zero")
    lab.press("End")
    assert "from all-zero weights" in lab.words()
    lab.click("New start")
    assert any(lab.frame.weights)


def test_layers_weights_and_phases(lab):
    lab.pick("xor")
    lab.choose("Model", "network")
    for name in ("Add a layer", "Fewer neurons in layer 1", "Remove layer 2", "Fewer neurons in layer 1"):
        lab.click(name)
    assert lab.session.experiment.layer_sizes == (2, 2, 1)
    diagram = lab.workspace.stage.pictures.view("network").diagram
    QTest.mouseClick(diagram, LEFT, PLAIN, diagram.picture.layout.wire(1, 0, 1).center().toPoint())
    lab.type("Value of the weight", "0.25")
    assert lab.frame.weights[7] == Fraction(1, 4)
    assert "∂E/∂w⁽²⁾₁₂ = ∂E/∂y · ∂y/∂z⁽²⁾ · ∂z⁽²⁾/∂w⁽²⁾₁₂" in [
        phase.formula for phase in lab.frame.explanation.phases
    ]
    keys = [f"{phase.key} {phase.layer}".removesuffix(" None") for phase in lab.frame.explanation.phases]
    assert keys == ["forward 0", "forward 1", "error", "backward 1", "backward 0", "chain", "update"]
    lab.press("P")
    for _phase in keys:
        lab.press("Right")
        lab.window.grab()
        assert lab.frame.weights[7] == 0.25
    lab.press("Right")
    assert lab.frame.weights[7] != 0.25


def test_a_network_learns_all_three_irises(lab):
    lab.pick("iris")
    lab.choose("Model", "network")
    lab.press("End")
    lab.click("Matrix")
    assert lab.find("Confusion matrix").matrix.trace() >= 144
