"""The boxes that formulas are built of: text, a row, a fraction, scripts and tall brackets.

Lengths are pixels. A box begins at x = 0 and stands on the baseline y = 0, with y growing downwards.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF

from perceptron_gui.notation.formula import Quantity
from perceptron_gui.ui.widgets.theme import font

# As shares of the text's size.
ABOVE, BELOW = 1.0, 0.35  # what a line of text takes
AXIS = 0.31  # the height of a minus sign, and so of a fraction's bar
SCRIPT = 0.72


class Style(NamedTuple):
    pixels: int
    bold: bool = False
    quantity: Quantity | None = None

    @property
    def of_scripts(self) -> "Style":
        return Style(round(self.pixels * SCRIPT), self.bold, self.quantity)


class TextRun(NamedTuple):
    """Text in one style or, without text, a fraction's bar."""

    x: float
    y: float
    width: float
    text: str
    style: Style
    stretch: float = 1.0  # upright, of a tall bracket


class Box(NamedTuple):
    width: float
    above: float
    below: float
    runs: tuple[TextRun, ...]

    def at(self, x: float, y: float) -> list[TextRun]:
        return [
            TextRun(x + left, y + down, width, text, style, stretch)
            for left, down, width, text, style, stretch in self.runs
        ]


@cache
def font_of(pixels: int, bold: bool) -> QFont:
    made = QFont(font(bold=bold))
    made.setPixelSize(pixels)
    return made


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font_of(pixels, bold))


@lru_cache(maxsize=4096)
def text_box(text: str, style: Style) -> Box:
    width = _metrics(style.pixels, style.bold).horizontalAdvance(text)
    runs = (TextRun(0, 0, width, text, style),) if text.strip() else ()
    return Box(width, ABOVE * style.pixels, BELOW * style.pixels, runs)


def row_box(boxes: Iterable[Box]) -> Box:
    width = above = below = 0.0
    runs: list[TextRun] = []
    for box in boxes:
        runs += box.at(width, 0)
        width, above, below = width + box.width, max(above, box.above), max(below, box.below)
    return Box(width, above, below, tuple(runs))


def padded(box: Box, left: float, right: float) -> Box:
    return Box(left + box.width + right, box.above, box.below, tuple(box.at(left, 0)))


def fraction_box(top: Box, bottom: Box, style: Style) -> Box:
    size = style.pixels
    width, bar = max(top.width, bottom.width) + 0.4 * size, -AXIS * size
    up, down = bar - top.below + 0.04 * size, bar + bottom.above - 0.02 * size
    runs = (
        *top.at((width - top.width) / 2, up),
        TextRun(0.08 * size, bar, width - 0.16 * size, "", style),
        *bottom.at((width - bottom.width) / 2, down),
    )
    return Box(width, top.above - up, bottom.below + down, runs)


def scripts_box(base: Box, raised: Box | None, lowered: Box | None, style: Style) -> Box:
    """Where there are both, one stands over the other."""
    size, runs, width, above, below = style.pixels, list(base.runs), base.width, base.above, base.below
    left = base.width + 0.03 * size
    if raised is not None:
        up = base.above - (0.52 if lowered else 0.6) * size
        runs += raised.at(left, -up)
        width, above = left + raised.width, max(above, up + 0.85 * raised.above)
    if lowered is not None:
        down = (0.28 if raised else 0.2) * size
        runs += lowered.at(left, down)
        width, below = max(width, left + lowered.width), max(below, down + 0.07 * size)
    return Box(width, above, below, tuple(runs))


def bracket_box(sign: str, above: float, below: float, style: Style) -> Box:
    """As tall as what it encloses. Scripts alone do not make it grow."""
    plain, size = text_box(sign, style), style.pixels
    if above + below < 1.9 * size:
        return plain
    stretch = (above + below - 0.4 * size) / size
    baseline = (below - above) / 2 + stretch * AXIS * size
    return Box(plain.width, above, below, (TextRun(0, baseline, plain.width, sign, style, stretch),))
