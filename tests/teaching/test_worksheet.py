"""A worksheet holds all that is needed to solve it."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui.base.problem import Problem
from perceptron_gui.cli import main
from perceptron_gui.files.class_list import names_in
from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.keep import Keep
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.models.revise import rescaled
from perceptron_gui.teaching.worksheet import handed_out, worksheet_for
from tests.experiments import experiment_of


def number(text):
    return Fraction(text.replace("−", "-").lstrip("≈ "))


@pytest.mark.parametrize("order", [Order.LISTED, Order.SHUFFLED])
@pytest.mark.parametrize("batch", [1, 2, None])
def test_a_gradient_descent_sheet_can_be_solved_from_what_it_prints(order, batch):
    experiment = builtin_document("five-points").experiment
    descent = replace(experiment.settings, batch=batch, loss=Loss.HALF_SUM)
    sheet = worksheet_for(replace(experiment, order=order, settings=descent, rate=Fraction(1, 100)))
    text = "\n".join(sheet.instructions)
    assert f"Batch size: {batch or 5}." in text
    points = {
        name: (number(x), number(t))
        for name, x, t in re.findall(r"Point (\d): x = \(?([^,)]+)\)?, t = (\S+)", text)
    }
    rate = number(re.search(r"η = (\S+)", text)[1])
    a, b = map(number, sheet.blank[0][-2:])
    assert len(sheet.blank) > 2
    for blank, key in zip(sheet.blank[1:], sheet.key[1:], strict=True):
        named = points.values() if blank[2] == "all" else [points[name] for name in blank[2].split(", ")]
        errors = [(a * x + b - t, x) for x, t in named]
        a -= rate * sum(error * x for error, x in errors)
        b -= rate * sum(error for error, _x in errors)
        loss = sum(error**2 for error, _x in errors) / 2
        stated = [key[sheet.headings.index("loss")], *key[-2:]]
        assert list(map(number, stated)) == pytest.approx([loss, a, b], rel=1e-3, abs=1e-4)


def test_points_go_by_their_names():
    sheet = worksheet_for(builtin_document("animals").experiment)
    assert "Point 1, tiger: x = (6, 5), t = 1" in sheet.instructions
    assert sheet.blank[1][2] == sheet.key[1][2] == "1 tiger"


def test_several_classes_are_numbered_alike_in_the_list_and_the_key():
    sheet = worksheet_for(builtin_document("three-animals").experiment)
    listed = [line[-1] for line in sheet.instructions if line.startswith("Point")]
    assert listed == [row[sheet.headings.index("t")] for row in sheet.key[1 : len(listed) + 1]]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ada\r\n\r\n Ben  B \r\n", ["Ada", "Ben B"]),
        ("Ada, Ben; Cem", ["Ada", "Ben", "Cem"]),
        ("Lovelace, Ada\nTuring\tAlan", ["Lovelace, Ada", "Turing Alan"]),
        (" \n", []),
    ],
)
def test_a_pasted_class_list(pasted, names):
    assert names_in(pasted) == names


def test_one_sheet_is_copied_for_each_name_and_a_question_must_fit():
    sheet = worksheet_for(builtin_document("animals").experiment)
    sheets = handed_out([sheet], ["Ada", "Ben"], "Why? ")
    assert [(each.pupil, each.question) for each in sheets] == [("Ada", "Why?"), ("Ben", "Why?")]
    with pytest.raises(Problem, match="room for 400"):
        handed_out([sheet], [], "Why? " * 100)


def test_the_command_line_takes_a_class_list(qapp, tmp_path):
    (tmp_path / "names.txt").write_text("Åse\nJörg\n", "cp1252")
    options = ["--names", str(tmp_path / "names.txt"), "--level=1", "--question=Why?", "--full-key"]
    assert main(["worksheet", str(tmp_path / "a.pdf"), *options]) == 0
    assert [(tmp_path / name).read_bytes().count(b"/Type /Page\n") for name in ("a.pdf", "a-key.pdf")] == [
        2,
        3,
    ]


def test_a_sheet_says_all_that_a_rescaled_penalty_needs():
    plain = experiment_of([(150, 0), (170, 1), (190, 1)], model="adaline", l2=Fraction(2))
    sheet = worksheet_for(rescaled(plain, True))
    words = "\n".join(sheet.instructions)
    assert "w ← w − η·(∂E/∂w + 2·w/unit²)" in words
    assert "The penalty P is added to that loss." in words
    assert "own units, without the biases: P = 1·Σw²" in words
    step, rate = sheet.run.history.step(2), float(sheet.run.experiment.rate)
    u, (w, bias) = np.array([-0.5, 0.5, 1.5]), step.before
    slope = (w * u + bias - [0, 1, 1]) @ u
    assert step.after[0] == pytest.approx(w - rate * (slope + 2 * w / 20**2))


def test_a_sheet_says_when_the_average_ends():
    sheet = worksheet_for(experiment_of([(1, 1), (-1, 0)], keep=Keep.AUTO))
    assert sheet.key[-1][-2:] == sheet.key[-1][-4:-2]
    assert "After an epoch without a mistake, w* is the last weights." in sheet.instructions
