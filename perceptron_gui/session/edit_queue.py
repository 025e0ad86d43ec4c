"""Works edits out on a thread, one after another, since each builds on the one before."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from perceptron_gui.base.language import _
from perceptron_gui.playback.background import Background

WAIT_SECONDS = 0.03  # The window waits this long for each, so that a quick one shows at once


@dataclass(frozen=True)
class QueuedEdit:
    begin: Callable[[], Callable[[], Any]]  # is called in its turn, and gives the work for the thread
    done: Callable[[Any], object]
    failed: Callable[[Exception | None], object]  # with None if the user has cancelled it
    gesture: Hashable = None


class EditQueue(QObject):
    settled = Signal()  # no edit is left, however they ended

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self.background.cancelled.connect(self._give_up)
        self._edits: deque[QueuedEdit] = deque()  # the first is under way

    @property
    def busy(self) -> bool:
        return bool(self._edits)

    def add(self, edit: QueuedEdit) -> None:
        """Of the moves of one gesture, only the newest waits."""
        if edit.gesture is not None and len(self._edits) > 1 and self._edits[-1].gesture == edit.gesture:
            self._edits.pop()
        self._edits.append(edit)
        if len(self._edits) == 1:
            self._begin()

    def _begin(self) -> None:
        edit = self._edits[0]
        work, title = edit.begin(), _("Working out the change…")
        done, failed = partial(self._end, edit.done), partial(self._end, edit.failed)
        self.background.start(
            lambda progress: work(), done, title=title, failed=failed, wait_seconds=WAIT_SECONDS
        )

    def _end(self, take: Callable[[Any], object], outcome: object) -> None:
        try:
            take(outcome)
        finally:
            self._edits.popleft()
            self._begin() if self._edits else self.settled.emit()

    @Slot()
    def _give_up(self) -> None:
        edits, self._edits = self._edits, deque()
        for edit in edits:
            edit.failed(None)
        self.settled.emit()
