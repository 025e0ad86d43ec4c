"""Where a network's neurons and wires stand. Column 0 holds the inputs, and column l + 1 the layer l."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from perceptron_gui.base.arrays import Floats

# In pixels, before scaling.
LARGEST, SMALLEST_NAMED = 58, 24  # a neuron, and one that has its name under it
LEAST_PITCH = 17  # a layer that would stand closer is set in several files
TOP = 6  # room for the first neurons' biases
MARGIN = 44  # beside the middle of the first and the last column
MOST_WIRES = 80  # between two layers. Of more, only the chosen neuron's are drawn


@dataclass(frozen=True, eq=False)
class NeuronColumn:
    centres: Floats  # (neurons, 2)
    size: float  # of one neuron
    pitch: float
    files: int = 1  # side by side
    is_picture: bool = False  # its cells touch, row by row

    def __len__(self) -> int:
        return len(self.centres)

    def node(self, neuron: int) -> QRectF:
        x, y = self.centres[neuron].tolist()
        return QRectF(x - self.size / 2, y - self.size / 2, self.size, self.size)

    @property
    def box(self) -> QRectF:
        (left, top), (right, bottom) = self.centres.min(axis=0), self.centres.max(axis=0)
        half = self.size / 2
        return QRectF(QPointF(left - half, top - half), QPointF(right + half, bottom + half))

    def neuron_at(self, spot: QPointF) -> int | None:
        distances = np.abs(self.centres - spot.toTuple()).max(axis=1)
        return int(distances.argmin()) if distances.min() <= self.size / 2 + 1 else None


@dataclass(frozen=True, eq=False)
class NetworkLayout:
    columns: list[NeuronColumn]
    step: float  # from one column to the next

    def is_dense(self, layer: int) -> bool:
        """Whether its wires are too many to tell apart."""
        sources, neurons = self.columns[layer : layer + 2]
        return len(sources) * len(neurons) > MOST_WIRES or max(sources.files, neurons.files) > 1

    def index_of(self, layer: int, neuron: int, source: int) -> int:
        """Among the flat weights."""
        sizes = list(map(len, self.columns))
        return (
            sum((sizes[at] + 1) * sizes[at + 1] for at in range(layer)) + neuron * (sizes[layer] + 1) + source
        )

    def wire(self, layer: int, neuron: int, source: int) -> QLineF:
        """A bias has a short one, from nowhere."""
        sources, neurons = self.columns[layer : layer + 2]
        (x, y), half = neurons.centres[neuron].tolist(), neurons.size / 2
        if source == len(sources):
            return QLineF(x - 1.45 * half, y - 1.15 * half, x - 0.9 * half, y - 0.7 * half)
        from_x, from_y = sources.centres[source].tolist()
        return QLineF(from_x + (0 if sources.is_picture else sources.size / 2), from_y, x - half, y)


@lru_cache(maxsize=4)
def lay_out(
    sizes: tuple[int, ...], width: float, height: float, scale: float, line: int, picture_width: int
) -> NetworkLayout:
    """`line` is the height of a line of text. With a `picture_width`, the inputs are rows of that many cells."""
    share, height = width / len(sizes), height - TOP * scale
    is_wide = [
        bool(picture_width) or height / sizes[0] < LEAST_PITCH * scale,
        height / sizes[-1] < LEAST_PITCH * scale,
    ]
    left, right = (share / 2 if each else min(share / 2, MARGIN * scale) for each in is_wide)
    step = (width - left - right) / (len(sizes) - 1)
    columns = [
        _picture(count, picture_width, share, height)
        if at == 0 and picture_width
        else _neurons(count, left + at * step, share, height, scale, line)
        for at, count in enumerate(sizes)
    ]
    for column in columns:
        column.centres[:, 1] += TOP * scale
    return NetworkLayout(columns, step)


def _picture(count: int, files: int, step: float, height: float) -> NeuronColumn:
    rows = math.ceil(count / files)
    cell = min(0.85 * step / files, 0.9 * height / rows)
    row, file = np.divmod(np.arange(count), files)
    centres = np.column_stack(
        [step / 2 + (file - (files - 1) / 2) * cell, height / 2 + (row - (rows - 1) / 2) * cell]
    )
    return NeuronColumn(centres, cell, cell, files, is_picture=True)


def _neurons(count: int, middle: float, step: float, height: float, scale: float, line: int) -> NeuronColumn:
    if height / count >= LEAST_PITCH * scale or count == 1:
        pitch = min(height / count, 2.1 * LARGEST * scale)
        is_named = pitch - line - 6 * scale >= SMALLEST_NAMED * scale
        size = min(pitch - (line + 6 * scale if is_named else 3 * scale), LARGEST * scale, 0.44 * step)
        y = (height - is_named * (line - 4 * scale)) / 2 + (np.arange(count) - (count - 1) / 2) * pitch
        return NeuronColumn(np.column_stack([np.full(count, middle), y]), max(size, 1), pitch)
    files = max(range(1, 9), key=lambda files: min(height / math.ceil(count / files), 0.72 * step / files))
    rows = math.ceil(count / files)
    pitch = min(height / rows, 0.72 * step / files, LARGEST * scale)
    file, row = np.divmod(np.arange(count), rows)
    centres = np.column_stack(
        [middle + (file - (files - 1) / 2) * pitch, height / 2 + (row - (rows - 1) / 2) * pitch]
    )
    return NeuronColumn(centres, max(0.88 * pitch, 1), pitch, files)
