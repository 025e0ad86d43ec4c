"""The lesson's page: a column beside the picture or, on the projector, a band above it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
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
from perceptron_gui.ui.widgets.text import as_caption, width_of
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, LARGE, look, px

SCROLL_BAR = 10


class PagePanel(QWidget):
    pointed = Signal(str)  # at what the words under the mouse name
    rewritten = Signal()  # so it may need another height

    def __init__(self, session: Session, guide: Guide) -> None:
        super().__init__()
        self._session, self._guide, is_slim = session, guide, look.is_projected
        self._names = ("", "")
        self.title, self.text = (
            label(size=LARGE if is_slim else HEADLINE, bold=True),
            RichText(BODY if is_slim else LARGE),
        )
        self.asking, self.summary, self.remark = (
            Asking(session, guide),
            Summary(session, guide),
            label(tone="muted"),
        )
        for words in (self.text, self.asking.prompt, self.asking.verdict, self.asking.explanation):
            words.pointed.connect(self.pointed)
        self._telling = holding(column(self.text, self.remark, gap=0 if is_slim else 4))
        self._count = label(tone="muted", wrap=False)
        heading = row(self.title, self._count)
        heading.setStretch(0, 1)
        heading.setAlignment(self._count, Qt.AlignmentFlag.AlignTop)
        body = self._parts = column(heading, self._telling, self.asking, self.summary, STRETCH, gap=10)
        body.setContentsMargins(px(8 if is_slim else 14), px(3), px(8 if is_slim else 14), px(4))
        self._body = holding(body, "accent_wash")
        self._body.installEventFilter(self)
        self._bars = self._make_bars()
        area = scrolling(self._body)
        if is_slim:
            area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._bars[0], area, self._bars[1], gap=0))
        for unused in self._bars if is_slim else (self._count,):
            unused.hide()
        fill(self, "accent_wash")
        follow(session, self, self._show, self._seen_in)

    def _make_bars(self) -> tuple[QWidget, QWidget]:
        """Above and below the words."""
        attempt, guide = self._session.attempt, self._guide

        def turn(pages: int) -> Callable[[], None]:
            return partial(attempt, partial(guide.turn_by, pages))

        self.place, self.pages = button("", lambda: None, "quiet"), QMenu(self)
        self.place.setMinimumWidth(px(40))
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
        return (
            holding(row(self.place, STRETCH, again, leave, gap=0, margin=6)),
            holding(row(self._everything, STRETCH, self._earlier, self._later, margin=6)),
        )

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
        self.title.setText(_("Summary") if is_summary else lesson.words(bookmark.page.title))
        self._count.setText(place := f"{bookmark.number + 1}/{len(lesson.pages)}")
        self._names = (f"{lesson.words(lesson.title)}  ·  {place} ▾", f"{place} ▾")
        self._name_place()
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
        self.rewritten.emit()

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

    def _name_place(self) -> None:
        """With the lesson's title, if that fits."""
        long, short = self._names
        self.place.setText(as_caption(long if width_of(long) < self.width() - px(100) else short))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self.rewritten.emit()
        return False

    def set_gap(self, gap: int) -> None:
        """Between its paragraphs."""
        if self._parts.spacing() != px(gap):
            self._parts.setSpacing(px(gap))
            self.asking.set_gap(gap)

    def height_for(self, width: int) -> int:
        """To show all its words."""
        bars = sum(bar.sizeHint().height() for bar in self._bars if not bar.isHidden())
        return self._body.heightForWidth(width - (0 if look.is_projected else px(SCROLL_BAR))) + bars
