"""Every lesson page and built-in set, in every language, in the window and on the projector."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QVariantAnimation

from perceptron_gui.base.language import LANGUAGES
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.session.edits import opening
from perceptron_gui.ui.views.panels.arithmetic import Arithmetic
from perceptron_gui.ui.widgets.theme import look

SHARE_IN_THE_WINDOW, SHARE_PROJECTED, SHARE_BESIDE_A_STEP = 0.45, 0.55, 0.40
MOST_PRESSES = 40


class Screen(NamedTuple):
    width: int
    height: int
    is_projected: bool

    def __str__(self):
        return f"{'projector' if self.is_projected else 'window'}{self.width}"


SCREENS = (
    Screen(1280, 800, False),
    Screen(1024, 768, False),
    Screen(1024, 768, True),
    Screen(1920, 1080, True),
)
LOOKS = list(product(SCREENS, LANGUAGES))


def _name_of(lesson):
    return lesson.key.lstrip("0123456789-")


def subjects():
    """Their names, by lesson or group of sets. A page is named as `line:7`."""
    groups = {
        f"lesson_{_name_of(lesson)}": [
            f"{_name_of(lesson)}:{number + 1}" for number in range(len(lesson.pages))
        ]
        for lesson in builtin_lessons()
    }
    for key, entry in catalogue().items():
        groups.setdefault(f"sets_{entry.group}", []).append(key)
    return groups


class Viewer:
    """Plays each subject once with the keys, and shows the frames that this gave in any look."""

    def __init__(self, lab):
        self.lab, self._recorded, self._look = lab, {}, None

    def frames(self, subject):
        """As it opens, and when it has been played. A set also has its first step."""
        if subject not in self._recorded:
            frames = self._play_page(*subject.split(":")) if ":" in subject else self._play_set(subject)
            moments = {(frame.position, frame.revealed): frame for frame in frames}
            self._recorded[subject] = list(moments.values())
        return self._recorded[subject]

    def _play_page(self, key, number):
        lab, guide = self.lab, self.lab.window.guide
        bookmark = Bookmark(
            next(lesson for lesson in builtin_lessons() if _name_of(lesson) == key), int(number) - 1
        )
        guide.turn_to(bookmark)
        lab.settle()
        first = lab.frame
        if bookmark.page.play != "steps":
            lab.press("End")
        for _press in range(MOST_PRESSES):
            if lab.frame.revealed is None and not guide._has_more_to_play(bookmark):
                break
            lab.press("Right")
        return [first, lab.frame]

    def _play_set(self, key):
        lab = self.lab
        lab.window.guide.leave()
        lab.session.edit(opening(builtin_document(key)))
        lab.settle()
        first = lab.frame
        lab.press("Right")
        stepped = lab.frame
        lab.press("End")
        return [first, stepped, lab.frame]

    def turn_to(self, screen, language):
        window = self.lab.window
        window.preferences.set("language", language)
        window.appearance.blockSignals(True)
        window.appearance.project(screen.height if screen.is_projected else 0)
        window.appearance.choose("language", language)
        window.appearance.blockSignals(False)
        if (screen, language) != self._look:
            self._look = (screen, language)
            window.setFixedSize(screen.width, screen.height)
            window.rebuild()
            self.lab.settle()

    def show(self, frame):
        session = self.lab.session
        session._frame = replace(frame)  # without what it has cached in another language
        session.shown.emit(session.frame)
        for _round in range(4):
            QCoreApplication.sendPostedEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for animation in self.lab.window.findChildren(QVariantAnimation):
            animation.stop()

    @property
    def share(self):
        """Of the window that the main picture has, without the read-outs that go with it."""
        window, pictures = self.lab.window, self.lab.workspace.stage.pictures
        readout = pictures.figure.readout
        area = pictures.width() * pictures.height() - readout.isVisible() * readout.width() * readout.height()
        return area / (window.width() * window.height())

    def faults(self, inspection):
        window = self.lab.window
        has_step = any(panel.isVisible() for panel in window.findChildren(Arithmetic))
        least = SHARE_BESIDE_A_STEP if has_step else SHARE_PROJECTED
        least = least if look.is_projected else SHARE_IN_THE_WINDOW
        small = [f"the picture has {self.share:.1%}, not {least:.0%}"] if self.share < least else []
        return small + inspection.faults(window)
