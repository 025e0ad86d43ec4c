"""Settings as people write them: on the command line, in a data set's file, on a lesson's page."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from perceptron_gui.files.catalogue import entry_of
from perceptron_gui.learning.convention import Coding, Tie
from perceptron_gui.learning.exact import Number, Weights, exact, parse_number
from perceptron_gui.learning.experiment import MAX_CLASSES, Experiment, Loss, Model, Order
from perceptron_gui.learning.features import parse_features
from perceptron_gui.learning.models import random_start, with_model
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.revise import rescaled, restarted, with_limit, with_rate


@dataclass(frozen=True)
class Options:
    """None leaves a setting as it is."""

    features: str | None = None
    model: str | None = None
    weights: Any = None  # [w₁, …], or for a network [layer][to][from]
    bias: Any = None  # w₀, or for a network [layer][to]
    threshold: Number | None = None
    fixed_offset: bool | None = None
    rate: Number | None = None
    coding: str | None = None
    tie: str | None = None
    order: str | None = None
    seed: int | None = None
    epochs: int | None = None
    batch: int | str | None = None  # a count, or "all"
    loss: str | None = None
    hidden: list[int] | None = None
    activation: str | None = None
    output: str | None = None
    standardise: bool | None = None
    rescale: bool | None = None
    test_share: float | None = None

    def for_new_data(self) -> "Options":
        """Numbers that are given for a table are meant for its own units."""
        numbers = (self.rate, self.weights, self.bias, self.threshold)
        has_own_units = self.fixed_offset or self.standardise or any(given is not None for given in numbers)
        return replace(self, rescale=False) if self.rescale is None and has_own_units else self


def switched_to(experiment: Experiment, model: Model) -> Experiment:
    """Another model with its defaults, or with the settings that a built-in data set has for it."""
    if model is Model.NETWORK and 2 < len(experiment.data.classes) <= MAX_CLASSES:
        experiment = replace(experiment, positive=None, start=(), resume=())
    switched = with_model(experiment, model)
    entry = entry_of(experiment.data)
    if entry is None or model not in entry.options:
        return switched
    usual_inputs = entry.inputs or entry.columns[: None if entry.classes else -1]
    if experiment.features or [experiment.data.columns[i] for i in experiment.inputs] != usual_inputs:
        return switched
    own = with_options(switched, Options(**entry.options[model]).for_new_data())
    return replace(own, automatic=switched.automatic)


def with_options(experiment: Experiment, options: Options) -> Experiment:
    if options == Options():
        return experiment
    if options.model is not None and options.model != experiment.model:
        experiment = switched_to(experiment, Model(options.model))
    _refuse_what_does_not_apply(experiment.model, options)
    if options.rescale and options.standardise:
        raise Problem("Rescale or standardise, but not both.")
    if options.seed is not None or options.order is not None:
        order = options.order and Order(options.order)
        experiment = replace(experiment, **_given(order=order, seed=options.seed), resume=(), picks=())
    if options.rescale is False:
        experiment = rescaled(experiment, False)
    if options != Options(model=options.model, epochs=options.epochs, rescale=options.rescale):
        experiment = restarted(experiment, **_structure(experiment, options))
    if options.rescale:
        experiment = rescaled(experiment, True)
    if options.seed is not None and experiment.model is Model.NETWORK:
        experiment = replace(experiment, start=random_start(experiment, options.seed))
    if options.rate is not None:
        experiment = with_rate(experiment, exact(options.rate))
    if options.epochs is not None:
        experiment = with_limit(experiment, options.epochs)
    return replace(experiment, start=_start(experiment, options))


def _refuse_what_does_not_apply(model: Model, options: Options) -> None:
    foreign: dict[str, object] = (
        {"tie": options.tie} if model is not Model.PERCEPTRON else {"loss": options.loss}
    )
    if model is Model.PERCEPTRON and options.batch != 1:
        foreign["batch"] = options.batch
    if model is not Model.NETWORK:
        foreign |= {"hidden": options.hidden, "activation": options.activation, "output": options.output}
    for name in _given(**foreign):
        raise Problem("“{option}” does not apply to the model “{model}”.", option=name, model=model)


def _structure(experiment: Experiment, options: Options) -> dict[str, Any]:
    """The changes that start weights and a stable rate depend on."""
    convention = _given(
        threshold=None if options.threshold is None else True,
        fixed_offset=options.fixed_offset,
        coding=options.coding and Coding(options.coding),
        tie=options.tie and Tie(options.tie),
    )
    descent = _given(
        loss=options.loss and Loss(options.loss),
        hidden=None if options.hidden is None else tuple(options.hidden),
        activation=options.activation,
        output=options.output,
    )
    if options.batch is not None:
        descent["batch"] = None if options.batch == "all" else options.batch
    if options.loss is None and options.output not in (None, "sigmoid"):
        descent["loss"] = (
            Loss.MEAN if experiment.descent.loss is Loss.CROSS_ENTROPY else experiment.descent.loss
        )
    changes = _given(standardise=options.standardise, test_share=options.test_share)
    changes["convention"] = replace(experiment.convention, **convention)
    changes["descent"] = replace(experiment.descent, **descent)
    if options.features is not None:
        names = [experiment.data.columns[column] for column in experiment.inputs]
        changes["features"] = parse_features(options.features, names)
    if options.test_share is not None or (options.seed is not None and experiment.test_share):
        changes["data"] = experiment.data.split(
            changes.get("test_share", experiment.test_share), experiment.seed
        )
    return changes


def _given(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def nested(experiment: Experiment, flat: Weights) -> tuple[Any, Any]:
    """Weights and bias in the shapes of `Options`."""
    weights, biases, at = [], [], 0
    for inputs, neurons in pairwise(experiment.layer_sizes):
        rows = [flat[at + n * (inputs + 1) : at + (n + 1) * (inputs + 1)] for n in range(neurons)]
        weights.append([list(row[:-1]) for row in rows])
        biases.append([row[-1] for row in rows])
        at += neurons * (inputs + 1)
    return (weights, biases) if experiment.model is Model.NETWORK else (weights[0][0], biases[0][0])


def _start(experiment: Experiment, options: Options) -> Weights:
    if options.bias is not None and options.threshold is not None:
        raise Problem("Give a bias or a threshold, not both.")
    weights, biases = nested(experiment, experiment.start_weights)
    bias = options.bias if options.threshold is None else -options.threshold
    if options.weights is not None:
        weights = _shaped_like(weights, options.weights)
        if weights is None:
            raise _wrong_weights(experiment)
    if bias is not None:
        biases = _shaped_like(biases, bias)
        if biases is None and experiment.model is Model.NETWORK:
            sizes = ", ".join(map(str, experiment.layer_sizes[1:]))
            raise Problem(
                "The biases must be a list for each layer, with these lengths: {sizes}.", sizes=sizes
            )
        if biases is None:
            raise Problem("The bias must be one number.")
    if experiment.model is not Model.NETWORK:
        return (*weights, biases)
    neurons = (pair for layer in zip(weights, biases, strict=True) for pair in zip(*layer, strict=True))
    return tuple(number for incoming, own_bias in neurons for number in (*incoming, own_bias))


def _shaped_like(pattern: Any, given: Any) -> Any:
    """`given` in exact numbers, or None if its lists are not those of `pattern`."""
    if not isinstance(pattern, list):
        given = parse_number(given) if isinstance(given, str) else given  # such as "1/3"
        return exact(given) if isinstance(given, Number | int) and not isinstance(given, bool) else None
    if not isinstance(given, list) or len(given) != len(pattern):
        return None
    parts = list(map(_shaped_like, pattern, given))
    return None if None in parts else parts


def _wrong_weights(experiment: Experiment) -> Problem:
    if experiment.model is Model.NETWORK:
        return Problem(
            "The weights must be lists [layer][to][from], for layers of these sizes: {sizes}.",
            sizes=", ".join(map(str, experiment.layer_sizes)),
        )
    return Problem(
        "Wrong number of weights: give a list with one number for each input, {needed} in all.",
        needed=len(experiment.terms),
    )
