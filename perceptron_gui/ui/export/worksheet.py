"""Worksheets and their keys as PDF."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from perceptron_gui.analysis.plane import input_plane
from perceptron_gui.base.language import _
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.progress import Progress
from perceptron_gui.files.document import Document
from perceptron_gui.files.safe_write import replacing
from perceptron_gui.learning.runs import Runs
from perceptron_gui.notation.formula import Row, bracket, joined, sentence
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
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, LARGE, SMALL, colour, on_paper

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
DOTS_PER_INCH = 96
MARGIN, GRID = 56, 350  # in dots
KEY_LINES = 45  # pupils on one page of the key
ANSWER_LINES = 2

Page = Callable[[QPainter, QRectF], None]  # paints one, within its margins


def key_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-key")


def save_worksheets(
    path: Path,
    sheets: Sequence[Worksheet],
    paper: str,
    in_window: Callable[[Callable[[], Any]], Any],
    progress: Progress,
    with_workings: bool = False,
) -> None:
    """The key is a file of its own, so that it is not handed out by accident."""
    if key_path(path).exists() and not path.exists():
        raise Problem("The key would overwrite “{name}”. Choose another name.", name=key_path(path).name)
    books = [sheet_pages(sheets), key_pages(sheets, with_workings)]
    buffers = in_window(lambda: [QBuffer(), QBuffer()])
    pages, done = chain.from_iterable(map(_printed, buffers, books, repeat(paper))), 0
    while in_window(lambda: next(pages, False)):
        progress((done := done + 1) / sum(map(len, books)))
    with replacing(path) as sheet_file, replacing(key_path(path)) as key_file:
        for file, buffer in zip((sheet_file, key_file), buffers, strict=True):
            file.write(buffer.data().data())


def _are_different(sheets: Sequence[Worksheet]) -> bool:
    return sheets[0].run is not sheets[-1].run


def sheet_pages(sheets: Sequence[Worksheet], is_key: bool = False) -> list[Page]:
    return [
        partial(_paint_page, sheet=sheet, number=number if _are_different(sheets) else None, is_key=is_key)
        for number, sheet in enumerate(sheets, start=1)
    ]


def key_pages(sheets: Sequence[Worksheet], with_workings: bool = False) -> list[Page]:
    """Different problems get a line each, which their filled-in sheets may follow."""
    if not _are_different(sheets):
        return sheet_pages([replace(sheets[0], pupil="")], is_key=True)
    lists: list[Page] = [
        partial(_paint_class_key, sheets=sheets[first : first + KEY_LINES], first=first)
        for first in range(0, len(sheets), KEY_LINES)
    ]
    return lists + (sheet_pages(sheets, is_key=True) if with_workings else [])


def _paint_on_paper(painter: QPainter, page: Page, size: QSize) -> None:
    with on_paper():
        page(painter, QRectF(0, 0, size.width(), size.height()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN))


def preview(page: Page, paper: str, height: int) -> QImage:
    """It is painted large and then shrunk, which keeps small text even."""
    size = QPageSize(PAPERS[paper]).sizePixels(DOTS_PER_INCH)
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        _paint_on_paper(painter, page, size)
    return image.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation)


def _printed(buffer: QBuffer, pages: Sequence[Page], paper: str) -> Iterator[bool]:
    """Paints one page each time it is advanced."""
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS_PER_INCH)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("Perceptron Lab")
    with QPainter(writer) as painter:
        for at, page in enumerate(pages):
            if at:
                writer.newPage()
            _paint_on_paper(painter, page, QSize(writer.width(), writer.height()))
            yield True


def _paint_class_key(painter: QPainter, page: QRectF, sheets: Sequence[Worksheet], first: int) -> None:
    model = sheets[0].run.model
    symbols = bracket(joined(", ", (model.notation.weights[at] for at in model.written_order)))
    write(
        painter,
        QRectF(page.left(), page.top(), page.width(), 28),
        _("Answer key"),
        "ink",
        HEADLINE,
        LEFT,
        True,
    )
    words = _("For each update: its iteration, and {weights} after it. The last weights are the answer.")
    note = paragraph(sentence(words, weights=symbols), page.width())
    note.draw(painter, page.left(), page.top() + 32)
    headings = [_("Update {number}").format(number=at + 1) for at in range(len(sheets[0].updates))]
    rows = [
        [
            str(number),
            elided(sheet.pupil, 190, SMALL),
            *(Row(f"{at}:  ", weights) for at, weights in sheet.updates),
        ]
        for number, sheet in enumerate(sheets, start=first + 1)
    ]
    rows.insert(0, ["#", _("name"), *headings])
    top = page.top() + 42 + note.height
    box = QRectF(page.left(), top, page.width(), min(page.bottom() - top, 28 * len(rows)))
    _paint_table(painter, box, rows, [34, 200, *[150] * len(headings)], LEFT)


def _paint_page(painter: QPainter, page: QRectF, sheet: Worksheet, number: int | None, is_key: bool) -> None:
    title = _("Answer key") if is_key else _("Worksheet")
    head = QRectF(page.left(), page.top(), page.width(), 28)
    write(painter, head, title if number is None else f"{title} {number}", "ink", HEADLINE, LEFT, bold=True)
    if sheet.pupil:
        write(painter, head, elided(sheet.pupil, GRID, LARGE, True), "ink", LARGE, RIGHT, bold=True)
    elif not is_key:
        write(painter, head, _("Name:") + " " + "_" * 30, "muted", BODY, RIGHT)
    top = head.bottom() + 12
    for line in sheet.instructions:
        set_text = paragraph(line, page.width() - GRID - 50, BODY)
        set_text.draw(painter, page.left(), top)
        top += set_text.height if line else 8
    _paint_plot(painter, QRectF(page.right() - GRID, head.bottom() + 26, GRID, GRID), sheet, is_key)
    top = max(top + 14, head.bottom() + GRID + 94)
    question = [
        paragraph(line, page.width(), bold=True) for line in sheet.question.splitlines() if not is_key
    ]
    below = sum(line.height for line in question) + bool(question) * (12 + ANSWER_LINES * 26)
    rows = [sheet.headings, *(sheet.key if is_key else sheet.blank)]
    table = QRectF(page.left(), top, page.width(), min(page.bottom() - top - below, 34 * len(rows)))
    widths = [
        max(
            *(width_of(row[at], SMALL, row is sheet.headings) + 10 for row in rows + sheet.key),
            (at >= COUNTERS) * 46,
        )
        for at in range(len(sheet.headings))
    ]
    _paint_table(painter, table, rows, widths, CENTRE)
    top = table.bottom() + 12
    for set_text in question:
        set_text.draw(painter, page.left(), top)
        top += set_text.height
    painter.setPen(pen("muted", 0.6))
    for line_number in range(1, ANSWER_LINES + 1) if question else ():
        painter.drawLine(QLineF(page.left(), top + 26 * line_number, page.right(), top + 26 * line_number))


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


def _paint_table(
    painter: QPainter, box: QRectF, rows: list[list[str]], widths: Sequence[float], align: Qt.AlignmentFlag
) -> None:
    """The columns share the box in proportion to their `widths`."""
    height, left, stretch = box.height() / len(rows), box.left(), box.width() / sum(widths)
    painter.fillRect(QRectF(box.left(), box.top(), box.width(), height), colour("window"))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    size = max(int(SMALL * min(stretch, 1.0) + 0.3), 6)
    for at, width in enumerate(widths):
        for line, row in enumerate(rows):
            cell = QRectF(left, box.top() + line * height, width * stretch, height)
            painter.setPen(pen("muted", 0.6))
            painter.drawRect(cell)
            write(painter, cell.adjusted(5, 0, -5, 0), row[at], size=size, align=align, bold=line == 0)
        left += width * stretch
