from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QEvent, QMimeData, QPointF, QUrl
from PySide6.QtGui import QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QPlainTextEdit

from perceptron_gui.analysis.response import Response
from perceptron_gui.cli import main
from perceptron_gui.files.experiment_file import open_document
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.ui.settings.model import models_for
from perceptron_gui.ui.views.panels.view_table import STAGES, TABS
from perceptron_gui.ui.views.pixels.marks import Bar, Sign
from perceptron_gui.ui.widgets.theme import blend
from tests.handwriting import picture_of, write_folder
from tests.ui.driver import LEFT, PLAIN
from tests.ui.picture_driver import board_of, draw, words_on


def shown(board):
    return [tile.values.tolist() for tile in board.tiles]


def drop(lab, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    lab.drop(content)
    lab.settle()
    lab.settle()


def answer_on(board):
    subject = board.subject
    return "" if subject.answer is None else subject.frame.notation.answers[subject.answer]


def test_one_neuron_shows_its_sum_and_its_update(lab):
    lab.pick("crosses")
    lab.press("Right", "Right", "Right")
    board, cross, ring = board_of(lab), [1, 0, 1, 0, 1, 0, 1, 0, 0], [-1, -1, -1, -1, 0, -1, -1, -1, -1]
    after = [0, -1, 0, -1, 1, -1, 0, -1, -1]
    assert shown(board) == [cross, ring, [-1, 0, -1, 0, 0, 0, -1, 0, 0], ring, after, cross]
    assert {"Products + bias: s = −3 − 1 = −4", "ring", "wrong: it is cross", "+"} <= {*words_on(board)}
    picture, tile = board.grab().toImage(), board.tiles[4]
    for pixel, role in ((4, 1), (1, 0)):
        corner = (tile.cell_of(pixel).topLeft() + QPointF(6, 6)) * picture.devicePixelRatio()
        assert picture.pixelColor(corner.toPoint()) == blend(role, 11 / 32)


def test_asking_the_class_gives_nothing_away(lab):
    lab.pick("crosses")
    lab.press("Right", "A")
    board = board_of(lab)
    assert len(board.tiles) == 3
    assert not {"ring", "cross", "right", "−"} & {*words_on(board)}
    lab.press("Right")
    assert {"cross", "wrong: it is ring", "−"} <= {*words_on(board)}


def test_a_mistake_goes_to_two_cards(lab):
    lab.pick("letters")
    lab.press("Right")
    board = board_of(lab)
    cards = [tile for tile in board.tiles[3:] if tile.scale]
    picture = lab.frame.experiment.data.values[0]
    assert [card.values.tolist() for card in cards] == [(sign * picture).tolist() for sign in (-1, 0, 0, 1)]
    assert [mark.text for mark in board.marks if isinstance(mark, Sign)] == ["−", "+"]
    assert sum(isinstance(mark, Bar) for mark in board.marks) == 4


def test_a_pixel_that_is_pointed_at_shows_its_term(lab):
    lab.pick("letters")
    lab.click("Details")
    lab.press("Right", "Right")
    board = board_of(lab)
    QTest.mouseMove(board, board.tiles[0].cell_of(22).center().toPoint())
    assert lab.frame.pointer.quantity == ("input", 22)
    assert any(text.endswith("x₂₃ = 1·1 = 1") for text in words_on(board))
    assert "s₄ = … + 1·1 + … + 1 = 3" in lab.working.lines
    assert any(each.text.places_of(lab.frame.pointer.quantity) for each in lab.working.page.placed)
    QApplication.sendEvent(board, QEvent(QEvent.Type.Leave))
    assert lab.frame.pointer.quantity is None


def test_the_bars_have_their_verdict_and_a_proof_in_pictures(lab):
    lab.pick("bars")
    assert "No weights of a perceptron get every training picture right." in lab.words()
    lab.click("Show why")
    pictures = shown(board_of(lab))
    assert len(pictures) == 8
    assert pictures[3] == pictures[7] == pytest.approx([1 / 3] * 9)


def test_drawn_digits_are_read_and_shifting_defeats_a_template(lab):
    lab.pick("digits")
    lab.press("End", "T")
    board, answers = board_of(lab), []
    for digit, seed in product(range(10), range(2)):
        lab.click("Clear")
        draw(lab, digit, 10 * seed + digit)
        answers.append(answer_on(board) == str(digit))
        assert shown(board)[0] == list(map(float, lab.frame.document.case))
    assert sum(answers) >= 18
    for _ in range(3):
        lab.click("Shift left")
    assert answer_on(board) != "9"
    before = lab.frame.document.case
    lab.click("Noise")
    assert 0 < np.not_equal(before, lab.frame.document.case).sum() <= 9


def test_a_finger_draws(lab):
    lab.pick("drawings")
    board = board_of(lab)
    finger, box = QTest.createTouchDevice(QPointingDevice.DeviceType.TouchScreen), board.pad.tile.box
    first, last = (board.mapTo(lab.window, (box.center() + QPointF(0, by)).toPoint()) for by in (-50, 50))
    for action, spot in (("press", first), ("move", last), ("release", last)):
        getattr(QTest.touchEvent(lab.window.windowHandle(), finger), action)(0, spot).commit()
    lab.settle()
    assert np.reshape(shown(board)[0], (14, 14))[3:11, 6:8].all()


def test_from_an_empty_sheet_to_a_trained_model(lab):
    lab.pick("drawings")
    lab.click("Add it as “A”")
    assert "Draw something first." in lab.words()
    lab.click("Name the classes…")
    names = lab.find("Name the classes", QPlainTextEdit)
    names.setPlainText("nought\nnought")
    lab.click("Use these names")
    assert "Two classes have the same name." in lab.words()
    names.setPlainText("nought\n one \n\nfour")
    lab.click("Use these names")
    lab.activate()
    for seed, (digit, name) in product(range(3), ((0, "nought"), (1, "one"), (4, "four"))):
        draw(lab, digit, seed)
        lab.click(f"Add it as “{name}”")
    lab.press("End")
    assert "0 of 9 pictures are wrong" in lab.words()
    draw(lab, 0, 7)
    assert answer_on(board_of(lab)) == "nought"

    lab.click("Clear")
    draw(lab, 7)
    lab.click("Add it as “one”")
    assert "0 of 10 pictures are wrong" in lab.words()
    assert lab.frame.experiment.resume
    assert answer_on(board_of(lab)) == "one"
    lab.window.saver.save_to(path := lab.folder / "own.perceptron")
    lab.settle()
    saved = open_document(path)
    assert (saved.case, saved.experiment.data.classes) == (lab.frame.document.case, ("nought", "one", "four"))
    assert np.array_equal(saved.experiment.data.values, lab.frame.experiment.data.values)
    lab.press("Ctrl+Z")
    assert len(lab.frame.experiment.data) == 9


def test_drawings_are_in_the_safety_copy(lab):
    lab.pick("drawings")
    draw(lab, 3)
    lab.click("Add it as “B”")
    lab.wait_for_safety_copy()
    (copy,) = lab.folder.rglob("*.perceptron")
    assert np.array_equal(open_document(copy).experiment.data.values, lab.frame.experiment.data.values)


def test_a_small_grid_is_switched_cell_by_cell(lab):
    lab.pick("crosses")
    lab.press("End", "T")
    board = board_of(lab)
    for pixel in (0, 1, 2, 4, 6, 8, 1):
        QTest.mouseClick(board, LEFT, PLAIN, board.pad.tile.cell_of(pixel).center().toPoint())
    assert (lab.frame.document.case, answer_on(board)) == ((1, 0, 1, 0, 1, 0, 1, 0, 1), "cross")


def test_the_keyboard_opens_a_cell_of_the_matrix(lab):
    lab.pick("digits")
    lab.choose("Picture", "matrix")
    lab.press("Tab")
    lab.find("Confusion matrix").setFocus()
    lab.press("Up", "Down", "Down", "Right")
    lab.press("Return")
    assert (lab.frame.pointer.cell, lab.frame.document.stage, lab.frame.position) == ((2, 1), "gallery", 0)


def test_a_cell_of_the_matrix_opens_its_pictures(lab):
    lab.pick("digits")
    lab.press("End")
    lab.choose("Picture", "matrix")
    matrix = lab.find("Confusion matrix")
    QTest.mouseClick(matrix, LEFT, PLAIN, matrix.cell(4, 9).center().toPoint())
    lab.settle()
    thumbnails, data = lab.find("Examples").thumbnails, lab.frame.experiment.data
    assert len(thumbnails.rows) == matrix.matrix[4, 9] > 0
    assert {*data.labels[thumbnails.rows]} == {4}
    row, place = next(thumbnails.places())
    QTest.mouseClick(thumbnails, LEFT, PLAIN, place.center().toPoint())
    lab.choose("Which examples", "wrong")
    assert len(thumbnails.rows) == lab.frame.score.wrong + lab.frame.score.test_wrong
    lab.choose("Picture", "pixels")
    assert shown(board_of(lab))[0] == data.values[row].tolist()
    assert {"9", "wrong: it is 4", "average weights: 9"} <= {*words_on(board_of(lab))}


@pytest.mark.parametrize("key", ["digits", "bars", "patterns"])
def test_every_model_and_view_works_with_pictures(lab, key):
    lab.pick(key)
    lab.session.select()
    lab.session.switch(lambda switches: switches.with_overlay("details", True))
    for model, _title in models_for(lab.frame.experiment):
        lab.choose("Model", model)
        lab.press("Right", "Right")
        for kind, entries in (("stage", STAGES), ("tab", TABS)):
            for entry in [entry for entry in entries if entry.applies(lab.frame)]:
                lab.session.view(**{kind: entry.key})
                lab.window.grab()
        lab.press("T")
        board = board_of(lab)
        assert board.pad.tile is not None
        assert sum(bool(tile.scale) for tile in board.tiles) >= lab.frame.experiment.layer_sizes[1]
        assert (
            sum(each.isVisible() for kind in (QCheckBox, QLineEdit) for each in lab.window.findChildren(kind))
            < 8
        )
        lab.press("T")
        assert not lab.plot.isVisible()
        assert lab.frame.experiment.rescaling is None


@pytest.mark.parametrize(
    ("size", "is_projected", "share"),
    [((1280, 800), False, 0.45), ((1024, 768), False, 0.45), ((1024, 768), True, 0.55)],
)
def test_the_picture_takes_the_room(lab, size, is_projected, share):
    lab.pick("digits")
    if is_projected:
        lab.window.appearance.project(size[1])
    lab.window.resize(*size)
    for key in ("Right", "T"):
        lab.press(key)
        figure, board = lab.find("Picture × weights"), board_of(lab)
        assert lab.window.size().toTuple() == size
        assert figure.width() * figure.height() >= share * size[0] * size[1]
        assert all(board.rect().contains(tile.box.toRect()) for tile in board.tiles)


def test_a_dropped_folder_is_previewed_and_a_dropped_picture_is_tried(lab):
    folder = write_folder(lab.folder, (0, 1, 4), 4)
    (folder / "4" / "notes.txt").write_text("no picture")
    drop(lab, folder)
    assert "“4/notes.txt” is left out" in lab.words()
    lab.choose("Pixels", (12, 12))
    lab.click("Open")
    lab.activate()
    assert (lab.frame.experiment.grid.shape, len(lab.frame.experiment.data)) == ((12, 12), 12)
    lab.press("End")
    picture_of(0, np.random.RandomState(5)).save(lab.folder / "new.png")
    drop(lab, lab.folder / "new.png")
    assert answer_on(board_of(lab)) == "0"


def test_a_table_of_pixels_is_offered_as_pictures(lab):
    rows = [
        f"{'ab'[at % 2]},{','.join(map(str, row))}" for at, row in enumerate(np.eye(25, dtype=int).tolist())
    ]
    (path := lab.folder / "pixels.csv").write_text("\n".join(rows))
    drop(lab, path)
    preview = lab.window.opener.preview
    assert (preview.pixels.currentText(), len(preview.pictures.thumbnails.rows)) == ("pictures of 5 × 5", 25)
    assert not preview.inputs
    lab.choose("The inputs are", 0)
    assert preview.reading.data.grid is None
    assert sum(box.isChecked() for box in preview.inputs.values()) == 25
    lab.choose("The inputs are", 5)
    lab.click("Open")
    assert lab.frame.experiment.grid.shape == (5, 5)


def test_the_growing_weights_as_an_animation_and_as_vectors(lab):
    lab.pick("letters")
    lab.press("End")
    lab.window.exporter.animation(path := lab.folder / "growing.gif")
    lab.settle()
    with Image.open(path) as animation:
        frames = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(animation)]
    orange = [np.mean(frame[..., 0] - frame[..., 2] > 40) for frame in frames]
    assert len(frames) > lab.frame.step.updates
    assert orange[0] < 0.002 < 0.03 < orange[-1]
    lab.window.exporter.picture(lab.window.exporter.pictures()[0], path := lab.folder / "weights.svg")
    lab.settle()
    assert "<image" not in path.read_text(encoding="utf-8")
    assert "products" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("is_inverted", [False, True])
def test_a_network_learns_shades_up_to_255_and_keeps_its_pictures(lab, is_inverted, capsys):
    digits, table = builtin_document("digits").experiment.data, lab.folder / "shades.csv"
    shades = np.rint(255 * (1 - digits.values if is_inverted else digits.values))
    rows = np.column_stack([digits.labels, shades])[:600]
    np.savetxt(
        table, rows, "%d", ",", header="label," + ",".join(f"pixel{at}" for at in range(196)), comments=""
    )
    saved = table.with_suffix(".perceptron")
    assert main(["export", str(table), str(saved), "--model=network", "--epochs=30"]) == 0
    lab.window.opener.open_file(saved)
    lab.settle()
    lab.press("End")
    frame = lab.frame
    assert (frame.experiment.grid.depth, frame.score.wrong < 60) == (255, True)
    response = Response(frame.model, frame.weights, shades[7])
    assert response.answer == frame.model.answers(frame.weights)[7]
    total = response.sum_of_products(0) + response.layer[0, -1]
    assert np.tanh(total) == pytest.approx(response.signals[0][0])
