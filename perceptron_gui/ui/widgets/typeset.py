"""Sets a formula, or a sentence with formulas in it, and paints it with its text kept as text.

formula = typeset(equation(Y, over(A, N)), width=300)
formula.draw(painter, left, top)  # it takes formula.width × formula.height
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QStaticText, QTextLayout, QTransform

from perceptron_gui.base.cached import cached_property
from perceptron_gui.notation.formula import Quantity, quantities_in, result_of
from perceptron_gui.ui.widgets.boxes import Box, Style, TextRun, font_of
from perceptron_gui.ui.widgets.formula_pieces import ANYWHERE, AT_WORD, Piece, Pieces
from perceptron_gui.ui.widgets.theme import BODY, colour, text_px

WIDEST_LEFT_SIDE = 0.35  # of the width. Further lines and equations are aligned with a sign up to here
EMPTY_LINE = 7.0  # the cost of a break that leaves all of a line empty
FIRST_ASIAN = "\u2e80"  # from here on, characters come from another font
INPUT_ROLES = ("first_input", "second_input", "third_input")


def role_of(quantity: Quantity) -> str:
    """The colour that it has everywhere."""
    return "accent" if quantity.kind == "weight" else INPUT_ROLES[quantity.place % len(INPUT_ROLES)]


class Typeset:
    """Lines of text and formulas. They are shared, so none may be changed."""

    def __init__(self, pieces: Sequence[Piece], width: float) -> None:
        self._boxes: list[tuple[Box, float, int]] = []  # each with its left end and its baseline
        self.width, self.height = 0.0, 0
        self.baseline = 0  # of the first line
        self.line_count = 0
        self.sign_at = _first_sign(pieces)[0]  # where the sign of its equation stands, or 0
        for left, line in _lines(pieces, width):
            baseline = self.height + round(max(piece.box.above for piece in line))
            for piece in line:
                self._boxes.append((piece.box, left, baseline))
                left += piece.box.width
            self.height = baseline + round(max(piece.box.below for piece in line))
            self.width, self.baseline = max(self.width, left), self.baseline or baseline
            self.line_count += 1

    @cached_property
    def runs(self) -> list[TextRun]:
        """Many a formula is only measured, and never needs them."""
        return [run for box, left, baseline in self._boxes for run in box.at(left, baseline)]

    def draw(
        self,
        painter: QPainter,
        left: float,
        top: float,
        role: str | int = "ink",
        is_linked: bool = False,
        lit: Quantity | None = None,
    ) -> None:
        """Where it `is_linked`, weights and inputs have their own colours, and the `lit` one is marked."""
        top, plain, face, ink = round(top), colour(role), None, None
        if lit is not None:
            for place in self.places_of(lit):
                paint_light(painter, place.translated(left, top), lit)
        for x, y, width, text, own, stretch in self.runs:
            if (own_face := font_of(own.pixels, own.bold)) is not face:
                painter.setFont(face := own_face)
            if (own_ink := colour(role_of(own.quantity)) if is_linked and own.quantity else plain) is not ink:
                painter.setPen(ink := own_ink)
            if not text:
                painter.fillRect(
                    QRectF(left + x, top + round(y) - 1, width, max(own.pixels // 12, 1)), own_ink
                )
                continue
            shaped, ascent = _shaped(text, own.pixels, own.bold)
            if stretch == 1:
                painter.drawStaticText(QPointF(left + x, top + round(y) - ascent), shaped)
            else:
                painter.save()
                painter.setTransform(QTransform(1, 0, 0, stretch, left + x, top + y), combine=True)
                painter.drawText(0, 0, text)
                painter.restore()

    def places_of(self, quantity: Quantity) -> list[QRectF]:
        """A symbol with its scripts is one place."""
        places: list[QRectF] = []
        is_joined = False
        for run in self.runs:
            if run.style.quantity == quantity:
                place = _place_of(run)
                places.append(places.pop().united(place) if is_joined else place)
            is_joined = run.style.quantity == quantity
        return places

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        linked = (run for run in self.runs if run.style.quantity is not None)
        return next((run.style.quantity for run in linked if _place_of(run).contains(spot)), None)


def _place_of(run: TextRun) -> QRectF:
    size = run.style.pixels
    return QRectF(run.x - 0.14 * size, run.y - 0.95 * size, run.width + 0.28 * size, 1.2 * size)


def paint_light(painter: QPainter, place: QRectF, quantity: Quantity) -> None:
    """The mark behind a number that is pointed at."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour(role_of(quantity)))
    painter.setBrush(colour(role_of(quantity), 0.16))
    painter.drawRoundedRect(place, 4, 4)


