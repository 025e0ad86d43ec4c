"""Text that has been typed but not entered counts for whatever is done next."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from perceptron_gui.base.language import _
from perceptron_gui.files.document import Slopes
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.learning.experiment import Order
from perceptron_gui.playback.player import Activity, Player
from perceptron_gui.session import edit_queue
from perceptron_gui.session.edits import restarting, setting_values
from perceptron_gui.ui.shell.files import saver
from perceptron_gui.ui.views.panels.practice import PracticePanel
from tests.ui.driver import LEFT

RATE = "Learning rate η"


@pytest.fixture(params=["small", "large"])
def path(request, lab, monkeypatch):
    """Of the open file. On large data an edit lands later."""
    path = lab.folder / "work.perceptron"
    lab.window.saver.save_to(path)
    lab.settle()
    if request.param == "large":
        monkeypatch.setattr(edit_queue, "WAIT_SECONDS", 0)
    return path


@pytest.fixture
def questions(monkeypatch):
    asked = []
    monkeypatch.setattr(
        saver,
        "ask_about_saving",
        lambda _window, name: asked.append(name) or QMessageBox.StandardButton.Cancel,
    )
    return asked


def type_rate(lab, text):
    lab.begin_typing(RATE, text)


def type_cell(lab, text):
    QTest.keyClicks(lab.open_cell(0, 0), text)


def save_from_the_menu(lab):
    bar, save = lab.window.menuBar(), lab.window.menus.actions["save"]
    QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(bar.actions()[0]).center())
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(save).center())
    lab.activate()  # offscreen, a menu leaves no window active
    lab.settle()


def save_by_key(lab):
    lab.press("Ctrl+S")


@pytest.mark.parametrize("save", [save_by_key, save_from_the_menu])
def test_a_save_has_the_typed_rate_and_cell(lab, path, save):
    type_rate(lab, "0.25")
    save(lab)
    assert open_document(path).experiment.rate == Fraction(1, 4)
    type_cell(lab, "7.5")
    save(lab)
    assert open_document(path).experiment.data.values[0, 0] == 7.5


def test_a_save_has_the_class_that_the_chooser_shows(lab, path):
    other = 1 - lab.session.experiment.data.labels[0]
    lab.open_cell(0, 2).setCurrentIndex(other)
    lab.press("Ctrl+S")
    assert open_document(path).experiment.data.labels[0] == other


@pytest.mark.parametrize("type_in", [type_rate, type_cell])
def test_closing_asks_about_typed_text(lab, path, questions, type_in):
    type_in(lab, "0.25")
    lab.window.close()
    lab.wait_until(lambda: questions, seconds=5)
    assert (questions, lab.window.isVisible()) == (["work"], True)


@pytest.mark.parametrize("type_in", [type_rate, type_cell])
@pytest.mark.parametrize("command", [save_by_key, save_from_the_menu, lambda lab: lab.window.close()])
def test_refused_text_stops_a_save_or_a_close_and_says_why(lab, path, type_in, command):
    path.unlink()
    type_in(lab, "abc")
    command(lab)
    lab.settle()
    assert ("abc" in lab.words(), path.exists(), lab.window.isVisible()) == (True, False, True)


def test_a_step_works_with_the_typed_cell(lab, path):
    type_cell(lab, "7.5")
    lab.trigger("step")
    assert (lab.session.experiment.data.values[0, 0], lab.frame.step.number) == (7.5, 1)


@pytest.mark.parametrize(
    "action",
    [
        lambda lab: lab.click("Step"),
        lambda lab: lab.choose("Model", lab.session.experiment.model),
        lambda lab: lab.press("F5"),
        lambda lab: lab.window.rebuild(),
    ],
    ids=["button", "choice", "projector", "rebuild"],
)
def test_controls_take_the_typed_text(lab, action):
    type_rate(lab, "0.25")
    action(lab)
    assert lab.session.experiment.rate == Fraction(1, 4)


def test_a_drop_takes_the_typed_text_first(lab, path):
    type_rate(lab, "0.25")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    lab.drop(content)
    lab.settle()
    lab.trigger("undo")
    assert lab.session.experiment.rate == Fraction(1, 4)


@pytest.mark.parametrize("command", [save_by_key, save_from_the_menu, lambda lab: lab.press("F1")])
def test_half_an_answer_is_not_marked(lab, path, command):
    lab.press("Ctrl+T")
    field = lab.window.findChild(PracticePanel).fields[0]
    QTest.keyClicks(field, "99")
    command(lab)
    assert (field.text(), field.property("tone") or "") == ("99", "")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert field.property("tone") == "warning"


@pytest.mark.parametrize(("code", "thousands"), [("en", "{},000"), ("de", "{}.000"), ("ru", "{}\u00a0000")])
def test_the_limit_and_go_to_read_thousands(lab, code, thousands):
    lab.pick("xor")
    lab.session.edit(restarting(order=Order.SHUFFLED))
    lab.trigger(f"language {code}")
    lab.click(_("Order, limit and test"))
    lab.type(_("Epoch limit"), thousands.format(20))
    lab.press("G")
    lab.type(_("Go to iteration"), thousands.format(12))
    assert (lab.session.experiment.epochs, lab.frame.step.number) == (20_000, 12_000)


@pytest.mark.parametrize(("code", "unclear", "clear"), [("en", "1,125", "1.125"), ("de", "1.125", "1,125")])
def test_a_rate_with_two_readings_is_asked_about_in_place(lab, code, unclear, clear):
    lab.trigger(f"language {code}")
    before = lab.session.document
    lab.type(_(RATE), unclear)
    assert (lab.session.document, lab.find(_(RATE)).text()) == (before, unclear)
    assert all(reading in lab.words() for reading in ("1125", clear))
    lab.type(_(RATE), clear)
    assert lab.session.experiment.rate == Fraction(9, 8)


def test_a_cell_with_two_readings_is_asked_about(lab):
    before = lab.session.experiment
    type_cell(lab, "1,250")
    lab.press("Return")
    assert (lab.session.experiment, "1250 or 1.25?" in lab.words()) == (before, True)


def test_a_fields_text_can_be_saved_as_it_is(lab, path):
    lab.session.view(slopes=Slopes(lab.begin_typing(RATE, "1.125").text()))
    lab.press("Ctrl+S")
    assert open_document(path).slopes.function == "1.125"


def test_a_typed_iteration_is_saved(lab, path):
    lab.press("Right", "Right", "G")
    QTest.keyClicks(QApplication.focusWidget(), "0")
    lab.press("Ctrl+S")
    assert open_document(path).position == lab.frame.position == 0


def test_a_replay_that_has_ended_counts_before_it_is_painted(lab):
    lab.press("Right", "Right")
    lab.session.edit(setting_values(epochs=77))
    while lab.player.activity is Activity.RESTORING:
        QApplication.processEvents()
        QApplication.sendPostedEvents(lab.player)
    assert lab.session.snapshot().position == 2


def test_a_pause_does_not_take_a_jump_back(lab):
    lab.press("Right", "Right")
    lab.session.seek(1)
    lab.session.move(Player.pause)
    lab.settle()
    assert lab.frame.position == 1
