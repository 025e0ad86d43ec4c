"""Own tables, rules, pictures and lessons in the window: how long does it stand still?"""

from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.options import read_options, with_options
from perceptron_gui.session.drawing import add_drawing
from perceptron_gui.session.edits import rescaling, revising, setting_values
from perceptron_gui.ui.lessons.editor import LessonEditor
from perceptron_gui.ui.views.panels.name_finder import NameFinder
from perceptron_gui.ui.views.weight_slider import changing_weight
from tests.benchmarks.actions import every_view, longest_standstill, report_standstills
from tests.benchmarks.inputs import write_hand_ins, write_named_table, write_pixel_table
from tests.benchmarks.windows import opened
from tests.handwriting import write_folder
from tests.ui.picture_driver import draw
from tests.ui.random_use import RULES


def _command(lab, key):
    return lab.window.menus.actions[key].trigger


def _close_dialogs(lab):
    for dialog in lab.window.findChildren(QDialog):
        dialog.close()
    lab.activate()


def _dialogs(lab, *keys):
    for key in keys:
        yield f"dialog {key}", _command(lab, key)
        _close_dialogs(lab)


def reading(lab, path):
    opener = lab.window.opener
    yield "read the file", lambda: opener.open_file(path)
    yield "open it from the preview", lambda: opener.preview.open_button.click()
    lab.activate()


def _with(lab, options):
    return partial(lab.session.edit, revising(partial(with_options, options=read_options(options))))


def _keeping(lab):
    path = lab.folder / "a.perceptron"
    yield "save", partial(lab.window.saver.save_to, path)
    yield "open", partial(lab.window.opener.open_file, path)


def own_table(lab, rows, inputs=2, classes=2):
    session = lab.session
    yield from reading(lab, write_named_table(lab.folder / "table.csv", rows, inputs, classes))
    yield "one epoch", partial(session.edit, setting_values(epochs=1))
    for is_on in (False, True):
        yield f"rescaling {is_on}", partial(session.edit, rescaling(is_on))
    yield "Finish", _command(lab, "finish")
    yield from every_view(lab)
    yield "open the search", _command(lab, "find")
    yield "find a name", lambda: QTest.keyClicks(lab.window.findChild(NameFinder), "7")
    yield "new case", _command(lab, "case")
    yield "type the case", lambda: session.select(case=session.experiment.inputs_of(1))
    yield "put the case away", _command(lab, "case")
    yield (
        "slide a weight",
        partial(session.edit, changing_weight(session.experiment, 0, lambda weight: weight + 1)),
    )
    for turn in ("on", "off"):
        yield f"enlarge {turn}", _command(lab, "enlarge")
    yield from _dialogs(lab, "figure")
    for number, options in enumerate(RULES):
        name = " ".join(map(str, options.values()))
        if number < 3:
            yield f"pin {number + 1}", _command(lab, "pin")
        yield name, _with(lab, options | {"epochs": 1})
        yield f"Step with {name}", session.step
    yield "Finish of four runs", _command(lab, "finish")
    yield from _keeping(lab)


def pictures(lab, source):
    session = lab.session
    if source == "digits":
        yield "take the data", partial(lab.window.opener.pick, source)
    else:
        yield from reading(lab, source(lab.folder))
    for model in ("multiclass", "network"):
        yield model, _with(lab, {"model": model, "epochs": 1})
        yield f"Finish of {model}", _command(lab, "finish")
        yield f"details of {model}", _command(lab, "details")
        yield from ((f"{name}, {model}", run) for name, run in every_view(lab))
    yield "open the pad", _command(lab, "case")
    draw(lab, 3)
    yield "add the drawing", partial(add_drawing, session, 3)
    yield from _dialogs(lab, "figure", "classes")
    yield from _keeping(lab)


def lessons(lab):
    guide = lab.window.guide
    yield from _dialogs(lab, "gallery", "worksheets", "glossary", "rule")
    for lesson in builtin_lessons():
        for number in range(len(lesson.pages)):
            yield f"{lesson.key}, page {number + 1}", partial(guide.turn_to, Bookmark(lesson, number))
            if lesson.pages[number].question is not None and lesson.pages[number].play != "run":
                yield f"{lesson.key}, answer {number + 1}", guide.show_answer
    yield "editor", _command(lab, "editor")
    yield "add a page", lab.window.findChild(LessonEditor).add_page
    for count in (30, 1000):
        folder = write_hand_ins(lab.folder / str(count), count)
        yield f"mark {count} hand-ins", partial(lab.window.homework.mark, folder)
        _close_dialogs(lab)


CASES = {
    "100 named rows": partial(own_table, rows=100),
    "100,000 named rows": partial(own_table, rows=100_000),
    "26 classes of 50 inputs": partial(own_table, rows=5000, inputs=50, classes=26),
    "digits": partial(pictures, source="digits"),
    "a folder of 200": partial(pictures, source=lambda folder: write_folder(folder, range(10), 20)),
    "4,000 × 784 pixels": partial(pictures, source=lambda folder: write_pixel_table(folder / "a.csv", 4000)),
    "lessons": lessons,
}


def measure():
    for name, actions in CASES.items():
        with opened() as lab:
            times = {action: longest_standstill(lab, run) for action, run in actions(lab)}
        report_standstills(name, times)
