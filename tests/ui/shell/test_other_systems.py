"""What macOS and other keyboards need, as far as it shows on any system."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.ui.shell import menus
from tests.ui.driver import PLAIN

RATE = "Learning rate η"


def press_russian(lab, letter):
    press = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), PLAIN, letter)
    QApplication.sendEvent(QApplication.focusWidget(), press)
    lab.settle()


@pytest.mark.parametrize(("russian", "latin"), [("т", "N"), ("у", "E"), ("ф", "A"), ("з", "P")])
def test_a_letter_key_works_under_a_russian_layout(lab, russian, latin):
    start = lab.session.document
    lab.press(latin)
    expected = (lab.frame.step.number, lab.session.document.switches)
    assert expected != (0, start.switches)
    lab.session.view(switches=start.switches)
    lab.press("Home")
    press_russian(lab, russian)
    assert (lab.frame.step.number, lab.session.document.switches) == expected


def test_a_russian_letter_in_a_field_is_text(lab):
    field = lab.begin_typing(RATE, "1")
    press_russian(lab, "т")
    assert (field.text(), lab.frame.step.number) == ("1т", 0)


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr(menus, "ON_MAC", True)
    return request.getfixturevalue("lab")


def with_key(lab, key):
    [action] = [action for action in lab.window.actions() if action.shortcut().toString() == key]
    return action


@pytest.mark.parametrize("code", ["en", "de", "ru"])
def test_the_macs_editing_keys_belong_to_items_that_qt_gives_editing_roles(mac, code):
    mac.trigger(f"language {code}")
    for name, letter in {"Cut": "X", "Copy": "C", "Paste": "V", "Select All": "A"}.items():
        action = with_key(mac, f"Ctrl+{letter}")
        assert action in mac.window.menuBar().actions()[1].menu().actions()
        assert action.menuRole() is QAction.MenuRole.TextHeuristicRole
        assert action.text() == QCoreApplication.translate("QCocoaMenuItem", name)


def test_the_macs_copy_takes_a_fields_text_or_else_the_picture(mac):
    QApplication.clipboard().clear()
    mac.press("Ctrl+C")
    assert not QApplication.clipboard().image().isNull()
    mac.begin_typing(RATE, "0.25")
    with_key(mac, "Ctrl+A").trigger()
    with_key(mac, "Ctrl+C").trigger()
    assert QApplication.clipboard().text() == "0.25"


SHOW_ARGUMENTS = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from perceptron_gui.app import main
run = QApplication.exec
def show_and_quit(application):
    print(len(application.arguments()))
    QTimer.singleShot(0, application.quit)
    return run()
QApplication.exec = show_and_quit
raise SystemExit(main())
"""


@pytest.mark.parametrize("source", ["xor", "Größe.csv", "not-utf-8-\udcff.csv"], ids=ascii)
def test_qt_is_given_the_arguments_so_that_macos_does_not_open_them_twice(source, tmp_path):
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"), str(tmp_path))
    done = subprocess.run(
        [sys.executable, "-c", SHOW_ARGUMENTS, source], env=os.environ | home, capture_output=True, timeout=60
    )
    assert (done.returncode, done.stdout.strip()) == (0, b"2")


@pytest.mark.parametrize(
    ("system", "row"), [("en_US", "7.5,"), ("de_DE", "7,5;"), ("de_CH", "7.5;"), ("de_LI", "7.5;")]
)
def test_csv_is_written_as_the_systems_spreadsheet_reads_it(lab, monkeypatch, system, row):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    lab.open_cell(0, 0).setText("7.5")
    lab.press("Return")
    lab.window.exporter.points(lab.folder / "points.csv")
    lab.settle()
    assert (lab.folder / "points.csv").read_text(encoding="utf-8").splitlines()[1].startswith(row)
