"""Settings as people write them: on the command line, in a data set's file, on a lesson's page."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from perceptron_gui.base.exact import Number, Weights, exact
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.features import parse_features
from perceptron_gui.files.catalogue import entry_of
from perceptron_gui.learning.experiment import MAX_CLASSES, Experiment, Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.setting import Effect
from perceptron_gui.models.registry import MODELS, OPTION_SETTINGS, SETTINGS, model_of
from perceptron_gui.models.revise import changes_for, rescaled, restarted, with_model

# Settings by name, and `model`, `features`, `rescale`, `weights`, `bias` and `threshold`. Weights are
# [w₁, …] and the bias is w₀. For several classes they are [class][input] and [class], and for a network
# [layer][to][from] and [layer][to].
Options = Mapping[str, Any]


def read_options(stored: Mapping[str, Any]) -> Options:
    return {
        name: OPTION_SETTINGS[name].kind.read(value) if name in OPTION_SETTINGS else value
        for name, value in stored.items()
    }


def for_new_data(options: Options) -> Options:
    """Numbers that are given for a table are meant for its own units."""
    has_numbers = options.keys() & {"rate", "weights", "bias", "threshold"}
    has_own_units = has_numbers or options.get("fixed_offset") or options.get("standardise")
    return {"rescale": False, **options} if has_own_units else options


def as_in_textbooks(experiment: Experiment, options: Options) -> Options:
    """Whoever gives the numbers of a run gets the plain rule, in place of the defaults for a large table."""
    has_numbers = "epochs" in options or options.get("rescale") is False
    is_plain = has_numbers and MODELS[experiment.model].learns_from_mistakes
    return {"keep": Keep.LAST, "order": Order.LISTED, **options} if is_plain else options


def suits_several_classes(options: Options) -> bool:
    """Start weights for one neuron, or a setting that only it has, ask for one class against the rest."""
    weights, bias = options.get("weights", [[]]), options.get("bias", [])
    has_lists = isinstance(weights, list) and all(isinstance(each, list) for each in (*weights, bias))
    is_one_by_one = options.get("batch", 1) == 1
    return has_lists and is_one_by_one and not options.keys() & {"threshold", "coding", "tie", "margin"}


def switched_to(experiment: Experiment, name: str) -> Experiment:
    """Another model with its defaults, or with the settings that a built-in data set has for it."""
    if MODELS[name].has_output_per_class and 2 < len(experiment.data.classes) <= MAX_CLASSES:
        experiment = replace(experiment, positive=None, start=(), resume=())
    switched, entry = with_model(experiment, name), entry_of(experiment.data)
    if entry is None or name not in entry.options:
        return switched
    usual_inputs = entry.inputs or entry.columns[: None if entry.classes else -1]
    if experiment.features or [experiment.data.columns[i] for i in experiment.inputs] != usual_inputs:
        return switched
    own = with_options(switched, for_new_data(read_options(entry.options[name])))
    return replace(own, automatic=switched.automatic)


def with_options(experiment: Experiment, options: Options) -> Experiment:
    if options.get("model", experiment.model) != experiment.model:
        experiment = switched_to(experiment, options["model"])
    values = _settings_among(options, model_of(experiment))
    if options.get("rescale") and options.get("standardise"):
        raise Problem("Rescale or standardise, but not both.")
    if options.get("rescale") is False:
        experiment = rescaled(experiment, False)
    mild = {name: value for name, value in values.items() if SETTINGS[name].effect is not Effect.RESTARTS}
    first = changes_for(experiment, mild)  # which an automatic rate does not follow
    first.pop("data", None)
    experiment = replace(experiment, **first)
    changes = changes_for(experiment, values)
    if "features" in options:
        names = [experiment.data.columns[column] for column in experiment.inputs]
        changes["features"] = parse_features(options["features"], names)
    restarts = options.keys() - {"model", "rescale", "epochs"}
    experiment = restarted(experiment, **changes) if restarts else experiment
    if options.get("rescale"):
        experiment = rescaled(experiment, True)
    if "seed" in options and (model := model_of(experiment)).starts_at_random:
        experiment = replace(experiment, start=model.random_start(experiment.seed))
    return replace(experiment, start=_start(experiment, options)) if restarts else experiment


def _settings_among(options: Options, model: Model) -> dict[str, Any]:
    own = {name for name, declaration, _value in model.experiment.declared() if declaration.applies(model)}
    for name in options.keys() & OPTION_SETTINGS.keys() - own:
        if (name, options[name]) != ("batch", model.experiment.settings.batch_size):
            raise Problem(
                "“{option}” does not apply to the model “{model}”.", option=name, model=model.experiment.model
            )
    values = {name: options[name] for name in own & options.keys() & OPTION_SETTINGS.keys()}
    return values | {"threshold": True} if "threshold" in options else values


def nested(experiment: Experiment, flat: Weights) -> tuple[Any, Any]:
    """Weights and bias in the shapes of `Options`."""
    weights, biases, at = [], [], 0
    for inputs, neurons in pairwise(experiment.layer_sizes):
        rows = [flat[at + n * (inputs + 1) : at + (n + 1) * (inputs + 1)] for n in range(neurons)]
        weights.append([list(row[:-1]) for row in rows])
        biases.append([row[-1] for row in rows])
        at += neurons * (inputs + 1)
    model = model_of(experiment)
    if model.has_layers:
        return weights, biases
    return (weights[0][0], biases[0][0]) if model.has_line else (weights[0], biases[0])


def _start(experiment: Experiment, options: Options) -> Weights:
    if "bias" in options and "threshold" in options:
        raise Problem("Give a bias or a threshold, not both.")
    if not options.keys() & {"weights", "bias", "threshold"} and not experiment.start:
        return experiment.start_weights
    model, (weights, biases) = model_of(experiment), nested(experiment, experiment.start_weights)
    bias = -options["threshold"] if "threshold" in options else options.get("bias")
    if "weights" in options:
        weights = _shaped_like(weights, options["weights"])
        if weights is None:
            raise _wrong_weights(experiment)
    if bias is not None:
        biases = _shaped_like(biases, bias)
        if biases is None and model.has_class_weights:
            raise Problem(
                "The biases must be a list with one number for each class, {needed} in all.",
                needed=experiment.layer_sizes[-1],
            )
        if biases is None and model.has_layers:
            sizes = ", ".join(map(str, experiment.layer_sizes[1:]))
            raise Problem(
                "The biases must be a list for each layer, with these lengths: {sizes}.", sizes=sizes
            )
        if biases is None:
            raise Problem("The bias must be one number.")
    if model.has_line:
        return (*weights, biases)
    if model.has_class_weights:
        weights, biases = [weights], [biases]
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
    if model_of(experiment).has_class_weights:
        return Problem(
            "The weights must be a list for each of the {classes} classes, with {needed} numbers in each.",
            classes=experiment.layer_sizes[-1],
            needed=len(experiment.terms),
        )
    if model_of(experiment).has_layers:
        return Problem(
            "The weights must be lists [layer][to][from], for layers of these sizes: {sizes}.",
            sizes=", ".join(map(str, experiment.layer_sizes)),
        )
    return Problem(
        "Wrong number of weights: give a list with one number for each input, {needed} in all.",
        needed=len(experiment.terms),
    )
