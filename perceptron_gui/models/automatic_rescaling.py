"""When an experiment is rescaled without being asked."""

from dataclasses import replace

from perceptron_gui.learning.experiment import Automatic, Experiment, Order
from perceptron_gui.learning.learner import Ending, Outcome
from perceptron_gui.learning.scaling import rescalable_targets, round_rescaling, scales_differ, unscaled
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.models.registry import model_of

# A table that the plain perceptron learns within both of these keeps the numbers of its textbook.
TEXTBOOK_EPOCHS, TEXTBOOK_UPDATES = 60, 5000


def _needs_rescaling(experiment: Experiment) -> bool:
    plain = unscaled(experiment)
    return scales_differ(plain) and not (model_of(plain).learns_from_mistakes and _is_learned_quickly(plain))


def _is_learned_quickly(experiment: Experiment) -> bool:
    plain = type(experiment.settings)()  # no variant of the rule has a say
    trainer = Trainer(
        model_of(replace(experiment, settings=plain, order=Order.LISTED, epochs=TEXTBOOK_EPOCHS))
    )
    while not trainer.halted and trainer.run.history.newest.updates <= TEXTBOOK_UPDATES:
        trainer.train(len(trainer) + TEXTBOOK_UPDATES)
    return trainer.run.ending == Ending(Outcome.CONVERGED)


def with_fitting_rescaling(experiment: Experiment, earlier: Experiment | None = None) -> Experiment:
    """Switches an automatic rescaling on or off for a new task, and renews c and s for new features."""
    is_on = experiment.rescaling is not None
    if experiment.standardise:
        is_on = False
    elif Automatic.RESCALING in experiment.automatic and (not earlier or _task(earlier) != _task(experiment)):
        if experiment.convention.fixed_offset:
            is_on = False
        elif not _has_numbers_set_by_hand(experiment):
            is_on = _needs_rescaling(experiment)
    if not is_on:
        return replace(experiment, rescaling=None)
    if earlier and earlier.rescaling and _scaled_values(earlier) == _scaled_values(experiment):
        return experiment
    return replace(experiment, rescaling=round_rescaling(experiment))


def _has_numbers_set_by_hand(experiment: Experiment) -> bool:
    """Those are meant for the units as they are. A network's start is drawn to suit any."""
    has_start = not model_of(experiment).starts_at_random and any(experiment.start)
    return has_start or Automatic.RATE not in experiment.automatic


def _task(experiment: Experiment) -> object:
    return _columns(experiment), experiment.positive, experiment.standardise


def _scaled_values(experiment: Experiment) -> object:
    return _columns(experiment), experiment.data.test_rows.tobytes()


def _columns(experiment: Experiment) -> object:
    features = experiment.data.lineage, experiment.inputs, experiment.terms
    return features, rescalable_targets(experiment), experiment.convention.fixed_offset
