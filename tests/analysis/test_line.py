from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from perceptron_gui.analysis.clipping import Window, cut
from perceptron_gui.analysis.contour import zero_contour
from perceptron_gui.analysis.line import SeparationLine
from perceptron_gui.analysis.pocket import pocket
from perceptron_gui.analysis.polynomial import Polynomial, quadratic_roots
from perceptron_gui.analysis.scores import confusion, score
from perceptron_gui.base.problem import Problem
from perceptron_gui.learning.notation import Notation
from perceptron_gui.models.registry import model_of
from perceptron_gui.teaching import geometry
from tests.experiments import AND, experiment_of, trained

small = st.integers(-4, 4)
numbers = st.builds(lambda n, power: n * Fraction(10) ** power, small, st.sampled_from([0, 0, -10, 10]))
CLOSE = Fraction(1, 10**25)


@given(st.tuples(numbers, numbers, numbers), st.tuples(numbers, numbers))
def test_every_form_describes_the_same_line(weights, point):
    line = SeparationLine.of(weights)
    assume(line is not None)
    x, y = foot = line.foot(point)
    assert line.lead(foot) == 0
    assert (point[0] - x) * line.w2 == (point[1] - y) * line.w1
    square = (point[0] - x) ** 2 + (point[1] - y) ** 2
    assert abs(line.signed_distance(point) ** 2 - square) <= CLOSE * square
    assert (line.signed_distance(point) > 0) == (
        weights[0] * point[0] + weights[1] * point[1] + weights[2] > 0
    )
    n1, n2 = line.hesse_normal
    assert (n1 * x + n2 * y, abs(n1**2 + n2**2 - 1) < CLOSE) == (line.distance, True)
    assert (line.slope_form is None) == (line.w2 == 0)
    assert line.slope_form is None or line.slope_form[0] * x + line.slope_form[1] == y
    assert (line.intercept_form is None) == (0 in weights)
    assert line.intercept_form is None or x / line.intercept_form[0] + y / line.intercept_form[1] == 1


def words_for(weights):
    notation, line = Notation(experiment_of(AND)), SeparationLine.of(weights)
    return [
        geometry.weight_vector_words(line),
        *geometry.forms_words(notation, weights),
        *geometry.intercept_words(notation, line),
        geometry.origin_distance_words(notation, line),
        geometry.signed_distance_words(notation, line, (1, 2)),
    ]


def test_the_words_for_a_line_with_round_numbers():
    assert words_for((3, 4, -10)) == [
        "Weight vector: w = (3, 4);  ‖w‖ = 5",
        "Fires where: 3·x₁ + 4·x₂ − 10 ≥ 0",
        "Slope form: x₂ = −0.75·x₁ + 2.5",
        "Intercept form: x₁/3.333 + x₂/2.5 ≈ 1",
        "Hesse normal form: 0.6·x₁ + 0.8·x₂ − 2 = 0",
        "Meets the x₁ axis: −w₀/w₁ = 10/3 ≈ 3.333",
        "Meets the x₂ axis: −w₀/w₂ = 10/4 = 2.5",
        "Distance from the origin: |w₀|/‖w‖ = 10/5 = 2",
        "Signed distance of (1, 2): (w·p + w₀)/‖w‖ = 1/5 = 0.2",
    ]


@pytest.mark.parametrize(
    ("weights", "reason"),
    [
        ((1, 0, 2), "vertical"),
        ((0, 1, 2), "w₁ = 0"),
        ((1, 1, 0), "through the origin"),
        ((0, 0, 1), "no line"),
    ],
)
def test_a_form_that_does_not_exist_is_named(weights, reason):
    text = " ".join(words_for(weights))
    assert reason in text
    assert "inf" not in text.lower()
    assert "nan" not in text.lower()


@given(st.tuples(small, small, small))
def test_a_cut_ends_on_the_line_and_keeps_the_firing_side(line):
    kept, ends = cut(Window(-3, 2, -1, 4).corners, line)
    a, b, c = line
    assert all(a * x + b * y + c >= -1e-12 for x, y in kept)
    assert all(abs(a * x + b * y + c) < 1e-12 for x, y in ends)


def test_the_contour_of_a_circle_is_a_circle():
    xs, ys = np.linspace(-2, 2, 60), np.linspace(2, -2, 50)
    x, y = zero_contour(xs**2 + ys[:, None] ** 2 - 1, xs, ys)
    assert np.hypot(x, y) == pytest.approx(1, abs=2e-3)
    assert np.hypot(np.diff(x)[::2], np.diff(y)[::2]).sum() == pytest.approx(2 * np.pi, rel=2e-3)


@given(numbers, numbers)
def test_roots_are_roots(b, c):
    roots = quadratic_roots(b, c)
    assert len(roots) == 1 + (b * b > 4 * c) - (b * b < 4 * c)
    assert all(abs(x * x + b * x + c) <= CLOSE * (x * x + abs(c)) for x in roots)


def test_polynomials():
    f = Polynomial.parse("x² − 4x + 1,5")
    assert (f(2), f.derivative(2), f.antiderivative.derivative) == (Fraction(-5, 2), 0, f)
    for text in ("", "x^", "x^7", "y", "2x3x", "__import__('os')"):
        with pytest.raises(Problem):
            Polynomial.parse(text)


@given(st.lists(st.tuples(small, small, st.integers(0, 1)), min_size=2, max_size=12))
def test_the_pocket_holds_the_first_best_weights(rows):
    experiment = experiment_of([(0, 0, 0), (1, 1, 1), *rows], epochs=8)
    trainer = trained(experiment)
    wrong = [
        score(model_of(experiment), trainer.history.step(n).after).wrong
        for n in range(len(trainer.history) + 1)
    ]
    best = pocket(trainer, len(trainer.history))
    assert best.weights == trainer.history.step(best.iteration).after
    assert (best.iteration, best.wrong) == (wrong.index(min(wrong)), min(wrong))


def test_confusion_matrix():
    assert confusion(model_of(experiment_of(AND)), (1, 1, -1), np.arange(4)).tolist() == [[1, 2], [0, 1]]
