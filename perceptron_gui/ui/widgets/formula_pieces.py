"""A formula's tree as a row of pieces that stay whole, each with the cost of breaking the line before it."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QTextBoundaryFinder

from perceptron_gui.notation.formula import (
    MINUS,
    Bracket,
    Formula,
    Numeral,
    Operator,
    Power,
    Quotient,
    Row,
    Symbol,
)
from perceptron_gui.ui.widgets.boxes import (
    Box,
    Style,
    bracket_box,
    fraction_box,
    padded,
    row_box,
    scripts_box,
    text_box,
)

RELATIONS = frozenset("=≈←→<>≤≥≠")
# The cost of a break before a further relation, a word, a term, a factor, and anything else.
AT_RELATION, AT_WORD, AT_TERM, AT_FACTOR, ANYWHERE = -1.0, 0.0, 2.0, 14.0, 50.0
IN_BRACKETS = 2.5  # is added for each pair around the place


class Piece(NamedTuple):
    box: Box
    cost: float = ANYWHERE
    is_relation: bool = False


class Pieces(list[Piece]):
    """Given a `width`, words come apart, and a fraction that is wider is written with a slash."""

    def __init__(self, text: str, style: Style, width: float = math.inf, result: str | None = None) -> None:
        super().__init__()
        self._width, self._result = width, result
        self._cost = ANYWHERE  # of a break before the next piece
        self._depth = 0
        self._has_relation = False  # since the last words
        self._add(text, style)

    def _put(self, box: Box, cost: float = ANYWHERE, is_relation: bool = False) -> None:
        self.append(Piece(box, min(cost, self._cost) + IN_BRACKETS * self._depth, is_relation))
        self._cost = ANYWHERE

    def _add(self, part: str, style: Style) -> None:
        if not isinstance(part, Formula):
            self._add_words(part, style)
            return
        if part.quantity is not None and style.quantity is None:
            style = Style(style.pixels, style.bold, part.quantity)
        if isinstance(part, Operator):
            self._add_operator(part, style)
        elif isinstance(part, Numeral):
            is_bold = style.bold or part is self._result
            self._put(_numeral_box(part, Style(style.pixels, is_bold, style.quantity)))
        elif isinstance(part, Symbol):
            self._put(_symbol_box(part.letter, part.above, part.below, style))
        elif isinstance(part, Quotient) and (box := _quotient_box(part, style)).width <= 0.8 * self._width:
            self._put(box)
        elif isinstance(part, Power):
            self._add(part.operands[0], style)
            raised = whole_box(part.operands[1], style.of_scripts)
            self[-1] = self[-1]._replace(box=scripts_box(self[-1].box, raised, None, style))
        elif isinstance(part, Bracket):
            self._add_bracket(part, style)
        elif isinstance(part, Row):
            for each in part.parts:
                self._add(each, style)
        else:
            self._put(text_box(part, style))

    def _add_operator(self, operator: Operator, style: Style) -> None:
        sign, box = operator.strip(), _operator_box(operator, style)
        if sign == "·":
            self._put(box, AT_FACTOR)
        elif sign == operator:  # in front of a number
            self._put(box)
        elif sign in RELATIONS:  # the first stays with its left side, so that “= 0” never stands alone
            self._put(box, AT_RELATION if self._has_relation else ANYWHERE, is_relation=not self._depth)
            self._has_relation = True
        else:
            self._put(box, AT_TERM)

    def _add_bracket(self, bracket: Bracket, style: Style) -> None:
        opening, inner, closing = bracket.parts
        first = len(self)
        self._put(text_box(opening, style))
        self._depth += 1
        self._add(inner, style)
        self._depth -= 1
        boxes = [piece.box for piece in self[first:]]
        above, below = max(box.above for box in boxes), max(box.below for box in boxes)
        self[first] = Piece(bracket_box(opening, above, below, style), self[first].cost)
        self._put(bracket_box(closing, above, below, style))

    def _add_words(self, text: str, style: Style) -> None:
        for at, word in enumerate(_words(text) if self._width < math.inf else (text,)):
            box = text_box(word, style)
            if box.width <= self._width:
                self._put(box, AT_WORD if at else ANYWHERE)
            else:
                for letter in word:
                    self._put(text_box(letter, style), AT_FACTOR)
        if text[-1:] in " 、。：" and text.strip()[-1:] not in RELATIONS:
            self._cost, self._has_relation = AT_WORD, self._has_relation and self._depth > 0


def whole_box(text: str, style: Style) -> Box:
    return row_box(piece.box for piece in Pieces(text, style))


@lru_cache(maxsize=512)
def _words(text: str) -> tuple[str, ...]:
    """Where the language allows a break, except beside the sign of an equation that is plain text."""
    finder, units = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, text), text.encode("utf-16-le")
    words: list[str] = []
    for start, end in pairwise([0, *iter(finder.toNextBoundary, -1)]):
        word = units[2 * start : 2 * end].decode("utf-16-le")
        if words and (word[0] in RELATIONS or words[-1].rstrip()[-1:] in RELATIONS):
            words[-1] += word
        else:
            words.append(word)
    return tuple(words)


@lru_cache(maxsize=256)
def _operator_box(operator: str, style: Style) -> Box:
    """Products are spaced out, since from the back row 1·6 looks like a decimal."""
    sign = operator.strip()
    room = style.pixels * (0.1 if sign == "·" else 0 if sign == operator else 0.26)
    return padded(text_box(sign, style), room, room)


@lru_cache(maxsize=512)
def _symbol_box(letter: str, above: str, below: str, style: Style) -> Box:
    raised, lowered = (text_box(script, style.of_scripts) if script else None for script in (above, below))
    return scripts_box(text_box(letter, style), raised, lowered, style)


def _quotient_box(quotient: Quotient, style: Style) -> Box:
    top, bottom = (whole_box(operand, style) for operand in quotient.operands)
    return fraction_box(top, bottom, style)


def _numeral_box(number: Numeral, style: Style) -> Box:
    digits, denominator = ("1", "2") if number.digits == "½" else (number.digits, number.denominator)
    sign = MINUS * number.is_negative
    if denominator:
        fraction = fraction_box(text_box(digits, style), text_box(denominator, style), style)
        return row_box([text_box(sign, style), fraction])
    if number.exponent:
        exponent = text_box(number.exponent.replace("-", MINUS), style.of_scripts)
        return scripts_box(text_box(f"{sign}{digits}·10", style), exponent, None, style)
    return text_box(sign + digits, style)
