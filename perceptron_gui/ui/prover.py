"""Keeps the verdict current, off the window's thread."""

from PySide6.QtCore import QObject, Slot

from perceptron_gui.analysis.deadline import reporting_to
from perceptron_gui.analysis.proof import Proof, prove
from perceptron_gui.files.progress import Progress
from perceptron_gui.playback.background import Background
from perceptron_gui.ui.frame import PROOF, Frame
from perceptron_gui.ui.session import Session

SETTLE_MS = 150  # a drag is left in peace


class Prover(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked: object = None
        self.background = Background(self)
        self.background.failed.connect(session.fail)
        session.shown.connect(self._follow)
        self._follow(session.frame)

    @Slot(object)
    def _follow(self, frame: Frame) -> None:
        question = frame.question
        if question == self._asked:
            return
        self._asked = question
        self.background.cancel()
        if question is None:
            return
        experiment, in_full = frame.experiment, frame.shows(PROOF)

        def work(progress: Progress) -> Proof:
            with reporting_to(progress):
                return prove(experiment, in_full)

        def answer(proof: Proof) -> None:
            self._session.answer = (question, proof)
            self._session.refresh()

        self.background.start(work, answer, SETTLE_MS)
