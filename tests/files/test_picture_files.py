import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from perceptron_gui.base.problem import Problem
from perceptron_gui.cli import main
from perceptron_gui.data.pictures import PictureGrid
from perceptron_gui.files import picture_files, picture_folder
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.picture_files import read_pictures
from perceptron_gui.files.picture_folder import read_folder
from perceptron_gui.files.sources import builtin_document, table_document
from perceptron_gui.files.tables import TableChoice, choose, table_from_text
from tests.handwriting import picture_of, write_folder

GRID = PictureGrid(14, 14, centres=True)


def run(capsys, *arguments):
    code = main([*map(str, arguments), "--format", "json"])
    out, err = capsys.readouterr()
    return json.loads(out) if code == 0 else code, err


def values_of(path, grid=GRID):
    scans, notes = read_pictures([path])
    assert not notes
    return scans[0].values(grid)


def test_predict_reads_nine_in_ten_drawn_digits(tmp_path, capsys):
    random = np.random.RandomState(2027)
    paths = [tmp_path / f"{at}.{'jpg' if at % 3 else 'png'}" for at in range(100)]
    for at, path in enumerate(paths):
        picture_of(at % 10, random).save(path)
    records, _err = run(capsys, "predict", "digits", *paths)
    assert [record["name"] for record in records] == list(map(str, paths))
    assert sum(record["prediction"] == str(at % 10) for at, record in enumerate(records)) >= 90


def test_the_test_error_that_the_manual_states(capsys):
    assert main(["train", "digits"]) == 0
    assert "Test: 55 of 1000 pictures are wrong" in capsys.readouterr().out


def test_no_single_neuron_tells_the_bars_apart(capsys):
    assert run(capsys, "train", "bars")[0]["separable"] is False
    for key in ("crosses", "letters"):
        assert run(capsys, "train", key)[0]["wrong"] == 0


@pytest.mark.parametrize(
    "kind", ["inverted", "16 bits", "transparent", "white on nothing", "palette", "turned"]
)
def test_every_kind_of_file_gives_the_same_picture(tmp_path, kind):
    ink = np.zeros((90, 60), np.uint8)
    ink[10:70, 10:17] = ink[63:70, 10:45] = 255
    Image.fromarray(255 - ink).save(tmp_path / "plain.png")
    exif = Image.Exif()
    exif[0x0112] = 6 if kind == "turned" else 1
    made = {
        "inverted": ink,
        "16 bits": 60_000 - ink.astype(np.uint16) * 200,
        "transparent": np.dstack([0 * ink] * 3 + [ink]),
        "white on nothing": np.dstack([0 * ink + 255] * 3 + [ink]),
        "turned": np.rot90(255 - ink),
    }
    image = Image.fromarray(made.get(kind, 255 - ink))
    (image.convert("P") if kind == "palette" else image).save(tmp_path / "other.png", exif=exif)
    assert np.array_equal(values_of(tmp_path / "other.png"), values_of(tmp_path / "plain.png"))


def test_a_small_frame_is_no_dark_ground(tmp_path):
    Image.fromarray(np.pad([[255]], 1).astype(np.uint8)).save(tmp_path / "ring.png")
    assert values_of(tmp_path / "ring.png", PictureGrid(3, 3)).tolist() == [1, 1, 1, 1, 0, 1, 1, 1, 1]


