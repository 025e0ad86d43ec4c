"""What the window's layout and the projector's have in common."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, Slot
from PySide6.QtWidgets import QWidget

from perceptron_gui.files.lesson import Part
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.guide import Guide
from perceptron_gui.ui.lessons.spotlight import Spotlight
from perceptron_gui.ui.views.panels.readouts import Readouts
from perceptron_gui.ui.views.panels.stage import Stage
from perceptron_gui.ui.views.panels.transport import Transport
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, ViewStack
from perceptron_gui.ui.views.panels.view_table import stage_of

if TYPE_CHECKING:
    from perceptron_gui.ui.lessons.page import PagePanel

OF_THE_RUN = frozenset({Part.SETTINGS, Part.ARITHMETIC, Part.TABS, Part.CONTROLS})


class Layout(QWidget):
    """A subclass says in `show_parts` what is there, and in `share_room` how large."""

    spotlight: Spotlight
    page_panel: "PagePanel | None" = None  # until the first lesson

    def __init__(self, session: Session, guide: Guide, stage: Stage, transport: Transport) -> None:
        super().__init__()
        self._session, self._guide, self.stage, self.transport = session, guide, stage, transport
        self.page, self.readouts = ViewStack(session), Readouts(session)
        self._page_entry = ViewEntry("page", "", self._make_page_panel)
        stage.enlarged.connect(self.arrange)

    def show_parts(self, frame: Frame) -> None:
        raise NotImplementedError

    def share_room(self) -> None:
        raise NotImplementedError

    @property
    def hidden_parts(self) -> frozenset[Part]:
        """By the lesson's page, or because they have nothing to do with the picture."""
        is_of_the_run = stage_of(self._session.frame).is_of_the_run
        return self._guide.hidden_parts | (frozenset() if is_of_the_run else OF_THE_RUN)

    @Slot()
    def arrange(self) -> None:
        frame = self._session.frame
        self.page.turn_to(self._page_entry if frame.bookmark and not self.stage.is_enlarged else None)
        self.stage.hide_parts(self.hidden_parts)
        self.show_parts(frame)
        self.share_room()

    def page_height(self, width: int) -> int:
        return 0 if self.page.isHidden() or self.page_panel is None else self.page_panel.height_for(width)

    def _make_page_panel(self, session: Session) -> QWidget:
        from perceptron_gui.ui.lessons.page import PagePanel

        panel = self.page_panel = PagePanel(session, self._guide)
        panel.pointed.connect(self.spotlight.point_at)
        panel.rewritten.connect(self._share_room_soon)
        return panel

    @Slot()
    def _share_room_soon(self) -> None:
        """Once the layouts within have caught up, and before anything is painted."""
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() is QEvent.Type.Resize:
            self.arrange()
        elif event.type() is QEvent.Type.LayoutRequest:
            self.share_room()
        return is_handled
