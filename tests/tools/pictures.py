"""Makes the pictures in docs/ with the real window: python -m tests.tools.pictures"""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.ui.export.offscreen import frames_of, save_animation
from perceptron_gui.ui.export.picture import as_pillow
from tests.ui.driver import Driver
from tests.ui.picture_driver import draw

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def screenshot(lab):
    lab.settle()
    QTest.qWait(1000)  # until all has glided into place
    return lab.window.grab().toImage()


def save(lab, name):
    as_pillow(screenshot(lab)).quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        PICTURES / name
    )


def main():
    PICTURES.mkdir(exist_ok=True)
    QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        lab = Driver(Path(folder), (1100, 720))
        lab.press("End")
        positions = frames_of(lab.frame.run, lab.frame.length)
        lab.press("Home")
        save_animation(
            PICTURES / "learning.gif",
            positions,
            lambda at: lab.player.go_to(at) or screenshot(lab),
            lambda share: None,
        )

        lab.window.resize(1280, 800)
        lab.window.rebuild()
        lab.settle()
        lab.pick("roots")
        for name in ("Features", "b²", "b", "Parabola"):
            lab.click(name)
        lab.trigger("truth")
        lab.press("End")
        save(lab, "features.png")

        lab.pick("digits")
        lab.press("E", "T")
        draw(lab, 3)
        save(lab, "digits.png")

        lab.window.guide.turn_to(Bookmark(builtin_lessons()[0], 4))
        lab.window.appearance.project(720)
        lab.window.resize(1280, 720)
        lab.press("PgDown")
        save(lab, "projector.png")
        lab.dispose()


if __name__ == "__main__":
    main()
