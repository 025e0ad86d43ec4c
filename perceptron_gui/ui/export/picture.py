"""Any figure as pixels, or as vectors with its text kept as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QPushButton, QWidget

from perceptron_gui.files.safe_write import replacing
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.text import write
from perceptron_gui.ui.widgets.theme import colour

if TYPE_CHECKING:
    from PIL.Image import Image

MARGIN = 10
SHARPNESS = 2
SVG_FONTS = b'font-family="Inter, Arial, sans-serif"'  # few viewers have ours


def image_of(widget: QWidget, pixels: QSize | None = None) -> QImage:
    page = page_of(widget).size()
    image = QImage(pixels or page * SHARPNESS, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(image.width() / page.width(), image.height() / page.height())
        _paint(widget, painter)
    return image


def paint_picture(widget: QWidget, path: Path, pixels: QSize | None = None) -> QImage | bytes:
    """The part of saving that only the window's thread may do. Only a PNG has `pixels`."""
    buffer, ending = QBuffer(), path.suffix.lower()
    if ending == ".png":
        return image_of(widget, pixels)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device = (_svg if ending == ".svg" else _pdf)(buffer, page_of(widget), widget)
    with QPainter(device) as painter:
        _paint(widget, painter)
    content = bytes(buffer.data().data())
    return content.replace(b'font-family="Inter"', SVG_FONTS) if ending == ".svg" else content


def write_picture(path: Path, painted: QImage | bytes) -> None:
    with replacing(path) as file:
        file.write(painted) if isinstance(painted, bytes) else as_pillow(painted).save(file, "PNG")


def as_pillow(image: QImage) -> "Image":
    from PIL.Image import frombytes

    return frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")


def page_of(widget: QWidget) -> QRect:
    return widget.rect().adjusted(0, 0, 2 * MARGIN, 2 * MARGIN)


def _svg(buffer: QBuffer, page: QRect, widget: QWidget) -> QSvgGenerator:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
    generator.setOutputDevice(buffer)
    generator.setSize(page.size())
    generator.setViewBox(page)
    generator.setResolution(widget.logicalDpiX())
    generator.setTitle(widget.accessibleName())
    generator.setDescription(widget.accessibleDescription() or "Perceptron Lab")
    return generator


def _pdf(buffer: QBuffer, page: QRect, widget: QWidget) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setResolution(widget.logicalDpiX())  # pyqtgraph's axes are recorded at the screen's resolution
    writer.setPageSize(
        QPageSize(
            QSizeF(page.size()) * 72 / widget.logicalDpiX(),
            QPageSize.Unit.Point,
            "",
            QPageSize.SizeMatchPolicy.ExactMatch,
        )
    )
    writer.setPageMargins(QMarginsF())
    writer.setTitle(widget.accessibleName())
    writer.setCreator("Perceptron Lab")
    return writer


def _paint(widget: QWidget, painter: QPainter) -> None:
    painter.fillRect(page_of(widget), colour("paper"))
    painter.translate(MARGIN, MARGIN)
    with _without_inner_figures(widget):
        _paint_tree(widget, painter)


@contextmanager
def _without_inner_figures(widget: QWidget) -> Iterator[None]:
    """A second picture is laid out within the first, but is exported under its own name."""
    figures = widget.findChildren(Figure) if isinstance(widget, Figure) else []
    holders = [holder for each in figures if each.isVisible() and (holder := each.parentWidget()) is not None]
    plots = (plot for plot in widget.findChildren(Canvas) if plot.isVisible())
    if not any(all(not holder.isAncestorOf(plot) for holder in holders) for plot in plots):
        holders = []  # on the projector, the second picture may be all that is shown
    focused = widget.window().focusWidget()
    _set_visible(holders, False)
    try:
        yield
    finally:
        _set_visible(holders, True)
        if holders and focused is not None:
            focused.setFocus()


def _set_visible(widgets: list[QWidget], is_visible: bool) -> None:
    for widget in widgets:
        widget.setVisible(is_visible)
        apply_layouts()


def apply_layouts() -> None:
    for _round in range(3):  # a legend's height follows its width, and the plot's follows that
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _paint_tree(widget: QWidget, painter: QPainter) -> None:
    """Widget by widget, leaving out the controls. A plot paints its scene, without its cached pixels."""
    if isinstance(widget, Canvas):
        widget.paint_afresh(painter)
        return
    if isinstance(widget, Painted):
        painter.save()
        widget.draw(painter)
        painter.restore()
    elif isinstance(widget, QPushButton) and widget.text():  # in a figure, a heading that can be clicked
        write(painter, QRectF(widget.rect()), widget.accessibleName(), bold=True)
    controls = widget.controls if isinstance(widget, Figure) else None
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible() and child is not controls:
            painter.save()
            painter.translate(child.pos())
            _paint_tree(child, painter)
            painter.restore()
