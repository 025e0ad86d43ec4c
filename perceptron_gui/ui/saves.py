"""Saves, one after another. No other work can cancel them, and closing the window waits for them."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal, Slot

from perceptron_gui.files.progress import Progress
from perceptron_gui.playback.background import Background
from perceptron_gui.teaching.language import _


class Saves(QObject):
    given_up = Signal(object)  # the path of a cancelled save, which may have been written all the same

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self.background.ended.connect(self._begin_next)
        self.background.cancelled.connect(self._report)
        self._waiting: deque[tuple[Path, Callable[[Progress], None], Callable[[], object]]] = deque()
        self._path = Path()

    def add(self, path: Path, write: Callable[[Progress], None], then: Callable[[], object]) -> None:
        self._waiting.append((path, write, then))
        self._begin_next()

    @Slot()
    def _begin_next(self) -> None:
        if self._waiting and not self.background.busy:
            self._path, write, then = self._waiting.popleft()
            title = _("Writing {name}…").format(name=self._path.name)
            self.background.start(write, lambda _nothing: then(), title=title)

    @Slot()
    def _report(self) -> None:
        self.given_up.emit(self._path)
