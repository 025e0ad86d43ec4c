"""Arithmetic and conditions on named quantities. The text is parsed and walked, never run."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from perceptron_gui.analysis.line import square_root
from perceptron_gui.base.language import N_
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.base.problem import Problem

Value = Fraction | bool | str
LONGEST, MOST_BITS, MOST_POWER = 300, 8000, 12
_SIGNS = str.maketrans({"−": "-", "·": "*", "^": "**", "≥": ">=", "≤": "<=", "≠": "!="})


class Names(Protocol):
    def value_of(self, name: str, arguments: Sequence[ast.expr]) -> Value:
        """It gets the arguments as they are written, since some are meant for another moment."""


class Undefined(Problem):
    """A well-formed expression that has no value here, such as the root of a quadratic that has none."""


def undefined(text: str) -> Undefined:
    return Undefined(N_("“{text}” has no value on this page."), text=text)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > MOST_POWER:
        raise ValueError
    return base ** int(exponent)


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": square_root,
    "round": lambda number, places=0: Fraction(f"{float(number):.{min(int(places), 15)}f}"),
    "about": lambda first, second: f"{float(first):.4g}" == f"{float(second):.4g}",
}


@lru_cache(maxsize=1024)
def parsed(text: str) -> ast.expr:
    if len(text) <= LONGEST:
        with suppress(Problem):  # a number alone may have a decimal comma
            text = "({})/{}".format(*parse_number(text).as_integer_ratio())
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(
                re.sub(r"(?<![<>=!])=(?!=)", "==", text.translate(_SIGNS)).strip(), mode="eval"
            ).body
    raise not_understood(text)


def evaluate(node: ast.expr, names: Names) -> Value:
    try:
        return _plain(_walked(node, names))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError):
        raise undefined(ast.unparse(node)) from None


def number(node: ast.expr, names: Names) -> Fraction:
    value = evaluate(node, names)
    if isinstance(value, str):
        raise undefined(ast.unparse(node))
    return Fraction(value)


def _walked(node: ast.expr, names: Names) -> Any:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.Name(id=name):
            return names.value_of(name, ())
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(number(each, names) for each in arguments))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return names.value_of(name, arguments)
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](number(operand, names))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](number(left, names), number(right, names))
        case ast.BoolOp(op=sign, values=parts):
            return (all if isinstance(sign, ast.And) else any)(number(each, names) for each in parts)
        case ast.Compare(left=left, ops=signs, comparators=rest) if _OPERATORS.keys() >= set(
            map(type, signs)
        ):
            sides = [number(each, names) for each in (left, *rest)]
            return all(_OPERATORS[type(sign)](*sides[at : at + 2]) for at, sign in enumerate(signs))
    raise not_understood(ast.unparse(node))


def _plain(value: Any) -> Value:
    """A float's last bits are noise, so 0.30000000000000004 counts as 0.3."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, np.integer):
        value = int(value)
    fraction = Fraction(f"{value:.14g}" if isinstance(value, float) else value)
    if max(part.bit_length() for part in fraction.as_integer_ratio()) > MOST_BITS:
        raise OverflowError
    return fraction


def not_understood(text: str) -> Problem:
    return Problem("“{text}” is not a number, a quantity of the simulator or a sum of them.", text=text[:60])
