"""Shows a lesson's text. The HTML is our own, made from escaped text."""

from html import unescape

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from perceptron_gui.teaching.markup import as_html, as_plain
from perceptron_gui.ui.widgets.controls import TAB_ONLY, row, set_tone
from perceptron_gui.ui.widgets.theme import BODY, font, px


class RichText(QLabel):
    """It is hidden while it is empty."""

    pointed = Signal(str)  # at what the words under the mouse name, or at nothing

    def __init__(self, size: int = BODY, bold: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setFont(font(size, bold))
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(px(40))
        self._plain = ""
        self.linkHovered.connect(lambda link: self.pointed.emit(unescape(link).removeprefix("point-at:")))

    def set(self, text: str, tone: str = "") -> None:
        self._plain = as_plain(text)
        self.setText(as_html(text).replace("<b>", '<b style="font-weight: 600">'))  # the font's own bold
        self.setAccessibleName(self._plain)
        set_tone(self, tone)
        if self.parentWidget() is not None:
            self.setVisible(bool(text))

    def text(self) -> str:
        return self._plain


class RichButton(QPushButton):
    """A button whose words wrap, and may hold formulas."""

    def __init__(self, text: str) -> None:
        super().__init__(autoDefault=False)
        self.words = RichText()
        self.words.set(text)
        self.words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._layout = row(self.words)
        self._layout.setContentsMargins(px(8), px(3), px(8), px(3))
        self.setLayout(self._layout)
        self.setAccessibleName(self.words.text())
        self.setFocusPolicy(TAB_ONLY)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._layout.totalSizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.totalMinimumSize()
