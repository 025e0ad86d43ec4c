"""The row above the plot: what a click does, and what is shown."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from perceptron_gui.base.language import _
from perceptron_gui.files.catalogue import holds_quadratics
from perceptron_gui.files.document import Mode
from perceptron_gui.learning.experiment import MAX_CLASSES
from perceptron_gui.session.frame import DETAILS, Frame, Tool
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.panels.case import toggle_case
from perceptron_gui.ui.views.panels.view_stack import ViewEntry, chosen_view
from perceptron_gui.ui.views.point_edits import toggle_snapping
from perceptron_gui.ui.widgets.controls import STRETCH, DropDown, button, empty, icon_button, row
from perceptron_gui.ui.widgets.markers import marker_icon
from perceptron_gui.ui.widgets.text import as_caption, as_tooltip
from perceptron_gui.ui.widgets.theme import px

ROOM_FOR_CAPTIONS = 620


class Tools(QWidget):
    def __init__(
        self, session: Session, stages: Sequence[ViewEntry], overlays: QMenu, fit: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session, self._stages = session, stages
        self._edit = button(_("Edit points"), lambda: session.toggle_mode(Mode.EDIT), "quiet", "pencil")
        self._edit.setCheckable(True)
        self._case = icon_button("question", _("New case"), partial(toggle_case, session))
        self._case.setCheckable(True)
        self._kit = row(gap=0)
        self._tools: dict[tuple[Tool, int], QPushButton] = {}
        self._snap: QPushButton | None = None
        self._kit_is_for: object = None
        self._show_menu = button(_("Show"), lambda: None, "quiet", "layers")
        overlays.setParent(self._show_menu, overlays.windowFlags())
        self._show_menu.setMenu(overlays)
        self._draw = button(_("Draw your own"), partial(toggle_case, session), picture="pencil")
        self._details = button(_("Details"), lambda: session.toggle(DETAILS), "quiet", "layers")
        self._details.setToolTip(as_tooltip(_("The arithmetic, the learning curve and the examples")))
        for control in (self._draw, self._details):
            control.setCheckable(True)
        self._fit = icon_button("fit", _("Fit the view"), fit)
        self.stage = DropDown(_("Picture"), lambda key: session.view(stage=key))
        self.stage.setMaximumWidth(px(230))
        self.stage.setMinimumWidth(px(56))
        layout = row(
            self._edit,
            self._kit,
            self._case,
            self._draw,
            STRETCH,
            self._show_menu,
            self.stage,
            self._fit,
            self._details,
            gap=2,
        )
        layout.setStretchFactor(self.stage, 100)
        self.setLayout(layout)
        follow(
            session,
            self,
            self._show,
            lambda frame: (frame.experiment, frame.looks, frame.pointer, frame.is_trying_a_case),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._case.setText(" " + _("New case") if self.width() > px(ROOM_FOR_CAPTIONS) else "")

    def _show(self, frame: Frame) -> None:
        entry = chosen_view(self._stages, frame.document.stage, frame)
        self.stage.offer((each.key, _(each.title)) for each in self._stages if each.applies(frame))
        self.stage.select(entry.key)
        self._show_menu.setVisible(not entry.alone)
        self._fit.setVisible(not frame.experiment.grid)
        for control, is_on in ((self._draw, frame.is_trying_a_case), (self._details, frame.shows(DETAILS))):
            control.setVisible(frame.experiment.grid is not None)
            control.setChecked(is_on)
        self._edit.setVisible(not frame.is_locked and not entry.alone)
        is_editing = frame.is_editing and not entry.alone
        self._edit.setChecked(is_editing)
        self._edit.setText("" if is_editing else " " + _("Edit points"))
        self._case.setVisible(not (entry.alone or is_editing))
        self._case.setChecked(frame.is_trying_a_case)
        experiment = frame.experiment
        if (is_editing, experiment.data.lineage, experiment.positive, experiment.targets) != self._kit_is_for:
            self._kit_is_for = (is_editing, experiment.data.lineage, experiment.positive, experiment.targets)
            empty(self._kit)
            self._tools, self._snap = {}, None
            if is_editing:
                self._fill_kit(frame)
        for (tool, label), control in self._tools.items():
            control.setChecked(
                tool is frame.pointer.tool and (tool is not Tool.ADD or label == frame.pointer.label)
            )
        if self._snap is not None:
            self._snap.setChecked(frame.document.switches.snaps)

    def _fill_kit(self, frame: Frame) -> None:
        experiment = frame.experiment
        self._add_tool(Tool.POINT, "move", _("Select, drag and probe"))
        if holds_quadratics(experiment.data) or not experiment.classifies:
            self._add_tool(Tool.ADD, "plus", _("Add points"))
        else:
            for label in range(min(len(experiment.data.classes), MAX_CLASSES)):
                name = _("Add points of the class “{name}”").format(name=frame.notation.class_name(label))
                drawn_as = label if experiment.positive is None else int(label == experiment.positive)
                tool = self._add_tool(Tool.ADD, "plus", name, label)
                tool.setIcon(marker_icon(drawn_as))
                if drawn_as == 0 and experiment.positive is not None and len(experiment.data.classes) > 2:
                    tool.setText(as_caption(frame.notation.class_name(label)[:3]))  # the rest all look alike
            self._add_tool(Tool.FLIP, "flip", _("Flip a point's class (or right-click it)"))
        self._add_tool(Tool.DELETE, "erase", _("Delete points"))
        self._snap = icon_button("grid", _("Snap to the grid"), lambda: toggle_snapping(self._session))
        self._snap.setCheckable(True)
        self._kit.addWidget(self._snap)

    def _add_tool(self, tool: Tool, picture: str, name: str, label: int = 0) -> QPushButton:
        control = self._tools[tool, label] = icon_button(picture, name, partial(self._take, tool, label))
        control.setCheckable(True)
        self._kit.addWidget(control)
        return control

    def _take(self, tool: Tool, label: int) -> None:
        self._session.point_at(tool=tool, label=label)
        self._show(self._session.frame)
