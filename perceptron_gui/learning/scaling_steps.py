"""Rescaling and standardising, made visible: what they do to each number."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.base.language import _
from perceptron_gui.data.rescaling import Scale
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.explanation import Phase
from perceptron_gui.learning.notation import Notation, T, U, X, own_words
from perceptron_gui.learning.scaling import feature_scales
from perceptron_gui.notation.formula import (
    Formula,
    Row,
    Symbol,
    added,
    equation,
    giving,
    joined,
    minus,
    over,
    sentence,
    shortened,
)
from perceptron_gui.notation.numerals import named_value, numeral

MOST_RECIPES = 4


def scaling_recipes(notation: Notation) -> Formula:
    """How each u is made, for an experiment that `is_scaled`."""
    experiment = notation.experiment
    recipes = shortened(
        list(map(_recipe, notation.features, notation.terms, feature_scales(experiment))), MOST_RECIPES
    )
    names = (
        Row(own_words(experiment.data, experiment.data.columns[column])) for column in experiment.targets
    )
    recipes += map(_recipe, _target_symbols(experiment), names, experiment.target_scales)
    title = _("Standardised: {recipes}") if experiment.standardise else _("Rescaled: {recipes}")
    return sentence(title, recipes=joined(";  ", recipes))


def scaling_phases(notation: Notation, row: int | None) -> tuple[Phase, ...]:
    """What a worked step begins with where the inputs are scaled. Without a point, only the formula."""
    experiment, lines = notation.experiment, []
    if not experiment.is_scaled:
        return ()
    if row is not None:
        targets = (experiment.data.cell(row, column) for column in experiment.targets)
        lines = feature_lines(notation, experiment.inputs_of(row))
        lines += map(_calculation, _target_symbols(experiment), targets, experiment.target_scales)
    title = _("Standardise") if experiment.standardise else _("Rescale")
    formula = equation(U, over(minus(X, Row(_("centre"))), Row(_("unit"))))
    return (Phase("scale", title, formula, tuple(lines)),)


def feature_lines(notation: Notation, inputs: Sequence[Fraction]) -> list[str]:
    """`u₁ = (180 − 170)/10 = 1` for each feature, unless those are the inputs as they stand."""
    experiment = notation.experiment
    terms = experiment.examples.terms_exactly(inputs)
    if experiment.is_scaled:
        return [
            *shortened(
                list(map(_calculation, notation.features, terms, feature_scales(experiment))), MOST_RECIPES
            )
        ]
    return [*shortened(list(map(named_value, notation.terms, terms)))] if experiment.features else []


def _target_symbols(experiment: Experiment) -> list[Symbol]:
    return [Symbol("t", at + 1) for at in range(len(experiment.targets))] if experiment.targets[1:] else [T]


def _scaled(x: Formula, scale: Scale) -> Formula:
    """(x − c)/s without the parts that change nothing."""
    shifted = added([x, numeral(-scale.centre, 6, fractions=False)]) if scale.centre else x
    return shifted if scale.unit == 1 else over(shifted, numeral(scale.unit, fractions=False))


def _recipe(symbol: Formula, term: Formula, scale: Scale) -> Formula:
    return equation(symbol, _scaled(term, scale))


def _calculation(symbol: Formula, x: Fraction, scale: Scale) -> Formula:
    result = numeral(scale.of(x), fractions=False)
    result.quantity = symbol.quantity
    return equation(symbol, giving(_scaled(numeral(x, 6), scale), result))
