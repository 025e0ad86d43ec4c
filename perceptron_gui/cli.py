"""The `perceptron` command. Training loads no Qt."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_gui.arguments import options_in, parse_arguments
from perceptron_gui.base.exact import Weights
from perceptron_gui.base.language import language_of_environment, say, use_language
from perceptron_gui.base.problem import Problem
from perceptron_gui.base.resources import resource
from perceptron_gui.files import report
from perceptron_gui.files.document import EXPERIMENT_ENDING, Document, Origin
from perceptron_gui.files.options import as_in_textbooks, for_new_data, suits_several_classes, with_options
from perceptron_gui.files.picture_files import is_picture
from perceptron_gui.files.picture_folder import is_folder, read_folder
from perceptron_gui.files.predictions import picture_cases, predict, typed_cases
from perceptron_gui.files.soundness import check_document
from perceptron_gui.files.sources import (
    builtin_document,
    builtin_named,
    table_document,
    with_classes,
    with_columns,
    with_test_table,
)
from perceptron_gui.files.tables import (
    Table,
    TableChoice,
    choose,
    class_named,
    match_table,
    read_case,
    read_table,
)
from perceptron_gui.files.terminal import train_with_progress
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.trainer import Run
from perceptron_gui.models.registry import DEFAULT_MODEL, MODELS
from perceptron_gui.qt_check import cannot_load


def main(arguments: Sequence[str] | None = None) -> int:
    # Looking for cycles every 700 objects, and again at the exit, would take a tenth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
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
    run = _whole_run(_document(given))
    _choose_language_for(given.format)
    report.FORMATS[given.format](run, sys.stdout)


def _whole_run(document: Document) -> Run:
    """Of the selected experiment by itself."""
    trainers = Document((document.experiment,), anchor=document.anchor).trainers()
    if (obstacle := trainers.runs[0].obstacle) is not None:
        raise obstacle
    return train_with_progress(trainers)[0]


def _choose_language_for(form: str) -> None:
    if form != "text":  # for programs, which need the same headings everywhere
        use_language("en", resource("locale"))


def _predict(given: argparse.Namespace) -> None:
    document = _document(given)
    experiment, data = document.experiment, document.experiment.data
    asked = [
        match_table(_second_table(given, path), data, experiment.inputs, experiment.targets, False)
        for path in given.files
        if not is_picture(path)
    ]
    if pictures := list(filter(is_picture, given.files)):
        asked.append(picture_cases(experiment, pictures))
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
        run = _whole_run(document)
        if (conclusion := report.conclusion_of(run)).tone == "warning":
            print(f"perceptron: {conclusion.text}", file=sys.stderr)
        return run.last_step.kept
    if document.position == 0:
        _tell(Problem("The experiment was saved before its first iteration, so its start weights answer."))
    return document.trainers().reach(document.position).runs[document.selected].last_step.kept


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
    from perceptron_gui.files.class_list import read_class_list
    from perceptron_gui.teaching.worksheet import class_set, handed_out, worksheet_for
    from perceptron_gui.ui.export.headless import start_qt
    from perceptron_gui.ui.export.worksheet import key_path, save_worksheets

    if given.out.suffix.lower() != ".pdf":
        raise Problem("“{name}” must end in one of: {endings}.", name=given.out.name, endings=".pdf")
    of_fresh = {"threshold", "fixed_offset", "coding", "tie", "seed"}
    idle = options_in(given).keys() - of_fresh
    if (given.source is None and idle) or (given.source is not None and given.pupils != 1):
        raise Problem(
            "Fresh problems (--pupils) take only a convention and a seed. Other options need --source."
        )
    names = [] if given.names is None else read_class_list(given.names)
    if given.source is None:
        given.source, pupils = "practice", max(given.pupils, len(names)) if names else given.pupils
        sheets = class_set(
            _document(given).experiment.convention, options_in(given).get("seed", 0), pupils, given.level
        )
    else:
        sheets = [worksheet_for(_document(given).experiment)]
    sheets = handed_out(sheets, names, given.question)
    start_qt()
    save_worksheets(given.out, sheets, given.paper, lambda work: work(), lambda share: None, given.full_key)
    print(given.out, key_path(given.out), sep="\n")


def _marks(given: argparse.Namespace) -> None:
    from perceptron_gui.files.homework.class_table import mark_folder
    from perceptron_gui.files.homework.reports import FORMATS

    _choose_language_for(given.format)
    marks = mark_folder(given.folder, given.lesson or ())
    _tell(*marks.notes)
    if not marks.tables:
        raise Problem("No hand-in in “{path}” could be marked.", path=str(given.folder))
    FORMATS[given.format](marks.tables, sys.stdout)


def _document(given: argparse.Namespace) -> Document:
    model, options = given.model, options_in(given)
    fits_numbers = given.numeric_target or (model is not None and not MODELS[model].is_for_classes)
    choice = TableChoice(given.inputs, given.target, given.positive, fits_numbers)
    entry = builtin_named(given.source)
    if (given.grid or given.centre is not None) and (entry or not is_folder(given.source)):
        raise Problem("--grid and --centre are for a folder of pictures.")
    if entry is not None:
        document = builtin_document(entry.key)
    elif Path(given.source).suffix.lower() == EXPERIMENT_ENDING:
        from perceptron_gui.files.experiment_file import open_document

        document = open_document(Path(given.source))
    elif is_folder(given.source):
        folder = read_folder(Path(given.source))
        _tell(*folder.notes)
        suits_several = given.positive is None and suits_several_classes(options)
        grid = given.grid or folder.usual_grid
        centres = folder.suits_centring(grid) if given.centre is None else given.centre
        document = table_document(
            folder.reading(replace(grid, centres=centres)),
            model or (None if suits_several else DEFAULT_MODEL),
        )
    else:
        table = read_table(
            Path(given.source), sheet=given.sheet, encoding=given.encoding, decimal_mark=given.decimal_mark
        )
        reading = choose(table, choice)
        _tell(*reading.notes)
        first = model or (None if reading.targets or suits_several_classes(options) else DEFAULT_MODEL)
        document, choice = table_document(reading, first), TableChoice(positive=given.positive)
    if document.origin.path is None:
        options = for_new_data(options)
    if given.positive is not None and model is not None and MODELS[model].has_class_weights:
        raise Problem("“{option}” does not apply to the model “{model}”.", option="positive", model=model)

    def revised(experiment: Experiment) -> Experiment:
        if given.classes:
            experiment = with_classes(
                experiment, [class_named(experiment.data.classes, name) for name in given.classes]
            )
        experiment = with_columns(experiment, choice, model)
        if given.test_file is not None:
            if options.get("test_share"):
                raise Problem("Give a test file or a test share, not both.")
            experiment, notes = with_test_table(experiment, _second_table(given, given.test_file))
            _tell(*notes)
        is_own_table = document.origin.path is None and not experiment.data.builtin
        return with_options(experiment, as_in_textbooks(experiment, options) if is_own_table else options)

    if (changed := document.revised(revised)).experiments != document.experiments:
        document = replace(changed, origin=Origin())
        check_document(document)
    return document


_COMMANDS = {
    "train": _train,
    "export": _export,
    "worksheet": _worksheet,
    "predict": _predict,
    "marks": _marks,
}

if __name__ == "__main__":
    raise SystemExit(main())
