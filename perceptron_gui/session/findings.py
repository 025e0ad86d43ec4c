"""Slow analyses of the frame on screen, kept current off the window's thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from perceptron_gui.analysis.deadline import reporting_to
from perceptron_gui.analysis.dual import update_counts
from perceptron_gui.analysis.pocket import pocket
from perceptron_gui.analysis.proof import Proof, prove
from perceptron_gui.base.arrays import Indices
from perceptron_gui.base.progress import Progress
from perceptron_gui.playback.background import Background
from perceptron_gui.session.frame import PROOF, Frame

SETTLE_MS = 150  # so that none begins in the middle of a drag


def find_proof(frame: Frame, progress: Progress) -> Proof:
    with reporting_to(progress):
        return prove(frame.experiment, frame.shows(PROOF))


def find_counts(frame: Frame, progress: Progress) -> Indices:
    return update_counts(frame.run, frame.done.number, progress)


class Finder(QObject):
    """Keeps the answer to the newest question."""

    found = Signal()

    def __init__(
        self,
        question_of: Callable[[Frame], object],
        find: Callable[[Frame, Progress], object],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._question_of, self._find = question_of, find
        self._asked: object = None
        self.answers: dict[object, object] = {}
        self.background = Background(self)

    def follow(self, frame: Frame) -> None:
        if (question := self._question_of(frame)) == self._asked:
            return
        self._asked = question
        self.background.cancel()
        if question is not None and question not in self.answers:
            self.background.start(partial(self._find, frame), partial(self._keep, question), SETTLE_MS)

    def _keep(self, question: object, answer: object) -> None:
        self.answers = {question: answer}
        self.found.emit()


def finders(parent: QObject) -> list[Finder]:
    return [
        Finder(lambda frame: frame.proof_question, find_proof, parent),
        Finder(
            lambda frame: frame.best_question,
            lambda frame, progress: pocket(frame.run, frame.step.number, progress),
            parent,
        ),
        Finder(lambda frame: frame.counts_question, find_counts, parent),
    ]
