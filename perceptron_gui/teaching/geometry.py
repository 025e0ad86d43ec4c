"""The line's geometry, in words and live numbers."""

from fractions import Fraction

from perceptron_gui.analysis.line import SeparationLine
from perceptron_gui.analysis.polynomial import Polynomial
from perceptron_gui.base.exact import Number, Weights, exact
from perceptron_gui.base.language import _
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.notation import ONE, THETA, ZERO, Notation, W, X, titled_text
from perceptron_gui.notation.formula import (
    Binding,
    Formula,
    Numeral,
    Row,
    Symbol,
    added,
    bracket,
    equation,
    giving,
    minus,
    negative,
    over,
    power,
    sentence,
    times,
)
from perceptron_gui.notation.numerals import named_value, numeral, vector

_NORM = bracket(W, "‖‖")


def no_line() -> str:
    return _("none, since w = 0 gives no line")


def _decimal(number: Number) -> Numeral:
    return numeral(number, fractions=False)


def weight_vector_words(line: SeparationLine | None) -> str:
    if line is None:
        return titled_text(_("Weight vector"), _("w = 0, so it has no direction"))
    return titled_text(
        _("Weight vector"), Row(equation(W, vector((line.w1, line.w2))), ";  ", named_value(_NORM, line.norm))
    )


def forms_words(notation: Notation, weights: Weights) -> list[str]:
    line = SeparationLine.of(weights)
    titles = (_("Fires where"), _("Slope form"), _("Intercept form"), _("Hesse normal form"))
    if line is None:
        return [titled_text(title, no_line()) for title in titles]
    hesse = equation(notation.weighted_sum(line.hesse_normal, -line.distance), ZERO)
    forms = (
        notation.line(weights, notation.fires_when),
        _slope_form(notation, line),
        _intercept_form(notation, line),
        hesse,
    )
    return list(map(titled_text, titles, forms))


def _slope_form(notation: Notation, line: SeparationLine) -> str:
    first, second = notation.features
    if line.slope_form is None:
        return sentence(
            _("none, since the line is vertical: {equation}"),
            equation=named_value(first, line.theta / line.w1),
        )
    slope, height = map(_decimal, line.slope_form)
    return equation(second, added([times(slope, first), height]))


def _intercept_form(notation: Notation, line: SeparationLine) -> str:
    if line.theta == 0:
        return _("none, since the line passes through the origin")
    if line.intercept_form is None:
        return _("none, since the line is parallel to an axis")
    return equation(added(map(over, notation.features, map(_decimal, line.intercept_form))), ONE)


def intercept_words(notation: Notation, line: SeparationLine | None) -> list[str]:
    titles = [sentence(_("Meets the {axis} axis"), axis=axis) for axis in notation.features]
    if line is None:
        return [titled_text(title, no_line()) for title in titles]
    absent = _("nowhere, since {weight} = 0") if line.theta else _("everywhere, since it is that axis")
    theta = THETA if notation.uses_threshold else negative(notation.weights[-1])
    return [
        titled_text(
            title,
            sentence(absent, weight=symbol)
            if at is None
            else _quotient(over(theta, symbol), line.theta, w, at),
        )
        for title, symbol, w, at in zip(
            titles, notation.weights, (line.w1, line.w2), line.intercepts, strict=False
        )
    ]


def origin_distance_words(notation: Notation, line: SeparationLine | None) -> str:
    formula = over(bracket(notation.weights[-1], "||"), _NORM)
    text = no_line() if line is None else _quotient(formula, abs(line.theta), line.norm, line.distance)
    return titled_text(_("Distance from the origin"), text)


def signed_distance_words(
    notation: Notation, line: SeparationLine | None, point: tuple[Number, ...] | None
) -> str:
    if point is None:
        return titled_text(_("Signed distance"), _("click a point or any spot"))
    product, offset = times(W, Symbol("p")), notation.weights[-1]
    formula = over(minus(product, offset) if notation.uses_threshold else added([product, offset]), _NORM)
    text = (
        no_line()
        if line is None
        else _quotient(formula, line.lead(point), line.norm, line.signed_distance(point))
    )
    return titled_text(sentence(_("Signed distance of {point}"), point=vector(point)), text)


def _quotient(formula: Formula, above: Fraction, below: Fraction, result: Fraction) -> Formula:
    return equation(formula, giving(over(numeral(above), numeral(below)), _decimal(result)))


def vector_addition_words(change: Formula, step: Step | None) -> str:
    """`step` is None where there is no update to show."""
    if step is None:
        return titled_text(_("Update"), _("none in this iteration"))
    old, new = step.before[:2], step.after[:2]
    total = added([vector(old), vector(exact(b) - exact(a) for a, b in zip(old, new, strict=True))])
    return titled_text(_("Update"), equation(equation(added([W, change]), total), vector(new)))


def polynomial_text(polynomial: Polynomial, variable: Formula = X, fractions: bool = True) -> Formula:
    terms = []
    for exponent, factor in reversed(list(enumerate(polynomial.coefficients))):
        size = numeral(abs(factor), fractions=fractions)
        front = [] if size == ONE else [size if size.binding is Binding.ATOM else bracket(size)]
        term = Row(*front, power(variable, exponent) if exponent > 1 else variable)
        if factor:
            terms.append(
                numeral(factor, fractions=fractions)
                if exponent == 0
                else negative(term)
                if factor < 0
                else term
            )
    return added(terms)
