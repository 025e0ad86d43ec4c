"""Inputs that are the pixels of a picture, and how a drawing of any size becomes such inputs.

*Ink* is an array (height, width) from 0 for bare paper to 1 for full ink.
"""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.base.arrays import Flags, Floats
from perceptron_gui.base.problem import Problem

MIN_SIDE, MAX_SIDE = 3, 32
MOST_TOGGLED = 7  # cells along a side of a grid that is drawn cell by cell
# As in MNIST, a drawing's longer side takes 20 of 28 pixels, and its strokes are an eighth of that wide.
FILLED_SHARE, STROKE_SHARE = 20 / 28, 1 / 8
USUAL_SPREAD = (
    1 / 7
)  # of the grid's width: how far straightened ink lies from the middle, as a standard deviation
EVENING = 0.6  # how far a width is brought to the usual one. At 1, a narrow digit would become a blot
SHAPE_SIDE = 60  # pixels along the longer side of a drawing while it is worked on


@dataclass(frozen=True)
class PictureGrid:
    """The columns of a data set are its pixels, row by row from the top left."""

    width: int
    height: int
    centres: bool = False  # new drawings are cropped, scaled and centred
    paper: float = 0.0  # the value of a bare pixel
    ink: float = 1.0  # and that of a full one
    straightens: bool = (
        False  # as it centres, it takes out the slant and evens out the width, as suits writing
    )

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.width <= MAX_SIDE and MIN_SIDE <= self.height <= MAX_SIDE):
            raise Problem(
                "A picture has {least} to {most} pixels on each side.", least=MIN_SIDE, most=MAX_SIDE
            )

    @property
    def depth(self) -> float:
        """From paper to ink."""
        return abs(self.ink - self.paper)

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def is_small(self) -> bool:
        return max(self.shape) <= MOST_TOGGLED

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(f"r{row + 1}c{column + 1}" for row, column in np.ndindex(self.shape))

    def ink_of(self, values: Floats) -> Floats:
        """(…, pixels) as (…, height, width)."""
        ink = np.clip((values - self.paper) / (self.ink - self.paper), 0, 1)
        return ink.reshape(*values.shape[:-1], *self.shape)

    def values_of(self, ink: Floats) -> Floats:
        """(pixels,), rounded so that they can be calculated with by hand."""
        span = self.ink - self.paper
        values = np.round(self.paper + span * ink.ravel(), 1 if abs(span) < 10 else 0)
        return values + 0.0  # which turns −0 into 0


def fitted(ink: Floats, grid: PictureGrid) -> Floats:
    """A drawing of any size, as ink on that grid."""
    return centred(shape_of(ink), grid) if grid.centres else resized(ink, *grid.shape)


def resized(ink: Floats, height: int, width: int) -> Floats:
    """Each new pixel is the mean of the area that it covers."""
    down, across = (
        _overlaps(np.linspace(0, old, new + 1), old)
        for old, new in zip(ink.shape, (height, width), strict=True)
    )
    return np.clip(down @ ink @ across.T, 0, 1)


def shape_of(ink: Floats) -> Flags:
    """The strokes, cropped, at a standard size and at least a standard width. Empty for bare paper."""
    strokes = ink > 0.4 * ink.max(initial=0)
    if not strokes.any():
        return np.zeros((0, 0), bool)
    strokes = strokes[_extent(strokes.sum(axis=1)), _extent(strokes.sum(axis=0))]
    height, width = (max(round(side * SHAPE_SIDE / max(strokes.shape)), 1) for side in strokes.shape)
    cover = resized(strokes.astype(float), height, width)
    return _widened(cover > (0.5 if cover.max() > 0.99 else 0.2 * cover.max()))


def centred(shape: Flags, grid: PictureGrid) -> Floats:
    """Scaled to fill most of the grid, with its centre of mass in the middle."""
    if not shape.any():
        return np.zeros(grid.shape)
    cell = max(shape.shape[0] / grid.height, shape.shape[1] / grid.width) / FILLED_SHARE
    return around_centre(shape.astype(float), cell, grid)


