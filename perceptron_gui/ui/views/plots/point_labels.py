"""Words and numbers beside the points: their names, and how many lie on one spot."""

from functools import lru_cache

import numpy as np

from perceptron_gui.analysis.plane import Plane
from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.language import N_, _, grouped
from perceptron_gui.learning.notation import Notation
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.overlay import Overlay
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.sketch import Sketch
from perceptron_gui.ui.widgets.text import elided
from perceptron_gui.ui.widgets.theme import SMALL, px

MOST_NAMES = 60  # in view. More would cover the points
MOST_COUNTS = 60
MOST_COMPARED = 100_000  # points
MOST_ON_HOVER = 4


def _in_view(sketch: Sketch, plane: Plane, rows: Indices) -> Indices:
    left, right, bottom, top = sketch.window
    x, y = plane.x[rows], plane.y[rows]
    return rows[(left <= x) & (x <= right) & (bottom <= y) & (y <= top)]


@lru_cache(maxsize=4)
def shared_spots(plane: Plane) -> dict[int, int]:
    """For each spot with several points: the first of them, and their count."""
    if len(plane.x) > MOST_COMPARED:
        return {}
    _spots, rows, counts = np.unique(plane.x + 1j * plane.y, return_index=True, return_counts=True)
    return dict(zip(rows[counts > 1].tolist(), counts[counts > 1].tolist(), strict=True))


def paint_counts(sketch: Sketch, plane: Plane) -> None:
    counts = shared_spots(plane)
    rows = _in_view(sketch, plane, np.array(list(counts), np.intp))
    for row in rows.tolist() if len(rows) <= MOST_COUNTS else ():
        sketch.note((float(plane.x[row]), float(plane.y[row])), f"×{grouped(counts[row])}")


def names_at(notation: Notation, plane: Plane, row: int) -> str:
    """Of that point and all others on its spot."""
    rows = np.flatnonzero((plane.x == plane.x[row]) & (plane.y == plane.y[row]))
    names = ", ".join(
        elided(notation.point_title(each), px(160), SMALL) for each in rows[:MOST_ON_HOVER].tolist()
    )
    return names if len(rows) <= MOST_ON_HOVER else f"{names}, … (×{grouped(len(rows))})"


class NamesOverlay(Overlay):
    key, title = "names", N_("Names of the points")

    def applies(self, frame: Frame) -> bool:
        return bool(frame.experiment.data.names)

    def paint(self, sketch: Sketch, scene: Scene) -> None:
        rows = _in_view(sketch, scene.plane, np.arange(len(scene.plane.x))).tolist()
        if len(rows) > MOST_NAMES:
            sketch.remark(_("Zoom in to see the names, or point at a point."))
            return
        for row in rows:
            if name := scene.frame.notation.point_name(row):
                sketch.label(scene.spot(row), elided(name, px(120), SMALL), towards=(0, -1), is_optional=True)
