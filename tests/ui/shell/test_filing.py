"""Tables in, work saved, and nothing lost."""

import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication, QMessageBox

from perceptron_gui.files.document import Document
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.session.edits import opening
from perceptron_gui.ui.export import exporter as exporter_module
from perceptron_gui.ui.settings.features import FeaturesSection
from perceptron_gui.ui.shell.crash_handler import CrashHandler
from perceptron_gui.ui.shell.files import saver
from tests.ui.driver import Driver

CLEAN = (
    "tooth,eye,dangerous\n2.5,1.25,1\n0.5,3.5,0\n4.75,1.5,1\n-0.25,4.25,0\n"
    "3.5,2.75,1\n1.25,3.25,0\n2.25,2.5,0\n3,0.5,1\n"
)


def open_table(lab, text, encoding="utf-8"):
    path = lab.folder / "table.csv"
    path.write_text(text, encoding=encoding)
    lab.window.opener.open_file(path)
    lab.settle()


def accept(lab):
    lab.click("Open")
    lab.activate()


def test_a_clean_table_is_previewed_opened_and_learned(lab):
    open_table(lab, CLEAN)
    assert "8 points will be opened." in lab.words()
    accept(lab)
    lab.press("End")
    assert lab.frame.weights == (4.75, -4.5, 0)
    assert lab.window.preferences.recent == [lab.folder / "table.csv"]


def test_the_preview_changes_target_inputs_class_and_encoding(lab):
    open_table(lab, "größe;colour;price;kind\n1,5;red;10;a\n2;blue;;b\n3;red;30;b\n4;blue;35;a\n", "cp1252")
    assert "line 3" in lab.words()
    lab.choose("Encoding", "cp1251")
    assert "größe" not in lab.window.opener.preview.inputs
    lab.choose("Encoding", "cp1252")
    lab.choose("Class that fires", "a")
    assert lab.window.opener.preview.reading.positive == 0
    lab.choose("Target column", "price")
    lab.choose("The target holds", True)
    lab.click("colour")
    accept(lab)
    experiment = lab.session.experiment
    assert experiment.data.columns == ("größe", "colour (blue = 0, red = 1)", "price")
    assert experiment.model == "linear"
    assert "line 3" in lab.words()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x,y,t\n", "no rows"), ("x,t\n1,1\n2,1\n", "class"), ("x,t\n1,0\nfuor,1\n3,1\n", "fuor")],
)
def test_a_bad_table_names_the_cause_and_loses_nothing(lab, text, cause):
    lab.press("E")
    before = lab.session.document
    open_table(lab, text)
    assert cause in lab.words()
    assert lab.session.document == before


def test_paste_and_drop(lab):
    QApplication.clipboard().setText("a<b & c\t=1+1\tt\n1\t2\tno\n2\t1\tyes\n")
    lab.press("Ctrl+V")
    accept(lab)
    assert lab.plot.across.title == "a<b & c  (x₁)"
    assert lab.window.isWindowModified()
    (lab.folder / "dropped.csv").write_text(CLEAN)
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(lab.folder / "dropped.csv")])
    lab.drop(content)
    lab.settle()
    accept(lab)
    assert lab.session.experiment.data.name == "dropped"


def test_reading_shows_progress_and_can_be_cancelled(lab):
    before, ended = lab.session.document, threading.Event()

    def endless(progress):
        try:
            while True:
                progress(0.5)
        finally:
            ended.set()

    lab.session.work("Reading…", endless, print)
    lab.wait_until(lambda: "Reading…" in lab.words())
    lab.click("Cancel")
    assert ended.wait(10)
    assert lab.session.document == before


def test_saving_marks_and_reopening(lab):
    assert lab.window.windowTitle() == "Perceptron Lab"
    lab.drag((1, 4), (1, 5))
    lab.trigger("vector")
    lab.press("N", "N")
    assert lab.window.isWindowModified()
    path, words = lab.folder / "mine.perceptron", lab.words()
    lab.window.saver.save_to(path)
    lab.settle()
    assert (lab.window.isWindowModified(), lab.window.windowTitle()[:4]) == (False, "mine")
    lab.pick("or")
    lab.trigger("vector")
    lab.window.opener.open_file(path)
    lab.settle()
    assert sorted(lab.words().splitlines()) == sorted(words.splitlines())
    lab.type("Learning rate η", "2")
    lab.press("Ctrl+S")
    assert open_document(path).experiment.rate == 2


def test_a_failed_save_and_a_damaged_file_leave_the_work_open(lab):
    lab.drag((1, 4), (1, 5))
    before = lab.session.document
    lab.window.saver.save_to(lab.folder / "no such folder" / "a.perceptron")
    lab.settle()
    assert "could not be written" in lab.words()
    (lab.folder / "b.perceptron").write_text('{"format": "perceptron-lab experiment", "version": 1, "exper')
    lab.window.opener.open_file(lab.folder / "b.perceptron")
    lab.settle()
    assert "damaged" in lab.words()
    assert (lab.session.document, lab.window.isWindowModified()) == (before, True)


@pytest.mark.parametrize("answer", ["Cancel", "Discard", "Save"])
def test_closing_asks_about_unsaved_work(lab, monkeypatch, answer):
    path = lab.folder / "a.perceptron"
    monkeypatch.setattr(saver, "ask_about_saving", lambda *_: QMessageBox.StandardButton[answer])
    monkeypatch.setattr(saver, "ask_to_save", lambda *_: path)
    lab.drag((1, 4), (1, 5))
    lab.window.close()
    lab.wait_until(lambda: not lab.session.saves.background.busy)
    assert (lab.window.isVisible(), path.exists()) == (answer == "Cancel", answer == "Save")


