"""A black cover for the projector, so that the class looks at the teacher."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.widgets.controls import put_away


class BlankScreen(QWidget):
    """The next key or click takes it away, and does nothing else."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, autoFillBackground=True)
        self.setPalette(QPalette(Qt.GlobalColor.black))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self.show()
        self.raise_()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            return super().event(event)
        is_held_down = isinstance(event, QKeyEvent) and event.isAutoRepeat()
        if kind is not QEvent.Type.ShortcutOverride and not is_held_down:
            put_away(self)
        event.accept()
        return True
