"""The weights that solve the problem, as a region of the (w₁, w₂) plane.

Each point x allows the half-plane s·(w₁x₁ + w₂x₂ + w₀) > 0, with s = ±1 for its class. Weights that suit
the corners of a class's hull suit all its points, so only the corners cut the region.
"""

from functools import lru_cache

import numpy as np

from perceptron_gui.analysis.hull import convex_hull
from perceptron_gui.base.arrays import Floats
from perceptron_gui.data.examples import Examples
from perceptron_gui.learning.experiment import Experiment

SQUARE = np.array([[-1.0, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1]])  # its corners, as (u, v, 1)
NOTHING = np.zeros((0, 2))
ROUNDING = 1e-13  # a distance within the square that cannot be told from 0
# Only a round class of thousands of points reaches these. What they leave out is finer than a pixel.
MOST_CUTS = 100
MOST_CORNERS = 1000


@lru_cache(maxsize=1)
def solution_region(
    experiment: Experiment, offset: float, window: tuple[float, float, float, float]
) -> Floats:
    """The polygon (corners, 2) of the (w₁, w₂) that get all training points right with the bias `offset`.

    It runs anticlockwise, within `window` (left, right, bottom, top). It is empty if it would have no area.
    """
    points = _signed_corners(experiment.examples, experiment.positive)
    at_origin = ~points[:, :2].any(axis=1)  # no weight changes the sum there
    is_wrong_at_0 = experiment.convention.is_wrong_on_the_line
    if any(
        offset * sign < 0 if offset else is_wrong_at_0(sign > 0) for sign in points[at_origin, 2].tolist()
    ):
        return NOTHING
    left, right, bottom, top = window
    if not (left < right and bottom < top):
        return NOTHING
    # Working in a square, stretched to the window afterwards, makes distances look as they do on screen.
    to_weights = np.array(
        [
            [right / 2 - left / 2, 0, 0],
            [0, top / 2 - bottom / 2, 0],
            [left / 2 + right / 2, bottom / 2 + top / 2, offset],
        ]
    )
    lines = points[~at_origin] @ (to_weights / np.abs(to_weights).max()).T
    lines /= np.maximum(np.abs(lines).max(axis=1, keepdims=True), 1e-300)
    region: Floats = _within(lines) @ to_weights[:, :2]
    return region


def _within(lines: Floats) -> Floats:
    """The part of the square where line·(u, v, 1) > 0 for all `lines`. The deepest cut is made first."""
    polygon = SQUARE
    for _ in range(MOST_CUTS):
        heights = polygon @ lines.T  # (corners, lines)
        depths = heights.min(axis=0)
        cutting = depths < -ROUNDING
        if not cutting.any():
            break
        deepest = heights[:, depths.argmin()]
        if deepest.max() <= ROUNDING:
            return polygon[:0]
        polygon, lines = _cut(polygon, deepest.tolist()), lines[cutting]
    return polygon


def _cut(polygon: Floats, heights: list[float]) -> Floats:
    """Keeps the corners that are not below 0, and adds one wherever an edge crosses 0."""
    corners = []
    for i, height in enumerate(heights):
        before = heights[i - 1]
        if min(before, height) < -ROUNDING and max(before, height) > ROUNDING:
            corners.append((polygon[i - 1] * height - polygon[i] * before) / (height - before))
        if height >= -ROUNDING:
            corners.append(polygon[i])
    return np.array(corners)


@lru_cache(maxsize=2)
def _signed_corners(examples: Examples, positive: int | None) -> Floats:
    """s·(x₁, x₂, 1) for the corners of both hulls, scaled to within ±1."""
    fires, is_training = examples.data.labels == positive, ~examples.data.is_test
    sides = ((-1, ~fires & is_training), (1, fires & is_training))
    hulls = [(sign, _outline(examples.x.T.compress(own, axis=1).T)) for sign, own in sides]
    signed = np.vstack([sign * np.c_[hull, np.ones(len(hull))] for sign, hull in hulls])
    scaled: Floats = signed / np.abs(signed).max(axis=1, keepdims=True)
    return scaled


def _outline(points: Floats) -> Floats:
    """The corners of the hull. Of too many, the first for each direction that an edge can take."""
    corners = points[convex_hull(points)]
    if len(corners) > MOST_CORNERS:
        across, up = ((np.roll(corners, -1, axis=0) - corners) / np.ptp(corners, axis=0)).T
        directions = np.floor(np.arctan2(up, across) / (2 * np.pi) * MOST_CORNERS)
        corners = corners[directions != np.roll(directions, 1)]
    return corners
