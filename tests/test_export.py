"""`perceptron export`."""

import csv
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from perceptron_gui.cli import main
from perceptron_gui.files.document import Document
from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.ui.export.offscreen import MOST_FRAMES
from perceptron_gui.ui.views.panels.view_table import STAGES

ODD = "a<b & c,=1+1,50%_x,t\n1,2,0.5,<b>no</b>\n2,1,0.5,@yes\n4,3,1,<b>no</b>\n3,1,1,@yes\n"


@pytest.fixture
def export(tmp_path, qapp):
    (tmp_path / "odd.csv").write_text(ODD)

    def run(source, name, *options):
        source = str(tmp_path / source) if "." in source else source
        assert main(["export", source, str(tmp_path / name), *options]) == 0
        return tmp_path / name

    return run


def test_png_has_the_line_and_both_classes(export):
    with Image.open(export("animals", "plot.png")) as image:
        counts = {colour: count for count, colour in image.convert("RGB").getcolors(2**24)}
    assert min(counts[0xD5, 0x5E, 0], counts[0, 0x72, 0xB2], counts[0x1A, 0x1E, 0x27]) > 1000


def test_svg_is_vectors_and_users_text_stays_text(export):
    tree = ElementTree.parse(export("odd.csv", "plot.svg"))
    texts = " ".join(element.text for element in tree.iterfind(".//{*}text"))
    assert all(name in texts for name in ("a<b & c", "=1+1", "50%_x", "<b>no</b>"))
    assert tree.find(".//{*}image") is None


def test_pdf_is_vectors_with_fonts(export):
    content = export("iris", "plot.pdf").read_bytes()
    assert b"/FontDescriptor" in content
    assert b"/Subtype /Image" not in content


def test_every_picture_can_be_exported(export, tmp_path):
    save_document(pinned := tmp_path / "two.perceptron", Document(builtin_document("and").experiments * 2))
    sources = {"gates": "gates", "circuit": "gates", "parabola": "roots", "surface": "cars", "cut": "cars"}
    sources |= {"network": "moons", "hidden": "moons"}
    sources |= dict.fromkeys(("pixels", "gallery", "matrix", "curve", "layers"), "letters")
    sources |= {"compare": str(pinned), "vectors": "three-animals"}
    for entry in STAGES:
        options = {"features": ["--features=x1^2,x2"], "layers": ["--model=network"]}.get(entry.key, [])
        path = export(
            sources.get(entry.key, "and"), "any.svg", f"--picture={entry.key}", "--iteration=3", *options
        )
        assert len(ElementTree.parse(path).findall(".//{*}text")) > 10


@pytest.mark.parametrize(("source", "least", "most"), [("animals", 8, 8), ("five-points", 30, MOST_FRAMES)])
def test_the_animation_has_a_bounded_number_of_frames(export, source, least, most):
    with Image.open(export(source, "run.gif")) as image:
        assert least <= image.n_frames <= most


def test_csv_holds_no_formula(export):
    for what in ("points", "iterations"):
        text = export("odd.csv", "out.csv", f"--what={what}").read_text(encoding="utf-8-sig")
        cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
        assert any("=1+1" in cell for cell in cells)
        assert not any(cell.startswith(("=", "@")) for cell in cells)


def test_latex_and_markdown_escape_names(export):
    latex, markdown = (export("odd.csv", name).read_text(encoding="utf-8") for name in ("t.tex", "t.md"))
    assert r"a\textless{}b \& c" in latex
    assert r"50\%\_x" in latex
    assert latex.isascii()
    assert r"a\<b \& c" in markdown


def test_an_experiment_file_keeps_its_place_through_the_command_line(export):
    export("odd.csv", "a.perceptron", "--rate=0.1", "--iteration=3")
    assert open_document(export("a.perceptron", "b.perceptron")).position == 3
    assert open_document(export("a.perceptron", "c.perceptron", "--rate=2")).position == 0


@pytest.mark.parametrize(
    ("out", "cause"), [("plot.jpg", ".png"), ("odd.csv", "overwrite"), ("no/such.png", "written")]
)
def test_a_bad_destination_is_refused(export, tmp_path, capsys, out, cause):
    assert main(["export", str(tmp_path / "odd.csv"), str(tmp_path / out)]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "odd.csv").read_text(encoding="utf-8") == ODD


@pytest.mark.skipif(sys.platform != "linux", reason="the locale is set through the environment")
def test_no_display_is_needed_and_csv_follows_the_spreadsheets_locale(tmp_path):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")
    }
    for name in ("a.png", "a.csv"):
        command = [sys.executable, "-m", "perceptron_gui.cli", "export", "animals", tmp_path / name]
        done = subprocess.run(command, env=environment | {"LC_ALL": "de_DE.UTF-8"}, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
    assert "1;1;1;6;5;1;-0,5;0;1;1,6;0;-3,9" in (tmp_path / "a.csv").read_text(encoding="utf-8-sig")
