"""Projector mode, themes, languages and the keyboard."""

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from perceptron_gui.cli import main
from perceptron_gui.files.document import Mode, Switches
from perceptron_gui.ui.export import exporter
from perceptron_gui.ui.shell.commands import MENUS
from perceptron_gui.ui.widgets import theme
from perceptron_gui.ui.widgets.theme import PALETTES, SMALL, colour, look, text_px, tint


def luminance(shade):
    parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(shade).getRgbF()[:3])
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


@pytest.mark.parametrize("name", PALETTES)
def test_text_contrast(name, monkeypatch):
    monkeypatch.setattr(look, "palette", PALETTES[name])
    grounds = [
        *map(colour, ("window", "paper", "accent_wash", "warning_wash", "good_wash")),
        *map(tint, range(6)),
    ]
    pairs = [
        (colour(text), ground) for text in ("ink", "muted", "accent", "warning", "good") for ground in grounds
    ]
    for text, ground in [*pairs, (colour("on_accent"), colour("accent"))]:
        darker, lighter = sorted((luminance(text), luminance(ground)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text.name(), ground.name())


def test_f5_projects_and_escape_leaves_with_the_run_where_it_was(lab):
    lab.press("Right", "F5")
    assert lab.window.isFullScreen()
    assert text_px(SMALL) >= lab.window.screen().size().height() / 32
    lab.press("PgDown")
    assert lab.working.lines[0] == "s = 1.6·4 + 0·2 − 3.9 = 2.5"
    lab.press("Esc")
    assert (lab.window.isFullScreen(), lab.frame.step.number, text_px(SMALL)) == (False, 2, SMALL)


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080), (3840, 2160)])
def test_no_projected_text_is_too_small(lab, monkeypatch, width, height):
    lab.window.appearance.project(height)
    lab.window.resize(width, height)
    lab.settle()
    sizes, font = [], theme._font
    monkeypatch.setattr(theme, "_font", lambda pixels, bold: sizes.append(pixels) or font(pixels, bold))
    lab.session.view(switches=Switches(frozenset({"vector"})))
    lab.press("Right")
    lab.window.grab()
    assert min(sizes) >= height / 32
    assert lab.window.size().toTuple() == (width, height)


def test_asking_the_class_gives_nothing_away(lab):
    lab.press("End", "Home", "A")
    assert (lab.pixel((5.7, 0.6)), lab.working.lines) == (colour("paper"), [])
    assert "wrong side" not in lab.words()
    assert "0 updates" in lab.words()
    assert lab.workspace.transport.timeline.update_marks() == []
    lab.press("PgDown")
    lab.finish_gliding()
    assert (lab.pixel((5.7, 0.6)), len(lab.working.lines)) == (tint(1), 6)


def test_language_theme_and_size_change_without_losing_the_work(lab):
    lab.drag((1, 4), (1, 5))
    lab.press("N")
    before = lab.session.document
    lab.trigger("language de")
    lab.trigger("theme dark")
    lab.press("Ctrl++")
    assert "1,6·x₁ + 0·x₂ − 3,9 = 0" in lab.words()
    assert lab.frame.explanation.phases[0].title == "Summe"
    assert (lab.session.document, look.palette, look.scale) == (before, PALETTES["dark"], 1.15)
    lab.press("Ctrl+Z")
    assert lab.session.experiment.data.values[2].tolist() == [1, 4]


@pytest.mark.parametrize("key", ["iris", "spiral", "roots", "gates"])
def test_every_control_has_a_name_and_is_reached_by_tab(lab, key):
    lab.pick(key)
    lab.session.view(
        switches=Switches(modes=frozenset({Mode.EDIT})),
        tab="points",
        stage="circuit" if key == "gates" else "network",
    )
    for fold in lab.workspace.settings.folds.values():
        if fold.isVisible() and fold.section is None:
            fold.toggle()
    lab.settle()
    kinds = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
    controls = {
        widget
        for widget in lab.workspace.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget, QScrollBar)
    }
    controls = {control for control in controls if control.metaObject().className() != "QTableCornerButton"}
    reached = set()
    for _press in range(3 * len(controls)):
        lab.tap("Tab")
        reached.add(QApplication.focusWidget())
    assert all(control.accessibleName() for control in controls)
    assert [control.accessibleName() for control in controls - reached] == []


def test_the_help_sheet_lists_every_key_and_no_key_is_taken_twice(lab):
    lab.press("F1")
    keyed = [item for menu in MENUS for item in menu.items if getattr(item, "keys", ())]
    assert all(command.text.rstrip("…") in lab.words() for command in keyed)
    keys = [key for command in keyed for key in command.keys]
    assert len(keys) == len(set(keys))


def test_worksheets_from_the_menu_and_the_command_line(lab, monkeypatch):
    monkeypatch.setattr(exporter, "ask_to_save", lambda *_: lab.folder / "class.pdf")
    lab.trigger("worksheets")
    lab.click("Save as…")
    assert main(["worksheet", str(lab.folder / "one.pdf"), "--source=animals", "--paper=letter"]) == 0
    pages = {path.name: path.read_bytes().count(b"/Type /Page\n") for path in lab.folder.glob("*.pdf")}
    assert pages == {"class.pdf": 30, "class-key.pdf": 1, "one.pdf": 1, "one-key.pdf": 1}
    assert b"/MediaBox [0 0 612" in (lab.folder / "one.pdf").read_bytes()
