"""The launcher is read back by GLib, as GNOME, Xfce and Cinnamon would read it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from perceptron_gui.base.problem import Problem
from perceptron_gui.files.launcher import install_launcher

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="launcher entries are for Linux")

ECHO = "import json, sys; print(json.dumps(sys.argv))"
FOLDERS = ["plain", "Třída 7 学校", "100% %f", 'it\'s "a" $HOME `x` \\n {y}=z', "two\nlines"]


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {' and '.join(tools)}")


def gio(*arguments):
    """What it, and any program that it starts, has printed."""
    environment = os.environ | {"LC_ALL": "C.UTF-8", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    return subprocess.check_output(["gio", *arguments], env=environment, encoding="utf-8")


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data"


@needs("gio")
@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.parametrize("bundled", [True, False], ids=["bundle", "script"])
def test_the_entry_starts_this_program_with_the_file(tmp_path, monkeypatch, folder, bundled):
    program = tmp_path / folder / "program"
    program.parent.mkdir()
    if bundled:
        program.write_text(f'#!/bin/sh\necho \'{ECHO}\' | "{sys.executable}" - "$@"')
        program.chmod(0o755)
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "executable", str(program))
    else:
        program.write_text(ECHO)
        monkeypatch.setattr(sys.modules["__main__"], "__file__", str(program), raising=False)
    file = tmp_path / "мой опыт.perceptron"

    assert json.loads(gio("launch", install_launcher(), file))[1:] == [str(file)]


@needs("gio", "update-mime-database", "update-desktop-database")
@pytest.mark.parametrize("ending", ["perceptron", "perceptron-lesson"])
def test_our_files_open_with_it(tmp_path, ending):
    file = tmp_path / f"mine.{ending}"
    file.write_text("{}")
    install_launcher()
    assert f"application/x-{ending}\n" in gio("info", "-a", "standard::content-type", file)
    assert "perceptron-lab.desktop" in gio("mime", f"application/x-{ending}")


def test_it_needs_no_tools_and_can_be_repeated(data_home, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert install_launcher() == install_launcher()
    assert {str(file.relative_to(data_home)) for file in data_home.rglob("*") if file.is_file()} == {
        "applications/perceptron-lab.desktop",
        "icons/hicolor/scalable/apps/perceptron-lab.svg",
        "mime/packages/perceptron-lab.xml",
    }


@pytest.mark.parametrize("setting", ["", "relative"])
def test_an_unusable_data_home_means_the_usual_one(tmp_path, monkeypatch, setting):
    monkeypatch.setenv("XDG_DATA_HOME", setting)
    assert install_launcher().parent == tmp_path / ".local/share/applications"


def test_a_folder_that_cannot_be_made_is_a_problem(data_home):
    data_home.write_text("a file is in the way")
    with pytest.raises(Problem, match="could not be written"):
        install_launcher()


def test_a_path_that_is_not_unicode_is_a_problem(data_home, monkeypatch):
    monkeypatch.setattr(sys, "executable", os.fsdecode(b"/caf\xe9/python"))
    with pytest.raises(Problem, match="plainer name"):
        install_launcher()
    assert not data_home.exists()
