"""What follows a lesson's last page."""

from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.rich_text import RichText
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, empty, label, row
from perceptron_gui.ui.widgets.theme import BODY, LARGE, look


def progress_words(guide: Guide, lesson: Lesson) -> str:
    work = guide.work_on(lesson).of(lesson)
    if lesson.questions and (work.answers or work.place):
        words = _("Questions answered: {count} of {total}")
        return words.format(count=work.answered(lesson), total=len(lesson.questions))
    if work.is_finished:
        return _("Finished")
    return _("Page {number}").format(number=work.place + 1) if work.place else ""


def _next_lesson(lesson: Lesson) -> Lesson | None:
    from perceptron_gui.files.lesson_file import builtin_lessons

    lessons = builtin_lessons()
    return next((later for each, later in pairwise(lessons) if each.key == lesson.key), None)


class Summary(QWidget):
    def __init__(self, session: Session, guide: Guide) -> None:
        super().__init__()
        self._session, self._guide = session, guide
        self.text, self._progress, self._ways = (
            RichText(BODY if look.is_projected else LARGE),
            label(),
            column(),
        )
        self.setLayout(column(self.text, self._progress, self._ways))

    def show_lesson(self, lesson: Lesson) -> None:
        guide, attempt = self._guide, self._session.attempt
        self.text.set(lesson.words(lesson.summary) or _("That was the last page."))
        self._progress.setText(progress_words(guide, lesson))
        self._progress.setVisible(bool(lesson.questions) and not look.is_projected)
        empty(self._ways)
        if lesson.questions and not look.is_projected:
            hand_in = button(_("Hand in…"), partial(guide.asked_for.emit, "hand-in"))
            self._ways.addLayout(row(hand_in, STRETCH))
        if (later := _next_lesson(lesson)) is not None:
            begin = button(_("Next lesson"), partial(attempt, partial(guide.begin, later)), "bright")
            self._ways.addLayout(way := row(begin, label(later.words(later.title))))
            way.setStretch(1, 1)
        if not look.is_projected:
            gallery = button(_("All lessons…"), partial(guide.asked_for.emit, "gallery"))
            self._ways.addLayout(row(gallery, STRETCH))
