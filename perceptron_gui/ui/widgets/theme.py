"""Every colour and size. Colours and fonts are shared, so none may be changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontDatabase

from perceptron_gui.base.language import N_
from perceptron_gui.base.resources import resource


@dataclass(frozen=True, eq=False)
class Palette:
    name: str
    window: str  # behind the side panels
    paper: str  # behind plots and fields
    ink: str
    muted: str  # quieter text
    rule: str  # borders
    grid: str
    accent: str
    on_accent: str
    accent_wash: str
    warning: str
    warning_wash: str
    good: str
    good_wash: str
    first_input: str  # inputs take these three in turn, and weights the accent
    second_input: str
    third_input: str
    classes: tuple[str, ...]  # Okabe–Ito. The first rests, the second fires
    tint: float  # how strongly a class colours its region


_MORE_CLASSES = ("#8C510A", "#5F6B7A", "#7F8F00", "#B2182B")  # with six shapes, 30 classes differ
_MORE_ON_DARK = ("#C9965B", "#7F9CFF", "#A6C94A", "#FF7080")
_OKABE_ITO = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", *_MORE_CLASSES)
_ON_DARK = (
    "#56B4E9",
    "#FF8A3D",
    "#2CC79B",
    "#E59BC4",
    "#F0E442",
    "#B9C2D0",
    "#C9965B",
    "#7F9CFF",
    "#A6C94A",
    "#FF7080",
)

# fmt: off
PALETTES = {
    "light": Palette(
        N_("Light"), window="#F5F6F8", paper="#FFFFFF", ink="#1A1E27", muted="#596171", rule="#D7DBE2",
        grid="#14203014", accent="#5B3FD1", on_accent="#FFFFFF", accent_wash="#ECE8FB", warning="#9A3412",
        warning_wash="#FDF0E3", good="#0B6B4B", good_wash="#E2F5EC", classes=_OKABE_ITO, tint=0.11,
        first_input="#00756E", second_input="#B4236F", third_input="#7A5C00",
    ),
    "dark": Palette(
        N_("Dark"), window="#20242C", paper="#15181E", ink="#ECEFF4", muted="#A6AFBF", rule="#3A414E",
        grid="#FFFFFF14", accent="#B3A1FF", on_accent="#17122E", accent_wash="#322C52", warning="#FFB584",
        warning_wash="#40291A", good="#74DDB0", good_wash="#17362B", classes=_ON_DARK, tint=0.16,
        first_input="#5FD8CD", second_input="#FF9BCB", third_input="#E3C766",
    ),
    "contrast": Palette(
        N_("High contrast"), window="#FFFFFF", paper="#FFFFFF", ink="#000000", muted="#000000", rule="#000000",
        grid="#00000038", accent="#3A12B8", on_accent="#FFFFFF", accent_wash="#E2DAFF", warning="#7A1F00",
        warning_wash="#FFE9D2", good="#00452E", good_wash="#D3F5E4",
        first_input="#004F4A", second_input="#85104D", third_input="#574100",
        classes=("#00508F", "#B83F00", "#00694C", "#A03C78", "#8A6000", "#404040", *_MORE_CLASSES),
        tint=0.2,
    ),
}
# fmt: on

SMALL, BODY, LARGE, HEADLINE = 12, 13, 15, 19  # text heights in pixels, before scaling


@dataclass
class Look:
    palette: Palette = PALETTES["light"]
    scale: float = 1.0
    smallest_text: int = 0  # the projector's floor, in pixels

    @property
    def is_projected(self) -> bool:
        return self.smallest_text > 0


look = Look()


@contextmanager
def on_paper() -> Iterator[None]:
    """The light theme at its plain size, whatever the screen shows."""
    screen = vars(look).copy()
    vars(look).update(vars(Look()))
    try:
        yield
    finally:
        vars(look).update(screen)


def px(size: float) -> int:
    return round(size * look.scale)


def text_px(size: int) -> int:
    return max(px(size), look.smallest_text)


def font(size: int = BODY, bold: bool = False) -> QFont:
    return _font(text_px(size), bold)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    _load_fonts()
    made = QFont("Inter")
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setFeature(QFont.Tag("calt"), 0)  # no arrows made out of a user's "->"
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def _load_fonts() -> None:
    for path in resource("fonts").glob("*.otf"):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


def colour(role: str | int, opacity: float = 1.0) -> QColor:
    """A field of the palette by name, or a class's colour by number."""
    return _colour(role, opacity, look.palette)


@lru_cache(maxsize=512)
def _colour(role: str | int, opacity: float, palette: Palette) -> QColor:
    code: str = (
        palette.classes[role % len(palette.classes)] if isinstance(role, int) else getattr(palette, role)
    )
    made = QColor(code[:7])
    made.setAlphaF(opacity * int(code[7:] or "FF", 16) / 255)
    return made


def blend(role: str | int, share: float) -> QColor:
    """That share of a colour on the paper. It is opaque, which paints faster."""
    return _blend(role, share, look.palette)


@lru_cache(maxsize=512)
def _blend(role: str | int, share: float, palette: Palette) -> QColor:
    paper, ink, channels = colour("paper"), colour(role), (QColor.red, QColor.green, QColor.blue)
    return QColor(*(round((1 - share) * channel(paper) + share * channel(ink)) for channel in channels))


def tint(label: int) -> QColor:
    """A class's region."""
    return blend(label, look.palette.tint)
