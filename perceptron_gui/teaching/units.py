"""Rescaling and standardising, made visible: what they do to each number, and the line in the table's units."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.analysis.scores import cutting_weights
from perceptron_gui.learning.exact import Weights
from perceptron_gui.learning.examples import examples_of
from perceptron_gui.learning.experiment import Model
from perceptron_gui.learning.rescaling import Scale
from perceptron_gui.learning.scaling import feature_scales, in_raw_units, unscaled
from perceptron_gui.teaching.arithmetic import giving, shortened
from perceptron_gui.teaching.language import _
from perceptron_gui.teaching.notation import Notation, own_words
from perceptron_gui.teaching.numerals import MINUS, Numeral, equals, numeral, subscript
from perceptron_gui.teaching.working import Phase

MOST_FEATURES = 8
MOST_RECIPES = 4


def units_words(notation: Notation, weights: Weights) -> list[str]:
    """How each u is made, then the equation in the table's units."""
    experiment = notation.experiment
    if not experiment.is_scaled:
        return []
    recipes = shortened(
        list(map(_recipe, notation.features, notation.terms, feature_scales(experiment))), MOST_RECIPES
    )
    recipes += map(_recipe, *_target_words(notation), experiment.target_scales)
    title = _("Standardised: {recipes}") if experiment.standardise else _("Rescaled: {recipes}")
    lines = [title.format(recipes=";  ".join(recipes))]
    if experiment.model is not Model.NETWORK and len(experiment.terms) <= MOST_FEATURES:
        raw, plain = in_raw_units(experiment, weights), Notation(unscaled(experiment))
        equation = (
            plain.line(cutting_weights(experiment, raw))
            if experiment.classifies
            else plain.prediction(raw, 6)
        )
        lines.append(_("In the data's own units: {weights}").format(weights=equation) if any(weights) else "")
    return lines


def scaling_phases(notation: Notation, row: int | None) -> tuple[Phase, ...]:
    """What a worked step begins with where the inputs are scaled. Without a point, only the formula."""
    experiment, lines = notation.experiment, []
    if not experiment.is_scaled:
        return ()
    if row is not None:
        lines = scaling_lines(notation, [experiment.data.cell(row, column) for column in experiment.inputs])
        for symbol, column, scale in zip(
            _target_words(notation)[0], experiment.targets, experiment.target_scales, strict=False
        ):
            lines.append(_calculation(symbol, experiment.data.cell(row, column), scale))
    title = _("Standardise") if experiment.standardise else _("Rescale")
    return (Phase("scale", title, _("u = (x − centre)/unit"), tuple(lines)),)


def scaling_lines(notation: Notation, inputs: Sequence[Fraction]) -> list[str]:
    """`u₁ = (180 − 170)/10 = 1`, for each feature."""
    experiment = notation.experiment
    terms = examples_of(experiment).terms_exactly(inputs)
    return shortened(
        list(map(_calculation, notation.features, terms, feature_scales(experiment))), MOST_RECIPES
    )


def _target_words(notation: Notation) -> tuple[list[str], list[str]]:
    """Their symbols and their names."""
    data, targets = notation.experiment.data, notation.experiment.targets
    symbols = [f"t{subscript(at + 1)}" for at in range(len(targets))] if len(targets) > 1 else ["t"]
    return symbols, [own_words(data, data.columns[column]) for column in targets]


def _quotient(x: str, scale: Scale) -> tuple[str, Numeral, Numeral]:
    """The text of (x − c)/s without the parts that change nothing, and c and s as printed."""
    centre, unit = numeral(abs(scale.centre), 6, fractions=False), numeral(scale.unit, fractions=False)
    text = f"{x} {MINUS if scale.centre > 0 else '+'} {centre}" if scale.centre else x
    if scale.unit != 1:
        text = f"({text})/{unit.bracketed}" if scale.centre or "/" in x else f"{text}/{unit.bracketed}"
    return text, centre, unit


def _recipe(symbol: str, term: str, scale: Scale) -> str:
    text, *numbers = _quotient(term, scale)
    return f"{symbol} {equals(*numbers)} {text}"


def _calculation(symbol: str, x: Fraction, scale: Scale) -> str:
    given = numeral(x, 6)
    text, centre, unit = _quotient(given, scale)
    printed = (given.value - (centre.value if scale.centre > 0 else -centre.value)) / unit.value
    return f"{symbol} {equals(given, centre, unit)} {giving(text, printed, numeral(scale.of(x), fractions=False))}"
