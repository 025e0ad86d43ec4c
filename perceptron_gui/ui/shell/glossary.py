"""Every word that has a tip, by topic, with a field to search in."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.teaching.glossary import TOPICS, Word
from perceptron_gui.ui.widgets.controls import button, column, holding, label, row, scrolling
from perceptron_gui.ui.widgets.theme import LARGE, font, px


def _entry(word: Word) -> QWidget:
    title, symbol = label(word.title, bold=True), label(word.symbol, "accent", wrap=False)
    meaning = label(word.meaning)
    title.setFixedWidth(px(150))
    symbol.setFixedWidth(px(50))
    meaning.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    meaning.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    for part in (title, symbol, meaning):
        part.setAlignment(Qt.AlignmentFlag.AlignTop)
    return holding(row(title, symbol, meaning))


def _matches(typed: str) -> list[Word]:
    """A symbol finds its own word, and not every sentence with that letter in it."""
    by_symbol = [word for word in Word if typed in word.symbol.replace("₀", "0").split(", ")]
    wanted = typed.casefold()
    return (typed and by_symbol) or [
        word for word in Word if wanted in f"{word.title} {word.symbol} {word.meaning}".casefold()
    ]


class Glossary(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Glossary"))
        search = QLineEdit(placeholderText=_("Find a word"))
        search.setAccessibleName(search.placeholderText())
        search.setFont(font())
        search.textChanged.connect(self._filter)
        self._entries = {word: _entry(word) for word in Word}
        self._topics = {word: label(_(title), "muted", LARGE, bold=True) for word, title in TOPICS.items()}
        self._nothing = label(_("No word in the glossary fits that."), "muted")
        self._nothing.hide()
        page = column(self._nothing, gap=8, margin=4)
        for word, entry in self._entries.items():
            if word in self._topics:
                self._topics[word].setContentsMargins(0, px(10), 0, 0)
                page.addWidget(self._topics[word])
            page.addWidget(entry)
        page.addStretch(1)
        area = scrolling(holding(page))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(self.windowTitle())
        hint = label(
            _("Wherever a word has a dotted line under it, point at it to read its meaning."), "muted"
        )
        foot = row(hint, button(_("Close"), self.accept))
        foot.setStretch(0, 1)
        self.setLayout(column(search, area, foot, gap=8, margin=14))
        self.resize(QSize(px(700), px(620)).boundedTo(parent.screen().availableSize() * 0.92))

    def _filter(self, text: str) -> None:
        found = _matches(text.strip())
        for word, entry in self._entries.items():
            entry.setVisible(word in found)
        for topic in self._topics.values():
            topic.setHidden(bool(text.strip()))
        self._nothing.setHidden(bool(found))
