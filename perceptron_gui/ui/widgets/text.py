"""Painted text. It is never taken for HTML, and changing it never moves the layout."""

from functools import lru_cache
from html import escape

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFontMetricsF,
    QPainter,
    QResizeEvent,
    QShowEvent,
    QStaticText,
    QTextLayout,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.notation.formula import Formula, Quantity
from perceptron_gui.ui.widgets.painted import Painted
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, font, look, px, text_px
from perceptron_gui.ui.widgets.typeset import Typeset, typeset

MOST_LINES = 5
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def line_height(size: int) -> int:
    return round(text_px(size) * 1.35)


def width_of(text: str, size: int = BODY, bold: bool = False) -> float:
    if isinstance(text, Formula):
        return typeset(text, size=size, bold=bold).width
    return _width(text, size, bold, text_px(size))


def height_of(text: str, size: int = BODY) -> int:
    """On one line, which a fraction makes taller."""
    return typeset(text, size=size).height if isinstance(text, Formula) else line_height(size)


@lru_cache(maxsize=1024)
def _width(text: str, size: int, bold: bool, pixels: int) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


def elided(text: str, width: float, size: int = BODY, bold: bool = False) -> str:
    if width_of(text, size, bold) <= width:
        return text
    return QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, width)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    role: str | int = "ink",
    size: int = BODY,
    align: Qt.AlignmentFlag = CENTRE,
    bold: bool = False,
) -> None:
    """One line, which may stick out of its box."""
    if not text:
        return
    across = 0.0 if align is LEFT else 1.0 if align is RIGHT else 0.5
    if isinstance(text, Formula):
        formula = typeset(text, size=size, bold=bold)
        left = box.left() + across * (box.width() - formula.width)
        formula.draw(painter, left, box.center().y() - formula.height / 2, role)
        return
    shaped, width, height = _shaped(text, size, bold, text_px(size))
    painter.setFont(font(size, bold))
    painter.setPen(colour(role))
    left, top = box.left() + across * (box.width() - width), box.top() + (box.height() - height) / 2
    painter.drawStaticText(round(left), round(top), shaped)


@lru_cache(maxsize=1024)
def _shaped(text: str, size: int, bold: bool, pixels: int) -> tuple[QStaticText, float, float]:
    """Most labels come again in every frame, and shaping them is the slow part."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(QTransform(), font(size, bold))
    return shaped, shaped.size().width(), shaped.size().height()


class Paragraph:
    """Wrapped plain text."""

    def __init__(self, text: str, width: float, size: int, bold: bool, pixels: int) -> None:
        self._layout = layout = QTextLayout(text, font(size, bold))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        self.height = 0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height + pixels - line.ascent()))
            self.height += line_height(size)
        layout.endLayout()

    def draw(self, painter: QPainter, left: float, top: float, role: str | int = "ink") -> None:
        painter.setPen(colour(role))
        self._layout.draw(painter, QPointF(left, top))


_recent_paragraphs = lru_cache(maxsize=256)(Paragraph)


def paragraph(text: str, width: float, size: int = BODY, bold: bool = False) -> Paragraph | Typeset:
    if isinstance(text, Formula):
        return typeset(text, width, size, bold)
    return _recent_paragraphs(text, width, size, bold, text_px(size))


class Text(Painted):
    """A fixed number of lines. Plain text that does not fit is set a little smaller; a formula never is."""

    is_picture = False

    def __init__(self, size: int = BODY, lines: int = 1, role: str = "ink", bold: bool = False) -> None:
        super().__init__()
        self._size, self._bold, self.role = size, bold, role
        self.text, self._lines = "", lines
        self._lit: Quantity | None = None
        self.setFixedHeight(lines * line_height(size))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, self.height())

    def set(self, text: str, role: str | None = None) -> None:
        if (text, role or self.role) != (self.text, self.role):
            self.text, self.role = text, role or self.role
            self.setAccessibleName(text)
            self._grow()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.setFixedHeight(self._lines * line_height(self._size))
            self._grow()

    def _grow(self) -> None:
        """Rather than cut its text. It does not shrink back, so whatever lies around it comes to rest."""
        if self.isVisible() and self.width() > px(60):
            needed = self._fitted().height
            if needed > self.height():
                self.setFixedHeight(min(needed, MOST_LINES * line_height(self._size)))

    def showEvent(self, event: QShowEvent) -> None:
        self._grow()

    def _fitted(self) -> Paragraph | Typeset:
        size, smallest = self._size, max(look.smallest_text, text_px(max(self._size * 3 // 4, 11)))
        if isinstance(self.text, Formula):
            return typeset(self.text, self.width(), size, self._bold)
        while True:
            set_text = paragraph(self.text, self.width(), size, self._bold)
            if set_text.height <= self.height() or text_px(size) <= smallest:
                return set_text
            size -= 1

    def draw(self, painter: QPainter) -> None:
        set_text = self._fitted()
        if isinstance(set_text, Typeset):
            set_text.draw(painter, 0, self._top_of(set_text), self.role, self.role == "ink", self._lit)
        else:
            set_text.draw(painter, 0, self._top_of(set_text), self.role)

    def _top_of(self, set_text: Paragraph | Typeset) -> int:
        return max(self.height() - set_text.height, 0) // 2

    def placed_formula(self) -> tuple[Typeset | None, int]:
        """As it is painted, with its top. None for plain text."""
        set_text = self._fitted()
        return (set_text if isinstance(set_text, Typeset) else None), self._top_of(set_text)

    def quantity_at(self, spot: QPointF) -> Quantity | None:
        set_text = self._fitted()
        if not isinstance(set_text, Typeset):
            return None
        return set_text.quantity_at(spot - QPointF(0, self._top_of(set_text)))

    def light(self, quantity: Quantity | None) -> None:
        self._lit = quantity
        self.update()


def aside(text: str = "", lines: int = 2) -> Text:
    """A caption that explains a picture. On the projector the teacher does that, and the picture needs the room."""
    made = Text(SMALL, lines, "muted")
    made.set(text)
    if look.is_projected:
        made.hide()
    return made


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML. This settles it, so that `a<b` stays as typed."""
    return f"<qt>{escape(text)}</qt>"


def as_caption(text: str) -> str:
    """For buttons, check boxes and menus, where Qt would swallow an ampersand."""
    return text.replace("&", "&&")
