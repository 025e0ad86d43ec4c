"""Changes to an experiment, with whatever has to follow from them."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import Any

from perceptron_gui.base.exact import Weights
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.features import Term
from perceptron_gui.learning.experiment import Automatic, Experiment, Order
from perceptron_gui.learning.scaling import in_raw_units, in_scaled_units, round_rescaling
from perceptron_gui.learning.setting import declared_by
from perceptron_gui.models.automatic_rescaling import with_fitting_rescaling
from perceptron_gui.models.registry import DEFAULT_MODEL, MODELS, default_settings, model_of

FEW_INPUTS = 4


def with_model(experiment: Experiment, name: str) -> Experiment:
    """The same points, features and seed, for that model with its defaults."""
    model, classes = MODELS[name], experiment.data.classes
    if not (model.most_targets or classes):
        raise Problem(
            "This model tells classes apart, but these points have none. "
            "Choose linear regression (--model linear)."
        )
    positive = experiment.positive
    if positive is None and classes and not model.has_output_per_class:
        positive = len(classes) - 1
    if model.has_class_weights:
        positive = None
    has_same_limit = model.default_epochs == MODELS[experiment.model].default_epochs
    changed = replace(
        experiment,
        settings=default_settings(name),
        targets=experiment.targets if model.most_targets else (),
        positive=positive,
        epochs=experiment.epochs if has_same_limit else model.default_epochs,
        order=Order.LISTED,
        rate=Fraction(1),
        automatic=experiment.automatic | {Automatic.RATE},
        start=(),
        resume=(),
        picks=(),
    )
    return _followed_up(model(changed).with_defaults(), None)


def changes_for(experiment: Experiment, values: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of the experiment that change when settings are given those values by hand."""

    def of(holder: object) -> dict[str, Any]:
        return {name: value for name, value in values.items() if name in declared_by(type(holder))}

    changes = of(experiment) | {
        "convention": replace(experiment.convention, **of(experiment.convention)),
        "settings": experiment.settings.changed(**of(experiment.settings)),
        "automatic": experiment.automatic - frozenset(values),
    }
    share = values.get("test_share", experiment.test_share)
    if "test_share" in values or ("seed" in values and share):
        changes["data"] = experiment.data.split(share, values.get("seed", experiment.seed))
    return changes


def restarted(experiment: Experiment, **changes: Any) -> Experiment:
    """For changes after which the run starts again, such as other features or another layer."""
    changed = replace(experiment, **changes, start=(), resume=(), picks=())
    if MODELS[changed.model].has_class_weights and changed.positive is not None:  # one class against the rest
        return with_model(changed, DEFAULT_MODEL)
    if changed.layer_sizes == experiment.layer_sizes:
        changed = replace(changed, start=experiment.start)
    return _followed_up(changed, experiment)


def _followed_up(changed: Experiment, earlier: Experiment | None) -> Experiment:
    """Automatic settings follow a change, and a random start is drawn again if it no longer suits."""
    changed = with_fitting_rescaling(changed, earlier)
    if model_of(changed).starts_at_random and (earlier is None or _drawn_for(changed) != _drawn_for(earlier)):
        changed = replace(changed, start=model_of(changed).random_start(changed.seed))
    if Automatic.RATE in changed.automatic and changed != earlier:
        changed = replace(changed, rate=model_of(changed).stable_rate() or changed.rate)
    return changed


def _drawn_for(experiment: Experiment) -> object:
    columns = experiment.inputs, experiment.targets
    return experiment.layer_sizes, columns, experiment.standardise, experiment.rescaling


def rescaled(experiment: Experiment, is_on: bool) -> Experiment:
    """Switched by hand. Rescaling takes the place of standardising."""
    experiment = experiment.setting_by_hand(Automatic.RESCALING)
    if is_on == (experiment.rescaling is not None):
        return experiment
    if is_on:
        return restarted(experiment, standardise=False, rescaling=round_rescaling(experiment))
    return restarted(experiment, rescaling=None)


def resumed(experiment: Experiment, weights: Weights, **changes: Any) -> Experiment:
    """For edits in mid-run: the line stays at `weights`, and counting begins again from there."""
    changed = replace(experiment, **changes, picks=())
    if (
        changed.standardise and changed.data is not experiment.data
    ):  # other points have another mean and spread
        weights = in_scaled_units(changed, in_raw_units(experiment, weights))
    return replace(changed, resume=() if weights == changed.start_weights else tuple(weights))


def richer_terms(experiment: Experiment) -> tuple[Term, ...]:
    """Plain inputs with their products and squares, if they are few. An input of two values has no square."""
    inputs, values = range(len(experiment.inputs)), experiment.data.values[:1000, experiment.inputs]
    if experiment.features or len(inputs) > FEW_INPUTS:
        return ()
    squares = [Term((at, at)) for at in inputs if len(set(values[:, at].tolist())) > 2]
    more = [*squares, *map(Term, combinations(inputs, 2))]
    terms = sorted([*experiment.terms, *more], key=lambda term: (len(term.powers), term.factors))
    return tuple(terms) if more else ()