@lru_cache(maxsize=2048)
def _shaped(text: str, pixels: int, bold: bool) -> tuple[QStaticText, float]:
    """With the distance from its top to its baseline, which a Japanese font may increase."""
    shaped, font = QStaticText(text), font_of(pixels, bold)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(QTransform(), font)
    if max(text) < FIRST_ASIAN:
        return shaped, QFontMetricsF(font).ascent()
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    line.setNumColumns(2 * len(text))
    return shaped, line.ascent()


def _first_sign(pieces: Sequence[Piece]) -> tuple[float, float]:
    """Where it begins and ends, unless words come first."""
    left = 0.0
    for piece in pieces:
        if piece.cost == AT_WORD:
            break
        if piece.is_relation:
            return left, left + piece.box.width
        left += piece.box.width
    return 0, 0


def _lines(pieces: Sequence[Piece], width: float) -> Iterator[tuple[float, Sequence[Piece]]]:
    """Each with its indent: a further sign goes under the first, and a further term to the right of that."""
    sign, after_sign = _first_sign(pieces)
    if sign > WIDEST_LEFT_SIDE * width:
        sign = after_sign = 0
    indent = 0.0
    while pieces:
        end = _best_break(pieces, width - indent)
        yield indent, pieces[:end]
        pieces = pieces[end:]
        if pieces:
            indent = sign if pieces[0].is_relation else 0 if pieces[0].cost == AT_WORD else after_sign


def _best_break(pieces: Sequence[Piece], width: float) -> int:
    if width == math.inf:
        return len(pieces)
    used, best = 0.0, (math.inf, 1)
    for at, piece in enumerate(pieces):
        if at:
            best = min(best, (min(piece.cost, ANYWHERE) + EMPTY_LINE * (1 - used / max(width, 1)), at))
        used += piece.box.width
        if used > width:
            return best[1]
    return len(pieces)


def typeset(
    text: str, width: float = math.inf, size: int = BODY, bold: bool = False, marks_result: bool = False
) -> Typeset:
    """It breaks between words and between terms. `marks_result` sets the number at its end in bold."""
    style, key = Style(text_px(size), bold), (type(text), quantities_in(text))
    whole = _typeset(text, key, math.inf, style, marks_result)
    return whole if whole.width <= width else _typeset(text, key, width, style, marks_result)


@lru_cache(maxsize=1024)
def _typeset(text: str, key: object, width: float, style: Style, marks_result: bool) -> Typeset:
    """Formulas compare as their plain text, so `key` holds what else tells them apart."""
    return Typeset(Pieces(text, style, width, result_of(text) if marks_result else None), width)


def aligned(
    lines: Sequence[str], width: float, size: int = BODY, marks_result: bool = False
) -> list[tuple[float, Typeset]]:
    """Each with the indent that brings the signs of their equations under one another."""
    whole = [typeset(line, size=size, marks_result=marks_result) for line in lines]
    signs = [each.sign_at for each in whole]
    widest = max((sign for sign in signs if sign <= WIDEST_LEFT_SIDE * width), default=0)
    indents = [widest - sign if 0 < sign <= widest else 0 for sign in signs]
    return [
        (
            indent,
            each
            if each.width <= width - indent
            else typeset(line, width - indent, size, False, marks_result),
        )
        for indent, line, each in zip(indents, lines, whole, strict=True)
    ]
