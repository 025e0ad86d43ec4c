"""The trainers that share one timeline: usually one, or four gates side by side."""

from perceptron_gui.analysis.separability import is_separable
from perceptron_gui.files.document import Document
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.learning.trainer import Trainer


class Team:
    def __init__(self, document: Document) -> None:
        self.trainers = [
            Trainer(each, document.anchors_for(each), is_separable) for each in document.experiments
        ]
        if len(self.trainers) > 1:  # they are compared over the same epochs, so none stops early
            for trainer in self.trainers:
                trainer.passed |= {Outcome.CONVERGED, Outcome.CYCLE}

    def __len__(self) -> int:
        return min(len(trainer.history) for trainer in self.trainers)

    @property
    def halted(self) -> bool:
        done = len(self)
        return any(trainer.halted and len(trainer.history) == done for trainer in self.trainers)

    @property
    def can_go_on(self) -> bool:
        """Whether more training could show something new."""
        endings = (trainer.ending for trainer in self.trainers)
        return any(ending and ending.outcome in (Outcome.CYCLE, Outcome.LIMIT) for ending in endings)

    def train(self, stop: int) -> None:
        for trainer in self.trainers:
            trainer.train(stop)

    def reach(self, position: int) -> None:
        """Trains to a position that was reached before, past whatever endings lie on the way."""
        self.train(position)
        while len(self) < position and self.can_go_on:
            self.go_on()
            self.train(position)

    def go_on(self) -> None:
        for trainer in self.trainers:
            trainer.go_on()
