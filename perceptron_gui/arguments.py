"""The commands and options of `perceptron`."""

import argparse
import json
import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn

from perceptron_gui.files import report
from perceptron_gui.learning.activations import ACTIVATIONS
from perceptron_gui.learning.convention import Coding, Tie
from perceptron_gui.learning.exact import parse_number, whole_number
from perceptron_gui.learning.experiment import Loss, Model
from perceptron_gui.learning.problem import Problem
from perceptron_gui.teaching.language import LANGUAGES, _


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # as from Python 3.14 on: -1,2 is a value

    def error(self, message: str) -> NoReturn:
        raise Problem("{message}. See “{program} --help”.", message=message, program=self.prog)


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = make_parser()
    given, rest = parser.parse_known_args(arguments)
    if given.command == "predict" and not any(argument.startswith("-") for argument in rest):
        given.files += map(Path, rest)  # argparse does not take files that follow an option
        return given
    return parser.parse_args(arguments) if rest else given


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="perceptron", description=_("Perceptron Lab without its window."))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    train = commands.add_parser("train", help=_("train, and print the result"))
    export = commands.add_parser("export", help=_("write a picture, an animation, a table or the experiment"))
    worksheet = commands.add_parser(
        "worksheet", help=_("write worksheets as PDF, with their key beside them")
    )
    predict = commands.add_parser("predict", help=_("train, and answer for new cases"))
    for command in (train, export, worksheet, predict):
        source = "--source" if command is worksheet else "source"
        command.add_argument(
            source, metavar="SOURCE", help=_("a table, an experiment file or a built-in name")
        )
        command.add_argument("--language", choices=LANGUAGES)
        _add_options(command)
    for command in (train, predict):
        command.add_argument("--format", choices=report.FORMATS, default="text")
    predict.add_argument("files", metavar="FILE", nargs="*", type=Path, help=_("a table of new cases"))
    predict.add_argument(
        "--case", action="append", type=_values, metavar="177,41", help=_("the inputs of one new case")
    )
    export.add_argument("out", metavar="OUT", type=Path, help=".png .svg .pdf .gif .csv .tex .md .perceptron")
    export.add_argument(
        "--what", choices=["iterations", "points"], default="iterations", help=_("what a table holds")
    )
    export.add_argument("--picture", metavar="NAME", help=_("the picture beside the points"))
    export.add_argument("--show", type=_names, metavar="A,B", help=_("overlays to switch on"))
    export.add_argument("--iteration", type=whole_number, metavar="N", help=_("the iteration to show"))
    worksheet.add_argument("out", metavar="OUT", type=Path, help=".pdf")
    worksheet.add_argument(
        "--pupils", type=whole_number, default=1, metavar="N", help=_("a different problem for each pupil")
    )
    worksheet.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    return parser


def _add_options(parser: argparse.ArgumentParser) -> None:
    def add(flag: str, meaning: str, kind: Any = None, **more: Any) -> None:
        if kind is bool:
            more |= {"action": "store_true", "default": None}
        elif kind is not None:
            more["type"] = lambda text: _read(flag, kind, text)
        parser.add_argument(flag, help=meaning, **more)

    add("--inputs", _("the input columns"), _names, metavar="A,B")
    add("--target", _("the column to learn"), _names, metavar="C")
    add("--positive", _("the class that fires"), metavar="LABEL")
    add("--classes", _("the classes to keep"), _names, metavar="A,B")
    add("--numeric-target", _("a network fits the target as numbers"), bool)
    add("--sheet", _("the sheet of a workbook"), metavar="NAME")
    add("--encoding", _("the encoding of a text file"), metavar="NAME")
    add("--decimal-mark", _("settles whether 1,234 is a decimal"), choices=[".", ","], metavar="MARK")
    add(
        "--features",
        _("terms in place of the inputs, such as {example}").format(example="b^2,c"),
        metavar="TERMS",
    )
    add("--standardise", _("scale each feature to mean 0 and spread 1"), bool)
    add(
        "--rescale",
        _("shift and divide each feature by round numbers"),
        action=argparse.BooleanOptionalAction,
    )
    add("--test-file", _("a second table, as the test set"), Path, metavar="FILE")
    add(
        "--test-share",
        _("the share of points kept for testing"),
        lambda text: float(parse_number(text)),
        metavar="F",
    )
    add("--model", _("what learns"), choices=list(map(str, Model)))
    add("--weights", _("the start weights"), _json, metavar="JSON")
    add("--bias", _("the start bias w₀"), _json, metavar="JSON")
    add("--threshold", _("the start threshold θ = −w₀"), parse_number, metavar="T")
    add("--fixed-offset", _("the bias or threshold is not learned"), bool)
    add("--rate", _("the learning rate, a positive number"), _rate, metavar="R")
    add("--coding", _("how the classes are coded"), choices=list(map(str, Coding)))
    add("--tie", _("what a sum of exactly 0 means"), choices=list(map(str, Tie)))
    add("--order", _("the order of the points"), choices=["listed", "shuffled"])
    add("--seed", _("for shuffling, the test set and a network's start"), whole_number, metavar="N")
    add("--epochs", _("the limit; 0 only evaluates"), whole_number, metavar="N")
    add(
        "--batch",
        _("points in each step"),
        lambda text: text if text == "all" else whole_number(text),
        metavar="all|N",
    )
    add("--loss", _("what gradient descent makes small"), choices=list(map(str, Loss)))
    add("--hidden", _("the neurons in each hidden layer"), _sizes, metavar="4,2")
    add("--activation", _("the function of the hidden neurons"), choices=list(ACTIVATIONS))
    add("--output", _("the function of the output neurons"), choices=list(ACTIVATIONS))


def _read(flag: str, kind: Any, text: str) -> Any:
    try:
        return kind(text)
    except Problem as problem:
        raise Problem("{option}: {cause}", option=flag, cause=problem) from None


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


def _values(text: str) -> list[str]:
    """With semicolons between them, they may have decimal commas."""
    return text.split(";" if ";" in text else ",")


def _sizes(text: str) -> list[int]:
    return [whole_number(size) for size in text.split(",")] if text.strip() else []


def _rate(text: str) -> Fraction:
    try:
        return parse_number(text)
    except Problem:
        raise Problem("The learning rate must be a positive number.") from None


def _json(text: str) -> Any:
    try:
        return json.loads(text, parse_float=parse_number, parse_int=parse_number, parse_constant=parse_number)
    except (ValueError, RecursionError):
        raise Problem("“{text}” is not JSON, as in {example}.", text=text[:60], example="[0.5,-1]") from None
