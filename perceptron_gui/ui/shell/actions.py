"""What the commands do that take more than one call. A dialog is imported when it is first opened."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget

from perceptron_gui.base.language import _
from perceptron_gui.session.notice import Notice
from perceptron_gui.ui.shell.base_window import BaseWindow
from perceptron_gui.ui.shell.command import MenuEntry
from perceptron_gui.ui.views.panels.name_finder import NameFinder
from perceptron_gui.ui.views.panels.view_table import (
    PLOT_ONLY,
    enlargeable,
    shows_points,
    stage_of,
    tabs_for,
)
from perceptron_gui.ui.widgets.theme import px

ROOM_FOR_EDITOR = 1120  # in a narrower window, the settings give way to it


def escape(window: BaseWindow) -> None:
    if window.workspace.stage.is_enlarged:
        window.workspace.stage.enlarge(False)
        return
    window.project(False)
    window.session.select()


def to_enlarge(window: BaseWindow) -> Iterable[MenuEntry]:
    frame, stage = window.session.frame, window.workspace.stage
    entries = dict.fromkeys([PLOT_ONLY, stage_of(frame)] if shows_points(frame) else [stage_of(frame)])
    return (
        (_(entry.title), partial(stage.enlarge, True, entry))
        for entry in (*entries, *map(enlargeable, tabs_for(frame)))
    )


def find_by_name(window: BaseWindow) -> None:
    window.project(False)
    window.guide.show_everything(True)
    window.session.view(tab="points")
    for finder in window.workspace.findChildren(NameFinder):
        finder.setFocus()
        finder.selectAll()


def open_editor(window: BaseWindow) -> None:
    from perceptron_gui.ui.lessons.editor import LessonEditor

    window.project(False)
    editors = [editor for editor in window.findChildren(LessonEditor) if editor.is_open]
    editor = editors[0] if editors else LessonEditor(window.session, window.guide, window.preferences, window)
    if window.shows_settings and window.width() < px(ROOM_FOR_EDITOR):
        window.toggle_settings()
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, editor)
    editor.show()
    window.resizeDocks([editor], [px(380)], Qt.Orientation.Horizontal)


def choose_appearance(window: BaseWindow, setting: str, value: str) -> None:
    """The lesson editor takes it on by opening again, with its draft."""
    window.appearance.choose(setting, value)
    if any(editor.close() for editor in window.findChildren(QDockWidget) if editor.isVisible()):
        open_editor(window)


def open_slide_dialog(window: BaseWindow) -> None:
    from perceptron_gui.ui.export.slide_dialog import SlideDialog

    window.exporter.main_picture()  # which says so if there is none
    SlideDialog(window.session, window.exporter, window.preferences, window).open()


def open_worksheet_dialog(window: BaseWindow) -> None:
    from perceptron_gui.ui.export.worksheet_dialog import WorksheetDialog

    WorksheetDialog(window.session, window.exporter, window).open()


def open_test_table(window: BaseWindow) -> None:
    from perceptron_gui.ui.shell.files.second_table import open_test_table

    open_test_table(window.session, window.preferences, window)


def answer_a_table(window: BaseWindow) -> None:
    from perceptron_gui.ui.shell.files.second_table import answer_a_table

    answer_a_table(window.session, window.preferences, window.exporter, window)


def open_glossary(window: BaseWindow) -> None:
    from perceptron_gui.ui.shell.glossary import Glossary

    glossary = window.findChild(Glossary) or Glossary(window)
    glossary.show()
    glossary.activateWindow()


def install_launcher(window: BaseWindow) -> None:
    from perceptron_gui.files.launcher import install_launcher

    install_launcher()
    window.session.notify(
        Notice(_("Perceptron Lab is now in your applications menu, and opens its own files."), "good")
    )
