"""The `perceptron` command. Training loads no Qt."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from perceptron_gui.analysis.separability import is_separable
from perceptron_gui.arguments import parse_arguments
from perceptron_gui.files import report
from perceptron_gui.files.document import EXPERIMENT_ENDING, Document, Origin
from perceptron_gui.files.options import Options, with_options
from perceptron_gui.files.predictions import predict, typed_cases
from perceptron_gui.files.resources import resource
from perceptron_gui.files.soundness import check_document
from perceptron_gui.files.sources import (
    builtin_document,
    builtin_named,
    table_document,
    with_classes,
    with_columns,
    with_test_table,
)
from perceptron_gui.files.tables import Choice, Table, choose, class_named, match_table, read_case, read_table
from perceptron_gui.files.terminal import train_with_progress
from perceptron_gui.learning.exact import Weights
from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.trainer import Trainer
from perceptron_gui.playback.team import Team
from perceptron_gui.qt_check import cannot_load
from perceptron_gui.teaching.language import language_of_environment, say, use_language


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    use_language(language_of_environment(resource("locale")), resource("locale"))
    try:
        given = parse_arguments(arguments)
        if given.language is not None:
            use_language(given.language, resource("locale"))
        _COMMANDS[given.command](given)
        sys.stdout.flush()
    except Problem as problem:
        _tell(problem)
        return 2
    except BrokenPipeError:  # as in `perceptron train … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except ImportError as error:  # Qt needs system libraries
        print(f"perceptron: {cannot_load(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _tell(*problems: Problem) -> None:
    for problem in problems:
        print(f"perceptron: {say(problem, names_options=True)}", file=sys.stderr)


def _train(given: argparse.Namespace) -> None:
    trainer = _trainer(_document(given))
    train_with_progress(trainer)
    _choose_language_for(given.format)
    report.FORMATS[given.format](trainer, sys.stdout)


def _trainer(document: Document) -> Trainer:
    trainer = Trainer(document.experiment, document.anchors_for(document.experiment), is_separable)
    if trainer.obstacle is not None:
        raise trainer.obstacle
    return trainer


def _choose_language_for(form: str) -> None:
    if form != "text":  # for programs, which need the same headings everywhere
        use_language("en", resource("locale"))


def _predict(given: argparse.Namespace) -> None:
    document = _document(given)
    experiment, data = document.experiment, document.experiment.data
    asked = [
        match_table(_second_table(given, path), data, experiment.inputs, experiment.targets, False)
        for path in given.files
    ]
    if given.case:
        asked.append(
            typed_cases(experiment, [read_case(texts, data, experiment.inputs) for texts in given.case])
        )
    if not asked:
        raise Problem("Give a table of new cases, or one case (--case).")
    for cases in asked:
        _tell(*cases.notes)
    weights = _weights_that_answer(document)
    _choose_language_for(given.format)
    report.write_predictions(
        [predict(experiment, weights, cases) for cases in asked], given.format, sys.stdout
    )


def _weights_that_answer(document: Document) -> Weights:
    """Those with which an experiment file was left, or those at the end of a fresh run."""
    if document.origin.path is None:
        trainer = _trainer(document)
        train_with_progress(trainer)
        if (conclusion := report.conclusion_of(trainer)).tone == "warning":
            print(f"perceptron: {conclusion.text}", file=sys.stderr)
        return trainer.history.step(len(trainer.history)).after
    team = Team(document)
    team.reach(document.position)
    if document.position == 0:
        _tell(Problem("The experiment was saved before its first iteration, so its start weights answer."))
    return team.trainers[document.selected].history.step(min(document.position, len(team))).after


def _second_table(given: argparse.Namespace, path: Path) -> Table:
    return read_table(path, encoding=given.encoding, decimal_mark=given.decimal_mark)


def _export(given: argparse.Namespace) -> None:
    from perceptron_gui.ui.export.headless import ENDINGS, export

    if given.out.suffix.lower() not in ENDINGS:
        raise Problem(
            "“{name}” must end in one of: {endings}.", name=given.out.name, endings=" ".join(ENDINGS)
        )
    if given.out.resolve() == Path(given.source).resolve() and given.out.suffix.lower() != EXPERIMENT_ENDING:
        raise Problem("That would overwrite the table itself. Choose another name.")
    document = _document(given)
    export(document, given.out, given.what, given.picture, given.show or (), given.iteration)


def _worksheet(given: argparse.Namespace) -> None:
    from perceptron_gui.teaching.worksheet import class_set, worksheet_for
    from perceptron_gui.ui.export.headless import start_qt
    from perceptron_gui.ui.export.worksheet import key_path, save_worksheets

    if given.out.suffix.lower() != ".pdf":
        raise Problem("“{name}” must end in one of: {endings}.", name=given.out.name, endings=".pdf")
    of_fresh = {"threshold", "fixed_offset", "coding", "tie", "seed"}
    idle = [
        each.name
        for each in fields(Options)
        if each.name not in of_fresh and getattr(given, each.name) is not None
    ]
    if (given.source is None and idle) or (given.source is not None and given.pupils != 1):
        raise Problem(
            "Fresh problems (--pupils) take only a convention and a seed. Other options need --source."
        )
    if given.source is None:
        given.source = "practice"
        sheets = class_set(_document(given).experiment.convention, given.seed or 0, given.pupils)
    else:
        sheets = [worksheet_for(_document(given).experiment)]
    start_qt()
    save_worksheets(given.out, sheets, given.paper, lambda work: work(), lambda share: None)
    print(given.out, key_path(given.out), sep="\n")


def _document(given: argparse.Namespace) -> Document:
    model = given.model and Model(given.model)
    choice = Choice(given.inputs, given.target, given.positive, given.numeric_target or model is Model.LINEAR)
    options = Options(**{option.name: getattr(given, option.name) for option in fields(Options)})
    if (entry := builtin_named(given.source)) is not None:
        document = builtin_document(entry.key)
    elif Path(given.source).suffix.lower() == EXPERIMENT_ENDING:
        from perceptron_gui.files.experiment_file import open_document

        document = open_document(Path(given.source))
    else:
        table = read_table(
            Path(given.source), sheet=given.sheet, encoding=given.encoding, decimal_mark=given.decimal_mark
        )
        reading = choose(table, choice)
        _tell(*reading.notes)
        document, choice = table_document(reading, model), Choice(positive=given.positive)
    if document.origin.path is None:
        options = options.for_new_data()

    def revised(experiment: Experiment) -> Experiment:
        if given.classes:
            experiment = with_classes(
                experiment, [class_named(experiment.data.classes, name) for name in given.classes]
            )
        experiment = with_columns(experiment, choice, model)
        if given.test_file is not None:
            if options.test_share:
                raise Problem("Give a test file or a test share, not both.")
            experiment, notes = with_test_table(experiment, _second_table(given, given.test_file))
            _tell(*notes)
        return with_options(experiment, options)

    experiments = tuple(map(revised, document.experiments))
    if experiments != document.experiments:
        document = replace(
            document.with_experiment(experiments[document.selected]), experiments=experiments, origin=Origin()
        )
    if len(experiments) > 1:
        check_document(document)
    return document


_COMMANDS = {"train": _train, "export": _export, "worksheet": _worksheet, "predict": _predict}

if __name__ == "__main__":
    raise SystemExit(main())
