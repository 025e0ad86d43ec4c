"""Each second picture draws its numbers where they belong."""

import numpy as np
import pytest

from perceptron_gui.cli import main
from perceptron_gui.ui.widgets.theme import colour
from tests.experiments import AND, experiment_of


def open_with(lab, source, *options):
    path = lab.folder / "set up.perceptron"
    assert main(["export", source, str(path), *options]) == 0
    lab.window.opener.open_file(path)
    lab.settle()


def shown(lab, key):
    lab.choose("Picture", key)
    return lab.workspace.stage.pictures.view(key)


def test_weight_space_marks_the_weights_and_the_solutions(lab):
    lab.load(experiment_of(AND))
    lab.press("End")
    plot = shown(lab, "weights").plot
    assert lab.frame.weights == (2, 1, -3)
    assert lab.pixel((2, 1), plot) == colour("accent")
    w1, w2 = plot.region().T  # at the bias −3, both weights together must reach 3
    assert (w1 + w2).min() == pytest.approx(3)


def test_the_lifted_line_lies_on_the_points_floor(lab):
    lab.load(experiment_of(AND, start=(1, 1, -1.5)))
    sketch = shown(lab, "lifted").sketch
    on_the_line, fires = sketch.project(np.array([(0.75, 0.75, 1), (1, 1, 1)]))
    picture = sketch.grab().toImage()
    assert picture.pixelColor(on_the_line.toPoint()).lightness() < 110
    assert picture.pixelColor(fires.toPoint()) == colour(1)


def test_the_surface_marks_the_least_squares_fit(lab):
    lab.pick("cars")
    plot = shown(lab, "surface").plot
    examples = lab.frame.experiment.examples
    fit = np.polyfit(examples.x[:, 0], lab.frame.experiment.data.values[:, -1], 1)
    assert lab.pixel(tuple(fit), plot) == colour("good")


def test_the_cut_touches_the_loss_with_its_slope(lab):
    lab.pick("cars")
    plot = shown(lab, "cut").plot
    (w, *rest), loss = map(float, lab.frame.weights), lab.frame.model.network.loss
    assert plot.slope == pytest.approx((loss((w + 1e-3, *rest)) - loss((w - 1e-3, *rest))) / 2e-3)
    left, right = plot.mapping.window[:2]
    middle = (left + right) / 2
    assert lab.is_ink((middle, loss((middle, *rest))), plot)


def test_hidden_space_parts_the_classes(lab):
    open_with(lab, "xor", "--model=network", "--hidden=2", "--seed=1")
    lab.press("End")
    plot = shown(lab, "hidden").plot
    assert lab.frame.score.wrong == 0
    assert [lab.pixel(tuple(spot), plot) for spot in plot.spots] == [colour(label) for label in (0, 1, 1, 0)]


def test_the_learning_curve_has_each_epochs_mistakes(lab):
    lab.load(experiment_of(AND))
    lab.press("End")
    chart = shown(lab, "errors").chart
    assert chart.series[0].y.tolist() == [2, 3, 3, 2, 1, 0]
    assert lab.pixel((4, 2), chart) == colour("accent")


def test_the_parabola_marks_its_roots(lab):
    lab.pick("roots")
    figure = shown(lab, "parabola")
    for field, text in zip(figure.fields, ("1", "-1", "-6"), strict=True):
        field.setText(text)
    figure.fields[0].left.emit()
    assert [lab.pixel((root, 0), figure.plot) for root in (-2, 3)] == [colour(1)] * 2


def test_feature_space_has_the_points_at_their_features(lab):
    open_with(lab, "roots", "--features=b^2,c", "--weights=[0,0]", "--bias=1")  # no line covers a point
    plot = shown(lab, "features").plot
    plot.moving.stop()
    plot.redraw_all()
    data = lab.frame.experiment.data
    assert [lab.pixel((b * b, c), plot) for b, c in data.values[:3]] == list(
        map(colour, data.labels[:3].tolist())
    )
