"""The activation functions. A new one is a row in the table."""

from fractions import Fraction
from functools import partial

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import N_
from perceptron_gui.learning.network import Activation
from perceptron_gui.learning.notation import ONE, ZERO, Z
from perceptron_gui.notation.formula import (
    Row,
    Symbol,
    added,
    applied,
    bracket,
    minus,
    negative,
    over,
    power,
    related,
    times,
)

LARGEST_EXPONENT = 700.0  # e⁷¹⁰ would overflow


def sigmoid(z: Floats) -> Floats:
    a: Floats = 1.0 / (1.0 + np.exp(np.minimum(-z, LARGEST_EXPONENT)))
    return a


ACTIVATIONS = {
    "sigmoid": Activation(
        N_("sigmoid"),
        sigmoid,
        lambda a: a * (1.0 - a),
        over(ONE, added([ONE, power(Symbol("e"), negative(Z))])),
        lambda a: times(a, minus(ONE, a)),
        lambda z: applied("σ", z, {Fraction(0): Fraction(1, 2)}.get),
        steepest=0.25,
        limits=(0, 1),
    ),
    "tanh": Activation(
        "tanh",
        np.tanh,
        lambda a: 1.0 - a * a,
        applied("tanh", Z),
        lambda a: minus(ONE, power(a, 2)),
        lambda z: applied("tanh", z, {Fraction(0): Fraction(0)}.get),
        limits=(-1, 1),
    ),
    # ReLU has no slope at its corner. Like most libraries, we take 0 there.
    "relu": Activation(
        "ReLU",
        lambda z: np.maximum(z, 0.0),
        np.sign,
        applied("max", Row(ZERO, ", ", Z)),
        lambda a: bracket(related(Z, ">", ZERO), "[]"),
        lambda z: applied("ReLU", z, partial(max, Fraction(0))),
    ),
    "linear": Activation(
        N_("linear"), lambda z: z, lambda a: np.ones(a.shape), Z, lambda a: ONE, lambda z: z
    ),
}
