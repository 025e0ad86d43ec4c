"""A worksheet holds all that is needed to solve it."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from perceptron_gui.files.sources import builtin_document
from perceptron_gui.learning.experiment import Order
from perceptron_gui.models.descent.losses import Loss
from perceptron_gui.teaching.worksheet import worksheet_for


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
