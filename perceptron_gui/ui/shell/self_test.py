"""Tries every part that is only loaded at its first use, to prove that a bundle or an installation is whole."""

import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from html import unescape
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QDialog, QDockWidget

from perceptron_gui.analysis.separability import decide
from perceptron_gui.base.language import LANGUAGES, _, use_language
from perceptron_gui.base.progress import unwatched
from perceptron_gui.base.resources import resource
from perceptron_gui.files.catalogue import FIRST, catalogue
from perceptron_gui.files.document import Document
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.files.homework.class_table import mark_folder
from perceptron_gui.files.homework.teachers_page import teachers_page
from perceptron_gui.files.homework.work import HAND_IN_ENDING, Work, save_work
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.files.picture_folder import read_folder
from perceptron_gui.files.predictions import picture_cases, predict
from perceptron_gui.files.questions.marking import Answer, Marker
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.files.tables import choose, read_table
from perceptron_gui.learning.convention import Convention
from perceptron_gui.models.registry import MODELS
from perceptron_gui.notation.numerals import numeral
from perceptron_gui.playback.own_process import in_own_process
from perceptron_gui.session.preferences import Preferences
from perceptron_gui.teaching.worksheet import class_set
from perceptron_gui.ui.export.headless import ENDINGS, export
from perceptron_gui.ui.export.worksheet import key_path, save_worksheets
from perceptron_gui.ui.shell.help import rule_source
from perceptron_gui.ui.shell.window import MainWindow
from perceptron_gui.ui.widgets.theme import font


def _data_sets(folder: Path) -> bool:
    return all(builtin_document(key).experiments for key in catalogue()) and FIRST in catalogue()


def _spreadsheets(folder: Path) -> bool:
    text = folder / "text.csv"  # an old encoding, and a separator that takes the dialect detector
    text.write_bytes('"Größe; außen, in cm";"Maß, grob"\n1,5;0\n2,5;1\n'.encode("cp1252"))
    paths = (text, resource("datasets/self-test.xlsx"))
    import clevercsv  # a table with one clear separator never loads it

    dialect = clevercsv.Sniffer().sniff("a;b\n1,5;2\n")
    return dialect.delimiter == ";" and all(
        choose(read_table(path)).data.values[:, 0].tolist() == [1.5, 2.5] for path in paths
    )


def _large_files(folder: Path) -> bool:
    table = in_own_process(partial(read_table, resource("datasets/self-test.xlsx")), unwatched)
    return len(table) == 2


def _verdict(folder: Path) -> bool:
    return [decide(builtin_document(key).experiment).separable for key in ("iris", "spiral")] == [True, False]


def _exports(folder: Path) -> bool:
    paths = [folder / f"export{ending}" for ending in ENDINGS]
    for path in paths:
        export(builtin_document("or"), path, "iterations", None, (), None)
    save_worksheets(
        folder / "sheet.pdf", class_set(Convention(), 0, 1), "a4", lambda work: work(), lambda share: None
    )
    is_written = all(path.stat().st_size > 100 for path in (*paths, key_path(folder / "sheet.pdf")))
    return is_written and open_document(paths[-1]).experiment.data.name == "OR"


def _rules(folder: Path) -> bool:
    """Each trains, and Help finds its source."""
    variants = [*({"model": name} for name in MODELS), {"margin": "1"}, {"batch": "all"}, {"keep": "average"}]
    first = builtin_document(FIRST).experiment
    documents = (Document((with_options(first, read_options(each)),)) for each in variants)
    runs = [document.trainers().train(1).runs[0] for document in documents]
    return all(len(run) == 1 and "def " in rule_source(run.model) for run in runs)


def _pictures(folder: Path) -> bool:
    """The digits are learned, and an upright stroke is a 1 in either kind of file."""
    from PIL import Image, ImageDraw

    stroke = Image.new("L", (100, 100), "white")
    ImageDraw.Draw(stroke).line([50, 10, 50, 90], "black", 8)
    paths = [folder / "pictures" / kind / f"1.{kind}" for kind in ("png", "jpg")]
    for path in paths:
        path.parent.mkdir(parents=True)
        stroke.save(path)
    document = builtin_document("digits")
    weights, digits = document.trainers().train(4000).runs[0].last_step.kept, document.experiment
    answers = predict(digits, weights, picture_cases(digits, paths)).answers
    has_licence = resource("datasets/digits-LICENSE.txt").is_file()
    return has_licence and answers == ["1", "1"] and len(read_folder(folder / "pictures").scans) == 2


def _lessons(folder: Path) -> bool:
    return len(builtin_lessons()) >= 6 and all(
        page.set_up() for lesson in builtin_lessons() for page in lesson.pages
    )


def _homework(folder: Path) -> bool:
    lesson, hand_ins = builtin_lessons()[0], folder / "hand-ins"
    work = Work.on(lesson)
    for bookmark, question in lesson.questions:
        right = Marker(Situation(bookmark), question).right_attempts
        work = work.with_answer(bookmark.key, Answer(tuple(right[:1])))
    hand_ins.mkdir()
    save_work(hand_ins / f"Ada{HAND_IN_ENDING}", work)
    [table] = mark_folder(hand_ins).tables
    return table.pupils[0].score > 0 and lesson.title in unescape(teachers_page(lesson))


@contextmanager
def _window(folder: Path) -> Iterator[MainWindow]:
    window = MainWindow(builtin_document(FIRST), Preferences(folder))
    try:
        window.show()
        yield window
    finally:
        window.shut_down()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _dialogs(folder: Path) -> bool:
    keys = ("figure", "gallery", "worksheets", "glossary", "rule", "editor")
    with _window(folder) as window:
        for key in keys:
            window.menus.actions[key].trigger()
        opened = [each for each in window.children() if isinstance(each, QDialog | QDockWidget)]
        are_painted = all(not each.grab().isNull() for each in opened)
        for each in opened:
            each.close()
        return are_painted and len(opened) == len(keys)


def _window_in_every_language(folder: Path) -> bool:
    seen = set()
    with _window(folder) as window:
        for code in LANGUAGES:
            window.appearance.choose("language", code)
            window.grab()
            cancel = QCoreApplication.translate("QPlatformTheme", "Cancel")
            seen.add((_("Learning rate η"), cancel, numeral(Fraction(1, 2))))
    ours, qts, halves = map(set, zip(*seen, strict=True))
    return (
        len(ours) == len(qts) == len(LANGUAGES)
        and halves == {"0.5", "0,5"}
        and QFontInfo(font()).family().startswith("Inter")
    )


_PARTS: dict[str, Callable[[Path], bool]] = {
    "data sets": _data_sets,
    "spreadsheets": _spreadsheets,
    "large files": _large_files,
    "verdict": _verdict,
    "exports": _exports,
    "lessons": _lessons,
    "homework": _homework,
    "rules": _rules,
    "pictures": _pictures,
    "dialogs": _dialogs,
    "window and languages": _window_in_every_language,
}


def self_test(report: Path | None) -> int:
    """Returns the exit code. A windowed program has no console, so it can write to a file too."""
    lines = []
    use_language("en", resource("locale"))
    with tempfile.TemporaryDirectory() as folder:
        for name, part in _PARTS.items():
            try:
                lines.append(f"{name}: {'ok' if part(Path(folder)) else 'FAILED'}")
            except Exception:
                lines.append(f"{traceback.format_exc()}{name}: FAILED")
            print(lines[-1])
    if report is not None:
        report.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return 0 if all(line.endswith(": ok") for line in lines) else 1
