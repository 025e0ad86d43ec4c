"""Reads PNG and JPEG files as ink."""

import struct
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.base.arrays import Flags, Floats
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress, unwatched
from perceptron_gui.data.pictures import MAX_SIDE, PictureGrid, border_of, centred, resized, shape_of

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg")
MAX_MEGABYTES, MAX_MEGAPIXELS = 25, 50
WORKING_SIDE = 1000  # larger pictures are shrunk at once
MOST_NAMED = 10  # files that are left out


@dataclass(frozen=True, eq=False)
class Scan:
    """What is kept of a picture file until its grid is chosen."""

    name: str
    size: tuple[int, int]  # width and height
    shades: NDArray[np.uint8]  # the darkness of the whole picture, shrunk to twice the largest grid
    shape: Flags  # of what stands out from its ground
    has_even_ground: bool  # as a drawing has, and a photograph has not

    def values(self, grid: PictureGrid) -> Floats:
        """(pixels,). A dark ground is bare paper too, except on a small grid, whose pattern may be a frame."""
        if grid.centres:
            return grid.values_of(centred(self.shape, grid))
        darkness = self.shades / 255
        is_inverted = self.has_even_ground and not grid.is_small and border_of(darkness).mean() > 0.5
        return grid.values_of(resized(1 - darkness if is_inverted else darkness, *grid.shape))


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_ENDINGS


def printable(name: str) -> str:
    """A file's name may not be UTF-8."""
    return name.encode(errors="replace").decode()


def read_pictures(
    paths: Sequence[Path], folder: Path | None = None, progress: Progress = unwatched
) -> tuple[dict[int, Scan], tuple[Problem, ...]]:
    """By their places among `paths` and named from `folder` on, with notes on those that are left out."""
    scans, notes = {}, []
    for place, path in enumerate(paths):
        progress(place / len(paths))
        name = printable(path.relative_to(folder).as_posix() if folder else str(path))
        try:
            scans[place] = _scan(name, _darkness(path))
        except Problem as cause:
            notes.append(Problem("“{name}” is left out: {cause}", name=name, cause=cause))
    if len(notes) > MOST_NAMED:
        notes[MOST_NAMED:] = [
            Problem("More files that are left out: {count}.", count=len(notes) - MOST_NAMED)
        ]
    return scans, tuple(notes)


def _scan(name: str, darkness: Floats) -> Scan:
    size, darkness = (darkness.shape[1], darkness.shape[0]), _without_frame(darkness)
    height, width = darkness.shape
    ground = _ground_of(darkness)
    contrast = np.maximum(darkness - ground, 0), np.maximum(ground - darkness, 0)
    ink = max(contrast, key=lambda each: each.max())
    return Scan(
        name,
        size,
        np.rint(255 * resized(darkness, min(height, 2 * MAX_SIDE), min(width, 2 * MAX_SIDE))).astype(
            np.uint8
        ),
        shape_of(ink * (ink > 0.08)),  # fainter marks are the grain of the paper
        bool(np.mean(abs(border_of(darkness) - border_of(ground)) < 0.15) > 0.9),
    )


def _without_frame(darkness: Floats) -> Floats:
    """A thin line around the whole picture, as a screenshot may have, is not its ground."""
    edge = min(darkness.shape) // 40
    if edge < 2:
        return darkness
    inner = darkness[edge:-edge, edge:-edge]
    return inner if abs(np.median(border_of(inner)) - np.median(border_of(darkness))) > 0.3 else darkness


def _ground_of(darkness: Floats) -> Floats:
    """The bare paper, judged by the edges. In a photograph of it, the light falls off to one side."""
    border = border_of(darkness)
    level = np.median(border)
    if min(darkness.shape) > 2 * MAX_SIDE and np.mean(abs(border - level) < 0.05) < 0.9:
        y, x = np.mgrid[: len(darkness), : darkness.shape[1]].astype(float)
        terms = np.column_stack([np.ones(len(border)), border_of(x), border_of(y)])
        offset, across, down = np.linalg.lstsq(terms, border)[0]
        slope: Floats = offset + across * x + down * y
        if np.mean(abs(border - border_of(slope)) < 0.08) > 0.9:
            return slope
    return np.broadcast_to(level, darkness.shape)


def _darkness(path: Path) -> Floats:
    """Upright, on a white ground, from 0 for white to 1 for black."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = Problem("It has more than {limit} million pixels.", limit=MAX_MEGAPIXELS)
    try:
        if not path.exists():
            raise Problem("There is no such file.")
        if not path.is_file():
            raise UnidentifiedImageError
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise Problem("It is larger than {limit} MB.", limit=MAX_MEGABYTES)
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG")) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            opened.draft(None, (WORKING_SIDE, WORKING_SIDE))
            image = ImageOps.exif_transpose(opened)
            if image.mode == "I;16":  # converting it would make all but the darkest shades white
                image = image.point(lambda shade: shade / 257)
            image = image.convert("RGBA").convert("LA")
    except Image.DecompressionBombError:
        raise too_large from None
    except PermissionError:
        raise Problem("You may not read it.") from None
    except UnidentifiedImageError:
        raise Problem("It is not a PNG or JPEG picture.") from None
    except (
        OSError,
        ValueError,
        SyntaxError,
        TypeError,
        EOFError,
        struct.error,
    ):  # Pillow raises all of these
        raise Problem("It is damaged.") from None
    image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    shade, opacity = (np.asarray(band) / 255 for band in image.split())
    darkness: Floats = (1 - shade) * opacity
    is_white_on_nothing = opacity.min() == 0 and darkness.max() < 0.1
    return opacity if is_white_on_nothing else darkness
