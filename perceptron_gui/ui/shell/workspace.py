"""The layout at a desk. It is built afresh when the language or the look changes.

The settings stand left of the picture and the inspector right of it. Where that would leave the picture too
small, they take turns in one column on the left, under the lesson's page if there is one.
"""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.lesson import Part
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.spotlight import Spotlight
from perceptron_gui.ui.settings.panel import SettingsPanel
from perceptron_gui.ui.shell.files.opener import Opener
from perceptron_gui.ui.shell.layout import Layout
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.arithmetic import has_arithmetic
from perceptron_gui.ui.views.panels.inspector import Inspector
from perceptron_gui.ui.views.panels.readouts import readout_count
from perceptron_gui.ui.views.panels.stage import Stage
from perceptron_gui.ui.views.panels.transport import Transport
from perceptron_gui.ui.views.panels.view_table import stage_of
from perceptron_gui.ui.widgets.controls import (
    STRETCH,
    button,
    column,
    holding,
    put_away,
    row,
    rule,
    scrolling,
)
from perceptron_gui.ui.widgets.panes import ACROSS, DOWN, Panes
from perceptron_gui.ui.widgets.theme import px

SETTINGS, INSPECTOR, WIDEST_INSPECTOR, SHARED = 204, 306, 460, 330  # the widths of the columns
NARROWEST_PAGE, WIDEST_PAGE = 340, 460
THREE_COLUMNS, THREE_WITH_A_PAGE = 1240, 1800  # the window's width from which they fit
NARROWEST, NARROWEST_SIDE, LOWEST_PANEL = 760, 200, 130


