"""The lesson's page, across the top of the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.lesson import Bookmark
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.asking import Asking
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.open_page import OpenPage, moment_of
from perceptron_gui.ui.lessons.rich_text import RichText
from perceptron_gui.ui.lessons.summary import Summary
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    button,
    column,
    fill,
    holding,
    icon_button,
    label,
    row,
    scrolling,
)
from perceptron_gui.ui.widgets.text import Text, as_caption, elided
from perceptron_gui.ui.widgets.theme import BODY, LARGE, look, px

MOST_HEIGHT = 0.4  # of the window. A longer page scrolls


class PagePanel(QWidget):
    pointed = Signal(str)  # at what the words under the mouse name

    def __init__(self, session: Session, guide: Guide) -> None:
        super().__init__()
        self._session, self._guide, is_slim = session, guide, look.is_projected
        self._least_height, self._sized_for = 0, object()
        self.title, self.text = Text(LARGE, bold=True), RichText(BODY if is_slim else LARGE)
        self.asking, self.summary, self.remark = (
            Asking(session, guide),
            Summary(session, guide),
            label(tone="muted"),
        )
        for words in (self.text, self.asking.prompt, self.asking.verdict, self.asking.explanation):
            words.pointed.connect(self.pointed)
        self._telling = holding(column(self.text, self.remark, STRETCH, gap=0 if is_slim else 4))
        parts = (self._telling, self.asking, self.summary)
        body = column(*parts, gap=1) if is_slim else row(*parts, gap=24)
        for at in range(0 if is_slim else len(parts)):
            body.setStretch(at, 1)
        self._body = holding(body, "accent_wash")
        self._scrolling, self._margin = scrolling(self._body), 5 if is_slim else 10
        self._body.installEventFilter(self)
        self.setLayout(column(self._head(), self._scrolling, gap=0 if is_slim else 4, margin=self._margin))
        fill(self, "accent_wash")
        follow(session, self, self._show, self._seen_in)

    def _head(self) -> QWidget:
        attempt, guide = self._session.attempt, self._guide

        def turn(pages: int) -> Callable[[], None]:
            return partial(attempt, partial(guide.turn_by, pages))

        self.place, self.pages = button("", lambda: None, "quiet"), QMenu(self)
        self.place.setAccessibleName(_("Pages"))
        self.place.setMenu(self.pages)
        self.pages.aboutToShow.connect(self._list_pages)
        self._everything = button(
            _("Whole window"), lambda: guide.show_everything(not guide.shows_everything), "quiet"
        )
        self._everything.setCheckable(True)
        self._earlier = icon_button("back", _("Previous page"), turn(-1))
        self._later = button(_("Next page"), turn(1), picture="forward")
        again = icon_button("reset", _("Set this page up again"), partial(attempt, guide.set_up_again))
        leave = icon_button("close", _("Leave the lesson"), partial(attempt, guide.leave))
        self._count = label(tone="muted", wrap=False)
        controls = holding(row(self._everything, self.place, again, self._earlier, self._later, leave))
        head = holding(row(self.title, self._count, controls))
        (controls if look.is_projected else self._count).hide()
        return head

    def _list_pages(self) -> None:
        self.pages.clear()
        if (here := self._session.frame.bookmark) is None:
            return
        lesson, work = here.lesson, self._guide.work_on(here.lesson)
        for number, page in enumerate(lesson.pages):
            bookmark = replace(here, number=number)
            answer = work.answer_to(bookmark.key)
            sign = (
                "" if not (page.question or page.task) else "✓" if answer.attempts or answer.is_done else "○"
            )
            action = self.pages.addAction(
                as_caption(f"{number + 1}  {lesson.words(page.title)[:80]}\t{sign}")
            )
            action.setCheckable(True)
            action.setChecked(bookmark == here)
            action.triggered.connect(partial(self._turn_to, bookmark))
        if lesson.questions:
            self.pages.addSeparator()
            self.pages.addAction(_("Hand in…"), partial(self._guide.asked_for.emit, "hand-in"))

    def _turn_to(self, bookmark: Bookmark) -> None:
        self._session.attempt(partial(self._guide.turn_with_changes, bookmark))

    def _seen_in(self, frame: Frame) -> object:
        page = self._guide.page
        is_live = page is not None and any("now(" in text for text in page.situation.texts())
        live = frame if is_live else frame.revealed is None
        return page, self._guide.revision, self._guide.is_on_page, live

    def _show(self, frame: Frame) -> None:
        guide, page, bookmark = self._guide, self._guide.page, frame.bookmark
        if page is None or bookmark is None:
            return
        lesson, is_summary = bookmark.lesson, guide.is_at_summary
        # It does not shrink within a page, so the picture moves as little as it can.
        is_same = (page, is_summary) == self._sized_for and page.is_explained
        self._least_height, self._sized_for = self._scrolling.height() if is_same else 0, (page, is_summary)
        self.title.set(_("Summary") if is_summary else lesson.words(bookmark.page.title))
        self._count.setText(place := f"{bookmark.number + 1}/{len(lesson.pages)}")
        title = elided(lesson.words(lesson.title), self.window().width() / 5)
        self.place.setText(as_caption(f"{title}  ·  {place} ▾"))
        self._everything.setVisible(bookmark.page.shows is not None)
        self._everything.setChecked(guide.shows_everything)
        self._earlier.setEnabled(bookmark.number > 0 or is_summary)
        self._later.setEnabled(not is_summary and not guide.waits)
        self.summary.setVisible(is_summary)
        if is_summary:
            self._telling.hide()
            self.asking.hide()
            self.summary.show_lesson(lesson)
        else:
            self._show_page(page, frame)
        self._fit_height()

    def _show_page(self, page: OpenPage, frame: Frame) -> None:
        content, is_on_page = page.situation.page, self._guide.is_on_page
        self.text.set(page.situation.words(content.text, moment_of(frame)))
        remark = "" if is_on_page else _("You have left this page's set-up. The round arrow brings it back.")
        if page.has_carried_points and is_on_page and not look.is_projected:
            remark = _("Your points are kept from another page. The round arrow brings back this page's own.")
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        # On the projector, the explanation takes the text's place.
        self._telling.setHidden(
            look.is_projected and is_on_page and page.is_explained and bool(content.explanation)
        )
        self.asking.show_page(page)
        self.asking.setVisible(
            is_on_page and bool(content.question or content.task or content.plays or content.explanation)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self._fit_height()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._least_height = 0
            self._fit_height()

    def _fit_height(self) -> None:
        """As high as its words."""
        needed = max(self._body.heightForWidth(self.width() - 2 * px(self._margin)), self._least_height, 1)
        self._scrolling.setFixedHeight(min(needed, int(self.window().height() * MOST_HEIGHT)))