def around_centre(ink: Floats, cell: float, grid: PictureGrid) -> Floats:
    """With the ink's centre of mass in the middle of the grid, whose cells are `cell` pixels wide."""
    (height, width), (y, x) = ink.shape, np.indices(ink.shape) + 0.5
    centre_y, centre_x = np.average(y, weights=ink), np.average(x, weights=ink)
    middles, cell_width = np.full((height, 1), centre_x), cell
    if grid.straightens:
        down = y[:, :1] - centre_y
        slant = np.sum(ink * down * (x - centre_x)) / (np.sum(ink * down**2) or 1)
        middles = middles + np.clip(slant, -1, 1) * down
        spread = np.sqrt(np.average((x - middles) ** 2, weights=ink)) / (cell * grid.width)
        cell_width *= max(spread / USUAL_SPREAD, 0.1) ** EVENING
    # Each row has its own edges. The ink between two of them is a difference of the running total.
    edges = np.clip(middles + cell_width * (np.arange(grid.width + 1) - grid.width / 2), 0, width)
    totals = np.interp(
        edges + width * np.arange(height)[:, None], np.arange(ink.size + 1), np.r_[0, ink.cumsum()]
    )
    rows = _overlaps(centre_y + cell * (np.arange(grid.height + 1) - grid.height / 2), height)
    means: Floats = rows @ np.diff(totals) / cell_width
    return np.clip(means, 0, 1)


def shifted(ink: Floats, right: int, down: int) -> Floats:
    """By one cell at most. What leaves the grid is lost."""
    height, width = ink.shape
    return np.pad(ink, 1)[1 - down : 1 - down + height, 1 - right : 1 - right + width]


def with_noise(ink: Floats, random: "np.random.RandomState") -> Floats:
    """One pixel in twenty is turned into its opposite."""
    is_hit = random.permutation(ink.size).reshape(ink.shape) < max(ink.size // 20, 1)
    return np.where(is_hit, 1 - ink, ink)


def border_of(pictures: Floats) -> Floats:
    """(…, pixels along the four edges)."""
    edges = pictures[..., 0, :], pictures[..., -1, :], pictures[..., 0], pictures[..., -1]
    return np.concatenate(edges, axis=-1)


def _overlaps(edges: Floats, count: int) -> Floats:
    """[cell][pixel]: the share of each cell between two edges that each of `count` pixels covers."""
    covered = np.clip(edges[:, None] - np.arange(count), 0, 1)
    shares: Floats = np.diff(covered, axis=0) / np.diff(edges)[:, None]
    return shares


def _extent(mass: Floats) -> slice:
    """From the first stroke to the last. A speck of dust that lies far off does not count."""
    inked, total = np.flatnonzero(mass), np.cumsum(mass)
    first, last = np.searchsorted(total, [0.01 * total[-1], 0.99 * total[-1]])
    reach = (last - first) // 4 + 1
    near = inked[(inked >= first - reach) & (inked <= last + reach)]
    return slice(near[0], near[-1] + 1)


def _widened(shape: Flags) -> Flags:
    """A stroke's width is about twice its area over its outline, which steps make 4/π times too long."""
    framed = np.pad(shape, 1)
    outline = sum(np.count_nonzero(np.diff(framed, axis=axis)) for axis in (0, 1)) * np.pi / 4
    missing = STROKE_SHARE * SHAPE_SIDE - 2 * np.count_nonzero(shape) / outline
    rounds = max(round(missing / (2 - 2 * STROKE_SHARE)), 0)
    wider = np.pad(shape, rounds)
    for done in range(rounds):  # a cross and a square in turn make a round pen
        before = wider.copy()
        wider[1:] |= before[:-1]
        wider[:-1] |= before[1:]
        before = wider.copy() if done % 2 else before
        wider[:, 1:] |= before[:, :-1]
        wider[:, :-1] |= before[:, 1:]
    return wider