class Workspace(Layout):
    def __init__(
        self, session: Session, opener: Opener, guide: Guide, actions: Mapping[str, QAction], overlays: QMenu
    ) -> None:
        super().__init__(session, guide, Stage(session, overlays), Transport(session, actions))
        self.settings, self.inspector = (
            SettingsPanel(session, opener.pick, opener.ask_to_open),
            Inspector(session),
        )
        self._wants_settings = True
        self._is_settings_turn = not has_arithmetic(session.frame)  # where they share a column
        invitation = button(_("New here? Take a lesson"), actions["gallery"].trigger, "link")
        self._invitation = holding(column(invitation, margin=10))
        self.left = holding(column(scrolling(self.settings), self._invitation, gap=0))
        self._tabs = {
            is_settings: button(title, partial(self._give_turn, is_settings), "tab")
            for is_settings, title in ((True, _("Data and model")), (False, _("Details")))
        }
        for tab in self._tabs.values():
            tab.setCheckable(True)
        self._switch = holding(row(*self._tabs.values(), STRETCH, gap=8, margin=6))
        self._panels = column(self._switch, self.left, gap=0)
        self._lower = holding(self._panels)
        self._side = Panes(DOWN, self.page, self.readouts, self._lower)
        self._columns = Panes(ACROSS, self._side, self.stage, self.inspector)
        for pane, width in ((self._side, NARROWEST_SIDE), (self._lower, 0), (self.inspector, INSPECTOR)):
            pane.setMinimumSize(px(width), px(LOWEST_PANEL))
        self._side.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._columns.setMinimumWidth(px(NARROWEST))  # that of two columns, even while there are three
        self._rule = rule()
        layout = column(self._columns, self._rule, self.transport, gap=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        parts: dict[Part, QWidget] = {
            Part.SETTINGS: self.left,
            Part.ARITHMETIC: self.inspector,
            Part.TABS: self.inspector.tabs,
            Part.CONTROLS: self.transport,
        }
        self.spotlight = Spotlight(
            session, guide, self.stage.pictures.figure.plot, parts | self.stage.parts, self
        )
        self.inspector.enlarged.connect(partial(self.stage.enlarge, True))
        self._cause = _cause_for_inspector(session.frame)
        follow(
            session, self, self._begin_subject, lambda frame: (frame.bookmark, frame.experiment.data.lineage)
        )
        follow(session, self, self._follow_work, _cause_for_inspector)
        follow(session, self, lambda _frame: self.arrange(), self._seen_in)

    def _seen_in(self, frame: Frame) -> object:
        has_readouts = frame.bookmark is not None and readout_count(frame)
        guided = (frame.bookmark, self._guide.hidden_parts, self._guide.shows_everything, has_readouts)
        return guided, stage_of(frame), frame.hides_details

    # Whose turn it is

    def _begin_subject(self, frame: Frame) -> None:
        """Other data is chosen in the settings, so it leaves the turn alone."""
        if frame.bookmark is not None:
            self._cause = _cause_for_inspector(frame)
            self._give_turn(Part.SETTINGS in (frame.bookmark.page.shows or ()) or not has_arithmetic(frame))

    def _follow_work(self, frame: Frame) -> None:
        earlier, self._cause = self._cause, _cause_for_inspector(frame)
        if any(now and now != before for now, before in zip(self._cause, earlier, strict=True)):
            self._give_turn(False)

    def _give_turn(self, to_settings: bool) -> None:
        if to_settings != self._is_settings_turn:
            self._is_settings_turn = to_settings
            self.arrange()
        self._tabs[to_settings].setChecked(True)  # a second click must not untick it

    def toggle_settings(self) -> None:
        if self._switch.isVisible():
            self._is_settings_turn = not self._is_settings_turn
        else:
            self._wants_settings = self._is_settings_turn = not self.left.isVisible()
        self.stage.enlarge(False)
        self.arrange()

    # The arrangement

    @property
    def _has_three_columns(self) -> bool:
        has_page = not self.page.isHidden() and not self._guide.shows_everything
        return self.width() >= px(THREE_WITH_A_PAGE if has_page else THREE_COLUMNS)

    def show_parts(self, frame: Frame) -> None:
        hidden, is_enlarged, is_wide = self.hidden_parts, self.stage.is_enlarged, self._has_three_columns
        has_settings = self._wants_settings and Part.SETTINGS not in hidden and not is_enlarged
        has_inspector = not ({Part.ARITHMETIC, Part.TABS} <= hidden or frame.hides_details or is_enlarged)
        takes_turns = has_settings and has_inspector and not is_wide
        if takes_turns:
            has_settings, has_inspector = self._is_settings_turn, not self._is_settings_turn
        if (self.inspector.parentWidget() is self._columns) != is_wide:
            self._columns.addWidget(self.inspector) if is_wide else self._panels.addWidget(self.inspector, 1)
        names_parts = frame.bookmark is not None and frame.bookmark.page.shows is not None
        self.inspector.show_parts(
            Part.ARITHMETIC not in hidden, False if Part.TABS in hidden else names_parts or None
        )
        has_lower = has_settings or (has_inspector and not is_wide)
        self._side.setMinimumWidth(px(INSPECTOR if has_inspector and not is_wide else NARROWEST_SIDE))
        has_page = not self.page.isHidden()
        has_readouts = has_page and Part.EQUATION not in hidden and readout_count(frame) > 2
        for part, is_shown in (
            (self._switch, takes_turns),
            (self.left, has_settings),
            (self._invitation, not has_page),
            (self.inspector, has_inspector),
            (self.readouts, has_readouts),
            (self._lower, has_lower),
            (self._side, has_lower or has_page),
            (self._rule, Part.CONTROLS not in hidden),
            (self.transport, Part.CONTROLS not in hidden),
        ):
            part.show() if is_shown else put_away(part)
        for is_settings, tab in self._tabs.items():
            tab.setChecked(is_settings == self._is_settings_turn)
        self.stage.pictures.show_only(self.stage.only)
        self.stage.pictures.show_words(Part.EQUATION not in hidden, has_readouts)

    def share_room(self) -> None:
        width, is_wide = self.width(), self._has_three_columns
        if not self.page.isHidden():
            left = min(max(int(width * (0.25 if is_wide else 0.355)), px(NARROWEST_PAGE)), px(WIDEST_PAGE))
        elif is_wide:
            left = min(max(width // 8, px(SETTINGS)), px(260))
        else:
            left = min(max(width // 3, px(INSPECTOR)), px(SHARED))
            left = px(SETTINGS + 20) if self._session.frame.hides_details else left
        right = min(max((width - px(700)) * 2 // 5, px(INSPECTOR)), px(WIDEST_INSPECTOR))
        has_right = is_wide and not self.inspector.isHidden()
        middle = width - (not self._side.isHidden()) * (left + 1) - has_right * (right + 1)
        self._columns.propose([left, middle, right])
        height = self.height() - (0 if self.transport.isHidden() else self.transport.sizeHint().height() + 1)
        readouts = 0 if self.readouts.isHidden() else self.readouts.height_for(left)
        page = height - readouts if self._lower.isHidden() else self.page_height(left) + 2
        self._side.propose([page, readouts, height - page - readouts])


def _cause_for_inspector(frame: Frame) -> tuple[object, ...]:
    """When any of these comes about, the inspector has something new to show."""
    work = frame.step.number > 0, frame.is_practising, frame.is_trying_a_case
    return *work, frame.document.tab, frame.experiment.grid and not frame.hides_details
