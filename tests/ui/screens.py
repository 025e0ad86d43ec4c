"""Every lesson page and built-in set, in every language, in the window and on the projector."""

from copy import copy
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QSignalBlocker, QVariantAnimation

from perceptron_gui.base.language import LANGUAGES
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.files.questions.marking import Answer, attempt_of
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.playback.player import Player
from perceptron_gui.session.edits import opening
from perceptron_gui.session.frame import Frame
from perceptron_gui.ui.lessons.open_page import OpenPage
from perceptron_gui.ui.widgets.theme import look

SHARE_IN_THE_WINDOW, SHARE_PROJECTED, SHARE_BESIDE_A_STEP = 0.45, 0.55, 0.40
MOST_WORDS = 0.27  # of the main picture's height
MOST_PRESSES, LAYOUT_ROUNDS = 60, 8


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


def subjects():
    """Their names, by lesson or group of sets. A page is named as `line:7`."""
    groups = {
        f"lesson_{lesson.key}": [f"{lesson.key}:{number + 1}" for number in range(len(lesson.pages))]
        for lesson in builtin_lessons()
    }
    for key, entry in catalogue().items():
        groups.setdefault(f"sets_{entry.group}", []).append(key)
    return groups


class Moment(NamedTuple):
    frame: Frame
    page: OpenPage | None = None
    answer: Answer = Answer()
    is_summary: bool = False


class Viewer:
    """Plays each subject once, and shows the moments that this gave in any look. So nothing is trained twice."""

    def __init__(self, lab):
        self.lab, self._recorded, self._look = lab, {}, None

    def moments(self, subject):
        """A set as it opens, after a step and at its end. A page as it opens, in mid-step and explained."""
        key, _colon, number = subject.partition(":")
        source = (
            Bookmark(next(each for each in builtin_lessons() if each.key == key), int(number) - 1)
            if number
            else key
        )
        if source not in self._recorded:
            self.lab.window.guide._is_revealing = False
            self.lab.session.refresh()
            self._recorded[source] = self._play_page(source) if number else self._play_set(key)
        return self._recorded[source]

    def _play_page(self, bookmark):
        lab, guide = self.lab, self.lab.window.guide

        def now():
            return Moment(lab.frame, copy(guide.page), guide.answer)

        guide.preview(bookmark)
        lab.settle()
        first, within = now(), []
        if guide.waits or guide.page.can_be_demonstrated:
            guide.show_answer()
            lab.wait_until(lambda: not guide._is_revealing)
        if bookmark.page.play != "steps":
            lab.session.move(Player.finish)
        for _press in range(MOST_PRESSES):
            lab.settle()
            if lab.frame.revealed is None and not (guide.has_more_to_play and bookmark.page.play == "steps"):
                break
            within = [now()] if lab.frame.revealed else within
            lab.session.step()
        last = now()
        last.page.is_explained = True
        is_alike = (
            not (bookmark.page.explanation or bookmark.page.question)
            and last.frame.position == first.frame.position
        )
        summary = [last._replace(is_summary=True)] if bookmark.page is bookmark.lesson.pages[-1] else []
        return [first, *within, *summary, *([] if is_alike else [last])]

    def _play_set(self, key):
        lab, moments = self.lab, []
        lab.session.edit(opening(builtin_document(key)), page=None)
        for move in (Player.pause, Player.step, Player.finish):
            lab.settle()
            lab.session.move(move)
            lab.settle()
            moments.append(Moment(lab.frame))
        return moments

    def turn_to(self, screen, language):
        window = self.lab.window
        with QSignalBlocker(window.appearance):
            window.appearance.project(screen.height if screen.is_projected else 0)
            window.appearance.choose("language", language)
        if (screen, language) != self._look:
            self._look = (screen, language)
            window.setFixedSize(screen.width, screen.height)
            window.rebuild()
            self.lab.settle()

    def show(self, moment):
        session, guide, frame = self.lab.session, self.lab.window.guide, moment.frame
        if moment.page is not None:
            guide._previewed, guide._is_revealing = frame.bookmark.lesson, True
            guide._pages[frame.document.origin] = guide._newest = copy(moment.page)
            guide._summary_after = frame.bookmark if moment.is_summary else None
            guide._record(moment.page, _wordiest(moment))
            guide.revision += 1
        session._frame = replace(frame)  # without what it has cached in another language
        session.shown.emit(session.frame)
        for _round in range(LAYOUT_ROUNDS):
            QCoreApplication.sendPostedEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for animation in self.lab.window.findChildren(QVariantAnimation):
            if animation.state() is QVariantAnimation.State.Running:
                animation.setCurrentTime(animation.duration())

    @property
    def share(self):
        """The part of the window that the main picture has, with its equation and its legend."""
        window, pictures = self.lab.window, self.lab.workspace.stage.pictures
        return pictures.width() * pictures.height() / (window.width() * window.height())

    def faults(self, inspection):
        window, figure = self.lab.window, self.lab.workspace.stage.pictures.figure
        least = SHARE_IN_THE_WINDOW
        if look.is_projected:
            has_work = self.lab.workspace.arithmetic.isVisible() or self.lab.workspace.readouts.isVisible()
            least = SHARE_BESIDE_A_STEP if has_work else SHARE_PROJECTED
        found = [f"the picture has {self.share:.1%}, not {least:.0%}"] if self.share < least else []
        if figure.isVisible() and figure.pair.height() < (1 - MOST_WORDS) * figure.height():
            found.append("the words under the plot flatten it")
        return found + inspection.faults(window)


def _wordiest(moment):
    """At a desk, a choice has been answered with the one that gets the longest reply."""
    question = moment.frame.bookmark.page.question
    if look.is_projected or not (question and question.choices and moment.answer.was_shown):
        return moment.answer
    lengths = [len(choice.reply) for choice in question.choices]
    return Answer((attempt_of(lengths.index(max(lengths)) + 1),), was_shown=True)
