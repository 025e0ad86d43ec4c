"""Tables of pixels, as other programs write them."""

import numpy as np
import pytest

from perceptron_gui.files.tables import choose, table_from_text

PICTURES = np.array([[255 * (at % (n % 3 + 2) == 0 or at == n) for at in range(25)] for n in range(9)])
LABELS = np.arange(9) % 3


def data_of(*rows):
    return choose(table_from_text("\n".join(",".join(map(str, row)) for row in rows), "pixels")).data


@pytest.mark.parametrize("columns", [(LABELS, PICTURES), (PICTURES, LABELS)])
def test_without_headings_the_class_is_found_at_either_end(columns):
    data = data_of(*np.column_stack(columns))
    assert (data.values.tolist(), data.labels.tolist()) == (PICTURES.tolist(), LABELS.tolist())
    assert data.grid.shape == (5, 5)


@pytest.mark.parametrize("order", [sorted(range(25), key=str), list(range(24, -1, -1))])
def test_pixels_are_placed_by_their_numbers(order):
    data = data_of(["label", *(f"pixel{n}" for n in order)], *np.column_stack([LABELS, PICTURES[:, order]]))
    assert data.values.tolist() == PICTURES.tolist()
