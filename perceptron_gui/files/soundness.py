"""Checks that the parts of a document from a file fit together, before anything relies on them."""

from perceptron_gui.analysis.polynomial import Polynomial
from perceptron_gui.base.problem import Problem
from perceptron_gui.files.document import MOST_RUNS, Document
from perceptron_gui.learning.experiment import Experiment, Order
from perceptron_gui.learning.scaling import rescalable_targets
from perceptron_gui.models.registry import DEFAULT_MODEL, MODELS, model_of

GATES = 4


def require(holds: bool, field: str) -> None:
    if not holds:
        raise Problem("“{field}” does not fit the rest of the file.", field=field)


def check_document(document: Document) -> None:
    check_experiments(document)
    require(len(document.experiments) <= MOST_RUNS, "experiments")
    require(len(set(document.axes)) == 2, "axes")
    require(len(set(document.parameters)) == 2, "parameters")
    require(document.case is None or len(document.case) == len(document.experiment.inputs), "case")
    if (zoom := document.zoom) is not None:
        require(zoom.left < zoom.right and zoom.bottom < zoom.top, "zoom")
    Polynomial.parse(document.slopes.function)
    if (anchor := document.anchor) is not None:
        fits = len(anchor.before) == len(anchor.after) == document.experiment.weight_count
        require(fits and not model_of(document.experiment).is_exact, "step")
    document.trainers()


def check_experiments(document: Document) -> None:
    for experiment in document.experiments:
        _check_experiment(experiment)
    if document.wiring is not None:
        if len(document.experiments) != GATES or not all(map(_is_gate, document.experiments)):
            raise Problem(
                "The four gates are plain perceptrons on their four points. For more, choose one gate."
            )
        require(max(document.wiring) < GATES, "wiring")


def _is_gate(experiment: Experiment) -> bool:
    shape = len(experiment.data), len(experiment.inputs), len(experiment.data.test_rows)
    is_plain = (
        experiment.model == DEFAULT_MODEL and not experiment.features and experiment.order is not Order.PICKED
    )
    return is_plain and shape == (4, 2, 0)


def _check_experiment(experiment: Experiment) -> None:
    data, model = experiment.data, MODELS[experiment.model]
    columns = (*experiment.inputs, *experiment.targets)
    require(max(columns) < len(data.columns), "inputs")
    require(all(max(term.factors) < len(experiment.inputs) for term in experiment.features), "features")
    require(len(set(experiment.features)) == len(experiment.features), "features")
    if experiment.targets:
        require(len(experiment.targets) <= model.most_targets, "targets")
    elif experiment.positive is None:
        require(model.has_output_per_class and len(data.classes) > 1, "positive")
    else:
        require(not model.has_class_weights, "positive")
        require(experiment.positive < len(data.classes) and len(data.classes) > 1, "positive")
    require(bool((data.test_rows < len(data)).all()), "test_rows")
    require(all(row < len(data) for row in experiment.picks), "picks")
    require(len(data.names) in (0, len(data)), "names")
    if (rescaling := experiment.rescaling) is not None:
        require(len(rescaling.features) == len(experiment.terms) and not experiment.standardise, "rescaling")
        require(len(rescaling.targets) in (0, len(rescalable_targets(experiment))), "rescaling")
        require(all(scale.unit > 0 for scale in (*rescaling.features, *rescaling.targets)), "rescaling")
    for (row, column), value in data.fractions.items():
        require(
            row < len(data) and column < len(data.columns) and data.values[row, column] == float(value),
            "fractions",
        )
