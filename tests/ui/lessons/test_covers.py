"""The cover of a lesson about pictures."""

import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.sources import builtin_document
from perceptron_gui.session.edits import opening
from perceptron_gui.ui.lessons.gallery import Cover
from perceptron_gui.ui.views.pixels.cover import cover_tiles


@pytest.mark.parametrize(
    ("source", "examples", "neurons"), [("letters", [0, 2], 2), ("crosses", [0, 1], 1), ("patterns", [], 2)]
)
def test_a_cover_shows_examples_above_their_weights(lab, source, examples, neurons):
    lab.session.edit(opening(builtin_document(source)))
    lab.settle()
    lab.press("End")
    cover, experiment = Cover(), lab.frame.experiment
    cover.frame = lab.frame
    tiles = list(cover_tiles(lab.frame, experiment.grid, QRectF(cover.rect())))
    pictures = [tile for tile in tiles if not tile.scale]
    assert [tile.values.tolist() for tile in pictures] == experiment.data.values[examples].tolist()
    assert len(tiles) == len(examples) + neurons
    image = cover.grab().toImage()
    for tile in pictures:
        spots = (tile.cell_of(pixel).center().toPoint() for pixel in range(experiment.grid.size))
        assert [image.pixelColor(spot).lightness() < 128 for spot in spots] == tile.values.tolist()
