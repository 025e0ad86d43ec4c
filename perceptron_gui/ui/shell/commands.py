"""The one table of commands. Menus, keys, buttons and the help sheet are all made from it."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from perceptron_gui.base.language import LANGUAGES, N_, current
from perceptron_gui.files.document import Mode
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session.edits import (
    deleting_point,
    drop_threshold,
    flipping_point,
    pin_run,
    reset,
    setting_values,
)
from perceptron_gui.session.frame import DETAILS, PROOF, Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.lessons.choosing import lesson_entries
from perceptron_gui.ui.lessons.clicker import backward, forward
from perceptron_gui.ui.settings.classes_dialog import ClassesDialog
from perceptron_gui.ui.shell import actions
from perceptron_gui.ui.shell.base_window import BaseWindow
from perceptron_gui.ui.shell.command import Command, Menu, mode_switch, overlay_switch
from perceptron_gui.ui.shell.help import show_about, show_keys, show_rule
from perceptron_gui.ui.views.panels.advice import open_pocket
from perceptron_gui.ui.views.panels.case import toggle_case
from perceptron_gui.ui.views.panels.note import edit_note
from perceptron_gui.ui.views.panels.practice import new_problem, toggle_practice
from perceptron_gui.ui.views.panels.view_table import (
    has_short_rows,
)
from perceptron_gui.ui.views.plots.overlay import Overlay
from perceptron_gui.ui.views.plots.overlays import OVERLAYS
from perceptron_gui.ui.views.point_edits import edit_selected, toggle_snapping
from perceptron_gui.ui.widgets.theme import PALETTES, look


def _moves(command: Callable[[Player], None]) -> Callable[[BaseWindow], None]:
    return lambda window: window.session.move(command)


def _can_advance(frame: Frame) -> bool:
    return _can_finish(frame) or frame.runs.can_go_on


def _can_finish(frame: Frame) -> bool:
    return frame.revealed is not None or frame.position < frame.runs.length or not frame.runs.halted


def _has_selection(frame: Frame) -> bool:
    return not frame.is_locked and frame.pointer.row is not None


def _setting(name: str, value: str, text: str, chosen: Callable[[BaseWindow], str]) -> Command:
    return Command(
        f"{name} {value}",
        text,
        lambda w: actions.choose_appearance(w, name, value),
        checked=lambda w: chosen(w) == value,
    )


def _has_plot(frame: Frame) -> bool:
    return frame.experiment.grid is None


def _has_overlay(overlay: Overlay, frame: Frame) -> bool:
    return (_has_plot(frame) or overlay.key == PROOF) and overlay.applies(frame)


_OVERLAYS = (
    *(overlay_switch(overlay.key, overlay.title, partial(_has_overlay, overlay)) for overlay in OVERLAYS),
    Command(
        "no-threshold",
        N_("No threshold"),
        lambda w: w.session.edit(
            setting_values(fixed_offset=False) if w.session.frame.has_no_threshold else drop_threshold
        ),
        checked=lambda w: w.session.frame.has_no_threshold,
        applies=lambda frame: frame.model.has_step_function,
    ),
)
OVERLAY_KEYS = [command.key for command in _OVERLAYS]

MENUS = (
    Menu(
        N_("&File"),
        (
            Command("open", N_("Open…"), lambda w: w.opener.ask_to_open(), ("Ctrl+O",)),
            Command("folder", N_("Open a folder of pictures…"), lambda w: w.opener.ask_for_folder()),
            Menu(
                N_("Open recent"),
                entries=lambda w: ((p.name, partial(w.opener.open_file, p)) for p in w.preferences.recent),
            ),
            Menu(
                N_("Set aside"),
                (None, Command("forget", N_("Delete all of these…"), lambda w: w.recovery.ask_to_delete())),
                entries=lambda w: w.recovery.entries(),
            ),
            Command("paste", N_("Paste a table"), lambda w: w.opener.paste(), ("Ctrl+V",)),
            Command(
                "test-file",
                N_("Open a test table…"),
                actions.open_test_table,
                applies=lambda frame: not frame.is_locked,
            ),
            Command(
                "answers",
                N_("Answer a table of new cases…"),
                actions.answer_a_table,
                applies=lambda frame: not frame.is_locked,
            ),
            None,
            Command("save", N_("Save"), lambda w: w.saver.save(), ("Ctrl+S",)),
            Command("save-as", N_("Save as…"), lambda w: w.saver.save_as(), ("Ctrl+Shift+S",)),
            None,
            Command("figure", N_("Figure for slides…"), actions.open_slide_dialog, ("Ctrl+E",)),
            Command(
                "animation", N_("Save the run as an animation…"), lambda w: w.exporter.ask_for_animation()
            ),
            Command(
                "iterations",
                N_("Save the table of iterations…"),
                lambda w: w.exporter.ask_for_iterations(),
                applies=has_short_rows,
            ),
            Command(
                "predictions",
                N_("Save the points with their predictions…"),
                lambda w: w.exporter.ask_for_points(),
            ),
            None,
            Command("quit", N_("Quit"), lambda w: w.close(), ("Ctrl+Q",)),
        ),
    ),
    Menu(
        N_("&Edit"),
        (
            Command("undo", N_("Undo"), lambda w: w.session.retrace(-1), ("Ctrl+Z",)),
            Command("redo", N_("Redo"), lambda w: w.session.retrace(1), ("Ctrl+Shift+Z", "Ctrl+Y")),
            None,
            mode_switch(
                Mode.EDIT, N_("Edit points"), applies=lambda frame: _has_plot(frame) and not frame.is_locked
            ),
            Command(
                "snap",
                N_("Snap to the grid"),
                lambda w: toggle_snapping(w.session),
                checked=lambda w: w.session.frame.document.switches.snaps,
                applies=_has_plot,
            ),
            Command(
                "flip",
                N_("Flip the point's class"),
                lambda w: edit_selected(w.session, flipping_point),
                ("C",),
                _has_selection,
            ),
            Command(
                "delete",
                N_("Delete the point"),
                lambda w: edit_selected(w.session, deleting_point),
                ("Del", "Backspace"),
                _has_selection,
            ),
            Command(
                "find",
                N_("Find a point by name"),
                actions.find_by_name,
                ("Ctrl+F",),
                applies=lambda frame: _has_plot(frame) and bool(frame.experiment.data.names),
            ),
            Command(
                "classes",
                N_("Keep some classes…"),
                lambda w: ClassesDialog(w.session, w).open(),
                applies=lambda frame: frame.experiment.classifies and len(frame.experiment.data.classes) > 2,
            ),
            Command("empty", N_("Start from an empty sheet"), lambda w: w.opener.pick("empty"), ("Ctrl+N",)),
            None,
            Command(
                "copy",
                N_("Copy the picture"),
                lambda w: w.exporter.copy_main_picture(),
                ("Ctrl+C",),
            ),
            Command("note", N_("Note…"), lambda w: edit_note(w.session, w)),
        ),
    ),
    Menu(
        N_("&Train"),
        (
            Command("step", N_("Step"), lambda w: w.session.step(), ("Right",), _can_advance, advances=True),
            Command("back", N_("Back"), lambda w: w.session.back(), ("Left",), advances=True),
            Command(
                "forward",
                N_("Do the next thing"),
                lambda w: forward(w.guide, w.session),
                ("PgDown",),
                projector_keys=("Right", "Down"),
            ),
            Command(
                "backward",
                N_("Take the last thing back"),
                lambda w: backward(w.guide, w.session),
                ("PgUp",),
                projector_keys=("Left", "Up"),
            ),
            Command(
                "run",
                N_("Run"),
                lambda w: w.session.run_or_pause(),
                ("Space",),
                lambda frame: frame.activity is not Activity.IDLE or _can_advance(frame),
                advances=True,
            ),
            Command("reset", N_("Reset"), lambda w: w.session.edit(reset), ("Home",)),
            None,
            Command(
                "mistake",
                N_("Next mistake"),
                _moves(Player.next_mistake),
                ("N",),
                lambda frame: frame.model.learns_from_mistakes and _can_advance(frame),
                advances=True,
            ),
            Command(
                "epoch", N_("Next epoch"), _moves(Player.next_epoch), ("E",), _can_advance, advances=True
            ),
            Command("finish", N_("Finish"), _moves(Player.finish), ("End",), _can_finish, advances=True),
            Command(
                "go-to",
                N_("Go to iteration…"),
                lambda w: w.workspace.transport.ask_for_iteration(),
                ("G",),
                advances=True,
            ),
            Command(
                "pin",
                N_("Pin this run, to compare"),
                lambda w: w.session.edit(pin_run),
                ("K",),
                applies=lambda frame: _has_plot(frame) and not frame.is_locked,
            ),
            Command(
                "pocket",
                N_("Best weights so far"),
                lambda w: open_pocket(w.session),
                enabled=lambda frame: frame.length > 0,
                applies=lambda frame: frame.model.learns_from_mistakes,
            ),
            None,
            Command(
                Mode.CASE,
                N_("Try a new case"),
                lambda w: toggle_case(w.session),
                ("T",),
                checked=lambda w: w.session.frame.is_trying_a_case,
            ),
            mode_switch(Mode.PHASES, N_("Step one phase at a time"), "P"),
            mode_switch(Mode.ASK, N_("Ask the class"), "A", run=Session.ask_the_class),
        ),
    ),
    Menu(
        N_("&View"),
        (
            Command(
                "projector",
                N_("Projector mode"),
                lambda w: w.project(not look.is_projected),
                ("F5", "Shift+F5", "Ctrl+Shift+F"),
            ),
            Command("escape", N_("Leave projector mode"), actions.escape, ("Esc",)),
            Command("blank", N_("Blank the screen"), lambda w: w.blank(), projector_keys=("B", ".")),
            Command(
                "settings",
                N_("Show the settings"),
                lambda w: w.toggle_settings(),
                ("F9",),
                checked=lambda w: w.shows_settings,
            ),
            Menu(
                N_("Theme"),
                tuple(
                    _setting("theme", key, palette.name, lambda w: w.appearance.theme)
                    for key, palette in PALETTES.items()
                ),
            ),
            Menu(
                N_("Language"),
                tuple(
                    _setting("language", code, name, lambda w: current.code)
                    for code, name in LANGUAGES.items()
                ),
            ),
            Command(
                "larger", N_("Everything larger"), lambda w: w.appearance.resize(1), ("Ctrl++", "Ctrl+=")
            ),
            Command("smaller", N_("Everything smaller"), lambda w: w.appearance.resize(-1), ("Ctrl+-",)),
            Command("usual-size", N_("Usual size"), lambda w: w.appearance.resize(0), ("Ctrl+0",)),
            None,
            Command(
                "enlarge",
                N_("Enlarge the picture"),
                lambda w: w.workspace.stage.enlarge(not w.workspace.stage.is_enlarged),
                ("Z",),
            ),
            Menu(N_("Enlarge one picture"), entries=actions.to_enlarge),
            Command("fit", N_("Fit the view"), lambda w: w.workspace.stage.fit(), ("F",), applies=_has_plot),
            Command(
                "zoom-in", N_("Zoom in"), lambda w: w.workspace.stage.zoom(1.25), ("+",), applies=_has_plot
            ),
            Command(
                "zoom-out", N_("Zoom out"), lambda w: w.workspace.stage.zoom(0.8), ("-",), applies=_has_plot
            ),
            None,
            *_OVERLAYS,
            overlay_switch(DETAILS, N_("Details"), lambda frame: not _has_plot(frame)),
            Command(
                "verdict",
                N_("Say whether a line exists"),
                lambda w: w.session.switch(
                    partial(replace, tells_verdict=not w.session.document.switches.tells_verdict)
                ),
                checked=lambda w: w.session.frame.document.switches.tells_verdict,
                applies=_has_plot,
            ),
        ),
    ),
    Menu(
        N_("&Lessons"),
        (
            None,
            Command("gallery", N_("All lessons…"), lambda w: w.homework.open_gallery(), ("Ctrl+L",)),
            Command(
                "hand-in",
                N_("Hand in…"),
                lambda w: w.homework.hand_in(),
                enabled=lambda frame: frame.bookmark is not None,
            ),
            None,
            mode_switch(Mode.PRACTICE, N_("Practise by hand"), "Ctrl+T", run=toggle_practice),
            Command("problem", N_("New problem"), lambda w: new_problem(w.session)),
            Command("worksheets", N_("Worksheets…"), actions.open_worksheet_dialog),
            None,
            Command("editor", N_("Make a lesson…"), actions.open_editor),
            Command("marks", N_("Mark a folder of hand-ins…"), lambda w: w.homework.ask_for_folder()),
        ),
        lambda w: lesson_entries(w.guide, w.session, w.preferences),
    ),
    Menu(
        N_("&Help"),
        (
            Command(
                "keys",
                N_("Keys"),
                lambda w: show_keys(w, [action for action in w.actions() if action.shortcuts()]),
                ("F1",),
            ),
            Command("glossary", N_("Glossary"), actions.open_glossary, ("Shift+F1",)),
            Command("rule", N_("Show the rule's code"), lambda w: show_rule(w, w.session.frame.model)),
            Command(
                "launcher",
                N_("Add to the applications menu"),
                actions.install_launcher,
                applies=lambda frame: sys.platform == "linux",
            ),
            Command("about", N_("About Perceptron Lab"), show_about),
        ),
    ),
)
