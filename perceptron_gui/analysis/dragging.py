"""Turns a dragged point or line into numbers that are fit for hand calculation."""

import math
from fractions import Fraction

from perceptron_gui.analysis.clipping import Spot, Window
from perceptron_gui.analysis.plane import Plane
from perceptron_gui.base.exact import Weights, approximate, exact


def rounded_to(value: float, step: Fraction) -> Fraction:
    return round(Fraction(value) / step) * step


def decimal_step(size: float) -> Fraction:
    """The largest power of ten up to `size`."""
    return Fraction(10) ** math.floor(math.log10(min(max(size, 1e-300), 1e300)))


def axis_features(plane: Plane) -> list[int] | None:
    """Which features the axes show, if a straight line there can be turned back into weights."""
    if plane.of_features:
        return [0, 1]
    inputs = [term.factors[0] for term in plane.examples.terms]
    axes = [plane.across] if plane.up is None else [plane.across, plane.up]
    return [inputs.index(axis) for axis in axes] if plane.is_flat and set(axes) <= set(inputs) else None


def weights_through(
    plane: Plane, weights: Weights, normal: Spot, spot: Spot, window: Window, steps: int, fixed_offset: bool
) -> Weights | None:
    """Weights like these, whose line passes through `spot` with that normal (a, b).

    Each is rounded so that at least `steps` of its last digit sweep the line across the window.
    With a fixed offset the weights are scaled to suit it, which fails if the origin would change sides.
    """
    spans = (window.right - window.left, window.top - window.bottom)
    sweep = math.hypot(normal[0] * spans[0], normal[1] * spans[1])

    def with_normal(scale: float) -> list[Fraction]:
        changed = [exact(weight) for weight in weights]
        for feature, slope, span in zip(axis_features(plane) or (), normal, spans, strict=False):
            unit = 1.0 if plane.of_features else float(plane.examples.unit[feature])
            changed[feature] = rounded_to(
                scale * slope * unit, decimal_step(scale * sweep / span / steps * unit)
            )
        return changed

    changed = with_normal(1)
    a, b, c = plane.line((*changed[:-1], 0))
    bias, offset = -(a * spot[0] + b * spot[1] + c), approximate(weights[-1])
    if not math.isfinite(bias):
        return None
    if not fixed_offset:
        return (*changed[:-1], rounded_to(bias, decimal_step(sweep / steps / 4)))
    if offset == 0:
        return tuple(changed)
    own_bias = bias + c  # without the share of inputs that the plot slices
    scale = (offset + c) / own_bias if own_bias else 0
    return tuple(with_normal(scale)) if 0 < scale < 1e6 else None
