"""Words that are explained where they stand: a dotted line under them, and a tip on pointing at them."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen, QTextLayout
from PySide6.QtWidgets import QCheckBox, QLabel, QStyle, QStyleOptionButton, QToolTip, QWidget

from perceptron_gui.teaching.glossary import Word, word_of_symbol
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import colour, look, px
from perceptron_gui.ui.widgets.typeset import Typeset


class Tip(NamedTuple):
    place: QRectF  # of one line of text
    words: tuple[Word, ...]
    is_upright: bool = False  # as the title of an axis


Tips = Callable[[], Iterable[Tip]]


def tip_text(words: Iterable[Word]) -> str:
    entries = (
        f"<b>{escape(word.title)}</b> {escape(word.symbol)}<br>{escape(word.meaning)}" for word in words
    )
    return f"<qt>{'<br><br>'.join(entries)}</qt>"


class TipLayer(QWidget):
    """Lies over a widget, and is no part of its exports. `unmarked` are tips without a dotted line."""

    def __init__(self, widget: QWidget, marked: Tips, unmarked: Tips = tuple) -> None:
        super().__init__(widget)
        self.marked, self.unmarked = marked, unmarked
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(widget.size())
        self.setHidden(look.is_projected)  # there the teacher explains, and a line could be taken for a sign
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind is QEvent.Type.Resize:
            self.resize(cast(QWidget, watched).size())
        elif kind is QEvent.Type.ToolTip:
            return self._show_tip(cast(QWidget, watched), cast(QHelpEvent, event))
        return False

    def _show_tip(self, widget: QWidget, event: QHelpEvent) -> bool:
        for place, words, _is_upright in (*self.marked(), *self.unmarked()):
            near = place.toAlignedRect().adjusted(-1, -1, 1, 2)
            if words and near.contains(event.pos()):
                QToolTip.showText(event.globalPos(), tip_text(words), widget, near)
                return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        exposed = event.region()
        lines = [
            QLineF(place.topRight() if is_upright else place.bottomLeft(), place.bottomRight())
            for place, words, is_upright in self.marked()
            if words and exposed.intersects(place.toAlignedRect().adjusted(-px(2), -px(2), px(2), px(2)))
        ]
        if lines:
            dots = QPen(colour("muted", 0.75), max(px(1), 1), c=Qt.PenCapStyle.FlatCap)
            dots.setDashPattern([1, 2])
            with QPainter(self) as painter:
                painter.setPen(dots)
                painter.drawLines([line.translated(0, -1) for line in lines])


def explain(caption: QLabel | QCheckBox, words: tuple[Word, ...], control: QWidget | None = None) -> None:
    """The control that the caption names tells a screen reader the same."""
    if words:
        TipLayer(caption, lambda: [Tip(place, words) for place in _lines_of(caption)])
        (control or caption).setAccessibleDescription(" ".join(word.meaning for word in words))


def _lines_of(caption: QLabel | QCheckBox) -> list[QRectF]:
    room = QRectF(caption.contentsRect())
    if isinstance(caption, QCheckBox):
        option = QStyleOptionButton()
        caption.initStyleOption(option)
        room = QRectF(caption.style().subElementRect(QStyle.SubElement.SE_CheckBoxContents, option, caption))
    layout, lines, height = QTextLayout(caption.text(), caption.font()), [], 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room.width() if isinstance(caption, QLabel) and caption.wordWrap() else 1e6)
        lines.append(QRectF(0, height, line.naturalTextWidth(), line.height()))
        height += line.height()
    layout.endLayout()
    corner = QPointF(room.left(), room.center().y() - height / 2)
    return [line.translated(corner) for line in lines]


def symbol_tips(text: Typeset, left: float, top: float) -> Iterator[Tip]:
    """For the letters of a formula."""
    for run, following in zip(text.runs, [*text.runs[1:], None], strict=False):
        size, quantity = run.style.pixels, run.style.quantity
        script = following.text if following is not None and following.style.pixels < size else ""
        word = word_of_symbol(run.text, script, script)
        if quantity is not None and run.text.isalpha() and run.text not in "wθu":  # as in y = a·x + b
            word = Word.WEIGHT if quantity.kind == "weight" else Word.INPUT
        if word is not None:
            yield Tip(
                QRectF(left + run.x, top + run.y - size, run.width + len(script) * size / 2, 1.3 * size),
                (word,),
            )


def explain_symbols(line: Text) -> None:
    def tips() -> Iterable[Tip]:
        formula, top = line.placed_formula()
        return () if formula is None else symbol_tips(formula, 0, top)

    TipLayer(line, tuple, tips)
