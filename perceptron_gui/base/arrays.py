"""The kinds of array that pass between the parts, and passes over long ones."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Rows = slice | Indices


def pieces(count: int, width: int = 1) -> list[slice]:
    """Rows in runs that fit the processor's cache, which NumPy gets through far faster than one long run."""
    step = max(65_536 // width, 256)
    return [slice(start, start + step) for start in range(0, max(count, 1), step)]


def largest_size(values: Floats) -> float:
    """The largest absolute value, or NaN if there is one."""
    return max(float(values.max(initial=0.0)), -float(values.min(initial=0.0)))
