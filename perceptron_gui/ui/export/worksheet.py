"""Worksheets and their keys as PDF."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Document
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.learning.runs import Runs
from perceptron_gui.session.frame import Frame
from perceptron_gui.teaching.iteration_table import COUNTERS
from perceptron_gui.teaching.worksheet import MOST_LISTED, Worksheet
from perceptron_gui.ui.views.plots.data_figure import class_keys
from perceptron_gui.ui.views.plots.fit_overlays import paint_fit
from perceptron_gui.ui.views.plots.points_plot import home_of
from perceptron_gui.ui.views.plots.scene import Scene
from perceptron_gui.ui.widgets.axis import round_step, round_ticks, tick_text
from perceptron_gui.ui.widgets.canvas import widened
from perceptron_gui.ui.widgets.legend import draw_key
from perceptron_gui.ui.widgets.markers import draw_points
from perceptron_gui.ui.widgets.sketch import Sketch, pen
from perceptron_gui.ui.widgets.text import CENTRE, LEFT, RIGHT, elided, paragraph, width_of, write
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, SMALL, colour, on_paper

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN, GRID = 56, 350  # in dots, of which there are 96 to the inch


def key_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-key")


def save_worksheets(
    path: Path,
    sheets: Sequence[Worksheet],
    paper: str,
    in_window: Callable[[Callable[[], Any]], Any],
    progress: Progress,
) -> None:
    """The key is a file of its own, so that it is not handed out by accident."""
    if key_path(path).exists() and not path.exists():
        raise Problem("The key would overwrite “{name}”. Choose another name.", name=key_path(path).name)
    buffers = in_window(lambda: [QBuffer(), QBuffer()])
    pages = _pages(buffers, sheets, paper)
    done = 0
    while in_window(lambda: next(pages, False)):
        progress((done := done + 1) / (2 * len(sheets)))
    with replacing(path) as sheet_file, replacing(key_path(path)) as key_file:
        for file, buffer in zip((sheet_file, key_file), buffers, strict=True):
            file.write(buffer.data().data())


def _pages(buffers: list[QBuffer], sheets: Sequence[Worksheet], paper: str) -> Iterator[bool]:
    """Paints one page each time it is advanced."""
    for buffer, is_key in zip(buffers, (False, True), strict=True):
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(96)
        writer.setPageSize(QPageSize(PAPERS[paper]))
        writer.setPageMargins(QMarginsF())
        writer.setCreator("Perceptron Lab")
        with QPainter(writer) as painter:
            for number, sheet in enumerate(sheets, start=1):
                if number > 1:
                    writer.newPage()
                with on_paper():
                    page = QRectF(0, 0, writer.width(), writer.height()).adjusted(
                        MARGIN, MARGIN, -MARGIN, -MARGIN
                    )
                    _paint_page(painter, page, sheet, number if len(sheets) > 1 else None, is_key)
                yield True


def _paint_page(painter: QPainter, page: QRectF, sheet: Worksheet, number: int | None, is_key: bool) -> None:
    title = _("Answer key") if is_key else _("Worksheet")
    head = QRectF(page.left(), page.top(), page.width(), 28)
    write(painter, head, title if number is None else f"{title} {number}", "ink", HEADLINE, LEFT, bold=True)
    if not is_key:
        write(painter, head, _("Name:") + " " + "_" * 30, "muted", BODY, RIGHT)
    top = head.bottom() + 12
    for line in sheet.instructions:
        set_text = paragraph(line, page.width() - GRID - 50, BODY)
        set_text.draw(painter, page.left(), top)
        top += set_text.height if line else 8
    _paint_plot(painter, QRectF(page.right() - GRID, head.bottom() + 16, GRID, GRID), sheet, is_key)
    top = max(top + 14, head.bottom() + GRID + 84)
    rows = [sheet.headings, *(sheet.key if is_key else sheet.blank)]
    _paint_table(
        painter, QRectF(page.left(), top, page.width(), min(page.bottom() - top, 34 * len(rows))), rows, sheet
    )


def _paint_plot(painter: QPainter, box: QRectF, sheet: Worksheet, is_key: bool) -> None:
    experiment, history = sheet.run.experiment, sheet.run.history
    document = Document((experiment,))
    frame, plane = Frame(document, Runs((sheet.run,)), 0, 0), input_plane(experiment, document.axes)
    window = home_of(plane)
    if 1 / 6 < (window.right - window.left) / (window.top - window.bottom) < 6:
        window = widened(window, 1)
    painter.save()
    painter.translate(box.topLeft())
    sketch = Sketch(painter, window, box.width(), box.height())
    _paint_grid(sketch)
    painter.setClipRect(sketch.box)
    draw_points(sketch, plane.x, plane.y, experiment.true_classes, experiment.data.is_test)
    scene = Scene(frame, plane, history.step(len(history)).after)
    for row in range(len(plane.x) if len(plane.x) <= MOST_LISTED else 0):
        write(
            painter,
            QRectF(sketch.at(*scene.spot(row)), QSizeF()).translated(13, -11),
            str(row + 1),
            size=SMALL,
        )
    if is_key and experiment.classifies:
        scene.boundary(sketch, scene.weights).stroke(sketch, pen("ink", 2))
    elif is_key:
        paint_fit(sketch, scene, None)
    painter.restore()
    notation = frame.notation
    write(
        painter,
        QRectF(box.left(), box.bottom() + 20, box.width(), 18),
        elided(notation.axis(plane.across), box.width()),
        align=RIGHT,
    )
    upward = (
        notation.target_axis if experiment.targets else "" if plane.up is None else notation.axis(plane.up)
    )
    write(
        painter, QRectF(box.left(), box.top() - 19, box.width(), 18), elided(upward, box.width()), align=LEFT
    )
    for place, key in enumerate(keys := class_keys(frame)):
        draw_key(
            painter,
            key,
            QRectF(box.left() + place * GRID / len(keys), box.bottom() + 40, GRID / len(keys), 18),
        )


def _paint_grid(sketch: Sketch) -> None:
    left, right, bottom, top = sketch.window
    for is_across, low, high in ((True, left, right), (False, bottom, top)):
        step = round_step((high - low) / 12)
        for value in round_ticks(low, high, step):
            ends = ((value, bottom), (value, top)) if is_across else ((left, value), (right, value))
            sketch.segment(*ends, pen("muted", 0.5 if value else 1.3, opacity=0.6 if value else 1))
            beside = QRectF(sketch.at(*ends[0]), QSizeF()).translated(*((0, 11) if is_across else (-5, 0)))
            write(
                sketch.painter,
                beside,
                tick_text(value, step),
                "muted",
                SMALL - 2,
                CENTRE if is_across else RIGHT,
            )
    sketch.painter.setPen(pen("muted", 0.8))
    sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
    sketch.painter.drawRect(sketch.box)


def _paint_table(painter: QPainter, box: QRectF, rows: list[list[str]], sheet: Worksheet) -> None:
    needs = [
        max(width_of(row[at], SMALL, True) for row in [sheet.headings, *sheet.key]) + 10
        for at in range(len(rows[0]))
    ]
    needs = [need if at < COUNTERS else max(need, 52) for at, need in enumerate(needs)]
    height, left = box.height() / len(rows), box.left()
    painter.fillRect(QRectF(box.left(), box.top(), box.width(), height), colour("window"))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    size = SMALL if sum(needs) <= box.width() else max(int(SMALL * box.width() / sum(needs)), 6)
    for at, need in enumerate(needs):
        width = need * box.width() / sum(needs)
        for line, row in enumerate(rows):
            cell = QRectF(left, box.top() + line * height, width, height)
            painter.setPen(pen("muted", 0.6))
            painter.drawRect(cell)
            write(painter, cell, row[at], size=size, bold=line == 0)
        left += width
