"""Pictures as text, for data set files and saved experiments: `#.#/.#./#.#` is a cross."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.pictures import PictureGrid

SIGNS = b".123456789#"  # for 0, 0.1, …, 1


def as_texts(values: Floats, grid: PictureGrid) -> list[str] | None:
    """One for each row of `values`, unless some pixel has no sign."""
    tenths = np.rint(np.clip(values, 0, 1) * 10)
    if not np.array_equal(tenths / 10, values):
        return None
    signs = np.full((len(values), grid.height, grid.width + 1), ord("/"), np.uint8)
    signs[..., :-1] = np.frombuffer(SIGNS, np.uint8)[tenths.astype(np.intp)].reshape(-1, *grid.shape)
    return [picture.tobytes()[:-1].decode() for picture in signs]


def from_texts(texts: Sequence[str], grid: PictureGrid) -> Floats:
    """(pictures, pixels)."""
    pictures = [text.replace("/", "").encode() for text in texts]
    signs = b"".join(pictures)
    if set(map(len, pictures)) - {grid.size} or signs.translate(None, SIGNS):
        raise Problem("“{field}” does not fit the rest of the file.", field="pictures")
    tenths = np.frombuffer(signs.translate(bytes.maketrans(SIGNS, bytes(range(len(SIGNS))))), np.uint8)
    return tenths.reshape(-1, grid.size) / 10
