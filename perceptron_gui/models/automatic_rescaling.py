"""When an experiment is rescaled without being asked."""

from dataclasses import replace

from perceptron_gui.learning.experiment import Automatic, Experiment
from perceptron_gui.learning.scaling import rescalable_targets, round_rescaling, scales_differ, unscaled
from perceptron_gui.models.large_tables import is_learned_quickly
from perceptron_gui.models.registry import MODELS, model_of


def _needs_rescaling(experiment: Experiment) -> bool:
    plain = unscaled(experiment)
    model = MODELS[plain.model]
    return scales_differ(plain) and not (model.learns_from_mistakes and is_learned_quickly(model, plain))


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
    least_unit = experiment.settings.least_unit(len(experiment.data))
    return _columns(experiment), experiment.data.test_rows.tobytes(), least_unit


def _columns(experiment: Experiment) -> object:
    features = experiment.data.lineage, experiment.inputs, experiment.terms
    return features, rescalable_targets(experiment), experiment.convention.fixed_offset
