"""Looks for the best weights so far when a perceptron ends unsolved, off the window's thread."""

from functools import partial

from PySide6.QtCore import QObject, Slot

from perceptron_gui.analysis.pocket import Best, pocket
from perceptron_gui.playback.background import Background
from perceptron_gui.ui.frame import Frame
from perceptron_gui.ui.session import Session


class BestFinder(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked: object = None
        self.background = Background(self)
        self.background.failed.connect(session.fail)
        session.shown.connect(self._follow)

    @Slot(object)
    def _follow(self, frame: Frame) -> None:
        ending = frame.unsolved_ending
        if ending is None or ending == self._asked:
            return
        self._asked = ending

        def answer(best: Best) -> None:
            self._session.found_best = (ending, best)
            self._session.refresh()

        self.background.start(partial(pocket, frame.trainer, frame.step.number), answer)
