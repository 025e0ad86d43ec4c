"""Makes the pictures in docs/ with the real window: python -m tests.tools.pictures"""

import os
import random
import tempfile
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from scipy.spatial import KDTree

from perceptron_gui.files.homework.work import HAND_IN_ENDING, Work, save_work
from perceptron_gui.files.lesson import Bookmark, Kind
from perceptron_gui.files.questions.marking import Answer, prepared
from perceptron_gui.files.questions.situation import Situation
from perceptron_gui.ui.export.picture import as_pillow
from tests.pupils import lesson_named, wrong_attempt
from tests.ui.driver import Driver
from tests.ui.picture_driver import draw

DOCS = Path(__file__).parents[2] / "docs"
PICTURES = DOCS / "pictures"
WINDOW, PROJECTOR = (1280, 720), (1024, 640)
EXACT_COLOURS = 32
PUPILS = ("Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Hana")


def screenshot(lab, widget=None):
    lab.settle()
    QTest.qWait(1000)  # until all has glided into place
    return as_pillow((widget or lab.window).grab().toImage()).convert("RGB")


def palette_for(picture):
    """The commonest colours stay exact, since Pillow's own choice tints the backgrounds."""
    commonest = [colour for _count, colour in sorted(picture.getcolors(2**24), reverse=True)[:EXACT_COLOURS]]
    others = picture.quantize(256 - len(commonest), Image.Quantize.MAXCOVERAGE).getpalette()
    return np.vstack([commonest, np.reshape(others, (-1, 3))])[:256].astype(np.uint8)


def in_colours(picture, palette):
    made = Image.fromarray(KDTree(palette).query(np.asarray(picture))[1].astype(np.uint8))
    made.putpalette(palette.tobytes())
    return made


def dialog_of(lab, size):
    lab.settle()
    (dialog,) = (each for each in lab.window.findChildren(QDialog) if each.isVisible())
    dialog.resize(*size)
    return dialog


def project(lab):
    lab.window.appearance.project(PROJECTOR[1])
    lab.window.resize(*PROJECTOR)


# Each of these sets a fresh window up for the picture of its name, and returns the dialog if it is of one.


def step(lab):
    lab.press("Right")


def ask(lab):
    lab.press("Right", "A")
    project(lab)


def xor(lab):
    lab.pick("xor")
    lab.press("End")
    lab.click("Show why")


def lesson(lab):
    lab.window.guide.turn_to(Bookmark(lesson_named("learning"), 3))
    project(lab)


def features(lab):
    lab.pick("roots")
    for name in ("Features", "b²", "b", "Parabola"):
        lab.click(name)
    lab.trigger("truth")
    lab.press("End")


def network(lab):
    lab.pick("moons")
    lab.press("End")


def table(lab):
    manual = (DOCS / "own-data.md").read_text(encoding="utf-8")
    lab.window.opener.take_text(manual.split("```csv")[1].split("```")[0].strip())
    return dialog_of(lab, (980, 510))


def digits(lab):
    lab.pick("digits")
    lab.press("End", "T")
    draw(lab, 3)


def marks(lab):
    """Of a made-up class."""
    homework, chance, folder = lesson_named("learning"), random.Random(1), lab.folder / "class"
    folder.mkdir()
    for pupil in PUPILS:
        work = replace(Work.on(homework), pupil=pupil)
        for bookmark, question in homework.questions:
            marker = prepared(Situation(bookmark))
            if question.kind is Kind.TEXT:
                attempt = "Then we could not test it."
            else:
                attempt = marker.right_attempts[0] if chance.random() < 0.75 else wrong_attempt(marker)
            work = work.with_answer(bookmark.key, Answer((attempt,)))
        save_work(folder / f"{pupil}{HAND_IN_ENDING}", work)
    lab.window.homework.mark(folder)
    return dialog_of(lab, (1080, 460))


def save_still(lab, set_up):
    picture = screenshot(lab, set_up(lab))
    in_colours(picture, palette_for(picture)).save(PICTURES / f"{set_up.__name__}.png", optimize=True)


def save_learning(lab):
    """A frame for each update. With one palette, the file holds only what changes."""
    project(lab)
    frames = []
    lab.press("N")
    while not lab.player.at_end:
        frames.append(screenshot(lab))
        lab.press("N")
    palette = palette_for(frames[0])
    first, *others = (in_colours(frame, palette) for frame in frames)
    first.save(PICTURES / "learning.gif", save_all=True, append_images=others, duration=1800, loop=0)


def in_fresh_window(job, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        lab = Driver(Path(folder), WINDOW)
        job(lab, *arguments)
        lab.dispose()


def main():
    PICTURES.mkdir(exist_ok=True)
    QApplication([])
    for set_up in (step, ask, xor, lesson, features, network, table, digits, marks):
        in_fresh_window(save_still, set_up)
    in_fresh_window(save_learning)


if __name__ == "__main__":
    main()