def test_bad_files_are_named_and_left_out(tmp_path, monkeypatch):
    folder = write_folder(tmp_path, (1, 7), 3)
    good = (folder / "1" / "0.png").read_bytes()
    (folder / "1" / "cut.png").write_bytes(good[: len(good) // 2])
    (folder / "1" / "essay.jpg").write_text("no picture")
    (folder / "1" / ".DS_Store").write_text("hidden")
    (folder / "7" / "heavy.png").write_bytes(good + bytes(2**20))
    Image.new("1", (8000, 8000)).save(folder / "7" / "huge.png")
    (folder / "loose.png").write_bytes(good)
    (folder / "empty").mkdir()
    monkeypatch.setattr(picture_files, "MAX_MEGABYTES", 1)
    found = read_folder(folder)
    assert list(map(str, found.notes)) == [
        "“1/cut.png” is left out: It is damaged.",
        "“1/essay.jpg” is left out: It is not a PNG or JPEG picture.",
        "“7/heavy.png” is left out: It is larger than 1 MB.",
        "“7/huge.png” is left out: It has more than 50 million pixels.",
        "Left out, as no subfolder with pictures: empty, loose.png.",
    ]
    data = found.reading(found.usual_grid).data
    assert (data.classes, data.labels.tolist(), data.names[:2]) == (
        ("1", "7"),
        [0, 1] * 3,
        ("1/0.png", "7/0.png"),
    )
    assert data.grid == PictureGrid(16, 16, centres=True)


def test_folders_that_cannot_be_learned(tmp_path, monkeypatch):
    with pytest.raises(Problem, match="at least two classes"):
        read_folder(write_folder(tmp_path, (1,), 2))
    monkeypatch.setattr(picture_folder, "MAX_PICTURES", 3)
    with pytest.raises(Problem, match="limit of 3"):
        read_folder(write_folder(tmp_path, (1, 2), 2))


def test_a_folder_is_a_source(tmp_path, capsys):
    folder = write_folder(tmp_path, (0, 4, 7), 6)
    picture_of(4, np.random.RandomState(99)).save(tmp_path / "new.png")
    Image.new("L", (40, 40), 200).save(tmp_path / "blank.png")
    records, err = run(
        capsys, "predict", folder, *(tmp_path / f"{name}.png" for name in ("blank", "new", "gone"))
    )
    assert [(record["row"], record["prediction"]) for record in records] == [(2, "4")]
    assert "blank.png” is left out: Nothing is drawn" in err
    assert "gone.png” is left out: There is no such file" in err
    code, err = run(capsys, "predict", "iris", tmp_path / "new.png")
    assert (code, "has not learned from pictures" in err) == (2, True)


def pixel_table(side, is_label_first, has_headings):
    random, margin = np.random.RandomState(0), side // 4
    inner = random.randint(0, 256, (30, side - 2 * margin, side - 2 * margin))
    pixels = np.pad(inner, [(0, 0), (margin, margin), (margin, margin)]).reshape(30, -1)
    rows = [[at % 3, *row] for at, row in enumerate(pixels.tolist())]
    rows = [["label", *(f"pixel{at}" for at in range(side**2))]] * has_headings + rows
    text = "\n".join(",".join(map(str, row if is_label_first else [*row[1:], row[0]])) for row in rows)
    return table_from_text(text, "pixels"), pixels


@pytest.mark.parametrize("has_headings", [True, False])
@pytest.mark.parametrize("is_label_first", [True, False])
@pytest.mark.parametrize("side", [8, 32])
def test_a_table_of_pixels_is_read_as_pictures(side, is_label_first, has_headings):
    table, pixels = pixel_table(side, is_label_first, has_headings)
    experiment = table_document(choose(table)).experiment
    assert experiment.grid == PictureGrid(side, side, True, 0, 255)
    assert np.array_equal(experiment.data.values, pixels)
    assert (experiment.data.classes, experiment.rescaling) == (("0", "1", "2"), None)
    assert choose(table, TableChoice(picture_width=0)).data.grid is None


@pytest.mark.parametrize("columns", [9, 16, 64])
def test_measurements_and_answers_are_no_pictures(columns):
    random = np.random.RandomState(0)
    values = random.rand(40, columns).round(3) * 100 if columns > 16 else random.randint(0, 2, (40, columns))
    text = "\n".join(",".join(map(str, [*row, "ab"[at % 2]])) for at, row in enumerate(values.tolist()))
    table = table_from_text(text, "numbers")
    assert choose(table).data.grid is None
    assert choose(table, TableChoice(picture_width=round(columns**0.5))).data.grid.size == columns


@pytest.mark.parametrize("key", [key for key, entry in catalogue().items() if entry.grid])
def test_pictures_are_saved_in_a_byte_for_each_pixel(tmp_path, key):
    document, path = builtin_document(key), tmp_path / "saved.perceptron"
    save_document(path, document)
    data, again = document.experiment.data, open_document(path).experiment.data
    assert (again.grid, again.builtin, again.is_edited) == (data.grid, key, False)
    np.testing.assert_equal(
        (again.values, again.labels, again.test_rows), (data.values, data.labels, data.test_rows)
    )
    assert path.stat().st_size < 1.2 * data.values.size + 20_000


def test_other_shades_are_saved_as_they_are(tmp_path):
    document, path = table_document(choose(pixel_table(8, True, True)[0])), tmp_path / "saved.perceptron"
    save_document(path, replace(document, position=3))
    again = open_document(path).experiment
    assert again.grid == document.experiment.grid
    assert np.array_equal(again.data.values, document.experiment.data.values)


@pytest.mark.parametrize(
    ("old", "new"), [('"width": 3', '"width": 4'), ("###/.../...", "###"), ('...",1]', '...",2]')]
)
def test_a_file_whose_pictures_do_not_fit_is_refused(tmp_path, old, new):
    save_document(path := tmp_path / "saved.perceptron", builtin_document("bars"))
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(Problem, match="damaged"):
        open_document(path)


@pytest.mark.parametrize(
    "spoil",
    [lambda shades: shades * np.linspace(0.5, 0.9, shades.shape[1]), lambda shades: np.pad(shades, 2)],
    ids=["uneven light", "frame"],
)
def test_a_drawing_is_found_in_a_photograph_or_a_screenshot(tmp_path, spoil):
    shades = np.full((300, 400), 250.0)
    shades[60:240, 220:245] = shades[60:85, 120:245] = 20
    paths = tmp_path / "clean.png", tmp_path / "spoiled.png"
    for path, picture in zip(paths, (shades, spoil(shades)), strict=True):
        Image.fromarray(picture.astype(np.uint8)).save(path)
    clean, spoiled = read_pictures(paths)[0].values()
    assert spoiled.has_even_ground
    assert np.array_equal(spoiled.shape, clean.shape)


@pytest.mark.parametrize(
    ("options", "grid"),
    [
        (["--grid=12x8"], PictureGrid(12, 8, True)),
        (["--grid=5"], PictureGrid(5, 5, False)),
        (["--grid=5", "--centre"], PictureGrid(5, 5, True)),
        (["--no-centre"], PictureGrid(16, 16, False)),
    ],
)
def test_the_command_line_chooses_a_folders_grid(tmp_path, options, grid):
    for name in "01":
        (tmp_path / name).mkdir()
        picture = Image.new("L", (60, 50), 255)
        picture.paste(0, (10, 10, 20 + 20 * int(name), 40))
        picture.save(tmp_path / name / "a.png")
    assert main(["export", str(tmp_path), str(tmp_path / "out.perceptron"), *options]) == 0
    assert open_document(tmp_path / "out.perceptron").experiment.grid == grid


@pytest.mark.parametrize(
    ("grid", "said"), [("8", "for a folder of pictures"), ("33", "3 to 32 pixels"), ("8x", "--grid")]
)
def test_a_grid_that_cannot_be_used_is_refused(capsys, grid, said):
    assert main(["train", "digits", "--grid", grid]) == 2
    assert said in capsys.readouterr().err
