"""Labels keep clear of points, arrows and each other, and the line's handles always show."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.document import Switches
from perceptron_gui.ui.export.picture import image_of
from perceptron_gui.ui.views.plots import hands_on
from perceptron_gui.ui.widgets.theme import colour
from tests.experiments import experiment_of
from tests.ui.screen_faults import Inspection

OVERLAYS = frozenset({"vector", "intercepts", "origin", "distance", "addition", "names"})


def inspect(lab):
    with Inspection() as inspection:
        return inspection.faults(lab.plot), {ink.words for ink in inspection.inks}


def test_with_every_overlay_no_label_covers_anything_at_any_step(lab):
    lab.session.view(switches=Switches(OVERLAYS))
    for _step in range(14):
        lab.press("Right")
        lab.finish_gliding()
        faults, words = inspect(lab)
        assert faults == []
        assert {"tiger", "rabbit"} <= words


@pytest.mark.parametrize("seed", range(4))
def test_names_and_counts_of_points_that_nobody_arranged(lab, seed):
    random = np.random.RandomState(seed)
    values = random.randint(0, 12, (50, 2)).astype(float)
    names = tuple(f"pupil {row}" for row in range(50))
    experiment = experiment_of(np.column_stack([values, random.randint(0, 2, 50)]).tolist(), start=(1, -1, 1))
    lab.load(replace(experiment, data=replace(experiment.data, names=names)))
    lab.session.view(switches=Switches(OVERLAYS))
    lab.press("N")
    lab.finish_gliding()
    faults, words = inspect(lab)
    assert faults == []
    assert len(words & set(names)) > 30
    assert "×2" in words


def test_the_handles_show_before_the_mouse_comes_near_and_not_in_a_saved_picture(lab, monkeypatch):
    first, last = np.array(lab.plot._line_ends())
    assert lab.is_ink(tuple(0.7 * first + 0.3 * last))
    for share in (0.1, 0.9):
        assert lab.pixel(tuple(first + share * (last - first))) == colour("paper")
    saved = image_of(lab.plot)
    monkeypatch.setattr(hands_on, "paint_handles", lambda *_: None)
    assert image_of(lab.plot) == saved
