"""Pictures in a small space, as on a lesson's cover: examples, and under each the weights that look for it."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.views.pixels.marks import Tile, tile_box
from perceptron_gui.ui.views.pixels.subject import Subject
from perceptron_gui.ui.widgets.theme import px


def cover_tiles(frame: Frame, grid: PictureGrid, room: QRectF) -> Iterator[Tile]:
    """For the last two classes. A single neuron's weights stand under the class that makes it fire."""
    subject, experiment, gap = Subject(frame, grid, None), frame.experiment, px(4)
    width, height = room.width() / 2, room.height() / 2

    def box(column: int, row: int) -> QRectF:
        quarter = QRectF(room.left() + column * width, room.top() + row * height, width, height)
        return tile_box(grid, quarter.adjusted(gap, gap, -gap, -gap))

    classes = range(len(frame.notation.answers))
    for column, label, weights in zip((1, 0), reversed(classes), [*subject.layer[::-1], None], strict=False):
        for row in np.flatnonzero(experiment.true_classes == label)[:1]:
            yield Tile(box(column, 0), grid, experiment.data.values[row], has_numbers=False)
        if weights is not None:
            yield Tile(box(column, 1), grid, weights[:-1], subject.scale, has_numbers=False)
