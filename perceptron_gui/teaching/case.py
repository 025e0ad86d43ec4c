"""What a model says about a new case, and the arithmetic behind it."""

from fractions import Fraction

import numpy as np

from perceptron_gui.analysis.scores import outputs
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.exact import Floats, Weights, approximate
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.network import cut_of, forward, functions_of, layers_of, predicted
from perceptron_gui.learning.perceptron import Working, work_out_at
from perceptron_gui.teaching.arithmetic import shortened, worked
from perceptron_gui.teaching.descent_steps import through_function
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation, own_words
from perceptron_gui.teaching.numerals import equals, is_, numeral, vector
from perceptron_gui.teaching.perceptron_steps import output_line, shown_sum, sum_line
from perceptron_gui.teaching.units import scaling_lines

Inputs = tuple[Fraction, ...]
MOST_INPUTS = 4  # more would push the answer off the plot


def _working(experiment: Experiment, weights: Weights, inputs: Inputs) -> Working:
    return work_out_at(experiment.convention, weights, examples_of(experiment).features_exactly(inputs), True)


def features_of(experiment: Experiment, inputs: Inputs) -> Floats:
    """(1, features)"""
    return np.array([list(map(approximate, examples_of(experiment).features_exactly(inputs)))])


def answer_for(notation: Notation, weights: Weights, inputs: Inputs) -> str:
    """The class, or each target with its value."""
    experiment = notation.experiment
    if experiment.model is Model.PERCEPTRON:
        working = _working(experiment, weights, inputs)
        is_undecided = working.total == 0 and experiment.convention.tie is Tie.MISTAKE
        return _("undecided") if is_undecided else notation.side_name(working.y == 1)
    y = outputs(experiment, weights, features_of(experiment, inputs))
    if experiment.classifies:
        return notation.answers[int(predicted(experiment, y)[0])]
    names = (own_words(experiment.data, experiment.data.columns[column]) for column in experiment.targets)
    return ";  ".join(map(is_, names, y[0].tolist()))


def case_words(notation: Notation, weights: Weights, inputs: Inputs) -> str:
    """In one line, for the plot."""
    experiment, answer = notation.experiment, answer_for(notation, weights, inputs)
    spot = f"{vector(inputs)}:  " if len(inputs) <= MOST_INPUTS else ""
    if not experiment.classifies:
        return spot + answer
    if experiment.model is Model.PERCEPTRON:
        value = is_("s", shown_sum(notation, weights, _working(experiment, weights, inputs)))
    else:
        y = outputs(experiment, weights, features_of(experiment, inputs))[0].tolist()
        value = is_("y", y[0]) if len(y) == 1 else f"y {equals(vector(y))} {vector(y)}"
    return f"{spot}{value} → {answer}"


def case_lines(notation: Notation, weights: Weights, inputs: Inputs) -> list[str]:
    """From the inputs to the answer."""
    experiment, lines = notation.experiment, []
    if experiment.is_scaled:
        lines = scaling_lines(notation, inputs)
    elif experiment.features:
        lines = shortened(list(map(is_, notation.terms, examples_of(experiment).terms_exactly(inputs))))
    if experiment.model is Model.PERCEPTRON:
        working = _working(experiment, weights, inputs)
        return [*lines, sum_line(notation, weights, working), output_line(notation, weights, working)]
    return lines + _forward_lines(notation, weights, features_of(experiment, inputs))


def _forward_lines(notation: Notation, weights: Weights, x: Floats) -> list[str]:
    experiment, lines = notation.experiment, []
    signals = forward(experiment, weights, x)
    for at, (layer, f) in enumerate(
        zip(layers_of(experiment, weights), functions_of(experiment), strict=True)
    ):
        received, neurons = signals.inputs[at][0, :-1].tolist(), []
        for neuron, (*incoming, bias) in enumerate(layer.tolist()):
            name, a = notation.neuron("a", at, neuron), float(signals.activations[at][0, neuron])
            products = [*zip(incoming, received, strict=True), (bias,)]
            neurons.append(
                through_function(name, f.symbol, products, a) if f.symbol else worked(name, products, a)
            )
        lines += shortened(neurons)
    y, data = signals.outputs[0].tolist(), experiment.data
    for column, scale, scaled in zip(experiment.targets, experiment.target_scales, y, strict=False):
        unit, centre = approximate(scale.unit), approximate(scale.centre)
        lines.append(
            worked(own_words(data, data.columns[column]), [(scaled, unit), (centre,)], scaled * unit + centre)
        )
    if experiment.classifies and len(y) == 1:
        cut = cut_of(experiment)
        lines.append(f"y {'≥' if y[0] >= cut else '<'} {numeral(cut)}")
    elif experiment.classifies:
        lines.append(_("The largest output answers."))
    return lines
