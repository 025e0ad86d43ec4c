"""Lines of text or formulas, such as the live numbers of the overlays that are on."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.widgets.controls import column, empty
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import BODY
from perceptron_gui.ui.widgets.tips import explain_symbols


class Readout(QWidget):
    def __init__(self, role: str = "ink") -> None:
        super().__init__()
        self._role = role
        self._layout = column(gap=1)
        self.setLayout(self._layout)
        self._lines: list[Text] = []

    def set(self, lines: list[str]) -> None:
        if len(lines) != len(self._lines):
            empty(self._layout)
            self._lines = [Text(BODY, role=self._role) for _ in lines]
            for line in self._lines:
                explain_symbols(line)
                self._layout.addWidget(line)
                line.show()
        for line, text in zip(self._lines, lines, strict=True):
            line.set(text)

    @property
    def count(self) -> int:
        return len(self._lines)
