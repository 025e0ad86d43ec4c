"""Every printed equation is true as printed, or uses ≈."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given

from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.models.registry import model_of
from perceptron_gui.notation.numerals import numeral
from tests.experiments import experiment_of, trainer_of
from tests.models.perceptron.test_perceptron import cases

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
FUNCTIONS = {"F": Fraction, "tanh": math.tanh, "ln": math.log, "ReLU": lambda z: max(z, 0)}


def value_of(text):
    """Of printed arithmetic, or None if it holds symbols or was shortened."""
    text = re.sub(r"·10([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)", lambda power: "e" + power[1].translate(SUPERSCRIPTS), text)
    text = text.replace("−", "-").replace("·", "*").replace("²", "**2").replace("½", "0.5")
    if not re.fullmatch(r"(?:[-+*/(). \de]|tanh|σ|ReLU|ln)+", text):
        return None
    exact = re.sub(r"(?<![*]{2})(\d[\d.]*(?:e-?\d+)?)", r"F('\1')", text)
    return eval(exact, FUNCTIONS | {"σ": lambda z: 1 / (1 + math.exp(-z))})


def checked_equations(experiment, iterations, closeness=None):
    trainer, checked = trainer_of(experiment).train(iterations).run, 0
    for number in range(1, len(trainer.history) + 1):
        explanation = model_of(experiment).explain(
            trainer.history.step(number), number % experiment.weight_count
        )
        for line in (line for phase in explanation.phases for line in phase.lines):
            *_, left, sign, right = ["", "", *re.split(" ([=≈←]) ", line.split(": ")[-1])]
            if sign in ("=", "≈") and None not in (values := (value_of(left), value_of(right))):
                checked += 1
                if sign == "=":
                    assert values[0] == values[1], line
                elif closeness:
                    assert float(values[0]) == pytest.approx(
                        float(values[1]), rel=closeness, abs=closeness
                    ), line
    return checked


@given(cases())
def test_perceptron(case):
    assert checked_equations(replace(case[1], epochs=2), 8) > 0


@pytest.mark.parametrize("loss", ["half-sum", "sum", "mean", "cross-entropy"])
@pytest.mark.parametrize("batch", [1, "all"])
@pytest.mark.parametrize(
    "options",
    [
        {"model": "logistic"},
        {"model": "network", "hidden": [2]},
        {"model": "network", "hidden": [3, 2], "activation": "relu"},
        {"model": "network", "hidden": [2], "activation": "sigmoid"},
    ],
)
def test_descent(options, batch, loss):
    experiment = with_options(
        builtin_document("and").experiment, read_options(dict(options, batch=batch, loss=loss))
    )
    assert checked_equations(experiment, 12, closeness=5e-3) > 50


def test_the_first_step_of_the_five_points():
    trainer = trainer_of(builtin_document("five-points").experiment).train(1).run
    _outputs, error, slopes, update = model_of(trainer.experiment).explain(trainer.history.step(1)).phases
    assert error.lines[0].endswith("(7 − 1.5)²) = 20.875")
    assert slopes.lines[1:] == (
        "∂E/∂a = 1.5·1 + 0·2 − 0.5·3 − 3·4 − 5.5·5 = −39.5",
        "∂E/∂b = 1.5 + 0 − 0.5 − 3 − 5.5 = −7.5",
    )
    assert update.lines == ("a ← −0.5 − 0.02·(−39.5) = 0.29", "b ← 4 − 0.02·(−7.5) = 4.15")


@pytest.mark.parametrize(
    ("number", "text", "is_exact"),
    [
        (0.1 + 0.2, "0.3", True),
        (-0.0, "0", True),
        (Fraction(-2, 3), "−2/3", True),
        (2 / 3, "0.6667", False),
        (123456789.5, "123456790", False),
        (Fraction(10) ** 400, "1·10⁴⁰⁰", True),
    ],
)
def test_numerals(number, text, is_exact):
    assert (numeral(number), numeral(number).is_exact) == (text, is_exact)


@pytest.mark.parametrize(
    "options", [{"model": "logistic", "bias": 12}, {"model": "network", "hidden": [], "bias": [[40]]}]
)
def test_a_saturated_neuron_still_prints_sound_equations(options):
    experiment = with_options(builtin_document("and").experiment, read_options(dict(options, batch=1)))
    assert checked_equations(experiment, 2, closeness=5e-3) > 10


def test_a_comparison_is_true_as_printed():
    options = read_options({"weights": [0, 2.345123456], "threshold": 2.3451})
    trainer = trainer_of(with_options(builtin_document("and").experiment, options)).train(2).run
    assert model_of(trainer.experiment).explain(trainer.history.step(2)).phases[1].lines == (
        "2.3451235 ≥ 2.3451, so y = 1",
    )


@pytest.mark.parametrize(
    ("x", "line"),
    [((1,) * 30, "s = 2·1 + 3·1 + … + 0 = 9"), ((0,) * 30, "s = 0·0 + … + 0 = 0")],
)
def test_a_long_sum_shows_terms_that_count(x, line):
    model = model_of(experiment_of([(*x, 1)]))
    weights = tuple(map(Fraction, (*[0] * 27, 2, 3, 4, 0)))
    assert line in model.case(weights, tuple(map(Fraction, x))).lines