def test_drawn_points_outlive_another_data_set_and_the_window(lab):
    lab.press("Ctrl+N")
    lab.click_at((2, 3))
    lab.pick("or")
    assert lab.window.close()
    later = Driver(lab.folder)
    ((name, path),) = later.window.recovery.set_aside()
    later.window.recovery.restore(path)
    later.settle()
    points = later.session.experiment.data.values.tolist()
    later.dispose()
    assert (name[:11], points) == ("Empty sheet", [[2, 3]])


WORKER = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from tests.ui.driver import Driver
application = QApplication([])
lab = Driver(pathlib.Path(sys.argv[1]))
lab.drag((1, 4), (1, 5))
lab.wait_for_safety_copy()
print("edited", flush=True)
sys.stdin.read()
"""


def test_after_a_kill_the_work_is_offered_back_and_a_living_window_keeps_its_own(lab, pytestconfig):
    command = [sys.executable, "-c", WORKER, lab.folder]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=pytestconfig.rootpath) as other:
        assert other.stdout.readline().strip() == b"edited"
        lab.drag((2, 2), (2, 3))
        lab.wait_for_safety_copy()
        lab.window.recovery.offer_recovery()
        assert lab.session.notice is None
        assert len(list(lab.folder.glob("recovery/*.perceptron"))) == 2
        other.kill()
    lab.window.recovery.offer_recovery()
    lab.settle()
    lab.click("Restore it")
    assert lab.session.experiment.data.values[[2, 6]].tolist() == [[1, 5], [2, 2]]


def test_exports_from_the_window(lab):
    lab.press("End", "Left")
    before, exporter = lab.session.document, lab.window.exporter
    for index, picture in enumerate(exporter.pictures()):
        exporter.picture(picture, lab.folder / f"{index}.svg")
        lab.settle()
        assert "<text" in (lab.folder / f"{index}.svg").read_text(encoding="utf-8")
    for write, name in (
        (exporter.animation, "a.gif"),
        (exporter.iterations, "a.md"),
        (exporter.points, "a.csv"),
    ):
        write(lab.folder / name)
        lab.settle()
        assert f"Saved as {lab.folder / name}" in lab.words()
    with Image.open(lab.folder / "a.gif") as image:
        assert image.n_frames == 8
    lab.press("Ctrl+C")
    assert QApplication.clipboard().image().width() > 1000
    QApplication.clipboard().clear()
    assert lab.session.document == before


def test_an_unexpected_exception_is_logged_and_the_work_survives(lab):
    lab.press("E")
    before, mishaps = lab.session.document, CrashHandler(lab.session, lab.folder)
    mishaps.report(KeyError, KeyError("surprise"), None)
    lab.settle()
    assert "Your work is still here" in lab.words()
    assert "surprise" in mishaps.log_file.read_text(encoding="utf-8")
    assert lab.session.document == before


def test_an_exception_in_a_view_that_is_being_shown_does_not_end_the_program(lab, qtbot, monkeypatch):
    monkeypatch.setattr(FeaturesSection, "mirror", lambda *_: 1 / 0)
    with qtbot.capture_exceptions() as caught:
        lab.click("Features")
    lab.press("Right")
    assert ([kind for kind, *_ in caught], lab.frame.step.number) == ([ZeroDivisionError], 1)


def test_other_work_does_not_cancel_an_export(lab):
    lab.press("End")
    lab.window.exporter.animation(lab.folder / "a.gif")
    lab.window.exporter.points(lab.folder / "a.csv")
    assert "still being written" in lab.session.notice.text
    lab.settle()
    assert (lab.folder / "a.gif").exists()


def test_an_export_never_suggests_the_name_of_the_table_itself(lab, monkeypatch):
    names = []
    monkeypatch.setattr(exporter_module, "ask_to_save", lambda *arguments: names.append(arguments[3]))
    lab.trigger("iterations")
    lab.trigger("predictions")
    assert names == ["Animals-iterations", "Animals-predictions"]


def test_work_is_set_aside_again_after_all_was_deleted_whatever_its_name(lab):
    experiment = lab.session.experiment
    lab.session.edit(
        opening(Document((replace(experiment, data=replace(experiment.data, name="🦊/" * 40, builtin="")),)))
    )
    for _round in range(2):
        lab.pick("or")
        lab.wait_for_safety_copy()
        assert len(list(lab.folder.glob("set aside/*"))) == 1
        lab.window.recovery.delete_set_aside()
        lab.press("Ctrl+Z")


def test_an_older_state_of_a_file_that_was_saved_again_counts_as_unsaved(lab):
    path = lab.folder / "a.perceptron"
    lab.window.saver.save_to(path)
    lab.settle()
    lab.window.opener.open_file(path)
    lab.settle()
    lab.drag((1, 4), (1, 5))
    lab.press("Ctrl+S", "Ctrl+Z", "Ctrl+Z")
    assert lab.window.isWindowModified()


def test_a_refused_encoding_leaves_nothing_to_open(lab):
    open_table(lab, "größe;t\n1;0\n2;1\n", "cp1252")
    lab.choose("Encoding", "utf-8")
    assert not lab.find("Open").isEnabled()
    assert not lab.find("größe").isEnabled()
