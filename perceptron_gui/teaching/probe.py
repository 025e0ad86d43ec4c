"""What a model says about any one spot."""

from fractions import Fraction
from operator import mul

import numpy as np

from perceptron_gui.analysis.scores import outputs
from perceptron_gui.learning.convention import Tie
from perceptron_gui.learning.exact import Weights, approximate, exact
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Model
from perceptron_gui.learning.network import predicted
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation
from perceptron_gui.teaching.numerals import equals, is_, vector

MOST_INPUTS = 4  # more would push the answer off the plot


def probe_words(notation: Notation, weights: Weights, inputs: tuple[Fraction, ...]) -> str:
    experiment = notation.experiment
    spot = f"{vector(inputs)}:  " if len(inputs) <= MOST_INPUTS else ""
    x = examples_of(experiment).features_exactly(inputs)
    if experiment.model is Model.PERCEPTRON:
        weighted = sum(map(mul, map(exact, weights), x), Fraction(0))
        total = weighted + exact(weights[-1])
        value = is_("s", weighted if notation.uses_threshold else total)
        is_undecided = total == 0 and experiment.convention.tie is Tie.MISTAKE
        answer = (
            _("undecided") if is_undecided else notation.side_name(experiment.convention.fires(total, True))
        )
    else:
        y = outputs(experiment, weights, np.array([list(map(approximate, x))]))
        value = (
            is_("y", float(y[0, 0]))
            if y.size == 1
            else f"y {equals(vector(y[0].tolist()))} {vector(y[0].tolist())}"
        )
        if not experiment.classifies:
            return spot + value
        answer = notation.answers[predicted(experiment, y)[0]]
    return f"{spot}{value} → {answer}"
