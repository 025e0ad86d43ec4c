"""Finds what is wrong with the looks of a window: text that is cut or overlaps, and labels over points.

It does not ask the code that places things. It has each widget paint, and notes what reaches the painter.
"""

import sys
from contextlib import ExitStack
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QTextLayout
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from perceptron_gui.ui.lessons.page import PagePanel
from perceptron_gui.ui.widgets import markers, sketch, text
from perceptron_gui.ui.widgets.canvas import Canvas
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.theme import SMALL, look, px
from perceptron_gui.ui.widgets.typeset import Typeset

SLACK = 1.0  # pixels
ENDLESS = 1e6
_INKS = {}


class Ink(NamedTuple):
    words: str
    box: QRectF  # in the window
    formula: object  # its pieces may touch each other


def _ink(font, words):
    """Around the marks themselves, measured from the left end of the top of the line."""
    key = (font.pixelSize(), font.bold(), words)
    if key not in _INKS:
        metrics, line = QFontMetricsF(font), QTextLayout(words, font)
        line.beginLayout()
        (first := line.createLine()).setNumColumns(2 * len(words))
        _INKS[key] = metrics.tightBoundingRect(words).translated(0, first.ascent()), first.naturalTextRect()
    return _INKS[key]


class Inspection:
    """`with Inspection() as inspection: inspection.faults(window)`. Meanwhile no text or point is painted."""

    def __enter__(self):
        self._image, self._patches = QImage(1, 1, QImage.Format.Format_RGB32), ExitStack()
        self._formula, self._found, self._own, self._spots = None, [], [], []
        draw_formula, elided = Typeset.draw, text.elided

        def formula(*arguments, **options):
            self._formula = object()
            draw_formula(*arguments, **options)
            self._formula = None

        def shortened(words, *arguments, **options):
            if (short := elided(words, *arguments, **options)) != words:
                self._found.append(f"shortened: {words}")
            return short

        for owner, name, stand_in in (
            (QPainter, "drawStaticText", lambda *arguments: self._static_text(*arguments)),
            (QPainter, "drawText", lambda *arguments: self._text(*arguments)),
            (QTextLayout, "draw", lambda *arguments: self._paragraph(*arguments)),
            (Typeset, "draw", formula),
        ):
            self._patches.enter_context(patch.object(owner, name, stand_in))
        stand_ins = {elided: shortened, markers._draw_each: self._points, sketch.draw_arrow: self._arrow}
        for name, module in list(sys.modules.items()):
            for function, stand_in in stand_ins.items() if name.startswith("perceptron_gui.ui") else ():
                if getattr(module, function.__name__, None) is function:
                    self._patches.enter_context(patch.object(module, function.__name__, stand_in))
        return self

    def __exit__(self, *error):
        self._patches.close()

    def faults(self, window):
        self._found, self.inks = [], []
        self._visit(window, QPoint(), QRectF(window.rect()), QRectF(window.rect()))
        self._find_overlaps()
        return list(dict.fromkeys(self._found))

    # What reaches the painter

    def _note(self, painter, words, box):
        if words.strip():
            box = painter.worldTransform().mapRect(box).translated(self._origin)
            self._own.append(Ink(words, box, self._formula))

    def _static_text(self, painter, *arguments):
        *corner, shaped = arguments
        words = shaped.text()
        self._note(painter, words, _ink(painter.font(), words)[0].translated(*corner))

    def _text(self, painter, *arguments):
        if isinstance(arguments[0], QRectF):  # the ticks of an axis
            box, flags, words = arguments
            ink, line = _ink(painter.font(), words)
            spare = box.width() - line.width()
            left = box.left() + (spare if flags & Qt.AlignmentFlag.AlignRight.value else spare / 2)
            self._note(painter, words, ink.translated(left, box.center().y() - line.height() / 2))

    def _paragraph(self, layout, painter, corner):
        size = layout.font().pixelSize()
        for line in map(layout.lineAt, range(layout.lineCount())):
            box = QRectF(0, line.y() + line.ascent() - 0.75 * size, line.naturalTextWidth(), 0.95 * size)
            self._note(painter, layout.text(), box.translated(corner))

    def _points(self, drawing, across, down, label, radius, hollow):
        if label is not None:
            self._spots.append((across + self._origin.x(), down + self._origin.y(), radius))

    def _arrow(self, painter, tail, tip, stroke):
        line = painter.worldTransform().map(QLineF(tail, tip)).translated(self._origin)
        shares = np.linspace(0, 1, min(int(line.length() / 3) + 2, 500))
        self._spots.append((line.x1() + shares * line.dx(), line.y1() + shares * line.dy(), SLACK))

    # The widgets

    def _visit(self, widget, corner, room, seen):
        """`room` is what its text must stay within, and `seen` the part of that which is not scrolled away."""
        place = QRectF(widget.rect().translated(corner))
        self._own, self._spots = [], []
        if isinstance(widget, Canvas):
            self._paint_canvas(widget, corner)
        elif isinstance(widget, Painted):
            self._paint(widget.draw, QPointF(corner))
            self._spots = []  # in a diagram, an arrow may run under what it leads to
        else:
            self._check_control(widget, place)
        room, seen = room & place, seen & place
        self._judge(room, seen)
        if isinstance(widget, QScrollArea):
            self._visit_scrolled(widget, corner, room, seen)
        elif not isinstance(widget, Canvas | QComboBox):
            for child in widget.children():
                if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
                    self._visit(child, corner + child.pos(), room, seen)

    def _visit_scrolled(self, area, corner, room, seen):
        content, viewport = area.widget(), area.viewport().geometry().translated(corner)
        room = QRectF(room.left(), -ENDLESS, min(room.width(), viewport.width()), 2 * ENDLESS)
        self._visit(content, viewport.topLeft() + content.pos(), room, seen & QRectF(viewport))

    def _paint(self, paint, origin):
        self._origin = origin
        with QPainter(self._image) as painter:
            paint(painter)

    def _paint_canvas(self, canvas, corner):
        for axis in (canvas.across, canvas.up):
            if axis.isVisible():
                axis.picture = None
                self._paint(
                    lambda painter, axis=axis: axis.paint(painter, None, None), axis.scenePos() + corner
                )
                axis.picture = None
        of_axes, self._own = self._own, []
        for sheet in canvas._sheets:
            self._paint(sheet.paint, sheet.scenePos() + corner)
        inside = QRectF(self._origin, canvas._sheets[0].size())
        self._own = [ink for ink in self._own if ink.words != "?"]  # the mark of a new case is no label
        self._found += [f"cut: {ink.words}" for ink in self._own if not _holds(inside, ink.box)]
        self._own += of_axes
        self._spots = [
            (x[is_in], y[is_in], radius)
            for x, y, radius in self._spots
            if (is_in := _distances(inside, x, y) == 0).any()
        ]

    def _check_control(self, widget, place):
        words, fits = "", True
        if isinstance(widget, QLabel) and widget.wordWrap():
            words, fits = widget.text(), widget.heightForWidth(widget.width()) <= widget.height()
            fits &= (
                widget.fontMetrics().boundingRect(widget.contentsRect(), _WRAPPED, words).width()
                <= (widget.width())
                or widget.textFormat() is not Qt.TextFormat.PlainText
            )
        elif isinstance(widget, QLabel | QAbstractButton) and widget.layout() is None:
            words, needed = widget.text() or widget.accessibleName(), widget.sizeHint()
            fits = needed.width() <= widget.width() + px(6) and needed.height() <= widget.height() + px(6)
        elif isinstance(widget, QComboBox):
            words = widget.currentText()
            fits = widget.is_wrapped or text.width_of(words, SMALL - 1) <= widget.width() - px(27)
        elif isinstance(widget, QLineEdit):
            words = widget.text()
            fits = text.width_of(words) <= widget.width() - px(12)
        elif isinstance(widget, QHeaderView):
            self._found += [
                f"cut: {widget.model().headerData(section, widget.orientation())}"
                for section in range(min(widget.count(), 40))
                if widget.orientation() is Qt.Orientation.Horizontal
                and widget.sectionSizeFromContents(section).width() > widget.sectionSize(section)
            ]
        elif isinstance(widget, QScrollArea | QTextEdit) and _must_not_scroll(widget):
            is_whole = widget.verticalScrollBar().maximum() <= px(4)
            self._found += [] if is_whole else [f"has to be scrolled: {_name_of(widget)}"]
        if words:
            self._own.append(Ink(words, place.adjusted(px(3), px(3), -px(3), -px(3)), None))
            self._found += [] if fits else [f"cut: {words}"]

    def _judge(self, room, seen):
        for words, box, formula in self._own:
            if not _holds(room, box):
                self._found.append(f"cut: {words}")
            if any((_distances(box, x, y) < radius - SLACK / 2).any() for x, y, radius in self._spots):
                self._found.append(f"over a point or an arrow: {words}")
            if box.intersects(seen):
                self.inks.append(Ink(words, box & seen, formula))

    def _find_overlaps(self):
        left, top, right, bottom = np.array([ink.box.getCoords() for ink in self.inks]).reshape(-1, 4).T
        across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
        down = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
        for pair in zip(*np.nonzero(np.triu((across > SLACK) & (down > SLACK), 1)), strict=True):
            first, second = (self.inks[at] for at in pair)
            if first.formula is None or first.formula is not second.formula:
                self._found.append(f"overlap: {first.words} | {second.words}")


_WRAPPED = Qt.TextFlag.TextWordWrap.value


def _holds(room, box):
    return room.adjusted(-SLACK, -SLACK, SLACK, SLACK).contains(box)


def _distances(box, x, y):
    centre = box.center()
    across, down = np.abs(x - centre.x()) - box.width() / 2, np.abs(y - centre.y()) - box.height() / 2
    return np.hypot(across.clip(0), down.clip(0))


def _must_not_scroll(area):
    """Nobody scrolls on the projector. At a desk, only a lesson's page has to be seen whole."""
    while area is not None and not isinstance(area, PagePanel):
        area = area.parentWidget()
    return look.is_projected or area is not None


def _name_of(area: QAbstractScrollArea):
    return type(area.parentWidget()).__name__
