"""Saves, one after another. No other work can cancel them, and closing the window waits for them."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal, Slot

from perceptron_gui.files.progress import Progress
from perceptron_gui.playback.background import Background
from perceptron_gui.teaching.language import _
from perceptron_gui.ui.preparer import Preparer


class Saves(QObject):
    given_up = Signal(object)  # the path of a cancelled save, which may have been written all the same

    def __init__(self, preparer: Preparer, parent: QObject) -> None:
        super().__init__(parent)
        self._preparer, self.background = preparer, Background(self)
        for ending in (self.background.ended, preparer.settled):
            ending.connect(self._go_on, Qt.ConnectionType.QueuedConnection)  # after what follows from it
        self.background.cancelled.connect(self._report)
        self._waiting: deque[Callable[[], object]] = deque()
        self._path = Path()

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._must_wait

    @property
    def _must_wait(self) -> bool:
        return self.background.busy or self._preparer.busy

    def in_turn(self, save: Callable[[], object]) -> None:
        """Calls it once the saves and the edit that were asked for before are done. It may then `write`."""
        self._waiting.append(save)
        self._go_on()

    def write(self, path: Path, job: Callable[[Progress], None], then: Callable[[], object]) -> None:
        self._path = path
        self.background.start(job, lambda _nothing: then(), title=_("Writing {name}…").format(name=path.name))

    @Slot()
    def _go_on(self) -> None:
        while self._waiting and not self._must_wait:
            self._waiting.popleft()()

    @Slot()
    def _report(self) -> None:
        self.given_up.emit(self._path)
