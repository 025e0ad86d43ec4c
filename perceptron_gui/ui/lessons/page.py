"""The lesson's page, across the top of the window."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.base.language import _
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide, is_on_page
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import (
    button,
    column,
    fill,
    holding,
    icon_button,
    label,
    row,
    scrolling,
    set_tone,
)
from perceptron_gui.ui.widgets.text import Text
from perceptron_gui.ui.widgets.theme import BODY, LARGE, look, px


class PagePanel(QWidget):
    def __init__(self, session: Session, guide: Guide) -> None:
        super().__init__()
        self._guide, is_slim = guide, look.is_projected
        self.title = Text(LARGE, bold=True)
        self.place = label(tone="muted", wrap=False)
        self.text, self.task = label(size=BODY if is_slim else LARGE), label(bold=True)
        self.carried = label(
            _("Your points are kept from another page. The round arrow brings back this page's own."), "muted"
        )
        words = column(self.text, self.task, self.carried, gap=0 if is_slim else 4)
        self._words = scrolling(holding(words, "accent_wash"))

        def turn(pages: int) -> Callable[[], None]:
            return partial(session.attempt, partial(guide.turn_by, pages))

        self._earlier = icon_button("back", _("Previous page"), turn(-1))
        self._later = button(_("Next page"), turn(1), picture="forward")
        again = icon_button(
            "reset", _("Set this page up again"), partial(session.attempt, guide.set_up_again)
        )
        leave = icon_button("close", _("Leave the lesson"), partial(session.attempt, guide.leave))
        head = row(self.title, self.place, gap=6)
        for control in (again, self._earlier, self._later, leave):
            control.setParent(self)
            control.hide() if is_slim else head.addWidget(control)
        self.setLayout(column(head, self._words, gap=0 if is_slim else 2, margin=5 if is_slim else 10))
        fill(self, "accent_wash")
        follow(
            session,
            self,
            self._show,
            lambda frame: (
                frame.bookmark,
                frame.document.origin,
                is_on_page(frame),
                frame.bookmark in guide.solved,
            ),
        )

    def _show(self, frame: Frame) -> None:
        if (bookmark := frame.bookmark) is None:
            return
        lesson, page, number = bookmark.lesson, bookmark.page, bookmark.number + 1
        self.title.set(lesson.words(page.title))
        place = f"{number}/{len(lesson.pages)}"
        self.place.setText(place if look.is_projected else f"{lesson.words(lesson.title)[:50]}  ·  {place}")
        start = self._guide.start_of(bookmark)
        if start.facts:
            page = replace(page, facts={name: n for name, n in start.facts.items() if math.isfinite(n)})
        text = lesson.words(page.text, page)
        for name in start.facts:  # any that is left does not exist for these points
            text = text.replace(f"{{{name}}}", "—")
        self.text.setText(text)
        self.carried.setVisible(start.has_carried_points and is_on_page(frame) and not look.is_projected)
        task = ""
        if not is_on_page(frame):
            task = _("You have left this page's set-up. The round arrow brings it back.")
        elif page.task is not None:
            template = _("✓ Done: {task}") if bookmark in self._guide.solved else _("Your turn: {task}")
            task = template.format(task=lesson.words(page.task.text, page))
        elif page.steps or page.play != "steps":
            task = _("Page Down plays this page.")
        self.task.setText(task)
        self.task.setVisible(bool(task))
        set_tone(self.task, "good" if bookmark in self._guide.solved else "accent")
        self._earlier.setEnabled(number > 1)
        self._later.setEnabled(number < len(lesson.pages))
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def _fit_height(self) -> None:
        """As high as its text, up to a third of the window. A longer text scrolls."""
        words = self._words.widget()
        needed = words.heightForWidth(self.contentsRect().width() - px(20)) if words else 0
        self._words.setFixedHeight(max(min(needed, self.window().height() // 3), 0))
