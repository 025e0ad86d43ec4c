"""Generated data sets. Each shape gives exact spots and classes; noise then moves the spots."""

from collections.abc import Callable

import numpy as np

from perceptron_gui.base.arrays import Floats, Indices
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.dataset import MAX_ROWS, Recipe, check_seed

MAX_NOISE = 10
Shape = Callable[["np.random.RandomState", Indices], Floats]


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _clouds(random: "np.random.RandomState", labels: Indices) -> Floats:
    centres = np.array([[-0.3, -0.6], [0.7, 0.4]])
    spots: Floats = centres[labels] + _polar(
        0.55 * np.sqrt(random.rand(len(labels))), _angles(random, labels)
    )
    return spots


def _circle(random: "np.random.RandomState", labels: Indices) -> Floats:
    spread = random.rand(len(labels))
    return _polar(np.where(labels, 0.5 * np.sqrt(spread), 0.8 + 0.3 * spread), _angles(random, labels))


def _quadrants(random: "np.random.RandomState", labels: Indices) -> Floats:
    side = random.choice([-1, 1], len(labels))
    signs: Floats = np.column_stack([side, np.where(labels, side, -side)])
    return random.uniform(0.15, 1, (len(labels), 2)) * signs


def _moons(random: "np.random.RandomState", labels: Indices) -> Floats:
    arc: Floats = _polar(0.8, _angles(random, labels) / 2) - [0.4, 0.2]
    return arc * np.where(labels, 1.0, -1.0)[:, None]


def _spiral(random: "np.random.RandomState", labels: Indices) -> Floats:
    along = random.rand(len(labels)) ** 0.7
    return _polar(0.2 + 1.2 * along, np.pi * (2.5 * along + labels))


def _angles(random: "np.random.RandomState", labels: Indices) -> Floats:
    return random.uniform(0, 2 * np.pi, len(labels))


def _quadratics(random: "np.random.RandomState", labels: Indices) -> Floats:
    return random.uniform([-6, -4], [6, 10], (len(labels), 2))


SHAPES: dict[str, Shape] = {
    "clouds": _clouds,
    "circle": _circle,
    "quadrants": _quadrants,
    "moons": _moons,
    "spiral": _spiral,
    "quadratics": _quadratics,
}


def generate(recipe: Recipe) -> tuple[Floats, Indices]:
    """Points (size, 2), rounded to two decimals so that they can be checked by hand, and their classes."""
    if not 2 <= recipe.size <= MAX_ROWS:
        raise Problem("The number of points must be from 2 to {limit}.", limit=MAX_ROWS)
    if not 0 <= recipe.noise <= MAX_NOISE:
        raise Problem("The noise must be from 0 to {limit}.", limit=MAX_NOISE)
    check_seed(recipe.seed)
    random = np.random.RandomState(recipe.seed)
    labels = random.permutation(recipe.size) % 2
    spots = SHAPES[recipe.shape](random, labels) + random.normal(0, recipe.noise, (recipe.size, 2))
    points = spots.round(2) + 0.0  # adding 0 turns −0 into 0
    if recipe.shape == "quadratics":
        b, c = np.rint(points * 100).T
        labels = (b * b >= 400 * c).astype(np.intp)
    return points, labels
