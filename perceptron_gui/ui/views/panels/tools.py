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
from perceptron_gui.ui.views.panels.view_table import SUMS
from perceptron_gui.ui.views.point_edits import toggle_snapping
from perceptron_gui.ui.widgets.controls import STRETCH, DropDown, button, empty, icon_button, row, set_icon
from perceptron_gui.ui.widgets.markers import marker_icon
from perceptron_gui.ui.widgets.text import as_caption, as_tooltip
from perceptron_gui.ui.widgets.theme import px

ROOM_FOR_CAPTIONS = 620


class Tools(QWidget):
    def __init__(
        self,
        session: Session,
        stages: Sequence[ViewEntry],
        overlays: QMenu,
        fit: Callable[[], None],
        enlarge: Callable[[], None],
    ) -> None:
        super().__init__()
        self._session, self._stages = session, stages
        self._edit = button(_("Edit points"), self._toggle_editing, "quiet", "pencil")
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
        self._enlarge, self._is_covered = icon_button("enlarge", _("Enlarge the picture"), enlarge), False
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
            self._enlarge,
            gap=2,
        )
        layout.setStretchFactor(self.stage, 100)
        self.setLayout(layout)
        follow(
            session,
            self,
            self._show,
            lambda frame: (
                frame.experiment,
                frame.looks,
                frame.pointer,
                frame.is_trying_a_case,
                frame.bookmark,
            ),
        )

    def _toggle_editing(self) -> None:
        """Points are edited in their own plot."""
        if self._session.document.stage == SUMS.key:
            self._session.view(stage="")
        self._session.toggle_mode(Mode.EDIT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._case.setText(" " + _("New case") if self.width() > px(ROOM_FOR_CAPTIONS) else "")

    def show_enlarged(self, is_enlarged: bool, is_covered: bool) -> None:
        """While another picture covers the stage's own, only the way back is offered."""
        name = _("Back to the usual size") if is_enlarged else _("Enlarge the picture")
        if (name, is_covered) != (self._enlarge.accessibleName(), self._is_covered):
            self._is_covered = is_covered
            set_icon(self._enlarge, "shrink" if is_enlarged else "enlarge")
            self._enlarge.setText(as_caption(f" {name}") if is_enlarged else "")
            self._enlarge.setAccessibleName(name)
            self._enlarge.setToolTip(as_tooltip(name))
            self._show(self._session.frame)

    def _show(self, frame: Frame) -> None:
        entry = chosen_view(self._stages, frame.document.stage, frame)
        self.stage.offer((each.key, _(each.title)) for each in self._stages if each.applies(frame))
        self.stage.select(entry.key)
        has_points = not self._is_covered and (entry is SUMS or not entry.alone)
        self._show_menu.setVisible(has_points)
        self.stage.setVisible(not self._is_covered)
        self._fit.setVisible(not frame.experiment.grid and entry is not SUMS)
        self._enlarge.setVisible(entry.is_of_the_run or frame.bookmark is not None)
        for control, is_on in ((self._draw, frame.is_trying_a_case), (self._details, frame.shows(DETAILS))):
            control.setVisible(frame.experiment.grid is not None)
            control.setChecked(is_on)
        self._edit.setVisible(not frame.is_locked and has_points)
        is_editing = frame.is_editing and has_points
        self._edit.setChecked(is_editing)
        self._edit.setText("" if is_editing else " " + _("Edit points"))
        self._case.setVisible(has_points and not is_editing)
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
        self._add_tool(Tool.POINT, "move", _("Select, drag, or try a spot"))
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
