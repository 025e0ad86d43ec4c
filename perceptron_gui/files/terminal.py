"""Shows how far a long run has got, if someone is watching."""

import sys
from time import monotonic

from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.runs import Runs, Trainers

PATIENCE_SECONDS = 0.5
RENEWAL_SECONDS = 0.1


def train_with_progress(trainers: Trainers) -> Runs:
    """One line on standard error, which is gone again at the end."""
    if not sys.stderr.isatty():
        return trainers.train().runs
    began, chunk, line = monotonic(), 1, ""
    try:
        while not (runs := trainers.runs).halted:
            before = monotonic()
            trainers.train(runs.length + chunk)
            chunk *= 2 if monotonic() - before < RENEWAL_SECONDS / 2 else 1
            if monotonic() - began >= PATIENCE_SECONDS:
                epoch = len(runs[0]) // runs[0].per_epoch + 1
                line = _("Training: epoch {epoch} of at most {limit}. Ctrl+C stops it.").format(
                    epoch=grouped(min(epoch, runs[0].experiment.epochs)),
                    limit=grouped(runs[0].experiment.epochs),
                )
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
        return runs
    finally:
        if line:
            print("\r" + " " * len(line.encode("utf-8")[:79]) + "\r", end="", file=sys.stderr, flush=True)
