"""The figure for slides is what its preview shows, and holds nothing that is not in use."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QApplication

from perceptron_gui.ui.export import exporter
from perceptron_gui.ui.export.picture import image_of, paint_picture
from perceptron_gui.ui.export.slide import Design, slide_of
from perceptron_gui.ui.export.slide_dialog import SlideDialog
from perceptron_gui.ui.views.panels.view_table import STAGES, TABS
from perceptron_gui.ui.widgets.theme import PALETTES, colour, look


def open_dialog(lab):
    lab.press("Ctrl+E")
    dialog = lab.window.findChild(SlideDialog)
    dialog.activateWindow()
    lab.wait_until(dialog.isActiveWindow)
    return dialog


def save(lab, monkeypatch, name):
    monkeypatch.setattr(exporter, "ask_to_save", lambda *_: lab.folder / name)
    lab.click("Save as…")
    lab.activate()
    return lab.folder / name


def colours_in(image):
    return set(np.unique(np.frombuffer(image.constBits(), np.uint32)).tolist())


def legend_of(lab):
    return [key.text for key in lab.workspace.stage.pictures.figure.legend.keys][2:]


def test_the_file_and_the_clipboard_hold_the_preview_at_the_chosen_size(lab, monkeypatch):
    lab.press("Right")
    dialog = open_dialog(lab)
    lab.type("Width in pixels", "1001")
    preview = QImage(dialog.preview.image)
    assert preview.size() == QSize(1001, 1080)
    assert {colour(0).rgb(), colour(1).rgb()} <= colours_in(preview)
    assert QImage(str(save(lab, monkeypatch, "a.png"))) == preview
    open_dialog(lab)
    lab.click("Copy")
    assert QApplication.clipboard().image() == preview


@pytest.mark.parametrize(
    ("name", "words", "is_usual"),
    [
        ("Headline", "on the wrong side", False),
        ("Epoch and iteration", "epoch 1 ·", False),
        ("Equation and captions", ">1.6<", True),
        ("Legend", ">harmless<", True),
        ("Marks of this iteration", ">current point<", False),
        ("Crosses on wrong points", ">wrong<", True),
        ("The iteration, worked out", ">Update<", False),
    ],
)
def test_each_part_can_be_put_in_and_left_out(lab, monkeypatch, name, words, is_usual):
    lab.press("Right")
    for is_in in (not is_usual, is_usual):
        dialog = open_dialog(lab)
        before = QImage(dialog.preview.image)
        if lab.find(name, QAbstractButton).isChecked() != is_in:
            lab.click(name)
            assert dialog.preview.image != before
        drawn = save(lab, monkeypatch, "a.svg").read_text(encoding="utf-8").partition("</desc>")[2]
        assert (words in drawn) == is_in


def test_the_ring_goes_with_its_legend_entry(lab):
    lab.press("Right")
    dialog = open_dialog(lab)
    lab.click("Equation and captions")  # its weights have the ring's colour
    lab.click("Legend")
    assert colour("accent").rgb() not in colours_in(dialog.preview.image)
    lab.click("Marks of this iteration")
    assert colour("accent").rgb() in colours_in(dialog.preview.image)


def test_the_legend_on_screen_names_only_what_is_drawn_and_the_plot_keeps_still(lab):
    size, seen = lab.plot.size(), [legend_of(lab)]
    for key in ("Right", "Right", "End"):
        lab.press(key)
        seen.append(legend_of(lab))
        assert lab.plot.size() == size
    assert seen == [
        ["boundary", "wrong"],
        ["boundary", "wrong", "current point", "before"],
        ["boundary", "wrong", "current point"],
        ["boundary"],
    ]
    assert colour("accent").rgb() not in colours_in(image_of(lab.plot))


@pytest.mark.parametrize("typed", ["abc", "0", "99999", "201"])
def test_a_bad_size_is_explained_and_nothing_is_saved(lab, typed):
    open_dialog(lab)
    lab.type("Width in pixels", typed)
    assert not lab.find("Copy").isEnabled()
    assert ("is not a" if typed == "abc" else "200 to 4096 pixels") in lab.words()
    lab.choose("Size", QSize(960, 1080))
    assert lab.find("Copy").isEnabled()


def test_a_dark_window_gives_white_paper_unless_asked_and_stays_as_it_was(lab):
    lab.trigger("theme dark")
    lab.trigger("larger")
    before = lab.window.grab().toImage()
    dialog = open_dialog(lab)
    assert dialog.preview.image.pixelColor(1, 1).name() == "#ffffff"
    lab.click("The theme's colours")
    assert dialog.preview.image.pixelColor(1, 1) == colour("paper")
    lab.click("Cancel")
    lab.activate()
    assert (look.palette, lab.window.grab().toImage()) == (PALETTES["dark"], before)


@pytest.mark.parametrize(
    ("key", "model"),
    [("roots", ""), ("gates", ""), ("xor", "network"), ("cars", ""), ("three-animals", ""), ("letters", "")],
)
def test_every_picture_makes_a_slide_in_every_format(lab, key, model):
    lab.pick(key)
    if model:
        lab.choose("Model", model)
    lab.press("Right")
    pixels, done, document = QSize(640, 360), set(), lab.frame.document
    for view, entries in (("stage", STAGES), ("tab", TABS)):
        for entry in (each for each in entries if each.applies(lab.frame)):
            lab.session.view(**{view: entry.key})
            lab.settle()
            for picture in lab.window.exporter.pictures():
                if (name := picture.accessibleName()) in done:
                    continue
                done.add(name)
                with slide_of(lab.session, Design([picture], pixels, 2.2, frozenset()), lab.window) as slide:
                    png, svg, pdf = (
                        paint_picture(slide, lab.folder / f"a.{end}", pixels) for end in ("png", "svg", "pdf")
                    )
                assert png.size() == pixels
                assert len(colours_in(png.copy(200, 0, 440, 360))) > 20, name
                assert ElementTree.fromstring(svg).findtext("{*}desc"), name
                assert (b"<text" in svg, pdf[:4]) == (True, b"%PDF"), name
    assert len(done) >= 4
    assert lab.frame.document.work == document.work


def test_names_stay_text_in_the_description_of_an_svg(lab, monkeypatch):
    (lab.folder / "a.csv").write_text("a<b & c,d,t\n1,2,<x>\n3,1,y\n2,2,<x>\n", encoding="utf-8")
    lab.window.opener.open_file(lab.folder / "a.csv", previews=False)
    lab.settle()
    open_dialog(lab)
    assert "Across: a<b & c" in ElementTree.parse(save(lab, monkeypatch, "a.svg")).findtext("{*}desc")
