"""Shows how far a long run has got, if someone is watching."""

import sys
from time import monotonic

from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.teaching.language import _, grouped

PATIENCE_SECONDS = 0.5
RENEWAL_SECONDS = 0.1


def train_with_progress(trainer: Trainer) -> None:
    """One line on standard error, which is gone again at the end."""
    if not sys.stderr.isatty():
        trainer.train()
        return
    began, chunk, line = monotonic(), 1, ""
    try:
        while not trainer.halted:
            before = monotonic()
            trainer.train(len(trainer.history) + chunk)
            chunk *= 2 if monotonic() - before < RENEWAL_SECONDS / 2 else 1
            if monotonic() - began >= PATIENCE_SECONDS:
                epoch = len(trainer.history) // trainer.per_epoch + 1
                line = _("Training: epoch {epoch} of at most {limit}. Ctrl+C stops it.").format(
                    epoch=grouped(min(epoch, trainer.experiment.epochs)),
                    limit=grouped(trainer.experiment.epochs),
                )
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if line:
            print("\r" + " " * len(line.encode("utf-8")[:79]) + "\r", end="", file=sys.stderr, flush=True)
