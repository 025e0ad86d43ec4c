"""The commands and options of `perceptron`."""

import argparse
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from perceptron_gui.base.language import LANGUAGES, _
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.base.problem import Problem
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.files import report
from perceptron_gui.files.options import Options
from perceptron_gui.learning.experiment import Order
from perceptron_gui.models.registry import MODELS, OPTION_SETTINGS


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
    marks = commands.add_parser("marks", help=_("mark a folder of hand-ins"))
    marks.add_argument("folder", metavar="FOLDER", type=Path)
    marks.add_argument(
        "--lesson",
        action="append",
        type=Path,
        metavar="FILE",
        help=_("your own lesson, if it is not in the folder"),
    )
    marks.add_argument("--format", choices=["text", "csv", "json"], default="text")
    marks.add_argument("--language", choices=LANGUAGES)
    for command in (train, export, worksheet, predict):
        source = "--source" if command is worksheet else "source"
        command.add_argument(
            source,
            metavar="SOURCE",
            help=_("a table, a folder of pictures, an experiment file or a built-in name"),
        )
        command.add_argument("--language", choices=LANGUAGES)
        _add_options(command)
    for command in (train, predict):
        command.add_argument("--format", choices=report.FORMATS, default="text")
    predict.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help=_("a table of new cases, or a picture")
    )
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
    worksheet.add_argument(
        "--level", type=int, choices=[1, 2, 3], default=2, help=_("how hard fresh problems are")
    )
    worksheet.add_argument(
        "--names", type=Path, metavar="FILE", help=_("a class list, with one name on each line")
    )
    worksheet.add_argument(
        "--question", default="", metavar="TEXT", help=_("your own question, under the table")
    )
    worksheet.add_argument("--full-key", action="store_true", help=_("add each filled-in sheet to the key"))
    worksheet.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    return parser


def _add_options(parser: argparse.ArgumentParser) -> None:
    def add(flag: str, meaning: str, kind: Any = None, **more: Any) -> None:
        if kind is bool:
            more["action"] = "store_true"
        elif kind is not None:
            more["type"] = lambda text: _read(flag, kind, text)
        parser.add_argument(flag, help=meaning, **more)

    add("--inputs", _("the input columns"), _names, metavar="A,B")
    add("--target", _("the column to learn"), _names, metavar="C")
    add("--positive", _("the class that fires"), metavar="LABEL")
    add("--classes", _("the classes to keep"), _names, metavar="A,B")
    add("--numeric-target", _("a network fits the target as numbers"), bool)
    add("--grid", _("the pixels that a folder's pictures get"), _grid, metavar="16x16")
    add(
        "--centre",
        _("crop and centre a folder's pictures"),
        action=argparse.BooleanOptionalAction,
    )
    add("--sheet", _("the sheet of a workbook"), metavar="NAME")
    add("--encoding", _("the encoding of a text file"), metavar="NAME")
    add("--decimal-mark", _("settles whether 1,234 is a decimal"), choices=[".", ","], metavar="MARK")
    add(
        "--features",
        _("terms in place of the inputs, such as {example}").format(example="b^2,c"),
        metavar="TERMS",
    )
    add(
        "--rescale",
        _("shift and divide each feature by round numbers"),
        action=argparse.BooleanOptionalAction,
    )
    add("--test-file", _("a second table, as the test set"), Path, metavar="FILE")
    add("--model", _("what learns"), choices=list(MODELS))
    add("--weights", _("the start weights"), _json, metavar="JSON")
    add("--bias", _("the start bias w₀"), _json, metavar="JSON")
    add("--threshold", _("the start threshold θ = −w₀"), parse_number, metavar="T")
    for name, setting in OPTION_SETTINGS.items():
        flag, kind, unset = "--" + name.replace("_", "-"), setting.kind, argparse.SUPPRESS
        if kind.choices:  # points can only be picked by hand in the window
            add(
                flag,
                _(setting.meaning),
                choices=[str(each) for each in kind.choices if each is not Order.PICKED],
                default=unset,
            )
        else:
            add(
                flag,
                _(setting.meaning),
                kind.parse or bool,
                default=unset,
                **{"metavar": kind.placeholder} if kind.parse else {},
            )


def options_in(given: argparse.Namespace) -> Options:
    """Those that were given."""
    own = {
        name: getattr(given, name, None)
        for name in ("model", "features", "rescale", "weights", "bias", "threshold")
    }
    settings = {
        name: setting.kind.read(value) if setting.kind.choices else value
        for name, value in vars(given).items()
        if (setting := OPTION_SETTINGS.get(name))
    }
    return {name: value for name, value in own.items() if value is not None} | settings


def _read(flag: str, kind: Any, text: str) -> Any:
    try:
        return kind(text)
    except Problem as problem:
        raise Problem("{option}: {cause}", option=flag, cause=problem) from None


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


def _grid(text: str) -> PictureGrid:
    """Width by height, or one number for both."""
    width, *height = map(whole_number, re.split("[xX×]", text, maxsplit=1))
    return PictureGrid(width, height[0] if height else width)


def _values(text: str) -> list[str]:
    """With semicolons between or after them, they may have decimal commas."""
    return text.rstrip().removesuffix(";").split(";") if ";" in text else text.split(",")


def _json(text: str) -> Any:
    try:
        return json.loads(text, parse_float=parse_number, parse_int=parse_number, parse_constant=parse_number)
    except (ValueError, RecursionError):
        raise Problem("“{text}” is not JSON, as in {example}.", text=text[:60], example="[0.5,-1]") from None
