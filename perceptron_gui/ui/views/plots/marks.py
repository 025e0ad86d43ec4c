"""What an iteration leaves in a plot of points. The plot and its legend go by the same rules."""

from perceptron_gui.session.frame import Frame

MOST_RINGS = 32


def has_rings(frame: Frame) -> bool:
    """Whether this run has current points at all: few at a time, and not all of them."""
    batch = frame.experiment.settings.batch_size
    return batch == 1 or (frame.run.per_epoch > 1 and (batch or 0) <= MOST_RINGS)


def ringed_rows(frame: Frame) -> list[int]:
    """None once the run has ended and its last point has changed nothing."""
    is_over = frame.ending is not None and not (frame.model.learns_from_mistakes and frame.step.updated)
    return frame.step.rows.tolist() if has_rings(frame) and not is_over else []


def has_earlier_lines(frame: Frame) -> bool:
    return not frame.model.has_layers and not (frame.keeps_other_weights and frame.experiment.classifies)


def shows_earlier_line(frame: Frame) -> bool:
    """Not at the end of a descent, where the last step is too small to see."""
    has_settled = frame.model.has_loss and frame.ending is not None
    had_line = any(frame.step.before[:-1]) or not frame.experiment.classifies
    is_news = frame.revealed is None and frame.step.updated and not has_settled
    return has_earlier_lines(frame) and is_news and had_line


def has_crosses(frame: Frame) -> bool:
    return not frame.conceals and frame.score.wrong + frame.score.test_wrong > 0
