"""The lines of the runs that the selected one is compared with."""

from collections.abc import Iterator
from dataclasses import replace

from perceptron_gui.analysis.plane import Plane
from perceptron_gui.files.document import RUN_NAMES
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.plots.fit_overlays import paint_curve
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.sketch import Sketch, pen

RUN_ROLES = (2, 3, 4, 5)  # the colours after those of the two sides


def role_of(frame: Frame, index: int) -> str | int:
    return "ink" if index == frame.document.selected else RUN_ROLES[index]


def _on_the_same_axes(frame: Frame) -> Iterator[int]:
    shown = frame.experiment
    for index, other in enumerate(frame.document.experiments if frame.document.is_comparing else ()):
        is_alike = (other.data.columns, other.inputs, other.targets) == (
            shown.data.columns,
            shown.inputs,
            shown.targets,
        )
        if is_alike and index != frame.document.selected:
            yield index


def paint_pinned(sketch: Sketch, frame: Frame, plane: Plane) -> None:
    for index in () if plane.of_features or frame.conceals else _on_the_same_axes(frame):
        own, stroke = frame.of(index), pen(RUN_ROLES[index], 2.5)
        scene = Scene(own, replace(plane, examples=own.experiment.examples), own.kept)
        if own.experiment.classifies:
            scene.boundary(sketch, own.kept).stroke(sketch, stroke)
        else:
            paint_curve(sketch, scene, own.kept, stroke)


def pinned_keys(frame: Frame) -> list[Key]:
    return [Key("line", RUN_ROLES[index], RUN_NAMES[index]) for index in _on_the_same_axes(frame)]
