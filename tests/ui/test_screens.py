"""No screen has text that is cut or overlaps, a label over a point, or a main picture under its share.

To check or look at one page, see tests/tools/screens.py.
"""

import gc

import pytest

from tests.ui.driver import Driver
from tests.ui.screen_faults import Inspection
from tests.ui.screens import LOOKS, Viewer, subjects

SUBJECTS = subjects()


@pytest.fixture(scope="module")
def viewer(qapp, tmp_path_factory):
    gc.disable()  # as in the app: only this thread may collect widgets
    lab = Driver(tmp_path_factory.mktemp("screens"))
    lab.window.setUpdatesEnabled(False)
    yield Viewer(lab)
    lab.dispose()
    gc.collect()


@pytest.mark.parametrize("group", SUBJECTS)
@pytest.mark.parametrize(("screen", "language"), LOOKS, ids=str)
def test_every_screen(viewer, screen, language, group):
    viewer.turn_to(screen, language)
    moments = [(name, moment) for name in SUBJECTS[group] for moment in viewer.moments(name)]
    faults = []
    with Inspection() as inspection:
        for name, moment in moments:
            viewer.show(moment)
            faults += [f"{name}: {fault}" for fault in viewer.faults(inspection)]
    gc.collect(1)
    assert not faults, "\n".join(dict.fromkeys(faults))
