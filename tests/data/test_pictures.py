import numpy as np
import pytest

from perceptron_gui.base.problem import Problem
from perceptron_gui.data.picture_text import as_texts, from_texts
from perceptron_gui.data.pictures import PictureGrid, fitted, resized, shifted, with_noise

GRID = PictureGrid(14, 14, centres=True)


def letter_l(side, left, top, size, pen):
    ink = np.zeros((side, side))
    ink[top : top + size, left : left + pen] = ink[top + size - pen : top + size, left : left + size // 2] = 1
    return ink


def test_shrinking_averages_the_area_that_a_pixel_covers():
    assert resized(np.array([[1.0, 0, 0]]), 1, 2)[0] == pytest.approx([2 / 3, 0])


@pytest.mark.parametrize("drawing", [(900, 700, 20, 120, 2), (64, 3, 9, 50, 6), (500, 100, 30, 460, 1)])
def test_size_place_and_pen_hardly_matter(drawing):
    usual, ink = fitted(letter_l(200, 60, 40, 120, 14), GRID), fitted(letter_l(*drawing), GRID)
    assert np.corrcoef(usual.ravel(), ink.ravel())[0, 1] > 0.93
    centre = [np.average(places, weights=ink) for places in np.indices(GRID.shape)]
    assert centre == pytest.approx([6.5, 6.5], abs=0.15)


def test_a_speck_of_dust_does_not_shrink_the_drawing():
    clean = letter_l(600, 60, 40, 120, 14)
    dusty = clean.copy()
    dusty[590:592, 590:592] = 1
    assert np.array_equal(fitted(clean, GRID), fitted(dusty, GRID))


def test_bare_paper_stays_bare_and_a_dot_is_seen():
    ink = np.zeros((50, 50))
    assert not fitted(ink, GRID).any()
    ink[3, 3] = 1
    assert fitted(ink, GRID).any()


def test_a_drawing_takes_the_shades_of_its_table():
    grid = PictureGrid(3, 3, paper=255, ink=0)
    assert grid.values_of(np.eye(3) * [1, 0.5, 0]).tolist() == [0, 255, 255, 255, 128, 255, 255, 255, 255]


def test_shifting_and_noise():
    assert shifted(np.eye(3), 1, 0).tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    assert shifted(np.eye(3), 0, -1).tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    assert with_noise(np.zeros((10, 10)), np.random.RandomState(0)).sum() == 5


def test_pictures_as_text():
    grid, values = PictureGrid(3, 3), np.array([[1, 0, 0.3, 0, 0.9, 0, 0, 0, 1]])
    assert as_texts(values, grid) == ["#.3/.9./..#"]
    assert np.array_equal(from_texts(["#.3/.9./..#"], grid), values)
    assert as_texts(values / 2, grid) is as_texts(values * 2, grid) is None
    for wrong in ("#.3/.9.", "#.3/.9./..x", "#.3/.9./.é"):
        with pytest.raises(Problem):
            from_texts([wrong], grid)


def test_straightening_takes_out_the_slant():
    upright, slanted = np.zeros((2, 100, 100))
    for row in range(100):
        upright[row, 40:52] = slanted[row, 20 + row // 2 : 32 + row // 2] = 1
    grid = PictureGrid(14, 14, centres=True, straightens=True)
    assert np.corrcoef(fitted(upright, grid).ravel(), fitted(slanted, grid).ravel())[0, 1] > 0.97
    assert np.corrcoef(fitted(upright, GRID).ravel(), fitted(slanted, GRID).ravel())[0, 1] < 0.7
