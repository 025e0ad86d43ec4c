"""Drawn icons, in the theme's colours."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from perceptron_gui.ui.widgets.theme import colour, px

# SVG paths on a 16 × 16 grid: (stroked, filled).
_PATHS = {
    "reset": ("M3 3v3.5h3.5M3.3 6.5A5 5 0 1 1 3.6 10.5", ""),
    "back": ("M10 3.5L5.5 8l4.5 4.5", ""),
    "forward": ("M6 3.5L10.5 8 6 12.5", ""),
    "open": ("M3.5 6L8 10.5 12.5 6", ""),
    "up": ("M3.5 10L8 5.5l4.5 4.5", ""),
    "step": ("M12.5 3v10", "M3.5 3l7 5-7 5z"),
    "run": ("", "M4 2.5l9.5 5.5L4 13.5z"),
    "pause": ("", "M4 3h2.5v10H4zM9.5 3H12v10H9.5z"),
    "mistake": ("M1.5 8h5M4.5 5.5L7 8l-2.5 2.5M10 5.8l4.4 4.4M14.4 5.8L10 10.2", ""),
    "epoch": ("M3.5 4L7.5 8l-4 4M8.5 4l4 4-4 4", ""),
    "finish": ("M4 14V2.5", "M4 2.5h8.5L10.5 5.5l2 3H4z"),
    "fit": ("M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10", ""),
    "enlarge": ("M9.5 2.5h4v4M13.5 2.5L9.3 6.7M6.5 13.5h-4v-4M2.5 13.5l4.2-4.2", ""),
    "shrink": ("M13 7H9V3M9 7l4.5-4.5M3 9h4v4M7 9l-4.5 4.5", ""),
    "pencil": ("M2.5 13.5l.8-3.3 7.7-7.7 2.5 2.5-7.7 7.7zM9.5 4l2.5 2.5", ""),
    "layers": ("M8 2.5l6 3.2-6 3.2-6-3.2zM2 9.8L8 13l6-3.2", ""),
    "move": ("", "M4 2l8.5 6.5-4 .6L6.3 13z"),
    "flip": ("M2.5 5.5h11L11 3M13.5 10.5h-11L5 13", ""),
    "erase": ("M3 4.5h10M6.5 2.5h3M4.5 4.5l.6 9h5.8l.6-9", ""),
    "grid": ("M5.5 2v12M10.5 2v12M2 5.5h12M2 10.5h12", ""),
    "close": ("M4 4l8 8M12 4l-8 8", ""),
    "plus": ("M8 3.5v9M3.5 8h9", ""),
    "question": ("M5 5.5a3 3 0 1 1 4.4 2.6C8.5 8.6 8 9.1 8 10.2M8 13.3v.1", ""),
    "minus": ("M3.5 8h9", ""),
}


def icon(name: str, role: str | int = "ink") -> QIcon:
    stroked, filled = _PATHS[name]
    ink = colour(role).name()
    paths = "".join(
        f'<path d="{path}" fill="{fill}"/>' for path, fill in ((stroked, "none"), (filled, ink)) if path
    )
    drawing = (
        f'<svg viewBox="0 0 16 16"><g stroke="{ink}" stroke-width="1.5" stroke-linecap="round" '
        f'stroke-linejoin="round">{paths}</g></svg>'
    )
    made = QIcon()
    for density in (1, 2):
        pixmap = QPixmap(px(16) * density, px(16) * density)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(drawing.encode()).render(painter)
        made.addPixmap(pixmap)
        with QPainter(pixmap) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(pixmap.rect(), colour("muted", 0.6))
        made.addPixmap(pixmap, QIcon.Mode.Disabled)
    return made
